"""Events to and from the JSON objects of a record, which are checked as they are read."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import MISSING, fields
from functools import partial
from itertools import groupby
from operator import itemgetter
from typing import Any

from referee.base.cleaning import caseless, one_line, whole_number
from referee.base.english import did_you_mean, quoted
from referee.base.errors import RefereeError
from referee.base.limits import (
    MAX_CARDS,
    MAX_CONTRACTS,
    MAX_HANDS,
    MAX_NAME,
    MAX_PLAYERS,
    MAX_POINTS,
    MAX_REASON,
)
from referee.cards.card import Cards, written
from referee.cards.parsing import parse_cards
from referee.game import events as ev
from referee.game.verify import player_name, verify_names
from referee.rules.files import DEFAULT, preset, rules_from
from referee.rules.rule_set import Rules
from referee.rules.settings import settings_of

Json = dict[str, Any]
Namer = Callable[[ev.PlayerId], str]
Finder = Callable[[object], ev.PlayerId]
_NAMES = {kind: name for name, kind in ev.TYPES.items()}
_NOT_IN_RECORDS = "id"  # records go by names
_RANGES = {
    "hand": (1, MAX_HANDS),
    "contract": (1, MAX_CONTRACTS),
    "seat": (1, MAX_PLAYERS),
    "points": (-MAX_POINTS, MAX_POINTS),
    "missing": (0, MAX_CARDS),
    "off": (-999, 999),
    "face_up": (0, 2),
    "buys": (0, 999),
}


def write_event(event: ev.Event, name: Namer) -> Json:
    data = {"type": _NAMES[type(event)], **write_fields(event, name)}
    return {key: value for key, value in data.items() if key != _NOT_IN_RECORDS}


def write_fields(thing: Any, name: Namer = str) -> Json:
    """The fields of a dataclass that differ from their defaults. `name` gives what to call a player."""
    data: Json = {}
    for field in fields(thing):
        value = getattr(thing, field.name)
        if value == field.default:
            continue
        if field.name in ("player", "next_player", "out") and isinstance(value, int):
            value = name(ev.PlayerId(value))
        elif field.name == "results":
            value = {name(id_): write_fields(result) for id_, result in sorted(value.items())}
        elif field.name == "extras":
            value = {
                name(id_): [one.name for one in same] for id_, same in groupby(sorted(value), itemgetter(0))
            }
        elif field.name == "result":
            value = write_fields(value)
        elif field.name in _WRITERS:
            value = _WRITERS[field.name](value)
        data[field.name] = value
    return data


_WRITERS: dict[str, Callable[[Any], object]] = {"cards": written, "clauses": list, "rules": settings_of}


def read_event(value: object, find: Finder, together: bool = False) -> ev.Event:
    """Where all move on `together`, a result may leave out `made`."""
    data = keys_of(value, "An event")
    name = caseless(str(data.pop("type", "")))
    if name not in ev.TYPES:
        raise RefereeError(f"There is no event type {quoted(name)}.{did_you_mean(name, ev.TYPES)}")
    kind = ev.TYPES[name]
    readers = {
        "player": player_name if kind is ev.Join else find,
        "next_player": find,
        "out": find,
        "results": partial(_results, find=find, together=together),
        "extras": partial(_claims, find=find),
    }
    values = _read_fields(kind, data, readers)
    out_result = values.get("results", {}).get(values.get("out"))
    if out_result and out_result.made and not (out_result.points or out_result.cards or out_result.missing):
        del values["results"][values["out"]]
    return kind(**values)


def _result(value: object, together: bool) -> ev.Result:
    readers = {"points": lambda points: whole_number(points, "points", 0, MAX_POINTS)}
    data = ({"made": False} if together else {}) | keys_of(value, "A result")
    result = ev.Result(**_read_fields(ev.Result, data, readers))
    if (result.cards is None) == (result.points is None):
        raise RefereeError("A result needs either “cards” or “points”.")
    return result


def _read_fields(kind: type, data: Json, readers: Mapping[str, Callable[[object], object]]) -> Json:
    refuse_unknown(data, [field.name for field in fields(kind) if field.name != _NOT_IN_RECORDS])
    values: Json = {}
    for field in fields(kind):
        key, value = field.name, data.get(field.name)
        if value is not None:
            values[key] = readers[key](value) if key in readers else _read_value(key, value)
        elif key == "out" and key in data:
            values[key] = None
        elif field.default is MISSING:
            raise RefereeError(f"{quoted(key)} is missing.")
    return values


def _read_value(key: str, value: object) -> object:
    if key in _RANGES:
        return whole_number(value, key, *_RANGES[key])
    match key, value:
        case "cards", _:
            return _cards(value)
        case "rules", _:
            return read_rules(value)
        case "name", _:
            return player_name(value)
        case "reason", _:
            return one_line(value, "The reason", MAX_REASON)
        case "clauses", [*numbers] if all(map(_is_clause, numbers)):
            return tuple(dict.fromkeys(numbers))
        case "clauses", _:
            raise RefereeError(f"clauses must be a list of clause numbers, not {quoted(value)}.")
        case _, bool():
            return value
    raise RefereeError(f"{key} must be true or false, not {quoted(value)}.")


def _is_clause(number: object) -> bool:
    """A record may cite a clause that the laws no longer have."""
    return isinstance(number, str) and bool(re.fullmatch(r"[0-9]{1,2}(\.[0-9]{1,2})?", number))


def _cards(value: object) -> Cards:
    if isinstance(value, list) and all(isinstance(card, str) for card in value):
        value = ",".join(value)
    if not isinstance(value, str):
        raise RefereeError(f'cards must be text such as "K 7 7", not {quoted(value)}.')
    return tuple(parse_cards(value))


def _results(value: object, find: Finder, together: bool) -> ev.Results:
    if not isinstance(value, dict):
        raise RefereeError("results must be an object with an entry for each player.")
    results = {}
    for name, result in value.items():
        if (id_ := find(name)) in results:
            raise RefereeError(f"There are two results for {quoted(name)}.")
        try:
            results[id_] = _result(result, together)
        except RefereeError as error:
            raise RefereeError(f"For {quoted(name)}: {error}") from None
    return results


def _claims(value: object, find: Finder) -> frozenset[ev.Claim]:
    if not isinstance(value, dict) or not all(isinstance(names, list) for names in value.values()):
        raise RefereeError('extras must give each player a list of names, such as {"Ann": ["Down and out"]}.')
    claims: dict[tuple[int, str], ev.Claim] = {}
    for player, names in value.items():
        for name in names:
            claim = ev.Claim(find(player), one_line(name, "An extra’s name", MAX_NAME))
            if claims.setdefault((claim.player, caseless(claim.name)), claim) is not claim:
                raise RefereeError(f"{quoted(player)} has {quoted(name)} twice in one hand.")
    return frozenset(claims.values())


def keys_of(value: object, what: str) -> Json:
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
    """A whole rule set, or the name of a preset; never a path."""
    return rules_from(value) if isinstance(value, dict) else preset(value)


def write_setup(setup: ev.Setup) -> Json:
    starts = zip(setup.players, setup.starts, strict=True)
    begun = {name: vars(start) for name, start in starts if start != ev.Start()}
    return {
        "rules": settings_of(setup.rules),
        "players": list(setup.players),
        "dealer": setup.players[setup.dealer],
        **({"start": begun} if begun else {}),
    }


def read_setup(data: Json) -> ev.Setup:
    if not isinstance(data.get("players"), list):
        raise RefereeError("A record needs “players”, a list of names.")
    names = tuple(map(player_name, data["players"]))
    verify_names(names)
    find = finder({name: ev.PlayerId(id_) for id_, name in enumerate(names)})
    starts = [ev.Start()] * len(names)
    if not isinstance(begun := data.get("start") or {}, dict):
        raise RefereeError("start must be an object with an entry for each player.")
    for name, start in begun.items():
        starts[find(name)] = ev.Start(**_read_fields(ev.Start, keys_of(start, "A start"), {}))
    dealer = find(data.get("dealer") or names[0])
    return ev.Setup(read_rules(data.get("rules") or DEFAULT), names, dealer, tuple(starts))


def finder(ids: Mapping[str, ev.PlayerId]) -> Finder:
    def find(name: object) -> ev.PlayerId:
        if isinstance(name, str) and name in ids:
            return ids[name]
        key = caseless(player_name(name))
        for known, id_ in ids.items():
            if caseless(known) == key:
                return id_
        raise RefereeError(f"There is no player {quoted(name)}.{did_you_mean(str(name), ids)}")

    return find
