"""Rotating copies of the database, made through SQLite's backup API."""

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
_DAMAGED = "-damaged"
log = logging.getLogger(__name__)


def _is_good(path: Path) -> bool:
    with suppress(OSError, LookupError, sqlite3.Error), closing(fsync.connect(path)) as connection:
        db = Database(connection, execute_plugins=False)
        return "games" in db.table_names() and is_whole(db, path) and not tables.has_damaged_rows(db)
    return False


class Backups:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._lock = threading.Lock()
        self._last = max((path.stat().st_mtime for path in self.rotating()[-1:]), default=0.0)

    def rotating(self) -> list[Path]:
        return sorted(self.folder.glob("referee-*.db"), key=_made)

    def every(self) -> list[Path]:
        """Oldest first."""
        return sorted([*self.rotating(), *self.folder.glob("before-upgrade-*.db")], key=_made)

    def newest_good(self) -> Path | None:
        return next(
            (path for path in self.every()[::-1] if _DAMAGED not in path.name and _is_good(path)), None
        )

    def make(self, source: sqlite3.Connection, label: str) -> bool:
        """A copy of damage is kept, for the sake of the other games, but is named as such. Is it good?"""
        fsync.make_folder(self.folder)
        # Names give the order, so they go forward even when the clock goes back.
        stamp = max([datetime.now(UTC), *(_made(path) + timedelta(seconds=1) for path in self.every()[-1:])])
        unfinished = self.folder / "unfinished.tmp"
        try:
            unfinished.unlink(missing_ok=True)
            with closing(fsync.connect(unfinished)) as copy:
                source.backup(copy)
            good = _is_good(unfinished)
            name = f"{label}-{stamp:{_STAMP}}{'' if good else _DAMAGED}.db"
            fsync.put_in_place(unfinished, self.folder / name)
            return good
        finally:
            with suppress(OSError):
                unfinished.unlink()

    def make_if_due(self, source: sqlite3.Connection) -> None:
        """A backup that fails must not fail the save that prompted it, nor a slow one hold up others."""
        with self._lock:
            if 0 <= time.time() - self._last < EVERY_SECONDS:
                return
            self._last = time.time()
        try:
            spared = None if self.make(source, "referee") else self.newest_good()
            for old in self.rotating()[:-KEEP]:
                if old != spared:
                    old.unlink()
        except (OSError, sqlite3.Error) as error:
            log.warning("No backup could be made in %s: %s", self.folder, error)


def _made(path: Path) -> datetime:
    stamp = path.stem.removeprefix("referee-").removeprefix("before-upgrade-")[:17]
    with suppress(ValueError):
        return datetime.strptime(stamp, _STAMP).replace(tzinfo=UTC)
    return datetime.min.replace(tzinfo=UTC)
