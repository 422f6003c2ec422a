"""What can happen in a game. Each event's class says all that the rest of the app must know about it.

Its fields are what records and stored rows hold, and their types say how each is read and checked (see
`records/fields.py`). Its `tag` is its name there. Its traits have no defaults, so mypy refuses an event that
leaves one out:

- `is_play`: it is part of playing, so it is refused once the game is over. Other events are paperwork, which
  can be done weeks later, and which does not change the date on which the game was played.
- `changes_scores`: it can change a total, a place or the finish.
- `reaches_back`: it changes what earlier hands came to, so the game is folded again from its start.
- `closes_draft`: counts that have been entered but not saved are dropped.
- `is_remarked`: the printed sheet has a remark about it.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, NamedTuple, NewType, get_args

from referee.base.limits import MAX_CARDS, MAX_CONTRACTS, MAX_HANDS, MAX_PLAYERS, MAX_POINTS
from referee.cards.card import Cards
from referee.rules.counting import count_hand
from referee.rules.rule_set import Rules


class Range(NamedTuple):
    """The lowest and the highest number that a record may give for a field."""

    low: int
    high: int


PlayerId = NewType("PlayerId", int)  # never reused within a game
NewId = Annotated[PlayerId, "stored, but left out of records, which go by names"]
Name = Annotated[str, "a player's name"]
Time = Annotated[str, "a time, as base/dates.py stores it"]
Clauses = Annotated[tuple[str, ...], "numbers of clauses in the laws"]
HandNumber = Annotated[int, Range(1, MAX_HANDS)]
ContractNumber = Annotated[int, Range(1, MAX_CONTRACTS)]
Seat = Annotated[int, Range(1, MAX_PLAYERS)]
Points = Annotated[int, Range(-MAX_POINTS, MAX_POINTS)]


@dataclass(frozen=True)
class Start:
    """Where a player stands when the app takes over from paper."""

    contract: ContractNumber = 1
    points: Points = 0


@dataclass(frozen=True)
class Setup:
    """How a game begins. A player's id is their place in `players`, counted from 0."""

    rules: Rules
    players: tuple[str, ...]
    dealer: PlayerId
    starts: tuple[Start, ...]


@dataclass(frozen=True, slots=True)
class Result:
    """Whether a player made their contract, and what they were left with: their cards, or just a total."""

    made: bool
    cards: Cards | None = None
    points: Annotated[int, Range(0, MAX_POINTS)] | None = None
    missing: Annotated[int, Range(0, MAX_CARDS)] = 0

    def cost(self, rules: Rules) -> int:
        return (self.points or 0) + count_hand(self.cards or (), rules, self.missing)


class Claim(NamedTuple):
    """A player has the extra of this name."""

    player: PlayerId
    name: str


Results = Mapping[PlayerId, Result]
Claims = frozenset[Claim]
Totals = tuple[tuple[str, int], ...]  # each player's name and final total
Names = Annotated[tuple[str, ...], "players' names"]


@dataclass(frozen=True, slots=True)
class Hand:
    """A hand is scored. Everyone but the player who went out has a result."""

    tag = "hand"
    is_play = True
    changes_scores = True
    reaches_back = False
    closes_draft = True
    is_remarked = False

    out: PlayerId | None
    results: Results
    extras: Claims = frozenset()


@dataclass(frozen=True)
class Correct:
    """A saved hand is replaced."""

    tag = "correct"
    is_play = False
    changes_scores = True
    reaches_back = True
    closes_draft = False
    is_remarked = True

    hand: HandNumber
    out: PlayerId | None
    results: Results
    reason: str = ""
    sets_aside: bool = False  # it ends the game sooner, so what came after that finish does not count
    extras: Claims = frozenset()


@dataclass(frozen=True)
class Carry:
    """The total that a player began with, on paper or on joining, is corrected."""

    tag = "carry"
    is_play = False
    changes_scores = True
    reaches_back = True
    closes_draft = False
    is_remarked = True

    player: PlayerId
    points: Points


@dataclass(frozen=True)
class Redeal:
    """The cards are dealt again by the same dealer."""

    tag = "redeal"
    is_play = True
    changes_scores = False
    reaches_back = False
    closes_draft = True
    is_remarked = True

    reason: str = ""
    clauses: Clauses = ()


@dataclass(frozen=True)
class Ruling:
    """The table applies a law, or decides something for itself."""

    tag = "ruling"
    is_play = True
    changes_scores = False
    reaches_back = False
    is_remarked = True

    reason: str
    clauses: Clauses = ()
    player: PlayerId | None = None
    off: Annotated[int, Range(-999, 999)] | None = None  # cards too many, or if negative too few
    face_up: Annotated[int, Range(0, 2)] = 0  # cards face up on the stock, with 2 for several
    next_player: PlayerId | None = None  # who may take a face-up card
    not_down: bool = False  # the player takes their melds back
    reopen: bool = False  # the hand had not really ended
    overruled: bool = False  # the table chose not to follow it
    keeps_count: bool = False  # the player need not count again
    buys: Annotated[int, Range(0, 999)] | None = None  # how many the player has really made in this deal
    hand: HandNumber | None = None  # the saved hand that it is about

    @property
    def closes_draft(self) -> bool:
        return self.reopen


