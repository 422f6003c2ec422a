"""Writes a dataclass as a JSON object and reads it back, going by the types of its fields.

Records and stored rows share this reader and this writer. They differ in two ways. A record calls players by
name, where a row uses ids. A record may have been typed by anyone, so its values are checked, while a row is
trusted, so that no later law, preset or limit can lock a stored game.

To give events a new type of field, add a `FieldType` to `_FIELD_TYPES`.
"""

import re
from collections.abc import Callable, Collection
from dataclasses import MISSING, dataclass, fields
from types import NoneType
from typing import Any, NamedTuple, TypeVar, get_args, get_type_hints

from referee.base.cleaning import caseless, one_line, whole_number
from referee.base.dates import read_time
from referee.base.english import did_you_mean, quoted
from referee.base.errors import RefereeError
from referee.base.limits import MAX_NAME, MAX_POINTS, MAX_REASON
from referee.cards.card import Cards, load_cards, write_cards
from referee.cards.parsing import parse_cards
from referee.game import events as ev
from referee.game.verify import player_name
from referee.rules.files import preset, rules_from
from referee.rules.rule_set import Rules
from referee.rules.settings import settings_of, stored_rules

T = TypeVar("T")
Json = dict[str, Any]
NameOf = Callable[[ev.PlayerId], str]


@dataclass(frozen=True)
class InRecord:
    """What the reader must know about the game at the point that a record has reached."""

    find_player: Callable[[object], ev.PlayerId]
    together: bool = False  # all move on together, so a result may leave out `made`


def write_fields(thing: Any, name_of: NameOf | None = None) -> Json:
    """The fields that differ from their defaults. For a record, `name_of` gives each player's name."""
    data: Json = {}
    for field in fields_of(type(thing), in_record=name_of is not None):
        value = getattr(thing, field.key)
        if value == field.default:
            continue
        data[field.key] = None if value is None else field.type.write(value, name_of or str)
    return data


def read_fields(kind: type[T], data: Json, record: InRecord | None = None) -> T:
    """Make a `kind` from what `write_fields` wrote. With `record`, every value is checked."""
    expected = fields_of(kind, in_record=record is not None)
    refuse_unknown(data, [field.key for field in expected])
    values: Json = {}
    for field in expected:
        value = data.get(field.key)
        if value is not None and record:
            values[field.key] = field.type.read(value, field.key, record)
        elif value is not None:
            values[field.key] = field.type.load(value)
        elif field.key in data and field.may_be_none:
            values[field.key] = None
        elif field.default is MISSING:
            raise RefereeError(f"{quoted(field.key)} is missing.")
    return kind(**values)


def keys_of(value: object, what: str) -> Json:
    """A JSON object with its keys in lower case. `what` names it in a refusal."""
    if not isinstance(value, dict):
        raise RefereeError(f"{what} must be an object in curly brackets, not {quoted(value)}.")
    data = {key.strip().lower(): item for key, item in value.items()}
    if len(data) < len(value):
        raise RefereeError(f"{what} has the same key twice.")
    return data


def refuse_unknown(data: Json, known: Collection[str]) -> None:
    for key in data:
        if key not in known:
            raise RefereeError(f"There is no key {quoted(key)}.{did_you_mean(key, [*known, 'type'])}")


def read_rules(value: object) -> Rules:
    """Read a whole rule set, or the name of a preset. A record never names a file."""
    if isinstance(value, dict):
        return rules_from(value)
    return preset(value)


class FieldType:
    """How one type of value becomes JSON and comes back. By default, the value is JSON already."""

    def write(self, value: Any, name_of: NameOf) -> object:
        return value

    def load(self, value: Any) -> object:
        """Take the value from a stored row, on trust."""
        return value

    def read(self, value: object, key: str, record: InRecord) -> object:
        """Take the value from a record, or raise a `RefereeError` that says what is wrong with it."""
        raise NotImplementedError


class _Flag(FieldType):
    def read(self, value: object, key: str, record: InRecord) -> bool:
        if not isinstance(value, bool):
            raise RefereeError(f"{key} must be true or false, not {quoted(value)}.")
        return value


