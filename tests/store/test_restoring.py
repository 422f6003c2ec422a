"""`referee restore` gets a host going again in one step, and saves all that can be saved."""

import json
import re
import shlex
import shutil
import sqlite3
from contextlib import closing

import pytest

from referee.store.safety import backups
from tests.helpers import hand, record, store_record
from tests.store.helpers import sql
from tests.web.client import words


def add_games(folder, *totals):
    for total in totals:
        store_record(folder, record(hand("Ann", Bob=total, Cat=5), id=f"game-{total}"))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Five games. The first four each have a backup after them, and the fifth is in no backup."""
    monkeypatch.setattr(backups, "EVERY_SECONDS", 0)
    add_games(tmp_path, 1001, 1002)
    sql(tmp_path, "update events set body = replace(body, '1002', '1003')")
    add_games(tmp_path, 1004, 1005)
    monkeypatch.setattr(backups, "EVERY_SECONDS", 3600)
    add_games(tmp_path, 1006)
    return tmp_path


def bobs_totals(referee, folder):
    games = json.loads(referee("export", "--all", "--data", folder)[1])["games"]
    return sorted(game["events"][0]["results"]["Bob"]["points"] for game in games)


def follow_the_advice(referee, folder):
    code, _, advice = referee("export", "--all", "--data", folder)
    assert code == 2
    return advice, referee(*shlex.split(re.search("“referee (.*?)”", advice)[1]))


def test_the_advice_names_the_backup_that_saves_most_and_what_it_lacks(folder, referee):
    newest = max((folder / "backups").iterdir())
    (folder / "referee.db").write_bytes(b"junk" * 5000)
    advice, (code, said, _) = follow_the_advice(referee, folder)
    assert re.search(rf"{newest}, with 3 games. It lacks whatever was played after .*, and game 2\.", advice)
    assert code == 0 and "with 3 games" in said and bobs_totals(referee, folder) == [1001, 1004, 1005]
    assert next(folder.glob("damaged-*.db")).read_bytes() == b"junk" * 5000


def test_what_can_be_read_of_the_damaged_file_is_added(folder, referee):
    (folder / "referee.db").write_bytes((folder / "referee.db").read_bytes() + b"a torn page")
    _, (_, said, _) = follow_the_advice(referee, folder)
    assert "the 4 whole games of the damaged file. 1 game could not be read" in said
    assert bobs_totals(referee, folder) == [1001, 1004, 1005, 1006]


def test_it_needs_no_backup(folder, referee):
    shutil.rmtree(folder / "backups")
    (folder / "referee.db").write_bytes((folder / "referee.db").read_bytes() + b"a torn page")
    advice, _ = follow_the_advice(referee, folder)
    assert "No backup" in advice and bobs_totals(referee, folder) == [1001, 1004, 1005, 1006]


def test_a_journal_left_by_a_crash_is_not_played_into_the_restored_file(folder, referee):
    with closing(sqlite3.connect(folder / "referee.db")) as crashing:
        crashing.executescript("pragma cache_size = 1; begin; update games set setup = zeroblob(99999)")
        journal = (folder / "referee.db-journal").read_bytes()
    (folder / "referee.db").unlink()
    (folder / "referee.db-journal").write_bytes(journal)
    follow_the_advice(referee, folder)
    assert bobs_totals(referee, folder) == [1001, 1004, 1005]


def test_a_sound_database_or_a_mistyped_folder_is_left_alone(folder, referee):
    before = (folder / "referee.db").read_bytes()
    assert "is sound" in referee("restore", "--data", folder)[2]
    assert "No games are kept" in referee("restore", "--data", folder / "typo")[2]
    assert (folder / "referee.db").read_bytes() == before and not (folder / "typo").exists()


def test_a_damaged_name_of_a_migration_is_not_taken_for_a_newer_version(folder, referee):
    sql(folder, "update _sqlite_migrations set name = 'versiom_2' where name = 'version_2'")
    follow_the_advice(referee, folder)
    assert bobs_totals(referee, folder) == [1001, 1004, 1005, 1006]


def test_a_database_that_goes_while_the_app_runs_gets_the_same_advice(table, tmp_path, referee):
    guard = table.guard()
    (tmp_path / "referee.db").unlink()
    assert "referee restore" in words(table.post("/games/1/out", guard, out=0))
    referee("restore", "--data", tmp_path)
    assert "Start the app again" in words(table.post("/games/1/out", guard, out=0))
