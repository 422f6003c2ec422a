"""Turn the search's counts into melds of the very cards that were entered."""

from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from referee.cards.card import JOKER, SUITS, Card, Cards
from referee.melds.finder.packed import ORDER
from referee.melds.finder.positions import Group
from referee.melds.finder.search import Budget, Search
from referee.melds.readings import Meld, naturals_in, read_together, readings
from referee.melds.suits import mark_for, mark_of, strays
from referee.rules.contracts import Contract, Kind, Part
from referee.rules.rule_set import Rules

_STEPS_TO_READ = 50
_WILD = "wild"


class Grouping(NamedTuple):
    melds: tuple[Meld, ...]
    spare: Cards


def best_grouping(
    cards: Cards, contract: Contract, rules: Rules, budget: Budget, *, any_will_do: bool = False
) -> Grouping | None:
    """The melds that leave fewest cards over, or with `any_will_do`, the first that make the contract."""
    if len(cards) < contract.size:
        return None
    if contract.parts[0].ignores_rank:
        return _of_one_colour_or_suit(cards, contract.parts[0], rules)
    quick = _first(cards, Search(cards, contract, rules, budget, skips=False))
    if not restricts_wilds(rules) or (quick and (any_will_do or not quick.spare)):
        return quick
    # The full search is slow, and cannot beat what the same cards do with wilds unlimited.
    # But wilds that are kept apart leave so few runs to try that it is then the quicker way to a "no".
    if quick or rules.adjacent_wilds:
        ceiling = best_grouping(cards, contract, unlimited(rules), budget)
        if not ceiling or (quick and len(quick.spare) == len(ceiling.spare)):
            return quick
    return _first(cards, Search(cards, contract, rules, budget, skips=True))


def restricts_wilds(rules: Rules) -> bool:
    return rules.limits_wilds or not rules.adjacent_wilds


def unlimited(rules: Rules) -> Rules:
    return replace(rules, min_naturals=0, wild_limit="any", adjacent_wilds=True)


def _of_one_colour_or_suit(cards: Cards, part: Part, rules: Rules) -> Grouping | None:
    if not (picked := largest_meld(cards, part, rules)):
        return None
    melds = readings(tuple(cards[at] for at in picked), part.kind, rules)
    return Grouping(tuple(melds), tuple(card for at, card in enumerate(cards) if at not in picked))


def _first(cards: Cards, search: Search) -> Grouping | None:
    for groups in search.ways():
        search.budget.spend(_STEPS_TO_READ)
        if found := _deal_out(cards, groups, search.rules):
            return found
    return None


def _deal_out(cards: Cards, groups: list[Group], rules: Rules) -> Grouping | None:
    """Hand out cards in their order of entry, so that melds entered one after another keep their wilds."""
    free: dict[str, list[int]] = {_WILD: []}
    for at, card in enumerate(cards):
        free.setdefault(_WILD if rules.is_wild(card) else card.rank, []).append(at)

    def middle(group: Group) -> float:
        entered = [at for place in set(group.naturals) for at in free[ORDER[place]]] or free[_WILD]
        return sum(entered) / len(entered)

    def take(rank: str, suit: str | None = None) -> int:
        at = next(at for at in free[rank] if suit is None or mark_of(cards[at]) == suit)
        free[rank].remove(at)
        return at

    def naturals(group: Group) -> list[int]:
        return [take(ORDER[place], group.suit) for place in group.naturals]

    groups = sorted(groups, key=middle)
    # Suited runs pick first, since a set can use any suit.
    picks = [[] if group.suit is None else naturals(group) for group in groups]
    laid: list[tuple[Cards, Kind]] = []
    for group, picked in zip(groups, picks, strict=True):
        entered = (picked or naturals(group)) + [take(_WILD) for _ in range(group.wilds)]
        laid.append((tuple(cards[at] for at in sorted(entered)), group.kind))
    melds = read_together(laid, rules)
    return Grouping(melds, tuple(cards[at] for at in sorted(chain(*free.values())))) if melds else None


def marks_for(kind: Kind) -> list[str]:
    return ["red", "black"] if kind == "colour" else list(SUITS)


def unmarked(cards: Cards, kind: Kind, rules: Rules) -> list[Card]:
    """The natural cards whose colour or suit matters, and was not given."""
    return [card for card in naturals_in(cards, rules) if card.rank != JOKER and not mark_for(card, kind)]


def largest_meld(cards: Cards, part: Part, rules: Rules, *, hoping: bool = False) -> list[int]:
    """Which of the cards make it; none if they cannot. `hoping` takes an unmarked card to match if it can."""
    wilds = [at for at, card in enumerate(cards) if rules.is_wild(card)]
    naturals = [at for at, card in enumerate(cards) if at not in wilds and card.rank != JOKER]

    def matches(card: Card, mark: str) -> bool:
        return not strays([card], mark) if hoping else mark_for(card, part.kind) == mark

    piles = [[at for at in naturals if matches(cards[at], mark)] for mark in marks_for(part.kind)]
    most = len(cards) if rules.may_grow(part) else part.size
    pile = max([*piles, naturals[:1]], key=len)[:most]  # one card alone always matches
    allowed = rules.most_wilds(len(pile))
    meld = pile + wilds[: min(allowed, most - len(pile))] if allowed >= 0 else []
    return sorted(meld) if len(meld) >= part.size else []
