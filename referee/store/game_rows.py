"""Turn a game's rows into its log, and a new game or new entries into rows.

Making rows is the slow part of a write, so it is kept apart from writing them: an import makes all of its
rows before it takes the write lock.
"""

import secrets
from dataclasses import replace
from typing import NamedTuple

from sqlite_utils import Database

from referee.base.errors import RefereeError
from referee.game.fold import fold
from referee.game.log import Change, Entry, Log, SetCaption
from referee.game.reports.summary import summary
from referee.game.state import Game
from referee.store import bodies, tables
from referee.store.database import now
from referee.store.tables import Columns

# What reading a damaged game can raise. Damage that `tables` cannot see shows only as JSON that is nonsense.
UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, StopIteration, RefereeError)


class NoSuchGame(RefereeError):
    pass


class DamagedGame(NoSuchGame):
    pass


class GameRows(NamedTuple):
    """What is to be written for one game."""

    game: Columns  # the whole of a new game's row, or else the columns that change
    entries: list[Columns]


def read_log(db: Database, id_: int, earlier: Log | None = None) -> Log:
    """Return a game's log as it is stored. If the game is damaged, raise one of UNREADABLE.

    Given an earlier log of the game, this reads only the entries that have been added since.
    """
    row = tables.read_game(db, id_)
    if earlier and earlier.version <= row["version"]:
        log = earlier
    else:
        game = fold(bodies.load_setup(row["setup"]))
        log = Log(id_, game, row["started"], lasting_id=row["lasting_id"])
    return replace(
        log.with_entries(_read_newer_entries(db, row, log)),
        version=row["version"],
        played=row["played"],
        deleted=bool(row["deleted"]),
        caption=row["note"],
        undone_elsewhere=row["undone_elsewhere"],
    )


def _read_newer_entries(db: Database, game_row: Columns, log: Log) -> list[Entry]:
    by_seq = {entry.seq: entry for entry in log.in_force}  # where an undo finds the entry that it undoes
    newer = []
    for row in tables.read_entries(db, game_row, after_seq=log.version, already_read=len(log.entries)):
        change = bodies.load_change(row["body"], by_seq)
        action = row["action"] or row["seq"]  # in the first release, every entry was an action of its own
        entry = Entry(row["seq"], change, action, row["token"])
        by_seq[entry.seq] = entry
        newer.append(entry)
    return newer


def insert_game(db: Database, game: Game, origin: str | None, started: str, played: str) -> int:
    """Store a new game, and return its id. `origin` is the token of the form that started it, if any."""
    return insert_rows(db, rows_for_new_game(game, started, played, origin=origin))


def made_by(db: Database, token: str) -> int | None:
    """Return the id of the game that the form with this token made, if it has been sent before."""
    found = db.execute("select id from games where origin = ?", [token]).fetchone()
    return int(found[0]) if found else None


def append(db: Database, log: Log, changes: list[Change], token: str | None = None) -> None:
    """Store the changes that one action made to a game."""
    if changes:
        update_rows(db, log.id, rows_for_update(log, log.with_changes(changes, token, now())))


def rows_for_new_game(
    game: Game,
    started: str,
    played: str,
    *,
    origin: str | None = None,
    lasting_id: str | None = None,
    imported: int | None = None,
    undone_elsewhere: int = 0,
    caption: str = "",
) -> GameRows:
    """Return the rows of a game that is not stored yet. Each of its events is an action of its own."""
    entries = [_entry_row(Entry(seq, event, action=seq), played) for seq, event in enumerate(game.events, 1)]
    if caption:
        seq = len(entries) + 1
        entries.append(_entry_row(Entry(seq, SetCaption(caption), action=seq), now()))
    row = {
        "setup": bodies.dump_setup(game.setup),
        "origin": origin,
        "lasting_id": lasting_id or secrets.token_hex(10),
        "imported": imported,
        "started": started,
        "played": played,
        "deleted": 0,
        "note": caption,
        "undone_elsewhere": undone_elsewhere,
        "version": len(entries),
        "entries": len(entries),
    }
    return GameRows(row | _summary_columns(game), entries)


def rows_for_update(before: Log, after: Log) -> GameRows:
    """Return what must be written for a stored log to become a longer one."""
    at = now()
    entries = [_entry_row(entry, at) for entry in after.entries[len(before.entries) :]]
    changed = {
        "played": after.played,
        "deleted": int(after.deleted),
        "note": after.caption,
        "undone_elsewhere": after.undone_elsewhere,
        "version": after.version,
        "entries": len(after.entries),
    }
    if after.game is not before.game:
        changed |= _summary_columns(after.game)
    return GameRows(changed, entries)


def _entry_row(entry: Entry, at: str) -> Columns:
    body = bodies.dump_change(entry.change)
    return {"seq": entry.seq, "action": entry.action, "at": at, "token": entry.token, "body": body}


def _summary_columns(game: Game) -> Columns:
    return {"is_over": int(game.over), "summary": bodies.dump_summary(summary(game))}


def insert_rows(db: Database, rows: GameRows) -> int:
    id_ = tables.insert_game(db, rows.game)
    tables.insert_entries(db, id_, rows.entries)
    return id_


def update_rows(db: Database, id_: int, rows: GameRows) -> None:
    try:
        tables.update_game(db, id_, rows.game)
    except tables.DamagedRow:  # the damage has come since the game was read into memory
        message = f"Game {id_} is damaged, so nothing was changed. Restart the app to learn more."
        raise DamagedGame(message) from None
    tables.insert_entries(db, id_, rows.entries)


def rebuild(db: Database, id_: int) -> None:
    """Make a game's summary again from its entries. If they cannot be read, mark the game as damaged."""
    try:
        log = read_log(db, id_)
        changed = _summary_columns(log.game) | {"entries": len(log.entries)}
    except UNREADABLE:
        tables.mark_game_damaged(db, id_)
    else:
        tables.rebuild_game(db, id_, changed)


def shelve(db: Database, id_: int) -> None:
    """Put a damaged game out of sight, and free its lasting id for the game that takes its place."""
    tables.mark_game_damaged(db, id_, deleted=1, lasting_id=None)
