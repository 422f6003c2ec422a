"""Open the database, lend out connections to it, and say in plain words when it cannot be used."""

import shlex
import sqlite3
from collections.abc import Iterator, Set
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

import platformdirs
from sqlite_utils import Database

from referee.base.dates import timestamp
from referee.base.english import listing, plural
from referee.base.errors import RefereeError
from referee.store.safety import fsync
from referee.store.safety.backups import Backups
from referee.store.safety.damage import is_newer, is_whole
from referee.store.schema import migrations

BUSY_SECONDS = 5.0  # how long a write waits for the lock
_MOST_NAMED = 9  # games, in a message about damage


class StoreError(RefereeError):
    """The database cannot be used just now. Nothing was written."""


class DatabaseLost(StoreError):
    """The file is damaged or missing, so waiting will not help."""


class DatabaseTooNew(StoreError):
    """A later version of the app has changed the file."""


def default_folder() -> Path:
    """Return where games are kept: instance/ in a checkout, and otherwise the user's data folder.

    An installed copy's own folder will not do, because an upgrade wipes it.
    """
    root = Path(__file__).parents[2]
    if (root / "pyproject.toml").exists() and (root / "instance").is_dir():
        return root / "instance"
    return platformdirs.user_data_path("rummy-referee", appauthor=False)


def now(plus: timedelta = timedelta()) -> str:
    """Return the present time, moved by `plus`, as it is stored."""
    return timestamp(datetime.now(UTC) + plus)


class Store:
    """The database in a folder. Opening it checks the file, migrates it if need be, and backs it up.

    It uses SQLite's rollback journal and not a write-ahead log, so that at rest it is one file, which is
    safe to copy or replace.
    """

    def __init__(self, folder: Path) -> None:
        self.path = folder / "referee.db"
        self._idle: list[Database] = []  # connections that are not lent out
        self._is_writing = False  # one of them holds the write lock
        try:
            fsync.make_folder(folder)
            self.backups = Backups(folder / "backups")
            self._open()
        except OSError as error:
            self.close()
            raise StoreError(f"Games cannot be kept in {folder}: {error.strerror}.") from None
        except StoreError:
            self.close()
            raise

    def _open(self) -> None:
        is_new = not self.path.exists() or self.path.stat().st_size == 0
        if is_new and self.backups.every():
            # There have been games here. To start afresh unasked would hide their loss.
            raise self._damaged_error() if self.path.exists() else self._missing_error()
        with self.reading() as db:
            if not is_new and not is_whole(db, self.path):
                raise self._damaged_error()
            if is_newer(db):
                raise DatabaseTooNew(
                    f"{self.path} is from a newer version of Rummy Referee, and has not been changed. "
                    "Upgrade the app, or choose another folder with --data."
                )
            self._migrate(db)
            if db.table("games").count > 0:
                self.back_up_if_due(db)

    def _migrate(self, db: Database) -> None:
        if not migrations.pending(db):
            return
        if "games" in db.table_names():
            self.backups.make(db.conn, "before-upgrade")
        migrations.apply(db)

    @contextmanager
    def reading(self) -> Iterator[Database]:
        """Lend a connection. An error from SQLite comes out as a StoreError."""
        try:
            db = self._take_connection()
            try:
                yield db
            finally:
                db.rollback()
                self._idle.append(db)
        except sqlite3.DatabaseError as error:
            raise self._explain(error) from error

    @contextmanager
    def writing(self) -> Iterator[Database]:
        """Lend a connection in a transaction, which is committed unless the block raises.

        The write lock is taken at the start, so whatever is read inside the block stays true.
        """
        with self.reading() as db:
            db.execute("begin immediate")
            self._is_writing = True
            try:
                yield db
                db.commit()
            finally:
                self._is_writing = False
            self.back_up_if_due(db)

    def _take_connection(self) -> Database:
        try:
            return self._idle.pop()  # with no look first, since another thread could take the last one
        except IndexError:
            connection = fsync.connect(self.path, timeout=BUSY_SECONDS, check_same_thread=False)
            connection.execute("pragma foreign_keys = on")
            return Database(connection, execute_plugins=False, recursive_triggers=False)

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()

    def back_up_if_due(self, db: Database) -> None:
        self.backups.make_if_due(db.conn)

    def how_to_mend(self, game_ids: Set[int]) -> str:
        """Say how to get these damaged games back, while the rest of the database is sound."""
        backup = self.backups.best_for(game_ids)
        if backup is None:
            return f"No backup in {self.backups.folder} has a sound copy."
        advice = f"Import {backup.path} to get back what it held at {backup.when}."
        if lacking := game_ids - backup.games:
            advice += f" It lacks {name_games(lacking)}."
        return advice

    def _explain(self, error: sqlite3.DatabaseError) -> StoreError:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF  # the higher bits only add detail
        has_bad_header = str(error) == "unsupported file format"  # which has no code of its own
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) or has_bad_header:
            return self._damaged_error()
        if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_READONLY_DBMOVED:
            if not self.path.exists():
                return self._missing_error()
            return StoreError(f"{self.path} has been replaced, so nothing was saved. Start the app again.")
        is_locked = code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)
        if is_locked and self._is_writing:
            return StoreError(
                "The referee is busy with a long job, such as renaming a player, so nothing was saved. "
                "Try again in a moment."
            )
        if is_locked:
            return StoreError(
                "The database is locked by another program, so nothing was saved. Close it, and try again."
            )
        if code == sqlite3.SQLITE_FULL:
            return StoreError("The disk is full, so nothing was saved. Free some space, and try again.")
        return StoreError(
            f"{self.path} cannot be used ({error}), so nothing was saved. Check the disk. "
            f"Any backups are in {self.backups.folder}."
        )

    def _damaged_error(self) -> StoreError:
        return DatabaseLost(f"{self.path} is damaged, and has not been changed. {self._how_to_restore()}")

    def _missing_error(self) -> StoreError:
        return DatabaseLost(f"{self.path} is missing, though it has backups. {self._how_to_restore()}")

    def _how_to_restore(self) -> str:
        command = f"referee restore --data {shlex.quote(str(self.path.parent))}"
        advice = f"Stop the app, and run “{command}”, which deletes nothing and saves all that it can."
        backup = self.backups.fullest()
        if backup:
            advice += (
                f" The backup that saves most is {backup.path}, with {plural(len(backup.games), 'game')}. "
                f"It lacks whatever was played after {backup.when}"
            )
            advice += f", and {name_games(backup.damaged_games)}." if backup.damaged_games else "."
        else:
            advice += f" No backup in {self.backups.folder} can be used."
        return f"{advice} To start afresh instead, choose another folder with --data."


def name_games(ids: Set[int]) -> str:
    """Write "game 2 and game 5". After a few, the rest are only counted."""
    names = [f"game {id_}" for id_ in sorted(ids)]
    if len(names) > _MOST_NAMED:
        return listing([*names[:_MOST_NAMED], f"{len(names) - _MOST_NAMED} more"])
    return listing(names)
