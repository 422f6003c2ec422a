"""What was stored opens whole, whatever has happened to the code around it."""

import json
from dataclasses import replace

import pytest

from referee.game import verify
from referee.laws.book import CLAUSES
from referee.records import fields
from referee.records.json_record import standings
from referee.rules import contract_parsing, files, kinds
from tests.helpers import hand, read_record, record, store_record
from tests.store.helpers import FIXTURES, load_fixture, sql
from tests.web.client import Client, words

VERSION_1 = {
    "hands": 3,
    "over": True,
    "dealer": None,
    "winners": ["Annie"],
    "players": [
        {"name": "Dee", "made": 1, "total": 90, "place": 3},
        {"name": "Annie", "made": 8, "total": 135, "place": 1},
        {"name": "Bob", "made": 2, "total": -5, "place": 2},
        {"name": "Zoë", "made": 0, "total": 170, "place": None},
    ],
}


@pytest.fixture
def version_1(tmp_path, new_app):
    """The released database, with some more rows as that release wrote them."""

    def upgraded(script=""):
        load_fixture(tmp_path, "version-1.sql")
        sql(tmp_path, script)
        return Client(new_app())

    return upgraded


def rows(*bodies, first=3):
    """Return SQL that adds events to the fixture's second game."""
    values = [
        f"(2, {seq}, '2026-03-21', 't', '{json.dumps(body)}')" for seq, body in enumerate(bodies, first)
    ]
    return f"insert into events values {', '.join(values)}; update games set version = 20 where id = 2;"


def test_a_version_1_database_opens_whole(version_1):
    client = version_1()
    assert standings(client.game) == VERSION_1
    assert "Undone" in client.read("/games/1/log")
    assert client.counts(game=2) == {1: ("K 7", "yes")}
    assert "Sunday rules" in client.read("/rules") and "Annie 1 win 100% of 1 game" in client.read(
        "/standings"
    )


def test_a_format_1_record_opens_whole():
    assert standings(read_record((FIXTURES / "format-1.json").read_bytes()).game) == VERSION_1


def test_summaries_are_rebuilt_from_the_events(version_1):
    client = version_1("update games set summary = '{}', is_over = 1 - is_over;")
    assert "Annie wins Dee, Annie and Bob Sunday rules" in client.read("/games")
    assert "All level Ann, Bob and Cat" in client.read("/")
    assert "wins" not in "".join(line for line in client.stored() if "games" in line)


def test_an_unsaved_hand_can_be_finished_or_undone(version_1):
    client = version_1()
    guard = client.guard("/games/2/delete")
    client.send_row(2, guard, game=2, mode="total", total=70, made="no")
    assert "+15, moves up to 2" in words(client.post("/games/2/hand", client.guard("/games/2/delete")))
    for _ in ("the hand", "Cat’s count", "Bob’s count", "who went out"):
        said = words(client.post("/games/2/undo", client.guard("/games/2/delete")))
    assert "Undone: Ann was marked as out" in said


@pytest.mark.parametrize(
    ("bodies", "kept"),
    [
        ([{"type": "down", "player": "1"}, {"type": "undo", "event": 3}], True),
        ([{"type": "redeal"}, {"type": "undo", "event": 3}], True),
        ([{"type": "redeal"}], False),
        ([{"type": "leave", "player": "2"}, {"type": "undo", "event": 3}], False),
    ],
)
def test_only_the_counts_that_were_in_play_are_kept(version_1, bodies, kept):
    assert ("Still to count: Cat." in version_1(rows(*bodies)).read("/games/2")) == kept


@pytest.mark.parametrize(("points", "cut"), [(-50, True), (5, False)])
def test_a_cut_is_told_from_a_penalty_with_the_same_reason(version_1, points, cut):
    liverpool = """update games set setup = replace(setup, '"cut_bonus": 0', '"cut_bonus": -50');"""
    client = version_1(
        liverpool + rows({"type": "adjust", "player": "1", "points": points, "reason": "exact cut"})
    )
    assert ("Bob has −50 for the exact cut" in client.read("/games/2/hand")) == cut


def test_one_damaged_game_does_not_hold_up_the_upgrade(version_1):
    assert "Ann, Bob and Cat" in version_1("update events set body = '{' where seq = 5;").read("/games")


def test_a_game_opens_whatever_becomes_of_clauses_presets_and_limits(version_1, monkeypatch):
    monkeypatch.delitem(CLAUSES, "4.5")
    assert standings(read_record((FIXTURES / "format-1.json").read_bytes()).game) == VERSION_1
    dummy = files.preset("dummy")
    monkeypatch.setattr(files, "_preset", lambda name: replace(dummy, decks=9, contracts=dummy.contracts[:1]))
    for module, limit in [
        (verify, "MAX_NAME"),
        (verify, "MAX_PLAYERS"),
        (verify, "MAX_HANDS"),
        (fields, "MAX_REASON"),
        (kinds, "MAX_CONTRACTS"),
        (contract_parsing, "MAX_MELDS"),
    ]:
        monkeypatch.setattr(module, limit, 1)
    client = version_1()
    assert (standings(client.game), client.game.rules.decks) == (VERSION_1, None)
    assert "The pack is faulty (law 4.5)" in client.read("/games/1/summary")
    assert "suited_runs = true" in client.get("/rules/download?rules=saved-1").text


def test_a_record_with_no_date_still_finds_the_game_it_began(client, tmp_path):
    data = record(hand("Ann", Bob=5, Cat=5))
    store_record(tmp_path, data)
    client.post("/games/1/undo")
    client.post("/games/1/end")
    assert store_record(tmp_path, data) == 1


def test_a_count_that_must_be_made_again_still_must(version_1):
    ruled = rows({"type": "ruling", "reason": "Short", "player": "1", "off": -4})
    changed = """update drafts set seq = 4, body = '{"out": 2}' where seat = -1;"""
    assert "Cat went out. Still to count: Ann and Bob." in version_1(ruled + changed).read("/games/2")