@dataclass(frozen=True)
class Fixed:
    """A player's hand is the right size again or, with no player, the stock is clear."""

    tag = "fixed"
    is_play = True
    changes_scores = False
    reaches_back = False
    closes_draft = False
    is_remarked = False

    player: PlayerId | None = None


@dataclass(frozen=True)
class Down:
    """A player has laid down their contract in this deal."""

    tag = "down"
    is_play = True
    changes_scores = False
    reaches_back = False
    closes_draft = False
    is_remarked = False

    player: PlayerId


@dataclass(frozen=True)
class Buy:
    """A player buys a discard."""

    tag = "buy"
    is_play = True
    changes_scores = False
    reaches_back = False
    closes_draft = False
    is_remarked = False

    player: PlayerId


@dataclass(frozen=True)
class Adjust:
    """A player gets a penalty or, if the points are negative, a bonus."""

    tag = "adjust"
    is_play = False
    changes_scores = True
    reaches_back = False
    closes_draft = False
    is_remarked = True

    player: PlayerId
    points: Points
    reason: str = ""
    cut: bool = False  # the bonus for an exact cut


@dataclass(frozen=True)
class Join:
    """A new player sits down, or one who left comes back."""

    tag = "join"
    is_play = True
    changes_scores = True
    reaches_back = False
    closes_draft = True
    is_remarked = True

    player: Name
    contract: ContractNumber | None = None
    points: Points | None = None
    seat: Seat | None = None
    id: NewId | None = None  # a newcomer's; if absent, the next after those in the game


@dataclass(frozen=True)
class Leave:
    """A player leaves the table. Their score is kept, but they get no place."""

    tag = "leave"
    is_play = True
    changes_scores = True
    reaches_back = False
    closes_draft = True
    is_remarked = True

    player: PlayerId


@dataclass(frozen=True)
class Rename:
    """A player's name is changed."""

    tag = "rename"
    is_play = False
    changes_scores = False
    reaches_back = False
    closes_draft = False
    is_remarked = True

    player: PlayerId
    name: Name


@dataclass(frozen=True)
class Move:
    """A player takes another seat."""

    tag = "move"
    is_play = False
    changes_scores = False
    reaches_back = False
    closes_draft = False
    is_remarked = False

    player: PlayerId
    seat: Seat


@dataclass(frozen=True)
class SetDealer:
    """A player is made the dealer of the hand in play."""

    tag = "dealer"
    is_play = False
    changes_scores = False
    reaches_back = False
    closes_draft = False
    is_remarked = True

    player: PlayerId


@dataclass(frozen=True)
class SetContract:
    """A player is put on a contract. Where all move on together, the whole table is."""

    tag = "contract"
    is_play = False
    changes_scores = True
    reaches_back = False
    closes_draft = False
    is_remarked = True

    player: PlayerId
    contract: ContractNumber


@dataclass(frozen=True)
class SetRules:
    """The rules are replaced, for the whole game."""

    tag = "rules"
    is_play = False
    changes_scores = True
    reaches_back = True
    closes_draft = False
    is_remarked = True

    rules: Rules
    sets_aside: bool = False  # as for `Correct`


@dataclass(frozen=True)
class SetDate:
    """The game is given its date, which later play does not move."""

    tag = "date"
    is_play = False
    changes_scores = False
    reaches_back = False
    closes_draft = False
    is_remarked = False

    played: Time
    was: Time  # for Undo to go back to


@dataclass(frozen=True)
class End:
    """The game is ended as it stands."""

    tag = "end"
    is_play = True
    changes_scores = True
    reaches_back = False
    closes_draft = True
    is_remarked = True


@dataclass(frozen=True)
class PastResult:
    """The game was scored elsewhere, and this is all that is known of it. A later one replaces it whole.

    It names its own players, who take the place of the game's, so that a correction can add or drop one.
    """

    tag = "result"
    is_play = False
    changes_scores = True
    reaches_back = False
    closes_draft = False
    is_remarked = False

    totals: Totals
    winners: Names = ()  # if empty, the lowest total wins


Event = (
    Hand | Correct | Carry | Redeal | Ruling | Fixed | Down | Buy | Adjust
    | Join | Leave | Rename | Move | SetDealer | SetContract | SetRules | SetDate | End | PastResult
)  # fmt: skip
Revision = Correct | SetRules  # the events that can end a game sooner than it first ended

TYPES: dict[str, type[Event]] = {kind.tag: kind for kind in get_args(Event)}


def player_in(event: object) -> PlayerId | None:
    """The player whom an event is about, if it names one by id."""
    player = getattr(event, "player", None)
    return PlayerId(player) if isinstance(player, int) else None
