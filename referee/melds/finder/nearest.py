"""The grouping that a hand comes nearest to, with a gap for each card that it lacks.

The search is run on the natural cards alone, with gaps that act as unrestricted wilds. The hand's own wilds
then fill as many of those gaps as the rules allow.
"""

from collections.abc import Sequence
from dataclasses import replace

from referee.cards.card import JOKER, RANKS, Card, Cards
from referee.melds.checker import check_melds
from referee.melds.colourings import natural_form
from referee.melds.finder.grouping import (
    Grouping,
    best_grouping,
    has_wild_restrictions,
    rules_with_free_wilds,
)
from referee.melds.finder.search import Budget
from referee.melds.readings import GAP, Meld, has_barred_wilds, naturals_in, wilds_in
from referee.rules.contracts import Contract
from referee.rules.rule_set import Rules


def group_with_gaps(cards: Cards, contract: Contract, rules: Rules, budget: Budget) -> Grouping | None:
    """Group the naturals of a hand that misses its contract, with as few gaps as can be. Wilds are left out.

    Returns None if no cards at all could make the contract.
    """
    # In rising order, a run's gaps come out at its top, away from the twos that are so often wild.
    naturals = tuple(sorted(naturals_in(cards, rules), key=lambda card: (*RANKS, JOKER).index(card.rank)))
    fewest = max(0, contract.size - len(naturals))
    if not has_wild_restrictions(rules):  # The hand missed, so its wilds are too few.
        fewest = max(fewest, len(wilds_in(cards, rules)) + 1)
    with_gaps = replace(rules_with_free_wilds(rules), wild=rules.wild | {GAP.rank})
    for gaps in range(fewest, contract.size + 1):
        found = best_grouping(naturals + (GAP,) * gaps, contract, with_gaps, budget)
        if found:
            return found
    return None


def fill_with_wilds(found: Grouping, wilds: Sequence[Card], rules: Rules) -> Grouping:
    """Put the wilds in the gaps that are hardest to fill. Any that the rules keep out are spare."""
    melds = list(found.melds)
    gaps = [(index, at) for index, meld in enumerate(melds) for at in _gaps_in(meld)]

    def ease(gap: tuple[int, int]) -> tuple[bool, bool, bool]:
        """An unstarted meld takes any card, and a set any suit. A wild rank's place needs a wild."""
        index, at = gap
        meld = found.melds[index]
        return meld.is_unstarted(rules), not rules.is_wild(meld.reading[at]), meld.kind == "set"

    left = list(wilds)
    for index, at in sorted(gaps, key=ease):
        if not left:
            break
        filled = _with_card(melds[index], at, left[0])
        if _has_legal_wilds(filled, rules):
            melds[index] = filled
            left.pop(0)
    return Grouping(tuple(melds), (*found.spare, *left))


def with_gap_for(card: Card, found: Grouping) -> Grouping:
    """The grouping with a gap in the place of a card that was added to the hand in order to make it."""
    melds = list(found.melds)
    for index, meld in reversed(list(enumerate(melds))):
        if card in meld.cards:
            at = max(at for at, held in enumerate(meld.cards) if held == card)
            melds[index] = _with_card(meld, at, GAP)
            break
    return Grouping(tuple(melds), found.spare)


def cards_for_gaps(melds: Sequence[Meld], contract: Contract, rules: Rules, players: int) -> Cards:
    """The card that each gap stands for, with the sets' first, if those would surely make the contract.

    There are none if a meld is unstarted, or if the checker would refuse them, as when the pack lacks one.
    """
    if any(meld.gaps and meld.is_unstarted(rules) for meld in melds):
        return ()
    wanted: list[Card] = []
    filled = []
    for meld in sorted(melds, key=lambda meld: meld.kind != "set"):
        cards = list(meld.cards)
        for at in _gaps_in(meld):
            cards[at] = natural_form(meld.reading[at], rules)
            wanted.append(cards[at])
        filled.append(cards)
    # In a meld of one colour or suit any rank would do, so the pack cannot run out.
    if contract.parts[0].ignores_rank:
        return tuple(wanted) if melds[0].suit else ()
    return tuple(wanted) if check_melds(filled, contract, rules, players=players).legal else ()


def can_fill_with_wilds(melds: Sequence[Meld], rules: Rules) -> bool:
    """Would the melds be within the limits on wilds if every gap had one?"""
    if not rules.wild:
        return False
    gaps_are_wild = replace(rules, wild=rules.wild | {GAP.rank})
    return all(_has_legal_wilds(meld, gaps_are_wild) for meld in melds)


def _gaps_in(meld: Meld) -> list[int]:
    return [at for at, card in enumerate(meld.cards) if card == GAP]


def _with_card(meld: Meld, at: int, card: Card) -> Meld:
    return replace(meld, cards=(*meld.cards[:at], card, *meld.cards[at + 1 :]))


def _has_legal_wilds(meld: Meld, rules: Rules) -> bool:
    """Is the meld within the limits on wilds, with its gaps counted as natural cards?"""
    wilds = len(wilds_in(meld.cards, rules))
    if wilds > rules.most_wilds(len(meld.cards) - wilds):
        return False
    return meld.kind != "run" or not has_barred_wilds(meld.cards, rules)
