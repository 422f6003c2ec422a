"""Load games, start them and act on them. Each action is decided and stored in one transaction."""

import threading
from dataclasses import replace
from datetime import timedelta

from sqlite_utils import Database

from referee.game.deciding.actions import Action
from referee.game.deciding.decide import decide
from referee.game.deciding.rematch import decide_rematch, is_rematch_called
from referee.game.deciding.table_rules import begin
from referee.game.events import Setup
from referee.game.log import Change, Log, Rematch
from referee.rules.rule_set import Rules
from referee.store import game_rows, rule_sets, tables
from referee.store.database import Store, now
from referee.store.game_rows import UNREADABLE, DamagedGame, NoSuchGame

GAMES_IN_MEMORY = 48
AN_EVENING = timedelta(hours=12)


class Games:
    """The games in a store. Those that changed or were first opened most recently stay folded in memory.

    Every use compares the version in memory with the stored one, so another process may safely write too.
    """

    def __init__(self, store: Store) -> None:
        self.store = store
        self._logs: dict[int, Log] = {}  # by id, oldest first
        self._logs_lock = threading.Lock()
        self.rebuild_summaries()
        rule_sets.rebuild(store)

    def load(self, id_: int) -> Log:
        """Return a game's log as it stands, or raise NoSuchGame or DamagedGame."""
        with self.store.reading() as db:
            return self.read(db, id_)

    def read(self, db: Database, id_: int) -> Log:
        """Load a game through a connection that the caller holds.

        In a transaction, read a game before writing to it and never after: the log is kept in memory, and
        would be wrong if the transaction then failed.
        """
        stored = db.execute("select version, deleted from games where id = ?", [id_]).fetchone()
        if stored is None:
            raise NoSuchGame(f"There is no game {id_}.")
        in_memory = self._logs.get(id_)
        if in_memory and in_memory.version == stored[0]:
            return in_memory
        try:
            log = game_rows.read_log(db, id_, in_memory)
        except UNREADABLE:
            if stored[1] == 1:
                raise NoSuchGame(f"Game {id_} was damaged, and has been deleted or replaced.") from None
            advice = self.store.how_to_mend({id_})
            raise DamagedGame(f"There is damage in game {id_}. The rest is not affected. {advice}") from None
        self._remember(log)
        return log

    def _remember(self, log: Log) -> None:
        with self._logs_lock:
            self._logs.pop(log.id, None)  # so that it goes to the end
            self._logs[log.id] = log
            if len(self._logs) > GAMES_IN_MEMORY:
                oldest = next(iter(self._logs))
                del self._logs[oldest]

    def start(self, setup: Setup, token: str) -> int:
        """Start a game, and return its id. A form that is sent again gets the game that it started."""
        with self.store.writing() as db:
            started = game_rows.made_by(db, token)
            return started or game_rows.insert_game(db, begin(setup), token, now(), now())

    def act(self, id_: int, action: Action, seen: int, token: str | None = None) -> list[Change]:
        """Decide an action from a page that showed version `seen`, and store and return its changes."""
        with self.store.writing() as db:
            log = self.read(db, id_)
            changes = decide(log, action, seen, token)
            game_rows.append(db, log, changes, token)
            return changes

    def rematch(self, id_: int, seen: int, rules: Rules | None = None) -> int:
        """Return the id of a game's rematch, which is started unless another phone has just done so.

        It is played by the same rules, unless it is given others.
        """
        with self.store.writing() as db:
            log = self.read(db, id_)
            chosen = decide_rematch(log, self._earlier_rematch(db, log), seen, tonight=now(-AN_EVENING))
            if isinstance(chosen, Log):
                if not is_rematch_called(log):  # it was started early, and only now do the others follow
                    game_rows.append(db, log, [Rematch(chosen.id)])
                return chosen.id
            setup = replace(chosen, rules=rules or chosen.rules)
            new_id = game_rows.insert_game(db, begin(setup), None, now(), now())
            game_rows.append(db, log, [Rematch(new_id)])
            return new_id

    def _earlier_rematch(self, db: Database, log: Log) -> Log | None:
        if not log.rematch:
            return None
        try:
            return self.read(db, log.rematch)
        except NoSuchGame:  # it is damaged, perhaps in its very id
            return None

    def delete_damaged(self, id_: int) -> None:
        """Delete a game that cannot be opened, and so cannot take a `Delete` in its log."""
        with self.store.writing() as db:
            game_rows.shelve(db, id_)

    def damaged_ids(self) -> list[int]:
        with self.store.reading() as db:
            db.execute("begin")  # or a save between reading the entries and the games would look like damage
            return tables.damaged_games(db)

    def rebuild_summaries(self) -> None:
        """Make again every summary that is damaged, or that a migration has left blank."""
        with self.store.reading() as db:
            ids = tables.games_to_rebuild(db)
        if not ids:
            return
        with self.store.writing() as db:
            for id_ in ids:
                game_rows.rebuild(db, id_)
