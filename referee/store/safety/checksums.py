"""SQLite cannot tell that a byte has changed inside a value, so each row carries a checksum."""

import json
import zlib
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from sqlite_utils import Database

Row = Mapping[str, Any]
SPOILT = -1  # for a row that was damaged before it had a checksum


class Checksum(NamedTuple):
    column: str
    covers: tuple[str, ...]

    def of(self, row: Row) -> int:
        return zlib.crc32("\n".join(str(row[column]) for column in self.covers).encode())

    def signed(self, row: Row) -> dict[str, Any]:
        return {**row, self.column: self.of(row)}

    def fits(self, row: Row) -> bool:
        """A row from before checksums has none until it is first opened."""
        return row.get(self.column) in (None, self.of(row))


GAME = Checksum(
    "checksum", ("setup", "started", "played", "deleted", "note", "version", "entries", "undone_elsewhere")
)
SUMMARY = Checksum("summary_checksum", ("is_over", "summary"))
EVENT = Checksum("checksum", ("game_id", "seq", "action", "body"))
RULE_SET = Checksum("checksum", ("name", "body"))


def spoilt_games(db: Database) -> list[int]:
    """Not those that were deleted or replaced, or no later backup could ever be good."""
    spoilt, entries = set(), Counter[int]()
    for row in db.table("events").rows:
        entries[row["game_id"]] += 1
        if _is_spoilt(EVENT, row):
            spoilt.add(row["game_id"])
    return [
        row["id"]
        for row in db.table("games").rows_where("deleted = 0", order_by="id")
        if row["id"] in spoilt or _is_spoilt(GAME, row, "setup") or has_lost_entries(row, entries[row["id"]])
    ]


def has_lost_entries(game: Row, found: int) -> bool:
    """A row whose key is spoilt is no longer found, so its own checksum cannot tell."""
    return game.get(GAME.column) is not None and game["entries"] != found


def has_spoilt_rows(db: Database) -> bool:
    return bool(spoilt_games(db)) or any(_is_spoilt(RULE_SET, row) for row in db.table("rule_sets").rows)


def _is_spoilt(checksum: Checksum, row: Row, body: str = "body") -> bool:
    """An older backup has no checksums, so its JSON must at least parse."""
    if row.get(checksum.column) is not None:
        return not checksum.fits(row)
    with suppress(ValueError, TypeError):
        return not json.loads(row[body]) or "\ufffd" in row[body]
    return True
