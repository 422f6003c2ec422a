"""Work out where cards can lie in a meld on the table.

A run can take a card in three ways: on an end, in a gap, or in the place of a wild. It has a gap when a
wrong card was taken back and those beyond it stayed (law 5.2). A wild whose place is taken either goes to
the player or slides to an end of the run, as the rules say.

Only ranks are considered here. `layoffs` checks the suits, and explains a refusal.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from referee.cards.card import JOKER, Cards
from referee.melds.readings import (
    GAP,
    Meld,
    arrange,
    fitting_spans,
    has_barred_wilds,
    layouts,
    naturals_in,
    run_of,
    wilds_in,
)
from referee.rules.contracts import run_spans
from referee.rules.rule_set import Rules


class Swap(NamedTuple):
    """How things stand once real cards have taken the places of wilds."""

    meld: Meld
    in_hand: Cards  # the cards that are still to be added
    freed: Cards  # the wilds that came out


def ways_to_lay(run: Meld, cards: Cards, rules: Rules) -> tuple[list[Meld], Cards]:
    """Each way that a run can take all the cards, and the wilds that the player gets in exchange.

    Wilds are swapped only if the cards do not fit otherwise.
    """
    ways = ways_to_add(run, cards, rules)
    if ways:
        return ways, ()
    swap = swap_wilds(run, cards, rules)
    if rules.swap_wilds != "slide":
        return ways_to_add(swap.meld, swap.in_hand, rules), swap.freed
    ways = ways_to_add(swap.meld, swap.in_hand, rules, sliding=swap.freed)
    if ways:
        return ways, ()
    # An ace need not replace the wild that stands for it. It may go on the other end instead.
    aces = tuple(card for card in naturals_in(cards, rules) if card.rank == "A")
    others = tuple(card for card in cards if card not in aces)
    swap = swap_wilds(run, others, rules)
    return ways_to_add(swap.meld, swap.in_hand + aces, rules, sliding=swap.freed), ()


def ways_to_add(run: Meld, cards: Cards, rules: Rules, sliding: Cards = ()) -> list[Meld]:
    """Each way that the cards can lie in a run's gaps and on its ends, the likeliest first.

    The `sliding` wilds must be placed too, but only on the ends.
    """
    suit = None
    if rules.suited_runs:
        known = [card.suit for card in naturals_in(run.cards + cards, rules) if card.suit]
        suit = known[0] if known else run.suit
    ways = []
    for filled, in_hand in fillings(run, cards, rules):
        for layout, start in extensions(filled, in_hand + sliding, rules):
            ways.append(run_of(layout, start, suit, rules))
    return ways


def fillings(run: Meld, cards: Cards, rules: Rules) -> Iterator[tuple[Meld, Cards]]:
    """Each way to put cards into the run's gaps, the fullest first, with the cards still in hand.

    A natural always goes into its own gap, while a wild may go into any gap or none.
    """
    layout = list(run.cards)
    naturals = naturals_in(cards, rules)
    for at, real in enumerate(run.reading):
        matching = [card for card in naturals if card.rank == real.rank]
        if layout[at] == GAP and matching:
            layout[at] = matching[0]
            naturals.remove(matching[0])

    gaps = [at for at, card in enumerate(layout) if card == GAP]
    wilds = wilds_in(cards, rules)
    for used in reversed(range(min(len(gaps), len(wilds)) + 1)):
        for chosen_gaps in combinations(gaps, used):
            filled = layout.copy()
            for at, wild in zip(chosen_gaps, wilds, strict=False):
                filled[at] = wild
            yield run_of(tuple(filled), run.start, run.suit, rules), (*naturals, *wilds[used:])


def extensions(run: Meld, cards: Cards, rules: Rules) -> Iterator[tuple[Cards, int]]:
    """Each way to share all the cards between the run's two ends, as the new layout and its start."""
    spans = run_spans(rules.ace, len(run.cards) + len(cards))
    ranks = [card.rank for card in naturals_in(cards, rules)]
    for below in range(len(cards) + 1):
        start = start_below(run, below, rules)
        if start not in spans:
            continue
        span = spans[start]
        new_places = span[:below] + span[below + len(run.cards) :]
        if any(ranks.count(rank) > new_places.count(rank) for rank in ranks):
            continue
        for added in layouts(cards, new_places, rules):
            layout = added[:below] + run.cards + added[below:]
            if not has_barred_wilds(layout, rules):
                yield layout, start
                break


def start_below(run: Meld, cards: int, rules: Rules) -> int:
    """Where the run would start with this many more cards below it. No run may be able to start there."""
    if rules.ace == "wrap":
        return (run.start - cards) % 13
    return run.start - cards


