"""The kinds of value that a setting can have: how each is read from a person, stored, and loaded again."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import Any

from referee.base.cleaning import caseless, one_line, whole_number
from referee.base.english import did_you_mean, listing, quoted
from referee.base.errors import RefereeError
from referee.base.limits import MAX_CONTRACT_TEXT, MAX_CONTRACTS, MAX_EXTRAS, MAX_NAME, MAX_NOTES
from referee.cards.card import JOKER, RANKS, card_for, in_each_colour
from referee.cards.spellings import RANK_WORDS
from referee.rules.additions import Extra, Note, read_extra, read_note
from referee.rules.contract_parsing import parse_contract
from referee.rules.contracts import Contract, Written, load_contract, write_contract
from referee.rules.keys import CARD_KEYS, card_key, tidy_keys, written_key


class _Kind:
    """`read` checks what a person gave. `load` trusts what `write` gave, so no later limit can refuse it."""

    def write(self, value: Any) -> Any:
        return list(value) if isinstance(value, tuple) else value

    def load(self, value: Any) -> Any:
        return tuple(value) if isinstance(value, list) else value


@dataclass(frozen=True)
class Switch(_Kind):
    off: str  # the opposite of the setting's label

    def read(self, value: object, key: str) -> bool:
        word = caseless(str(value))
        if word not in ("true", "false", "yes", "no"):
            raise RefereeError(f"{key} is true or false, not {quoted(value)}.")
        return word in ("true", "yes")


@dataclass(frozen=True)
class Choice(_Kind):
    labels: Mapping[str, str]

    def read(self, value: object, key: str) -> str:
        word = re.sub("[ _]", "-", caseless(str(value)))
        if word not in self.labels:
            choices, hint = listing(self.labels, "or"), did_you_mean(word, self.labels)
            raise RefereeError(f"{key} is {choices}, not {quoted(value)}.{hint}")
        return word


@dataclass(frozen=True)
class Number(_Kind):
    low: int
    high: int
    blank: str = ""  # what it means to leave it out, if that is allowed
    or_any: bool = False
    per_contract: str = ""  # its short label, if each contract may have its own

    def read(self, value: object, key: str) -> object:
        if self.per_contract and isinstance(value, list):
            return tuple(self.read_one(item, key) for item in value)
        return self.read_one(value, key)

    def read_one(self, value: object, key: str) -> int | str:
        if not self.or_any:
            return whole_number(value, key, self.low, self.high)
        if isinstance(value, str) and caseless(value) == "any":
            return "any"
        return whole_number(value, f"{key}, unless it is “any”,", self.low, self.high)


class Name(_Kind):
    def read(self, value: object, key: str) -> str:
        return one_line(value, "The name", MAX_NAME) or "House rules"


class Contracts(_Kind):
    def read(self, value: object, key: str) -> tuple[Contract, ...]:
        items = _list(value, key)
        if not 1 <= len(items) <= MAX_CONTRACTS:
            raise RefereeError(f"A rule set has 1 to {MAX_CONTRACTS} contracts, not {len(items)}.")
        return tuple(self.read_one(item, number) for number, item in enumerate(items, 1))

    @staticmethod
    def read_one(item: object, number: int) -> Contract:
        try:
            if not isinstance(item, dict):
                return replace(parse_contract(str(item)), number=number)
            text = tidy_keys(item, ["text"], "A contract in your own words").get("text", "")
            if text := one_line(text, "Its text", MAX_CONTRACT_TEXT):
                return Contract((), number, text)
            raise RefereeError("Its text is blank.")
        except RefereeError as error:
            raise RefereeError(f"Contract {number}: {error}") from None

    def write(self, value: tuple[Contract, ...]) -> list[Written]:
        return list(map(write_contract, value))

    def load(self, value: list[Written]) -> tuple[Contract, ...]:
        return tuple(load_contract(written, number) for number, written in enumerate(value, 1))


class ContractNumbers(_Kind):
    def read(self, value: object, key: str) -> tuple[int, ...]:
        return tuple(sorted({whole_number(item, key, 1, MAX_CONTRACTS) for item in _list(value, key)}))


class Ranks(_Kind):
    """Ranks, the joker, and ranks of one colour such as "red A"."""

    def read(self, value: object, key: str) -> frozenset[str]:
        named = {card_key(item, key) for item in _list(value, key)}
        named |= {rank for rank in RANKS if all(card.key in named for card in in_each_colour(rank))}
        return frozenset(one for one in named if " " not in one or card_for(one).rank not in named)

    def write(self, value: frozenset[str]) -> list[str]:
        return [written_key(key) for key in (JOKER, *CARD_KEYS[:-1]) if key in value]

    def load(self, value: list[str]) -> frozenset[str]:
        return frozenset(RANK_WORDS.get(key, key) for key in value)


class Points(_Kind):
    low, high = 0, 1000

    def read(self, value: object, key: str) -> dict[str, int]:
        if not isinstance(value, dict):
            raise RefereeError(f"{key} must be a table of cards and their values, not {quoted(value)}.")
        points = {
            card_key(card, key): whole_number(cost, f"The value of {quoted(card)}", self.low, self.high)
            for card, cost in value.items()
        }
        if len(points) < len(value):
            raise RefereeError(f"{key} gives one card two values.")
        return points

    def write(self, value: Mapping[str, int]) -> dict[str, int]:
        return {written_key(key): value[key] for key in CARD_KEYS if key in value}

    def load(self, value: Mapping[str, int]) -> Mapping[str, int]:
        return MappingProxyType({RANK_WORDS.get(key, key): cost for key, cost in value.items()})


class Extras(_Kind):
    def read(self, value: object, key: str) -> tuple[Extra, ...]:
        items = _tables(value, key, MAX_EXTRAS)
        return tuple(read_extra(item, f"Extra {number}") for number, item in enumerate(items, 1))

    def write(self, value: tuple[Extra, ...]) -> list[dict[str, Any]]:
        return [dict(vars(extra)) for extra in value]

    def load(self, value: list[dict[str, Any]]) -> tuple[Extra, ...]:
        return tuple(Extra(**keys) for keys in value)


class Notes(_Kind):
    def read(self, value: object, key: str) -> tuple[Note, ...]:
        items = _tables(value, key, MAX_NOTES)
        return tuple(read_note(item, f"Note {number}") for number, item in enumerate(items, 1))

    def write(self, value: tuple[Note, ...]) -> list[dict[str, str]]:
        return [{key: words for key, words in vars(note).items() if words} for note in value]

    def load(self, value: list[dict[str, str]]) -> tuple[Note, ...]:
        return tuple(Note(**keys) for keys in value)


Exceptions = Mapping[int, Mapping[str, Any]]


@dataclass(frozen=True)
class ForOneContract(_Kind):
    """Settings that a contract has of its own, by its number."""

    settings: Mapping[str, Switch | Choice | Number | Ranks]

    def read(self, value: object, key: str) -> Exceptions:
        if not isinstance(value, dict) or not all(isinstance(own, dict) for own in value.values()):
            raise RefereeError(
                "The list of contracts is “contracts”. Settings for one go under [contract.3]."
            )
        found = {}
        for typed, own in value.items():
            if (number := whole_number(typed, "The number in [contract.N]", 1, MAX_CONTRACTS)) in found:
                raise RefereeError(f"[contract.{number}] is given twice.")
            tidy = tidy_keys(own, self.settings, f"[contract.{number}]").items()
            found[number] = {k: self.settings[k].read(v, f"Contract {number}’s {k}") for k, v in tidy}
        return {number: own for number, own in sorted(found.items()) if own}

    def write(self, value: Exceptions) -> dict[str, dict[str, Any]]:
        return {str(n): {k: self.settings[k].write(v) for k, v in own.items()} for n, own in value.items()}

    def load(self, value: Mapping[str, Mapping[str, Any]]) -> Exceptions:
        return {int(n): {k: self.settings[k].load(v) for k, v in own.items()} for n, own in value.items()}


Kind = (
    Switch | Choice | Number | Name | Contracts | ContractNumbers | Ranks | Points
    | Extras | Notes | ForOneContract
)  # fmt: skip


def _list(value: object, key: str) -> list[object]:
    if not isinstance(value, list):
        raise RefereeError(f"{key} must be a list in square brackets, not {quoted(value)}.")
    return value


def _tables(value: object, key: str, most: int) -> list[object]:
    if not isinstance(value, list):
        raise RefereeError(f"Each of the {key} goes under a heading in double brackets: [[{key}]].")
    if len(value) > most:
        raise RefereeError(f"A rule set can have {most} {key} at most, not {len(value)}.")
    return value
