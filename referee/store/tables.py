"""Read and write the rows of games, their entries and saved rules, each with its checksum.

SQLite cannot tell that a byte has changed inside a value, so every row carries a checksum, and only this
module knows of them. What it writes gets one, and what it reads is compared with it. Other modules query
these tables only to find a row.

A row from before there were checksums has none, and a migration clears that of any row that it changes.
Such a row is trusted until the app next starts, and is then written again.
"""

import json
import zlib
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from datetime import datetime
from itertools import islice
from typing import Any, NamedTuple, cast

from sqlite_utils import Database

Columns = dict[str, Any]  # the values of one row, by the names of their columns


class DamagedRow(ValueError):
    """A row is not as it was written, or is missing."""


class _Checksum(NamedTuple):
    column: str
    covers: tuple[str, ...]

    def compute(self, row: Columns) -> int:
        return zlib.crc32("\n".join(str(row[column]) for column in self.covers).encode())

    def add_to(self, row: Columns) -> Columns:
        return {**row, self.column: self.compute(row)}

    def is_in(self, row: Columns) -> bool:
        return row.get(self.column) is not None

    def is_broken(self, row: Columns) -> bool:
        return self.is_in(row) and row[self.column] != self.compute(row)


# A summary has a checksum of its own, because it can be made again and the rest of the game cannot.
_GAME = _Checksum(
    "checksum", ("setup", "started", "played", "deleted", "note", "version", "entries", "undone_elsewhere")
)
_SUMMARY = _Checksum("summary_checksum", ("is_over", "summary"))
_ENTRY = _Checksum("checksum", ("game_id", "seq", "action", "body"))
_RULE_SET = _Checksum("checksum", ("name", "body"))
_NEVER_FITS = -1  # no CRC is negative


# Games and their entries


def read_game(db: Database, id_: int) -> Columns:
    """Return a game's row, or raise DamagedRow."""
    rows = list(db.query("select * from games where id = ?", [id_]))
    if not rows or _GAME.is_broken(rows[0]):
        raise DamagedRow(f"The row of game {id_} is damaged.")
    return _with_text_id(rows[0])


def _with_text_id(game: Columns) -> Columns:
    """No checksum covers the lasting id, and one that is not text would stop a whole export or import."""
    if isinstance(game["lasting_id"], str):
        return game
    return game | {"lasting_id": None}


def read_identities(db: Database) -> list[Columns]:
    """Return the columns by which an import recognises games, for every game, even a damaged one."""
    rows = db.query("select id, version, lasting_id, started, imported from games order by id")
    return [_with_text_id(row) for row in rows]


def read_entries(db: Database, game: Columns, after_seq: int, already_read: int) -> list[Columns]:
    """Return the rows of a game's entries that come after `after_seq`, in order, or raise DamagedRow.

    `already_read` is how many entries the game has up to there, so that a lost row is noticed.
    """
    query = "select * from events where game_id = ? and seq > ? and seq <= ? order by seq"
    rows = list(db.query(query, [game["id"], after_seq, game["version"]]))
    if any(_ENTRY.is_broken(row) for row in rows) or _has_lost_entries(game, already_read + len(rows)):
        raise DamagedRow(f"An entry of game {game['id']} is damaged.")
    return rows


def _has_lost_entries(game: Columns, found: int) -> bool:
    """An entry whose key is damaged is no longer found, so only the game's count of them can tell."""
    return _GAME.is_in(game) and game["entries"] != found


def insert_game(db: Database, game: Columns) -> int:
    return _insert(db, "games", _GAME.add_to(_SUMMARY.add_to(game)))


def update_game(db: Database, id_: int, changed: Columns) -> None:
    """Change some of a game's columns. A damaged row raises DamagedRow, or it would be made to look sound."""
    row = read_game(db, id_) | changed
    if "summary" in changed:
        changed = _SUMMARY.add_to(changed)
    db.table("games").update(id_, changed | {_GAME.column: _GAME.compute(row)})


def insert_entries(db: Database, game_id: int, entries: Sequence[Columns]) -> None:
    rows = [_ENTRY.add_to({"game_id": game_id, **entry}) for entry in entries]
    if rows:
        db.conn.executemany(_insert_statement("events", rows[0]), rows)


def _insert(db: Database, table: str, row: Columns) -> int:
    return cast(int, db.conn.execute(_insert_statement(table, row), row).lastrowid)


def _insert_statement(table: str, row: Columns) -> str:
    """sqlite-utils looks the table up at every insert, so a large import would hold the lock for seconds."""
    placeholders = ", ".join(f":{column}" for column in row)
    return f"insert into {table} ({', '.join(row)}) values ({placeholders})"


# Summaries


