"""A game's log in words: each entry, what Undo would take back, and why an action was refused."""

from collections import defaultdict
from typing import assert_never

from referee.base.english import uncapital
from referee.base.errors import RefereeError
from referee.game import events as ev
from referee.game.draft import Cancel, Count, Give, Out, Step
from referee.game.fold import follow_roster, new_game
from referee.game.log import Delete, Entry, Filing, Log, Rematch, Restore, SetNote, Undo
from referee.game.refusals import CountedAlready, NoSuchPlayer, Overtaken
from referee.game.state import Game
from referee.wording.of_events import latest, tell, when
from referee.wording.of_games import hand_words, result_words
from referee.wording.of_rules import differences


def told(log: Log) -> dict[int, str]:
    """Every entry in words, by seq, with the names and the hand number of its time."""
    games = [new_game(log.game.setup)]  # before each event in force, and after the last
    hands: dict[int, list[ev.Hand | ev.Correct]] = defaultdict(list)  # each as saved, then as corrected
    done: dict[int, str] = {}
    lines: dict[int, str] = {}
    for entry in log.entries:
        change, game = entry.change, games[-1]
        if isinstance(change, Undo):
            if isinstance(entry.about, ev.Event):
                games.pop()
            if isinstance(entry.about, ev.Hand | ev.Correct):
                hands[_number(games[-1], entry.about)].pop()
            lines[entry.seq] = f"Undone: {done[change.entry.seq]}{_restored(entry, games[-1], hands)}"
            continue
        words = tell(game, change) if isinstance(change, ev.Event) else _tell_other(game, change)
        undated = isinstance(change, ev.Revision | ev.Carry | Filing)
        number = (change.hand if isinstance(change, ev.Ruling) else None) or game.hand_number
        date = f"Hand {number}" if isinstance(change, ev.Hand | Step) else when(log.game, number)
        lines[entry.seq] = done[entry.seq] = f"{words}." if undated else f"{date}: {words}."
        if isinstance(change, Step):
            done[entry.seq] = f"{words}."
        if isinstance(change, ev.SetRules):
            done[entry.seq] = "The change of rules."
        if isinstance(change, ev.Correct):
            lines[entry.seq] += f" Now: {hand_words(game, change)}."
        if isinstance(change, ev.Hand | ev.Correct):
            hands[_number(game, change)].append(change)
        if isinstance(change, ev.Event):
            games.append(follow_roster(game, change))
    return lines


def _number(before: Game, hand: ev.Hand | ev.Correct) -> int:
    return hand.hand if isinstance(hand, ev.Correct) else before.hand_number


def _restored(undo: Entry, game: Game, hands: dict[int, list[ev.Hand | ev.Correct]]) -> str:
    """What holds again, where the undone entry had replaced something."""
    match undone := undo.about:
        case ev.Correct(hand=number):
            return f" Now: {hand_words(game, hands[number][-1])}."
        case ev.SetRules():
            changed = "; ".join(map(uncapital, differences(undone.rules, game.rules)))
            return f" Now: {changed}." if changed else ""
        case ev.Carry(player):
            return f" Now: {game.player(player).start}."
        case Cancel():
            return " It goes on as it was."
    return ""


def _tell_other(game: Game, change: Step | Filing) -> str:
    match change:
        case Out(player):
            return (
                "The hand was ended with nobody out"
                if player is None
                else f"{game.player(player).name} was marked as out"
            )
        case Count(player, result):
            return f"{game.player(player).name} counted {result_words(result, game.rules)}"
        case Give(player, name, taken_back):
            return f"{game.player(player).name} {'lost' if taken_back else 'was given'} “{name}”"
        case Cancel():
            return "Scoring was cancelled"
        case Delete():
            return "The game was deleted"
        case Restore():
            return "The game was brought back"
        case SetNote(text):
            return f"The game’s note became “{text}”" if text else "The game’s note was removed"
        case Rematch():
            return "A rematch was started"
        case _:
            assert_never(change)


def last_action(log: Log) -> str:
    changes = [entry.change for entry in log.last_action]
    if isinstance(changes[0], Step):
        return _tell_other(log.game, changes[0])
    return latest(log.game, sum(isinstance(change, ev.Event) for change in changes))


def to_undo(log: Log) -> str:
    lines = told(log)
    return " ".join(lines[entry.seq] for entry in log.last_action)


def last_undone(log: Log) -> str:
    """What the newest Undo took back: its events, or else its first step."""
    undos = [entry for entry in reversed(log.entries) if entry.undoes]
    same, lines = [entry for entry in undos if entry.action == undos[0].action], told(log)
    events = [entry for entry in same if isinstance(entry.about, ev.Event)]
    return " ".join(lines[entry.seq] for entry in events or same[:1])


def explain(log: Log, refusal: RefereeError) -> str:
    if isinstance(refusal, Overtaken):
        return f"{refusal} {told(log)[refusal.seq]}"
    if isinstance(refusal, CountedAlready) and log.draft:
        player = log.game.player(refusal.player)
        theirs = result_words(log.draft.counts[player.id], log.game.rules)
        return f"Someone has just entered {theirs} for {player.name}. To replace it, send yours again."
    if isinstance(refusal, NoSuchPlayer):
        for join in (entry.change for entry in log.entries if isinstance(entry.change, ev.Join)):
            if join.id is not None and join.id == refusal.player:
                return f"{join.player} is not in this game any more, so nothing was changed."
    return str(refusal)
