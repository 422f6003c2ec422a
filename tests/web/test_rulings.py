"""Rulings on the screen, starting from what already stands."""

import html
import re

import pytest

from tests.helpers import hand, read_record, record, store_record
from tests.web.client import fields_on, words


def link(page, label):
    return html.unescape(re.search(rf'href="([^"]+)">\s*{label}\s*<', page.text)[1])


def test_nobody_is_marked_down_while_their_hand_is_wrong(table):
    table.post("/games/1/rulings/wrong-hand", a=[1, 0, 14])
    check = "/games/1/check?player=1&cards=7 7 7 9 9 9"
    said = table.read(check)
    assert "Bob may not lay down yet" in said and "Legal" not in said and "Mark Bob" not in said
    assert "law 3.4" in words(table.post("/games/1/down", player=1)) and not table.game.player(1).down
    table.post("/games/1/fixed", player=1)
    assert "Mark Bob as down" in table.read(check)


def test_a_count_that_stands_is_not_withdrawn(table):
    table.count_all()
    table.post("/games/1/rulings/miscount", a=[1, "yes"])
    table.post("/games/1/rulings/wrong-hand", a=[2, 0, 13])
    assert "Everyone has counted" in table.read()
    table.post("/games/1/rulings/miscount", a=[1, "no"])
    assert "Still to count: Bob." in table.read()


def test_whoever_went_out_is_the_first_answer_given_or_not(table):
    table.count_all()
    for query in ("", "?a=0"):
        page = table.get(f"/games/1/rulings/out-short{query}")
        assert "out-short?a=0&a=yes&asked=" in link(page, "Yes") and link(page, "Back").endswith("/rulings")


def test_a_saved_hand_is_reopened_for_its_ruling(table):
    table.count_all()
    table.post("/games/1/hand")
    assert "Reopen it" in table.read("/games/1/rulings/forgot-to-draw?a=0&a=no")
    path = "/games/1/rulings/out-short?a=0&a=yes"
    assert "Reopen it" in table.read(path) and "Apply ruling" not in table.read(path)
    reopened = table.post("/games/1/rulings/out-short", fields_on(table, path), reopen="")
    assert "Did Ann end with a discard?" in words(reopened)
    assert "Ann went out. Everyone has counted" in table.read()


def test_a_hand_is_not_reopened_past_what_was_done_since(table):
    table.count_all()
    table.post("/games/1/hand")
    stale = table.guard()
    table.post("/games/1/down", player=1)
    assert "Open the score sheet" in table.read("/games/1/rulings/out-short?a=0&a=yes")
    for guard in (stale, None):
        table.post("/games/1/rulings/out-short", guard, a=0, reopen="")
        assert table.game.rows and table.game.player(1).down


def test_a_ruling_on_a_saved_hand_is_noted_under_that_hand(table):
    table.count_all()
    table.post("/games/1/hand")
    table.post("/games/1/rulings/miscount", a=[1, "yes"])
    assert "Hand 1. A hand was miscounted" in table.read("/games/1/summary")
    assert "Hand 1: A hand was miscounted" in table.read("/games/1/log")


def test_the_table_can_change_the_buys_that_were_assumed(client, tmp_path):
    store_record(tmp_path, record(rules="shanghai"))
    page = client.get("/games/1/rulings/wrong-hand?a=1&a=0&a=14")
    assert "Bob has 3 cards too many" in words(page) and "Bob has made 0 buys" in words(page)
    path = link(page, "1 buy")
    assert "The hand is the right size" in client.read(path)
    client.post("/games/1/rulings/wrong-hand", fields_on(client, path))
    assert client.game.player(1).buys == 1
    assert "not an answer" in client.read("/games/1/rulings/wrong-hand?a=1&a=buys-9")


def test_law_8_3_sets_the_dealer(table):
    table.post("/games/1/rulings/wrong-dealer", a=[2, "yes"])
    assert table.game.dealer == 2
    table.post("/games/1/rulings/wrong-dealer", a=[2, "no", "yes", 1])
    assert table.game.dealer == 1 and "New deal" in table.read()


