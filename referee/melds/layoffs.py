"""Read a meld that is on the table, and judge cards that a player wants to add to it.

The limits on a meld's size and its number of wilds hold only when it is first laid, so they play no part
here. On the other hand, each wild on the table stands for one card, and cannot be read afresh.
"""

from dataclasses import replace

from referee.base.english import capital
from referee.cards.card import RANKS, Card, Cards
from referee.melds.colourings import doubtful_cards, judge_every_colouring, wild_question
from referee.melds.faults import adjacent_wilds_fault, is_like_a_set, pack_faults, shape_faults
from referee.melds.placing import (
    can_swap,
    extensions,
    fillings,
    gapped_runs,
    swap_wilds,
    ways_to_add,
    ways_to_lay,
)
from referee.melds.readings import GAP, Meld, naturals_in, readings
from referee.melds.room import describe_room, describe_stand_in, stand_ins
from referee.melds.suits import MARK_NAMES, mark_for, strays
from referee.melds.verdicts import Fault, Verdict, card_listing, illegal_verdict, suit_question
from referee.rules.contracts import Contract, Kind
from referee.rules.rule_set import Rules


def read_meld(cards: Cards, rules: Rules, players: int, contract: Contract | None = None) -> Verdict:
    """Read the cards as one meld of any kind. If they are legal, `melds` holds all their readings.

    Give the `contract` that the meld was laid for, if that is known.
    """
    faults = pack_faults(cards, rules, players)
    if faults:
        return illegal_verdict(*faults)
    # What a meld can take depends on which of its cards are wild, so a doubt cannot be left open.
    doubtful = doubtful_cards(cards, rules)
    if doubtful:
        return illegal_verdict(wild_question(doubtful, rules))
    kinds = _possible_kinds(len(cards), rules, contract)
    if not kinds:
        return illegal_verdict(Fault("too-short", "That is too few cards for a meld.", cards))

    melds: list[Meld] = []
    for kind in kinds:
        melds += readings(cards, kind, rules)
    if melds:
        return Verdict(True, tuple(melds))
    meant = kinds[0]
    if meant == "set" and "run" in kinds and len(cards) >= 3 and not is_like_a_set(cards, rules):
        meant = "run"
    return illegal_verdict(*shape_faults(cards, meant, rules))


def read_on_table(cards: Cards, rules: Rules, players: int, contract: Contract | None = None) -> Verdict:
    """Read the cards as `read_meld` does, but also as a run with gaps. Readings with no gap come first."""
    verdict = read_meld(cards, rules, players, contract)
    if contract and _is_of_one_colour_or_suit(len(cards), contract, rules):
        return verdict
    gapped = gapped_runs(cards, rules, any_order=not verdict.legal)
    if not gapped:
        return verdict
    other_faults = [fault for fault in verdict.faults if fault.code != "gap"]
    if other_faults:
        return illegal_verdict(*other_faults)
    return Verdict(True, (*verdict.melds, *dict.fromkeys(gapped)))


def kinds_in(contract: Contract, rules: Rules) -> list[Kind]:
    """The kinds that a meld on the table may be while this contract is played.

    Sets and runs always go together, since other players may be on other contracts. Beside a meld of one
    colour or suit, they can only be extra melds.
    """
    kinds = [part.kind for part in contract.parts if part.ignores_rank]
    if rules.extra_melds or not kinds:
        kinds += ["set", "run"]
    return kinds


def _is_of_one_colour_or_suit(size: int, contract: Contract, rules: Rules) -> bool:
    """Should this many cards be taken first as the contract's meld of one colour or suit?

    Fewer than the contract asks for are an extra meld, where there can be any.
    """
    if rules.extra_melds and size < contract.size:
        return False
    return any(part.ignores_rank for part in contract.parts)


def _possible_kinds(size: int, rules: Rules, contract: Contract | None) -> list[Kind]:
    """The kinds of meld that this many cards could be."""
    parts = [part for listed in rules.contracts for part in listed.parts]
    if contract and _is_of_one_colour_or_suit(size, contract, rules):
        kinds = kinds_in(contract, rules)
    elif contract:
        kinds = ["set", "run"]
    else:
        colour_or_suit = [part.kind for part in parts if part.ignores_rank and part.size <= size]
        kinds = ["set", "run", *dict.fromkeys(colour_or_suit)]
    if size >= 3:
        return kinds
    # Fewer than three cards are a meld only where some contract asks for one so small.
    asked_for = {part.kind for part in parts if part.size == size}
    return [kind for kind in kinds if kind in asked_for]


def lay_off(meld: Meld, cards: Cards, rules: Rules, players: int) -> Verdict:
    """Add cards to a meld. If they fit, `melds` holds each way that they can lie, the likeliest first.

    The verdict's `spare` holds any wilds that were swapped out of a run.
    """
    return judge_every_colouring([cards], rules, lambda added: _lay_off(meld, added[0], rules, players))


