"""Where added cards can lie in a meld on the table."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from referee.cards.card import JOKER, Card, Cards
from referee.melds.readings import (
    GAP,
    Meld,
    fitting_spans,
    naturals_in,
    placed,
    placings,
    run_of,
    wilds_collide,
)
from referee.rules.rule_set import Rules
from referee.rules.spans import run_spans


def may_swap(meld: Meld, rules: Rules) -> bool:
    return rules.swap_wilds == "any" or (rules.swap_wilds in ("runs", "slide") and meld.kind == "run")


def swappable(meld: Meld, cards: Cards, rules: Rules) -> Cards:
    """The wilds that these cards could be swapped for."""
    return () if rules.swap_wilds == "slide" else swap(meld, cards, rules)[2]


def slid(meld: Meld, after: Meld, rules: Rules) -> Cards:
    """The wilds that slid to an end when this run took more cards."""
    if rules.swap_wilds != "slide" or meld.kind != "run":
        return ()
    pairs = zip(meld.cards, after.cards[(meld.start - after.start) % 13 :], strict=False)
    return tuple(was for was, now in pairs if rules.is_wild(was) and not rules.is_wild(now))


def swap(meld: Meld, cards: Cards, rules: Rules) -> tuple[Meld, Cards, Cards]:
    """Put real cards in the place of wilds: the new meld, the cards still in hand, the wilds freed."""
    row, rest, freed = list(meld.cards), list(cards), []
    for at, real in enumerate(meld.reading if may_swap(meld, rules) else ()):
        card = next(
            (card for card in naturals_in(rest, rules) if meld.ignores_rank or card.rank == real.rank), None
        )
        if card and rules.is_wild(row[at]):
            freed.append(row[at])
            row[at] = card
            rest.remove(card)
    return replace(meld, cards=tuple(row)), tuple(rest), tuple(freed)


def ways_to_lay(meld: Meld, cards: Cards, rules: Rules) -> tuple[list[Meld], Cards]:
    """Each way that a run can take the cards, swapping only if it must; and the wilds that come out."""
    if ways := ways_to_add(meld, cards, rules):
        return ways, ()
    swapped, rest, freed = swap(meld, cards, rules)
    if rules.swap_wilds != "slide":
        return ways_to_add(swapped, rest, rules), freed
    if ways := ways_to_add(swapped, rest, rules, sliding=freed):
        return ways, ()
    # An ace may leave the wild at one end alone, and go on the other.
    aces = tuple(card for card in naturals_in(cards, rules) if card.rank == "A")
    swapped, rest, freed = swap(meld, tuple(card for card in cards if card not in aces), rules)
    return ways_to_add(swapped, rest + aces, rules, sliding=freed), ()


def ways_to_add(meld: Meld, cards: Cards, rules: Rules, sliding: Cards = ()) -> list[Meld]:
    """Each way that the cards can lie in a run's gaps and on its ends, the likeliest first.

    The `sliding` wilds go only on the ends.
    """
    suits = (card.suit for card in naturals_in(meld.cards + cards, rules) if card.suit)
    suit = next(suits, meld.suit) if rules.suited_runs else None
    return [
        run_of(row, start, suit, rules)
        for filled, left in fillings(meld, cards, rules)
        for row, start in extensions(filled, left + sliding, rules)
    ]


def extensions(meld: Meld, cards: Cards, rules: Rules) -> Iterator[tuple[Cards, int]]:
    spans = run_spans(rules.ace, len(meld.cards) + len(cards))
    ranks = [card.rank for card in naturals_in(cards, rules)]
    for below in range(len(cards) + 1):
        start = (meld.start - below) % 13 if rules.ace == "wrap" else meld.start - below
        if start in spans:
            new = spans[start][:below] + spans[start][below + len(meld.cards) :]
            if all(ranks.count(rank) <= new.count(rank) for rank in ranks):
                rows = (row[:below] + meld.cards + row[below:] for row in placings(cards, new, rules))
                if row := next((row for row in rows if not wilds_collide(row, rules)), ()):
                    yield row, start


def gapped_runs(cards: Cards, rules: Rules, *, any_order: bool) -> list[Meld]:
    """The readings with fewest gaps, of which there must be fewer than cards. Suits are not checked."""
    naturals = naturals_in(cards, rules)
    ranks = [card.rank for card in naturals]
    if len(cards) < 3 or len(ranks) < 2 or JOKER in ranks:
        return []
    suit = naturals[0].suit if rules.suited_runs else None
    spans = [
        (start, span)
        for length in range(len(cards) + 1, min(2 * len(cards) - 1, rules.longest_run) + 1)
        for start, span in reversed(fitting_spans(ranks, rules.ace, length).items())
    ]
    rows = [(start, row) for start, span in spans for row in _spread(cards, span, rules)]
    if not rows and any_order:
        loose = replace(rules, wild=rules.wild | {GAP.rank})
        rows = [(at, placed(cards + (GAP,) * (len(span) - len(cards)), span, loose)) for at, span in spans]
    rows = [(start, row) for start, row in rows if not wilds_collide(row, rules)]
    return [run_of(row, start, suit, rules) for start, row in rows if len(row) == len(rows[0][1])]


def _spread(cards: Cards, span: tuple[str, ...], rules: Rules) -> Iterator[Cards]:
    """Each way to lay the cards from end to end of the span, keeping their order, rising or falling."""
    for inner in combinations(range(1, len(span) - 1), len(cards) - 2):
        for order in (cards, cards[::-1]):
            places = dict(zip((0, *inner, len(span) - 1), order, strict=True))
            if all(rules.is_wild(card) or card.rank == span[at] for at, card in places.items()):
                yield tuple(places.get(at, GAP) for at in range(len(span)))


def fillings(meld: Meld, cards: Cards, rules: Rules) -> Iterator[tuple[Meld, Cards]]:
    """Each way to put cards into the run's gaps, the fullest first, with the cards still in hand."""
    row, rest = list(meld.cards), list(cards)
    for at, real in enumerate(meld.reading):
        own = next((card for card in naturals_in(rest, rules) if card.rank == real.rank), None)
        if own and row[at] == GAP:
            row[at] = own
            rest.remove(own)
    gaps = [at for at, card in enumerate(row) if card == GAP]
    wilds = [card for card in rest if rules.is_wild(card)]
    for used in range(min(len(gaps), len(wilds)), -1, -1):
        for places in combinations(gaps, used):
            put: dict[int, Card] = dict(zip(places, wilds, strict=False))
            filled = tuple(put.get(at, card) for at, card in enumerate(row))
            yield run_of(filled, meld.start, meld.suit, rules), (*naturals_in(rest, rules), *wilds[used:])
