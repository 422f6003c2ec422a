"""The rule sets that a page can choose from.

A form or a URL names one by a key: a preset's name, `saved-ID` for a saved set, or `game-ID` for the rules
of that game. A key is never a file path. A page that is given none goes by the rules that were last played
or saved.
"""

import hashlib
import re
from dataclasses import replace
from typing import NamedTuple

from flask import request

from referee.base.cleaning import caseless
from referee.base.limits import MIN_PLAYERS
from referee.rules.files import DEFAULT, preset, preset_names, rules_file
from referee.rules.rule_set import Rules
from referee.store import lists, rule_sets
from referee.store.game_rows import DamagedGame
from referee.web.context import host, open_game, store

_USUAL_PLAYERS = 4


class Remembered(NamedTuple):
    key: str
    reason: str  # why these rules come first, or "" if nothing has been played or saved


def remembered() -> Remembered:
    """The rules that were last played or last saved, whichever was later, or else the default ones."""
    games = lists.recent(store(), "all", 1)
    saved = rule_sets.last_saved(store(), after=games[0].played if games else None)
    if saved:
        return Remembered(f"saved-{saved.id}", "Last saved")
    if games:
        try:
            return Remembered(key_for_game(games[0].id), "Last played")
        except DamagedGame:
            pass
    return Remembered(DEFAULT, "")


def key_for_game(game_id: int) -> str:
    """A game's rules as a preset or a saved set if they still match one, or else as that game's.

    A saved set may match under another name: it was renamed, or was made by keeping a rule for future games.
    """
    rules = host().games.load(game_id).game.rules
    presets = {key: preset(key) for key in preset_names()}
    saved = {f"saved-{one.id}": one.rules for one in rule_sets.every(store())}
    same = [key for key, other in (presets | saved).items() if other == rules]
    renamed = [key for key, other in saved.items() if replace(other, name=rules.name) == rules]
    return [*same, *renamed, f"game-{game_id}"][0]


def on_offer(including: str | None = None) -> dict[str, str]:
    """The name of each rule set by its key: the remembered rules, then the saved sets, then the presets.

    A form that is on one game's own rules gives their key as `including`, and they come first.
    """
    first = [remembered().key]
    if including and game_id_of(including):
        first.insert(0, including)
    saved = {f"saved-{id_}": name for id_, name in rule_sets.names(store()).items()}
    presets = {key: preset(key).name for key in preset_names()}
    return {key: name_for(key) for key in first} | saved | presets


def name_for(key: str) -> str:
    """What to call these rules. A game's own must not pass for the preset or saved set of the same name."""
    name = rules_for(key).name
    return f"{name}, as played" if game_id_of(key) else name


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
    """The key of the rules that the URL names, or else of the remembered ones."""
    return request.args.get("rules") or remembered().key


def name_in_play() -> str:
    game = open_game()
    return game.rules.name if game else name_for(chosen_key())


def rules_in_play() -> Rules:
    """The open game's rules, or else the chosen ones."""
    game = open_game()
    return game.rules if game else rules_for(chosen_key())


def players_in_play() -> int:
    """How many are in the open game, or else were in the latest one."""
    game = open_game()
    if game:
        return len(game.seated)
    games = lists.recent(store(), "all", 1)
    return max(len(games[0].summary.names), MIN_PLAYERS) if games else _USUAL_PLAYERS


def digest(rules: Rules) -> str:
    """A short mark of the rules. A form carries it, so that its view can tell if they have since changed."""
    return hashlib.sha256(rules_file(rules).encode()).hexdigest()[:16]
