"""A stale page, a resent form or Back never scores twice or tramples on someone else."""

import pytest

from tests.web.client import Client, fields_in, fields_on, guard_in, words

POLL = {"headers": {"HX-Request": "true"}}


def test_two_phones_saving_one_hand_give_one_hand(table):
    table.count_all()
    mine, theirs = table.guard(), table.guard()
    table.post("/games/1/hand", mine)
    assert "happened first" not in words(table.post("/games/1/hand", mine))
    assert "happened first. Hand 1: Ann went out, Bob had 20" in words(table.post("/games/1/hand", theirs))
    assert table.totals == [0, 20, 70]


def test_an_old_save_never_scores_the_next_hand_or_a_hand_that_was_undone(table):
    table.count_all()
    first, stale = table.guard(), table.guard()
    table.post("/games/1/hand", first)
    table.post("/games/1/undo", event=table.guard()["seen"])
    for guard in (first, stale):
        table.post("/games/1/hand", guard)
        assert not table.game.rows


def test_a_save_does_not_mind_news_that_is_not_about_its_hand(table):
    table.count_all()
    stale = table.guard()
    table.post("/games/1/adjust", player=0, sign=-1, points=50, reason="cut")
    table.post("/games/1/hand", stale)
    assert table.totals == [-50, 20, 70]


def test_a_stale_undo_leaves_the_newer_action(table):
    table.post("/games/1/down", player=0)
    stale = table.guard()
    table.post("/games/1/down", player=1)
    assert "Bob is down" in words(table.post("/games/1/undo", stale, event=1))
    fresh = table.guard()
    for _ in range(2):
        table.post("/games/1/undo", fresh, event=2)
    assert [player.down for player in table.game.players] == [True, False, False]


def test_a_count_replaces_another_only_after_a_warning(table):
    table.post("/games/1/out", out=0)
    stale = table.guard()
    table.count(1, 20)
    refused = table.count(1, 35, stale)
    assert refused.status_code == 409 and 'value="35"' in refused.text
    table.count(1, 35, guard_in(refused.text))
    assert table.counts() == {1: ("35", "yes")}


def test_a_late_count_never_lands_in_the_next_hand(table):
    table.count_all()
    stale = table.guard()
    table.post("/games/1/hand")
    table.post("/games/1/out", out=0)
    refused = table.count(1, 35, stale)
    assert refused.status_code == 409 and "was not taken. It is 35" in words(refused)
    assert "Still to count: Bob and Cat" in table.read()


def test_a_stale_correction_keeps_what_was_entered(table):
    table.count_all()
    table.post("/games/1/hand")

    def correct(guard, total):
        counts = {
            f"p{id_}-{key}": value for id_ in (1, 2) for key, value in [("mode", "total"), ("made", "yes")]
        }
        return table.post(
            "/games/1/sheet/1", guard, out=0, confirm="", **counts, **{"p1-total": total, "p2-total": 5}
        )

    stale = table.guard()
    correct(table.guard(), 25)
    refused = correct(stale, 45)
    assert (refused.status_code, table.totals) == (409, [0, 25, 5])
    assert 'value="45"' in refused.text


@pytest.mark.parametrize("path", ["", "/hand", "/sheet", "/summary"])
def test_a_poll_is_empty_until_something_changes(table, path):
    table.post("/games/1/out", out=0)
    url = f"/games/1{path}?seen={table.guard()['seen']}"
    assert table.get(url, **POLL).text == ""
    table.count(2, 20)
    assert "Ann" in table.get(url, **POLL).text


def test_a_page_from_before_a_restart_still_saves(table, new_app):
    table.count_all()
    old_page, later = table.guard(), Client(new_app())
    later.http.set_cookie("referee", table.http.get_cookie("referee").value)
    later.post("/games/1/hand", old_page)
    assert later.totals == [0, 20, 70]
    assert later.app.config["WTF_CSRF_TIME_LIMIT"] is None


def test_a_stale_end_or_new_deal_does_not_sweep_away_newer_counts(table):
    stale = table.guard()
    table.count_all()
    for path, fields in [("end", {}), ("rulings/faulty-pack", {"headline": "Deal again."})]:
        assert "someone has just been scoring" in words(table.post(f"/games/1/{path}", stale, **fields))
    assert not table.game.events


