"""Melds, and the ways in which a group of cards can be read as one.

A *reading* says what each card stands for. Wilds allow several: `5 6 7 JK` is a run from 5 to 8, or from 4
to 7. A contract is legal if any reading is, so `readings` gives all those of one group, and `read_together`
picks one for each group such that no two melds clash.

For runs, a *span* is the ranks from one end to the other, and a *layout* is the cards in that order.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from referee.base.english import listing
from referee.cards.card import JOKER, RANKS, SUITS, Card, Cards
from referee.melds.suits import MARK_NAMES, has_own_suit_rule, mark_for, shared_suits
from referee.rules.contracts import Kind, run_spans
from referee.rules.rule_set import Rules

GAP = Card("_")  # an empty place in a run on the table, or in a meld that a player is collecting
_PLAIN_CARDS = {rank: Card(rank) for rank in RANKS}


@dataclass(frozen=True, slots=True)
class Meld:
    """Some cards with one reading: `cards[i]` stands for `reading[i]`. A run is in rising order.

    In a meld of one colour or suit, where any rank would do, a wild reads as the first natural card.
    """

    kind: Kind
    cards: Cards
    reading: Cards
    start: int  # the index in RANKS of a set's rank, or of a run's lowest card
    suit: str | None = None  # or the colour; "" if it matters but was not given, and None if any would do
    is_extra: bool = False  # it is no part of the contract, and so clashes with nothing

    @property
    def ignores_rank(self) -> bool:
        return self.kind in ("colour", "suit")

    @property
    def gaps(self) -> Cards:
        """The cards that the meld is missing."""
        return tuple(real for card, real in zip(self.cards, self.reading, strict=True) if card == GAP)

    @property
    def words(self) -> str:
        """The meld as part of a sentence: "set of kings", or "run from 4 to 9 with no 8"."""
        if self.ignores_rank and self.suit:
            return f"meld of {MARK_NAMES[self.suit]}"
        if self.ignores_rank:
            return f"meld of one {self.kind}"
        low = Card(self.reading[0].rank)
        if self.kind == "set":
            return f"set of {low.names}"
        high = Card(self.reading[-1].rank)
        words = f"run from {low.name} to {high.name}"
        if self.gaps:
            missing = [Card(card.rank).name for card in self.gaps]
            words += f" with no {listing(missing, 'or')}"
        return words

    def is_gap(self, at: int) -> bool:
        return self.cards[at] == GAP

    def is_unstarted(self, rules: Rules) -> bool:
        """Has it only wilds and gaps, so that it could yet be of any rank or suit?"""
        return all(card == GAP or rules.is_wild(card) for card in self.cards)


def naturals_in(cards: Iterable[Card], rules: Rules) -> list[Card]:
    return [card for card in cards if not rules.is_wild(card)]


def wilds_in(cards: Iterable[Card], rules: Rules) -> list[Card]:
    return [card for card in cards if rules.is_wild(card)]


def readings(cards: Cards, kind: Kind, rules: Rules) -> Iterator[Meld]:
    """Every reading of the cards as a meld of this kind, the likeliest first.

    The meld's size and its number of wilds are not checked, since those limits hold only when it is laid.
    """
    naturals = naturals_in(cards, rules)
    match kind:
        case "set":
            return _set_readings(cards, naturals, rules)
        case "run":
            return _run_readings(cards, naturals, rules)
        case "colour" | "suit":
            return _colour_or_suit_readings(cards, naturals, kind, rules)


def _set_readings(cards: Cards, naturals: list[Card], rules: Rules) -> Iterator[Meld]:
    ranks = list({card.rank for card in naturals})
    if len(ranks) > 1:
        return
    if not ranks:
        # Wilds alone can be a set of anything, but three twos are most likely meant as twos.
        own_ranks = [card.rank for card in cards]
        ranks = list(dict.fromkeys([*own_ranks, *RANKS]))
    for rank in ranks:
        if rank in RANKS:  # There is no set of jokers.
            reading = [_PLAIN_CARDS[rank] if rules.is_wild(card) else card for card in cards]
            yield Meld("set", cards, tuple(reading), RANKS.index(rank))


def _colour_or_suit_readings(cards: Cards, naturals: list[Card], kind: Kind, rules: Rules) -> Iterator[Meld]:
    if not naturals:
        yield Meld(kind, cards, cards, 0, None)
        return
    if any(card.rank == JOKER for card in naturals):
        return
    marks = [mark_for(card, kind) for card in naturals]
    if _is_one_mark(marks):
        reading = tuple(naturals[0] if rules.is_wild(card) else card for card in cards)
        yield Meld(kind, cards, reading, 0, marks[0])


def _is_one_mark(marks: list[str]) -> bool:
    """Are these sure to be the same suit or colour? A mark that was not given is safe only on its own."""
    return len(set(marks)) == 1 and marks.count("") <= 1


def _run_readings(cards: Cards, naturals: list[Card], rules: Rules) -> Iterator[Meld]:
    suit = None
    if rules.suited_runs and naturals:
        if not _is_one_mark([card.suit for card in naturals]):
            return
        suit = naturals[0].suit
    spans = fitting_spans([card.rank for card in naturals], rules.ace, len(cards))
    highest_first = dict(reversed(spans.items()))

    # The likeliest readings keep the cards in the order of entry, whether that is rising or falling.
    for layout in (cards, cards[::-1]):
        for start, span in list(highest_first.items()):
            if _is_in_order(layout, span, rules) and not has_barred_wilds(layout, rules):
                del highest_first[start]
                yield run_of(layout, start, suit, rules)

    # The others move cards about. Taking the highest span first puts spare wilds at the top of the run.
    for start, span in highest_first.items():
        for layout in layouts(cards, span, rules):
            if not has_barred_wilds(layout, rules):
                yield run_of(layout, start, suit, rules)
                break


def _is_in_order(layout: Cards, span: Sequence[str], rules: Rules) -> bool:
    return all(card.rank == rank or rules.is_wild(card) for card, rank in zip(layout, span, strict=True))


def fitting_spans(ranks: Sequence[str], ace: str, length: int) -> dict[int, tuple[str, ...]]:
    """The spans of this length that have a place for each of these ranks, by where they start."""
    distinct = set(ranks)
    repeats = len(ranks) - len(distinct)
    if has_ace_at_each_end(ranks, length):
        repeats -= 1
    if repeats:
        return {}
    return {start: span for start, span in run_spans(ace, length).items() if distinct.issubset(span)}


def has_ace_at_each_end(ranks: Sequence[str], length: int) -> bool:
    """Only the longest run of all may hold a rank twice."""
    return length == 14 and ranks.count("A") == 2


def has_barred_wilds(layout: Cards, rules: Rules) -> bool:
    """Are two wilds side by side in this run, where the rules forbid it?"""
    if rules.adjacent_wilds:
        return False
    is_wild = map(rules.is_wild, layout)
    return any(left and right for left, right in pairwise(is_wild))


def layouts(cards: Cards, span: Sequence[str], rules: Rules) -> Iterator[Cards]:
    """The ways to lay the cards along the span. There are two only if it has an ace at each end."""
    yield arrange(cards, span, rules)
    if span.count("A") == 2:
        from_the_top = arrange(cards, span[::-1], rules)
        yield from_the_top[::-1]


def arrange(cards: Cards, span: Sequence[str], rules: Rules) -> Cards:
    """Put each card in the place of its own rank, and wilds in the places that remain.

    Naturals have first call on a place. After them, a wild two stands for itself if it can.
    """
    loose = naturals_in(cards, rules) + wilds_in(cards, rules)
    places: list[Card | None] = []
    for rank in span:
        for at, card in enumerate(loose):
            if card.rank == rank:
                places.append(loose.pop(at))
                break
        else:
            places.append(None)
    return tuple(card or loose.pop(0) for card in places)


def run_of(layout: Cards, start: int, suit: str | None, rules: Rules) -> Meld:
    """The run that has these cards in this order, with the lowest at `RANKS[start]`."""
    reading = []
    for at, card in enumerate(layout, start):
        if rules.is_wild(card) or card is GAP:
            reading.append(Card(RANKS[at % 13], suit or ""))
        else:
            reading.append(card)
    return Meld("run", layout, tuple(reading), start, suit)


def read_together(groups: Sequence[tuple[Cards, Kind]], rules: Rules) -> tuple[Meld, ...] | None:
    """One reading of each group such that no two clash, or None if there is no such choice."""
    if has_own_suit_rule(rules):
        runs = [cards for cards, kind in groups if kind == "run"]
        if len(runs) > len(SUITS):
            return None
    elif rules.same_rank_sets and rules.touching_runs:  # Nothing can clash under these rules.
        return _likeliest_readings(groups, rules)
    options = [list(readings(cards, kind, rules)) for cards, kind in groups]
    return _choose_readings(options, rules)


def _likeliest_readings(groups: Sequence[tuple[Cards, Kind]], rules: Rules) -> tuple[Meld, ...] | None:
    melds = []
    for cards, kind in groups:
        meld = next(readings(cards, kind, rules), None)
        if meld is None:
            return None
        melds.append(meld)
    return tuple(melds)


def _choose_readings(options: list[list[Meld]], rules: Rules) -> tuple[Meld, ...] | None:
    """Try each reading of the first group, against those of the later groups that do not clash with it."""
    if not options:
        return ()
    if not all(options):
        return None
    for meld in options[0]:
        remaining = []
        for later in options[1:]:
            remaining.append([other for other in later if not _is_clash(meld, other, rules)])
        chosen = _choose_readings(remaining, rules)
        if chosen is not None:
            return (meld, *chosen)
    return None


def other_readings(meld: Meld, beside: Sequence[Meld], rules: Rules) -> list[Meld]:
    """How else the meld's wilds could be read, lowest first, without clashing with the melds beside it."""
    others = []
    for reading in readings(meld.cards, meld.kind, rules):
        other = replace(reading, is_extra=meld.is_extra)
        if other.start != meld.start and not any(_is_clash(other, laid, rules) for laid in beside):
            others.append(other)
    return sorted(others, key=lambda other: other.start)


