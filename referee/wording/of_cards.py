"""The checker's verdict on a few cards, with no contract in mind."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import cycle, islice, product

from referee.base.english import capital
from referee.cards.card import JOKER, RANKS, Card, Cards, card_for, card_names, in_each_colour, load_cards
from referee.melds.checker import check_melds
from referee.melds.readings import Meld, naturals_in
from referee.rules.contracts import Contract, Kind, Part
from referee.rules.keys import CARD_KEYS
from referee.rules.rule_set import Rules
from referee.rules.spans import run_spans
from referee.wording.of_rules import meld_sizes

_SCATTERED = ("3", "9", "K", "5", "J", "7", "A", "4", "Q", "8", "6", "10", "2")


@dataclass(frozen=True)
class Example:
    cards: Cards
    meld: Meld | None  # how they read, if they are legal
    text: str
    undecided: bool = False  # it hangs on a suit that was not given


def judged(
    cards: Cards, kind: Kind | None, rules: Rules, players: int = 4, size: int | None = None
) -> Example:
    """With no size, as the shortest meld in the contracts, or longer. Missing suits are taken to match."""
    naturals = naturals_in(cards, rules)
    if kind is None:
        kind = "set" if 2 * len({card.rank for card in naturals}) <= len(naturals) + 1 else "run"
    may_match = not any(card.suit for card in naturals) and len({card.colour for card in naturals} - {""}) < 2
    on_trust = kind == "run" and rules.suited_runs and len(naturals) > 1 and may_match
    contract = Contract((Part(kind, size or min(meld_sizes(kind, rules), default=3), or_more=not size),))
    verdict = check_melds(
        [cards], contract, replace(rules, suited_runs=False) if on_trust else rules, players=players
    )
    if not verdict.legal:
        opening = "may be" if verdict.undecided else "is not"
        asked = f"{kind} of {size}" if size else kind
        faults = " ".join(fault.message for fault in verdict.faults)
        return Example(
            cards,
            None,
            f"{capital(card_names(cards))} {opening} a legal {asked}. {faults}",
            verdict.undecided,
        )
    (meld,) = verdict.melds
    pairs = zip(meld.cards, meld.reading, strict=True)
    wilds = [
        f" The {card.name} stands for {Card(real.rank).a_name}."
        for card, real in pairs
        if rules.is_wild(card)
    ]
    proviso = ", if it is all one suit" if on_trust else ""
    return Example(
        cards,
        meld,
        f"{capital(card_names(cards))} is a legal {meld.words}{proviso}.{''.join(dict.fromkeys(wilds))}",
    )


def a_wild(rules: Rules) -> Card | None:
    return next((card_for(key) for key in (JOKER, *CARD_KEYS) if key in rules.wild), None)


def example(text: str, rules: Rules) -> Example | None:
    """From text such as "run 5 6 * 8". None if it needs a wild and the rules have none, or cannot be told."""
    kind, _, words = text.partition(" ")
    if "*" in words and not rules.wild:
        return None
    cards = tuple(_plain(card, rules) for card in load_cards(words.replace("*", str(a_wild(rules)))))
    found = judged(cards, "set" if kind == "set" else "run", rules, size=len(cards))
    return None if found.undecided else found


def _plain(card: Card, rules: Rules) -> Card:
    """In the colour that is not wild, where that matters."""
    if not rules.may_be_wild(card):
        return card
    return next(one for one in in_each_colour(card.rank) if not rules.is_wild(one))


def shortest_meld(kind: Kind, rules: Rules) -> Cards:
    """A short, legal meld of a size that the contracts ask for, for a newcomer. Empty if none is found."""
    sizes = meld_sizes(kind, rules)
    size = max(next((size for size in sizes if size > 2), sizes[0]), rules.min_naturals)
    contract = Contract((Part(kind, size),))
    plainest = sorted(_candidates(kind, size, rules), key=lambda cards: sum(map(rules.is_wild, cards)))
    legal = (cards for cards in plainest if check_melds([cards], contract, rules).legal)
    return next(legal, ())


def _candidates(kind: Kind, size: int, rules: Rules) -> Iterator[Cards]:
    if kind == "run":
        spans = run_spans(rules.ace, size)
        rows = [spans[start] for start in sorted(spans, key=lambda start: abs(start - 4))]
        patterns = ["H", "S"] if rules.suited_runs else ["HSDC", "SHCD"]
    elif kind == "set":
        rows, patterns = [(rank,) * size for rank in ("Q", *RANKS)], ["HSDC", "HD", "SC"]
    else:
        naturals = [rank for rank in _SCATTERED if rank not in rules.wild]
        rows, patterns = (
            [tuple(islice(cycle(naturals), size))],
            ["HD", "SC"] if kind == "colour" else ["H", "S"],
        )
    for ranks, suits in product(rows, patterns):
        cards = tuple(Card(rank, suit) for rank, suit in zip(ranks, cycle(suits)))
        yield cards
        if JOKER in rules.wild:  # for a meld that is longer than the pack allows without one
            yield from ((*cards[:-jokers], *[Card(JOKER)] * jokers) for jokers in range(1, min(size, 5)))
