"""Read and write games. Each action is decided and stored in one transaction."""

import threading
from contextlib import suppress
from datetime import timedelta

from sqlite_utils import Database

from referee.game.deciding.actions import Action
from referee.game.deciding.decide import decide
from referee.game.deciding.rematch import decide_rematch
from referee.game.deciding.table_rules import begin
from referee.game.events import Setup
from referee.game.log import Change, Log, Rematch
from referee.store import rule_sets
from referee.store.database import Store, now
from referee.store.game_rows import (
    UNREADABLE,
    DamagedGame,
    NoSuchGame,
    append,
    caught_up,
    insert_game,
    is_stale,
    refresh,
)
from referee.store.safety import checksums

GAMES_IN_MEMORY = 48
AN_EVENING = timedelta(hours=12)


class Games:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._logs: dict[int, Log] = {}
        self._lock = threading.Lock()
        self._catch_up_rows()
        rule_sets.sign_older(store)

    def load(self, id_: int) -> Log:
        with self.store.reading() as db:
            return self.read(db, id_)

    def read(self, db: Database, id_: int) -> Log:
        """Bring the copy in memory up to the stored version. Call it before writing, never after."""
        found = list(db.table("games").rows_where("id = ?", [id_], select="version"))
        if not found:
            raise NoSuchGame(f"There is no game {id_}.")
        log = self._logs.get(id_)
        if log and log.version == found[0]["version"]:
            return log
        try:
            log = caught_up(db, id_, log)
        except UNREADABLE:
            raise DamagedGame(self.store.about_damage(f"game {id_}")) from None
        with self._lock:
            self._logs.pop(id_, None)
            self._logs[id_] = log
            if len(self._logs) > GAMES_IN_MEMORY:
                del self._logs[next(iter(self._logs))]
        return log

    def start(self, setup: Setup, token: str) -> int:
        """A token that was used before gives the game it started."""
        with self.store.writing() as db:
            for row in list(db.table("games").rows_where("origin = ?", [token], select="id")):
                return int(row["id"])
            return insert_game(db, begin(setup), token, now(), now())

    def act(self, id_: int, action: Action, seen: int, token: str | None = None) -> list[Change]:
        with self.store.writing() as db:
            log = self.read(db, id_)
            changes = decide(log, action, seen, token)
            append(db, log, changes, token)
            return changes

    def rematch(self, id_: int, seen: int) -> int:
        with self.store.writing() as db:
            log = self.read(db, id_)
            earlier = None
            with suppress(DamagedGame):
                earlier = self.read(db, log.rematch) if log.rematch else None
            chosen = decide_rematch(log, earlier, seen, tonight=now(-AN_EVENING))
            if isinstance(chosen, Log):
                return chosen.id
            new = insert_game(db, begin(chosen), None, now(), now())
            append(db, log, [Rematch(new)])
            return new

    def spoilt(self) -> list[int]:
        with self.store.reading() as db:
            db.execute("begin")  # a save between its two reads would look like damage
            return checksums.spoilt_games(db)

    def _catch_up_rows(self) -> None:
        """Make again the summaries and checksums that a migration left blank, and any spoilt summary."""
        with self.store.reading() as db:
            rows = db.table("games").rows_where(select="id, is_over, summary, checksum, summary_checksum")
            stale = [row["id"] for row in rows if is_stale(row)]
        if not stale:
            return
        with self.store.writing() as db:
            for id_ in stale:
                refresh(db, id_)
