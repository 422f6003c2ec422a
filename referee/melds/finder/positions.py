"""The positions that the search passes through, and the moves that lead from one to the next.

Wilds are no part of a position. They are counted in the totals, so one position serves for any number.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from referee.cards.card import Card
from referee.melds.finder.packed import NO_CARDS, PLACE, Places, RankCounts
from referee.melds.suits import mark_of
from referee.rules.contracts import Contract, Kind
from referee.rules.rule_set import Rules


class Need(NamedTuple):
    """A meld that is still to be made, and how many cards it may have."""

    kind: Kind
    fewest: int
    most: int


Needs = tuple[Need, ...]  # always sorted, which puts runs before sets, and short melds before long


class Pile(NamedTuple):
    """The natural cards of one suit, or of all suits if runs may mix them."""

    suit: str | None  # just a colour, or "", for cards whose suit was not given; None if suits may mix
    counts: RankCounts


class Position(NamedTuple):
    """The natural cards that are left, and the melds that are still to be made.

    Runs and sets each have their own view of the cards. A card that a run takes leaves both views, while a
    card that is passed over leaves only `for_runs`.
    """

    for_runs: tuple[Pile, ...]
    for_sets: RankCounts
    needs: Needs


DONE = Position((), NO_CARDS, ())


class Take(NamedTuple):
    """The natural cards for one meld, and each number of wilds that would make it legal."""

    kind: Kind
    suit: str | None
    naturals: Places
    wilds: range


class Move(NamedTuple):
    take: Take | None  # None if the move passes the lowest card over
    after: Position


class Plan(NamedTuple):
    """One meld of the search's result: a take whose number of wilds is settled."""

    kind: Kind
    suit: str | None
    naturals: Places
    wilds: int


def starting_position(cards: Sequence[Card], contract: Contract, rules: Rules) -> Position:
    # A joker that is not wild has no place, and can never be melded.
    naturals = [card for card in cards if card.rank in PLACE and not rules.is_wild(card)]
    needs = _needs(contract, rules, len(cards))
    kinds = {need.kind for need in needs}
    for_runs = _piles(naturals, rules) if "run" in kinds else ()
    for_sets = RankCounts.of([PLACE[card.rank] for card in naturals]) if "set" in kinds else NO_CARDS
    return Position(for_runs, for_sets, needs)


def _needs(contract: Contract, rules: Rules, hand_size: int) -> Needs:
    needs = []
    for part in contract.parts:
        if not rules.can_grow(part):
            most = part.size
        elif part.kind == "run":
            most = rules.longest_run
        else:
            most = hand_size
        needs.append(Need(part.kind, part.size, most))
    return tuple(sorted(needs))


def _piles(naturals: list[Card], rules: Rules) -> tuple[Pile, ...]:
    by_suit: dict[str | None, list[int]] = {}
    for card in naturals:
        suit = mark_of(card) if rules.suited_runs else None
        by_suit.setdefault(suit, []).append(PLACE[card.rank])
    return tuple(sorted(Pile(suit, RankCounts.of(places)) for suit, places in by_suit.items()))


def simplest_position(for_runs: tuple[Pile, ...], for_sets: RankCounts, needs: Needs) -> Position:
    """The position without the cards that can no longer matter, so that more positions are the same.

    Once the runs are made, each set can use only one rank, so only the commonest ranks are kept.
    """
    if not needs:
        return DONE
    if needs[0].kind == "run":
        return Position(for_runs, for_sets, needs)
    return Position((), for_sets.commonest(len(needs)), needs)


@lru_cache(maxsize=1024)
def next_needs(needs: Needs) -> dict[Need, Needs]:
    """Each different meld that could be made next, with the needs that would then remain.

    That is any of the runs, or if none is left, any of the sets.
    """
    return {need: needs[:at] + needs[at + 1 :] for at, need in enumerate(needs) if need.kind == needs[0].kind}
