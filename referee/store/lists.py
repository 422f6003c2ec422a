"""Lists of games and counts over them, from their summaries alone, so that no game is folded."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Literal

from sqlite_utils import Database

from referee.base.cleaning import caseless
from referee.base.dates import local_day, timestamp
from referee.game.log import Log, Rematch, SetCaption
from referee.game.reports.highlights import WinsInYear
from referee.game.reports.summary import Summary
from referee.store import tables
from referee.store.bodies import load_summary
from referee.store.database import Store
from referee.store.games import AN_EVENING

Which = Literal["all", "playing", "over", "deleted"]
_WHERE = {
    "all": "deleted = 0",
    "playing": "deleted = 0 and is_over = 0",
    "over": "deleted = 0 and is_over = 1",
    "deleted": "deleted = 1",
}


@dataclass(frozen=True)
class Listed:
    """A game's line in a list."""

    id: int
    version: int
    played: str
    caption: str
    summary: Summary

    @property
    def day(self) -> date:
        """When it was last played, in this device's time zone."""
        return local_day(self.played)


def recent(store: Store, which: Which, limit: int | None = None, skip: int = 0) -> list[Listed]:
    """Return a page of games, the last played first."""
    with store.reading() as db:
        return list(read_listed(db, which, limit, skip))


def find(store: Store, id_: int) -> Listed | None:
    """Return a game's line in the lists, which can outlast damage to the game itself."""
    with store.reading() as db:
        return next(map(_listed, tables.read_summaries(db, "id = ?", id_)), None)


def players(store: Store, games: int | None = None) -> list[str]:
    """Return everyone's name as they last spelt it, from so many of the latest games, the latest first."""
    names: dict[str, str] = {}
    with store.reading() as db:
        for game in read_listed(db, "all", games):
            for name in game.summary.names:
                names.setdefault(caseless(name), name)
    return list(names.values())


def present_names(store: Store) -> dict[str, str]:
    """Return what each player is now called, by the caseless form of that name and of any that they had."""
    present: dict[str, str] = {}
    former: dict[str, str] = {}
    with store.reading() as db:
        for game in read_listed(db, "all"):
            for player in game.summary.players:
                name = present.setdefault(caseless(player.name), player.name)
                for old in player.former_names:
                    former.setdefault(caseless(old), name)
    return former | present


def results(store: Store) -> Iterator[Listed]:
    """Return the games that count in the standings, the last played first."""
    with store.reading() as db:
        finished = read_listed(db, "over")
    return (game for game in finished if game.summary.has_result)


def read_listed(db: Database, which: Which, limit: int | None = None, skip: int = 0) -> Iterator[Listed]:
    """List games through a connection that the caller holds, the last played first.

    The rows are all read at once. Their summaries are loaded one by one, because keeping thousands of them
    slows the garbage collector.
    """
    rows = tables.read_summaries(db, _WHERE[which], limit=limit, skip=skip)
    return (_listed(row) for row in rows)


def _listed(row: tables.Columns) -> Listed:
    return Listed(row["id"], row["version"], row["played"], row["note"], load_summary(row["summary"]))


def played_since(store: Store, log: Log) -> list[Listed]:
    """Return the later games that are in play, and have been started or played since this one last changed.

    They are those begun here on the same evening, the last played first. For a deleted game, earlier games
    count too, since the table may have gone back to one.
    """
    last_change = log.since(0, lambda entry: not isinstance(entry.change, Rematch | SetCaption))
    # Undo does not change when a game was played, but it does show that the table is at that game.
    where = f"""
        {_WHERE["playing"]} and imported is null and id > ?
        and julianday(started) - julianday(?) <= ?
        and max(played, (
            select coalesce(max(at), '') from events
            where game_id = games.id and body like '{{"type": "undo"%'
        )) > coalesce((select at from events where game_id = ? and seq = ?), ?)
    """
    after_id = 0 if log.deleted else log.id
    days = AN_EVENING / timedelta(days=1)
    seq = last_change.seq if last_change else None
    with store.reading() as db:
        rows = tables.read_summaries(db, where, after_id, log.played, days, log.id, seq, log.started)
    return [_listed(row) for row in rows]


def ids(store: Store) -> list[int]:
    """Return the id of every game that has not been deleted, even a damaged one, in order."""
    with store.reading() as db:
        return [id_ for (id_,) in db.execute("select id from games where deleted = 0 order by id")]


def wins_in_year(store: Store, log: Log) -> WinsInYear | None:
    """Count how often each winner of a game has won, from New Year up to and including that game.

    The year is the one in which it was played, in this device's time zone. With no result, return None.
    """
    if not log.game.has_result:
        return None
    year = local_day(log.played).year
    new_year = timestamp(datetime(year, 1, 1))
    where = f"{_WHERE['over']} and played >= ? and (played, id) <= (?, ?)"
    with store.reading() as db:
        rows = tables.read_summaries(db, where, new_year, log.played, log.id)

    wins = Counter[str]()
    for row in rows:
        summary = load_summary(row["summary"])
        if summary.has_result:
            wins.update(caseless(player.name) for player in summary.players if player.place == 1)
    wins_of_winners = {player.id: wins[caseless(player.name)] for player in log.game.winners}
    return WinsInYear(year, year == date.today().year, wins_of_winners)
