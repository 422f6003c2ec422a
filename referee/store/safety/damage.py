"""Is a file sound as a database? What is inside its rows is checked in tables.py."""

import sqlite3
from functools import cache
from pathlib import Path

from sqlite_utils import Database

from referee.store.schema import migrations

_LAYOUT = """
    select t.name, c.name, lower(c.type), c."notnull", c.dflt_value, c.pk, f."table", f."to"
    from sqlite_master as t join pragma_table_info(t.name) as c
        left join pragma_foreign_key_list(t.name) as f on f."from" = c.name
    where t.type = 'table' and t.name != ?
"""


def is_whole(db: Database, path: Path) -> bool:
    db.execute("begin")  # so that nobody writes between the checks
    try:
        sound = db.execute("pragma integrity_check(1)").fetchone()[0] == "ok"
        return sound and _has_every_byte(db, path) and _has_its_columns(db)
    except (UnicodeDecodeError, LookupError):  # from a spoilt name in the schema
        return False
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_ERROR:  # such as a lock, which is no damage
            raise
        return False
    finally:
        db.rollback()


def _has_every_byte(db: Database, path: Path) -> bool:
    """SQLite itself overlooks a few bytes missing from the end."""
    pages, size = (db.execute(f"pragma {name}").fetchone()[0] for name in ("page_count", "page_size"))
    actual = path.stat().st_size
    return bool(actual >= pages * size and not actual % size)


def _has_its_columns(db: Database) -> bool:
    """SQLite keeps the schema as text, so a spoilt byte there can rename a column."""
    if not migrations.applied(db):
        return set(db.table_names()) <= {migrations.migrations_table}
    pending = migrations.pending(db)
    return is_newer(db) or _layout_before(pending[0].name if pending else None) <= _layout(db)


def is_newer(db: Database) -> bool:
    """Has a later version of the app migrated it?"""
    with Database(memory=True) as empty:
        known = {migration.name for migration in migrations.pending(empty)}
    return any(migration.name not in known for migration in migrations.applied(db))


@cache
def _layout_before(migration: str | None) -> set[tuple[object, ...]]:
    with Database(memory=True) as model:
        migrations.apply(model, stop_before=migration)
        return _layout(model)


def _layout(db: Database) -> set[tuple[object, ...]]:
    return set(db.execute(_LAYOUT, [migrations.migrations_table]))
