"""What the table can ask for with one tap or form.

An action that asks for just one event or step is that event or step. The classes here are for the rest.
"""

from dataclasses import dataclass, field
from typing import Literal

from referee.game import events as ev
from referee.game.draft import Cancel, Give, Out
from referee.game.log import Delete, Restore, SetCaption
from referee.rules.additions import Note
from referee.rules.rule_set import Rules

Then = Literal["deal", "leave", "return"]  # what a player does once their other changes are made


@dataclass(frozen=True)
class EnterCount:
    """Enter one player's count in the hand being scored."""

    player: ev.PlayerId
    result: ev.Result
    shown: int = 0  # the version whose ending and card values the keypad had caught up with


@dataclass(frozen=True)
class SaveHand:
    """Score the hand from its counts."""

    on_page: ev.Results = field(default_factory=dict)  # counts that the page shows, however new they are


@dataclass(frozen=True)
class Revise:
    """Correct a hand, or change the rules."""

    event: ev.Revision
    previewed: bool = False  # the page said what it would do to the scores


@dataclass(frozen=True)
class MakeRule:
    """Add a note to the game's rules."""

    note: Note
    replaces: str = ""  # the title of an earlier note


@dataclass(frozen=True)
class ApplyRuling:
    """Apply the ruling that these answers lead to, in the situation with this slug."""

    slug: str
    answers: tuple[str, ...] = ()
    overruled: bool = False


@dataclass(frozen=True)
class ReopenHand:
    """Take the hand that was just saved back to its counts, for a ruling."""


@dataclass(frozen=True)
class EditPlayer:
    """Change a player. A value that is None, or is the one that the page showed, is left as it is."""

    player: ev.PlayerId
    name: str | None = None
    contract: int | None = None
    seat: int | None = None
    start: int | None = None
    then: Then | None = None


@dataclass(frozen=True)
class CorrectPastResult:
    """Change whatever differs in a past result."""

    result: ev.PastResult
    rules: Rules
    played: str | None = None  # a new date


@dataclass(frozen=True)
class UndoLast:
    """Take back the newest action that is still in force."""

    sure: bool = False  # even if it reopens a finished game


Action = (
    ev.Event | Out | EnterCount | Give | Cancel | SaveHand | ReopenHand | Revise | MakeRule | ApplyRuling
    | EditPlayer | CorrectPastResult | UndoLast | Delete | Restore | SetCaption
)  # fmt: skip
