"""The hand screen as a plain form: any rows in one request, and what happens to each."""

import re

import pytest

from tests.web.client import fields_in, fields_on, words

HAND = "/games/1/hand"


def ended(table):
    """The hand screen's fields, just after Ann has gone out."""
    table.post("/games/1/out", out=0)
    return fields_on(table, HAND)


def test_one_request_counts_everyone_and_saves_and_may_be_sent_twice(table):
    form = ended(table) | {"p1-cards": "K 7 7", "p2-mode": "total", "p2-total": 400}
    for _ in range(2):
        assert "Nothing was" not in words(table.post(HAND, form))
    assert [(player.total, player.made) for player in table.game.players] == [(0, 1), (20, 1), (400, 0)]


def test_undoing_that_save_brings_back_every_count(table):
    table.post(HAND, ended(table) | {"p1-cards": "K", "p2-cards": "7"})
    table.post("/games/1/undo")
    assert table.counts() == {1: ("K", "yes"), 2: ("7", "yes")}


def test_a_total_that_could_be_either_is_asked_about_and_the_other_rows_are_stored(table):
    refused = table.post(HAND, ended(table) | {"p1-cards": "K", "p2-mode": "total", "p2-total": 105})
    assert refused.status_code == 422 and "Say whether Cat went down" in words(refused)
    assert table.counts() == {1: ("K", "yes")} and fields_in(refused.text)["p2-total"] == ["105"]


def test_nobody_is_asked_where_no_score_depends_on_it(client):
    client.start("Ann", "Bob", rules="liverpool")
    client.post(HAND, ended(client) | {"p1-mode": "total", "p1-total": 40})
    assert client.totals == [0, 40]


def test_a_blank_row_is_never_saved_as_zero_or_as_its_old_count(table):
    assert "no count yet for Cat" in words(table.post(HAND, ended(table) | {"p1-cards": "K"}))
    erased = table.post(HAND, fields_on(table, HAND) | {"p1-cards": "", "p2-cards": "7"})
    assert "Blank is not zero" in words(erased) and not table.game.rows


def test_a_row_that_was_left_alone_never_writes_over_a_newer_count(table):
    ended(table)
    table.count(1, 20)
    stale = fields_on(table, HAND) | {"p2-cards": "7"}
    table.count(1, 35)
    assert "the hand has just changed" in words(table.post(HAND, stale))
    assert table.counts() == {1: ("35", "yes"), 2: ("7", "yes")}


@pytest.mark.parametrize("mine", [{"p1-cards": "7 K 4"}, {"p1-mode": "total", "p1-total": 20}])
def test_two_people_who_count_a_hand_alike_are_not_asked_whose_count_to_keep(table, mine):
    form = ended(table) | mine | {"p2-cards": "7"}
    table.send_row(1, mode="cards", cards="K 7 4")
    assert table.counts() == {1: ("K 7 4", "yes")}
    assert "Hand 1 saved" in words(table.post(HAND, form))
    assert table.totals == [0, 20, 5] and len(table.game.rows[0].cells[1].result.cards) == 3


@pytest.mark.parametrize("mine", [{"p1-total": 110, "p1-made": "yes"}, {"p1-total": 105, "p1-made": "no"}])
def test_counts_that_differ_in_points_or_in_going_down_do_clash(table, mine):
    form = ended(table) | mine | {"p1-mode": "total", "p2-cards": "7"}
    table.count(1, 105)
    assert "Keep theirs" in words(table.post(HAND, form)) and table.counts()[1] == ("105", "yes")


def test_a_doubt_is_answered_on_its_row_and_the_answer_is_what_the_screen_then_shows(table):
    asked = table.post(HAND, ended(table) | {"p1-cards": "3 4 5 6 7 8 9 10 J Q K A", "p2-cards": "7"})
    assert "should hold 13 cards, and you entered 12" in words(asked) and 1 not in table.counts()
    table.answer(asked, "The hand is 1 short: add 10")
    assert fields_on(table, HAND)["p1-missing"] == ["1"]
    table.post(HAND, fields_on(table, HAND))
    assert table.totals == [0, 100, 5]


def test_a_short_hand_is_asked_about_once_even_if_another_doubt_follows(table):
    table.post("/games/1/rulings/wrong-hand", a=[1, 0, 11], headline="Bob is 2 cards short.")
    asked = table.post(HAND, ended(table) | {"p1-mode": "total", "p1-total": 22})
    table.answer(table.answer(asked, "No, the hand is right now"), "It is right")
    assert table.counts() == {1: ("22", "yes")}


def test_no_miss_is_shown_where_nobody_was_asked(client):
    client.start("Ann", "Bob", rules="liverpool")
    client.post(HAND, ended(client) | {"p1-mode": "total", "p1-total": 40})
    for path in ("", "/sheet", "/summary", "/log", "/board"):
        assert not re.search("missed|✗|didn’t", client.get(f"/games/1{path}").text), path