def test_a_record_keeps_the_new_keys():
    ruling = {"type": "ruling", "reason": "x", "player": "Bob", "keeps_count": True, "buys": 0, "hand": 1}
    event = read_record(record(hand("Ann", Bob=5, Cat=5), ruling)).game.events[-1]
    assert (event.keeps_count, event.buys, event.hand) == (True, 0, 1)


@pytest.mark.parametrize(("slug", "answers"), [("miscount", [1, "yes"]), ("cards-seen", ["cheated"])])
def test_a_ruling_that_changes_nothing_leaves_the_saved_hand_within_reach(table, slug, answers):
    table.count_all()
    table.post("/games/1/hand")
    table.post(f"/games/1/rulings/{slug}", a=answers)
    reason = table.game.events[-1].reason
    assert "Which hand" in table.read("/games/1/rulings/wrong-hand?a=1")
    assert "Reopen it" in table.read("/games/1/rulings/out-short?a=0&a=yes")
    table.post("/games/1/rulings/out-short", a=0, reopen="")
    assert "Ann went out. Everyone has counted" in table.read()
    assert [(event.reason, event.hand) for event in table.game.events] == [(reason, None)]
    table.post("/games/1/hand")
    assert table.totals == [0, 20, 70] and reason.rstrip(".") in table.read("/games/1/summary")


@pytest.mark.parametrize(
    ("path", "reopens"),
    [
        ("misdeal?a=number&a=1&a=yes&a=0&a=12", True),
        ("wrong-dealer?a=2&a=yes", True),
        ("wrong-hand?a=1&a=no&a=0&a=12", False),
        ("faulty-pack", False),
    ],
)
def test_a_ruling_just_after_saving_says_which_hand_it_is_for(table, path, reopens):
    table.count_all()
    table.post("/games/1/hand")
    said = table.read(f"/games/1/rulings/{path}")
    assert "This ruling is for hand 2." in said and ("Reopen it" in said) == reopens


@pytest.mark.parametrize("holds", [6, 8])
def test_nobody_lays_off_while_their_hand_is_wrong(table, holds):
    table.post("/games/1/down", player=1)
    table.post("/games/1/rulings/wrong-hand", a=[1, 6, holds])
    check, ruling = "/games/1/check/add?meld=7 7 7&cards=7", "/games/1/rulings/early-lay-off?a=1&a=no"
    assert "Bob may not lay off now" in table.read(check)
    said = table.read(f"{ruling}&a=1&a=no")
    assert "The card goes back" in said and "Law 3.4" in said
    assert "was not early" in table.read(f"{ruling}&a=0")
    table.post("/games/1/fixed", player=1)
    assert "may not lay off" not in table.read(check) and "was not early" in table.read(ruling)


@pytest.mark.parametrize(
    "path", ["exposed-in-deal?a=more", "face-up-in-pack?a=more", "faulty-pack", "forgot-to-draw?a=0&a=no"]
)
def test_a_ruling_warns_before_it_drops_counts(table, path):
    assert "drops the counts" not in table.read(f"/games/1/rulings/{path}")
    table.count_all()
    assert "drops the counts" in table.read(f"/games/1/rulings/{path}")
    assert "drops the counts" not in table.read("/games/1/rulings/cards-seen?a=cheated")


def test_a_ruling_says_each_source_once(table):
    said = table.read("/games/1/rulings/out-of-turn?a=2&a=no&a=1&a=seen")
    assert "The book: laws 1.1 and 1.2. The app’s ruling: law 1.6." in said
    assert said.count("The book") == said.count("The app’s ruling") == 1


@pytest.mark.parametrize(
    ("path", "changes"),
    [
        ("exposed-in-deal?a=one", False),
        ("exposed-in-deal?a=more", True),
        ("wrong-hand?a=1&a=0&a=13", False),
        ("wrong-hand?a=1&a=0&a=12", True),
        ("wrong-discard?a=1&a=wild", False),
        ("early-lay-off?a=1&a=no", False),
        ("wrong-dealer?a=0&a=yes", False),
        ("wrong-dealer?a=1&a=yes", True),
        ("too-many-drawn?a=1&a=one", True),
        ("stock-ran-out?a=empty&a=no", True),
    ],
)
def test_only_a_ruling_that_changes_the_game_is_applied(table, path, changes):
    page = table.get(f"/games/1/rulings/{path}")
    assert ("Apply ruling" in words(page)) == changes
    assert changes or link(page, "Back to the game") == "/games/1"


