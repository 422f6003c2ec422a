"""Export one game or everything, and remember when a copy of everything was last saved."""

from collections.abc import Iterator, Set
from contextlib import suppress
from datetime import timedelta

from referee.base.dates import local_day
from referee.base.english import listing, quoted
from referee.game.log import Log
from referee.records.csv_sheet import write_csv_of_all
from referee.records.everything import write_everything
from referee.records.json_record import record_of, write_record
from referee.store import lists, rule_sets
from referee.store.database import Store, name_games, now
from referee.store.game_rows import DamagedGame
from referee.store.games import Games

COPY_DUE = timedelta(days=7)


def export_record(log: Log) -> bytes:
    return write_record(record_of(log)).encode()


def export_everything(games: Games, kind: str) -> bytes:
    """Return every game that has not been deleted, oldest first, as "json" or "csv".

    The JSON has the saved rules too. Whatever is damaged is left out, and `damage` names it.
    """
    logs = _readable_logs(games)
    if kind == "csv":
        return write_csv_of_all((log.id, local_day(log.began).isoformat(), log.game) for log in logs)
    with games.store.reading() as db:
        saved = rule_sets.read_all(db).values()
    return write_everything(map(record_of, logs), saved).encode()


def _readable_logs(games: Games) -> Iterator[Log]:
    for id_ in lists.ids(games.store):
        try:
            yield games.load(id_)
        except DamagedGame:
            continue


def name_damage(damaged_ids: Set[int], store: Store) -> str:
    """Name these games and any damaged saved rules, or return "" if there are none."""
    damaged = [name_games(damaged_ids)] if damaged_ids else []
    damaged += [f"the saved rules {quoted(name)}" for name in rule_sets.damaged_names(store)]
    return listing(damaged)


def describe_damage(games: Games) -> str:
    """Say in a line what is damaged and how to mend it, or return "" if nothing is."""
    ids = set(games.damaged_ids())
    damaged = name_damage(ids, games.store)
    if not damaged:
        return ""
    advice = games.store.how_to_mend(ids) if ids else "Saving rules under the same name replaces them."
    return f"There is damage in {damaged}. The rest is not affected. {advice}"


def describe_unsaved(games: Games) -> str:
    """Say which hands a backup would leave out, since they are still being counted, or return ""."""
    sentences = []
    for listed in lists.recent(games.store, "playing"):
        with suppress(DamagedGame):
            log = games.load(listed.id)
            if log.draft:
                hand = f"Hand {log.game.hand_number} of the game with {listing(listed.summary.names)}"
                sentences.append(f"{hand} is still being counted, so the backup leaves that hand out.")
    return " ".join(sentences)


def remember_copy(store: Store) -> None:
    """Remember that a copy of everything has just been saved."""
    with store.writing() as db:
        db.table("copies").delete_where()
        db.table("copies").insert({"at": now()})


def last_copy(store: Store) -> str | None:
    """Return when a copy of everything was last saved, if ever."""
    with store.reading() as db:
        return max((str(row["at"]) for row in db.table("copies").rows), default=None)


def is_copy_due(store: Store, played: str) -> bool:
    """Is a game played at this time missing from the last backup, and is that copy getting old?"""
    saved = last_copy(store)
    if saved is None:
        return True
    return saved < played and saved < now(-COPY_DUE)
