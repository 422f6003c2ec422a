"""What a phone is told of a count that it has kept, and that the referee may not have."""

import html
import re

import pytest

from tests.web.client import fields_in, fields_on, words

HAND = "/games/1/hand"


@pytest.fixture
def form(table):
    """The hand screen's fields, just after Ann has gone out."""
    table.post("/games/1/out", out=0)
    return fields_on(table, HAND)


def notice(table, form, **entered):
    """The notice of Bob's row, had this been entered in it on that screen."""
    fields = {f"p1-{name}": value for name, value in ({"mode": "cards"} | entered).items()}
    return table.get("/games/1/unsent", query_string={"seen": form["seen"], "player": 1, **fields})


def save(table, bob):
    table.post("/games/1/out", out=0)
    table.post(HAND, fields_on(table, HAND) | {"p1-cards": bob, "p2-cards": "9"})


def test_while_the_hand_is_scored_it_is_set_beside_the_referees_count_if_there_is_one(table, form):
    told = "This phone’s count for Bob is not in yet. So far it is 20 (Q Q, went down)"
    assert words(notice(table, form, cards="Q Q")) == f"{told}. Forget it See the count"
    table.count(1, 15)
    assert f"{told}, but the referee has 15 (went down)." in words(notice(table, form, cards="Q Q"))
    assert table.counts() == {1: ("15", "yes")}


def test_once_saved_it_is_set_beside_its_own_hand_and_fills_in_the_correction(table, form):
    save(table, bob="7")
    save(table, bob="A")
    told = notice(table, form, cards="K K")
    assert "It is 20 (K K, went down), but hand 1 was saved with 5 (7, went down)." in words(told)
    correction = table.get(html.unescape(re.search('href="([^"]*)"', told.text)[1]))
    assert "Correct hand 1" in words(correction) and fields_in(correction.text)["p1-cards"] == ["K K"]


@pytest.mark.parametrize("is_saved", [False, True])
@pytest.mark.parametrize(
    ("entered", "is_told"),
    [
        ({"total": 105, "made": "yes"}, False),
        ({"total": "100+5"}, False),  # nobody said whether he went down
        ({"total": ""}, False),
        ({"total": 105, "made": "no"}, True),
        ({"total": 110}, True),
        ({"total": 105, "made": "yes", "missing": 1}, True),
    ],
)
def test_only_a_count_that_scores_differently_is_told_of(table, form, is_saved, entered, is_told):
    table.count(1, 105)
    if is_saved:
        table.post(HAND, fields_on(table, HAND) | {"p2-cards": "9"})
    assert len(table.game.rows) == is_saved
    assert bool(notice(table, form, mode="total", **entered).text) == is_told


def test_what_cannot_be_read_is_shown_as_it_was_typed(table, form):
    told = notice(table, form, cards="K <b>")
    assert "it is “K <b>”." in words(told) and "K <b>" not in told.text


def test_a_count_for_a_player_who_is_then_marked_as_out_is_kept_since_that_may_be_the_mistake(table, form):
    table.count(1, 15)
    table.post("/games/1/out", out=1)
    assert words(notice(table, form, cards="K 5")).endswith("but the referee has Bob out. Forget it")
    table.post(HAND, fields_on(table, HAND) | {"p0-cards": "7", "p2-cards": "9"})
    told = words(notice(table, form, cards="K 5"))
    assert told.endswith("but hand 1 was saved with Bob out. Forget it Correct hand 1")


@pytest.mark.parametrize("path", ["resume", "undo", "end"])
def test_nothing_is_said_while_the_hand_is_not_being_scored(table, form, path):
    table.post(f"/games/1/{path}")
    assert notice(table, form, cards="K K").text == ""


@pytest.mark.parametrize("taken_back_by", ["resume", "undo"])
def test_a_phone_that_missed_a_wrong_out_being_put_right_is_still_told(table, form, taken_back_by):
    table.post(f"/games/1/{taken_back_by}")
    save(table, bob="7")
    assert "but hand 1 was saved with 5" in words(notice(table, form, cards="K K"))


def test_a_count_is_forgotten_once_its_hand_has_ended_unscored(table, form):
    table.post("/games/1/end")
    table.post("/games/1/undo", sure=1)
    save(table, bob="7")
    assert notice(table, form, cards="K K").text == ""


def test_a_count_from_a_version_that_this_database_never_had_is_forgotten(table, form):
    assert notice(table, {"seen": 99}, cards="K K").text == ""


def test_a_save_that_was_undone_offers_the_count_and_no_correction(table, form):
    save(table, bob="7")
    table.post("/games/1/undo")
    told = words(notice(table, form, cards="K K"))
    assert told.endswith("but the referee has 5 (7, went down). Forget it See the count")


def test_a_count_from_before_an_undone_save_is_still_of_this_hand(table, form):
    save(table, bob="7")
    table.post("/games/1/undo")
    assert "Use mine" in words(table.count(1, 20, form))
    assert table.counts()[1] == ("7", "yes")


def test_a_count_of_the_hand_after_an_undone_save_is_not_taken_for_the_earlier_one(table):
    save(table, bob="7")
    table.post("/games/1/out", out=0)
    second_hand = fields_on(table, HAND)
    table.post("/games/1/undo")
    table.post("/games/1/undo")
    assert table.count(1, 20, second_hand).status_code == 409
    assert table.counts()[1] == ("7", "yes")


@pytest.mark.parametrize(("shown_in", "told"), [(1, "for Bob is not"), (2, "for Bob in another game is not")])
def test_another_games_table_says_that_the_count_is_not_its_own(table, form, shown_in, told):
    assert told in table.read(f"/games/1/unsent?seen=1&player=1&p1-cards=K&shown_in={shown_in}")


def test_without_scripts_a_late_form_is_answered_with_the_notice_of_each_count_that_differs(table, form):
    save(table, bob="7")
    refused = table.post(HAND, form | {"p1-cards": "K K", "p2-cards": "9"})
    assert refused.status_code == 409 and table.totals == [0, 5, 5]
    assert "count for Bob was not taken. It is 20" in words(refused) and "for Cat" not in words(refused)