@pytest.mark.parametrize("taken_back", ["resume", "undo"])
def test_a_count_for_an_ending_that_was_taken_back_is_not_taken_for_the_next(table, taken_back):
    table.post("/games/1/out", out=0)
    stale = table.guard()
    table.post(f"/games/1/{taken_back}")
    table.post("/games/1/out", out=0)
    refused = table.count(1, 35, stale)
    assert refused.status_code == 409 and 'value="35"' in refused.text
    assert "Still to count: Bob and Cat" in table.read()


def test_a_count_is_not_taken_under_card_values_that_its_page_did_not_show(table):
    table.post("/games/1/out", out=0)
    stale = table.guard()
    table.post("/games/1/rules", fields_on(table, "/games/1/rules") | {"points-K": 50}, confirm="")
    assert "kings cost 50, not 10" in words(table.count(1, 35, stale))
    table.count(1, 35, seen=stale["seen"])  # the page has since caught up, though the row was begun before
    assert table.counts() == {1: ("35", "yes")}


def test_a_save_keeps_only_the_counts_that_it_showed(table):
    table.count_all()
    stale = table.guard()
    table.count(1, 35)
    assert "the hand has just changed" in words(table.post("/games/1/hand", stale)) and not table.game.rows


def test_an_action_for_a_player_whose_arrival_was_undone_never_hits_the_next_one(table):
    table.post("/games/1/players/join", player="Dee", contract=1, points=0, seat=4)
    stale = table.guard()
    table.post("/games/1/undo")
    table.post("/games/1/players/join", player="Eve", contract=1, points=0, seat=4)
    before = table.stored()
    for path, fields in [
        ("adjust", {"player": 3, "sign": 1, "points": 5, "reason": "late"}),
        ("down", {"player": 3}),
        ("players/3", {"player": "Dora"}),
    ]:
        assert "Dee is not in this game" in words(table.post(f"/games/1/{path}", stale, **fields))
    assert table.stored() == before


def test_a_stale_player_page_changes_only_what_was_edited(table):
    stale = table.guard() | {"player": "Rob", "contract": 1, "seat": 2, "points": 0}
    table.count_all()
    table.post("/games/1/hand")
    table.post("/games/1/players/1", stale)
    assert (table.game.player(1).name, table.game.player(1).made) == ("Rob", 1)


def test_a_previewed_change_is_not_saved_once_the_scores_have_moved(table):
    previewed = fields_on(table, "/games/1/rules") | {"points-K": 50}
    table.count_all()
    table.post("/games/1/hand")
    assert table.post("/games/1/rules", previewed, confirm="").status_code == 409
    assert table.game.rules.points["K"] == 10


def test_a_player_page_that_was_refused_comes_back_with_only_its_edits(table):
    stale = table.guard() | {"player": "Rob", "contract": 1, "seat": 2, "points": 0}
    table.count_all()
    table.post("/games/1/hand")
    refused = table.post("/games/1/players/1", stale, do="deal")
    assert refused.status_code == 409 and 'value="Rob"' in refused.text
    assert '<option selected value="2">No. 2' in refused.text


def test_a_player_may_leave_from_a_page_that_a_saved_hand_has_overtaken(table):
    stale = table.guard()
    table.count_all()
    table.post("/games/1/hand")
    assert "Bob left the game" in words(table.post("/games/1/players/1", stale, contract=1, do="leave"))


def test_no_rematch_starts_from_a_game_that_has_been_reopened(table):
    table.post("/games/1/end")
    stale = table.guard()
    table.post("/games/1/undo", sure="")
    assert "no rematch was started" in words(table.post("/games/1/rematch", stale))


def test_a_correction_that_was_refused_comes_back_with_only_its_edits(table):
    table.count_all()
    table.post("/games/1/hand")
    path = "/games/1/sheet/1"
    stale = fields_on(table, path) | {"p1-total": 25, "reason": "misheard"}
    table.post(path, fields_on(table, path) | {"p2-total": 85}, confirm="")
    again = fields_in(table.post(path, stale).text)
    table.post(path, again, confirm="")
    assert (table.totals, table.game.events[-1].reason) == ([0, 25, 85], "misheard")


def test_rules_that_were_refused_come_back_with_only_their_edits(table):
    path = "/games/1/rules"
    stale = fields_on(table, path) | {"points-A": 20, "deal": 11}
    table.post(path, fields_on(table, path) | {"points-2": 25, "ace": "low"}, confirm="")
    table.post(path, fields_in(table.post(path, stale).text), confirm="")
    rules = table.game.rules
    assert (rules.points["A"], rules.deal, rules.points["2"], rules.ace) == (20, 11, 25, "low")
