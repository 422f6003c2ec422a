"""What to tell a player who has cards left over."""

from collections.abc import Sequence
from contextlib import suppress

from referee.base.english import capital
from referee.cards.card import Card, Cards, card_names
from referee.melds.colourings import in_doubt, natural_and_wild, which_colour
from referee.melds.finder.grouping import best_grouping
from referee.melds.finder.hints import ace_faults, mark_to_ask, too_long, without_suits
from referee.melds.finder.search import Budget, TooHard
from referee.melds.readings import Meld
from referee.melds.suits import in_any_suit
from referee.melds.verdicts import Fault, suit_needed, the
from referee.rules.contracts import Contract
from referee.rules.rule_set import Rules


def spare_words(spare: Cards, contract: Contract, rules: Rules, melds: Sequence[Meld] = ()) -> str:
    """What to say about the cards that a legal grouping leaves over. Given its melds, this says why."""
    cards = f"{capital(the(spare))} {'is' if len(spare) == 1 else 'are'}"
    if len(spare) > len(set(spare)) or len(spare) > 4:
        cards = f"{len(spare)} cards ({card_names(spare)}) are"
    if question := spare_question(spare, contract, rules, melds):
        return f"{cards} left over so far. {question.message}"
    words = f"{cards} left over, and must go back to the hand (law 5.1)."
    return " ".join([words, *_why_spare(melds, spare, contract, rules)])


def spare_question(spare: Cards, contract: Contract, rules: Rules, melds: Sequence[Meld]) -> Fault | None:
    """What to ask, if a suit or colour that was not given might leave fewer cards over."""
    if doubtful := _wild_would_go_down(melds, spare, contract, rules):
        return which_colour(doubtful, rules)
    if unsuited := _worth_asking(melds, spare, contract, rules):
        return suit_needed(unsuited)
    return mark_to_ask(_hand(melds, spare), len(spare), contract, rules)


def _hand(melds: Sequence[Meld], spare: Cards) -> Cards:
    return (*(card for meld in melds for card in meld.cards), *spare)


def _spare_in_any_suit(melds: Sequence[Meld], spare: Cards, contract: Contract, rules: Rules) -> list[str]:
    """The ranks left over if suits are ignored. No choice of suits could leave fewer."""
    with suppress(TooHard):
        if melds and (found := best_grouping(_hand(melds, spare), contract, in_any_suit(rules), Budget())):
            return [card.rank for card in found.spare]
    return []


def _wild_would_go_down(melds: Sequence[Meld], spare: Cards, contract: Contract, rules: Rules) -> Cards:
    """The cards that may be wild, if fewer would be left over should they be."""
    hand = _hand(melds, spare)
    if doubtful := in_doubt(hand, rules):
        wild = tuple(natural_and_wild(card.rank, rules)[1] if card in doubtful else card for card in hand)
        with suppress(TooHard):
            if (found := best_grouping(wild, contract, rules, Budget())) and len(found.spare) < len(spare):
                return doubtful
    return ()


def _worth_asking(melds: Sequence[Meld], spare: Cards, contract: Contract, rules: Rules) -> list[Card]:
    """The spare cards that a suit might find a place for."""
    if not (unsuited := without_suits(spare, contract, rules)):
        return []
    anyway = _spare_in_any_suit(melds, spare, contract, rules)
    if len(anyway) >= len(spare):
        return []
    beyond_a_set = {meld.reading[0].rank for meld in melds if meld.kind == "set"}.intersection(anyway)
    return [card for card in unsuited if card.rank not in beyond_a_set]


def _why_spare(melds: Sequence[Meld], spare: Cards, contract: Contract, rules: Rules) -> list[str]:
    """The rules that keep out cards which look as if they belong."""
    hand = _hand(melds, spare)
    aces = ace_faults(hand, len(hand) - len(spare), contract, rules) if melds else []
    return [*too_long(melds, spare, contract, rules), *(fault.message for fault in aces)]


def not_whole_hand(melds: Sequence[Meld], spare: Cards, contract: Contract, rules: Rules) -> Fault:
    if question := mark_to_ask(_hand(melds, spare), len(spare), contract, rules):
        return question
    unsuited = without_suits(_hand(melds, spare), contract, rules)
    if unsuited and not _spare_in_any_suit(melds, spare, contract, rules):
        return suit_needed(unsuited)
    words = f"This contract must use the whole hand at once, and there is no place for {the(spare)}."
    return Fault("not-whole-hand", " ".join([words, *_why_spare(melds, spare, contract, rules)]), spare)
