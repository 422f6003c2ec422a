"""Hints that help to explain both a miss and cards that are left over.

They notice a suit that is worth asking for, a meld that may not be longer, and a run through the ace.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from referee.cards.card import JOKER, SUITS, Card, Cards
from referee.melds.faults import shape_faults
from referee.melds.finder.grouping import best_grouping, largest_meld
from referee.melds.finder.search import Budget, TooHard
from referee.melds.readings import Meld, naturals_in, wilds_in
from referee.melds.room import additions
from referee.melds.suits import can_have_mark, mark_for, rules_without_suits
from referee.melds.verdicts import Fault, mark_question
from referee.rules.contracts import Contract, Kind, run_spans
from referee.rules.rule_set import Rules

ACE_FAULTS = ("through-ace", "ace-position")


def runs_only(contract: Contract) -> Contract:
    """The contract without its sets. It may have no parts at all."""
    return Contract(tuple(part for part in contract.parts if part.kind == "run"))


def has_suited_runs(contract: Contract, rules: Rules) -> bool:
    return rules.suited_runs and any(part.kind == "run" for part in contract.parts)


def unmarked_cards(cards: Cards, kind: Kind, rules: Rules) -> list[Card]:
    """The naturals that lack the suit or colour which a meld of this kind depends on."""
    return [card for card in naturals_in(cards, rules) if card.rank != JOKER and not mark_for(card, kind)]


def unsuited_cards(cards: Cards, contract: Contract, rules: Rules) -> list[Card]:
    """The naturals that have no suit, if suits matter to the runs of this contract."""
    if not has_suited_runs(contract, rules):
        return []
    return unmarked_cards(cards, "run", rules)


def colour_or_suit_question(hand: Cards, left_over: int, contract: Contract, rules: Rules) -> Fault | None:
    """For a meld of one colour or suit, the question whose answer could leave fewer cards over."""
    part = contract.parts[0]
    if not part.ignores_rank:
        return None
    hoped_for = tuple(hand[at] for at in largest_meld(hand, part, rules, hoping=True))
    left_at_best = len(hand) - len(hoped_for)
    if left_at_best >= left_over:
        return None
    if left_at_best > 0 and rules.at_once(contract):  # Even one card over would fail.
        return None
    unmarked = unmarked_cards(hoped_for, part.kind, rules)
    if not unmarked:
        return None
    return mark_question(unmarked, part.kind)


def length_hints(melds: Sequence[Meld], spare: Cards, contract: Contract, rules: Rules) -> list[str]:
    """A sentence for each meld that a spare card would join, if the meld were allowed to be longer."""
    exact = {(part.kind, part.size) for part in contract.parts if not rules.can_grow(part)}
    hints = []
    for meld in melds:
        size = len(meld.cards)
        if (meld.kind, size) in exact and any(_can_join(card, meld, rules) for card in spare):
            hints.append(f"The {meld.words} must have exactly {size} cards when first laid.")
    return hints


def _can_join(card: Card, meld: Meld, rules: Rules) -> bool:
    """Does the card look as if it belongs in this meld?"""
    if rules.is_wild(card):
        return True
    if meld.ignores_rank:
        return can_have_mark(card, meld.suit or "")
    if card.suit and meld.suit and card.suit != meld.suit:
        return False
    return any(card.rank == addition.rank for addition in additions(meld, rules))


def ace_hint(cards: Cards, melded: int, contract: Contract, rules: Rules) -> Fault | None:
    """The rule about aces, if it keeps cards off the table. `melded` of the cards go down as things are.

    If some suits were not given, a run in mixed suits is considered too.
    """
    try:
        fault = _ace_fault(cards, melded, contract, rules)
        if not fault and unsuited_cards(cards, contract, rules):
            fault = _ace_fault(cards, melded, contract, rules_without_suits(rules))
    except TooHard:  # The verdict stands without a hint.
        return None
    return fault


def _ace_fault(cards: Cards, melded: int, contract: Contract, rules: Rules) -> Fault | None:
    for run in _runs_through_the_ace(cards, melded, contract, rules):
        for fault in shape_faults(run, "run", rules):
            if fault.code in ACE_FAULTS:
                return fault
    return None


def _runs_through_the_ace(cards: Cards, melded: int, contract: Contract, rules: Rules) -> list[Cards]:
    """The runs that a player who thinks that a run may pass through the ace could have in mind."""
    runs = runs_only(contract)
    if rules.ace == "wrap" or not runs.parts:
        return []
    budget = Budget()
    found = best_grouping(cards, contract, replace(rules, ace="wrap"), budget)
    if found and len(cards) - len(found.spare) > melded:
        return [run.cards for run in found.runs]
    # The contract may be out of reach even so. If it is the runs that fail, `K A 2 3` still earns the hint.
    if melded == 0 and not best_grouping(cards, runs, rules, budget):
        size = min(4, *(part.size for part in runs.parts))
        return list(_short_runs_with_an_ace(cards, size, rules))
    return []


def _short_runs_with_an_ace(cards: Cards, size: int, rules: Rules) -> Iterator[Cards]:
    """The runs of this size that hold an ace, through it or not, with at most one wild standing in."""
    suits = list(SUITS) if rules.suited_runs else [None]
    for suit in suits:
        usable = [card for card in cards if suit is None or card.suit == suit or rules.is_wild(card)]
        by_rank = {card.rank: card for card in usable}
        if "A" not in by_rank:
            continue
        for span in run_spans("wrap", size).values():
            if "A" not in span:
                continue
            held = [by_rank[rank] for rank in span if rank in by_rank]
            wilds = [card for card in wilds_in(usable, rules) if card.rank not in span]
            if len(held) == size:
                yield tuple(held)
            elif len(held) == size - 1 and wilds:
                yield (*held, wilds[0])