@pytest.mark.parametrize("path", ["miscount?a=1&a=no", "false-out?a=0&a=no"])
def test_a_ruling_that_touches_the_count_is_applied(table, path):
    table.count_all()
    assert "Apply ruling" in table.read(f"/games/1/rulings/{path}")


def tap_through(table, slug, *labels):
    """The address of each page on the way to a ruling."""
    history = [f"/games/1/rulings/{slug}"]
    for label in labels:
        history.append(link(table.get(history[-1]), label))
    return history


def headline(page):
    return re.search(r"<h2.*?>(.*?)</h2>", page.text, re.DOTALL)[1]


@pytest.mark.parametrize(
    ("is_counting", "slug", "labels"),
    [
        (False, "forgot-to-discard", ["Bob", "Yes", "None", "14"]),
        (False, "too-many-drawn", ["Bob", "They are mixed into the hand", "2"]),
        (False, "too-many-drawn", ["Bob", "One extra, seen but kept apart"]),
        (False, "stock-ran-out", ["It has run out", "No"]),
        (False, "wrong-dealer", ["Ann", "No, not yet", "Yes", "Cat"]),
        (True, "out-short", ["Yes", "12", "Yes"]),
        (True, "bad-meld", ["Ann", "No, not yet", "No"]),
        (True, "false-out", ["Yes, and they cannot agree"]),
    ],
)
def test_back_after_applying_shows_each_page_as_it_was(table, is_counting, slug, labels):
    if is_counting:
        table.count_all()
    history = tap_through(table, slug, *labels)
    before = [headline(table.get(path)) for path in history[1:]]
    table.post(history[0], fields_on(table, history[-1]))
    assert [headline(table.get(path)) for path in history[1:]] == before
    said = table.read(history[-1])
    assert "This ruling has been applied" in said and "Back to the game" in said
    assert "Apply ruling" not in said


def test_back_shows_what_became_of_a_ruling(table):
    *_, path = tap_through(table, "wrong-hand", "Bob", "None", "12")
    table.post("/games/1/rulings/wrong-hand", fields_on(table, path), overrule="")
    assert "The table overruled this ruling" in table.read(path)
    table.post("/games/1/undo")
    assert "Apply ruling" in table.read(path)
    table.post("/games/1/down", player=2)
    assert "Apply ruling" in table.read(path)
    table.post("/games/1/down", player=1)
    said = table.read(path)
    assert "The game has changed since" in said and "Bob is 1 card short" in said and "Apply" not in said


def test_the_same_slip_can_be_ruled_on_twice(table):
    for _ in range(2):
        *_, path = tap_through(table, "exposed-in-deal", "More than one")
        assert "Apply ruling" in table.read(path)
        table.post("/games/1/rulings/exposed-in-deal", fields_on(table, path))
    assert len(table.game.events) == 2


def test_an_address_with_no_version_still_shows_the_ruling_that_was_applied(table):
    path = "/games/1/rulings/forgot-to-discard?a=1&a=yes&a=0&a=14"
    table.post("/games/1/rulings/forgot-to-discard", fields_on(table, path))
    assert "This ruling has been applied" in table.read(path)
    for query in ("a=9", "a=9&asked=0", "a=9&asked=-1", "a=9&asked=x", "a=9&asked=99"):
        assert table.get(f"/games/1/rulings/forgot-to-discard?{query}").status_code == 422


def test_the_table_cites_several_clauses_as_laws(table):
    path = "/games/1/rulings/forgot-to-discard?a=1&a=yes&a=0&a=14"
    table.post("/games/1/rulings/forgot-to-discard", fields_on(table, path))
    assert "(laws " in table.read("/games/1")


def test_the_buys_that_a_ruling_assumes_come_before_its_penalty(client, tmp_path):
    store_record(tmp_path, record({"type": "buy", "player": "Bob"}, rules={"buys": 3}))
    said = client.read("/games/1/rulings/wrong-hand?a=1&a=0&a=13")
    assert said.index("This assumes that Bob has made 1 buy") < said.index("draw one card without discarding")
