"""Open the database safely, and lend out connections."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

import platformdirs
from sqlite_utils import Database

from referee.base.errors import RefereeError
from referee.store.safety import fsync
from referee.store.safety.backups import Backups
from referee.store.safety.damage import is_newer, is_whole
from referee.store.schema import migrations

BUSY_SECONDS = 5.0


class StoreError(RefereeError):
    """The database cannot be used just now. Nothing was written."""


def default_folder() -> Path:
    """instance/ in a checkout. An installed copy's own folder would be wiped by an upgrade."""
    root = Path(__file__).parents[2]
    if (root / "pyproject.toml").exists() and (root / "instance").is_dir():
        return root / "instance"
    return platformdirs.user_data_path("rummy-referee", appauthor=False)


def now(plus: timedelta = timedelta()) -> str:
    return timestamp(datetime.now(UTC) + plus)


def timestamp(time: datetime) -> str:
    """Write a time as it is stored: ISO 8601 in UTC, so that sorting the texts sorts the times."""
    return time.astimezone(UTC).isoformat(timespec="milliseconds")


class Store:
    """The file keeps SQLite's rollback journal, so that at rest it is one file, safe to copy or replace."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "referee.db"
        self._idle: list[Database] = []
        try:
            fsync.make_folder(folder)
            self.backups = Backups(folder / "backups")
            self._prepare()
        except OSError as error:
            self.close()
            raise StoreError(f"Games cannot be kept in {folder}: {error.strerror}.") from None
        except StoreError:
            self.close()
            raise

    def _prepare(self) -> None:
        size = self.path.stat().st_size if self.path.exists() else None
        if not size and self.backups.every():
            raise self._damaged() if size == 0 else self._missing()
        with self.reading() as db:
            if size and not is_whole(db, self.path):
                raise self._damaged()
            if is_newer(db):
                raise StoreError(
                    f"{self.path} is from a newer version of Rummy Referee, and has not been changed. "
                    "Upgrade the app, or choose another folder with --data."
                )
            if migrations.pending(db):
                if "games" in db.table_names():
                    self.backups.make(db.conn, "before-upgrade")
                migrations.apply(db)
            if db.table("games").count:
                self.back_up_if_due(db)

    def back_up_if_due(self, db: Database) -> None:
        self.backups.make_if_due(db.conn)

    def _damaged(self) -> StoreError:
        state = f"{self.path} is damaged, and has not been changed."
        return StoreError(f"{state} Stop the app, and move that file aside. {self._how_to_restore()}")

    def _missing(self) -> StoreError:
        return StoreError(f"{self.path} is missing, though it has backups. {self._how_to_restore()}")

    def _how_to_restore(self) -> str:
        afresh = f"To start afresh, move {self.backups.folder} aside." if self.backups.every() else ""
        if good := self.backups.newest_good():
            return (
                f"To restore the newest good backup, copy {good} to {self.path.name} in its place. {afresh}"
            )
        return f"There is no good backup in {self.backups.folder}. {afresh}".strip()

    def about_damage(self, what: str) -> str:
        """For damage that leaves the rest usable."""
        good = self.backups.newest_good()
        remedy = (
            f"The newest good backup is {good}" if good else f"No backup in {self.backups.folder} is good"
        )
        return f"There is damage in {what}. The rest is not affected. {remedy}."

    @contextmanager
    def reading(self) -> Iterator[Database]:
        try:
            db = self._connection()
            try:
                yield db
            finally:
                db.rollback()
                self._idle.append(db)
        except sqlite3.DatabaseError as error:
            raise self._explain(error) from error

    @contextmanager
    def writing(self) -> Iterator[Database]:
        """All or nothing. The write lock is taken first, so what is read inside stays true."""
        with self.reading() as db:
            db.execute("begin immediate")
            yield db
            db.commit()
            self.back_up_if_due(db)

    def _connection(self) -> Database:
        try:
            return self._idle.pop()
        except IndexError:
            connection = fsync.connect(self.path, timeout=BUSY_SECONDS, check_same_thread=False)
            connection.execute("pragma foreign_keys = on")
            return Database(connection, execute_plugins=False, recursive_triggers=False)

    def _explain(self, error: sqlite3.DatabaseError) -> StoreError:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            return self._damaged()
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            return StoreError(
                "The database is locked by another program, so nothing was saved. Close it, and try again."
            )
        if code == sqlite3.SQLITE_FULL:
            return StoreError("The disk is full, so nothing was saved. Free some space, and try again.")
        if str(error) == "unsupported file format":  # a spoilt header, which has no code of its own
            return self._damaged()
        return StoreError(
            f"{self.path} cannot be used ({error}), so nothing was saved. Check the disk. "
            f"Any backups are in {self.backups.folder}."
        )

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()
