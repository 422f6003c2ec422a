"""Copies of the database, made through SQLite's backup API, and what each of them holds.

The hourly ones rotate. Those from before an upgrade are kept for good. A backup's name has the time when it
was made, and that gives their order. One damaged game does not spoil a backup: each is judged by the games
that are sound in it, and is looked at afresh whenever its file has changed.
"""

import logging
import sqlite3
import threading
import time
from collections.abc import Iterator, Set
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from sqlite_utils import Database

from referee.base.dates import day_words
from referee.store import tables
from referee.store.safety import fsync
from referee.store.safety.damage import is_whole

KEEP = 8
EVERY_SECONDS = 3600
_STAMP = "%Y-%m-%d-%H%M%S"
_STAMP_LENGTH = len("2000-01-31-235959")
logger = logging.getLogger(__name__)


class Backup(NamedTuple):
    """A backup whose file is whole. The sets are of ids."""

    path: Path
    made: datetime
    games: frozenset[int]  # those that are sound, with deleted ones
    damaged_games: frozenset[int]
    rule_sets: frozenset[int]  # those that are sound
    damaged_rule_sets: frozenset[int]

    @property
    def when(self) -> str:
        """Such as "14:05 on 7 January 2024", in this device's time zone."""
        if self.made.year == datetime.min.year:
            return "an unknown time"
        local = self.made.astimezone()
        return f"{local:%H:%M} on {day_words(local.date())}"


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

    def _whole(self) -> Iterator[Backup]:
        """Yield the backups that can be opened, newest first."""
        for path in reversed(self.every()):
            backup = _look_into(path)
            if backup:
                yield backup

    def fullest(self) -> Backup | None:
        """Return the backup that has most games sound, and of those the newest."""
        return max(self._whole(), key=lambda backup: len(backup.games), default=None)

    def best_for(self, games: Set[int], rule_sets: Set[int] = frozenset()) -> Backup | None:
        """Return the newest backup that has most of these sound, unless none has any."""
        best, most = None, 0
        for backup in self._whole():
            found = len(backup.games & games) + len(backup.rule_sets & rule_sets)
            if found > most:
                best, most = backup, found
            if most == len(games) + len(rule_sets):
                break
        return best

    def make(self, source: sqlite3.Connection, label: str) -> Path:
        """Make a backup whose name begins with `label`."""
        fsync.make_folder(self.folder)
        path = self.folder / f"{label}-{self._next_time():{_STAMP}}.db"
        unfinished = self.folder / "unfinished.tmp"
        try:
            unfinished.unlink(missing_ok=True)
            with closing(fsync.connect(unfinished)) as copy:
                source.backup(copy)
            fsync.put_in_place(unfinished, path)
            return path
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
        """Make a backup if the last is an hour old, and delete the oldest.

        A failure is only logged, because it must not fail the save that prompted it.
        """
        with self._lock:  # held only for this, so that a slow backup holds up no other save
            age = time.time() - self._last_begun
            if 0 <= age < EVERY_SECONDS:  # it is negative if the clock has gone back
                return
            self._last_begun = time.time()
        try:
            spared = self._still_needed(_look_into(self.make(source, "referee")))
            for old in self._rotating()[:-KEEP]:
                if old not in spared:
                    old.unlink()
        except (OSError, sqlite3.Error) as error:
            logger.warning("No backup could be made in %s: %s", self.folder, error)

    def _still_needed(self, newest: Backup | None) -> set[Path]:
        """Return the last sound copy of each thing that is damaged in the newest backup, or of all of it."""
        if newest is None:
            needed = [self.fullest()]
        else:
            needed = [self.best_for({id_}) for id_ in newest.damaged_games]
            needed += [self.best_for(set(), {id_}) for id_ in newest.damaged_rule_sets]
        return {backup.path for backup in needed if backup}


def _look_into(path: Path) -> Backup | None:
    """Return what a backup holds, or None if the file is not whole."""
    try:
        status = path.stat()
        return _read_backup(path, status.st_mtime_ns, status.st_size)
    except (OSError, LookupError, sqlite3.Error):
        return None


@lru_cache(maxsize=4 * KEEP)
def _read_backup(path: Path, modified: int, size: int) -> Backup | None:
    """This reads every row, so it is cached. The last two arguments tell when the file has changed."""
    with closing(fsync.connect(path)) as connection:
        db = Database(connection, execute_plugins=False)
        if "games" not in db.table_names() or not is_whole(db, path):
            return None
        games = frozenset(id_ for (id_,) in db.execute("select id from games"))
        rule_sets = frozenset(id_ for (id_,) in db.execute("select id from rule_sets"))
        bad_games, bad_rules = frozenset(tables.damaged_games(db)), frozenset(tables.damaged_rule_sets(db))
        return Backup(
            path, _time_in_name(path), games - bad_games, bad_games, rule_sets - bad_rules, bad_rules
        )


def _time_in_name(path: Path) -> datetime:
    """Return when a backup was made. A file whose name does not say counts as the oldest."""
    stamp = path.stem.removeprefix("referee-").removeprefix("before-upgrade-")[:_STAMP_LENGTH]
    try:
        return datetime.strptime(stamp, _STAMP).replace(tzinfo=UTC)
    except ValueError:
        return datetime.min.replace(tzinfo=UTC)
