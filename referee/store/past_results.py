"""Store past results: one that was typed in, or all those of a spreadsheet."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from sqlite_utils import Database

from referee.base.cleaning import caseless
from referee.base.dates import time_on
from referee.game.events import PastResult
from referee.game.past_results import game_of
from referee.records.import_policy import Fate
from referee.records.spreadsheets.reading import SheetGame
from referee.rules.rule_set import Rules
from referee.store import game_rows, lists
from referee.store.database import Store, now
from referee.store.imports import Imported


class Known(NamedTuple):
    """The stored game that a game in a spreadsheet already is."""

    id: int
    is_deleted: bool


def add(store: Store, result: PastResult, rules: Rules, day: date, token: str) -> int:
    """Store a past result, and return its id. A form that is sent again gets the one that it added."""
    played = time_on(day, now())
    with store.writing() as db:
        added = game_rows.made_by(db, token)
        return added or game_rows.insert_game(db, game_of(result, rules), token, played, played)


def import_sheet(store: Store, games: Sequence[SheetGame], rules: Rules, undated: date) -> Imported:
    """Store those of a spreadsheet's games that are new, all or none. One with no date is dated `undated`."""
    spellings = {caseless(name): name for name in lists.players(store)}
    # The rows are made before the write lock is taken, since that is the slow part.
    rows = []
    for game in games:
        played = time_on(game.day or undated, now())
        result = _respelt(game.result, spellings)
        rows.append(
            game_rows.rows_for_new_game(
                game_of(result, rules), played, played, lasting_id=game.id, imported=1, caption=game.caption
            )
        )
    imported = Imported()
    with store.writing() as db:
        for new_rows, known in zip(rows, recognise(db, games, undated), strict=True):
            if known is None:
                imported.ids.append(game_rows.insert_rows(db, new_rows))
                imported.fates[Fate.ADDED] += 1
            elif known.is_deleted:
                imported.fates[Fate.DELETED] += 1
            else:
                imported.ids.append(known.id)
                imported.fates[Fate.KNOWN] += 1
    return imported


def _respelt(result: PastResult, spellings: Mapping[str, str]) -> PastResult:
    """A sheet that is all in capitals must not change how a known player's name is shown."""

    def spelling(name: str) -> str:
        return spellings.get(caseless(name), name)

    totals = tuple((spelling(name), total) for name, total in result.totals)
    return PastResult(totals, tuple(map(spelling, result.winners)))


def recognise(db: Database, games: Sequence[SheetGame], undated: date) -> list[Known | None]:
    """Return, for each game of a spreadsheet, the stored game that it is, or None if it is new.

    A game that came from a spreadsheet is known by its id, even if it has since been corrected or deleted.
    One that was typed in, or played with the app, is known by its day and its players' totals.
    """
    query = "select lasting_id, id, deleted from games where lasting_id like 'sheet-%'"
    by_id = {lasting_id: Known(id_, bool(deleted)) for lasting_id, id_, deleted in db.execute(query)}
    found = [by_id.get(game.id) for game in games]

    taken = {known.id for known in found if known}
    alike: dict[_Mark, list[int]] = {}
    for listed in lists.read_listed(db, "over"):
        if listed.id not in taken:
            totals = ((player.name, player.total) for player in listed.summary.players if player.place)
            alike.setdefault(_mark(listed.day, totals), []).append(listed.id)
    for at, game in enumerate(games):
        ids = alike.get(_mark(game.day or undated, game.result.totals))
        if ids and found[at] is None:
            found[at] = Known(ids.pop(), is_deleted=False)
    return found


_Mark = tuple[date, frozenset[tuple[str, int]]]


def _mark(day: date, totals: Iterable[tuple[str, int]]) -> _Mark:
    return day, frozenset((caseless(name), total) for name, total in totals)
