"""A game's log in words: each entry, what Undo would take back, and why an action was refused."""

from typing import assert_never

from referee.base.errors import RefereeError
from referee.game import events as ev
from referee.game.draft import Cancel, Count, Give, Out, Step
from referee.game.log import Delete, Entry, Filing, Log, Rematch, Restore, SetCaption, Undo
from referee.game.refusals import CountedAlready, NoSuchPlayer, Overtaken
from referee.game.roster import Roster
from referee.game.state import Game
from referee.wording.of_events import hand_of, latest, tell, when
from referee.wording.of_games import hand_words, result_words
from referee.wording.of_rule_changes import differences
from referee.wording.of_rules import joined_phrases


def entry_lines(log: Log) -> dict[int, str]:
    """A line for every entry, by its seq, with the names and the hand number of its time."""
    lines = {}
    reminders: dict[int, str] = {}  # what to call each entry if it is undone
    for roster, entry in log.history():
        change = entry.change
        if isinstance(change, Undo):
            lines[entry.seq] = f"Undone: {reminders[change.entry.seq]}{_what_holds_again(roster, entry)}"
            continue

        words = tell(roster, change) if isinstance(change, ev.Event) else _tell_other(roster, change)
        line = f"{_date(log.game, roster, change)}{words}."
        if isinstance(change, Step):
            reminders[entry.seq] = f"{words}."
        elif isinstance(change, ev.SetRules):
            reminders[entry.seq] = "The change of rules."
        else:
            reminders[entry.seq] = line
        if isinstance(change, ev.Correct):
            line += f" Now: {hand_words(roster, change, roster.hands[change.hand - 1].stage)}."
        lines[entry.seq] = line
    return lines


def _date(game: Game, roster: Roster, change: ev.Event | Step | Filing) -> str:
    """What goes before the words, such as "Hand 3: "."""
    reaches_back = isinstance(change, ev.Event) and change.reaches_back
    if reaches_back or isinstance(change, Filing | ev.SetDate) or game.is_past_result:
        return ""  # the hand in which it was done does not matter
    hand = hand_of(change, roster.hand_number)
    if isinstance(change, ev.Hand | Step):
        return f"Hand {hand}: "
    return f"{when(game, hand)}: "


def _what_holds_again(roster: Roster, undo: Entry) -> str:
    """A sentence to follow an undo, if what was undone had replaced something."""
    restored = ""
    match undo.about:
        case Cancel():
            return " It goes on as it was."
        case ev.Correct(hand=number):
            saved = roster.hands[number - 1]
            restored = hand_words(roster, saved.event, saved.stage)
        case ev.SetRules(rules=rules):
            restored = joined_phrases(differences(rules, roster.rules))
        case ev.Carry(player=player):
            restored = str(roster.starts.get(player, ""))
    return f" Now: {restored}." if restored else ""


def _tell_other(game: Game | Roster, change: Step | Filing) -> str:
    """What happened, for an entry that is not an event."""
    match change:
        case Out(player):
            if player is None:
                return "The hand was ended with nobody out"
            return f"{game.player(player).name} was marked as out"
        case Count(player, result):
            return f"{game.player(player).name} counted {result_words(result, game.hand_rules)}"
        case Give(player, name, taken_back):
            verb = "lost" if taken_back else "was given"
            return f"{game.player(player).name} {verb} “{name}”"
        case Cancel():
            return "Scoring was cancelled"
        case Delete():
            return "The game was deleted"
        case Restore():
            return "The game was brought back"
        case SetCaption(text):
            return f"The game’s note became “{text}”" if text else "The game’s note was removed"
        case Rematch():
            return "A rematch was started"
        case _:
            assert_never(change)


def last_action(log: Log) -> str:
    """The newest action still in force, in the few words that go beside Undo."""
    changes = [entry.change for entry in log.last_action]
    if isinstance(changes[0], Step):
        return _tell_other(log.game, changes[0])
    events = [change for change in changes if isinstance(change, ev.Event)]
    return latest(log.game, len(events))


def to_undo(log: Log) -> str:
    """All that Undo would take back, as the log tells it."""
    lines = entry_lines(log)
    return " ".join(lines[entry.seq] for entry in log.last_action)


def last_undone(log: Log) -> str:
    """What the newest Undo took back: its events, or else its first step."""
    undos = [entry for entry in reversed(log.entries) if entry.undoes]
    newest = [entry for entry in undos if entry.action == undos[0].action]
    of_events = [entry for entry in newest if isinstance(entry.about, ev.Event)]
    lines = entry_lines(log)
    unsaved = f"Undone: Hand {log.game.hand_number} is no longer saved."  # the log has its counts
    return " ".join(
        unsaved if isinstance(entry.about, ev.Hand) else lines[entry.seq] for entry in of_events or newest[:1]
    )


def explain(log: Log, refusal: RefereeError) -> str:
    """A refusal's message, with the details that only the log can give."""
    if isinstance(refusal, Overtaken):
        return f"{refusal} {entry_lines(log)[refusal.seq]}"

    if isinstance(refusal, CountedAlready) and log.draft:
        player = log.game.player(refusal.player)
        theirs = result_words(log.draft.counts[player.id], log.game.hand_rules)
        return f"Someone has just entered {theirs} for {player.name}."

    if isinstance(refusal, NoSuchPlayer) and refusal.player is not None:
        # Their arrival has been undone, so the game has forgotten their name.
        for entry in log.entries:
            if isinstance(entry.change, ev.Join) and entry.change.id == refusal.player:
                return f"{entry.change.player} is not in this game any more, so nothing was changed."
    return str(refusal)
