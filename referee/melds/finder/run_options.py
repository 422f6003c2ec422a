"""Which natural cards of one pile a run could be built around, and how long that run could be.

Cards are given by their places in `packed.ORDER`: the two is 0, the king 11 and the ace 12. An ace is
listed last even when it lies at the bottom of its run. `ace` is always the rules' setting of that name.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from referee.base.limits import MAX_CARDS
from referee.melds.finder.packed import ACE, PLACE, Places, RankCounts
from referee.rules.contracts import run_spans

_LOW_ACE = -1  # the place of an ace that lies below the two
_TOO_MANY = 2 * MAX_CARDS
_LOWEST_AND_HIGHEST = {"either": (_LOW_ACE, ACE), "high": (0, ACE), "low": (_LOW_ACE, ACE - 1)}


class RunOption(NamedTuple):
    naturals: Places
    counts: RankCounts  # the same cards, ready to be taken from a pile
    shortest: int  # the fewest cards, wilds included, of a run around them that is long enough


def run_options(places: Places, ace: str, fewest: int, wilds: int, skips: bool) -> tuple[RunOption, ...]:
    """Each choice from `places` that includes the first, and that `wilds` can make a run of `fewest` or more.

    Without `skips`, a run takes every card that it passes. Only the ace may be in `places` twice. The
    order of the options settles ties between equally good groupings.
    """
    has_two_aces = places[-2:] == (ACE, ACE)
    if has_two_aces:
        places = places[:-1]

    if ace == "wrap":
        chains = _wrapping_chains(places, wilds, skips)
    else:
        chains = _rising_chains(places, wilds, skips)
        if ace != "high" and places[-1] == ACE:  # The ace can go below any of them.
            chains += [(*chain, ACE) for chain in chains if chain[-1] < ACE]
        if ace == "either" and has_two_aces:  # One ace can go at each end.
            chains += [(*chain, ACE) for chain in chains if chain[-1] == ACE]

    options = []
    for chain in dict.fromkeys(reversed(chains)):
        length = max(fewest, _shortest_length(chain, ace))
        if length - len(chain) <= wilds:
            options.append(RunOption(chain, RankCounts.of(chain), length))
    return tuple(options)


# The same few cards come up again and again. Options with skips are too many to keep, and do not use this.
cached_run_options = lru_cache(maxsize=4096)(run_options)


def _rising_chains(places: Places, wilds: int, skips: bool) -> list[Places]:
    """The rising choices from `places` that start with the first, and whose gaps the wilds can fill."""
    chains: list[Places] = [(places[0],)]
    for place in places[1:]:
        # Every place below this one needs a natural or a wild.
        naturals_needed = place - places[0] - wilds
        longest = chains[-1]
        if len(longest) < naturals_needed:
            break
        if skips:
            chains += [(*chain, place) for chain in chains if len(chain) >= naturals_needed]
        else:
            chains.append((*longest, place))
    return chains


def _wrapping_chains(places: Places, wilds: int, skips: bool) -> list[Places]:
    """The choices when a run may pass through the ace. Some of them may need too many wilds."""
    if skips:
        # A wide gap may lie outside the run and need no wilds, so every subset has to be tried.
        return _rising_chains(places, 13, skips=True)
    chains = _rising_chains(places, wilds, skips=False)
    # The highest cards of the pile can lead round the corner into any chain.
    for chain in chains.copy():
        chains += [chain + places[top:] for top in range(len(chain), len(places))]
    return chains


def _shortest_length(chain: Places, ace: str) -> int:
    """The length of the shortest run that holds these cards."""
    rising = chain[-1] - chain[0] + 1
    if ace == "wrap":
        # The run may go the other way round the ring of ranks, leaving any one gap outside it.
        return min([rising, *(14 - upper + lower for lower, upper in pairwise(chain))])
    if chain[-1] < ACE or len(chain) == 1 or ace == "high":
        return rising
    if chain[-2] == ACE:  # There is an ace at each end.
        return 14
    with_low_ace = chain[-2] - _LOW_ACE + 1
    if ace == "low":
        return with_low_ace
    return min(rising, with_low_ace)


@lru_cache(maxsize=4096)
def lengths_with_wilds_apart(naturals: Places, ace: str) -> range:
    """The lengths that a run around these cards can have if no two wilds may be side by side.

    A wild can then fill only a gap of one card, and just one more can go on each end.
    """
    shortest = []
    longest = []
    for order in _rising_orders(naturals, ace):
        if any(upper - lower > 2 for lower, upper in pairwise(order)):
            continue
        length = order[-1] - order[0] + 1
        shortest.append(length)
        if ace == "wrap":
            longest.append(min(13, length + 2))
        else:
            lowest, highest = _LOWEST_AND_HIGHEST[ace]
            bottom = max(order[0] - 1, lowest)
            top = min(order[-1] + 1, highest)
            longest.append(top - bottom + 1)
    if not shortest:
        return range(0)
    return range(min(shortest), max(longest) + 1)


def _rising_orders(naturals: Places, ace: str) -> Iterator[Places]:
    """Each order in which the cards could lie in a run, renumbered so that their places rise."""
    if ace == "wrap":
        for first in range(len(naturals)):
            past_the_ace = tuple(place + 13 for place in naturals[:first])
            yield naturals[first:] + past_the_ace
        return
    aces = naturals.count(ACE)
    if aces == 0 or (aces == 1 and ace != "low"):
        yield naturals
    if aces > 0 and ace != "high":
        yield (_LOW_ACE, *naturals[:-1])


@lru_cache(maxsize=4096)
def fewest_wilds_for_run(pile: RankCounts, ace: str, size: int, adjacent_wilds: bool) -> int:
    """The fewest wilds that a run of this size could need, if it had the pick of this pile.

    If wilds must be kept apart there may be no such run, and the answer is then more than any hand has.
    """
    size = min(size, 13)  # A run of fourteen needs at least what one of thirteen does.
    held = pile.places()
    fewest = _TOO_MANY
    for span in _span_places(ace, size):
        needs_wild = [place not in held for place in span]
        if adjacent_wilds or (True, True) not in pairwise(needs_wild):
            fewest = min(fewest, sum(needs_wild))
    return fewest


@cache
def _span_places(ace: str, size: int) -> list[Places]:
    """The places that each possible run of this size covers, in their order."""
    return [tuple(PLACE[rank] for rank in span) for span in run_spans(ace, size).values()]
