"""A card, its names, and the plain notation in which cards are stored.

Suits do not matter in Dummy Rummy, so a card need not have one. The notation is `7` for any seven, `7H` for
the seven of hearts, `7-red` for a seven of which only the colour is known, and `JK` for a joker.
"""

from collections.abc import Iterable
from dataclasses import dataclass

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
JOKER = "JK"
SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
SYMBOLS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣", "red": "♥♦", "black": "♠♣"}
COLOURS = {"S": "black", "H": "red", "D": "red", "C": "black"}
_RANK_NAMES = {"A": "ace", "J": "jack", "Q": "queen", "K": "king", JOKER: "joker"}


@dataclass(frozen=True, slots=True, order=True)
class Card:
    """A rank or the joker, with a suit or just a colour if one was given."""

    rank: str
    suit: str = ""
    only_colour: str = ""  # "red" or "black", if that was given in place of a suit

    def __str__(self) -> str:
        if self.only_colour:
            return f"{self.rank}-{self.only_colour}"
        return self.rank + self.suit

    @property
    def colour(self) -> str:
        """The card's colour, or "" if neither it nor a suit was given."""
        return COLOURS.get(self.suit, self.only_colour)

    @property
    def key(self) -> str:
        """The card as the rules list it among wilds and points: "A", or "red A" if its colour is known."""
        if self.suit or self.only_colour:
            return f"{self.colour} {self.rank}"
        return self.rank

    @property
    def name(self) -> str:
        """The card in words: "ace", "red ace" or "ace of hearts"."""
        rank = _RANK_NAMES.get(self.rank, self.rank)
        if self.suit:
            return f"{rank} of {SUITS[self.suit]}"
        if self.only_colour:
            return f"{self.only_colour} {rank}"
        return rank

    @property
    def a_name(self) -> str:
        """The name with its article: "a king" or "an 8"."""
        if self.name.startswith(("a", "8")):
            return f"an {self.name}"
        return f"a {self.name}"

    @property
    def names(self) -> str:
        """The name in the plural: "aces of hearts"."""
        rank = _RANK_NAMES.get(self.rank, self.rank)
        return self.name.replace(rank, rank + "s", 1)


Cards = tuple[Card, ...]

_PLAIN_OR_SUITED = [Card(rank, suit) for rank in RANKS for suit in ("", *SUITS)]
_COLOURED = [Card(rank, only_colour=colour) for rank in RANKS for colour in ("red", "black")]
# Every card that there is, by its notation.
AS_WRITTEN = {str(card): card for card in (*_PLAIN_OR_SUITED, *_COLOURED, Card(JOKER))}


def write_cards(cards: Iterable[Card]) -> str:
    """The cards in plain notation, such as "7H 7 JK", which `parse_cards` and `load_cards` read back."""
    return " ".join(map(str, cards))


def load_cards(text: str) -> Cards:
    """The cards that `write_cards` wrote. Nothing is checked, so typed text needs `parse_cards`."""
    return tuple(AS_WRITTEN[word] for word in text.split())


def card_names(cards: Iterable[Card]) -> str:
    """The cards for players to read, such as "7♥ 7 joker". They would take JK for a jack and a king."""
    return " ".join(map(_short_name, cards))


def _short_name(card: Card) -> str:
    if card.rank == JOKER:
        return "joker"
    return card.rank + SYMBOLS.get(card.suit or card.only_colour, "")


def card_for(key: str) -> Card:
    """The card whose `key` this is."""
    colour, _, rank = key.rpartition(" ")
    return Card(rank, only_colour=colour)


def in_each_colour(rank: str) -> tuple[Card, Card]:
    """The red card of this rank, and the black one."""
    return Card(rank, only_colour="red"), Card(rank, only_colour="black")
