"""A game keeps the date on which it was played, and can be given another."""

import json
from datetime import date, timedelta

import pytest

from referee.base.dates import local_day
from tests.helpers import hand, record, store_record
from tests.web.client import fields_on, words

JANUARY = "2025-01-12T12:00:00.000+00:00"
LAST_HAND = {"start": {"Ann": {"contract": 12}}}


def played_at(client):
    return client.app.extensions["referee"].games.load(1).played


@pytest.fixture
def finished(client, tmp_path):
    store_record(tmp_path, record(hand("Ann", Bob=20, Cat=-70), played=JANUARY, **LAST_HAND))
    return client


@pytest.fixture
def unfinished(client, tmp_path):
    store_record(tmp_path, record(hand("Ann", Bob=20, Cat=-70), played=JANUARY))
    return client


def set_date(client, day):
    return client.post("/games/1/note", fields_on(client, "/games/1/note"), day=day)


@pytest.mark.parametrize("bobs_count", [20, 25])
def test_undoing_the_last_hand_and_saving_it_again_keeps_the_date(finished, bobs_count):
    finished.post("/games/1/undo", sure="yes")
    assert not finished.game.over and played_at(finished) == JANUARY
    finished.count(1, bobs_count)
    finished.post("/games/1/hand")
    assert finished.game.over and finished.totals == [0, bobs_count, 70]
    assert played_at(finished) == JANUARY
    assert "Ann is the champion 1 win" in finished.read("/standings?year=2025")


def test_ending_a_game_long_after_its_last_hand_keeps_the_date(unfinished):
    unfinished.post("/games/1/end")
    unfinished.post("/games/1/undo", sure="yes")
    unfinished.post("/games/1/end")
    assert unfinished.game.over and played_at(unfinished) == JANUARY


def test_playing_a_new_hand_dates_the_game_today(unfinished):
    unfinished.post("/games/1/out", out=0)
    assert local_day(played_at(unfinished)) == date.today()


def test_a_date_can_be_set_and_undone(finished):
    assert "The game’s date was set to 24 December 2023" in words(set_date(finished, "2023-12-24"))
    assert "Ann is the champion" in finished.read("/standings?year=2023")
    assert "Dummy Rummy · 24 December 2023 Ann wins" in finished.read("/games/1/summary")
    finished.post("/games/1/undo")
    assert finished.game.over and played_at(finished) == JANUARY


def test_later_play_does_not_move_a_date_that_was_set(unfinished):
    set_date(unfinished, "2023-12-24")
    unfinished.count_all()
    unfinished.post("/games/1/hand")
    assert unfinished.game.hands == 2 and local_day(played_at(unfinished)) == date(2023, 12, 24)


def test_saving_only_a_note_leaves_the_date_of_a_game_that_has_been_played_since(unfinished):
    page = fields_on(unfinished, "/games/1/note")
    unfinished.post("/games/1/out", out=0)
    unfinished.post("/games/1/note", page, note="Rain")
    assert local_day(played_at(unfinished)) == date.today() and not unfinished.game.dated


@pytest.mark.parametrize(
    ("day", "message"),
    [
        (date.today() + timedelta(days=1), "has not come yet"),
        ("1969-12-31", "A game can be dated from 1970 on, not 1969."),
        ("Sunday", "“Sunday” is not a date such as 2026-03-14."),
    ],
)
def test_an_impossible_date_is_refused_and_kept(finished, day, message):
    before = finished.stored()
    reply = set_date(finished, str(day))
    assert message in words(reply) and f'value="{day}"' in reply.text
    assert finished.stored() == before


def test_a_new_date_reaches_a_device_that_has_the_game(finished, tmp_path, referee):
    other = tmp_path / "other"
    store_record(other, finished.get("/games/1/export.json").data)
    set_date(finished, "2023-12-24")
    assert store_record(other, finished.get("/games/1/export.json").data) == 1
    assert local_day(json.loads(referee("export", 1, "--data", other)[1])["played"]) == date(2023, 12, 24)
