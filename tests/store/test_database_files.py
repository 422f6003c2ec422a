"""One of our databases, of any version and in any state, imports as a backup of it would."""

import io
import json
import random
import shutil

import pytest

from referee import RefereeError
from referee.store.database_files import read_games_file
from tests.helpers import evening, record, store_record
from tests.store.helpers import FIXTURES, load_fixture, sql
from tests.web.client import words


@pytest.fixture
def old(tmp_path):
    (tmp_path / "old").mkdir()
    return tmp_path / "old"


@pytest.mark.parametrize("fixture", sorted(path.name for path in FIXTURES.glob("version-*.sql")))
def test_every_version_gives_what_upgrading_it_would(fixture, old, tmp_path, referee):
    load_fixture(old, fixture)
    before = (old / "referee.db").read_bytes()
    code, paths, _ = referee("import", old / "referee.db", "--data", tmp_path / "new")
    assert code == 0 and paths.startswith("/games/1\n")
    assert (old / "referee.db").read_bytes() == before and len(list(old.iterdir())) == 1

    imported, upgraded = (
        json.loads(referee("export", "--all", "--data", at)[1]) for at in (tmp_path / "new", old)
    )
    assert imported == upgraded and imported["rule_sets"]
    assert "added" not in referee("import", old / "referee.db", "--data", tmp_path / "new")[2]


def test_the_screen_takes_a_database_and_says_what_it_leaves_out(client, old):
    load_fixture(old, "version-1.sql")
    file = (io.BytesIO((old / "referee.db").read_bytes()), "referee.db")
    said = words(client.post("/import", file=file))
    assert "2 games added" in said and "a hand that was not yet saved is left out" in said


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("drop table _sqlite_migrations", "not one of Rummy Referee’s"),
        ("alter table games rename to g; create view games as select * from g", "not one of Rummy Referee’s"),
        ("insert into _sqlite_migrations (migration_set, name) values ('referee', 'v99')", "newer version"),
    ],
)
def test_another_database_is_refused(old, change, message):
    store_record(old, record())
    sql(old, change)
    with pytest.raises(RefereeError, match=message):
        read_games_file((old / "referee.db").read_bytes())


def test_a_game_is_checked_as_a_record_would_be(old):
    load_fixture(old, "version-1.sql")  # which has no checksums to notice the change
    sql(old, f"update games set setup = replace(setup, 'Cat', '{'C' * 99}') where id = 2")
    backup = read_games_file((old / "referee.db").read_bytes())
    assert len(backup.games) == 1 and "1 game could not be read" in backup.left_out


def test_from_a_damaged_file_come_only_whole_games_and_word_of_the_rest(old):
    for at in range(12):
        store_record(old, record(*evening(10), players=["Ann", "Bob", "Cat", "Dee"], id=f"game-{at}"))
    shutil.rmtree(old / "backups")
    data = (old / "referee.db").read_bytes()
    sound = read_games_file(data).games
    pages = random.Random(1).sample(range(4096, len(data), 4096), 10)
    spoilt = [data[:at] + bytes(4096) + data[at + 4096 :] for at in pages]
    saved = []
    for file in spoilt:
        try:
            backup = read_games_file(file)
        except RefereeError as refusal:
            assert "too damaged" in str(refusal)
            continue
        assert set(backup.games) <= set(sound)
        assert len(backup.games) == 12 or f"{12 - len(backup.games)} game" in backup.left_out
        saved.append(len(backup.games))
    assert len(saved) > 8 and 0 < sorted(saved)[1] < 12
    assert 6 < len(read_games_file(data[:-5000]).games) < 12
