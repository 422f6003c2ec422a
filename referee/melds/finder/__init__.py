"""Find the melds in cards that were entered in any order."""

from collections.abc import Iterable

from referee.cards.card import Card, Cards
from referee.cards.parsing import limit_cards
from referee.melds.checker import check_melds, rules_to_judge
from referee.melds.colourings import whatever_the_colours
from referee.melds.faults import pack_faults
from referee.melds.finder.grouping import best_grouping
from referee.melds.finder.leftovers import not_whole_hand, spare_question, spare_words
from referee.melds.finder.misses import why_not
from referee.melds.finder.search import Budget
from referee.melds.verdicts import Verdict, illegal
from referee.rules.contracts import Contract
from referee.rules.rule_set import Rules

__all__ = ["find_melds", "spare_question", "spare_words"]


def find_melds(hand: Iterable[Card], contract: Contract, rules: Rules, *, players: int = 4) -> Verdict:
    """Make the contract from some of these cards, leaving as few over as possible."""
    cards, rules = tuple(hand), rules_to_judge(contract, rules)
    limit_cards(len(cards))

    def holds(found: Verdict) -> bool:
        return check_melds([meld.cards for meld in found.melds], contract, rules, players=players).legal

    return whatever_the_colours(
        [cards], rules, lambda hands: _find(hands[0], contract, rules, players), holds
    )


def _find(cards: Cards, contract: Contract, rules: Rules, players: int) -> Verdict:
    if faults := pack_faults(cards, rules, players):
        return illegal(*faults)
    found = best_grouping(cards, contract, rules, Budget())
    if found is None:
        return illegal(*why_not(cards, contract, rules, players))
    melds, spare = found
    if spare and rules.at_once(contract):
        return Verdict(False, melds, spare, (not_whole_hand(melds, spare, contract, rules),))
    return Verdict(True, melds, spare)
