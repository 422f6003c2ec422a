"""Store past results: one that was typed in, or all those of a spreadsheet."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from sqlite_utils import Database

from referee.base.cleaning import caseless, one_line
from referee.base.dates import time_on
from referee.base.limits import MAX_NAME
from referee.game.events import PastResult, PlayerId, Rename
from referee.game.fold import fold_more
from referee.game.past_results import game_of
from referee.game.state import Game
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
    # The rows are made before the write lock is taken, since that is the slow part.
    rows = []
    for game in games:
        played = time_on(game.day or undated, now())
        rows.append(
            game_rows.rows_for_new_game(
                _game_from(game, rules), played, played, lasting_id=game.id, imported=1, caption=game.caption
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


def _game_from(row: SheetGame, rules: Rules) -> Game:
    """A player whom the sheet calls something else begins under that name, and is then renamed.

    So the game itself remembers who "Gran" is, for the next time that a sheet has her.
    """
    in_sheet = _other_names(row)
    totals = tuple((in_sheet.get(name, name), total) for name, total in row.result.totals)
    winners = tuple(in_sheet.get(name, name) for name in row.result.winners)
    renames = [
        Rename(PlayerId(seat), name) for seat, (name, _) in enumerate(row.result.totals) if name in in_sheet
    ]
    return fold_more(game_of(PastResult(totals, winners), rules), renames)


def _other_names(row: SheetGame) -> dict[str, str]:
    """Return each player's heading, if it could be a name and is no other name or heading in the game."""
    names = [name for name, _ in row.result.totals]
    uses = Counter(map(caseless, (*names, *row.headings)))
    others = {}
    for name, heading in zip(names, row.headings, strict=True):
        could_be_a_name = heading and heading == one_line(heading, "A heading", MAX_NAME, cut=True)
        if could_be_a_name and uses[caseless(heading)] == 1:
            others[name] = heading
    return others


def near_twin(
    db: Database, games: Sequence[SheetGame], stored: Sequence[Known | None], undated: date
) -> Listed | None:
    """Return a stored game that has the day and the players of a new one, but is not in the spreadsheet.

    Most likely it came from a row that has since been changed, and would now be counted twice. `stored` is
    what `recognise` made of the games.
    """
    in_sheet = {known.id for known in stored if known}
    new = {
        (game.day or undated, frozenset(caseless(name) for name, _ in game.result.totals))
        for game, known in zip(games, stored, strict=True)
        if known is None
    }
    for listed in lists.read_listed(db, "over"):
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
