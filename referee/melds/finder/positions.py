"""Where the search stands, and the moves that take it on."""

from functools import lru_cache
from typing import NamedTuple

from referee.melds.finder.packed import NO_CARDS, Places, RankCounts
from referee.rules.contracts import Kind


class Need(NamedTuple):
    """A meld still to make, and how many cards it may have."""

    kind: Kind
    fewest: int
    most: int


Needs = tuple[Need, ...]  # runs come before sets


class Pile(NamedTuple):
    """The natural cards of one suit."""

    suit: str | None  # a colour or "" if it was not given, None if any will do
    counts: RankCounts


class Position(NamedTuple):
    """The natural cards that runs and sets may still use, and the melds still to make."""

    for_runs: tuple[Pile, ...]
    for_sets: RankCounts
    needs: Needs


DONE = Position((), NO_CARDS, ())


class Take(NamedTuple):
    """The natural cards for a meld, and each number of wilds that would make it legal."""

    kind: Kind
    suit: str | None
    naturals: Places
    wilds: range


class Group(NamedTuple):
    """A take whose number of wilds is settled."""

    kind: Kind
    suit: str | None
    naturals: Places
    wilds: int


class Move(NamedTuple):
    take: Take | None  # None passes a card over
    after: Position


def simplified(for_runs: tuple[Pile, ...], for_sets: RankCounts, needs: Needs) -> Position:
    """Forget what no longer matters, so that more positions are the same."""
    if not needs:
        return DONE
    if needs[0].kind == "run":
        return Position(for_runs, for_sets, needs)
    return Position((), for_sets.commonest(len(needs)), needs)


@lru_cache(maxsize=1024)
def next_needs(needs: Needs) -> dict[Need, Needs]:
    """Each different meld of the kind in hand, with the needs that would remain."""
    return {need: needs[:at] + needs[at + 1 :] for at, need in enumerate(needs) if need.kind == needs[0].kind}
