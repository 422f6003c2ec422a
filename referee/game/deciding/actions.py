"""What the table can ask for. Where an action is simply an event or a step, that serves as the action."""

from dataclasses import dataclass
from typing import Literal

from referee.game import events as ev
from referee.game.draft import Cancel, Give, Out
from referee.game.log import Delete, Restore, SetNote
from referee.rules.additions import Note

Then = Literal["deal", "leave", "return"]


@dataclass(frozen=True)
class EnterCount:
    player: ev.PlayerId
    result: ev.Result
    shown: int = 0  # the version whose ending and card values the keypad had caught up with


@dataclass(frozen=True)
class SaveHand:
    pass


@dataclass(frozen=True)
class Revise:
    event: ev.Revision
    previewed: bool = False  # the page said what it would do to the scores


@dataclass(frozen=True)
class MakeRule:
    note: Note
    replaces: str = ""  # the title of an earlier note


@dataclass(frozen=True)
class ApplyRuling:
    slug: str
    answers: tuple[str, ...] = ()
    overruled: bool = False


@dataclass(frozen=True)
class ReopenHand:
    """Take the hand that was just saved back to its counts, for a ruling."""


@dataclass(frozen=True)
class EditPlayer:
    """A value that is missing, or is the one that the page came with, changes nothing."""

    player: ev.PlayerId
    name: str | None = None
    contract: int | None = None
    seat: int | None = None
    start: int | None = None
    then: Then | None = None


@dataclass(frozen=True)
class UndoLast:
    sure: bool = False  # even if it reopens a finished game


Action = (
    ev.Event | Out | EnterCount | Give | Cancel | SaveHand | ReopenHand | Revise | MakeRule | ApplyRuling
    | EditPlayer | UndoLast | Delete | Restore | SetNote
)  # fmt: skip
