"""Say what is wrong with one group of cards: its shape, its size, its wilds, or cards not in the pack.

Faults between two melds belong to `checker`, and those of a card that will not lay off to `layoffs`.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from referee.base.english import capital, listing, plural
from referee.cards.card import JOKER, RANKS, SUITS, Card, Cards, in_each_colour
from referee.melds.readings import (
    fitting_spans,
    has_ace_at_each_end,
    has_barred_wilds,
    layouts,
    naturals_in,
    readings,
    wilds_in,
)
from referee.melds.suits import MARK_NAMES, mark_for, strays
from referee.melds.verdicts import Fault, card_listing, mark_question
from referee.rules.contracts import Kind, Part
from referee.rules.rule_set import Rules


def pack_faults(cards: Sequence[Card], rules: Rules, players: int) -> list[Fault]:
    """A fault for each card of which more copies were entered than the pack holds."""
    pack = rules.pack(players)
    by_rank: dict[str, list[Card]] = {}
    for card in cards:
        by_rank.setdefault(card.rank, []).append(card)
    faults = []
    for rank, copies in by_rank.items():
        most = pack.jokers if rank == JOKER else 4 * pack.decks
        if len(copies) > most:
            faults.append(_not_in_pack_fault(Card(rank), tuple(copies), most))
        elif len(copies) > pack.decks:
            faults += _identical_card_faults(rank, copies, pack.decks)
    return faults


def _identical_card_faults(rank: str, copies: list[Card], decks: int) -> Iterator[Fault]:
    """The pack has enough of this rank, but it may not have enough in one suit or colour."""
    for suit in SUITS:
        same = tuple(card for card in copies if card.suit == suit)
        if len(same) > decks:
            yield _not_in_pack_fault(Card(rank, suit), same, decks)
    for coloured in in_each_colour(rank):
        same = tuple(card for card in copies if card.colour == coloured.colour)
        # If all of them have a suit, then one suit has too many, and that has been said.
        if len(same) > 2 * decks and coloured in same:
            yield _not_in_pack_fault(coloured, same, 2 * decks)


def _not_in_pack_fault(card: Card, copies: Cards, most: int) -> Fault:
    if most == 0:
        held = f"no {card.names}"
    elif most == 1:
        held = f"only 1 {card.name}"
    else:
        held = f"only {most} {card.names}"
    return Fault("not-in-pack", f"The pack has {held}, and you entered {len(copies)}.", copies)


def group_faults(cards: Cards, part: Part, rules: Rules) -> list[Fault]:
    """Everything that keeps these cards from being this part of a contract."""
    return [
        *shape_faults(cards, part.kind, rules),
        *_size_faults(cards, part, rules),
        *_wild_faults(cards, rules),
    ]


def is_within_limits(cards: Cards, part: Part, rules: Rules) -> bool:
    """Are the size and the number of wilds right for this part?"""
    return not any(_size_faults(cards, part, rules)) and not any(_wild_faults(cards, rules))


def is_like_a_set(cards: Cards, rules: Rules) -> bool:
    """Were these cards probably meant as a set? Most of the naturals then share a rank."""
    copies = Counter(card.rank for card in naturals_in(cards, rules))
    most = max(copies.values(), default=0)
    return most > 1 and 2 * most > copies.total()


def _size_faults(cards: Cards, part: Part, rules: Rules) -> Iterator[Fault]:
    noun = "meld" if part.ignores_rank else part.kind
    if len(cards) < part.size:
        yield Fault("too-short", f"This {noun} needs {part.size} cards, and has only {len(cards)}.", cards)
    elif len(cards) > part.size and not rules.can_grow(part):
        message = f"This {noun} must have exactly {part.size} cards when first laid, not {len(cards)}."
        yield Fault("too-long", message, cards)


def _wild_faults(cards: Cards, rules: Rules) -> Iterator[Fault]:
    wilds = wilds_in(cards, rules)
    naturals = len(cards) - len(wilds)
    if naturals < rules.min_naturals:
        needs = plural(rules.min_naturals, "natural card")
        yield Fault("too-few-naturals", f"A meld needs {needs}, and this has {naturals or 'none'}.", cards)
    message = _wild_limit_message(len(wilds), naturals, rules)
    if message:
        yield Fault("too-many-wilds", message, tuple(wilds))


def _wild_limit_message(wilds: int, naturals: int, rules: Rules) -> str | None:
    match rules.wild_limit:
        case "none" if wilds > 0:
            return f"A meld may have no wilds, and this has {wilds}."
        case "one" if wilds > 1:
            return f"A meld may have only one wild, and this has {wilds}."
        case "half" if wilds > naturals:
            return f"A meld may not have more wilds than natural cards, and this has {wilds} to {naturals}."
        case "under-half" if wilds >= naturals:
            return f"A meld needs more natural cards than wilds, and this has {naturals} to {wilds}."
    return None


def shape_faults(cards: Cards, kind: Kind, rules: Rules) -> Iterator[Fault]:
    """Why the ranks and suits of these cards do not make a meld of this kind, whatever size it should be."""
    naturals = naturals_in(cards, rules)
    jokers = tuple(card for card in naturals if card.rank == JOKER)
    if jokers:
        yield Fault("joker-not-wild", "Jokers are not wild here, so they cannot be melded.", jokers)
    # Sorting keeps the order of entry from deciding which cards are blamed.
    naturals = [card for card in naturals if card.rank != JOKER]
    naturals.sort(key=lambda card: (RANKS.index(card.rank), card))
    match kind:
        case "set":
            yield from _set_faults(cards, naturals, rules)
        case "run":
            yield from _run_faults(cards, naturals, rules)
        case "colour" | "suit":
            yield from _suit_faults(naturals, kind)


def _set_faults(cards: Cards, naturals: list[Card], rules: Rules) -> Iterator[Fault]:
    ranks = Counter(card.rank for card in naturals)
    if len(ranks) <= 1:
        return
    if len(cards) > 2 and any(readings(cards, "run", rules)):
        yield Fault("wrong-kind", "These cards are a run, where the contract asks for a set.", cards)
        return
    rank = _commonest(ranks)
    odd = tuple(card for card in naturals if card.rank != rank)
    verb = "does" if len({card.name for card in odd}) == 1 else "do"
    message = f"{capital(card_listing(odd))} {verb} not belong in a set of {Card(rank).names}."
    yield Fault("mixed-ranks", message, odd)


def _run_faults(cards: Cards, naturals: list[Card], rules: Rules) -> Iterator[Fault]:
    if len(naturals) > 2 and len({card.rank for card in naturals}) == 1:
        yield Fault("wrong-kind", "These cards are a set, where the contract asks for a run.", cards)
        return
    if rules.suited_runs:
        yield from _suit_faults(naturals, "run")
    yield from _sequence_faults(cards, naturals, rules)


def _suit_faults(naturals: list[Card], kind: Kind) -> Iterator[Fault]:
    """Blame the cards that differ from the commonest suit or colour, or else ask for what was not given."""
    marks = [mark_for(card, kind) for card in naturals]
    # If no suit is known, colours can still show that the suits must differ.
    known = [mark for mark in marks if mark] or [card.colour for card in naturals if card.colour]
    commonest = _commonest(Counter(known)) if known else ""
    odd = strays(naturals, commonest)
    if odd:
        rule = "A run must be one suit" if kind == "run" else f"This meld must be one {kind}"
        yield Fault(
            "mixed-suits", f"{rule}, so {card_listing(odd)} cannot join {MARK_NAMES[commonest]}.", odd
        )
    elif len(naturals) > 1 and "" in marks:
        yield mark_question(naturals, kind)


def _commonest(counts: Counter[str]) -> str:
    return max(counts, key=lambda key: counts[key])


def _sequence_faults(cards: Cards, naturals: list[Card], rules: Rules) -> Iterator[Fault]:
    """Why these cards cannot lie in consecutive places."""
    if len(cards) > rules.longest_run:
        message = f"The longest run has {rules.longest_run} cards, and this has {len(cards)}."
        yield Fault("too-long", message, cards)
        return
    ranks = [card.rank for card in naturals]
    spans = fitting_spans(ranks, rules.ace, len(cards))
    if spans:
        if not any(_can_keep_wilds_apart(cards, span, rules) for span in spans.values()):
            yield adjacent_wilds_fault(cards, rules)
        return

    distinct = list(dict.fromkeys(ranks))
    repeated = {rank for rank in distinct if ranks.count(rank) > 1}
    wilds = len(wilds_in(cards, rules))
    length = len(distinct) + wilds  # A repeat has its own fault, so it neither fills a gap nor adds length.
    if has_ace_at_each_end(ranks, len(cards)):
        repeated.remove("A")
        length += 1
    if repeated:
        copies = tuple(card for card in naturals if card.rank in repeated)
        names = card_listing(Card(card.rank) for card in copies)
        yield Fault("repeated-rank", f"A run has each rank once, and this repeats {names}.", copies)

    if fitting_spans(distinct, rules.ace, length):
        return
    if rules.ace != "either" and fitting_spans(distinct, "either", length):
        place = "above the king" if rules.ace == "high" else "below the 2"
        aces = tuple(card for card in naturals if card.rank == "A")
        yield Fault("ace-position", f"Aces are {rules.ace} here: an ace goes only {place}.", aces)
    elif _is_meant_through_the_ace(distinct, length, rules):
        corner = tuple(card for card in naturals if card.rank in ("K", "A", "2", "3"))
        yield Fault("through-ace", "A run cannot pass through the ace.", corner or cards)
    else:
        yield _gap_fault(naturals, wilds, rules)


def _can_keep_wilds_apart(cards: Cards, span: Sequence[str], rules: Rules) -> bool:
    """Can the cards lie along the span with no wilds side by side, if the rules care?"""
    if rules.adjacent_wilds:
        return True
    return any(not has_barred_wilds(layout, rules) for layout in layouts(cards, span, rules))


def adjacent_wilds_fault(cards: Cards, rules: Rules) -> Fault:
    message = "Two wilds cannot be side by side in a run, and there is no way to keep these apart."
    return Fault("adjacent-wilds", message, tuple(wilds_in(cards, rules)))


def _is_meant_through_the_ace(ranks: list[str], length: int, rules: Rules) -> bool:
    """Do these ranks lie closer together around the ace than in any run that the rules allow?

    Without an ace among them, the run around it must also be at most one card short.
    """
    around = len(_shortest_span(ranks, "wrap"))
    allowed = len(_shortest_span(ranks, rules.ace))
    return around < allowed and ("A" in ranks or around <= length + 1)


def _shortest_span(ranks: list[str], ace: str) -> tuple[str, ...]:
    """The shortest span that holds these different ranks. One of thirteen always does."""
    for length in range(2, 14):
        spans = fitting_spans(ranks, ace, length)
        if spans:
            break
    return spans[min(spans)]


def _gap_fault(naturals: list[Card], wilds: int, rules: Rules) -> Fault:
    """Name the cards that the run lacks, and blame those on either side of each gap."""
    ranks = list({card.rank for card in naturals})
    span = _shortest_span(ranks, rules.ace)
    gaps = [at for at, rank in enumerate(span) if rank not in ranks]
    beside_a_gap = {span[at - 1] for at in gaps} | {span[at + 1] for at in gaps}
    lacks = f"{len(gaps)} cards" if len(gaps) > 4 else listing(Card(span[at]).a_name for at in gaps)
    cover = f"only {plural(wilds, 'wild')}" if wilds else "no wild"
    message = f"From {Card(span[0]).name} to {Card(span[-1]).name} this run lacks {lacks}, and has {cover}."
    return Fault("gap", message, tuple(card for card in naturals if card.rank in beside_a_gap))
