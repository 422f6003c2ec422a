"""Judge melds as the player grouped them.

The player does not say which group is meant for which part of the contract, so every order is tried. If
none can be read, each group is paired with the part that it comes closest to, and gets that part's faults.

Where extra melds are allowed, the player does not say which groups are the contract either. So each choice
of them is judged in that way, with the other groups as extra melds.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, combinations, permutations, product
from math import comb, prod
from typing import NamedTuple

from referee.base.english import NUMBERS
from referee.base.errors import RefereeError
from referee.cards.card import SUITS, Card, Cards
from referee.cards.parsing import limit_cards
from referee.melds.colourings import judge_every_colouring
from referee.melds.faults import group_faults, is_like_a_set, is_within_limits, pack_faults
from referee.melds.readings import Meld, naturals_in, read_together, readings
from referee.melds.suits import can_have_own_suits, has_own_suit_rule, rules_without_suits, shared_suits
from referee.melds.verdicts import SUIT_NEEDED, Fault, Verdict, illegal_verdict, suit_question
from referee.rules.contracts import EXTRA_PARTS, Contract, Kind, Part
from referee.rules.rule_set import Rules

_MOST_CHOICES = 1000  # of the groups that make the contract; twelve sets give 924 choices of six


def check_melds(
    melds: Iterable[Iterable[Card]], contract: Contract, rules: Rules, *, players: int = 4
) -> Verdict:
    """Judge whether these groups of cards, in any order and on any reading, make the contract."""
    rules = rules_to_judge(contract, rules)
    groups = [group for group in map(tuple, melds) if group]
    limit_cards(sum(map(len, groups)))
    return judge_every_colouring(groups, rules, lambda coloured: _check(coloured, contract, rules, players))


def check_extra_melds(melds: Iterable[Iterable[Card]], rules: Rules, *, players: int = 4) -> Verdict:
    """Judge whether a player who is down may lay each of these groups as a new meld.

    `rules` are those of the player's contract, with its own settings.
    """
    nothing_owed = Contract(())
    return check_melds(melds, nothing_owed, rules, players=players)


def rules_to_judge(contract: Contract, rules: Rules) -> Rules:
    """The rules with the contract's own settings. A contract in free text is refused."""
    if contract.text:
        raise RefereeError(f"“{contract.text}” is in the table’s own words, so the referee cannot check it.")
    return rules.for_contract(contract)


def _check(groups: Sequence[Cards], contract: Contract, rules: Rules, players: int) -> Verdict:
    faults = pack_faults(list(chain(*groups)), rules, players)
    if rules.extra_melds and len(groups) > len(contract.parts):
        verdict = _check_with_extras(groups, contract, rules)
    else:
        verdict = _check_contract(groups, contract, rules)
    if verdict.legal and not faults:
        return verdict
    faults += verdict.faults
    # A missing suit is worth asking about only when nothing else is wrong.
    certain = [fault for fault in faults if fault.code != SUIT_NEEDED]
    return illegal_verdict(*(certain or faults))


def _check_contract(groups: Sequence[Cards], contract: Contract, rules: Rules) -> Verdict:
    """Judge the groups as the contract and nothing more."""
    melds = _read_as_contract(groups, contract, rules)
    if melds is not None:
        return Verdict(True, melds)
    question = _own_suits_question(groups, contract, rules)
    if question:
        return illegal_verdict(question)
    return illegal_verdict(*_diagnose(groups, contract, rules))


def _check_with_extras(groups: Sequence[Cards], contract: Contract, rules: Rules) -> Verdict:
    """Judge more groups than the contract has parts.

    The verdict is that of a legal choice of the contract's groups, or else of one that a suit could make
    legal, or else of the closest.
    """
    as_extras = [_check_extra(group, rules) for group in groups]
    question = None
    for chosen in _possible_choices(groups, as_extras, contract, rules):
        verdict = _check_choice(chosen, groups, as_extras, contract, rules)
        if verdict.legal:
            return verdict
        if verdict.undecided and question is None:
            question = verdict
    closest = sorted(_pair_with_parts(groups, contract, rules))
    return question or _check_choice(closest, groups, as_extras, contract, rules)


def _check_extra(group: Cards, rules: Rules) -> Verdict:
    """Judge the group as an extra set or an extra run, whichever it could be or else looks more like."""
    as_set, as_run = EXTRA_PARTS
    looks_like = as_set if is_like_a_set(group, rules) else as_run
    part = next((part for part in EXTRA_PARTS if _may_be(group, part, rules)), looks_like)
    faults = group_faults(group, part, rules)
    if faults:
        return illegal_verdict(*faults)
    meld = next(readings(group, part.kind, rules))
    return Verdict(True, (replace(meld, is_extra=True),))


