"""Mixes of settings that no table could play."""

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
from referee.rules.contracts import Contract, Kind
from referee.rules.kinds import Number
from referee.rules.rule_set import SETTINGS, Rules
from referee.rules.spans import run_spans


class Flaw(NamedTuple):
    key: str  # the setting to look at
    message: str
    contract: int | None = None


def flaws(rules: Rules) -> Iterator[Flaw]:
    if lists := list(_list_flaws(rules)):
        yield from lists  # the other checks read these lists
        return
    try:
        rules.verify_deal(MIN_PLAYERS)
    except RefereeError as error:
        yield Flaw("deal", str(error))
    for name, times in Counter(caseless(extra.name) for extra in rules.extras).items():
        if times > 1:
            yield Flaw("extras", f"There are {times} extras called {quoted(name)}.")
        if rules.cut_bonus and name == caseless(EXACT_CUT):
            yield Flaw(
                "cut_bonus", f"The cut bonus is already {quoted(EXACT_CUT)}. Give the extra another name."
            )
    for contract in rules.contracts:
        if reason := _impossible(contract, rules.for_contract(contract)):
            message = f"Contract {contract.number} ({contract.phrase}) is impossible: {reason}."
            yield Flaw("contracts", message, contract.number)


def _list_flaws(rules: Rules) -> Iterator[Flaw]:
    count = len(rules.contracts)
    for key, setting in SETTINGS.items():
        if isinstance(setting.kind, Number) and isinstance(value := getattr(rules, key), tuple):
            if not rules.together:
                yield Flaw(
                    key, f"{key} can differ from contract to contract only when progress is “together”."
                )
            elif len(value) != count:
                yield Flaw(key, f"{key} lists {len(value)} values, but there are {count} contracts.")
    if (last := max(rules.all_at_once, default=0)) > count:
        yield Flaw("all_at_once", f"all_at_once names contract {last}, but the last is {count}.")
    for number, own in rules.contract.items():
        if number > count:
            yield Flaw("contract", f"There are settings for contract {number}, but the last is {count}.")
        elif "wild" in own and not rules.together:
            message = f"Contract {number} can have its own wilds only when everyone moves on together."
            yield Flaw("contract", message, number)


def _impossible(contract: Contract, rules: Rules) -> str:
    pack = rules.pack(MAX_PLAYERS)
    wilds = sum(
        pack.jokers if key == JOKER else (4 if key in RANKS else 2) * pack.decks for key in rules.wild
    )
    runs = sum(part.kind == "run" for part in contract.parts)
    if contract.size > pack.size:
        return f"the pack has only {pack.size} cards"
    if runs > len(SUITS) and rules.suited_runs and not rules.same_suit_runs:
        return f"its {runs} runs cannot each have a suit of their own"
    for part in contract.parts:
        if part.kind == "run" and part.size > rules.longest_run:
            return f"with ace set to “{rules.ace}”, the longest run has {rules.longest_run} cards"
        if part.size < rules.min_naturals and not rules.may_grow(part):
            return f"each meld needs {rules.min_naturals} natural cards"
        size = max(part.size, rules.min_naturals)
        naturals = min(size, _most_naturals(part.kind, size, rules, pack.decks))
        if size - naturals > min(wilds, rules.most_wilds(naturals)):
            return f"the pack and the limits on wilds allow no {part.words()}"
    return ""


def _most_naturals(kind: Kind, size: int, rules: Rules, decks: int) -> int:
    """In one meld; -1 if no run keeps its wilds apart."""
    suits = _natural_ranks(rules.wild)
    if kind == "set":
        return decks * max(sum(rank in suit for suit in suits) for rank in RANKS)
    if kind != "run":
        return decks * max(map(len, suits)) * (2 if kind == "colour" else 1)
    sources = suits if rules.suited_runs else (frozenset(chain(*suits)),)
    return _most_in_a_run(sources, size, rules.ace, rules.adjacent_wilds)


# These two are remembered, since a file may hold thousands of rule sets.
@lru_cache(64)
def _natural_ranks(wild: frozenset[str]) -> tuple[frozenset[str], ...]:
    """In each suit."""
    is_wild = Rules(wild=wild).is_wild
    return tuple(frozenset(rank for rank in RANKS if not is_wild(Card(rank, suit))) for suit in SUITS)


@lru_cache(256)
def _most_in_a_run(sources: tuple[frozenset[str], ...], size: int, ace: str, adjacent_wilds: bool) -> int:
    rows = [[rank in source for rank in span] for source in sources for span in run_spans(ace, size).values()]
    apart = (row for row in rows if adjacent_wilds or all(map(any, pairwise(row))))
    return max(map(sum, apart), default=-1)
