"""The rule sets that a page can choose from.

A form or a URL names one by a key: a preset's name, `saved-ID` for a saved set, or `game-ID` for the rules
of that game. A key is never a file path.
"""

import hashlib
import re
from typing import NamedTuple

from flask import request

from referee.base.cleaning import caseless
from referee.rules.files import DEFAULT, preset, preset_names, rules_file
from referee.rules.rule_set import Rules
from referee.store import lists, rule_sets
from referee.store.game_rows import DamagedGame
from referee.web.context import host, open_game, store

_USUAL_PLAYERS = 4


def on_offer() -> dict[str, str]:
    """The name of each preset and then each saved set, by its key."""
    presets = {key: preset(key).name for key in preset_names()}
    saved = {f"saved-{id_}": name for id_, name in rule_sets.names(store()).items()}
    return presets | saved


def rules_for(key: str) -> Rules:
    saved_id = saved_id_of(key)
    if saved_id is not None:
        return rule_sets.load(store(), saved_id)
    game_id = game_id_of(key)
    if game_id is not None:
        return host().games.load(game_id).game.rules
    return preset(key)


def saved_id_of(key: str) -> int | None:
    found = re.fullmatch("saved-([0-9]{1,9})", key)
    return int(found[1]) if found else None


def game_id_of(key: str) -> int | None:
    found = re.fullmatch("game-([0-9]{1,9})", key)
    return int(found[1]) if found else None


def is_name_of_a_preset(name: str) -> bool:
    return any(caseless(preset(key).name) == caseless(name) for key in preset_names())


def chosen_key() -> str:
    """The key of the rules that the URL names, or of the default ones."""
    return request.args.get("rules") or DEFAULT


def rules_in_play() -> Rules:
    """The open game's rules, or else those that the URL names."""
    game = open_game()
    return game.rules if game else rules_for(chosen_key())


def players_in_play() -> int:
    game = open_game()
    return len(game.seated) if game else _USUAL_PLAYERS


class LastUsed(NamedTuple):
    key: str
    name: str


def last_used() -> LastUsed | None:
    """The latest game's rules: as a preset or a saved set if they still match one, or else as that game's."""
    latest = lists.recent(store(), "all", 1)
    if not latest:
        return None
    game_key = f"game-{latest[0].id}"
    try:
        rules = rules_for(game_key)
        for key, name in on_offer().items():
            if name == rules.name and rules_for(key) == rules:
                return LastUsed(key, name)
    except DamagedGame:
        return None
    return LastUsed(game_key, f"{rules.name}, as changed")


def digest(rules: Rules) -> str:
    """A short mark of the rules. A form carries it, so that its view can tell if they have since changed."""
    return hashlib.sha256(rules_file(rules).encode()).hexdigest()[:16]
