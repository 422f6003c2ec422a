"""Copies of the database, made through SQLite's backup API, and checked as they are made.

The hourly ones rotate. Those from before an upgrade are kept for good. A backup's name has the time when it
was made, and that gives their order.
"""

import logging
import sqlite3
import threading
import time
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from sqlite_utils import Database

from referee.store import tables
from referee.store.safety import fsync
from referee.store.safety.damage import is_whole

KEEP = 8
EVERY_SECONDS = 3600
_STAMP = "%Y-%m-%d-%H%M%S"
_STAMP_LENGTH = len("2000-01-31-235959")
_DAMAGED = "-damaged"
logger = logging.getLogger(__name__)


class Backups:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._lock = threading.Lock()
        rotating = self._rotating()
        self._last_begun = rotating[-1].stat().st_mtime if rotating else 0.0

    def _rotating(self) -> list[Path]:
        return sorted(self.folder.glob("referee-*.db"), key=_time_in_name)

    def every(self) -> list[Path]:
        """Return all the backups, oldest first."""
        return sorted([*self._rotating(), *self.folder.glob("before-upgrade-*.db")], key=_time_in_name)

    def newest_good(self) -> Path | None:
        """Return the newest backup with no damage. It is checked again, since it may have suffered since."""
        for path in reversed(self.every()):
            if _DAMAGED not in path.name and _is_good(path):
                return path
        return None

    def make(self, source: sqlite3.Connection, label: str) -> bool:
        """Make a backup whose name begins with `label`, and return whether it is good.

        One that holds damage is kept for the sake of the other games, and its name says so.
        """
        fsync.make_folder(self.folder)
        name = f"{label}-{self._next_time():{_STAMP}}"
        unfinished = self.folder / "unfinished.tmp"
        try:
            unfinished.unlink(missing_ok=True)
            with closing(fsync.connect(unfinished)) as copy:
                source.backup(copy)
            is_good = _is_good(unfinished)
            if not is_good:
                name += _DAMAGED
            fsync.put_in_place(unfinished, self.folder / f"{name}.db")
            return is_good
        finally:
            with suppress(OSError):
                unfinished.unlink()

    def _next_time(self) -> datetime:
        """Return the time for a new backup's name. Names go forward even when the clock goes back."""
        earlier = self.every()
        if not earlier:
            return datetime.now(UTC)
        return max(datetime.now(UTC), _time_in_name(earlier[-1]) + timedelta(seconds=1))

    def make_if_due(self, source: sqlite3.Connection) -> None:
        """Make a backup if the last is an hour old, and delete the oldest, but never the last good one.

        A failure is only logged, because it must not fail the save that prompted it.
        """
        with self._lock:  # held only for this, so that a slow backup holds up no other save
            age = time.time() - self._last_begun
            if 0 <= age < EVERY_SECONDS:  # it is negative if the clock has gone back
                return
            self._last_begun = time.time()
        try:
            is_good = self.make(source, "referee")
            spared = None if is_good else self.newest_good()
            for old in self._rotating()[:-KEEP]:
                if old != spared:
                    old.unlink()
        except (OSError, sqlite3.Error) as error:
            logger.warning("No backup could be made in %s: %s", self.folder, error)


def _is_good(path: Path) -> bool:
    try:
        with closing(fsync.connect(path)) as connection:
            db = Database(connection, execute_plugins=False)
            return "games" in db.table_names() and is_whole(db, path) and not tables.has_damaged_rows(db)
    except (OSError, LookupError, sqlite3.Error):
        return False


def _time_in_name(path: Path) -> datetime:
    """Return when a backup was made. A file whose name does not say counts as the oldest."""
    stamp = path.stem.removeprefix("referee-").removeprefix("before-upgrade-")[:_STAMP_LENGTH]
    try:
        return datetime.strptime(stamp, _STAMP).replace(tzinfo=UTC)
    except ValueError:
        return datetime.min.replace(tzinfo=UTC)
