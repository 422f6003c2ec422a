"""Find the mixes of settings that no table could play.

Each setting has already been read and found good on its own. These checks give the benefit of the doubt:
the deal must suit the smallest table, and each meld need only be possible by itself, with the largest pack.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, pairwise
from typing import NamedTuple

from referee.base.cleaning import caseless
from referee.base.english import quoted
from referee.base.errors import RefereeError
from referee.base.limits import MAX_PLAYERS, MIN_PLAYERS
from referee.cards.card import JOKER, RANKS, SUITS, Card
from referee.rules.additions import EXACT_CUT
from referee.rules.contracts import Contract, Kind, run_spans
from referee.rules.rule_set import PER_CONTRACT, Pack, Rules


class Flaw(NamedTuple):
    key: str  # the setting to look at; the rules form shows the message beside its field
    message: str
    contract: int | None = None  # the number of the contract to look at, if it is about one


def flaws(rules: Rules) -> list[Flaw]:
    """What makes these rules unplayable, if anything."""
    found = list(_numbering_flaws(rules))
    if found:
        return found  # the other checks look settings up by a contract's number
    return [*_deal_flaws(rules), *_extra_flaws(rules), *_contract_flaws(rules)]


def why_out_of_reach(contract: Contract, rules: Rules) -> str | None:
    """Why no hand of this deal is the right size for the contract. This is no flaw, and refuses nothing."""
    if contract.text:
        return None
    after_the_draw = rules.deal_in(contract) + 1
    at_once = rules.at_once(contract)
    if at_once and after_the_draw > contract.size and not any(map(rules.can_grow, contract.parts)):
        return f"it takes exactly {contract.size} cards, and must use a whole hand of {after_the_draw}"

    buys = rules.buys_in(contract)
    if isinstance(buys, str):
        return None
    most_held = after_the_draw + buys * (1 + rules.buy_cards_in(contract))
    needs_discard = rules.final_discard == "required" and not at_once
    if contract.size > most_held:
        return f"it takes {contract.size} cards, and a hand holds {most_held} at most"
    if contract.size == most_held and needs_discard:
        return f"it takes {contract.size} cards and a discard, and a hand holds {most_held} at most"
    return None


def _numbering_flaws(rules: Rules) -> Iterator[Flaw]:
    """Flaws in the settings that go by a contract's number."""
    count = len(rules.contracts)
    for key in PER_CONTRACT:
        values = getattr(rules, key)
        if not isinstance(values, tuple):
            continue
        if not rules.together:
            yield Flaw(key, f"{key} can differ from contract to contract only when progress is “together”.")
        elif len(values) != count:
            yield Flaw(key, f"{key} lists {len(values)} values, but there are {count} contracts.")
    if rules.buys_per == "game" and isinstance(rules.buys, tuple):
        yield Flaw("buys_per", "Buys for the whole game are one number, not one for each contract.")
    highest = max(rules.all_at_once, default=0)
    if highest > count:
        yield Flaw("all_at_once", f"all_at_once names contract {highest}, but the last is {count}.")
    for number, own in rules.contract.items():
        if number > count:
            yield Flaw("contract", f"There are settings for contract {number}, but the last is {count}.")
        elif "wild" in own and not rules.together:
            message = f"Contract {number} can have its own wilds only when everyone moves on together."
            yield Flaw("contract", message, number)


def _deal_flaws(rules: Rules) -> Iterator[Flaw]:
    try:
        rules.verify_deal(MIN_PLAYERS)
    except RefereeError as error:
        yield Flaw("deal", str(error))


def _extra_flaws(rules: Rules) -> Iterator[Flaw]:
    """A hand names the extras that it had, so no two may share a name. The cut bonus counts as one."""
    for name, times in Counter(caseless(extra.name) for extra in rules.extras).items():
        if times > 1:
            yield Flaw("extras", f"There are {times} extras called {quoted(name)}.")
        if rules.cut_bonus and name == caseless(EXACT_CUT):
            message = f"The cut bonus is already {quoted(EXACT_CUT)}. Give the extra another name."
            yield Flaw("cut_bonus", message)


def _contract_flaws(rules: Rules) -> Iterator[Flaw]:
    for contract in rules.contracts:
        reason = _why_impossible(contract, rules.for_contract(contract))
        if reason:
            message = f"Contract {contract.number} ({contract.phrase}) is impossible: {reason}."
            yield Flaw("contracts", message, contract.number)


def _why_impossible(contract: Contract, rules: Rules) -> str | None:
    pack = rules.pack(MAX_PLAYERS)
    if contract.size > pack.size:
        return f"the pack has only {pack.size} cards"
    runs = [part for part in contract.parts if part.kind == "run"]
    if len(runs) > len(SUITS) and rules.suited_runs and not rules.same_suit_runs:
        return f"its {len(runs)} runs cannot each have a suit of their own"
    wilds_in_pack = _count_wilds(pack, rules.wild)
    for part in contract.parts:
        if part.kind == "run" and part.size > rules.longest_run:
            return f"with ace set to “{rules.ace}”, the longest run has {rules.longest_run} cards"
        if part.size < rules.min_naturals and not rules.can_grow(part):
            return f"each meld needs {rules.min_naturals} natural cards"
        size = max(part.size, rules.min_naturals)
        naturals = min(size, _most_naturals(part.kind, size, rules, pack.decks))
        wilds_needed = size - naturals
        if wilds_needed > min(wilds_in_pack, rules.most_wilds(naturals)):
            return f"the pack and the limits on wilds allow no {part.words()}"
    return None


def _count_wilds(pack: Pack, wild: frozenset[str]) -> int:
    count = 0
    for key in wild:
        if key == JOKER:
            count += pack.jokers
        elif key in RANKS:
            count += 4 * pack.decks
        else:  # one colour of a rank
            count += 2 * pack.decks
    return count


def _most_naturals(kind: Kind, size: int, rules: Rules, decks: int) -> int:
    """The most natural cards that one meld could have. It is -1 if no run can keep its wilds apart."""
    suits = _natural_ranks_by_suit(rules.wild)
    if kind == "run":
        if not rules.suited_runs:
            suits = (frozenset(chain(*suits)),)  # it can draw on them all, as if they were one suit
        return _most_naturals_in_a_run(suits, size, rules.ace, rules.adjacent_wilds)
    if kind == "set":
        suits_of_each_rank = Counter(chain(*suits))
        return decks * max(suits_of_each_rank.values(), default=0)
    in_one_suit = decks * max(map(len, suits))
    return 2 * in_one_suit if kind == "colour" else in_one_suit


# These two are cached, because a backup may hold thousands of rule sets.
@lru_cache(64)
def _natural_ranks_by_suit(wild: frozenset[str]) -> tuple[frozenset[str], ...]:
    rules = Rules(wild=wild)
    by_suit = []
    for suit in SUITS:
        by_suit.append(frozenset(rank for rank in RANKS if not rules.is_wild(Card(rank, suit))))
    return tuple(by_suit)


@lru_cache(256)
def _most_naturals_in_a_run(
    suits: tuple[frozenset[str], ...], size: int, ace: str, adjacent_wilds: bool
) -> int:
    most = -1
    for natural_ranks in suits:
        for span in run_spans(ace, size).values():
            is_natural = [rank in natural_ranks for rank in span]
            keeps_wilds_apart = all(left or right for left, right in pairwise(is_natural))
            if adjacent_wilds or keeps_wilds_apart:
                most = max(most, is_natural.count(True))
    return most
