"""Check that a file is sound as a database of ours. What is inside its rows is checked in tables.py."""

import sqlite3
from functools import cache
from pathlib import Path
from typing import Any

from sqlite_utils import Database

from referee.store.schema import migrations

# A row for each column of each table but one, with all that the schema says of that column.
_LAYOUT = """
    select t.name, c.name, lower(c.type), c."notnull", c.dflt_value, c.pk, f."table", f."to"
    from sqlite_master as t join pragma_table_info(t.name) as c
        left join pragma_foreign_key_list(t.name) as f on f."from" = c.name
    where t.type = 'table' and t.name != ?
"""


def is_whole(db: Database, path: Path) -> bool:
    """Does the file pass SQLite's own check, and two more for what that overlooks?"""
    db.execute("begin")  # so that nobody writes between the checks
    try:
        is_intact = _pragma(db, "integrity_check(1)") == "ok"
        return is_intact and _has_every_byte(db, path) and _has_its_columns(db)
    except (UnicodeDecodeError, LookupError):  # from a damaged name in the schema
        return False
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_ERROR:  # such as a lock, which is no damage
            raise
        return False
    finally:
        db.rollback()


def is_newer(db: Database) -> bool:
    """Has a later version of the app migrated it? That version will have run all of our migrations too."""
    return _has_unknown_migration(db) and not migrations.pending(db)


def migration_names() -> list[str]:
    with Database(memory=True) as empty:
        return [migration.name for migration in migrations.pending(empty)]


def _has_unknown_migration(db: Database) -> bool:
    known = migration_names()
    return any(migration.name not in known for migration in migrations.applied(db))


def _pragma(db: Database, name: str) -> Any:
    return db.execute(f"pragma {name}").fetchone()[0]


def _has_every_byte(db: Database, path: Path) -> bool:
    """Is the file as long as its pages? SQLite itself overlooks a few bytes missing from the end."""
    page_size: int = _pragma(db, "page_size")
    page_count: int = _pragma(db, "page_count")
    file_size = path.stat().st_size
    return file_size >= page_count * page_size and file_size % page_size == 0


def _has_its_columns(db: Database) -> bool:
    """Does it have the columns that its migrations made?

    SQLite keeps the schema as text, so one damaged byte there can rename a column.
    """
    if not migrations.applied(db):
        return set(db.table_names()) <= {migrations.migrations_table}
    if is_newer(db):
        return True  # there is no knowing what it should have
    if _has_unknown_migration(db):
        return False  # the name of one of ours is damaged
    pending = migrations.pending(db)
    next_migration = pending[0].name if pending else None
    return _layout_before(next_migration) <= _layout(db)


@cache
def _layout_before(migration: str | None) -> set[tuple[object, ...]]:
    """Return the layout of a sound database just before that migration, or with None, after them all."""
    with Database(memory=True) as model:
        migrations.apply(model, stop_before=migration)
        return _layout(model)


def _layout(db: Database) -> set[tuple[object, ...]]:
    return set(db.execute(_LAYOUT, [migrations.migrations_table]))
