"""Put a host back on its feet from its own backups, in one step: the whole database, or one game."""

from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from sqlite_utils import Database

from referee.base.errors import RefereeError
from referee.records.everything import Everything
from referee.records.import_policy import keeping
from referee.store import lists
from referee.store.database import DatabaseLost, Store, StoreError
from referee.store.database_files import read_database
from referee.store.games import Games
from referee.store.imports import import_file
from referee.store.safety import fsync
from referee.store.safety.backups import Backup, Backups
from referee.store.schema import migrations


class Restored(NamedTuple):
    backup: Backup | None  # that it started from
    set_aside: Path | None  # where the damaged file now is
    salvage: Everything | None  # what could still be read from that file
    games: int  # how many there now are


def restore(folder: Path) -> Restored:
    """Start from the fullest backup, and then import whatever can still be read from the damaged file."""
    path = folder / "referee.db"
    _verify_lost(path)
    try:
        backup = Backups(folder / "backups").fullest()
        contents = backup.path.read_bytes() if backup else _empty_database()
        set_aside = _set_aside(path)
        fsync.write_file(path, contents)
    except OSError as error:
        raise StoreError(f"Games cannot be restored in {folder}: {error.strerror}.") from None

    salvage = None
    if set_aside:
        with suppress(RefereeError):
            salvage = read_database(set_aside)
    with closing(Store(folder)) as store:
        games = Games(store)
        if salvage:
            import_file(games, salvage, keeping("file"))  # the damaged file is the newer of the two
        sound = set(lists.ids(store)) - set(games.damaged_ids())
    return Restored(backup, set_aside, salvage, len(sound))


def mend(games: Games, id_: int) -> int:
    """Replace a damaged game with its copy in the newest backup that has it sound, and return its new id."""
    backup = games.store.backups.best_for({id_})
    copy = read_database(backup.path, only=id_) if backup else None
    if not copy or not copy.games:
        raise RefereeError(f"No backup has a sound copy of game {id_}.")
    return import_file(games, copy.record(0), keeping("here")).ids[0]


def _verify_lost(path: Path) -> None:
    # Opening a store would create one in a mistyped folder.
    if not path.exists() and not Backups(path.parent / "backups").every():
        raise RefereeError(f"No games are kept in {path.parent}.")
    try:
        Store(path.parent).close()
    except DatabaseLost:
        return
    raise RefereeError(
        f"{path} is sound, so nothing was changed. To bring back a game that is damaged, import a backup."
    )


def _empty_database() -> bytes:
    with Database(memory=True) as db:
        migrations.apply(db)
        return bytes(db.conn.serialize())


def _set_aside(path: Path) -> Path | None:
    """Rename the database, and its journal with it. SQLite would play a stray journal into the new file."""
    name = f"damaged-{datetime.now():%Y-%m-%d-%H%M%S-%f}.db"
    for suffix in ("-journal", "-wal", "-shm", ""):
        with suppress(FileNotFoundError):
            path.with_name(path.name + suffix).rename(path.with_name(name + suffix))
    fsync.sync_folder(path.parent)
    aside = path.with_name(name)
    return aside if aside.exists() else None
