"""Turn the keys and values of a rules file into a `Rules`, and back.

What a person wrote goes through `build_rules`, which checks it. What we stored goes through `stored_rules`,
which does not, so that a game opens whatever later becomes of the limits and the presets.
"""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from types import MappingProxyType
from typing import Any

from referee.base.errors import RefereeError
from referee.rules.contract_parsing import names_straight_flush
from referee.rules.keys import ANY_WILD
from referee.rules.rule_set import SETTINGS, Rules
from referee.rules.unplayable import flaws


def build_rules(settings: Mapping[str, object], base: Rules) -> Rules:
    """Lay `settings` over `base`, and refuse the result if no table could play it.

    Card values are merged card by card. Any other setting replaces that of `base` whole.
    """
    _refuse_settings_among_points(settings.get("points"))
    values: dict[str, Any] = {key: SETTINGS[key].kind.read(value, key) for key, value in settings.items()}
    values["points"] = MappingProxyType({**base.points, **values.get("points", {})})
    if "contracts" in values:
        values.setdefault("contract", {})  # the settings that `base` has for its contracts do not fit these
    rules = replace(base, **values)
    found = flaws(rules)
    if found:
        raise RefereeError(found[0].message)
    _refuse_unsuited_flushes(settings.get("contracts"), rules)
    return rules


def _refuse_unsuited_flushes(written: object, rules: Rules) -> None:
    """A straight flush is read as a run, which means the same only where runs are suited."""
    if not isinstance(written, list):
        return
    for text, contract in zip(written, rules.contracts, strict=True):
        if (
            isinstance(text, str)
            and names_straight_flush(text)
            and not rules.for_contract(contract).suited_runs
        ):
            raise RefereeError(
                f"Contract {contract.number} has a straight flush, which is a run in one suit. "
                f"Set suited_runs = true, for every contract or under [contract.{contract.number}]."
            )


def _refuse_settings_among_points(points: object) -> None:
    """In TOML, a setting that is added at the end of a file belongs to the last heading above it."""
    if not isinstance(points, dict):
        return
    strays = sorted(points.keys() & SETTINGS.keys())
    if not isinstance(points.get(ANY_WILD, []), list):
        strays.remove(ANY_WILD)  # a number is what a wild costs, and only a list says which cards are wild
    if strays:
        raise RefereeError(f"{strays[0]} is under [points]. Move it above that line.")


def settings_of(rules: Rules) -> dict[str, Any]:
    """The whole rule set, with the keys and values of a rules file."""
    settings = {}
    for key, setting in SETTINGS.items():
        value = getattr(rules, key)
        if value is not None:  # TOML has no null
            settings[key] = setting.kind.write(value)
    return settings


@lru_cache(maxsize=32)  # every save asks for it
def mark_of(rules: Rules) -> str:
    """A short text that is the same for two rule sets if they differ only in their names and notes."""
    settings = settings_of(replace(rules, name="", notes=()))
    return hashlib.sha256(json.dumps(settings, sort_keys=True).encode()).hexdigest()[:12]


def stored_rules(settings: Mapping[str, Any]) -> Rules:
    """The rules that `settings_of` wrote. No preset is consulted, and nothing is checked."""
    values: dict[str, Any] = {key: SETTINGS[key].kind.load(value) for key, value in settings.items()}
    return Rules(**values)
