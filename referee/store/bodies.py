"""The JSON that rows hold. Loading trusts it, so that no later law, preset or limit can lock a game."""

import json
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from referee.cards.card import load_cards
from referee.game import events as ev
from referee.game.draft import Cancel, Count, Give, Out
from referee.game.log import Change, Delete, Entry, Rematch, Restore, SetNote, Undo
from referee.game.reports.summary import PlayerSummary, Summary
from referee.records.json_events import Json, write_fields, write_setup
from referee.rules.contracts import load_contract, write_contract
from referee.rules.settings import stored_rules

_TYPES: dict[str, type[Change]] = {
    **ev.TYPES,
    **{"out": Out, "count": Count, "give": Give, "cancel": Cancel},
    **{"delete": Delete, "restore": Restore, "rematch": Rematch, "note": SetNote},
}
_NAMES = {kind: name for name, kind in _TYPES.items()}


def dump_change(change: Change) -> str:
    if isinstance(change, Undo):
        return json.dumps({"type": "undo", "event": change.entry.seq})
    return json.dumps({"type": _NAMES[type(change)], **write_fields(change)})


def load_change(body: str, earlier: Mapping[int, Entry]) -> Change:
    data = json.loads(body)
    name = data.pop("type")
    if name == "undo":
        return Undo(earlier[data["event"]])
    newcomer = {"player": data.pop("player")} if name == "join" else {}  # a name, and not yet an id
    return _TYPES[name](**_loaded(data), **newcomer)


def _loaded(data: Json) -> Json:
    return {
        key: _LOADERS[key](value) if key in _LOADERS and value is not None else value
        for key, value in data.items()
    }


def _result(data: Json) -> ev.Result:
    return ev.Result(**_loaded(data))


_LOADERS: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys(("player", "next_player", "out"), int),
    "result": _result,
    "results": lambda results: {int(id_): _result(result) for id_, result in results.items()},
    "extras": lambda extras: frozenset(
        ev.Claim(ev.PlayerId(int(id_)), name) for id_, names in extras.items() for name in names
    ),
    "cards": load_cards,
    "clauses": tuple,
    "rules": stored_rules,
}


def dump_setup(setup: ev.Setup) -> str:
    return json.dumps(write_setup(setup))


def load_setup(body: str) -> ev.Setup:
    data = json.loads(body)
    names = tuple(data["players"])
    starts = tuple(ev.Start(**data.get("start", {}).get(name, {})) for name in names)
    return ev.Setup(stored_rules(data["rules"]), names, ev.PlayerId(names.index(data["dealer"])), starts)


def dump_summary(summary: Summary) -> str:
    return json.dumps({**vars(summary), "players": list(map(vars, summary.players))}, default=write_contract)


_contract_of = lru_cache(maxsize=512)(load_contract)  # thousands of summaries hold the same few


def load_summary(body: str) -> Summary:
    data = json.loads(body)
    for player in data["players"]:
        player["misses"] = tuple(
            (_contract_of(written) if isinstance(written, str) else load_contract(written), count)
            for written, count in player["misses"]
        )
    return Summary(**data | {"players": tuple(PlayerSummary(**player) for player in data["players"])})
