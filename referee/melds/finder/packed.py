"""Rank counts and sets of totals, each packed into one integer."""

from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import NamedTuple

from referee.base.limits import MAX_CARDS
from referee.cards.card import RANKS

ORDER = (*RANKS[1:], "A")  # the ace comes last, so that it is still there for a run that starts low
PLACE = {rank: place for place, rank in enumerate(ORDER)}
ACE = PLACE["A"]

Places = tuple[int, ...]  # some cards, each given by the place of its rank in ORDER

_ONE = [256**place for place in range(len(ORDER))]


class RankCounts(int):
    """A byte for each rank, in ORDER. It is false when there are no cards."""

    __slots__ = ()

    @classmethod
    def of(cls, places: Iterable[int]) -> "RankCounts":
        return cls(sum([_ONE[place] for place in places]))

    def by_place(self) -> bytes:
        return self.to_bytes(len(ORDER), "little")

    def ranks(self) -> Places:
        """The ranks that are there, once each, from the lowest up."""
        return tuple([place for place, count in enumerate(self.by_place()) if count])

    def without(self, cards: "RankCounts") -> "RankCounts":
        """Take away these cards, which must all be there."""
        return RankCounts(self - cards)

    def without_lowest_rank(self) -> "RankCounts":
        from_lowest = self.by_place().lstrip(b"\0")
        return RankCounts(self - from_lowest[0] * _ONE[-len(from_lowest)])

    def commonest(self, ranks: int) -> "RankCounts":
        """Only the cards of this many ranks: those with most cards."""
        counts = self.by_place()
        kept = sorted(range(len(ORDER)), key=counts.__getitem__)[-ranks:]
        return RankCounts(sum([counts[place] * _ONE[place] for place in kept]))

    def __repr__(self) -> str:
        cards = [rank for rank, count in zip(ORDER, self.by_place(), strict=True) for _ in range(count)]
        return f"RankCounts({' '.join(cards)})"


NO_CARDS = RankCounts()


# A row of bits for each number of wilds, with a bit for each number of naturals from none up.
_ROW = MAX_CARDS + 2  # the nearest miss adds one natural to a full hand


class Total(NamedTuple):
    """What some melds hold between them."""

    naturals: int
    wilds: int

    @property
    def cards(self) -> int:
        return self.naturals + self.wilds


class Totals(int):
    """A set of totals. It is false when empty."""

    __slots__ = ()

    def has(self, naturals: int, wilds: int) -> bool:
        return naturals >= 0 and wilds >= 0 and bool(self >> (wilds * _ROW + naturals) & 1)

    @classmethod
    def union(cls, sets: Iterable["Totals"]) -> "Totals":
        return cls(reduce(or_, sets, 0))

    def plus_meld(self, naturals: int, wilds: range) -> "Totals":
        """Each total with one more meld, which has these naturals and any of these numbers of wilds."""
        bits = 0
        for count in wilds:
            bits |= self << (count * _ROW + naturals)
        return Totals(bits)

    def within(self, wilds: int) -> "Totals":
        """Those that use no more than this many wilds."""
        return Totals(self & ((1 << (wilds + 1) * _ROW) - 1))

    def fewest_wilds(self) -> int:
        """The fewest that any total uses. The set must not be empty."""
        lowest_bit = (self & -self).bit_length() - 1
        return lowest_bit // _ROW

    def best_first(self) -> list[Total]:
        """Most cards first, and of those, fewest wilds."""
        bits = reversed(f"{self:b}")
        totals = [Total(at % _ROW, at // _ROW) for at, bit in enumerate(bits) if bit == "1"]
        return sorted(totals, key=lambda total: (-total.cards, total.wilds))

    def __repr__(self) -> str:
        return f"Totals({self.best_first()})"


NOTHING_MORE = Totals(1)  # just Total(0, 0)
