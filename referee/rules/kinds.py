"""The kinds of value that a setting can have.

Each kind has three methods. `read` takes what a person gave, in a file or a form, and refuses it if it is
wrong, in a message that names the setting's `key`. `write` gives the plain value for a file or the store.
`load` undoes `write` and checks nothing, so that no later limit can refuse what was stored.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import Any

from referee.base.cleaning import caseless, one_line, whole_number, yes_or_no
from referee.base.english import did_you_mean, listing, quoted
from referee.base.errors import RefereeError
from referee.base.limits import MAX_CONTRACT_TEXT, MAX_CONTRACTS, MAX_EXTRAS, MAX_NAME, MAX_NOTES
from referee.cards.card import JOKER, RANKS, in_each_colour
from referee.cards.spellings import RANK_WORDS
from referee.rules.additions import Extra, Note, read_extra, read_note
from referee.rules.contract_parsing import parse_contract
from referee.rules.contracts import Contract, Written, load_contract, write_contract
from referee.rules.keys import ANY_WILD, CARD_KEYS, card_key, tidy_keys, written_key


class _Kind:
    """A value that is written as it is, except that a tuple becomes a list."""

    def write(self, value: Any) -> Any:
        return list(value) if isinstance(value, tuple) else value

    def load(self, value: Any) -> Any:
        return tuple(value) if isinstance(value, list) else value


@dataclass(frozen=True)
class Switch(_Kind):
    """On or off."""

    off: str  # what to say when it is off; the setting's own label says what it means when on

    def read(self, value: object, key: str) -> bool:
        return yes_or_no(value, key)


@dataclass(frozen=True)
class Choice(_Kind):
    """One of a few words."""

    labels: Mapping[str, str]  # each word, with what a screen calls it

    def read(self, value: object, key: str) -> str:
        word = re.sub("[ _]", "-", caseless(str(value)))
        if word not in self.labels:
            choices = listing(self.labels, "or")
            hint = did_you_mean(word, self.labels)
            raise RefereeError(f"{key} is {choices}, not {quoted(value)}.{hint}")
        return word


@dataclass(frozen=True)
class Number(_Kind):
    """A whole number from `low` to `high`."""

    low: int
    high: int
    blank: str = ""  # what it means to leave it out, if that is allowed
    or_any: bool = False  # whether it may be the word "any" instead
    per_contract: str = ""  # its short label, if it may be a list with one for each contract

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
    """The name of the rule set."""

    def read(self, value: object, key: str) -> str:
        return one_line(value, "The name", MAX_NAME) or "House rules"


class Contracts(_Kind):
    """The contracts in the order of play. Each is given its number as it is read or loaded."""

    def read(self, value: object, key: str) -> tuple[Contract, ...]:
        items = _list(value, key)
        if not 1 <= len(items) <= MAX_CONTRACTS:
            raise RefereeError(f"A rule set has 1 to {MAX_CONTRACTS} contracts, not {len(items)}.")
        return tuple(self.read_one(item, number) for number, item in enumerate(items, 1))

    @staticmethod
    def read_one(item: object, number: int) -> Contract:
        """Whether the rules allow a straight flush is left to the caller, who has the other settings."""
        try:
            if isinstance(item, list):
                raise RefereeError(f'A contract is one piece of text, such as "S3 R4", not {quoted(item)}.')
            if not isinstance(item, dict):
                return replace(parse_contract(str(item), suited_runs=True), number=number)
            keys = tidy_keys(item, ["text"], "A contract in your own words")
            text = one_line(keys.get("text", ""), "Its text", MAX_CONTRACT_TEXT)
            if not text:
                raise RefereeError("Its text is blank.")
            return Contract((), number, text)
        except RefereeError as error:
            raise RefereeError(f"Contract {number}: {error}") from None

    def write(self, value: tuple[Contract, ...]) -> list[Written]:
        return list(map(write_contract, value))

    def load(self, value: list[Written]) -> tuple[Contract, ...]:
        return tuple(load_contract(written, number) for number, written in enumerate(value, 1))


class ContractNumbers(_Kind):
    """Some of the contracts, by number."""

    def read(self, value: object, key: str) -> tuple[int, ...]:
        numbers = {whole_number(item, key, 1, MAX_CONTRACTS) for item in _list(value, key)}
        return tuple(sorted(numbers))


class Ranks(_Kind):
    """Ranks, the joker, and ranks of one colour such as "red A"."""

    def read(self, value: object, key: str) -> frozenset[str]:
        """Both colours of a rank become that rank, so that the same cards always give the same value."""
        named = {card_key(item, key) for item in _list(value, key)}
        for rank in RANKS:
            colours = {card.key for card in in_each_colour(rank)}
            if rank in named or colours <= named:
                named -= colours
                named.add(rank)
        return frozenset(named)

    def write(self, value: frozenset[str]) -> list[str]:
        joker_first = sorted(CARD_KEYS, key=lambda key: key != JOKER)
        return [written_key(key) for key in joker_first if key in value]

    def load(self, value: list[str]) -> frozenset[str]:
        return frozenset(RANK_WORDS.get(key, key) for key in value)


class Points(_Kind):
    """What each card costs, by the same names as in `Ranks`, and perhaps what any wild costs."""

    low = 0
    high = 1000

    def read(self, value: object, key: str) -> dict[str, int]:
        if not isinstance(value, dict):
            raise RefereeError(f"{key} must be a table of cards and their values, not {quoted(value)}.")
        points = {}
        for card, cost in value.items():
            name = ANY_WILD if caseless(str(card)) in ("wild", "wilds") else card_key(card, key)
            points[name] = whole_number(cost, f"The value of {quoted(card)}", self.low, self.high)
        if len(points) < len(value):
            raise RefereeError(f"{key} gives one card two values.")
        return points

    def write(self, value: Mapping[str, int]) -> dict[str, int]:
        return {written_key(key): value[key] for key in (*CARD_KEYS, ANY_WILD) if key in value}

    def load(self, value: Mapping[str, int]) -> Mapping[str, int]:
        return MappingProxyType({RANK_WORDS.get(key, key): cost for key, cost in value.items()})


class Extras(_Kind):
    def read(self, value: object, key: str) -> tuple[Extra, ...]:
        items = _tables(value, key, MAX_EXTRAS)
        return tuple(read_extra(item, f"Extra {number}") for number, item in enumerate(items, 1))

    def write(self, value: tuple[Extra, ...]) -> list[dict[str, Any]]:
        written = [dict(vars(extra)) for extra in value]
        for keys in written:
            if not keys["always"]:
                del keys["always"]
        return written

    def load(self, value: list[dict[str, Any]]) -> tuple[Extra, ...]:
        return tuple(Extra(**keys) for keys in value)


class Notes(_Kind):
    def read(self, value: object, key: str) -> tuple[Note, ...]:
        items = _tables(value, key, MAX_NOTES)
        return tuple(read_note(item, f"Note {number}") for number, item in enumerate(items, 1))

    def write(self, value: tuple[Note, ...]) -> list[dict[str, str]]:
        return [_without_blanks(vars(note)) for note in value]

    def load(self, value: list[dict[str, str]]) -> tuple[Note, ...]:
        return tuple(Note(**keys) for keys in value)


OwnSettings = Mapping[int, Mapping[str, Any]]


@dataclass(frozen=True)
class ForOneContract(_Kind):
    """The settings that single contracts have of their own, by each contract's number."""

    settings: Mapping[str, Switch | Choice | Number | Ranks]  # those that a contract may have

    def read(self, value: object, key: str) -> OwnSettings:
        if not isinstance(value, dict) or not all(isinstance(own, dict) for own in value.values()):
            raise RefereeError(
                "The list of contracts is “contracts”. Settings for one go under [contract.3]."
            )
        found = {}
        for typed, own in value.items():
            number = whole_number(typed, "The number in [contract.N]", 1, MAX_CONTRACTS)
            if number in found:
                raise RefereeError(f"[contract.{number}] is given twice.")
            found[number] = self._read_own(own, number)
        return {number: own for number, own in sorted(found.items()) if own}

    def _read_own(self, own: object, number: int) -> dict[str, object]:
        tidy = tidy_keys(own, self.settings, f"[contract.{number}]")
        return {
            key: self.settings[key].read(item, f"Contract {number}’s {key}") for key, item in tidy.items()
        }

    def write(self, value: OwnSettings) -> dict[str, dict[str, Any]]:
        written = {}
        for number, own in value.items():
            written[str(number)] = {key: self.settings[key].write(item) for key, item in own.items()}
        return written

    def load(self, value: Mapping[str, Mapping[str, Any]]) -> OwnSettings:
        loaded = {}
        for number, own in value.items():
            loaded[int(number)] = {key: self.settings[key].load(item) for key, item in own.items()}
        return loaded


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


def _without_blanks(keys: Mapping[str, str]) -> dict[str, str]:
    return {key: text for key, text in keys.items() if text}
