"""Cards, and their names."""

from collections.abc import Iterable
from dataclasses import dataclass

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
JOKER = "JK"
SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
SYMBOLS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣", "red": "♥♦", "black": "♠♣"}
COLOURS = {"S": "black", "H": "red", "D": "red", "C": "black"}
_NAMES = {"A": "ace", "J": "jack", "Q": "queen", "K": "king", JOKER: "joker"}


@dataclass(frozen=True, slots=True, order=True)
class Card:
    """A rank or the joker, with a suit or just a colour if one was given."""

    rank: str
    suit: str = ""
    only_colour: str = ""  # given in place of a suit

    def __str__(self) -> str:
        return f"{self.rank}-{self.only_colour}" if self.only_colour else self.rank + self.suit

    @property
    def colour(self) -> str:
        return COLOURS.get(self.suit, self.only_colour)

    @property
    def key(self) -> str:
        """What the rules would call it: "A", or "red A" if its colour is known."""
        return f"{self.colour} {self.rank}" if self.suit or self.only_colour else self.rank

    @property
    def name(self) -> str:
        rank = _NAMES.get(self.rank, self.rank)
        return f"{rank} of {SUITS[self.suit]}" if self.suit else f"{self.only_colour} {rank}".lstrip()

    @property
    def a_name(self) -> str:
        return f"an {self.name}" if self.name[0] in "a8" else f"a {self.name}"

    @property
    def names(self) -> str:
        rank = _NAMES.get(self.rank, self.rank)
        return self.name.replace(rank, rank + "s", 1)


Cards = tuple[Card, ...]
_RANKED = [Card(rank, suit) for rank in RANKS for suit in ("", *SUITS)]
_COLOURED = [Card(rank, only_colour=colour) for rank in RANKS for colour in ("red", "black")]
AS_WRITTEN = {str(card): card for card in (*_RANKED, *_COLOURED, Card(JOKER))}


def written(cards: Iterable[Card]) -> str:
    """Cards in the notation that `parse_cards` reads back."""
    return " ".join(map(str, cards))


def card_names(cards: Iterable[Card]) -> str:
    """For players to read, to whom JK would be a jack and a king."""
    return " ".join("joker" if card.rank == JOKER else card.rank + _symbol(card) for card in cards)


def _symbol(card: Card) -> str:
    return SYMBOLS.get(card.suit or card.only_colour, "")


def load_cards(text: str) -> Cards:
    """The cards that `written` wrote, with no checks."""
    return tuple(AS_WRITTEN[word] for word in text.split())


def card_for(key: str) -> Card:
    """The card whose `key` this is."""
    colour, _, rank = key.rpartition(" ")
    return Card(rank, only_colour=colour)


def in_each_colour(rank: str) -> tuple[Card, Card]:
    return Card(rank, only_colour="red"), Card(rank, only_colour="black")
