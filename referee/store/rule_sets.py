"""Rule sets that a table has saved under a name. No two have the same name, whatever its letter case.

A damaged set is left out of everything, and saving rules under its name replaces it.
"""

import json
from collections.abc import Callable
from typing import NamedTuple

from sqlite_utils import Database

from referee.base.cleaning import caseless
from referee.base.english import quoted
from referee.base.errors import RefereeError
from referee.rules.rule_set import Rules
from referee.rules.settings import settings_of, stored_rules
from referee.store import tables
from referee.store.database import Store, now
from referee.store.tables import Columns, RuleSetRow


class NameTaken(RefereeError):
    """Other rules have that name."""


class NoSuchRules(RefereeError):
    """The set has been deleted, or is damaged."""


class SavedRules(NamedTuple):
    id: int
    rules: Rules


def every(store: Store) -> list[SavedRules]:
    """Return every set, in order of name."""
    with store.reading() as db:
        return _readable(tables.read_rule_sets(db))


def last_saved(store: Store, after: str | None) -> SavedRules | None:
    """Return the set that was saved most recently, unless that was before the time `after`."""
    where = "julianday(saved) > coalesce(julianday(?), 0)"
    with store.reading() as db:
        found = _readable(tables.read_rule_sets(db, where, after, order="saved desc"))
    return found[0] if found else None


def _readable(rows: list[RuleSetRow]) -> list[SavedRules]:
    return [SavedRules(row.id, rules) for row in rows if (rules := _rules_in(row))]


def names(store: Store) -> dict[int, str]:
    """Return the name of each set by its id, in order of name."""
    return {saved.id: saved.rules.name for saved in every(store)}


def damaged_names(store: Store) -> list[str]:
    with store.reading() as db:
        rows = tables.read_rule_sets(db)
    return [row.name for row in sorted(rows, key=lambda row: row.id) if not _rules_in(row)]


def load(store: Store, id_: int) -> Rules:
    with store.reading() as db:
        return _read(db, id_)


def save(store: Store, rules: Rules, may_replace: Callable[[Rules], bool]) -> int:
    """Save rules under their name, and return the set's id.

    If different rules have that name, `may_replace` is shown them, and unless it agrees NameTaken is raised.
    """
    with store.writing() as db:
        row = _row_named(db, rules.name)
        if row is None:
            return tables.insert_rule_set(db, _saved_now(rules))
        old = _rules_in(row)
        if old and old != rules and not may_replace(old):
            raise _name_taken(rules.name)
        tables.update_rule_set(db, row.id, _saved_now(rules))
        return row.id


def amend(store: Store, start: Rules, change: Callable[[Rules], Rules]) -> int:
    """Apply `change` to the set that has the name of `start`, as it now stands, and return the set's id.

    If there is no such set, `start` itself is changed and saved.
    """
    with store.writing() as db:
        row = _row_named(db, start.name)
        if row is None:
            return tables.insert_rule_set(db, _saved_now(change(start)))
        old = _rules_in(row) or start
        tables.update_rule_set(db, row.id, _saved_now(change(old)))
        return row.id


def update(store: Store, id_: int, rules: Rules, verify: Callable[[Rules], None]) -> None:
    """Replace a set's rules, and its name with them. `verify` is shown the old rules, and may raise."""
    with store.writing() as db:
        old = _read(db, id_)
        if old != rules:
            verify(old)
        namesake = _row_named(db, rules.name)
        if namesake and namesake.id != id_:
            raise _name_taken(rules.name)
        tables.update_rule_set(db, id_, _saved_now(rules))


def delete(store: Store, id_: int) -> None:
    with store.writing() as db:
        db.execute("delete from rule_sets where id = ?", [id_])


def read_all(db: Database) -> dict[str, Rules]:
    """Return every set by its caseless name, through a connection that the caller holds."""
    found = {}
    for row in tables.read_rule_sets(db):
        rules = _rules_in(row)
        if rules:
            found[row.key] = rules
    return found


def add(db: Database, rules: Rules) -> None:
    """Import rules within the caller's transaction, under a name that is free or that a damaged set has.

    Nobody has chosen them, so they do not count as the last saved.
    """
    db.conn.execute("delete from rule_sets where key = ?", [caseless(rules.name)])
    tables.insert_rule_set(db, _columns(rules))


def rebuild(store: Store) -> None:
    """Write again, just as they are, the sets that a migration has touched and that can still be read."""
    with store.reading() as db:
        if not _rows_to_rebuild(db):
            return
    with store.writing() as db:
        for row in _rows_to_rebuild(db):
            tables.update_rule_set(db, row.id, {"key": row.key, "name": row.name, "body": row.body})


def _rows_to_rebuild(db: Database) -> list[RuleSetRow]:
    return [row for row in tables.rule_sets_to_rebuild(db) if _rules_in(row)]


def _read(db: Database, id_: int) -> Rules:
    rows = tables.read_rule_sets(db, "id = ?", id_)
    rules = _rules_in(rows[0]) if rows else None
    if rules is None:
        raise NoSuchRules("Those saved rules are no longer here. Choose others.")
    return rules


def _row_named(db: Database, name: str) -> RuleSetRow | None:
    rows = tables.read_rule_sets(db, "key = ?", caseless(name))
    return rows[0] if rows else None


def _rules_in(row: RuleSetRow) -> Rules | None:
    """Return the rules that a row holds, or None if it is damaged."""
    if row.body is None:
        return None
    try:
        return stored_rules(json.loads(row.body))
    except (ValueError, LookupError, TypeError, AttributeError):
        return None


def _columns(rules: Rules) -> Columns:
    return {"key": caseless(rules.name), "name": rules.name, "body": json.dumps(settings_of(rules))}


def _saved_now(rules: Rules) -> Columns:
    return _columns(rules) | {"saved": now()}


def _name_taken(name: str) -> NameTaken:
    return NameTaken(f"Different rules are already saved as {quoted(name)}. Choose another name.")