def _lay_off(meld: Meld, cards: Cards, rules: Rules, players: int) -> Verdict:
    faults = pack_faults(_without_gaps(meld.cards + cards), rules, players)
    if faults:
        return illegal_verdict(*faults)
    if meld.kind == "set":
        return _add_to_set(meld, cards, rules)
    if rules.suited_runs or meld.ignores_rank:
        fault = _off_suit_fault(meld, cards, rules)
        if fault:
            return illegal_verdict(fault)
    if meld.ignores_rank:
        return _add_to_colour_or_suit(meld, cards, rules)
    return _add_to_run(meld, cards, rules)


def _without_gaps(cards: Cards) -> list[Card]:
    return [card for card in cards if card != GAP]


def _add_to_set(meld: Meld, cards: Cards, rules: Rules) -> Verdict:
    real = Card(RANKS[meld.start])
    odd = tuple(card for card in naturals_in(cards, rules) if card.rank != real.rank)
    if odd:
        message = f"{capital(card_listing(odd))} cannot join a {meld.words}."
        return illegal_verdict(Fault("mixed-ranks", message, odd))
    reading = tuple(real if rules.is_wild(card) else card for card in cards)
    longer = replace(meld, cards=meld.cards + cards, reading=meld.reading + reading)
    return Verdict(True, (longer,))


def _add_to_colour_or_suit(meld: Meld, cards: Cards, rules: Rules) -> Verdict:
    longer = tuple(readings(meld.cards + cards, meld.kind, rules))
    if longer:
        return Verdict(True, longer)
    return illegal_verdict(*shape_faults(meld.cards + cards, meld.kind, rules))


def _add_to_run(run: Meld, cards: Cards, rules: Rules) -> Verdict:
    ways, freed = ways_to_lay(run, cards, rules)
    if not ways:
        return illegal_verdict(_run_fault(run, cards, rules))
    naturals = naturals_in(_without_gaps(ways[0].cards), rules)
    if rules.suited_runs and len(naturals) > 1 and not all(card.suit for card in naturals):
        return illegal_verdict(suit_question(naturals))
    return Verdict(True, tuple(ways), freed)


def _off_suit_fault(meld: Meld, cards: Cards, rules: Rules) -> Fault | None:
    """The fault of any added cards that cannot be of the meld's suit or colour.

    The meld's own cards set the suit, as far as they show it. After them, the added cards do.
    """
    noun = "meld" if meld.ignores_rank else "run"
    added = naturals_in(cards, rules)
    for card in naturals_in(meld.cards, rules) + added:
        mark = mark_for(card, meld.kind) or card.colour
        odd = strays(added, mark)
        if odd:
            message = f"{capital(card_listing(odd))} cannot join a {noun} of {MARK_NAMES[mark]}."
            return Fault("mixed-suits", message, odd)
    return None


def _run_fault(run: Meld, cards: Cards, rules: Rules) -> Fault:
    """Why the run cannot take these cards. A rule about wilds is blamed if they would fit without it."""
    swap = swap_wilds(run, cards, rules)
    side_by_side, _ = ways_to_lay(run, cards, replace(rules, adjacent_wilds=True))
    if side_by_side:
        return adjacent_wilds_fault(cards + swap.freed, rules)
    if swap.freed and ways_to_add(swap.meld, swap.in_hand, rules):
        wilds = capital(card_listing(swap.freed))
        message = f"{wilds} would have to slide to an end of the run, and neither has room."
        return Fault("wild-is-fixed", message, cards)
    return _taken_place_fault(swap.meld, swap.in_hand, rules) or _ends_fault(swap.meld, swap.in_hand, rules)


def _taken_place_fault(run: Meld, cards: Cards, rules: Rules) -> Fault | None:
    """The fault of any card whose place in the run is taken, by a wild or by a card of the same rank."""
    if not can_swap(run, rules):
        for wild, real in stand_ins(run, rules):
            blocked = tuple(card for card in cards if card.rank == real.rank)
            if blocked:
                return Fault("wild-is-fixed", describe_stand_in(wild, real, run, rules), blocked)
    taken = {card.rank for card in run.reading} - {card.rank for card in run.gaps}
    if rules.ace == "either" and len(run.cards) + len(cards) == 14:  # There is room for a second ace.
        taken.discard("A")
    repeats = tuple(card for card in naturals_in(cards, rules) if card.rank in taken)
    if repeats:
        names = card_listing(Card(card.rank) for card in repeats)
        return Fault("repeated-rank", f"The run already has {names}.", repeats)
    return None


def _ends_fault(run: Meld, cards: Cards, rules: Rules) -> Fault:
    """Why the cards that fill no gap cannot go on the run's ends."""
    filled, in_hand = next(fillings(run, cards, rules))
    if len(run.cards) + len(in_hand) > rules.longest_run:
        return Fault("too-long", f"The longest run has {rules.longest_run} cards.", cards)
    if any(extensions(filled, in_hand, replace(rules, ace="wrap"))):
        if rules.ace == "either":
            return Fault("through-ace", "A run cannot pass through the ace.", cards)
        return Fault("ace-position", f"Aces are {rules.ace} here.", cards)
    which = "that card" if len(cards) == 1 else "all of those"
    what_fits = describe_room(run, rules)[0]
    return Fault("gap", f"There is no place for {which}. {what_fits}", cards)
