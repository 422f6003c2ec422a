"""Cards in words: example melds, a verdict with no contract in mind, and what is amiss with a hand."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice, product

from referee.base.english import capital, plural, uncapital
from referee.cards.card import JOKER, RANKS, Card, Cards, card_for, card_names, in_each_colour, load_cards
from referee.game.deciding.laying_down import Miscount
from referee.melds.checker import check_melds
from referee.melds.readings import Meld, naturals_in
from referee.rules.contracts import SHORTEST_EXTRA, Contract, Kind, Part, run_spans
from referee.rules.keys import CARD_KEYS
from referee.rules.rule_set import Rules
from referee.wording.of_rules import meld_sizes

# Ranks in an order that nobody could mistake for a run.
_SCATTERED_RANKS = ("3", "9", "K", "5", "J", "7", "A", "4", "Q", "8", "6", "10", "2")
_MOST_JOKERS_IN_AN_EXAMPLE = 4


@dataclass(frozen=True)
class Example:
    """Some cards, and the verdict on them as one meld."""

    cards: Cards
    meld: Meld | None  # how they read, if they are legal
    text: str
    undecided: bool = False  # it hangs on a suit that was not given


def judge(
    cards: Cards, kind: Kind | None, rules: Rules, players: int = 4, size: int | None = None
) -> Example:
    """Check the cards as one meld, and put the verdict into words.

    With no `kind`, they are taken as whichever of a set and a run they look more like. With no `size`, they
    need be only as long as the shortest such meld in the contracts, or as an extra meld where those are
    allowed. A run whose suits were not given is judged as if they matched, and the verdict says so.
    """
    naturals = naturals_in(cards, rules)
    kind = kind or _likelier_kind(naturals)
    sizes = meld_sizes(kind, rules)
    if rules.extra_melds and kind in ("set", "run"):
        sizes.append(SHORTEST_EXTRA)
    shortest = min(sizes, default=3)
    part = Part(kind, size) if size else Part(kind, shortest, or_more=True)

    suits_on_trust = kind == "run" and rules.suited_runs and _could_be_any_one_suit(naturals)
    checked_by = replace(rules, suited_runs=False) if suits_on_trust else rules
    verdict = check_melds([cards], Contract((part,)), checked_by, players=players)

    subject = capital(card_names(cards))
    if not verdict.legal:
        verb = "may be" if verdict.undecided else "is not"
        asked = f"{kind} of {size}" if size else kind
        faults = " ".join(fault.message for fault in verdict.faults)
        return Example(
            cards, None, f"{subject} {verb} a legal {asked}: {uncapital(faults)}", verdict.undecided
        )

    (meld,) = verdict.melds
    proviso = ", if it is all one suit" if suits_on_trust else ""
    sentences = [f"{subject} is a legal {meld.words}{proviso}.", *_what_wilds_stand_for(meld, rules)]
    return Example(cards, meld, " ".join(sentences))


def _likelier_kind(naturals: Sequence[Card]) -> Kind:
    """A set if about half of the cards or more repeat a rank, and otherwise a run."""
    ranks = {card.rank for card in naturals}
    return "set" if 2 * len(ranks) <= len(naturals) + 1 else "run"


def _could_be_any_one_suit(naturals: Sequence[Card]) -> bool:
    """Are there several cards, none with a suit, and no two of different colours?"""
    colours = {card.colour for card in naturals if card.colour}
    return len(naturals) > 1 and len(colours) < 2 and not any(card.suit for card in naturals)


def _what_wilds_stand_for(meld: Meld, rules: Rules) -> list[str]:
    sentences = []
    for card, real in zip(meld.cards, meld.reading, strict=True):
        sentence = f"The {card.name} stands for {Card(real.rank).a_name}."
        if rules.is_wild(card) and sentence not in sentences:
            sentences.append(sentence)
    return sentences


def typical_wild(rules: Rules) -> Card | None:
    """A card to stand for "a wild": the joker if it is one, or else the lowest, or None if none is wild."""
    for key in (JOKER, *CARD_KEYS):
        if key in rules.wild:
            return card_for(key)
    return None


def example(text: str, rules: Rules) -> Example | None:
    """Judge an example written as in questions/topics/, such as "run 5 6 * 8", where * is a wild.

    Returns None if it needs a wild and the rules have none, or if it has no certain verdict.
    """
    kind, _, written = text.partition(" ")
    if "*" in written and not rules.wild:
        return None
    written = written.replace("*", str(typical_wild(rules)))
    cards = tuple(_in_natural_colour(card, rules) for card in load_cards(written))
    judged = judge(cards, "set" if kind == "set" else "run", rules, size=len(cards))
    return None if judged.undecided else judged


def _in_natural_colour(card: Card, rules: Rules) -> Card:
    """Give a card the colour that is not wild, if it has no colour and one of its colours is wild."""
    if not rules.may_be_wild(card):
        return card
    return next(coloured for coloured in in_each_colour(card.rank) if not rules.is_wild(coloured))


def shortest_meld(kind: Kind, rules: Rules) -> Cards:
    """A short, legal meld to show a newcomer, with as few wilds as can be. It is empty if none is found."""
    sizes = meld_sizes(kind, rules) or [SHORTEST_EXTRA]
    # A pair does not show what a meld looks like, so a longer size is used if the contracts have one.
    size = min((size for size in sizes if size > 2), default=sizes[0])
    size = max(size, rules.min_naturals)
    contract = Contract((Part(kind, size),))

    def count_wilds(cards: Cards) -> int:
        return len(cards) - len(naturals_in(cards, rules))

    for cards in sorted(_candidates(kind, size, rules), key=count_wilds):
        if check_melds([cards], contract, rules).legal:
            return cards
    return ()


def _candidates(kind: Kind, size: int, rules: Rules) -> Iterator[Cards]:
    """Melds that may be legal, with the most ordinary-looking first."""
    for ranks, suits in product(_candidate_ranks(kind, size, rules), _suit_patterns(kind, rules)):
        cards = tuple(Card(rank, suit) for rank, suit in zip(ranks, cycle(suits)))
        yield cards
        # The meld may be longer than the pack allows without jokers.
        if JOKER in rules.wild:
            for jokers in range(1, min(size - 1, _MOST_JOKERS_IN_AN_EXAMPLE) + 1):
                yield cards[:-jokers] + (Card(JOKER),) * jokers


def _candidate_ranks(kind: Kind, size: int, rules: Rules) -> list[tuple[str, ...]]:
    if kind == "run":
        spans = run_spans(rules.ace, size)
        five = RANKS.index("5")
        starts = sorted(spans, key=lambda start: abs(start - five))
        return [spans[start] for start in starts]
    if kind == "set":
        return [(rank,) * size for rank in ("Q", *RANKS)]
    natural_ranks = [rank for rank in _SCATTERED_RANKS if rank not in rules.wild]
    return [tuple(islice(cycle(natural_ranks), size))]


def _suit_patterns(kind: Kind, rules: Rules) -> list[str]:
    """Suits to repeat along a meld. There is a choice, because one colour of a rank may be wild."""
    if kind == "set":
        return ["HSDC", "HD", "SC"]
    if kind == "colour":
        return ["HD", "SC"]
    if kind == "run" and not rules.suited_runs:
        return ["HSDC", "SHCD"]
    return ["H", "S"]


def miscount_words(miscount: Miscount, name: str) -> str:
    """Say how many cards the player should hold, how many were entered, and what may explain it."""
    holds = f"{name} should hold {plural(miscount.held, 'card')} after the draw"
    if miscount.is_down:
        holds = f"With the contract down, {name} can hold {plural(miscount.held, 'card')} at most"
    if not miscount.is_too_many:
        cause = " Was Buy tapped by mistake?" if miscount.fits_fewer_buys else ""
        return f"{holds}, and this contract takes them all. You entered {miscount.entered}.{cause}"
    words = f"{holds}, and you entered {miscount.entered}."
    if miscount.untapped_buys == 1:
        return f"{words} Was there a buy that nobody tapped?"
    if miscount.untapped_buys:
        return f"{words} Were there {miscount.untapped_buys} buys that nobody tapped?"
    return words
