"""Rule sets that a table has saved under a name."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, count
from typing import Any, cast

from sqlite_utils import Database

from referee.base.cleaning import caseless
from referee.base.english import quoted
from referee.base.errors import RefereeError
from referee.base.limits import MAX_NAME
from referee.rules.files import preset, preset_names
from referee.rules.rule_set import Rules
from referee.rules.settings import settings_of, stored_rules
from referee.store.database import Store
from referee.store.safety.checksums import RULE_SET, Row


class NameTaken(RefereeError):
    """Other rules have that name."""


def names(store: Store) -> dict[int, str]:
    """Without any that are damaged. Saving rules of the same name replaces those."""
    with store.reading() as db:
        return {
            row["id"]: row["name"] for row in db.table("rule_sets").rows_where(order_by="key") if _rules(row)
        }


def spoilt(store: Store) -> list[str]:
    with store.reading() as db:
        return [row["name"] for row in db.table("rule_sets").rows if not _rules(row)]


def sign_older(store: Store) -> None:
    """Give a checksum to each set that was saved before there were any."""
    with store.reading() as db:
        if not any(map(_rules, list(db.table("rule_sets").rows_where("checksum is null")))):
            return
    with store.writing() as db:
        for row in filter(_rules, list(db.table("rule_sets").rows_where("checksum is null"))):
            db.table("rule_sets").update(row["id"], {"checksum": RULE_SET.of(row)})


def load(store: Store, id_: int) -> Rules:
    with store.reading() as db:
        return _load(db, id_)


def _load(db: Database, id_: int) -> Rules:
    for row in list(db.table("rule_sets").rows_where("id = ?", [id_])):
        if rules := _rules(row):
            return rules
    raise RefereeError("Those saved rules are no longer here. Choose others.")


def save(store: Store, rules: Rules, may_replace: Callable[[Rules], bool]) -> int:
    """Other rules of the same name are overwritten only if `may_replace` says so."""
    row = _row(rules)
    with store.writing() as db:
        table = db.table("rule_sets")
        for same_name in list(table.rows_where("key = ?", [row["key"]])):
            if (old := _rules(same_name)) and old != rules and not may_replace(old):
                raise _taken(rules.name)
            table.update(same_name["id"], row)
            return int(same_name["id"])
        return cast(int, table.insert(row).last_pk)


def amend(store: Store, start: Rules, change: Callable[[Rules], Rules]) -> int:
    """Change the set that has the name of `start`, as it now stands. If there is none, begin with `start`."""
    with store.writing() as db:
        table = db.table("rule_sets")
        for row in list(table.rows_where("key = ?", [caseless(start.name)])):
            table.update(row["id"], _row(change(_rules(row) or start)))
            return int(row["id"])
        return cast(int, table.insert(_row(change(start))).last_pk)


def update(store: Store, id_: int, rules: Rules, verify: Callable[[Rules], None]) -> None:
    """Change a saved set, and its name with it. `verify` sees the old rules, and may refuse."""
    row = _row(rules)
    with store.writing() as db:
        table = db.table("rule_sets")
        if (old := _load(db, id_)) != rules:
            verify(old)
        if table.count_where("key = ? and id != ?", [row["key"], id_]):
            raise _taken(rules.name)
        table.update(id_, row)


def _taken(name: str) -> NameTaken:
    return NameTaken(f"Different rules are already saved as {quoted(name)}. Choose another name.")


def merge(db: Database, incoming: Iterable[Rules]) -> list[str]:
    """Add the rule sets that are not here, and give their names. One whose name is taken gets a number."""
    table, added = db.table("rule_sets"), []
    here = {caseless(preset(key).name): preset(key) for key in preset_names()}
    here |= {row["key"]: rules for row in table.rows if (rules := _rules(row))}
    known = set(map(_unnumbered, here.values()))
    numbers: dict[str, Iterator[int]] = defaultdict(lambda: count(2))
    for rules in incoming:
        if (unnumbered := _unnumbered(rules)) in known:
            continue
        known.add(unnumbered)
        stem = _stem(rules.name)
        numbered = (f"{stem} ({number})" for number in numbers[caseless(stem)])
        name = next(name for name in chain([rules.name], numbered) if caseless(name) not in here)
        here[caseless(name)] = replace(rules, name=name)
        row = _row(here[caseless(name)])
        db.conn.execute("delete from rule_sets where key = :key", row)  # a damaged set
        db.conn.execute(
            "insert into rule_sets (key, name, body, checksum) values (:key, :name, :body, :checksum)", row
        )
        added.append(name)
    return added


def _unnumbered(rules: Rules) -> str:
    """The same for the same rules, under the same name but for a number that an import may have added."""
    return json.dumps(settings_of(rules) | {"name": caseless(_stem(rules.name))}, sort_keys=True)


def _stem(name: str) -> str:
    return re.sub(r" \([0-9]+\)$", "", name)[: MAX_NAME - 6]


def _row(rules: Rules) -> dict[str, Any]:
    return RULE_SET.signed(
        {"key": caseless(rules.name), "name": rules.name, "body": json.dumps(settings_of(rules))}
    )


def _rules(row: Row) -> Rules | None:
    """None if the row is damaged."""
    with suppress(ValueError, LookupError, TypeError, AttributeError):
        return stored_rules(json.loads(row["body"])) if RULE_SET.fits(row) else None
    return None


def delete(store: Store, id_: int) -> None:
    with store.writing() as db:
        db.table("rule_sets").delete_where("id = ?", [id_])
