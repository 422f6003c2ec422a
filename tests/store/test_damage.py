"""Damage is noticed, stops no more than it must, and never displaces a good backup."""

import json
import os
import re
import time
from contextlib import closing
from datetime import datetime, timedelta

import pytest

from referee.store import rule_sets
from referee.store.database import Store, StoreError
from referee.store.safety import backups
from tests.helpers import hand, house, record, store_record
from tests.store.helpers import load_fixture, sql
from tests.web.client import Client, fields_in, words

EVENT = b'"points": 7735'
SPOILT = [b'"points": 7935', b'"points"; 7735', b'"poimts": 7735', b'"points": 77\xff5']


@pytest.fixture
def two_games(tmp_path, monkeypatch):
    """Store two games, with a backup after each, and return the last backup. Tests spoil game 2."""
    monkeypatch.setattr(backups, "EVERY_SECONDS", 0)
    store_record(tmp_path, record(hand("Ann", Bob=5, Cat=10)))
    store_record(tmp_path, record(hand("Dee", Eve=7735), players=["Dee", "Eve"], id="second"))
    return max((tmp_path / "backups").iterdir())


def spoil(folder, old=EVENT, new=SPOILT[0]):
    data = (folder / "referee.db").read_bytes()
    assert old in data
    (folder / "referee.db").write_bytes(data.replace(old, new))


def spoil_event(folder, new=SPOILT[0]):
    spoil(folder, EVENT + b"}", new + b"}")


@pytest.mark.parametrize("new", SPOILT)
def test_one_spoilt_byte_stops_one_game_and_names_the_backup(tmp_path, two_games, new_app, new):
    spoil_event(tmp_path, new)
    client = Client(new_app())
    damaged = client.get("/games/2")
    assert (
        damaged.status_code < 500 and "damage in game 2" in words(damaged) and two_games.name in damaged.text
    )
    for path in ("/", "/new", "/games", "/games/1", "/rules", "/everything"):
        assert client.get(path).status_code == 200, path
    assert "left out" in client.read("/everything")
    assert len(client.get("/everything.json").json["games"]) == 1
    assert "Hand 1" in words(client.start("Fay", "Gus"))


@pytest.mark.parametrize("key", ["game_id = 3", "seq = 3", "seq = 0"])
def test_a_hand_whose_key_is_spoilt_does_not_just_vanish(tmp_path, two_games, new_app, key):
    sql(tmp_path, f"update events set {key} where game_id = 2")
    client = Client(new_app())
    assert "damage in game 2" in client.read("/games/2") and "damage in game 2" in client.read("/everything")


def test_a_spoilt_setup_is_noticed_and_a_spoilt_summary_is_rebuilt(tmp_path, two_games, new_app):
    spoil(tmp_path, b'"players": ["Dee", "Eve"]', b'"players": ["Dee", "Eva"]')
    spoil(tmp_path, b'"name": "Ann"', b'"name"; "Ann"')
    client = Client(new_app())
    assert "damage in game 2" in client.read("/games/2") and "Ann" in client.read("/games")


def test_a_summary_spoilt_while_the_app_runs_stops_no_list(tmp_path, two_games, new_app):
    client = Client(new_app())
    sql(tmp_path, "update games set summary = replace(summary, ':', ';') where id = 2")
    assert "Ann" in client.read("/") and "Ann" in client.read("/games") and "7735" in client.read("/games/2")


def test_spoilt_saved_rules_stop_nothing_else(tmp_path, two_games, new_app):
    with closing(Store(tmp_path)) as store:
        rule_sets.save(store, house(name="Ours", missing_card=777), lambda old: True)
    spoil(tmp_path, b'"missing_card": 777', b'"missing_card": 778')
    client = Client(new_app())
    assert "damage in the saved rules “Ours”" in client.read("/everything")
    assert client.get("/rules").status_code == 200 and client.get("/everything.json").json["rule_sets"] == []
    store = client.app.extensions["referee"].games.store
    rule_sets.save(store, house(name="Ours"), lambda old: False)
    assert "damage" not in client.read("/everything")


def test_the_other_games_are_still_backed_up_and_the_last_sound_copy_stays(tmp_path, two_games):
    spoil_event(tmp_path)
    for at in range(backups.KEEP):
        store_record(tmp_path, record(players=["Ann", f"Guest {at}"]))
    oldest, *later = sorted((tmp_path / "backups").iterdir())
    assert oldest == two_games and len(later) == backups.KEEP
    assert not any("damaged" in path.name for path in later) and b"Guest 7" in later[-1].read_bytes()


def test_a_damaged_game_is_mended_by_importing_it(tmp_path, two_games, referee, new_app):
    referee("export", 2, "--data", tmp_path, "--output", tmp_path / "copy.json")
    good = max((tmp_path / "backups").iterdir()).name
    spoil_event(tmp_path)
    code, out, said = referee("export", 2, "--data", tmp_path)
    assert (code, out, said.count("\n")) == (2, "", 1) and good in said
    code, out, said = referee("export", "--all", "--data", tmp_path)
    assert (code, len(json.loads(out)["games"]), said.count("\n")) == (2, 1, 1) and good in said
    assert referee("import", tmp_path / "copy.json", "--data", tmp_path)[:2] == (0, "/games/3\n")
    assert referee("export", "--all", "--data", tmp_path)[0] == 0
    assert "7735" in Client(new_app()).read("/games/3")


