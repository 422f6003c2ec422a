"""What to tell a player whose cards make the contract, but with some left over.

If a suit or colour that was not given might find a place for a spare card, the player is asked for it.
Otherwise they are told of any rule that keeps out a card which looks as if it belongs.
"""

from collections.abc import Sequence

from referee.base.english import capital
from referee.cards.card import Cards, card_names
from referee.melds.colourings import doubtful_cards, wild_form, wild_question
from referee.melds.finder.grouping import Grouping, best_grouping
from referee.melds.finder.hints import ace_hint, colour_or_suit_question, length_hints, unsuited_cards
from referee.melds.finder.search import Budget, TooHard
from referee.melds.readings import Meld
from referee.melds.suits import rules_without_suits
from referee.melds.verdicts import Fault, card_listing, suit_question
from referee.rules.contracts import SHORTEST_EXTRA, Contract
from referee.rules.rule_set import Rules

ONLY_THE_CONTRACT = (
    "Extra melds are allowed, but the referee looks only for the contract. "
    "To check one, group the cards yourself."
)


def spare_words(spare: Cards, contract: Contract, rules: Rules, melds: Sequence[Meld] = ()) -> str:
    """Say which cards a legal grouping leaves over, and if its `melds` are given, why."""
    has_copies = len(set(spare)) < len(spare)
    if has_copies or len(spare) > 4:  # A listing in words would hide the copies, or be too long.
        cards_are = f"{len(spare)} cards ({card_names(spare)}) are"
    elif len(spare) == 1:
        cards_are = f"{capital(card_listing(spare))} is"
    else:
        cards_are = f"{capital(card_listing(spare))} are"
    question = spare_question(spare, contract, rules, melds)
    if question:
        return f"{cards_are} left over so far. {question.message}"
    found = Grouping(tuple(melds), spare)
    if has_room_for_an_extra(len(found.hand), contract, rules):
        words = f"{cards_are} left over."
    else:
        words = f"{cards_are} left over, and {'stays' if len(spare) == 1 else 'stay'} in the hand."
    return " ".join([words, *_reasons(found, contract, rules)])


def has_room_for_an_extra(cards: int, contract: Contract, rules: Rules) -> bool:
    """Do the rules allow an extra meld, and are this many cards enough for one beside the contract?"""
    return rules.extra_melds and cards >= contract.size + SHORTEST_EXTRA


def spare_question(spare: Cards, contract: Contract, rules: Rules, melds: Sequence[Meld]) -> Fault | None:
    """What to ask, if a suit or colour that was not given might leave fewer cards over."""
    found = Grouping(tuple(melds), spare)
    return (
        _question_about_wilds(found, contract, rules)
        or _question_about_runs(found, contract, rules)
        or colour_or_suit_question(found.hand, len(spare), contract, rules)
    )


def whole_hand_fault(found: Grouping, contract: Contract, rules: Rules) -> Fault:
    """The fault of leaving cards over when all must go down, or a question that might place them."""
    question = colour_or_suit_question(found.hand, len(found.spare), contract, rules)
    if question:
        return question
    unsuited = unsuited_cards(found.hand, contract, rules)
    if unsuited and not _spare_in_any_suit(found, contract, rules):
        return suit_question(unsuited)
    names = card_listing(found.spare)
    place = "its own melds have no place" if rules.extra_melds else "there is no place"
    words = f"This contract must use the whole hand at once, and {place} for {names}."
    return Fault("not-whole-hand", " ".join([words, *_reasons(found, contract, rules)]), found.spare)


def _question_about_wilds(found: Grouping, contract: Contract, rules: Rules) -> Fault | None:
    """Ask about the cards that may be wild, if fewer cards would be left over should they be."""
    doubtful = doubtful_cards(found.hand, rules)
    if not doubtful:
        return None
    hand = tuple(wild_form(card, rules) if card in doubtful else card for card in found.hand)
    at_best = _try_grouping(hand, contract, rules)
    if at_best and len(at_best.spare) < len(found.spare):
        return wild_question(doubtful, rules)
    return None


def _question_about_runs(found: Grouping, contract: Contract, rules: Rules) -> Fault | None:
    """Ask for the suits of the spare cards, if the right suits could put one of them in a run."""
    unsuited = unsuited_cards(found.spare, contract, rules)
    if not unsuited:
        return None
    spare_anyway = _spare_in_any_suit(found, contract, rules)
    if len(spare_anyway) >= len(found.spare):
        return None
    # One card too many for an exact set is a matter of length, whatever its suit.
    set_ranks = {meld.reading[0].rank for meld in found.sets}
    beyond_a_set = set_ranks & {card.rank for card in spare_anyway}
    worth_asking = [card for card in unsuited if card.rank not in beyond_a_set]
    if not worth_asking:
        return None
    return suit_question(worth_asking)


def _spare_in_any_suit(found: Grouping, contract: Contract, rules: Rules) -> Cards:
    """The cards that are left over if suits are ignored. No choice of suits could leave fewer.

    If that cannot be worked out, none are, so that the player is asked.
    """
    if not found.melds:
        return ()
    at_best = _try_grouping(found.hand, contract, rules_without_suits(rules))
    return at_best.spare if at_best else ()


def _try_grouping(cards: Cards, contract: Contract, rules: Rules) -> Grouping | None:
    """The best grouping, or None if there is none or it is too hard to find."""
    try:
        return best_grouping(cards, contract, rules, Budget())
    except TooHard:
        return None


def _reasons(found: Grouping, contract: Contract, rules: Rules) -> list[str]:
    """The rules that keep out spare cards which look as if they belong."""
    if not found.melds:
        return []
    reasons = length_hints(found.melds, found.spare, contract, rules)
    melded = len(found.hand) - len(found.spare)
    ace = ace_hint(found.hand, melded, contract, rules)
    if ace:
        reasons.append(ace.message)
    if has_room_for_an_extra(len(found.hand), contract, rules):
        reasons.append(ONLY_THE_CONTRACT)
    return reasons
