"""A past result is typed in, counts, shows only what it has, and can be corrected, deleted and moved."""

import json
from datetime import date

import pytest

from referee import RefereeError
from referee.base.dates import local_day
from tests.helpers import hand, played
from tests.web.client import fields_on, words

RESULT = {"type": "result", "totals": {"Ann": 5, "Bob": 9, "Cat": 7}}


def seats(*rows):
    """Each row is a name, a total and perhaps "won"."""
    return {
        f"seats-{at}-{field}": value
        for at, row in enumerate(rows)
        for field, value in zip(("player", "total", "won"), row, strict=False)
    }


def add(client, *rows, day="2024-01-07", guard=None):
    return client.post("/past-result", guard, day=day, rules="dummy", **seats(*rows))


@pytest.fixture
def sunday(client):
    add(client, ("Rose", "1,215"), ("Tom", 580), ("Ida", 705))
    return client


def correct(client, **fields):
    return client.post("/games/1/result", fields_on(client, "/games/1/result"), **fields)


def test_the_lowest_total_wins_and_counts_in_its_year(sunday):
    assert "Tom wins By 125 points over Ida. Dummy Rummy · 7 January 2024" in sunday.read()
    assert "Tom is the champion 1 win" in sunday.read("/standings?year=2024")


def test_another_winner_can_be_named(client):
    add(client, ("Rose", 640, "y"), ("Tom", 580), ("Ida", 705))
    assert [player.name for player in client.game.ranked] == ["Rose", "Tom", "Ida"]
    assert "Rose wins The win was not decided by the totals." in client.read()


@pytest.mark.parametrize("page", ["", "/summary", "/board", "/share?what=sheet", "/log", "/sheet", "/hand"])
def test_no_page_shows_hands_or_contracts(sunday, page):
    reply = sunday.get(f"/games/1{page}")
    assert reply.status_code == 200 and "Tom" in words(reply)
    assert not [word for word in ("hand", "contract", "ended early") if word in words(reply).lower()]


def test_play_cannot_be_added_to_it(sunday):
    before = sunday.stored()
    sunday.post("/games/1/undo", sure="yes")
    sunday.post("/games/1/adjust", player=0, sign=1, points=5, reason="Late")
    assert sunday.stored() == before


def test_a_form_sent_twice_adds_one_result(client):
    guard = client.guard()
    for _ in range(2):
        add(client, ("Rose", 640), ("Tom", 580), guard=guard)
    assert "1 game in all" in client.read("/standings")


@pytest.mark.parametrize(
    ("rows", "day", "message"),
    [
        ([("Rose", 640), ("Tom", "")], "2024-01-07", "Give Tom’s total"),
        ([("Rose", 640), ("", 580)], "2024-01-07", "This row needs a name."),
        ([("Rose", 640), ("Tom", "58O")], "2024-01-07", "A total must be a whole number, not “58O”."),
        ([("Rose", 640), ("ROSE", 580)], "2024-01-07", "There is already a player called “ROSE”"),
        ([("Rose", 640)], "2024-01-07", "A game needs 2 to 8 players, not 1."),
        ([("Rose", 640), ("Tom", 580)], "", "Give the date of the game."),
    ],
)
def test_a_mistake_is_named_and_nothing_is_lost(client, rows, day, message):
    before = client.stored()
    reply = add(client, *rows, day=day)
    assert message in words(reply) and 'value="640"' in reply.text
    assert client.stored() == before


def test_everything_about_it_can_be_corrected(sunday):
    correct(
        sunday,
        day="2023-12-31",
        rules="liverpool",
        **seats(("Gran", 215), ("Tom", 580), ("", ""), ("Max", 9)),
    )
    assert "Max wins By 206 points over Gran. Liverpool Rummy · 31 December 2023" in sunday.read()
    standings = sunday.read("/standings?year=2023")
    assert "Gran" in standings and "Ida" not in standings


def test_saving_it_unchanged_stores_nothing(sunday):
    before = sunday.stored()
    correct(sunday)
    assert sunday.stored() == before


def test_a_correction_does_not_write_over_a_newer_one(sunday):
    stale = fields_on(sunday, "/games/1/result")
    correct(sunday, **{"seats-0-total": 5})
    assert sunday.post("/games/1/result", stale, **{"seats-1-total": 6}).status_code == 409
    assert sunday.totals == [5, 580, 705]


def test_the_next_one_starts_with_the_same_players(sunday):
    fields = fields_on(sunday, "/past-result?after=1")
    assert (fields["seats-2-player"], fields["seats-2-total"]) == (["Ida"], [""])


def test_it_can_be_deleted(sunday):
    sunday.post("/games/1/delete")
    assert "Tom" not in sunday.read("/standings")


def test_it_travels_as_a_record_with_its_corrections(sunday, referee, tmp_path):
    file, other = tmp_path / "game.json", tmp_path / "other"
    file.write_bytes(sunday.get("/games/1/export.json").data)
    referee("import", file, "--data", other)
    correct(sunday, **seats(("Rose", 640, "y")))
    file.write_bytes(sunday.get("/everything.json").data)
    assert "1 game brought up to date" in referee("import", file, "--data", other)[2]

    file.write_text(referee("export", 1, "--data", other)[1])
    assert local_day(json.loads(file.read_text())["played"]) == date(2024, 1, 7)
    replayed = json.loads(referee("replay", file, "--json")[1])
    assert replayed["winners"] == ["Rose"] and [one["total"] for one in replayed["players"]] == [
        640,
        580,
        705,
    ]
    assert "1. Rose: 640 points" in referee("replay", file)[1]


@pytest.mark.parametrize(
    ("events", "message"),
    [
        ([hand("Ann", Bob=5, Cat=5), RESULT], "must be the first thing"),
        ([RESULT, hand("Ann", Bob=5, Cat=5)], "has only its totals"),
        ([RESULT | {"winners": ["Dee"]}], "“Dee” has no total"),
        ([RESULT | {"totals": {"Ann": 5}}], "needs 2 to 8 players"),
        ([RESULT | {"totals": {"Ann": 5, "Bob": "x"}}], "The total of “Bob” must be a whole number"),
    ],
)
def test_a_record_of_an_impossible_result_is_refused(events, message):
    with pytest.raises(RefereeError, match=message):
        played(*events)