@pytest.mark.parametrize("by", ["button", "command"])
def test_the_hosts_backup_mends_the_game_and_changes_no_other(tmp_path, two_games, referee, new_app, by):
    spoil_event(tmp_path)
    client = Client(new_app())
    client.post("/games/1/end")
    if by == "button":
        assert "Dee and Eve, today" in client.read("/games/2")
        assert "The game is mended" in words(client.post("/damaged/2"))
    else:
        named = re.search(r"Import (\S+) to get back", referee("export", 2, "--data", tmp_path)[2])[1]
        assert "1 game mended; 1 game already here" in referee("import", named, "--data", tmp_path)[2]
    assert (
        "7735" in client.read("/games/3") and client.game.over and "damage" not in client.read("/everything")
    )


def test_mending_one_game_does_not_bring_back_another_that_was_deleted(tmp_path, two_games, new_app):
    sql(tmp_path, "update events set body = '{'")
    client = Client(new_app())
    client.post("/damaged/1", client.guard("/new"), delete="")
    client.post("/damaged/2", client.guard("/new"))
    assert "Dee and Eve" in client.read("/games") and "Ann" not in client.read("/games")


def test_a_damaged_game_can_be_deleted_but_a_sound_one_is_not_deleted_that_way(tmp_path, two_games, new_app):
    spoil_event(tmp_path)
    client = Client(new_app())
    assert "Mend or delete game 2" in client.read("/everything")
    for number in (1, 2, 99):
        client.post(f"/damaged/{number}", delete="")
    assert "Dee" not in client.read("/games") and "damage" not in client.read("/everything")
    assert client.totals == [0, 5, 10] and "has been deleted" in client.read("/games/2")


def test_a_damaged_game_does_not_stop_its_players_being_renamed(tmp_path, two_games, new_app):
    store_record(tmp_path, record(players=["Dee", "Fay"]))
    spoil_event(tmp_path)
    client = Client(new_app())
    preview = client.post("/standings/rename?name=Dee", player="Delia")
    client.http.post("/standings/rename?name=Dee", data=fields_in(preview.text))
    assert "Delia" in client.read("/games/3")


@pytest.mark.parametrize("keep", [-10, -150, -4096, 1, 0, None])
def test_a_short_or_missing_database_stops_every_command(tmp_path, two_games, referee, keep):
    path = tmp_path / "referee.db"
    before = sorted((tmp_path / "backups").iterdir())
    (tmp_path / "game.json").write_bytes(record())
    if keep is None:
        path.unlink()
    else:
        path.write_bytes(path.read_bytes()[:keep])
    serve = ["serve", "--host", "127.0.0.1", "--port", 0]
    for command in (serve, ["export", 1], ["export", "--all"], ["import", tmp_path / "game.json"]):
        code, _, said = referee(*command, "--data", tmp_path)
        assert (code, said.count("\n")) == (2, 1) and str(two_games) in said and "afresh" in said
    assert sorted((tmp_path / "backups").iterdir()) == before and path.exists() == (keep is not None)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b"setup text", b"retup text"),
        (b"setup text", b"s\xe5tup text"),
        (b"note text", b"note$text"),
        (b"applied_at", b"applied_qt"),
        (b"applied_at", b"applied\xdfat"),
        (b"autoincrement", b"auto\xe9ncrement"),
        (b"references games", b"references gamez"),
    ],
)
def test_a_spoilt_schema_is_damage_in_a_backup_too(tmp_path, two_games, new_app, old, new):
    spoil(tmp_path, old, new)
    two_games.write_bytes(two_games.read_bytes().replace(old, new))
    with pytest.raises(StoreError, match=f"is damaged.*{sorted(two_games.parent.iterdir())[-2].name}"):
        new_app()


def test_a_backup_that_is_cut_short_is_never_the_one_named(tmp_path, two_games):
    two_games.write_bytes(two_games.read_bytes()[:-150])
    (tmp_path / "referee.db").unlink()
    with pytest.raises(StoreError, match=sorted((tmp_path / "backups").iterdir())[-2].name):
        Store(tmp_path)


def test_damage_from_before_checksums_is_not_sealed_in(tmp_path, new_app):
    load_fixture(tmp_path, "version-1.sql")
    sql(tmp_path, """update events set body = replace(body, '"results"', '"resulbs"') where game_id = 1""")
    app = new_app()
    client = Client(app)
    assert "damage in game 1" in client.read("/games/1") and client.get("/games/2").status_code == 200
    assert app.extensions["referee"].games.damaged_ids() == [1]


def test_rules_saved_before_checksums_get_one(tmp_path, new_app):
    load_fixture(tmp_path, "version-1.sql")
    client = Client(new_app())
    sql(tmp_path, """update rule_sets set body = replace(body, '"deal": 13', '"deal": 12')""")
    assert "damage in the saved rules “Sunday rules”" in client.read("/everything")


def test_a_clock_that_goes_back_deletes_the_oldest_backups(tmp_path, monkeypatch):
    (tmp_path / "backups").mkdir()
    for day in range(backups.KEEP):
        ahead = tmp_path / "backups" / f"referee-{datetime.now() + timedelta(400 + day):%Y-%m-%d}-000000.db"
        ahead.touch()
        os.utime(ahead, (time.time() + 1e6,) * 2)
    before = sorted((tmp_path / "backups").iterdir())
    sql(tmp_path, "vacuum")
    store_record(tmp_path, record())
    store_record(tmp_path, record(players=["Dee", "Eve"]))
    *older, newest = sorted((tmp_path / "backups").iterdir())
    assert older == before[1:] and b"Ann" in newest.read_bytes()
