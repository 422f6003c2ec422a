"""Tell a player what a meld on the table has room for, and what its wilds stand for."""

from referee.base.english import listing
from referee.cards.card import RANKS, Card, card_for
from referee.melds.colourings import natural_form
from referee.melds.placing import can_swap, start_below, ways_to_add, ways_to_lay
from referee.melds.readings import Meld, wilds_in
from referee.melds.suits import MARK_NAMES
from referee.rules.contracts import run_spans
from referee.rules.rule_set import Rules


def describe_room(meld: Meld, rules: Rules) -> list[str]:
    """Sentences that say what can be added to the meld, and then what cannot."""
    if meld.ignores_rank:
        return _room_in_colour_or_suit(meld, rules)
    cards = additions(meld, rules)
    can_take_wild = _can_take_wild(meld, rules)
    names = [natural_form(card, rules).a_name for card in cards if not rules.is_wild(card)]
    if can_take_wild:
        names.append("a wild")

    sentences = []
    if names:
        sentences.append(f"You can add {listing(names, 'or')}.")
    if not cards:
        sentences.append("This run is complete: nothing can be added.")
    elif rules.wild and not can_take_wild:
        sentences.append("A wild cannot be added, as it would be beside another.")
    if meld.kind == "run" and cards:
        sentences += _closed_ends(meld, rules)
    if meld.kind == "run" and meld.suit == "":
        sentences.append("The card must be of the run's suit.")
    # Two jokers in a set would give the same sentence twice.
    about_wilds = [describe_stand_in(wild, real, meld, rules) for wild, real in stand_ins(meld, rules)]
    return sentences + list(dict.fromkeys(about_wilds))


def _room_in_colour_or_suit(meld: Meld, rules: Rules) -> list[str]:
    which = MARK_NAMES[meld.suit].removesuffix("s") if meld.suit else f"card of the meld’s {meld.kind}"
    if rules.wild:
        which += ", or a wild"
    sentences = [f"You can add any {which}."]
    if can_swap(meld, rules) and wilds_in(meld.cards, rules):
        sentences.append("Such a card may replace a wild.")
    return sentences


def additions(meld: Meld, rules: Rules) -> list[Card]:
    """The cards that could be laid off next on a set or run. A wild can stand in for any of them."""
    if meld.kind == "set":
        return [Card(RANKS[meld.start])]
    longer = run_spans(rules.ace, len(meld.cards) + 1)
    lower_start = start_below(meld, 1, rules)
    ends = []
    if lower_start in longer:
        ends.append(longer[lower_start][0])
    if meld.start in longer:
        ends.append(longer[meld.start][-1])
    gaps = [card.rank for card in meld.gaps]
    ranks = ends[:1] + gaps + ends[1:]
    return [Card(rank, meld.suit or "") for rank in dict.fromkeys(ranks)]


def _can_take_wild(meld: Meld, rules: Rules) -> bool:
    if not rules.wild:
        return False
    if meld.kind == "set":
        return True
    any_wild = card_for(min(rules.wild))
    return bool(ways_to_add(meld, (any_wild,), rules))


def _closed_ends(run: Meld, rules: Rules) -> list[str]:
    """A sentence for each end of the run that has gone as far as the ace allows."""
    if rules.ace == "wrap":
        return []
    # Counted as `start` is, a low ace is at 0, a king at 12 and a high ace at 13.
    lowest = 1 if rules.ace == "high" else 0
    highest = 12 if rules.ace == "low" else 13
    sentences = []
    if run.start == lowest:
        sentences.append(f"Nothing goes below the {Card(run.reading[0].rank).name}.")
    if run.start + len(run.cards) - 1 == highest:
        sentences.append(f"Nothing goes above the {Card(run.reading[-1].rank).name}.")
    return sentences


def stand_ins(meld: Meld, rules: Rules) -> list[tuple[Card, Card]]:
    """Each wild that stands for a natural card, with that card."""
    pairs = zip(meld.cards, meld.reading, strict=True)
    return [(card, real) for card, real in pairs if rules.is_wild(card) and not rules.is_wild(real)]


def describe_stand_in(wild: Card, real: Card, meld: Meld, rules: Rules) -> str:
    """Say what the wild stands for, and what becomes of it if somebody has the real card."""
    natural = natural_form(real, rules)
    if not can_swap(meld, rules):
        fate = "stays there"
    elif rules.swap_wilds != "slide":
        fate = f"the real {natural.name} may replace it"
    elif _can_take(meld, natural, rules):
        fate = f"slides to an end if the real {natural.name} is added"
    else:
        fate = "has no room to slide"
    return f"The {wild.name} stands for {real.a_name}, and {fate}."


def _can_take(run: Meld, card: Card, rules: Rules) -> bool:
    ways, _ = ways_to_lay(run, (card,), rules)
    return bool(ways)
