"""A game's log in words: each entry, what Undo would take back, and why an action was refused."""

from collections import defaultdict
from typing import assert_never

from referee.base.errors import RefereeError
from referee.game import events as ev
from referee.game.draft import Cancel, Count, Give, Out, Step
from referee.game.fold import follow_roster, new_game
from referee.game.log import Delete, Entry, Filing, Log, Rematch, Restore, SetNote, Undo
from referee.game.refusals import CountedAlready, NoSuchPlayer, Overtaken
from referee.game.state import Game
from referee.wording.of_events import hand_of, latest, tell, when
from referee.wording.of_games import hand_words, result_words
from referee.wording.of_rules import differences, joined_phrases

# These reach back, or concern the whole game, so the hand in which they were done does not matter.
_UNDATED = ev.Revision | ev.Carry | Filing


def told(log: Log) -> dict[int, str]:
    """A line for every entry, by its seq, with the names and the hand number of its time."""
    narrator = _Narrator(log.game)
    return {entry.seq: narrator.next_line(entry) for entry in log.entries}


class _Narrator:
    """Tells the entries of a log in order, and remembers enough to step back when one is undone."""

    def __init__(self, final: Game) -> None:
        self._final = final
        # The game before each event in force, and after the last. These have true names but not true scores.
        self._games = [new_game(final.setup)]
        # Each hand by its number: as it was saved, and then as each correction left it.
        self._hands: dict[int, list[ev.Hand | ev.Correct]] = defaultdict(list)
        # What to call each entry, by its seq, if it is undone.
        self._reminders: dict[int, str] = {}

    @property
    def _game(self) -> Game:
        return self._games[-1]

    def next_line(self, entry: Entry) -> str:
        change = entry.change
        if isinstance(change, Undo):
            return self._undo_line(change.entry)

        words = tell(self._game, change) if isinstance(change, ev.Event) else _tell_other(self._game, change)
        line = f"{self._date(change)}{words}."
        if isinstance(change, Step):
            self._reminders[entry.seq] = f"{words}."
        elif isinstance(change, ev.SetRules):
            self._reminders[entry.seq] = "The change of rules."
        else:
            self._reminders[entry.seq] = line

        if isinstance(change, ev.Correct):
            line += f" Now: {hand_words(self._game, change)}."
        if isinstance(change, ev.Event):
            self._step_forward(change)
        return line

    def _date(self, change: ev.Event | Step | Filing) -> str:
        """What goes before the words, such as "Hand 3: "."""
        if isinstance(change, _UNDATED):
            return ""
        hand = hand_of(change, self._game.hand_number)
        if isinstance(change, ev.Hand | Step):
            return f"Hand {hand}: "
        return f"{when(self._final, hand)}: "

    def _undo_line(self, undone: Entry) -> str:
        if isinstance(undone.change, ev.Event):
            self._step_back(undone.change)
        line = f"Undone: {self._reminders[undone.seq]}"
        if isinstance(undone.change, Cancel):
            return f"{line} It goes on as it was."
        restored = self._restored_by_undoing(undone)
        return f"{line} Now: {restored}." if restored else line

    def _restored_by_undoing(self, undone: Entry) -> str:
        """What holds again, if the entry had replaced something."""
        match undone.change:
            case ev.Correct(hand=number):
                return hand_words(self._game, self._hands[number][-1])
            case ev.SetRules(rules=rules):
                return joined_phrases(differences(rules, self._game.rules))
            case ev.Carry(player=player):
                return str(self._game.player(player).start)
        return ""

    def _step_forward(self, event: ev.Event) -> None:
        if isinstance(event, ev.Hand | ev.Correct):
            self._hands[self._number_of(event)].append(event)
        self._games.append(follow_roster(self._game, event))

    def _step_back(self, event: ev.Event) -> None:
        self._games.pop()
        if isinstance(event, ev.Hand | ev.Correct):
            self._hands[self._number_of(event)].pop()

    def _number_of(self, hand: ev.Hand | ev.Correct) -> int:
        return hand.hand if isinstance(hand, ev.Correct) else self._game.hand_number


def _tell_other(game: Game, change: Step | Filing) -> str:
    """What happened, for an entry that is not an event."""
    match change:
        case Out(player):
            if player is None:
                return "The hand was ended with nobody out"
            return f"{game.player(player).name} was marked as out"
        case Count(player, result):
            return f"{game.player(player).name} counted {result_words(result, game.rules)}"
        case Give(player, name, taken_back):
            verb = "lost" if taken_back else "was given"
            return f"{game.player(player).name} {verb} “{name}”"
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
    """The newest action still in force, in the few words that go beside Undo."""
    changes = [entry.change for entry in log.last_action]
    if isinstance(changes[0], Step):
        return _tell_other(log.game, changes[0])
    events = [change for change in changes if isinstance(change, ev.Event)]
    return latest(log.game, len(events))


def to_undo(log: Log) -> str:
    """All that Undo would take back, as the log tells it."""
    lines = told(log)
    return " ".join(lines[entry.seq] for entry in log.last_action)


def last_undone(log: Log) -> str:
    """What the newest Undo took back: its events, or else its first step."""
    undos = [entry for entry in reversed(log.entries) if entry.undoes]
    newest = [entry for entry in undos if entry.action == undos[0].action]
    of_events = [entry for entry in newest if isinstance(entry.about, ev.Event)]
    lines = told(log)
    return " ".join(lines[entry.seq] for entry in of_events or newest[:1])


def explain(log: Log, refusal: RefereeError) -> str:
    """A refusal's message, with the details that only the log can give."""
    if isinstance(refusal, Overtaken):
        return f"{refusal} {told(log)[refusal.seq]}"

    if isinstance(refusal, CountedAlready) and log.draft:
        player = log.game.player(refusal.player)
        theirs = result_words(log.draft.counts[player.id], log.game.rules)
        return f"Someone has just entered {theirs} for {player.name}. To replace it, send yours again."

    if isinstance(refusal, NoSuchPlayer) and refusal.player is not None:
        # Their arrival has been undone, so the game has forgotten their name.
        for entry in log.entries:
            if isinstance(entry.change, ev.Join) and entry.change.id == refusal.player:
                return f"{entry.change.player} is not in this game any more, so nothing was changed."
    return str(refusal)
