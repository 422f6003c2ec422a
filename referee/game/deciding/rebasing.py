"""Carry what a page edited over to how things now stand, so that it undoes nobody else's change."""

from collections.abc import Mapping
from typing import Any, TypeVar

from referee.game.events import Correct, Hand
from referee.rules.rule_set import PER_CONTRACT, Rules
from referee.rules.unplayable import flaws

K = TypeVar("K")


def rebased(shown: Mapping[K, Any], sent: Mapping[K, Any], now: Mapping[K, Any]) -> dict[K, Any]:
    return {**now, **{key: value for key, value in sent.items() if value != shown.get(key)}}


def rebased_rules(shown: Rules, sent: Rules, now: Rules) -> Rules:
    values = rebased(vars(shown), vars(sent), vars(now))
    values["points"] = _rebased_table(shown.points, sent.points, now.points)
    values["contract"] = _rebased_table(shown.contract, sent.contract, now.contract)
    values["extras"] = _rebased_list(shown.extras, sent.extras, now.extras)
    values["notes"] = _rebased_list(shown.notes, sent.notes, now.notes)
    if _renumbered(shown, sent) or _renumbered(shown, now):
        # What goes by a contract's number makes sense only beside the list that it was written for.
        keys = ["contracts", "all_at_once", "contract"]
        keys += [
            key for key in PER_CONTRACT if any(isinstance(getattr(one, key), tuple) for one in (sent, now))
        ]
        if any(getattr(shown, key) != getattr(sent, key) for key in keys):
            values |= {key: getattr(sent, key) for key in keys}
    rules = Rules(**values)
    return sent if any(flaws(rules)) else rules


def _rebased_table(shown: Mapping[K, Any], sent: Mapping[K, Any], now: Mapping[K, Any]) -> dict[K, Any]:
    removed = shown.keys() - sent.keys()
    return {key: value for key, value in rebased(shown, sent, now).items() if key not in removed}


def _rebased_list(shown: tuple[K, ...], sent: tuple[K, ...], now: tuple[K, ...]) -> tuple[K, ...]:
    kept = [item for item in sent if item in now or item not in shown]
    return (*kept, *(item for item in now if item not in shown and item not in sent))


def _renumbered(old: Rules, new: Rules) -> bool:
    pairs = zip(old.contracts, new.contracts, strict=False)
    return any(was != now and now in old.contracts for was, now in pairs)


def rebased_hand(shown: Hand, sent: Correct, now: Hand) -> Hand:
    out = now.out if sent.out == shown.out else sent.out
    results = rebased(shown.results, sent.results, now.results)
    extras = (now.extras - (shown.extras - sent.extras)) | (sent.extras - shown.extras)
    return Hand(out, {id_: result for id_, result in results.items() if id_ != out}, extras)