def _is_clash(one: Meld, other: Meld, rules: Rules) -> bool:
    """Do the rules forbid these two in one contract? A suit that was not given counts as the same suit."""
    if one.kind != other.kind or one.is_extra or other.is_extra:
        return False
    if one.kind == "set":
        return not rules.same_rank_sets and one.start == other.start
    if has_own_suit_rule(rules):
        return _can_share_a_suit(one, other, rules)
    if rules.touching_runs:
        return False
    if rules.suited_runs and not _can_share_a_suit(one, other, rules):
        return False
    return _is_just_below(one, other, rules) or _is_just_below(other, one, rules)


def _is_just_below(lower: Meld, upper: Meld, rules: Rules) -> bool:
    """Does one run start on the very next card after the other's end? Runs that overlap do not touch."""
    between = upper.start - (lower.start + len(lower.cards))
    if rules.ace == "wrap":  # The ranks form a ring, on which runs of over 13 cards in all must overlap.
        return between % 13 == 0 and len(lower.cards) + len(upper.cards) <= 13
    return between == 0


def _can_share_a_suit(one: Meld, other: Meld, rules: Rules) -> bool:
    if one.suit is None or other.suit is None:  # A run of wilds alone can always be read in another suit.
        return False
    if one.suit and other.suit:
        return one.suit == other.suit
    return bool(shared_suits(naturals_in(one.cards + other.cards, rules)))
