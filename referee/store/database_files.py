"""Read one of our databases, of any version, as if it were a backup of everything.

The file is never trusted, and never changed. Rows are copied out of its tables into a scratch database with
our own schema, so none of its triggers or views can run. The copy is migrated, and each game is then written
as a record and checked like any other. Whatever is damaged is left out, so that the rest can be saved.
"""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sqlite_utils import Database

from referee.base.english import plural
from referee.base.errors import RefereeError
from referee.records.everything import Everything, read_any
from referee.records.fields import read_rules
from referee.records.json_record import Record, record_from, record_of, write_record
from referee.records.json_text import PackedRecord
from referee.rules.rule_set import Rules
from referee.rules.settings import settings_of
from referee.store import game_rows, rule_sets
from referee.store.game_rows import UNREADABLE
from referee.store.safety.damage import migration_names
from referee.store.schema import migrations

_HEADER = b"SQLite format 3\0"


def read_games_file(data: bytes) -> Record | Everything:
    """Read a game's record, a backup or one of our databases. For any other file, raise NotOurJson."""
    if not data.startswith(_HEADER):
        return read_any(data)
    with TemporaryDirectory() as folder:
        path = Path(folder, "given.db")
        path.write_bytes(data)
        return read_database(path)


def read_database(path: Path, only: int | None = None) -> Everything:
    """Read every game that has not been deleted, or `only` the one with that id."""
    address = f"{path.resolve().as_uri()}?mode=ro&immutable=1"
    try:
        # With no name, SQLite makes a temporary file, so that a large database need not fit in memory.
        with closing(sqlite3.connect(address, uri=True)) as given, closing(sqlite3.connect("")) as connection:
            # The first of these lets SQLite read what is left of a file that has been cut short.
            given.executescript("pragma writable_schema = on; pragma trusted_schema = off")
            given.text_factory = lambda data: data.decode(errors="replace")
            scratch = Database(connection, execute_plugins=False)
            migrations.apply(scratch, stop_before=_first_pending_migration(given))
            lost = _copy_rows(given, scratch)
            migrations.apply(scratch)
            if only is not None:
                scratch.execute("delete from games where id != ?", [only])
            return _read_scratch(scratch, lost)
    except (sqlite3.Error, ValueError, LookupError, TypeError):
        raise RefereeError("This database is too damaged to be read. Try an earlier backup.") from None


def _tables_in(connection: sqlite3.Connection) -> set[str]:
    """Only a table with pages of its own is plain rows. A view or a virtual table would be code to run."""
    query = "select name from sqlite_master where type = 'table' and rootpage > 0"
    return {name for (name,) in connection.execute(query)}


def _first_pending_migration(given: sqlite3.Connection) -> str | None:
    if not {migrations.migrations_table, "games", "events"} <= _tables_in(given):
        raise RefereeError("This database is not one of Rummy Referee’s.")
    # They are counted, and not named, so that a damaged name does not stop the rescue of the games.
    (applied,) = given.execute(f"select count(*) from {migrations.migrations_table}").fetchone()
    known = migration_names()
    if applied > len(known):
        raise RefereeError("This database is from a newer version of Rummy Referee. Update the app first.")
    return next(iter(known[applied:]), None)


def _copy_rows(given: sqlite3.Connection, scratch: Database) -> int:
    """Copy every row that can be read. Return how many games were lost on the way, as far as can be told."""
    tables = _tables_in(given) & set(scratch.table_names())
    columns = {table: ", ".join(scratch.table(table).columns_dict) for table in tables}

    def insert(table: str, rows: list[Any]) -> None:
        places = ", ".join("?" for _ in columns[table].split(","))
        scratch.conn.executemany(f"insert or ignore into {table} values ({places})", rows)

    for table in tables & {"games", "rule_sets"}:
        for row in _readable_rows(given, f"select {columns[table]} from {table}"):
            insert(table, [row])
    ids = [id_ for (id_,) in scratch.execute("select id from games")]
    lost = max(ids, default=0) - len(ids)  # games are numbered from 1, and no row is ever removed
    for id_ in ids:
        try:
            for table in tables & {"events", "drafts"}:
                query = f"select {columns[table]} from {table} where game_id = ?"
                insert(table, given.execute(query, [id_]).fetchall())
        except sqlite3.DatabaseError:
            lost += scratch.execute("delete from games where id = ? and not deleted", [id_]).rowcount
    with suppress(sqlite3.DatabaseError, TypeError):
        if "sqlite_sequence" in _tables_in(given):
            (last_id,) = given.execute("select seq from sqlite_sequence where name = 'games'").fetchone()
            lost += max(0, last_id - max(ids, default=0))
    scratch.conn.commit()
    return lost


def _readable_rows(given: sqlite3.Connection, query: str) -> Iterator[Any]:
    """Yield a table's rows. If a damaged page is in the way, those beyond it are read from the far end."""
    for order in ("asc", "desc"):
        with suppress(sqlite3.DatabaseError):
            yield from given.execute(f"{query} order by id {order}")
            return


def _read_scratch(scratch: Database, lost: int) -> Everything:
    games = []
    being_counted = 0
    for (id_,) in scratch.execute("select id from games where deleted != 1 order by id").fetchall():
        try:
            log = game_rows.read_log(scratch, id_)
            written = json.loads(write_record(record_of(log)))
            record_from(written)
        except UNREADABLE:
            lost += 1
        else:
            games.append(PackedRecord.of(written))
            being_counted += log.draft is not None

    saved: list[Rules] = []
    for rules in rule_sets.read_all(scratch).values():
        with suppress(RefereeError):
            saved.append(read_rules(settings_of(rules)))
    lost_rules = scratch.table("rule_sets").count - len(saved)

    left_out = []
    if lost:
        left_out.append(f"{plural(lost, 'game')} could not be read from it, but may be in a backup.")
    if lost_rules:
        left_out.append(f"{plural(lost_rules, 'set')} of saved rules could not be read.")
    if being_counted:
        left_out.append(f"In {plural(being_counted, 'game')}, a hand that was not yet saved is left out.")
    return Everything(games, saved, " ".join(left_out))
