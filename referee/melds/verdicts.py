"""The verdict on some melds, its faults, and the questions that stand in for a fault."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from referee.base.english import listing
from referee.cards.card import Card, Cards
from referee.melds.readings import Meld
from referee.rules.contracts import Kind

SUIT_NEEDED = "suit-needed"  # the code of every question, whether it asks for a suit or a colour


@dataclass(frozen=True)
class Fault:
    """One reason why cards are not legal. Programs rely on its code, and players read its message."""

    code: str
    message: str
    cards: Cards = ()
    group: int | None = None  # the index of the declared group that it is about, if just one

    def with_proviso(self, sentence: str) -> "Fault":
        return replace(self, message=f"{self.message} {sentence}")


@dataclass(frozen=True)
class Nearest:
    """The grouping that a hand comes nearest to. Its melds have a `GAP` for each card that is lacking."""

    melds: tuple[Meld, ...]
    spare: Cards
    choices: Cards = ()  # the cards that would each make the contract alone, if it is one card short
    wanted: Cards = ()  # or else a card for each gap, if it is certain which cards would do
    wilds_will_do: bool = False  # a wild may go in every gap
    provisos: tuple[str, ...] = ()  # sentences that say what was taken on trust


@dataclass(frozen=True)
class Miss(Fault):
    """The fault of a hand that cannot make its contract, with the grouping that its message describes."""

    nearest: Nearest = field(kw_only=True, compare=False, repr=False)

    def with_proviso(self, sentence: str) -> "Miss":
        nearest = replace(self.nearest, provisos=(*self.nearest.provisos, sentence))
        return replace(self, message=f"{self.message} {sentence}", nearest=nearest)


@dataclass(frozen=True)
class Verdict:
    """Whether cards are legal, with the melds that they make and the cards left over, or with the faults."""

    legal: bool
    melds: tuple[Meld, ...] = ()
    spare: Cards = ()
    faults: tuple[Fault, ...] = ()

    @property
    def undecided(self) -> bool:
        """Does the answer depend on a suit or colour that was not given?"""
        return not self.legal and all(fault.code == SUIT_NEEDED for fault in self.faults)


def illegal_verdict(*faults: Fault) -> Verdict:
    return Verdict(False, faults=faults)


def card_listing(cards: Iterable[Card]) -> str:
    """The cards as part of a sentence, each named once: "the 7 and the king"."""
    names = dict.fromkeys(card.name for card in cards)
    return listing(f"the {name}" for name in names)


def suit_question(cards: Iterable[Card], why: str = "Suits matter in runs here.") -> Fault:
    """Ask for the suit of those cards that have none."""
    return _question("suit", tuple(card for card in cards if not card.suit), why)


def colour_question(cards: Iterable[Card], why: str) -> Fault:
    """Ask for the colour of those cards that have none."""
    return _question("colour", tuple(card for card in cards if not card.colour), why)


def mark_question(cards: Iterable[Card], kind: Kind) -> Fault:
    """Ask for whichever a meld of this kind depends on, the suit or the colour."""
    if kind == "colour":
        return colour_question(cards, "This meld must be all one colour.")
    if kind == "suit":
        return suit_question(cards, "This meld must be all one suit.")
    return suit_question(cards)


def _question(what: str, cards: Cards, why: str) -> Fault:
    verb = "is" if len(set(cards)) == 1 else "are"
    return Fault(SUIT_NEEDED, f"Which {what} {verb} {card_listing(cards)}? {why}", cards)
