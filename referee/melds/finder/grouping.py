"""Find the best grouping of a hand, as melds of the very cards that were entered.

For sets and runs, this chooses which searches to run, and turns their counts back into cards. A meld of one
colour or suit is the whole of its contract, so it needs no search.
"""

from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from referee.cards.card import JOKER, SUITS, Card, Cards
from referee.melds.finder.packed import ORDER
from referee.melds.finder.positions import Plan
from referee.melds.finder.search import Budget, Search
from referee.melds.readings import Meld, read_together, readings
from referee.melds.suits import can_have_mark, mark_for, mark_of
from referee.rules.contracts import Contract, Kind, Part
from referee.rules.rule_set import Rules

_STEPS_PER_READING = 50


class Grouping(NamedTuple):
    melds: tuple[Meld, ...]
    spare: Cards

    @property
    def hand(self) -> Cards:
        """All the cards, melded or not."""
        return tuple(chain(*(meld.cards for meld in self.melds), self.spare))

    @property
    def sets(self) -> list[Meld]:
        return [meld for meld in self.melds if meld.kind == "set"]

    @property
    def runs(self) -> list[Meld]:
        return [meld for meld in self.melds if meld.kind == "run"]


def best_grouping(
    cards: Cards, contract: Contract, rules: Rules, budget: Budget, *, any_will_do: bool = False
) -> Grouping | None:
    """The melds that make the contract and leave fewest cards over, or None if there are none.

    With `any_will_do`, the melds may leave more cards over than they need. Raise `TooHard` if the budget
    runs out.
    """
    if len(cards) < contract.size:
        return None
    if contract.parts[0].ignores_rank:
        return _group_by_colour_or_suit(cards, contract.parts[0], rules)

    quick = _first_legal(cards, Search(cards, contract, rules, budget, skips=False))
    if not has_wild_restrictions(rules):
        return quick
    if quick and (any_will_do or not quick.spare):
        return quick
    # The search with skips is slow, and cannot beat what the same cards do with wilds unrestricted, so
    # that is tried first. But suits, or wilds that must be kept apart, leave so few runs to try that the
    # search with skips is then the quicker way to confirm a "no".
    if quick or (rules.adjacent_wilds and not rules.suited_runs):
        ceiling = best_grouping(cards, contract, rules_with_free_wilds(rules), budget)
        if not ceiling or (quick and len(quick.spare) == len(ceiling.spare)):
            return quick
    return _first_legal(cards, Search(cards, contract, rules, budget, skips=True))


def has_wild_restrictions(rules: Rules) -> bool:
    return rules.limits_wilds or not rules.adjacent_wilds


def rules_with_free_wilds(rules: Rules) -> Rules:
    """The rules with any number of wilds allowed, anywhere in a meld."""
    return replace(rules, min_naturals=0, wild_limit="any", adjacent_wilds=True)


def _first_legal(cards: Cards, search: Search) -> Grouping | None:
    """The best of the search's results that can be read without a clash."""
    for plans in search.ways():
        search.budget.spend(_STEPS_PER_READING)
        found = _fill_plans(cards, plans, search.rules)
        if found:
            return found
    return None


def _fill_plans(cards: Cards, plans: list[Plan], rules: Rules) -> Grouping | None:
    """Give each planned meld its real cards. Return None if the melds cannot then be read together.

    Cards are handed out in their order of entry, so melds that were entered one after another keep the
    wilds that were entered with them.
    """
    unused = _UnusedCards(cards, rules)
    plans = sorted(plans, key=unused.mean_index)
    # Suited runs take their naturals first, since a set can use any suit.
    suited = {at: unused.take_naturals(plan) for at, plan in enumerate(plans) if plan.suit is not None}
    groups: list[tuple[Cards, Kind]] = []
    for at, plan in enumerate(plans):
        naturals = suited[at] if at in suited else unused.take_naturals(plan)
        indexes = naturals + unused.take_wilds(plan.wilds)
        groups.append((_cards_at(indexes, cards), plan.kind))
    melds = read_together(groups, rules)
    if not melds:
        return None
    return Grouping(melds, _cards_at(unused.indexes(), cards))


def _cards_at(indexes: list[int], cards: Cards) -> Cards:
    return tuple(cards[at] for at in sorted(indexes))


class _UnusedCards:
    """The cards of a hand that no meld has taken yet, each known by its index in the hand."""

    def __init__(self, cards: Cards, rules: Rules) -> None:
        self.cards = cards
        self.wilds: list[int] = []
        self.by_rank: dict[str, list[int]] = {}
        for at, card in enumerate(cards):
            if rules.is_wild(card):
                self.wilds.append(at)
            else:
                self.by_rank.setdefault(card.rank, []).append(at)

    def mean_index(self, plan: Plan) -> float:
        """Roughly where in the hand the cards of this meld were entered."""
        indexes = []
        for place in set(plan.naturals):
            indexes += self.by_rank[ORDER[place]]
        indexes = indexes or self.wilds
        return sum(indexes) / len(indexes)

    def take_naturals(self, plan: Plan) -> list[int]:
        taken = []
        for place in plan.naturals:
            copies = self.by_rank[ORDER[place]]
            first = next(at for at in copies if plan.suit is None or mark_of(self.cards[at]) == plan.suit)
            copies.remove(first)
            taken.append(first)
        return taken

    def take_wilds(self, count: int) -> list[int]:
        return [self.wilds.pop(0) for _ in range(count)]

    def indexes(self) -> list[int]:
        return list(chain(self.wilds, *self.by_rank.values()))


def _group_by_colour_or_suit(cards: Cards, part: Part, rules: Rules) -> Grouping | None:
    indexes = largest_meld(cards, part, rules)
    if not indexes:
        return None
    melds = readings(_cards_at(indexes, cards), part.kind, rules)
    spare = tuple(card for at, card in enumerate(cards) if at not in indexes)
    return Grouping(tuple(melds), spare)


def largest_meld(cards: Cards, part: Part, rules: Rules, *, hoping: bool = False) -> list[int]:
    """The indexes of the cards in the largest legal meld of one colour or suit, or none if there is none.

    With `hoping`, a card whose colour or suit was not given is taken to match wherever it could.
    """
    wilds = [at for at, card in enumerate(cards) if rules.is_wild(card)]
    naturals = [at for at, card in enumerate(cards) if at not in wilds and card.rank != JOKER]

    def is_match(card: Card, mark: str) -> bool:
        if hoping:
            return can_have_mark(card, mark)
        return mark_for(card, part.kind) == mark

    candidates = []
    for mark in possible_marks(part.kind):
        candidates.append([at for at in naturals if is_match(cards[at], mark)])
    candidates.append(naturals[:1])  # One natural alone matches, even if nothing is known of its suit.

    most_cards = len(cards) if rules.can_grow(part) else part.size
    meld = max(candidates, key=len)[:most_cards]
    most_wilds = rules.most_wilds(len(meld))
    if most_wilds < 0:  # There are too few naturals.
        return []
    meld += wilds[: min(most_wilds, most_cards - len(meld))]
    if len(meld) < part.size:
        return []
    return sorted(meld)


def possible_marks(kind: Kind) -> list[str]:
    """The colours that a meld of one colour could be, or the suits for a meld of one suit."""
    return ["red", "black"] if kind == "colour" else list(SUITS)