def can_swap(meld: Meld, rules: Rules) -> bool:
    """Do the rules let a real card replace a wild in this meld?"""
    if rules.swap_wilds in ("runs", "slide"):
        return meld.kind == "run"
    return rules.swap_wilds == "any"


def swap_wilds(meld: Meld, cards: Cards, rules: Rules) -> Swap:
    """Replace every wild whose real card is among `cards`, if the rules allow it."""
    if not can_swap(meld, rules):
        return Swap(meld, cards, ())
    layout = list(meld.cards)
    in_hand = list(cards)
    freed = []
    for at, real in enumerate(meld.reading):
        matching = [
            card for card in naturals_in(in_hand, rules) if meld.ignores_rank or card.rank == real.rank
        ]
        if rules.is_wild(layout[at]) and matching:
            freed.append(layout[at])
            layout[at] = matching[0]
            in_hand.remove(matching[0])
    return Swap(replace(meld, cards=tuple(layout)), tuple(in_hand), tuple(freed))


def swappable_wilds(meld: Meld, cards: Cards, rules: Rules) -> Cards:
    """The wilds that a player could take from the meld in exchange for these cards."""
    if rules.swap_wilds == "slide":
        return ()
    return swap_wilds(meld, cards, rules).freed


def sliding_wilds(meld: Meld, after: Meld, rules: Rules) -> Cards:
    """The wilds that slid to an end when this run took more cards and became `after`."""
    if rules.swap_wilds != "slide" or meld.kind != "run":
        return ()
    added_below = (meld.start - after.start) % 13
    same_places = zip(meld.cards, after.cards[added_below:], strict=False)
    return tuple(old for old, new in same_places if rules.is_wild(old) and not rules.is_wild(new))


def slid_to(meld: Meld, after: Meld, rules: Rules) -> Cards:
    """The cards that the `sliding_wilds` stand for in their new places."""
    unplaced = list(sliding_wilds(meld, after, rules))
    added_below = (meld.start - after.start) % 13
    old_places = range(added_below, added_below + len(meld.cards))
    found = []
    for at, card in enumerate(after.cards):
        if at not in old_places and card in unplaced:
            unplaced.remove(card)
            found.append(after.reading[at])
    return tuple(found)


def gapped_runs(cards: Cards, rules: Rules, *, any_order: bool) -> list[Meld]:
    """The readings of these cards as a run with as few gaps as possible, but at least one.

    There must be fewer gaps than cards, or almost anything would count as a run. The cards keep their
    order of entry. With `any_order`, they are rearranged if that order gives no run.
    """
    naturals = naturals_in(cards, rules)
    ranks = [card.rank for card in naturals]
    if len(cards) < 3 or len(ranks) < 2 or JOKER in ranks:
        return []
    longest = min(2 * len(cards) - 1, rules.longest_run)
    spans: list[tuple[int, tuple[str, ...]]] = []  # the shortest come first, and of those, the highest
    for length in range(len(cards) + 1, longest + 1):
        spans += reversed(fitting_spans(ranks, rules.ace, length).items())

    found = []
    for start, span in spans:
        found += [(layout, start) for layout in _spread_in_order(cards, span, rules)]
    if not found and any_order:
        found = [(_spread_by_rank(cards, span, rules), start) for start, span in spans]

    suit = naturals[0].suit if rules.suited_runs else None
    allowed = [(layout, start) for layout, start in found if not has_barred_wilds(layout, rules)]
    shortest = min((len(layout) for layout, _ in allowed), default=0)
    return [run_of(layout, start, suit, rules) for layout, start in allowed if len(layout) == shortest]


def _spread_in_order(cards: Cards, span: tuple[str, ...], rules: Rules) -> Iterator[Cards]:
    """Each way to lay the cards from end to end of the span, keeping their order, rising or falling."""
    last = len(span) - 1
    for inner_places in combinations(range(1, last), len(cards) - 2):
        for order in (cards, cards[::-1]):
            by_place = dict(zip((0, *inner_places, last), order, strict=True))
            if all(rules.is_wild(card) or card.rank == span[at] for at, card in by_place.items()):
                yield tuple(by_place.get(at, GAP) for at in range(len(span)))


def _spread_by_rank(cards: Cards, span: tuple[str, ...], rules: Rules) -> Cards:
    """Lay each card in the place of its rank. Gaps are treated as wilds, and so take the places left over."""
    gaps = (GAP,) * (len(span) - len(cards))
    return arrange(cards + gaps, span, replace(rules, wild=rules.wild | {GAP.rank}))
