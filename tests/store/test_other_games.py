"""No damaged row of one game breaks a page that is about another."""

import sqlite3
from contextlib import closing
from io import BytesIO

import pytest

from referee.store import lists
from tests.helpers import hand, record, store_record
from tests.store.helpers import sql
from tests.web.client import Client, words

END = {"type": "end"}
GAME_COLUMNS = [
    *("setup", "started", "played", "deleted", "origin", "version", "is_over", "summary", "imported"),
    *("lasting_id", "undone_elsewhere", "note", "entries", "checksum", "summary_checksum"),
]
# One flipped bit can change a value, or its type.
DAMAGE = {"garbled": "'?' || substr({0}, 2)", "another type": "cast({0} as blob)"}
PAGES = [
    *("/", "/new", "/games", "/standings", "/standings/player?name=Ann", "/everything.json"),
    *("/games/2/share", "/games/2/highlights"),
]


def won_by(winner, minute):
    others = {name: 5 for name in ("Ann", "Bob", "Cat") if name != winner}
    return record(hand(winner, **others), END, id=f"at-{minute}", started=f"2026-06-14T12:{minute}Z")


@pytest.fixture
def three_games(tmp_path, new_app):
    """Game 2 is the one to look at. One game was played before it, and one after."""
    for winner, minute in [("Ann", 10), ("Ann", 20), ("Bob", 30)]:
        store_record(tmp_path, won_by(winner, minute))
    return Client(new_app())


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_damage_to_any_column_leaves_the_other_games_usable(tmp_path, three_games, monkeypatch, damage):
    monkeypatch.setattr("referee.store.games.GAMES_IN_MEMORY", 0)  # so that every page reads the rows
    for column in GAME_COLUMNS:
        with closing(sqlite3.connect(tmp_path / "referee.db", isolation_level=None)) as db:
            db.execute(f"create temp table sound as select id, {column} from games")
            db.execute(f"update games set {column} = {damage.format(column)} where id = 1")
            for path in PAGES:
                assert three_games.get(path).status_code == 200, (column, path)
            imported = three_games.post("/import", file=(BytesIO(won_by("Ann", 20)), "game.json"))
            assert "1 game already here" in words(imported), column
            db.execute(f"update games set {column} = (select {column} from sound where id = games.id)")


@pytest.mark.parametrize(("old", "new"), [('"name":', '"name";'), ('"Ann"', "12345"), ('"Ann"', '"Anm"')])
def test_the_wins_of_the_year_are_counted_without_a_damaged_summary(tmp_path, three_games, old, new):
    games = three_games.app.extensions["referee"].games
    assert lists.wins_in_year(games.store, games.load(2)).wins == {0: 2}
    sql(tmp_path, f"update games set summary = replace(summary, '{old}', '{new}') where id = 1")
    assert lists.wins_in_year(games.store, games.load(2)).wins == {0: 1}
    assert three_games.get("/games/2/share").status_code == 200


def test_a_damaged_line_takes_no_place_in_a_list(tmp_path, three_games):
    sql(tmp_path, "update games set summary = replace(summary, ':', ';') where id = 3")
    store = three_games.app.extensions["referee"].games.store
    assert [game.id for game in lists.recent(store, "all", limit=1)] == [2]
    assert [game.id for game in lists.recent(store, "all", limit=1, skip=1)] == [1]


def test_a_summary_that_has_lost_its_checksum_is_not_trusted(tmp_path, three_games, new_app):
    sql(tmp_path, "update games set summary = '{}', summary_checksum = null where id = 3")
    assert "Bob wins" not in three_games.read("/games")
    assert "Bob wins" in Client(new_app()).read("/games")


def test_a_game_whose_rematch_is_lost_can_have_another(tmp_path, three_games):
    games = three_games.app.extensions["referee"].games
    assert games.rematch(2, seen=2) == 4
    sql(tmp_path, "update games set id = 68 where id = 4")
    assert [three_games.get(path).status_code for path in ("/games/2", "/games/2/board")] == [200, 200]
    assert games.load(games.rematch(2, seen=3)).game.hands == 0
