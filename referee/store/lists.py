"""Lists of games, from their summaries alone."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal

from sqlite_utils import Database

from referee.game.reports.summary import Summary
from referee.store import tables
from referee.store.bodies import load_summary
from referee.store.database import Store

Which = Literal["all", "playing", "over", "deleted"]
_WHERE = {
    "all": "deleted = 0",
    "playing": "deleted = 0 and is_over = 0",
    "over": "deleted = 0 and is_over = 1",
    "deleted": "deleted = 1",
}


@dataclass(frozen=True)
class Listed:
    id: int
    version: int
    played: str
    note: str
    summary: Summary

    @property
    def day(self) -> date:
        """When it was last played, in this device's time zone."""
        return datetime.fromisoformat(self.played).astimezone().date()


def recent(store: Store, which: Which, limit: int | None = None, skip: int = 0) -> list[Listed]:
    with store.reading() as db:
        return list(listed(db, which, limit, skip))


def results(store: Store) -> Iterator[Listed]:
    """The games that count in the standings."""
    with store.reading() as db:
        return (game for game in listed(db, "over") if game.summary.has_result)


def listed(db: Database, which: Which, limit: int | None = None, skip: int = 0) -> Iterator[Listed]:
    """Newest first. Rows are read at once, but loaded one by one: keeping thousands slows the collector."""
    return (
        Listed(row["id"], row["version"], row["played"], row["note"], load_summary(row["summary"]))
        for row in tables.read_summaries(db, _WHERE[which], limit, skip)
    )


def ids(store: Store) -> list[int]:
    with store.reading() as db:
        return [row["id"] for row in db.table("games").rows_where(_WHERE["all"], select="id", order_by="id")]
