"""The database file: when it is locked, full, damaged or too new, and its backups."""

import sqlite3
from contextlib import closing

import pytest
from sqlite_utils.migrations import Migrations

from referee.store import database, schema
from referee.store.database import Store, StoreError
from referee.store.games import Games
from referee.store.safety import backups
from tests.helpers import record, store_record
from tests.store.helpers import sql
from tests.web.client import Client, words


def test_a_locked_database_says_so_and_keeps_the_entry(monkeypatch, tmp_path, new_app):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.05)
    table = Client(new_app())
    table.start("Ann", "Bob", "Cat")
    table.count_all()
    with closing(sqlite3.connect(tmp_path / "referee.db")) as other:
        other.execute("begin immediate")
        counted, saved = table.count(1, 35), table.post("/games/1/hand")
    assert (counted.status_code, saved.status_code) == (503, 503)
    assert "locked by another program" in words(saved) and 'value="35"' in counted.text
    table.post("/games/1/hand")
    assert table.totals == [0, 20, 70]


def test_a_save_that_waits_on_the_apps_own_long_job_blames_no_other_program(monkeypatch, new_app):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.05)
    app = new_app()
    table = Client(app)
    table.start("Ann", "Bob")
    with app.extensions["referee"].games.store.writing():
        assert "The referee is busy with a long job" in words(table.post("/games/1/out", out=0))


def test_a_full_disk_says_so_and_writes_no_part_of_a_hand(app, table):
    def limit_pages(most):
        with app.extensions["referee"].games.store.reading() as db:
            db.execute(f"pragma max_page_count = {most}")

    for _ in range(100):
        limit_pages(1000)
        table.count_all()
        limit_pages(1)  # no more than it has now
        before, response = table.stored(), table.post("/games/1/hand")
        if response.status_code != 200:
            break
        limit_pages(1000)
        table.post("/games/1/undo")
    assert "disk is full" in words(response)
    assert table.stored() == before


@pytest.mark.parametrize(
    "damage", [lambda data: b"junk" + data[4:], lambda data: data[:9000], lambda data: b""]
)
def test_a_damaged_database_is_left_alone_and_a_backup_restores_it(tmp_path, damage):
    store_record(tmp_path, record())
    path = tmp_path / "referee.db"
    damaged = damage(path.read_bytes())
    path.write_bytes(damaged)
    with pytest.raises(StoreError, match=r"damaged.*backups"):
        Store(tmp_path)
    assert path.read_bytes() == damaged
    path.write_bytes(max((tmp_path / "backups").iterdir()).read_bytes())
    with closing(Store(tmp_path)) as store:
        assert Games(store).load(1).game.named("Ann")


def test_a_newer_database_is_left_alone(tmp_path):
    store_record(tmp_path, record())
    sql(tmp_path, "insert into _sqlite_migrations (migration_set, name) values ('referee', 'version_99')")
    before = (tmp_path / "referee.db").read_bytes()
    with pytest.raises(StoreError, match="newer version"):
        Store(tmp_path)
    assert (tmp_path / "referee.db").read_bytes() == before


def test_a_backup_comes_before_a_migration(tmp_path, monkeypatch):
    store_record(tmp_path, record())
    later = Migrations("referee")
    later()(schema.version_1)
    later()(schema.version_2)
    later()(schema.version_3)
    later()(schema.version_4)
    later()(schema.version_5)
    later()(schema.version_6)
    later(name="next")(lambda db: db.execute("delete from games"))
    monkeypatch.setattr(database, "migrations", later)
    Store(tmp_path).close()
    (backup,) = (tmp_path / "backups").glob("before-upgrade-*")
    with closing(sqlite3.connect(backup)) as copy:
        assert copy.execute("select count(*) from games").fetchone() == (1,)


def test_backups_rotate(tmp_path, monkeypatch):
    monkeypatch.setattr(backups, "EVERY_SECONDS", 0)
    sql(tmp_path, "vacuum")
    (tmp_path / "backups").mkdir()
    for day in range(10, 20):
        (tmp_path / "backups" / f"referee-2001-01-{day}-000000.db").touch()
    store_record(tmp_path, record())
    kept = sorted((tmp_path / "backups").iterdir())
    assert len(kept) == backups.KEEP and "01-13" in kept[0].name and kept[-1].stat().st_size
