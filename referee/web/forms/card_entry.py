"""Entering the cards of melds: which keys the keypad needs, and the one tap that gives a card its colour."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from referee.cards.card import RANKS, SUITS, Card, in_each_colour, write_cards
from referee.cards.parsing import is_grouped, parse_groups
from referee.melds.verdicts import SUIT_NEEDED, Fault
from referee.rules.contracts import Kind
from referee.rules.rule_set import Rules


class Keypad(NamedTuple):
    """Arguments for the macro that draws the keypad."""

    suits: bool
    by_colour: Sequence[str]  # the ranks with a key for each colour
    for_a_run: bool = True


def keypad_for(kinds: Sequence[Kind], rules: Rules) -> Keypad:
    """The keypad for melds of these kinds. It offers suits or colours only where they matter."""
    if "suit" in kinds or (rules.suited_runs and "run" in kinds):
        return Keypad(suits=True, by_colour=(), for_a_run="run" in kinds)
    if "colour" in kinds:
        return Keypad(suits=False, by_colour=RANKS)
    return Keypad(suits=False, by_colour=rules.wild_by_colour)


class ColourQuestion(NamedTuple):
    card: Card
    one_of_several: bool  # the entry has more cards just like it
    entries: dict[Card, str]  # for each answer, the whole entry with that answer filled in


def colour_question(
    text: str, faults: Iterable[Fault], kinds: Sequence[Kind], rules: Rules
) -> ColourQuestion | None:
    """The question about the first card in `text` whose colour the verdict needs, if there is one.

    Where suits matter too, the answers are suits, so that one tap gives both.
    """
    card = _first_needing_a_colour(faults, kinds, rules)
    if card is None:
        return None
    words = " / ".join(map(write_cards, parse_groups(text))).split()
    if str(card) not in words:
        return None
    if is_grouped(text) and "/" not in words:
        words.append("/")  # This is how a single meld says that it is to be checked as laid.

    answers: Sequence[Card] = in_each_colour(card.rank)
    if keypad_for(kinds, rules).suits:
        answers = [Card(card.rank, suit) for suit in SUITS]
    at = words.index(str(card))
    entries = {answer: " ".join([*words[:at], str(answer), *words[at + 1 :]]) for answer in answers}
    return ColourQuestion(card, words.count(str(card)) > 1, entries)


def _first_needing_a_colour(faults: Iterable[Fault], kinds: Sequence[Kind], rules: Rules) -> Card | None:
    for fault in faults:
        if fault.code == SUIT_NEEDED:
            for card in fault.cards:
                if rules.may_be_wild(card) or "colour" in kinds:
                    return card
    return None
