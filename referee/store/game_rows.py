"""A game's rows: the log from them, and entries and summaries into them."""

import secrets
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, cast

from sqlite_utils import Database

from referee.base.errors import RefereeError
from referee.game.fold import new_game
from referee.game.log import Change, Entry, Log
from referee.game.reports.summary import summary
from referee.game.state import Game
from referee.store import bodies
from referee.store.database import now
from referee.store.safety import checksums

_CHANGING = ("version", "played", "deleted", "note", "undone_elsewhere")
UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, StopIteration, RefereeError)


class NoSuchGame(RefereeError):
    pass


class DamagedGame(NoSuchGame):
    pass


def is_stale(row: checksums.Row) -> bool:
    if row["checksum"] == checksums.SPOILT:
        return False
    return row["checksum"] is None or not row["summary"] or not checksums.SUMMARY.fits(row)


def refresh(db: Database, id_: int) -> None:
    try:
        log = caught_up(db, id_, None)
        derived = _derived(log.game) | {"entries": len(log.entries)}
    except UNREADABLE:
        db.table("games").update(id_, {"summary": "", "checksum": checksums.SPOILT})
        return
    for row in list(db.table("events").rows_where("game_id = ? and checksum is null", [id_])):
        signing = "update events set checksum = ? where game_id = ? and seq = ?"
        db.execute(signing, [checksums.EVENT.of(row), id_, row["seq"]])
    _update(db, id_, derived)


def caught_up(db: Database, id_: int, log: Log | None) -> Log:
    row = _checked(checksums.GAME, db.table("games").get(id_))
    if not log or log.version > row["version"]:
        game = new_game(bodies.load_setup(row["setup"]))
        log = Log(id_, game, row["started"], lasting_id=row["lasting_id"])
    changing = {column: row[column] for column in _CHANGING}
    changing["deleted"] = bool(row["deleted"])
    newer = _newer_entries(db, log, row["version"])
    if checksums.has_lost_entries(row, len(log.entries) + len(newer)):
        raise ValueError("The game has lost a row.")
    return replace(log.extended(newer), **changing)


def _checked(checksum: checksums.Checksum, row: checksums.Row) -> checksums.Row:
    if not checksum.fits(row):
        raise ValueError("The row does not match its checksum.")
    return row


def _newer_entries(db: Database, log: Log, version: int) -> list[Entry]:
    entries = {entry.seq: entry for entry in log.in_force}
    known = len(entries)
    newer = "game_id = ? and seq > ? and seq <= ?"
    for row in db.table("events").rows_where(newer, [log.id, log.version, version], order_by="seq"):
        change = bodies.load_change(_checked(checksums.EVENT, row)["body"], entries)
        entries[row["seq"]] = Entry(row["seq"], change, row["action"] or row["seq"], row["token"])
    return list(entries.values())[known:]


class Dumped(NamedTuple):
    """The slow part of a write, which an import does before it takes the lock."""

    setup: str
    derived: dict[str, Any]
    bodies: list[str]


def dump(game: Game, changes: Iterable[Change]) -> Dumped:
    return Dumped(bodies.dump_setup(game.setup), _derived(game), [*map(bodies.dump_change, changes)])


def insert_game(
    db: Database,
    game: Game,
    origin: str | None,
    started: str,
    played: str,
    dumped: Dumped | None = None,
    **columns: object,
) -> int:
    setup, derived, texts = dumped or dump(game, game.events)
    row: dict[str, object] = {"setup": setup, "origin": origin, "started": started, "played": played}
    row |= {"deleted": 0, "note": "", "undone_elsewhere": 0, "lasting_id": secrets.token_hex(10)}
    row |= {"version": len(texts), "entries": len(texts)}
    row = checksums.GAME.signed(row | derived | columns)
    id_ = cast(int, db.conn.execute(_inserting("games", row), row).lastrowid)
    _insert_entries(db, id_, entries_of(game), texts, played)
    return id_


def entries_of(game: Game) -> tuple[Entry, ...]:
    """Those of a game that has just been inserted."""
    return tuple(Entry(seq, event, seq) for seq, event in enumerate(game.events, 1))


def append(db: Database, log: Log, changes: list[Change], token: str | None = None) -> None:
    if changes:
        write_log(db, log, log.after(changes, token, now()))


def write_log(db: Database, log: Log, after: Log, dumped: Dumped | None = None) -> None:
    entries = after.entries[len(log.entries) :]
    texts = dumped.bodies if dumped else [bodies.dump_change(entry.change) for entry in entries]
    _insert_entries(db, log.id, entries, texts, now())
    row = {column: getattr(after, column) for column in _CHANGING} | {"entries": len(after.entries)}
    if after.game is not log.game:
        row |= dumped.derived if dumped else _derived(after.game)
    _update(db, log.id, row)


def _update(db: Database, id_: int, columns: dict[str, Any]) -> None:
    """A row that has been spoilt since it was read must not get a checksum that fits."""
    row = db.table("games").get(id_)
    if not checksums.GAME.fits(row):
        raise DamagedGame(f"Game {id_} is damaged, so nothing was changed. Restart the app to learn more.")
    stored = {column: int(value) if isinstance(value, bool) else value for column, value in columns.items()}
    db.table("games").update(id_, stored | {"checksum": checksums.GAME.of(row | stored)})


def shelve(db: Database, id_: int) -> None:
    """Keep a damaged game's rows, but out of sight, and free its lasting id."""
    gone = {"deleted": 1, "summary": "", "lasting_id": None, "checksum": checksums.SPOILT}
    db.table("games").update(id_, gone)


def _insert_entries(db: Database, id_: int, entries: Sequence[Entry], texts: list[str], at: str) -> None:
    rows = (
        {
            "game_id": id_,
            "seq": entry.seq,
            "action": entry.action,
            "at": at,
            "token": entry.token,
            "body": text,
        }
        for entry, text in zip(entries, texts, strict=True)
    )
    if signed := [*map(checksums.EVENT.signed, rows)]:
        db.conn.executemany(_inserting("events", signed[0]), signed)


def _inserting(table: str, row: checksums.Row) -> str:
    """sqlite-utils looks the table up at every insert, so a large import would hold the lock for seconds."""
    return f"insert into {table} ({', '.join(row)}) values ({', '.join(f':{column}' for column in row)})"


def _derived(game: Game) -> dict[str, Any]:
    return checksums.SUMMARY.signed(
        {"is_over": int(game.over), "summary": bodies.dump_summary(summary(game))}
    )
