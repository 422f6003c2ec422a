"""The JSON in the database's rows: a log's entries, a game's setup and its summary.

Loading applies no rule to it, so that no later law, preset or limit can lock a stored game.
"""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, get_args

from referee.game import events as ev
from referee.game.log import Change, Entry, Undo
from referee.game.reports.summary import PlayerSummary, Summary
from referee.records.fields import read_fields, write_fields
from referee.records.json_events import write_setup
from referee.rules.contracts import Contract, load_contract, write_contract
from referee.rules.settings import stored_rules

_TYPES: dict[str, type[Change]] = {kind.tag: kind for kind in get_args(Change)}


def dump_change(change: Change) -> str:
    if isinstance(change, Undo):
        return json.dumps({"type": change.tag, "event": change.entry.seq})
    return json.dumps({"type": change.tag, **write_fields(change)})


def load_change(body: str, earlier: Mapping[int, Entry]) -> Change:
    """Read what `dump_change` wrote. An undo is given its entry from `earlier`, which is keyed by seq."""
    data = json.loads(body)
    kind = _TYPES[data.pop("type")]
    if kind is Undo:
        return Undo(earlier[data["event"]])
    return read_fields(kind, data)


def dump_setup(setup: ev.Setup) -> str:
    return json.dumps(write_setup(setup))


def load_setup(body: str) -> ev.Setup:
    data = json.loads(body)
    names = tuple(data["players"])
    starts = tuple(ev.Start(**data.get("start", {}).get(name, {})) for name in names)
    return ev.Setup(stored_rules(data["rules"]), names, ev.PlayerId(names.index(data["dealer"])), starts)


def dump_summary(summary: Summary) -> str:
    data = vars(summary) | {"players": [vars(player) for player in summary.players]}
    return json.dumps(data, default=write_contract)


def load_summary(body: str) -> Summary:
    data = json.loads(body)
    for player in data["players"]:
        player["former_names"] = tuple(player["former_names"])
        player["misses"] = tuple((_contract(written), count) for written, count in player["misses"])
    data["players"] = tuple(PlayerSummary(**player) for player in data["players"])
    return Summary(**data)


_cached_contract = lru_cache(maxsize=512)(load_contract)  # thousands of summaries hold the same few


def _contract(written: Any) -> Contract:
    if isinstance(written, str):
        return _cached_contract(written)
    return load_contract(written)  # a contract in free text is an object, which cannot be a cache's key
