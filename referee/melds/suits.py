"""Reason about suits when some were not given.

What is known of a card's suit is its *mark*: a suit such as "H", just a colour such as "red", or "" for
nothing at all. Each mark leaves some of the four suits possible.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import permutations

from referee.cards.card import SUITS, Card, Cards
from referee.rules.contracts import Kind
from referee.rules.rule_set import Rules

POSSIBLE_SUITS = {
    **{suit: frozenset({suit}) for suit in SUITS},
    "red": frozenset({"H", "D"}),
    "black": frozenset({"S", "C"}),
    "": frozenset(SUITS),
}
MARK_NAMES = SUITS | {"red": "red cards", "black": "black cards"}


def mark_of(card: Card) -> str:
    return card.suit or card.only_colour


def mark_for(card: Card, kind: Kind) -> str:
    """What the card must share with the rest of such a meld: its colour or its suit, or "" if not given."""
    return card.colour if kind == "colour" else card.suit


def can_have_mark(card: Card, mark: str) -> bool:
    """Could the card be of this suit or colour?"""
    return not POSSIBLE_SUITS[mark_of(card)].isdisjoint(POSSIBLE_SUITS[mark])


def strays(cards: Iterable[Card], mark: str) -> Cards:
    """The cards that cannot be of this suit or colour."""
    return tuple(card for card in cards if not can_have_mark(card, mark))


def shared_suits(cards: Iterable[Card]) -> frozenset[str]:
    """The suits that all these cards could be."""
    suits = frozenset(SUITS)
    for card in cards:
        suits &= POSSIBLE_SUITS[mark_of(card)]
    return suits


def can_have_own_suits(runs: Sequence[Iterable[Card]]) -> bool:
    """Given the natural cards of some runs, could each run be in a different suit?"""
    possible = [shared_suits(naturals) for naturals in runs]
    for chosen in permutations(SUITS, len(runs)):
        if all(suit in suits for suit, suits in zip(chosen, possible, strict=True)):
            return True
    return False


def has_own_suit_rule(rules: Rules) -> bool:
    """Must each run of a contract be in a different suit?"""
    return rules.suited_runs and not rules.same_suit_runs


def rules_without_suits(rules: Rules) -> Rules:
    """The rules with suits ignored, which allow whatever some choice of suits would allow.

    Runs may then touch, because they might be in different suits.
    """
    return replace(rules, suited_runs=False, touching_runs=True)
