"""Games out of the store, and when everything was last saved."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta

from referee.base.english import listing, quoted
from referee.game.log import Log
from referee.records.csv_sheet import write_csv_of_all
from referee.records.everything import write_everything
from referee.records.json_record import record_of, write_record
from referee.store import lists, rule_sets
from referee.store.database import Store, now
from referee.store.game_rows import DamagedGame
from referee.store.games import Games

COPY_DUE = timedelta(days=7)


def export_record(log: Log) -> bytes:
    return write_record(record_of(log)).encode()


def export_everything(games: Games, kind: str) -> bytes:
    """Every game that has not been deleted, oldest first, as `json` or `csv`. Damage is left out."""
    logs = _readable(games)
    if kind == "csv":
        return write_csv_of_all((log.id, _local_date(log.started), log.game) for log in logs)
    saved = (rule_sets.load(games.store, id_) for id_ in rule_sets.names(games.store))
    return write_everything(map(record_of, logs), saved).encode()


def _readable(games: Games) -> Iterator[Log]:
    for id_ in lists.ids(games.store):
        with suppress(DamagedGame):
            yield games.load(id_)


def damage(games: Games) -> str:
    """In a line, what the file of everything would lack; nothing if all is well."""
    what = [f"game {id_}" for id_ in games.damaged_ids()]
    what += [f"the saved rules {quoted(name)}" for name in rule_sets.damaged_names(games.store)]
    return games.store.about_damage(listing(what[:9])) if what else ""


def _local_date(time: str) -> str:
    return datetime.fromisoformat(time).astimezone().date().isoformat()


def note_copy(store: Store) -> None:
    with store.writing() as db:
        db.table("copies").delete_where()
        db.table("copies").insert({"at": now()})


def last_copy(store: Store) -> str | None:
    with store.reading() as db:
        return max((str(row["at"]) for row in db.table("copies").rows), default=None)


def copy_is_due(store: Store, played: str) -> bool:
    """Is a game played at this time missing from the last copy, and that copy getting old?"""
    return (last_copy(store) or "") < min(played, now(-COPY_DUE))
