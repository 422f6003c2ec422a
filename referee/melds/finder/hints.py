"""Hints that serve both a miss and cards left over."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from referee.cards.card import JOKER, SUITS, Card, Cards
from referee.melds.faults import shape_faults
from referee.melds.finder.grouping import best_grouping, largest_meld, unmarked
from referee.melds.finder.search import Budget, TooHard
from referee.melds.readings import Meld, naturals_in
from referee.melds.room import additions
from referee.melds.suits import in_any_suit, strays
from referee.melds.verdicts import Fault, mark_needed
from referee.rules.contracts import Contract
from referee.rules.rule_set import Rules
from referee.rules.spans import run_spans

ACE_FAULTS = ("through-ace", "ace-position")


def ace_in_the_way(cards: Cards, placed: int, contract: Contract, rules: Rules) -> Fault | None:
    """The rule about aces, if it keeps cards off the table. `placed` of them go down as things are."""
    runs = Contract(tuple(part for part in contract.parts if part.kind == "run"))
    if rules.ace == "wrap" or not runs.parts:
        return None
    budget = Budget()
    found = best_grouping(cards, contract, replace(rules, ace="wrap"), budget)
    if found and len(cards) - len(found.spare) > placed:
        tried = [meld.cards for meld in found.melds if meld.kind == "run"]
    elif not placed and not best_grouping(cards, runs, rules, budget):
        tried = list(_corners(cards, min(4, *(part.size for part in runs.parts)), rules))
    else:
        return None
    faults = (fault for run in tried for fault in shape_faults(run, "run", rules))
    return next((fault for fault in faults if fault.code in ACE_FAULTS), None)


def _corners(cards: Cards, size: int, rules: Rules) -> Iterator[Cards]:
    """Short runs around an ace that is in the hand, with at most one wild standing in."""
    for suit in SUITS if rules.suited_runs else [None]:
        usable = [card for card in cards if suit is None or card.suit == suit or rules.is_wild(card)]
        by_rank = {card.rank: card for card in usable}
        for span in run_spans("wrap", size).values():
            own = [by_rank[rank] for rank in span if rank in by_rank]
            wilds = [card for card in usable if rules.is_wild(card) and card.rank not in span]
            if "A" in span and "A" in by_rank and len(own + wilds[:1]) >= size:
                yield tuple(own + wilds)[:size]


def mark_to_ask(hand: Cards, left_over: int, contract: Contract, rules: Rules) -> Fault | None:
    """For a meld of one colour or suit: the question, if its answer could leave fewer cards over."""
    part = contract.parts[0]
    if not part.ignores_rank:
        return None
    hoped = tuple(hand[at] for at in largest_meld(hand, part, rules, hoping=True))
    if len(hand) - len(hoped) >= (min(1, left_over) if rules.at_once(contract) else left_over):
        return None
    asked = unmarked(hoped, part.kind, rules)
    return mark_needed(asked, part.kind) if asked else None


def too_long(melds: Sequence[Meld], spare: Cards, contract: Contract, rules: Rules) -> list[str]:
    def belongs(card: Card, meld: Meld) -> bool:
        if meld.ignores_rank:
            return rules.is_wild(card) or not strays([card], meld.suit or "")
        suits = {card.suit, meld.suit or ""} - {""}
        ranks = [other.rank for other in additions(meld, rules)]
        return rules.is_wild(card) or (card.rank in ranks and len(suits) < 2)

    exact = {(part.kind, part.size) for part in contract.parts if not rules.may_grow(part)}
    return [
        f"The {meld.words} must have exactly {len(meld.cards)} cards when first laid."
        for meld in melds
        if (meld.kind, len(meld.cards)) in exact and any(belongs(card, meld) for card in spare)
    ]


def ace_faults(cards: Cards, placed: int, contract: Contract, rules: Rules) -> list[Fault]:
    """The fault of a run that passes the ace: in one suit, or else in the suits that were not given."""
    with suppress(TooHard):
        for lenient in [rules, in_any_suit(rules)] if without_suits(cards, contract, rules) else [rules]:
            if fault := ace_in_the_way(cards, placed, contract, lenient):
                return [fault]
    return []


def without_suits(cards: Cards, contract: Contract, rules: Rules) -> list[Card]:
    if not rules.suited_runs or all(part.kind != "run" for part in contract.parts):
        return []
    return [card for card in naturals_in(cards, rules) if not card.suit and card.rank != JOKER]
