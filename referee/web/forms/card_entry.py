"""Entering the cards of melds: which keys it takes, and the tap that gives a card its colour."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from referee.cards.card import RANKS, SUITS, Card, in_each_colour, written
from referee.cards.parsing import is_grouped, parse_groups
from referee.melds.verdicts import SUIT_NEEDED, Fault
from referee.rules.contracts import Kind
from referee.rules.rule_set import Rules


class Keys(NamedTuple):
    """Arguments for the keypad's macro."""

    suits: bool
    by_colour: Sequence[str]  # the ranks with a key for each colour
    for_a_run: bool = True


def keys_for(kinds: Sequence[Kind], rules: Rules) -> Keys:
    if "suit" in kinds or (rules.suited_runs and "run" in kinds):
        return Keys(True, (), "run" in kinds)
    return Keys(False, RANKS if "colour" in kinds else rules.wild_by_colour)


class Choice(NamedTuple):
    """A card to ask about, and for each thing that it could be, the whole entry with that filled in."""

    card: Card
    one_of_several: bool
    entries: dict[Card, str]


def colour_choice(text: str, faults: Iterable[Fault], kinds: Sequence[Kind], rules: Rules) -> Choice | None:
    """For the first card whose colour is asked for. Where suits matter too, one tap gives both."""
    asked = [card for fault in faults if fault.code == SUIT_NEEDED for card in fault.cards]
    card = next((card for card in asked if rules.may_be_wild(card) or "colour" in kinds), None)
    if card is None:
        return None
    words = " / ".join(map(written, parse_groups(text))).split()
    if str(card) not in words:
        return None
    at, end = words.index(str(card)), ["/"] if is_grouped(text) and "/" not in words else []
    in_suits = [Card(card.rank, suit) for suit in SUITS]
    answers = in_suits if keys_for(kinds, rules).suits else in_each_colour(card.rank)
    entries = {one: " ".join([*words[:at], str(one), *words[at + 1 :], *end]) for one in answers}
    return Choice(card, words.count(str(card)) > 1, entries)
