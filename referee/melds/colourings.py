"""Judge cards that were entered with no colour, where only one colour of their rank is wild.

If black twos are wild, a bare "2" is *doubtful*: it may be wild or natural. Often that makes no difference,
and the player should not be asked. So the cards are judged under every *colouring*, which is a supposed
colour for each doubtful card, and the player is asked only if the verdicts disagree.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, product

from referee.base.english import listing
from referee.cards.card import JOKER, RANKS, Card, Cards, card_for, in_each_colour
from referee.melds.readings import Meld
from referee.melds.verdicts import Fault, Miss, Verdict, colour_question, illegal_verdict
from referee.rules.rule_set import Rules

_MOST_COLOURINGS = 64  # With more than this, asking the player is quicker than trying them all.


def doubtful_cards(cards: Sequence[Card], rules: Rules) -> Cards:
    """The cards that have no colour, although their rank is wild in one colour."""
    ranks = {card_for(key).rank for key in rules.wild if key not in (JOKER, *RANKS)}
    return tuple(card for card in cards if card.rank in ranks and not card.colour)


def natural_form(card: Card, rules: Rules) -> Card:
    """The card in the colour that is not wild, if that is in doubt."""
    if rules.may_be_wild(card):
        return _natural_and_wild(card.rank, rules)[0]
    return card


def wild_form(card: Card, rules: Rules) -> Card:
    """A doubtful card in the colour that is wild."""
    return _natural_and_wild(card.rank, rules)[1]


def _natural_and_wild(rank: str, rules: Rules) -> tuple[Card, Card]:
    red, black = in_each_colour(rank)
    if rules.is_wild(red) and not rules.is_wild(black):
        return black, red
    return red, black


def wild_question(doubtful: Cards, rules: Rules) -> Fault:
    """Ask for the colour of these cards, and say which colour is wild."""
    wilds = listing(dict.fromkeys(wild_form(card, rules).names for card in doubtful))
    return colour_question(doubtful, f"{wilds.capitalize()} are wild here.")


def judge_every_colouring(
    groups: Sequence[Cards],
    rules: Rules,
    judge: Callable[[Sequence[Cards]], Verdict],
    is_certain: Callable[[Verdict], bool] = lambda verdict: True,
) -> Verdict:
    """The verdict that `judge` gives under every colouring, or a question if the colourings disagree.

    Every colouring may be legal, but with different melds. The one returned then leaves the most cards
    over, so that it promises nothing, and it must pass `is_certain`.
    """
    doubtful = doubtful_cards(list(chain(*groups)), rules)
    if not doubtful:
        return judge(groups)
    question = illegal_verdict(wild_question(doubtful, rules))

    # One more than the limit is enough to show that there are too many.
    for_each_group = [list(islice(_colourings(group, rules), _MOST_COLOURINGS + 1)) for group in groups]
    colourings = list(islice(product(*for_each_group), _MOST_COLOURINGS + 1))
    if len(colourings) > _MOST_COLOURINGS:
        return question

    verdicts = [_remove_colours(judge(coloured), coloured, groups) for coloured in colourings]
    # A colouring that needs more cards than the pack holds cannot be the true one.
    verdicts = [verdict for verdict in verdicts if _is_in_pack(verdict)] or verdicts
    if all(verdict.legal for verdict in verdicts):
        most_spare = max(len(verdict.spare) for verdict in verdicts)
        for verdict in verdicts:
            if len(verdict.spare) == most_spare and is_certain(verdict):
                return verdict
        return question
    if any(verdict.legal or verdict.undecided for verdict in verdicts):
        return question
    return _least_wrong(verdicts)


def _colourings(group: Cards, rules: Rules) -> Iterator[Cards]:
    """The group under each colouring, starting with no doubtful card wild.

    Doubtful cards of one rank are alike, so it matters only how many of them are wild, and not which.
    """
    copies = Counter(card.rank for card in doubtful_cards(group, rules))
    ranks = sorted(copies)
    possible_counts = [range(copies[rank] + 1) for rank in ranks]
    for counts in product(*possible_counts):
        wilds_left = dict(zip(ranks, counts, strict=True))
        coloured = []
        for card in group:
            if rules.may_be_wild(card) and wilds_left[card.rank] > 0:
                coloured.append(wild_form(card, rules))
                wilds_left[card.rank] -= 1
            else:
                coloured.append(natural_form(card, rules))
        yield tuple(coloured)


def _remove_colours(verdict: Verdict, coloured: Sequence[Cards], groups: Sequence[Cards]) -> Verdict:
    """The verdict with each card as it was entered, without its supposed colour."""
    # Cards are matched by identity, because a supposed red 2 equals one that the player really entered.
    pairs = zip(chain(*coloured), chain(*groups), strict=True)
    entered = {id(supposed): card for supposed, card in pairs}

    def restore(cards: Cards) -> Cards:
        return tuple(entered.get(id(card), card) for card in cards)

    def restore_melds(melds: Sequence[Meld]) -> tuple[Meld, ...]:
        return tuple(
            replace(meld, cards=restore(meld.cards), reading=restore(meld.reading)) for meld in melds
        )

    def restore_fault(fault: Fault) -> Fault:
        if isinstance(fault, Miss):
            near = fault.nearest
            near = replace(near, melds=restore_melds(near.melds), spare=restore(near.spare))
            return replace(fault, nearest=near)
        return replace(fault, cards=restore(fault.cards))

    faults = tuple(map(restore_fault, verdict.faults))
    return Verdict(verdict.legal, restore_melds(verdict.melds), restore(verdict.spare), faults)


def _is_in_pack(verdict: Verdict) -> bool:
    return all(fault.code != "not-in-pack" for fault in verdict.faults)


def _least_wrong(verdicts: list[Verdict]) -> Verdict:
    """The kindest of these illegal verdicts: one that is a single card short, or else has fewest faults."""
    one_short = [verdict for verdict in verdicts if _is_one_short(verdict)]
    # Later colourings have more wilds, and they win a tie.
    best = min(reversed(one_short or verdicts), key=lambda verdict: len(verdict.faults))
    if all(verdict.faults == best.faults for verdict in verdicts) or not _is_in_pack(best):
        return best
    *others, last = best.faults
    last = last.with_proviso("That is at best, as a colour was not given.")
    return replace(best, faults=(*others, last))


def _is_one_short(verdict: Verdict) -> bool:
    return any(fault.code == "one-short" for fault in verdict.faults)
