"""For the search: the choices of natural cards that a run could be built around."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from referee.melds.finder.packed import ACE, PLACE, Places, RankCounts
from referee.rules.spans import run_spans


class Choice(NamedTuple):
    naturals: Places
    counts: RankCounts  # the same cards
    shortest: int  # the length of the shortest run around them that is long enough


def fewest_wilds(suits: Iterable[Places], ace: str, size: int) -> int:
    """A floor on the wilds that one run needs, had it the pick of all the cards."""
    size = min(size, 13)
    spans = _spans(ace, size)
    return size - max([len(span & held) for held in map(frozenset, suits) for span in spans], default=0)


@cache
def _spans(ace: str, size: int) -> list[frozenset[int]]:
    return [frozenset(PLACE[rank] for rank in span) for span in run_spans(ace, size).values()]


def choices(places: Places, ace: str, fewest: int, wilds: int, skips: bool) -> tuple[Choice, ...]:
    """Those that include the first of `places`, longest first. Only the ace may be in `places` twice.

    Without `skips`, a run takes every card that it passes.
    """
    two_aces = places[-2:] == (ACE, ACE)
    places = places[:-1] if two_aces else places
    # With wrapping, a gap may be on the outside of the run, so every subset has to be tried.
    rows = _chains(places, 13 if ace == "wrap" and skips else wilds, skips)
    if ace == "wrap":
        if not skips:
            rows += [row + places[top:] for row in rows for top in range(len(row), len(places))]
    elif ace != "high" and places[-1] == ACE:
        rows += [(*row, ACE) for row in rows if row[-1] < ACE]
        if ace == "either" and two_aces:
            rows += [(*row, ACE) for row in rows if row[-1] == ACE]
    lengths = {row: max(fewest, _span(row, ace)) for row in dict.fromkeys(reversed(rows))}
    return tuple(
        Choice(row, RankCounts.of(row), length)
        for row, length in lengths.items()
        if length - len(row) <= wilds
    )


# The same few cards come up again and again. Choices with skips are too many to keep.
remembered_choices = lru_cache(maxsize=4096)(choices)


def _chains(places: Places, wilds: int, skips: bool) -> list[Places]:
    """Rising choices from `places` that start with the first, and whose gaps the wilds can fill."""
    chains: list[Places] = [(places[0],)]
    for place in places[1:]:
        shortest = place - places[0] - wilds
        if len(chains[-1]) < shortest:
            break
        if skips:
            chains += [(*chain, place) for chain in chains if len(chain) >= shortest]
        else:
            chains.append((*chains[-1], place))
    return chains


def _span(row: Places, ace: str) -> int:
    """The length of the shortest run that holds these cards."""
    high = row[-1] - row[0] + 1
    if ace == "wrap":
        return min([high, *(14 - upper + lower for lower, upper in pairwise(row))])
    if row[-1] < ACE or len(row) == 1 or ace == "high":
        return high
    if row[-2] == ACE:
        return 14
    return row[-2] + 2 if ace == "low" else min(high, row[-2] + 2)


_LOW_ACE = -1
_ENDS = {"either": (_LOW_ACE, ACE), "high": (0, ACE), "low": (_LOW_ACE, ACE - 1)}


@lru_cache(maxsize=4096)
def lengths_apart(naturals: Places, ace: str) -> range:
    """The lengths of such runs around these cards. A wild may fill a gap of one, or go on each end."""
    shortest, longest = [], []
    for row in _rows(naturals, ace):
        if all(upper - lower <= 2 for lower, upper in pairwise(row)):
            length = row[-1] - row[0] + 1
            shortest.append(length)
            if ace == "wrap":
                longest.append(min(13, length + 2))
            else:
                bottom, top = _ENDS[ace]
                longest.append(length + (row[0] > bottom) + (row[-1] < top))
    return range(min(shortest), max(longest) + 1) if shortest else range(0)


def _rows(naturals: Places, ace: str) -> Iterator[Places]:
    """Each order in which the cards could lie."""
    if ace == "wrap":
        for first in range(len(naturals)):
            yield (*naturals[first:], *(place + 13 for place in naturals[:first]))
        return
    aces = naturals.count(ACE)
    if aces == 0 or (aces == 1 and ace != "low"):
        yield naturals
    if aces and ace != "high":
        yield (_LOW_ACE, *naturals[:-1])
