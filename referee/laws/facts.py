"""What a ruling is told about the game, and what it hands back.

The laws know nothing of games or events. The game describes itself as `Facts`, and turns a ruling's
`Effects` into an event.
"""

from dataclasses import dataclass

from referee.rules.rule_set import Rules


@dataclass(frozen=True)
class PlayerFacts:
    id: int
    name: str
    down: bool  # False may only mean that nobody has marked them as down
    dealt: int
    buys: int = 0
    can_buy: bool = False
    off: int = 0  # cards too many, or if negative too few, by the banner that an earlier ruling left
    at_once: bool = False  # their contract takes the whole hand, with no discard
    missing: int | None = None  # the missing cards in their count, if they have entered one
    earlier_buys: int = 0  # those of earlier hands, where they count towards the limit


@dataclass(frozen=True)
class Buying:
    """How buying works in the hand in play."""

    cards: int  # gained by each buy
    limit: int | None  # of buys for each player, if there is one


@dataclass(frozen=True)
class Saved:
    """The last hand that was saved."""

    number: int
    out: int | None
    latest: bool  # no play has been recorded since
    reopenable: bool  # nothing has changed the game since


@dataclass(frozen=True)
class Facts:
    """How the game stands. With no game open, only the rules are known."""

    rules: Rules
    players: tuple[PlayerFacts, ...] = ()  # in seat order
    dealer: PlayerFacts | None = None
    buying: Buying | None = None
    saved: Saved | None = None
    face_up: bool = False  # a ruling left cards face up on the stock
    ended: bool = False  # the hand has ended, and is being counted
    out: int | None = None  # the id of the player who ended it
    over: bool = False  # the whole game is over


@dataclass(frozen=True)
class Effects:
    """What applying a ruling changes. None leaves a thing as it is."""

    redeal: bool = False
    reopen: bool = False  # the hand has not ended after all
    not_down: bool = False
    nobody_out: bool = False  # the hand ends with nobody out
    recount: bool = False  # a count that the player has entered no longer holds
    off: int | None = None  # cards too many, or if negative too few
    face_up: int | None = None  # cards face up on the stock: 0, 1, or 2 for several
    buys: int | None = None  # the player's, if they were not as recorded
    dealer: int | None = None
    hand: int | None = None  # the saved hand that it is about
