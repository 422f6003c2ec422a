"""Two collections that the search uses constantly, each packed into one integer for speed.

`RankCounts` is a pile of cards, and is quick to hash and to subtract from. `Totals` is a set of pairs of
numbers, and one shift adds a meld to every pair in it. No other module depends on how the bits lie.
"""

from collections.abc import Iterable
from typing import NamedTuple

from referee.base.limits import MAX_CARDS
from referee.cards.card import RANKS

# The search knows a rank by its *place* in this order, and goes through a suit from the lowest place up.
# The ace comes last, so that it is still in the pile both for a run that starts low and one that ends high.
ORDER = (*RANKS[1:], "A")
PLACE = {rank: place for place, rank in enumerate(ORDER)}
ACE = PLACE["A"]

Places = tuple[int, ...]  # some cards, each given by the place of its rank

_ONE_CARD = [256**place for place in range(len(ORDER))]


class RankCounts(int):
    """How many cards there are of each rank, in one byte for each place. It is false if there are none."""

    __slots__ = ()

    @classmethod
    def of(cls, places: Iterable[int]) -> "RankCounts":
        return cls(sum([_ONE_CARD[place] for place in places]))

    def by_place(self) -> bytes:
        """The count at each place."""
        return self.to_bytes(len(ORDER), "little")

    def places(self) -> Places:
        """The places that have any cards, from the lowest up."""
        return tuple([place for place, count in enumerate(self.by_place()) if count])

    def without(self, cards: "RankCounts") -> "RankCounts":
        """What is left after taking away these cards, which must all be there."""
        return RankCounts(self - cards)

    def without_lowest_rank(self) -> "RankCounts":
        from_lowest = self.by_place().lstrip(b"\0")
        lowest = len(ORDER) - len(from_lowest)
        return RankCounts(self - from_lowest[0] * _ONE_CARD[lowest])

    def commonest(self, ranks: int) -> "RankCounts":
        """Only the cards of this many ranks: those that have most cards."""
        counts = self.by_place()
        if ranks == 1:  # This is the usual case, and needs no sorting.
            most = max(counts)
            return RankCounts(most * _ONE_CARD[counts.rindex(most)])
        rarest_first = sorted(range(len(ORDER)), key=counts.__getitem__)
        return RankCounts(sum([counts[place] * _ONE_CARD[place] for place in rarest_first[-ranks:]]))

    def __repr__(self) -> str:
        cards = []
        for rank, count in zip(ORDER, self.by_place(), strict=True):
            cards += [rank] * count
        return f"RankCounts({' '.join(cards)})"


NO_CARDS = RankCounts()


class Total(NamedTuple):
    """How many naturals and wilds some melds hold between them."""

    naturals: int
    wilds: int

    @property
    def cards(self) -> int:
        return self.naturals + self.wilds


# There is a bit for no naturals, and explaining a miss adds one natural to a hand that may be full.
_STRIDE = MAX_CARDS + 2


class Totals(int):
    """A set of totals, in which bit `wilds * _STRIDE + naturals` stands for each. It is false when empty."""

    __slots__ = ()

    @classmethod
    def union(cls, sets: Iterable["Totals"]) -> "Totals":
        bits = 0
        for totals in sets:
            bits |= totals
        return cls(bits)

    def has(self, naturals: int, wilds: int) -> bool:
        if naturals < 0 or wilds < 0:
            return False
        return bool((self >> (wilds * _STRIDE + naturals)) & 1)

    def plus_meld(self, naturals: int, wilds: range) -> "Totals":
        """Each total with one more meld, which has these naturals and any of these numbers of wilds."""
        bits = 0
        for count in wilds:
            bits |= self << (count * _STRIDE + naturals)
        return Totals(bits)

    def within(self, wilds: int) -> "Totals":
        """The totals that use no more than this many wilds."""
        first_excluded = (wilds + 1) * _STRIDE
        return Totals(self & ((1 << first_excluded) - 1))

    def fewest_wilds(self) -> int:
        """The fewest wilds that any total uses. The set must not be empty."""
        lowest_bit = (self & -self).bit_length() - 1
        return lowest_bit // _STRIDE

    def best_first(self) -> list[Total]:
        """The totals with most cards first, and of those, the one with fewest wilds."""
        bits = reversed(f"{self:b}")
        totals = [Total(at % _STRIDE, at // _STRIDE) for at, bit in enumerate(bits) if bit == "1"]
        return sorted(totals, key=lambda total: (-total.cards, total.wilds))

    def __repr__(self) -> str:
        return f"Totals({self.best_first()})"


NO_TOTALS = Totals()
NOTHING_MORE = Totals(1)  # the set that holds only Total(0, 0)
