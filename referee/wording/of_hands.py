"""Help with a hand that does not make its contract: what the player needs, and what they can spare."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from referee.base.english import NUMBERS, capital, listing
from referee.cards.card import JOKER, RANKS, Card, Cards, card_names
from referee.melds.readings import Meld
from referee.melds.suits import MARK_NAMES, mark_for
from referee.melds.tapped import plain_sets
from referee.melds.verdicts import Miss, Nearest, Verdict
from referee.rules.contracts import Contract, Kind
from referee.rules.rule_set import Rules

_MOST_NAMED = 4  # different cards in a headline


class Advice(NamedTuple):
    headline: str
    notes: list[str]
    melds: tuple[Meld, ...]  # with their gaps; there are none if the finder has no grouping to show
    spare: Cards  # dearest first


def advise(verdict: Verdict, contract: Contract, rules: Rules, tapped: Sequence[Card] = ()) -> Advice:
    """Turn the finder's verdict against a hand into advice. `tapped` cards took the keypad's suit."""
    notes = [fault.message for fault in verdict.faults if not isinstance(fault, Miss)]
    nearest = next((fault.nearest for fault in verdict.faults if isinstance(fault, Miss)), None)
    if nearest is None:
        is_mistyped = any(fault.code == "not-in-pack" for fault in verdict.faults)
        headline = "Check those cards" if is_mistyped else "Not there yet"
        return Advice(headline, notes, verdict.melds, dearest_first(verdict.spare, rules))

    notes += nearest.provisos
    if nearest.spare and rules.at_once(contract):
        fate = "be replaced too, or make extra melds" if rules.extra_melds else "be replaced too"
        notes.append(f"This contract must use the whole hand, so the spare cards have to {fate}.")
    grouping = plain_sets(Verdict(False, nearest.melds, nearest.spare), tapped, rules)
    kinds = [part.kind for part in contract.parts]
    melds = sorted(grouping.melds, key=lambda meld: kinds.index(meld.kind))
    names = _choice_names(nearest.choices, kinds[0], rules)
    if not names:
        needed = _fillers(nearest, kinds[0])
    elif len(names) <= _MOST_NAMED:
        needed = listing(names, "or")
    else:
        needed = "one more card"
        notes.insert(0, f"{capital(listing(names, 'or'))} would do it.")
    return Advice(f"You need {needed}", notes, tuple(melds), dearest_first(grouping.spare, rules))


def dearest_first(cards: Iterable[Card], rules: Rules) -> Cards:
    """The cards by what they cost, and those of one cost from the highest rank down."""
    ranks = (*RANKS, JOKER)
    return tuple(sorted(cards, key=lambda card: (rules.cost(card), ranks.index(card.rank)), reverse=True))


def _fillers(nearest: Nearest, kind: Kind) -> str:
    """Name the cards that would fill the gaps, or else say how many it takes."""
    gaps = sum(len(meld.gaps) for meld in nearest.melds)
    copies = Counter(nearest.wanted)
    if not copies or len(copies) > _MOST_NAMED:
        return "one more card" if gaps == 1 else f"{_in_words(gaps)} more cards"
    names = listing(_name(card, kind, count) for card, count in copies.items())
    if not nearest.wilds_will_do:
        return names
    return f"{names}, or a wild" if gaps == 1 else f"{names}, or wilds"


def _choice_names(choices: Cards, kind: Kind, rules: Rules) -> list[str]:
    """Name each of the cards that would make the contract alone, with "a wild" last."""
    naturals = [card for card in choices if not rules.is_wild(card)]
    names = [_name(card, kind) for card in naturals]
    if len(naturals) < len(choices):
        if {card.rank for card in naturals if not card.suit} == set(RANKS) - rules.wild:
            return ["one more card, and any will do"]
        names.append("a wild")
    return names


def _name(card: Card, kind: Kind, count: int = 1) -> str:
    """Say "a king", "two kings" or "the 6♣". Where rank does not matter, say "a red card" or "a club"."""
    if kind in ("colour", "suit"):
        several = MARK_NAMES[mark_for(card, kind)]
        one = f"a {several.removesuffix('s')}"
    elif card.suit:
        several = card.names
        one = f"the {card_names([card])}"
    else:
        several = card.names
        one = card.a_name
    return one if count == 1 else f"{_in_words(count)} {several}"


def _in_words(number: int) -> str:
    return NUMBERS[number] if number < len(NUMBERS) else str(number)