def _possible_choices(
    groups: Sequence[Cards], as_extras: Sequence[Verdict], contract: Contract, rules: Rules
) -> Iterator[list[int]]:
    """Each choice of groups for the contract, by index, in which no group is surely wrong by itself."""
    needed = {at for at, verdict in enumerate(as_extras) if not (verdict.legal or verdict.undecided)}
    counts = Counter(contract.parts)
    fitting = {}
    for part in counts:
        fitting[part] = [at for at, group in enumerate(groups) if _may_be(group, part, rules)]
    ways = prod(comb(len(fitting[part]), count) for part, count in counts.items())
    if ways == 0:
        return
    if ways > _MOST_CHOICES:
        raise RefereeError("That is too many melds to check at once. Leave out some of the extra ones.")
    tried = set()
    for picks in product(*(combinations(fitting[part], count) for part, count in counts.items())):
        chosen = frozenset(chain(*picks))
        if len(chosen) == len(contract.parts) and needed <= chosen and chosen not in tried:
            tried.add(chosen)
            yield sorted(chosen)


def _may_be(group: Cards, part: Part, rules: Rules) -> bool:
    """Is the group this part, or could it be once its suits are given?"""
    return all(fault.code == SUIT_NEEDED for fault in group_faults(group, part, rules))


def _check_choice(
    chosen: list[int], groups: Sequence[Cards], as_extras: Sequence[Verdict], contract: Contract, rules: Rules
) -> Verdict:
    """Judge the groups with these indexes as the contract, and the others as extra melds."""
    verdict = _check_contract([groups[at] for at in chosen], contract, rules)
    faults = []
    for fault in verdict.faults:
        faults.append(fault if fault.group is None else replace(fault, group=chosen[fault.group]))
    extras = {at: extra for at, extra in enumerate(as_extras) if at not in chosen}
    for at, extra in extras.items():
        faults += [replace(fault, group=at) for fault in extra.faults]
    if faults:
        return illegal_verdict(*faults)
    melds = dict(zip(chosen, verdict.melds, strict=True))
    melds |= {at: extra.melds[0] for at, extra in extras.items()}
    return Verdict(True, tuple(melds[at] for at in range(len(groups))))


def _read_as_contract(groups: Sequence[Cards], contract: Contract, rules: Rules) -> tuple[Meld, ...] | None:
    for with_kinds in _assign_kinds(groups, contract, rules):
        melds = read_together(with_kinds, rules)
        if melds is not None:
            return melds
    return None


def _assign_kinds(
    groups: Sequence[Cards], contract: Contract, rules: Rules
) -> Iterator[list[tuple[Cards, Kind]]]:
    """Each way to take the groups as the contract's melds, going only by their sizes and numbers of wilds."""
    if len(groups) != len(contract.parts):
        return
    fitting = []
    for group in groups:
        fitting.append({part for part in contract.parts if is_within_limits(group, part, rules)})
    tried = set()
    for order in permutations(contract.parts):
        if all(part in parts for part, parts in zip(order, fitting, strict=True)):
            kinds = tuple(part.kind for part in order)
            if kinds not in tried:
                tried.add(kinds)
                yield list(zip(groups, kinds, strict=True))


def _own_suits_question(groups: Sequence[Cards], contract: Contract, rules: Rules) -> Fault | None:
    """The question to ask if suits that were not given could put each run in a suit of its own."""
    if not has_own_suit_rule(rules):
        return None
    for with_kinds in _assign_kinds(groups, contract, rules):
        runs = [naturals_in(cards, rules) for cards, kind in with_kinds if kind == "run"]
        if can_have_own_suits(runs) and read_together(with_kinds, rules_without_suits(rules)):
            return suit_question(chain(*runs), "Each run must be in a suit of its own here.")
    return None


def _diagnose(groups: Sequence[Cards], contract: Contract, rules: Rules) -> Iterator[Fault]:
    """Every fault: those of each group, then the melds that are missing, then those that clash."""
    meant_for = _pair_with_parts(groups, contract, rules)
    missing = list(contract.parts)
    sound: dict[Kind, list[Cards]] = {"set": [], "run": []}
    runs_but_for_suits = []  # these are sound, or lack only suits
    for at, group in enumerate(groups):
        if at not in meant_for:
            yield Fault("extra-meld", "This meld is more than the contract asks for.", group, at)
            continue
        part = meant_for[at]
        missing.remove(part)
        faults = group_faults(group, part, rules)
        for fault in faults:
            yield replace(fault, group=at)
        if not faults and part.kind in sound:
            sound[part.kind].append(group)
        if part.kind == "run" and all(fault.code == SUIT_NEEDED for fault in faults):
            runs_but_for_suits.append(group)

    for part in missing:
        words = f"meld of {part.words()}" if part.ignores_rank else part.words()
        yield Fault("missing-meld", f"A {words} is missing.")

    yield from _clash_faults(sound["set"], "set", rules)
    if has_own_suit_rule(rules):
        yield from _same_suit_faults(runs_but_for_suits, rules)
    else:
        yield from _clash_faults(sound["run"], "run", rules)


