"""Adding cards to a meld on the table, where its wilds are fixed."""

from dataclasses import replace

from referee.base.english import capital
from referee.cards.card import RANKS, Card, Cards
from referee.melds.colourings import in_doubt, whatever_the_colours, which_colour
from referee.melds.faults import pack_faults, shape_faults, side_by_side
from referee.melds.placing import extensions, fillings, gapped_runs, may_swap, swap, ways_to_add, ways_to_lay
from referee.melds.readings import GAP, Meld, naturals_in, readings
from referee.melds.room import fate_of, room, stand_ins
from referee.melds.suits import MARK_NAMES, mark_for, strays
from referee.melds.verdicts import Fault, Verdict, illegal, suit_needed, the
from referee.rules.contracts import Contract, Kind
from referee.rules.rule_set import Rules


def read_meld(cards: Cards, rules: Rules, players: int, contract: Contract | None = None) -> Verdict:
    """Read one meld, of `contract` if that is known. If it is legal, `melds` holds all its readings."""
    if faults := pack_faults(cards, rules, players):
        return illegal(*faults)
    if doubtful := in_doubt(cards, rules):  # what the meld can take hangs on which of its cards are wild
        return illegal(which_colour(doubtful, rules))
    kinds = _kinds(len(cards), rules, contract)
    if not kinds:
        return illegal(Fault("too-short", "That is too few cards for a meld.", cards))
    if melds := tuple(meld for kind in kinds for meld in readings(cards, kind, rules)):
        return Verdict(True, melds)
    ranks = [card.rank for card in naturals_in(cards, rules)]
    like_a_set = len(cards) < 3 or 2 * max(map(ranks.count, ranks), default=0) > len(ranks) > len(set(ranks))
    meant = kinds[0] if like_a_set or "run" not in kinds else "run"
    return illegal(*shape_faults(cards, meant, rules))


def kinds_in(contract: Contract) -> list[Kind]:
    """The kinds that a meld laid for this contract is read as."""
    return [part.kind for part in contract.parts if part.ignores_rank] or ["set", "run"]


def _kinds(size: int, rules: Rules, contract: Contract | None) -> list[Kind]:
    """The kinds of meld that so many cards could be."""
    parts = [part for one in rules.contracts for part in one.parts]
    long_enough = [part.kind for part in parts if part.ignores_rank and part.size <= size]
    kinds: list[Kind] = kinds_in(contract) if contract else ["set", "run", *dict.fromkeys(long_enough)]
    sizes = [(part.kind, part.size) for part in parts]
    return [kind for kind in kinds if size >= 3 or (kind, size) in sizes]


def read_on_table(cards: Cards, rules: Rules, players: int, contract: Contract | None = None) -> Verdict:
    """As `read_meld`, but a run may have been left with gaps. Readings with none come first."""
    verdict = read_meld(cards, rules, players, contract)
    if contract and "run" not in kinds_in(contract):
        return verdict
    gapped = gapped_runs(cards, rules, any_order=not verdict.legal)
    if not gapped:
        return verdict
    if others := [fault for fault in verdict.faults if fault.code != "gap"]:
        return illegal(*others)
    return Verdict(True, (*verdict.melds, *dict.fromkeys(gapped)))


def lay_off(meld: Meld, cards: Cards, rules: Rules, players: int) -> Verdict:
    """Add cards to a meld. If they fit, `melds` holds each way that they can lie, the likeliest first.

    The verdict's `spare` holds any wilds that were swapped out of a run.
    """
    return whatever_the_colours([cards], rules, lambda added: _lay_off(meld, added[0], rules, players))


def _lay_off(meld: Meld, cards: Cards, rules: Rules, players: int) -> Verdict:
    if faults := pack_faults([card for card in meld.cards + cards if card != GAP], rules, players):
        return illegal(*faults)
    naturals = naturals_in(cards, rules)
    if meld.kind == "set":
        real = Card(RANKS[meld.start])
        if odd := tuple(card for card in naturals if card.rank != real.rank):
            return illegal(Fault("mixed-ranks", f"{capital(the(odd))} cannot join a {meld.words}.", odd))
        reading = tuple(card if card in naturals else real for card in cards)
        return Verdict(True, (replace(meld, cards=meld.cards + cards, reading=meld.reading + reading),))
    if (rules.suited_runs or meld.ignores_rank) and (fault := _off_suit(meld, naturals, rules)):
        return illegal(fault)
    if meld.ignores_rank:
        longer = tuple(readings(meld.cards + cards, meld.kind, rules))
        return (
            Verdict(True, longer) if longer else illegal(*shape_faults(meld.cards + cards, meld.kind, rules))
        )
    ways, spare = ways_to_lay(meld, cards, rules)
    if not ways:
        return illegal(_in_the_way(meld, cards, rules))
    in_run = naturals_in((card for card in ways[0].cards if card != GAP), rules)
    if rules.suited_runs and len(in_run) > 1 and not all(card.suit for card in in_run):
        return illegal(suit_needed(in_run))
    return Verdict(True, tuple(ways), spare)


def _off_suit(meld: Meld, naturals: list[Card], rules: Rules) -> Fault | None:
    """The meld's own cards set the suit, as far as they show it, and then those that are added."""
    noun = "meld" if meld.ignores_rank else "run"
    for card in naturals_in(meld.cards, rules) + naturals:
        mark = mark_for(card, meld.kind) or card.colour
        if odd := strays(naturals, mark):
            return Fault(
                "mixed-suits", f"{capital(the(odd))} cannot join a {noun} of {MARK_NAMES[mark]}.", odd
            )
    return None


def _in_the_way(meld: Meld, cards: Cards, rules: Rules) -> Fault:
    swapped, rest, freed = swap(meld, cards, rules)
    if ways_to_lay(meld, cards, replace(rules, adjacent_wilds=True))[0]:
        return side_by_side(cards + freed, rules)
    if freed and ways_to_add(swapped, rest, rules):
        message = f"{capital(the(freed))} would have to slide to an end of the run, and neither has room."
        return Fault("wild-is-fixed", message, cards)
    return _no_place(swapped, rest, rules)


def _no_place(meld: Meld, cards: Cards, rules: Rules) -> Fault:
    for wild, real in stand_ins(meld, rules):
        if same := tuple(card for card in cards if card.rank == real.rank and not may_swap(meld, rules)):
            return Fault("wild-is-fixed", fate_of(wild, real, meld, rules), same)
    held = {card.rank for card in meld.reading} - {card.rank for card in meld.gaps}
    if rules.ace == "either" and len(meld.cards) + len(cards) == 14:
        held.discard("A")
    if twice := tuple(card for card in naturals_in(cards, rules) if card.rank in held):
        return Fault("repeated-rank", f"The run already has {the(Card(card.rank) for card in twice)}.", twice)
    filled, left = next(fillings(meld, cards, rules))
    if len(meld.cards) + len(left) > rules.longest_run:
        return Fault("too-long", f"The longest run has {rules.longest_run} cards.", cards)
    if any(extensions(filled, left, replace(rules, ace="wrap"))):
        corner = (
            "A run cannot pass through the ace." if rules.ace == "either" else f"Aces are {rules.ace} here."
        )
        return Fault("through-ace" if rules.ace == "either" else "ace-position", corner, cards)
    return Fault(
        "gap",
        f"There is no place for {'that card' if len(cards) == 1 else 'all of those'}. {room(meld, rules)[0]}",
        cards,
    )
