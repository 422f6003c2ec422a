"""The log: everything that was done in one game, in order, and what it now adds up to.

Nothing is ever taken out of a log. Undo adds an entry that cancels an earlier one, and the game is the fold
of the events that are still in force.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile

from referee.game import events as ev
from referee.game.draft import Draft, Step, closes_draft, draft_from
from referee.game.fold import fold, fold_more
from referee.game.roster import Roster, roster_of
from referee.game.state import Game, Player
from referee.rules.rule_set import Rules


@dataclass(frozen=True)
class Delete:
    """The game is deleted. Its log is kept, so that it can be brought back."""

    tag = "delete"


@dataclass(frozen=True)
class Restore:
    """A deleted game is brought back."""

    tag = "restore"


@dataclass(frozen=True)
class Rematch:
    """The same players have started another game, which has this id."""

    tag = "rematch"

    game: int


@dataclass(frozen=True)
class SetCaption:
    """The game gets a caption: a few words to remember it by."""

    tag = "note"

    text: str  # empty to remove the caption


@dataclass(frozen=True)
class Undo:
    """An earlier entry is taken back."""

    tag = "undo"

    entry: "Entry"


Filing = Delete | Restore | Rematch | SetCaption  # about the game as a whole; Undo never takes these back
Change = ev.Event | Step | Filing | Undo


@dataclass(frozen=True, slots=True)
class Entry:
    seq: int  # its number, which was then the log's version
    change: Change
    action: int  # the seq of the first entry that the same action made
    token: str | None = None  # of the form that made it

    @property
    def undoes(self) -> bool:
        return isinstance(self.change, Undo)

    @property
    def about(self) -> Change:
        """What was done or, for an undo, what was taken back."""
        return self.change.entry.change if isinstance(self.change, Undo) else self.change


@dataclass(frozen=True, eq=False)
class Log:
    id: int
    game: Game
    started: str = ""  # ISO 8601 times
    played: str = ""
    version: int = 0  # the seq of the newest entry
    deleted: bool = False
    caption: str = ""
    lasting_id: str = ""  # stays with the game on every device, unlike `id`
    undone_elsewhere: int = 0  # events undone on another device, before the game came here
    entries: tuple[Entry, ...] = ()
    in_force: tuple[Entry, ...] = ()  # the events and steps that have not been undone

    def with_changes(
        self, changes: Sequence[Change], token: str | None = None, now: str = "", one_action: bool = True
    ) -> "Log":
        """The log with a new entry for each change. Undo takes back the changes of one action together.

        If any of them is new play, the game counts as last played `now`.
        """
        first = self.version + 1
        entries = []
        for seq, change in enumerate(changes, first):
            entries.append(Entry(seq, change, action=first if one_action else seq, token=token))
        return replace(self.with_entries(entries), played=self._played_after(changes, now))

    def _played_after(self, changes: Sequence[Change], now: str) -> str:
        played = self.played
        is_undoing = any(isinstance(change, Undo) for change in changes)
        if now and not is_undoing and any(map(self._is_new_play, changes)):
            played = now
        for change in changes:
            if isinstance(change, ev.SetDate):
                played = change.played
            elif isinstance(change, Undo) and isinstance(change.entry.change, ev.SetDate):
                played = change.entry.change.was
        return played

    def _is_new_play(self, change: Change) -> bool:
        """Whether this change shows that cards are being played now, and so should date the game.

        Paperwork does not, nor does ending the game, or scoring again a hand that has been saved before.
        """
        if self.game.dated or isinstance(change, ev.End):
            return False
        is_play = change.is_play if isinstance(change, ev.Event) else isinstance(change, Step)
        return is_play and len(self.game.rows) >= self._most_hands()

    def _most_hands(self) -> int:
        """The most hands that the game has ever had saved."""
        hands = most = 0
        for entry in self.entries:
            if isinstance(entry.about, ev.Hand):
                hands += -1 if entry.undoes else 1
                most = max(most, hands)
        return most

    def with_entries(self, entries: Sequence[Entry]) -> "Log":
        """The log with entries that are already numbered, such as those read from the store."""
        in_force = list(self.in_force)
        deleted = self.deleted
        caption = self.caption
        for entry in entries:
            match entry.change:
                case Undo(undone):
                    _remove(in_force, undone)
                case Delete():
                    deleted = True
                case Restore():
                    deleted = False
                case SetCaption(text):
                    caption = text
                case Rematch():
                    pass
                case _:
                    in_force.append(entry)

        game = self.game
        if any(entry.undoes and isinstance(entry.about, ev.Event) for entry in entries):
            game = fold(game.setup, _events_in(in_force))
        elif _events_in(entries):
            game = fold_more(game, _events_in(entries))
        return replace(
            self,
            game=game,
            version=entries[-1].seq if entries else self.version,
            deleted=deleted,
            caption=caption,
            entries=(*self.entries, *entries),
            in_force=tuple(in_force),
        )

    def as_of(self, version: int) -> "Log":
        """The log as it was at that version, which is what a page drawn then knew."""
        if version >= self.version:
            return self
        entries = [entry for entry in self.entries if entry.seq <= version]
        return Log(self.id, fold(self.game.setup)).with_entries(entries)

    def rules_at(self, version: int) -> Rules:
        """The rules of `as_of(version)`, without the cost of a fold."""
        rules = [self.game.setup.rules]
        for entry in self.entries:
            if entry.seq > version or not isinstance(entry.about, ev.SetRules):
                continue
            if entry.undoes:
                rules.pop()
            else:
                rules.append(entry.about.rules)
        return rules[-1]

    def history(self) -> Iterator[tuple[Roster, Entry]]:
        """Each entry in turn, undone or not, after the roster as it stood just before the thing was done.

        So an undo comes with the same roster as the event that it takes back.
        """
        rosters = [roster_of(self.game.setup)]  # before each event in force, and after the last
        for entry in self.entries:
            if entry.undoes and isinstance(entry.about, ev.Event):
                rosters.pop()
            yield rosters[-1], entry
            if isinstance(entry.change, ev.Event):
                rosters.append(rosters[-1].with_event(entry.change))

    def since(self, seen: int, matters: Callable[[Entry], bool] | None = None) -> Entry | None:
        """The newest entry after version `seen`, if any. With `matters`, only those it accepts count."""
        for entry in reversed(self.entries):
            if entry.seq <= seen:
                break
            if matters is None or matters(entry):
                return entry
        return None

    @property
    def last_action(self) -> list[Entry]:
        """The entries that Undo would take back, oldest first."""
        newest_first = takewhile(
            lambda entry: entry.action == self.in_force[-1].action, reversed(self.in_force)
        )
        return list(newest_first)[::-1]

    @property
    def began(self) -> str:
        """When the game began, as far as anyone has said: a game that was given a date began on that day."""
        return self.game.dated or self.started

    @property
    def rematch(self) -> int | None:
        """The id of the latest rematch of this game, if it has had one."""
        for entry in reversed(self.entries):
            if isinstance(entry.change, Rematch):
                return entry.change.game
        return None

    @property
    def undone(self) -> int:
        """How many events have been undone, here or elsewhere."""
        here = [entry for entry in self.entries if entry.undoes and isinstance(entry.about, ev.Event)]
        return self.undone_elsewhere + len(here)

    @property
    def unused_id(self) -> ev.PlayerId:
        """An id for a newcomer. Undone arrivals keep theirs, so a stale page never means someone else."""
        arrivals = [entry for entry in self.entries if isinstance(entry.change, ev.Join)]
        return ev.PlayerId(len(self.game.setup.players) + len(arrivals))

    @cached_property
    def draft(self) -> Draft | None:
        """The hand being scored, if any. Its steps stay in the log, so undoing a save brings it back."""
        if self.game.over:
            return None
        recent = list(takewhile(lambda entry: not closes_draft(entry.change), reversed(self.in_force)))
        return draft_from(entry.change for entry in reversed(recent))

    @property
    def uncounted(self) -> list[Player]:
        return self.draft.uncounted(self.game) if self.draft else []

    def takes_count_of(self, player: Player) -> bool:
        """Whether a hand is being scored in which this player has cards to count."""
        return self.draft is not None and player in self.draft.counters(self.game)


def _events_in(entries: Sequence[Entry]) -> list[ev.Event]:
    return [entry.change for entry in entries if isinstance(entry.change, ev.Event)]


def _remove(in_force: list[Entry], undone: Entry) -> None:
    """The search starts from the end, where the undone entry nearly always is."""
    at = len(in_force) - 1
    while in_force[at].seq != undone.seq:
        at -= 1
    del in_force[at]
