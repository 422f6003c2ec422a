"""Remove the suits that the keypad gave and the player did not mean.

A suit stays chosen on the keypad until another is tapped. So a player who enters a run in hearts and then
three kings has entered three kings of hearts, which may be more than the pack holds. The page lists the
cards that took the chosen suit in this way as `tapped`. Any other card was typed, and keeps its suit.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain

from referee.cards.card import Card, Cards
from referee.melds.readings import naturals_in
from referee.melds.verdicts import Verdict
from referee.rules.rule_set import Rules


def remove_keypad_suits(
    groups: Sequence[Sequence[Card]], tapped: Iterable[Card], rules: Rules, players: int, *, as_laid: bool
) -> list[Cards]:
    """The groups with the keypad's suit taken off wilds and sets, ready to be judged.

    Unless the groups are `as_laid`, the sets are not known yet. But no runs can use more copies of a card
    than the pack holds, so the copies beyond that number lose their suit.
    """
    tapped_left = Counter(card for card in tapped if card.suit)
    copies = Counter(chain(*groups))
    decks = rules.pack(players).decks
    meant = []
    for group in groups:
        ranks = [card.rank for card in naturals_in(group, rules)]
        is_one_rank = len(set(ranks)) == 1
        is_set = is_one_rank and len(ranks) > 1
        can_hold_set = is_one_rank or not as_laid
        cards = []
        for card in group:
            is_surplus = can_hold_set and copies[card] > decks
            if tapped_left[card] > 0 and (card.rank in rules.wild or is_set or is_surplus):
                tapped_left[card] -= 1
                copies[card] -= 1
                cards.append(_without_suit(card, rules))
            else:
                cards.append(card)
        meant.append(tuple(cards))
    return meant


def _without_suit(card: Card, rules: Rules) -> Card:
    """The card keeps its colour if that decides whether it is wild."""
    if card.rank in rules.wild_by_colour:
        return Card(card.rank, only_colour=card.colour)
    return Card(card.rank)


def plain_sets(verdict: Verdict, tapped: Sequence[Card], rules: Rules) -> Verdict:
    """The verdict with the keypad's suit taken off the sets that were found, and off cards left from them."""
    set_ranks = {meld.reading[0].rank for meld in verdict.melds if meld.kind == "set"}
    ranks = set_ranks - set(rules.wild_by_colour)

    def strip_suits(cards: Cards) -> Cards:
        return tuple(Card(card.rank) if card in tapped and card.rank in ranks else card for card in cards)

    melds = []
    for meld in verdict.melds:
        if meld.kind == "set":
            melds.append(replace(meld, cards=strip_suits(meld.cards), reading=strip_suits(meld.reading)))
        else:
            melds.append(meld)
    return replace(verdict, melds=tuple(melds), spare=strip_suits(verdict.spare))
