"""Store past results: one that was typed in, or all those of a spreadsheet."""

from collections import Counter, defaultdict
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
from referee.store.lists import Listed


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


def names_used_before(store: Store, games: Sequence[SheetGame]) -> dict[str, str]:
    """Return what a spreadsheet's players are called here, by their caseless names, where that differs.

    They may have been joined to others or renamed since the sheet was last imported. Each is found by their
    total in the games that came from it, and most games decide, since one may have been corrected.
    """
    with store.reading() as db:
        stored = recognise(db, games, date.today())
        summaries = {listed.id: listed.summary for listed in lists.read_listed(db, "over")}
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for game, known in zip(games, stored, strict=True):
        if known and known.id in summaries:
            for name, total in game.result.totals:
                with_total = [player.name for player in summaries[known.id].players if player.total == total]
                if len(with_total) == 1:
                    votes[caseless(name)][with_total[0]] += 1
    names = {key: counts.most_common(1)[0][0] for key, counts in votes.items()}
    return {key: name for key, name in names.items() if caseless(name) != key}


def near_twin(store: Store, games: Sequence[SheetGame], undated: date) -> Listed | None:
    """Return a stored game that has the day and the players of a new one, but is not in the spreadsheet.

    Most likely it came from a row that has since been changed, and would now be counted twice.
    """
    with store.reading() as db:
        stored = recognise(db, games, undated)
        others = lists.read_listed(db, "over")
    in_sheet = {known.id for known in stored if known}
    new = {
        (game.day or undated, frozenset(caseless(name) for name, _ in game.result.totals))
        for game, known in zip(games, stored, strict=True)
        if known is None
    }
    for listed in others:
        if listed.id not in in_sheet and (listed.day, frozenset(map(caseless, listed.summary.names))) in new:
            return listed
    return None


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
