"""Everything that was done in one game, in order, and what it now adds up to."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile

from referee.game import events as ev
from referee.game.draft import Draft, Step, closes_draft, draft_from
from referee.game.fold import advance, new_game, replay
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
class SetNote:
    """The game gets a caption: a few words to remember it by."""

    tag = "note"

    text: str  # empty to remove the caption


@dataclass(frozen=True)
class Undo:
    """An earlier entry is taken back."""

    tag = "undo"

    entry: "Entry"


Filing = Delete | Restore | Rematch | SetNote  # about the game as a whole, and not for Undo
Change = ev.Event | Step | Filing | Undo


@dataclass(frozen=True, slots=True)
class Entry:
    seq: int  # the version that it made
    change: Change
    action: int  # the seq of the first entry that the same action made
    token: str | None = None  # of the form that made it

    @property
    def undoes(self) -> bool:
        return isinstance(self.change, Undo)

    @property
    def about(self) -> Change:
        """What was done, or undone."""
        return self.change.entry.change if isinstance(self.change, Undo) else self.change

    @property
    def is_play(self) -> bool:
        """Whether it shows that the game was being played, as opposed to its paperwork being tidied."""
        if isinstance(self.about, ev.Event):
            return self.about.is_play
        return isinstance(self.about, Step)


@dataclass(frozen=True, eq=False)
class Log:
    id: int
    game: Game
    started: str = ""  # ISO 8601 times
    played: str = ""
    version: int = 0
    deleted: bool = False
    note: str = ""
    lasting_id: str = ""
    undone_elsewhere: int = 0  # events undone on another device, before the game came here
    entries: tuple[Entry, ...] = ()
    in_force: tuple[Entry, ...] = ()  # the events and steps that have not been undone

    def extended(self, entries: Sequence[Entry]) -> "Log":
        in_force, deleted, note = list(self.in_force), self.deleted, self.note
        for entry in entries:
            if isinstance(entry.change, Undo):
                undone = entry.change.entry.seq
                del in_force[next(at for at in reversed(range(len(in_force))) if in_force[at].seq == undone)]
            elif isinstance(entry.change, Delete | Restore):
                deleted = isinstance(entry.change, Delete)
            elif isinstance(entry.change, SetNote):
                note = entry.change.text
            elif not isinstance(entry.change, Filing):
                in_force.append(entry)
        match [entry.change for entry in entries if isinstance(entry.about, ev.Event)]:
            case []:
                game = self.game
            case [event] if isinstance(event, ev.Event):
                game = advance(self.game, event)
            case _:
                game = replay(self.game.setup, [e.change for e in in_force if isinstance(e.change, ev.Event)])
        return replace(
            self,
            game=game,
            version=entries[-1].seq if entries else self.version,
            deleted=deleted,
            note=note,
            entries=(*self.entries, *entries),
            in_force=tuple(in_force),
        )

    def after(
        self, changes: Sequence[Change], token: str | None = None, now: str = "", one_action: bool = True
    ) -> "Log":
        """With more changes. Undo takes back those of one action together."""
        first = self.version + 1
        entries = [
            Entry(seq, change, first if one_action else seq, token)
            for seq, change in enumerate(changes, first)
        ]
        is_play = any(entry.is_play for entry in entries)
        return replace(self.extended(entries), played=now if now and is_play else self.played)

    def as_of(self, version: int) -> "Log":
        """As a page showing that version saw it."""
        if version >= self.version:
            return self
        return Log(self.id, new_game(self.game.setup)).extended([e for e in self.entries if e.seq <= version])

    def rules_at(self, version: int) -> Rules:
        """The rules of `as_of`, without the cost of a fold."""
        rules = [self.game.setup.rules]
        for entry in self.entries:
            if entry.seq <= version and isinstance(entry.about, ev.SetRules):
                rules = rules[:-1] if entry.undoes else [*rules, entry.about.rules]
        return rules[-1]

    def since(self, seen: int, matters: Callable[[Entry], bool] = bool) -> Entry | None:
        """The newest entry that matters, of those that a page showing version `seen` did not know."""
        unseen = takewhile(lambda entry: entry.seq > seen, reversed(self.entries))
        return next(filter(matters, unseen), None)

    @property
    def last_action(self) -> list[Entry]:
        """What Undo would take back."""
        same = takewhile(lambda entry: entry.action == self.in_force[-1].action, reversed(self.in_force))
        return list(same)[::-1]

    @property
    def rematch(self) -> int | None:
        return next((e.change.game for e in reversed(self.entries) if isinstance(e.change, Rematch)), None)

    @property
    def undone(self) -> int:
        """How many events have been undone, here or elsewhere."""
        return self.undone_elsewhere + sum(e.undoes and isinstance(e.about, ev.Event) for e in self.entries)

    @property
    def unused_id(self) -> ev.PlayerId:
        """Arrivals that were undone count too, so that a stale page can never mean someone else."""
        arrivals = sum(isinstance(entry.change, ev.Join) for entry in self.entries)
        return ev.PlayerId(len(self.game.setup.players) + arrivals)

    @cached_property
    def draft(self) -> Draft | None:
        """Saving or cancelling only closes a draft, so undoing either brings it back."""
        recent = list(takewhile(lambda entry: not closes_draft(entry.change), reversed(self.in_force)))
        return None if self.game.over else draft_from((entry.seq, entry.change) for entry in reversed(recent))

    @property
    def uncounted(self) -> list[Player]:
        return self.draft.uncounted(self.game) if self.draft else []

    def takes_count_of(self, player: Player) -> bool:
        return self.draft is not None and player in self.draft.counters(self.game)
