"""Merges a refused form with the change that got in before it.

Two phones can open the same hand, or the rules, and each change something. The second is refused, and its
form comes back. If it came back as it was sent, saving it again would put back every old value that the
first phone had changed. So each function here takes three versions of a thing:

- `before`: as the sender's page showed it;
- `sent`: as the sender left it;
- `now`: as it stands.

The result is `now` with the sender's own edits laid over it. Where both changed one value, the sender's
wins. Nothing is stored here: the result fills the form, which is previewed again before it can be saved.
"""

from collections.abc import Collection, Mapping
from typing import Any, TypeVar

from referee.game.events import Correct, Hand
from referee.rules.rule_set import PER_CONTRACT, Rules
from referee.rules.unplayable import flaws

T = TypeVar("T")


def rebase_hand(before: Hand, sent: Correct, now: Hand) -> Hand:
    """A hand with both corrections."""
    out = now.out if sent.out == before.out else sent.out
    results = _rebase_mapping(before.results, sent.results, now.results)
    if out is not None:
        results.pop(out, None)
    return Hand(out, results, frozenset(_rebase_items(before.extras, sent.extras, now.extras)))


def rebase_rules(before: Rules, sent: Rules, now: Rules) -> Rules:
    """Rules with both changes, or the sender's alone if the two together could not be played."""
    settings = _rebase_mapping(vars(before), vars(sent), vars(now))
    settings["points"] = _rebase_mapping(before.points, sent.points, now.points)
    settings["contract"] = _rebase_mapping(before.contract, sent.contract, now.contract)
    settings["extras"] = _rebase_items(before.extras, sent.extras, now.extras)
    settings["notes"] = _rebase_items(before.notes, sent.notes, now.notes)

    if _has_moved_a_contract(before, sent) or _has_moved_a_contract(before, now):
        # What goes by a contract's number makes sense only beside the list that it was written for, so
        # these settings all come from one side.
        numbered = _settings_by_contract_number(sent, now)
        if any(getattr(before, key) != getattr(sent, key) for key in numbered):
            for key in numbered:
                settings[key] = getattr(sent, key)

    merged = Rules(**settings)
    if any(flaws(merged)):
        return sent
    return merged


def _rebase_mapping(before: Mapping[T, Any], sent: Mapping[T, Any], now: Mapping[T, Any]) -> dict[T, Any]:
    merged = dict(now)
    for key, value in sent.items():
        if value != before.get(key):
            merged[key] = value
    for key in before.keys() - sent.keys():
        merged.pop(key, None)
    return merged


def _rebase_items(before: Collection[T], sent: Collection[T], now: Collection[T]) -> tuple[T, ...]:
    """What either side added, and what neither removed, with the sender's first."""
    senders = [item for item in sent if item in now or item not in before]
    added_meanwhile = [item for item in now if item not in before and item not in sent]
    return (*senders, *added_meanwhile)


def _has_moved_a_contract(old: Rules, new: Rules) -> bool:
    pairs = zip(old.contracts, new.contracts, strict=False)
    return any(was != now and now in old.contracts for was, now in pairs)


def _settings_by_contract_number(sent: Rules, now: Rules) -> list[str]:
    keys = ["contracts", "all_at_once", "contract"]
    for key in PER_CONTRACT:
        if isinstance(getattr(sent, key), tuple) or isinstance(getattr(now, key), tuple):
            keys.append(key)
    return keys