@dataclass
class _Number(FieldType):
    low: int
    high: int

    def read(self, value: object, key: str, record: InRecord) -> int:
        return whole_number(value, key, self.low, self.high)


class _Text(FieldType):
    def read(self, value: object, key: str, record: InRecord) -> str:
        return one_line(value, f"The {key}", MAX_REASON)


class _Name(FieldType):
    def read(self, value: object, key: str, record: InRecord) -> str:
        return player_name(value)


class _Time(FieldType):
    def read(self, value: object, key: str, record: InRecord) -> str:
        return read_time(value, key)


class _Player(FieldType):
    def write(self, value: ev.PlayerId, name_of: NameOf) -> str:
        return name_of(value)

    def load(self, value: str) -> int:
        return int(value)

    def read(self, value: object, key: str, record: InRecord) -> ev.PlayerId:
        return record.find_player(value)


class _Cards(FieldType):
    def write(self, value: Cards, name_of: NameOf) -> str:
        return write_cards(value)

    def load(self, value: str) -> Cards:
        return load_cards(value)

    def read(self, value: object, key: str, record: InRecord) -> Cards:
        if isinstance(value, list) and all(isinstance(card, str) for card in value):
            value = ",".join(value)
        if not isinstance(value, str):
            raise RefereeError(f'{key} must be text such as "K 7 7", not {quoted(value)}.')
        return tuple(parse_cards(value))


class _Clauses(FieldType):
    """Only the form of each number is checked, since a record may cite a clause that the laws have lost."""

    NUMBER = re.compile(r"[0-9]{1,2}(\.[0-9]{1,2})?")

    def write(self, value: ev.Clauses, name_of: NameOf) -> list[str]:
        return list(value)

    def load(self, value: list[str]) -> ev.Clauses:
        return tuple(value)

    def read(self, value: object, key: str, record: InRecord) -> ev.Clauses:
        if isinstance(value, list) and all(
            isinstance(number, str) and self.NUMBER.fullmatch(number) for number in value
        ):
            return tuple(dict.fromkeys(value))
        raise RefereeError(f"{key} must be a list of clause numbers, not {quoted(value)}.")


class _Rules(FieldType):
    def write(self, value: Rules, name_of: NameOf) -> Json:
        return settings_of(value)

    def load(self, value: Json) -> Rules:
        return stored_rules(value)

    def read(self, value: object, key: str, record: InRecord) -> Rules:
        return read_rules(value)


class _Result(FieldType):
    def write(self, value: ev.Result, name_of: NameOf) -> Json:
        return write_fields(value)

    def load(self, value: Json) -> ev.Result:
        return read_fields(ev.Result, value)

    def read(self, value: object, key: str, record: InRecord) -> ev.Result:
        data = keys_of(value, "A result")
        if record.together:
            data.setdefault("made", False)
        result = read_fields(ev.Result, data, record)
        if (result.cards is None) == (result.points is None):
            raise RefereeError("A result needs either “cards” or “points”.")
        return result


class _Results(FieldType):
    """An object with a result for each player."""

    each = _Result()

    def write(self, value: ev.Results, name_of: NameOf) -> Json:
        return {name_of(id_): self.each.write(value[id_], name_of) for id_ in sorted(value)}

    def load(self, value: Json) -> ev.Results:
        return {ev.PlayerId(int(id_)): self.each.load(result) for id_, result in value.items()}

    def read(self, value: object, key: str, record: InRecord) -> ev.Results:
        if not isinstance(value, dict):
            raise RefereeError(f"{key} must be an object with an entry for each player.")
        results = {}
        for name, result in value.items():
            id_ = record.find_player(name)
            if id_ in results:
                raise RefereeError(f"There are two results for {quoted(name)}.")
            try:
                results[id_] = self.each.read(result, key, record)
            except RefereeError as error:
                raise RefereeError(f"For {quoted(name)}: {error}") from None
        return results


