"""The rule sets on offer. A form names one by a key, which is never a file path."""

import hashlib
import re
from contextlib import suppress

from flask import request

from referee.rules.files import DEFAULT, preset, preset_names, rules_file
from referee.rules.rule_set import Rules
from referee.store import lists, rule_sets
from referee.store.game_rows import DamagedGame
from referee.web.context import host, open_log, store


def on_offer() -> dict[str, str]:
    saved = {f"saved-{id_}": name for id_, name in rule_sets.names(store()).items()}
    return {name: preset(name).name for name in preset_names()} | saved


def rules_for(key: str) -> Rules:
    if found := re.fullmatch("(saved|game)-([0-9]{1,9})", key):
        id_ = int(found[2])
        return rule_sets.load(store(), id_) if found[1] == "saved" else host().games.load(id_).game.rules
    return preset(key)


def saved_id_of(key: str) -> int | None:
    found = re.fullmatch("saved-([0-9]{1,9})", key)
    return int(found[1]) if found else None


def chosen_key() -> str:
    return request.args.get("rules") or DEFAULT


def rules_in_play() -> Rules:
    """The open game's rules, or else those that the URL names."""
    log = open_log()
    return log.game.rules if log else rules_for(chosen_key())


def players_in_play() -> int:
    log = open_log()
    return len(log.game.seated) if log else 4


def last_used() -> tuple[str, str] | None:
    """The key and name of the latest game's rules."""
    for game in lists.recent(store(), "all", 1):
        with suppress(DamagedGame):
            rules = rules_for(f"game-{game.id}")
            same = (key for key, name in on_offer().items() if name == rules.name and rules_for(key) == rules)
            key = next(same, None)
            return (key, rules.name) if key else (f"game-{game.id}", f"{rules.name}, as changed")
    return None


def digest(rules: Rules) -> str:
    return hashlib.sha256(rules_file(rules).encode()).hexdigest()[:16]