def read_summaries(
    db: Database, where: str, *values: object, limit: int | None = None, skip: int = 0
) -> list[Columns]:
    """Return what lists show of the games that match `where`, newest first.

    Every query that shows many games comes through here, so that damage to one of them cannot break a page
    about the others. A row that cannot be shown is left out, and does not count towards `limit` or `skip`.
    """
    query = f"""
        select id, version, played, note, is_over, summary, summary_checksum from games
        where {where} order by played desc, id desc
    """
    stop = None if limit is None else skip + limit
    with closing(db.query(query, values)) as rows:
        sound = (row for row in rows if _has_sound_summary(row) and _is_time(row["played"]))
        return list(islice(sound, skip, stop))


def _has_sound_summary(game: Columns) -> bool:
    return bool(game["summary"]) and _SUMMARY.is_in(game) and not _SUMMARY.is_broken(game)


def _is_time(value: Any) -> bool:
    """The game's own checksum is no use here: a game with damage elsewhere stays listed, to be found."""
    try:
        datetime.fromisoformat(value).astimezone()
    except (TypeError, ValueError, OverflowError, OSError):
        return False
    return True


def games_to_rebuild(db: Database) -> list[int]:
    """Return the ids of the games that a migration has touched, or whose summary is damaged."""
    rows = db.query("select id, is_over, summary, checksum, summary_checksum from games")
    return [row["id"] for row in rows if _needs_rebuilding(row)]


def _needs_rebuilding(game: Columns) -> bool:
    if game[_GAME.column] == _NEVER_FITS:
        return False
    return not _GAME.is_in(game) or not _has_sound_summary(game)


def rebuild_game(db: Database, id_: int, changed: Columns) -> None:
    """Update a game that has been read whole, and trust its entries from now on as they stand."""
    for row in list(db.query("select * from events where game_id = ? and checksum is null", [id_])):
        statement = "update events set checksum = ? where game_id = ? and seq = ?"
        db.execute(statement, [_ENTRY.compute(row), id_, row["seq"]])
    update_game(db, id_, changed)


def mark_game_damaged(db: Database, id_: int, **changed: object) -> None:
    """Take a game out of the lists for good, and have every later reading of it fail."""
    db.table("games").update(id_, {**changed, "summary": "", _GAME.column: _NEVER_FITS})


# Saved rules


class RuleSetRow(NamedTuple):
    id: int
    key: str  # the name, caseless
    name: str
    body: str | None  # None if the row is damaged


def read_rule_sets(
    db: Database, where: str = "true", *values: object, order: str = "key"
) -> list[RuleSetRow]:
    """Return the saved rule sets that match `where`, by default in order of name."""
    found = []
    for row in db.query(f"select * from rule_sets where {where} order by {order}", values):
        body = None if _RULE_SET.is_broken(row) else row["body"]
        found.append(RuleSetRow(row["id"], row["key"], row["name"], body))
    return found


def rule_sets_to_rebuild(db: Database) -> list[RuleSetRow]:
    """Return the saved rule sets that must be written again after a migration."""
    return read_rule_sets(db, "checksum is null")


def insert_rule_set(db: Database, rule_set: Columns) -> int:
    return _insert(db, "rule_sets", _RULE_SET.add_to(rule_set))


def update_rule_set(db: Database, id_: int, rule_set: Columns) -> None:
    db.table("rule_sets").update(id_, _RULE_SET.add_to(rule_set))


# Looking through a whole database, which may be a backup made by an older version


def damaged_games(db: Database) -> list[int]:
    """Return the ids of the games that have a damaged or a lost row.

    Games that were deleted or replaced are left out, or no later backup could ever be good.
    """
    entry_counts = Counter[int]()
    with_damaged_entry = set()
    for entry in db.table("events").rows:
        entry_counts[entry["game_id"]] += 1
        if _is_damaged(entry, _ENTRY, "body"):
            with_damaged_entry.add(entry["game_id"])
    return [
        game["id"]
        for game in db.table("games").rows_where("deleted = 0", order_by="id")
        if game["id"] in with_damaged_entry
        or _is_damaged(game, _GAME, "setup")
        or _has_lost_entries(game, entry_counts[game["id"]])
    ]


def damaged_rule_sets(db: Database) -> list[int]:
    return [row["id"] for row in db.table("rule_sets").rows if _is_damaged(row, _RULE_SET, "body")]


def _is_damaged(row: Columns, checksum: _Checksum, json_column: str) -> bool:
    """Judge a row by its checksum. If it has none, its JSON must at least be valid UTF-8 and parse."""
    if checksum.is_in(row):
        return checksum.is_broken(row)
    try:
        return not json.loads(row[json_column]) or "\N{REPLACEMENT CHARACTER}" in row[json_column]
    except (ValueError, TypeError):
        return True