class _Claims(FieldType):
    """An object with a list of extras' names for each player who has any."""

    def write(self, value: ev.Claims, name_of: NameOf) -> Json:
        extras: dict[str, list[str]] = {}
        for claim in sorted(value):
            extras.setdefault(name_of(claim.player), []).append(claim.name)
        return extras

    def load(self, value: Json) -> ev.Claims:
        return frozenset(
            ev.Claim(ev.PlayerId(int(id_)), name) for id_, names in value.items() for name in names
        )

    def read(self, value: object, key: str, record: InRecord) -> ev.Claims:
        if not isinstance(value, dict) or not all(isinstance(names, list) for names in value.values()):
            raise RefereeError(
                f'{key} must give each player a list of names, such as {{"Ann": ["Down and out"]}}.'
            )
        claims: dict[tuple[ev.PlayerId, str], ev.Claim] = {}
        for player, names in value.items():
            for name in names:
                claim = ev.Claim(record.find_player(player), one_line(name, "An extra’s name", MAX_NAME))
                which = (claim.player, caseless(claim.name))
                if which in claims:
                    raise RefereeError(f"{quoted(player)} has {quoted(name)} twice in one hand.")
                claims[which] = claim
        return frozenset(claims.values())


class _Totals(FieldType):
    """An object with a total for each name."""

    def write(self, value: ev.Totals, name_of: NameOf) -> Json:
        return dict(value)

    def load(self, value: Json) -> ev.Totals:
        return tuple(value.items())

    def read(self, value: object, key: str, record: InRecord) -> ev.Totals:
        if not isinstance(value, dict):
            raise RefereeError(f"{key} must be an object with an entry for each player.")
        return tuple(
            (player_name(name), whole_number(total, f"The total of {quoted(name)}", -MAX_POINTS, MAX_POINTS))
            for name, total in value.items()
        )


class _Names(FieldType):
    def write(self, value: ev.Names, name_of: NameOf) -> list[str]:
        return list(value)

    def load(self, value: list[str]) -> ev.Names:
        return tuple(value)

    def read(self, value: object, key: str, record: InRecord) -> ev.Names:
        if not isinstance(value, list):
            raise RefereeError(f"{key} must be a list of names, not {quoted(value)}.")
        return tuple(player_name(name) for name in value)


_NOT_IN_RECORDS = FieldType()
_FIELD_TYPES: dict[object, FieldType] = {
    bool: _Flag(),
    int: _Number(-999_999_999, 999_999_999),
    str: _Text(),
    Cards: _Cards(),
    Rules: _Rules(),
    ev.Name: _Name(),
    ev.Time: _Time(),
    ev.PlayerId: _Player(),
    ev.NewId: _NOT_IN_RECORDS,
    ev.Clauses: _Clauses(),
    ev.Result: _Result(),
    ev.Results: _Results(),
    ev.Claims: _Claims(),
    ev.Totals: _Totals(),
    ev.Names: _Names(),
}


class Field(NamedTuple):
    key: str
    type: FieldType
    default: object  # MISSING if it has none
    may_be_none: bool


_FIELDS: dict[type, list[Field]] = {}


def fields_of(kind: type, in_record: bool = False) -> list[Field]:
    """The fields of a dataclass, in order. Raises `TypeError` if one has a type that cannot be written."""
    if kind not in _FIELDS:
        _FIELDS[kind] = _declared_fields(kind)
    if in_record:
        return [field for field in _FIELDS[kind] if field.type is not _NOT_IN_RECORDS]
    return _FIELDS[kind]


def _declared_fields(kind: type) -> list[Field]:
    annotations = get_type_hints(kind, include_extras=True)
    found = []
    for field in fields(kind):
        annotation = annotations[field.name]
        may_be_none = NoneType in get_args(annotation)
        if may_be_none:
            annotation, _ = get_args(annotation)
        field_type = _field_type(annotation, f"{kind.__name__}.{field.name}")
        found.append(Field(field.name, field_type, field.default, may_be_none))
    return found


def _field_type(annotation: object, where: str) -> FieldType:
    if annotation in _FIELD_TYPES:
        return _FIELD_TYPES[annotation]
    match get_args(annotation):
        case [base, ev.Range(low, high)] if base is int:
            return _Number(low, high)
    raise TypeError(f"{where} has the type {annotation}, which records/fields.py cannot read or write.")


# An event that could not be saved must stop the app as it starts, and not in the middle of a game.
for _kind in ev.TYPES.values():
    fields_of(_kind)
