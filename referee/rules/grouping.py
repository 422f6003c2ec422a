"""Turn the search's counts into melds of the very cards that were entered."""

from dataclasses import replace
from typing import NamedTuple

from referee.rules.cards import Cards
from referee.rules.contracts import Contract
from referee.rules.house import Rules
from referee.rules.melds import Meld, read_together
from referee.rules.search import Budget, Group, Search

_STEPS_TO_READ = 50


class Grouping(NamedTuple):
    melds: tuple[Meld, ...]
    spare: Cards


def best_grouping(cards: Cards, contract: Contract, rules: Rules, budget: Budget) -> Grouping | None:
    """The melds that leave fewest cards over."""
    if len(cards) < contract.size:
        return None
    quick = _first(cards, Search(cards, contract, rules, budget, skips=False))
    if not rules.limits_wilds or (quick and not quick.spare):
        return quick
    # The full search is slow, and cannot beat what the same cards do with wilds unlimited.
    ceiling = best_grouping(cards, contract, unlimited(rules), budget)
    if not ceiling or (quick and len(quick.spare) == len(ceiling.spare)):
        return quick
    return _first(cards, Search(cards, contract, rules, budget, skips=True))


def unlimited(rules: Rules) -> Rules:
    return replace(rules, min_naturals=0, wild_limit="any")


def _first(cards: Cards, search: Search) -> Grouping | None:
    for groups in search.ways():
        search.budget.spend(_STEPS_TO_READ)
        if found := _deal_out(cards, groups, search.rules):
            return found
    return None


def _deal_out(cards: Cards, groups: list[Group], rules: Rules) -> Grouping | None:
    """Hand out cards in their order of entry, so that melds entered one after another keep their wilds."""
    free: dict[str | None, list[int]] = {}
    for at, card in enumerate(cards):
        free.setdefault(None if card.rank in rules.wild else card.rank, []).append(at)

    def middle(group: Group) -> float:
        entered = [at for rank in group.ranks for at in free[rank]] or free[None]
        return sum(entered) / len(entered)

    groups = sorted(groups, key=middle)
    picks: list[list[int]] = [[] for _ in groups]
    # Suited runs choose first, since a set can use any suit.
    for group, pick in zip(groups, picks, strict=True):
        for rank in group.ranks if group.suit is not None else ():
            pick.append(next(at for at in free[rank] if cards[at].suit == group.suit))
            free[rank].remove(pick[-1])
    for group, pick in zip(groups, picks, strict=True):
        pick += [free[rank].pop(0) for rank in (group.ranks if group.suit is None else ())]
        pick += [free[None].pop(0) for _ in range(group.wilds)]
    laid = [
        (tuple([cards[at] for at in sorted(pick)]), group.kind)
        for group, pick in zip(groups, picks, strict=True)
    ]
    melds = read_together(laid, rules)
    spare = sorted([at for places in free.values() for at in places])
    return Grouping(melds, tuple([cards[at] for at in spare])) if melds else None
