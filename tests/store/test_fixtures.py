"""Database versions 4 to 6, and the files written beside them, open whole."""

import pytest

from referee.records.json_record import standings
from referee.store import rule_sets
from tests.store.helpers import FIXTURES, load_fixture
from tests.web.client import Client

STANDINGS = {
    "hands": 2,
    "over": True,
    "dealer": None,
    "winners": ["Ann"],
    "players": [
        {"name": "Ann", "made": 1, "total": 7 + 40 - 20, "place": 1},
        {"name": "Bob", "made": 2, "total": 25 * 2 + 50 - 20, "place": 2},
        {"name": "Zoë", "made": 1, "total": 65 * 2 + 50, "place": 3},
    ],
}


def assert_whole(client):
    games = client.app.extensions["referee"].games
    log, rules = games.load(1), games.load(1).game.rules
    assert (standings(log.game), log.caption) == (STANDINGS, "Christmas at Rose’s")
    assert [str(contract) for contract in rules.contracts] == ["S3 S3", "C7", "Three pairs", "R4 R4+"]
    assert (rules.wild, rules.for_contract(rules.contracts[3]).wild) == ({"JK", "black 2"}, {"red 3"})
    assert [note.topic for note in rules.notes] == ["", "ace"] and games.damaged_ids() == []
    return [rule_sets.load(games.store, id_) == rules for id_ in rule_sets.names(games.store)]


def test_a_version_4_database(tmp_path, new_app):
    load_fixture(tmp_path, "version-4.sql")
    client = Client(new_app())
    assert assert_whole(client) == [True]
    assert "11 × 2 Went down Didn’t 22" in client.read("/games/2/hand") and "Undone" in client.read(
        "/games/2/log"
    )


@pytest.mark.parametrize(("name", "saved"), [("format-1-extras.json", []), ("everything-1.json", [True])])
def test_a_record_and_a_file_of_everything(tmp_path, referee, new_app, name, saved):
    assert referee("import", FIXTURES / name, "--data", tmp_path)[0] == 0
    assert assert_whole(Client(new_app())) == saved


def assert_climbing_wilds_whole(client):
    games = client.app.extensions["referee"].games
    game = games.load(1).game
    totals = {player["name"]: player["total"] for player in standings(game)["players"]}
    assert totals == {"Ann": -25 + (5 + 20), "Bob": (20 + 5 + 10) - 25, "Cat": (50 + 20) + 40}
    assert [game.buys_left(player) for player in game.seated] == [5, 3, 5]
    assert game.rules.extra_melds and games.damaged_ids() == []
    assert [rule_sets.load(games.store, id_) for id_ in rule_sets.names(games.store)] == [game.rules]


def test_a_version_5_database(tmp_path, new_app):
    load_fixture(tmp_path, "version-5.sql")
    assert_climbing_wilds_whole(Client(new_app()))


def test_a_file_of_everything_written_beside_version_5(tmp_path, referee, new_app):
    assert referee("import", FIXTURES / "everything-1-climbing.json", "--data", tmp_path)[0] == 0
    assert_climbing_wilds_whole(Client(new_app()))


def assert_past_results_whole(client):
    games = client.app.extensions["referee"].games
    corrected, named, dated = map(games.load, (1, 2, 3))
    totals = {player.name: player.total for player in corrected.game.players}
    assert totals == {"Gran": 640, "Tom": 585, "Zoë": 705, "Max": -15}
    assert ([player.name for player in named.game.winners], named.caption) == (["Gran"], "Tom away")
    assert [log.played[:10] for log in (corrected, named, dated)] == [
        "2024-01-07",
        "2024-01-14",
        "2023-12-24",
    ]
    assert "Champion of 2023 Ann" in client.read("/standings") and games.damaged_ids() == []


def test_a_version_6_database(tmp_path, new_app):
    load_fixture(tmp_path, "version-6.sql")
    assert_past_results_whole(Client(new_app()))


def test_a_backup_written_beside_version_6(tmp_path, referee, new_app):
    assert referee("import", FIXTURES / "everything-1-past-results.json", "--data", tmp_path)[0] == 0
    assert_past_results_whole(Client(new_app()))
