"""Decide which of a backup's saved rules an import adds. It never changes or removes a set that is here."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace

from referee.base.cleaning import caseless
from referee.base.limits import MAX_NAME
from referee.rules.files import preset, preset_names
from referee.rules.rule_set import Rules
from referee.rules.settings import settings_of


def rule_sets_to_add(incoming: Iterable[Rules], saved: Mapping[str, Rules]) -> list[Rules]:
    """Return the incoming rule sets that are neither presets nor among `saved`, which is by caseless name.

    One whose name is taken gets a number: "Sunday (2)". Such numbers are ignored in comparing, or the sets
    would multiply as files went back and forth.
    """
    presets = [preset(key) for key in preset_names()]
    by_name = {caseless(rules.name): rules for rules in presets} | dict(saved)
    known = {_fingerprint(rules) for rules in by_name.values()}
    last_numbers: dict[str, int] = defaultdict(lambda: 1)
    added = []
    for rules in incoming:
        fingerprint = _fingerprint(rules)
        if fingerprint in known:
            continue
        known.add(fingerprint)
        name = rules.name
        stem = _unnumbered(name)
        while caseless(name) in by_name:
            last_numbers[caseless(stem)] += 1
            name = f"{stem} ({last_numbers[caseless(stem)]})"
        by_name[caseless(name)] = rules
        added.append(replace(rules, name=name))
    return added


def _fingerprint(rules: Rules) -> str:
    return json.dumps(settings_of(rules) | {"name": caseless(_unnumbered(rules.name))}, sort_keys=True)


def _unnumbered(name: str) -> str:
    """Return a name without a number at its end, cut short to leave room for one."""
    return re.sub(r" \([0-9]+\)$", "", name)[: MAX_NAME - len(" (999)")]