class _Pairing(NamedTuple):
    distance: int
    parts: dict[int, Part]  # by the index of the group


def _pair_with_parts(groups: Sequence[Cards], contract: Contract, rules: Rules) -> dict[int, Part]:
    """The part that each group was most likely meant for, by the group's index. Extra groups have none.

    Groups are added one at a time, keeping the closest pairing for each set of parts that is used. They
    are taken in the order of their cards, so that the order of entry cannot break a tie.
    """
    has_extras = rules.extra_melds and len(groups) > len(contract.parts)
    measure = _distance_beyond_an_extra if has_extras else _distance
    best: dict[frozenset[int], _Pairing] = {frozenset(): _Pairing(0, {})}
    for at in sorted(range(len(groups)), key=lambda at: sorted(groups[at])):
        distances = [measure(groups[at], part, rules) for part in contract.parts]
        for used, pairing in list(best.items()):
            for index, part in enumerate(contract.parts):
                if index in used:
                    continue
                with_part = used | {index}
                distance = pairing.distance + distances[index]
                if with_part not in best or distance < best[with_part].distance:
                    best[with_part] = _Pairing(distance, {**pairing.parts, at: part})
    most_used = max(map(len, best))
    fullest = [pairing for used, pairing in best.items() if len(used) == most_used]
    return min(fullest, key=lambda pairing: pairing.distance).parts


def _distance(group: Cards, part: Part, rules: Rules) -> int:
    """How far the group is from being this part. The figures matter only in comparison with each other."""
    distance = 0
    for fault in group_faults(group, part, rules):
        if fault.code == SUIT_NEEDED:
            distance += 1
        elif fault.code == "wrong-kind":
            distance += 200
        elif fault.code == "too-short":
            distance += 10 * (part.size - len(group))
        else:
            distance += 20 + 10 * len(fault.cards)
    return distance


def _distance_beyond_an_extra(group: Cards, part: Part, rules: Rules) -> int:
    """How much further the group is from being this part than from being an extra meld.

    A group that cannot be the part always comes out further than one that may be.
    """
    as_extra = min(_distance(group, extra, rules) for extra in EXTRA_PARTS)
    further = _distance(group, part, rules) - as_extra
    if _may_be(group, part, rules):
        return further
    return max(further, 2)  # one more than a missing suit


def _clash_faults(groups: list[Cards], kind: Kind, rules: Rules) -> Iterator[Fault]:
    """A fault for each pair of these melds that must clash, or for them all if no pair alone is to blame."""

    def is_clashing(some: Sequence[Cards]) -> bool:
        return read_together([(group, kind) for group in some], rules) is None

    if not is_clashing(groups):
        return
    pairs: list[Sequence[Cards]] = [pair for pair in combinations(groups, 2) if is_clashing(pair)]
    for culprits in pairs or [groups]:
        cards = tuple(chain(*culprits))
        naturals = naturals_in(cards, rules)
        if kind == "set":
            yield Fault("same-rank", "Two sets of one contract cannot share a rank.", cards)
        elif rules.suited_runs and not all(card.suit for card in naturals):
            yield suit_question(naturals)
        else:
            yield Fault("touching-runs", "Two runs cannot touch: they must overlap, or leave a gap.", cards)


def _same_suit_faults(runs: list[Cards], rules: Rules) -> list[Fault]:
    """At most one fault, which names the fewest runs that cannot each have a suit of their own."""
    for count in range(2, len(runs) + 1):
        for culprits in combinations(runs, count):
            naturals = [naturals_in(run, rules) for run in culprits]
            if can_have_own_suits(naturals):
                continue
            if count == 2:
                suit = min(shared_suits(chain(*naturals)))  # They clash, so just one suit is possible.
                cause = f"two are in {SUITS[suit]}"
            else:
                cause = f"these {NUMBERS[count]} cannot be"
            message = f"Each run must be in a suit of its own, and {cause}."
            return [Fault("same-suit", message, tuple(chain(*culprits)))]
    return []
