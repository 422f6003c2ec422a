"""On the phone, nothing that was saved is lost or doubled."""

import pytest
from playwright.sync_api import expect

from referee.records.everything import read_any
from tests.browser.phone import Phone
from tests.server import Server

DROP_THE_CONNECTION = """when => {
  const transaction = IDBDatabase.prototype.transaction;
  IDBDatabase.prototype.transaction = function (stores, mode, options) {
    if (mode !== when.mode) return transaction.call(this, stores, mode, options);
    IDBDatabase.prototype.transaction = transaction;
    self.dropped = true;
    if (when.before) this.close();
    const begun = transaction.call(this, stores, mode, options);
    queueMicrotask(() => (begun.abort(), this.close()));
    return begun;
  };
}"""


def bobs_total(phone):
    return expect(phone.row("Bob").locator(".figure"))


def test_ten_kills_right_after_a_save_lose_nothing(phone, handset):
    phone.start("Ann", "Bob")
    for hands in range(1, 11):
        phone.begin_scoring(None)
        phone.count(70, False)
        phone.count(100, False)
        with phone.page.expect_response(lambda reply: reply.request.method == "POST"):
            phone.tap("Save the hand")
        phone = handset.restart().tab("/games/1")
        phone.sees(f"Hand {hands + 1}")
        bobs_total(phone).to_have_text(f"{100 * hands} points")


def test_two_tabs_save_one_hand_once_and_catch_up(phone, handset):
    phone.start("Ann", "Bob")
    phone.begin_scoring("Ann")
    phone.enter(20)
    phone.send_count(made=True)
    phone.sees("Everyone has counted")
    other = handset.tab("/games/1/hand")
    for tab in (phone, other):
        tab.page.evaluate("document.getElementById('save').click()")
    for tab in (phone, other):
        tab.sees("Hand 2")
    other.score("Ann", (5, True))
    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    bobs_total(phone).to_have_text("25 points")


def test_a_full_quota_says_so_and_keeps_the_entry(phone, handset):
    phone.start("Ann", "Bob")
    phone.begin_scoring("Ann")
    origin = phone.page.evaluate("location.origin")
    handset.close()  # a browser that is running goes by the room that it last saw
    phone = handset.switch_on().tab()
    quota = handset.context.new_cdp_session(phone.page)
    quota.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    phone.open("/games/1/hand")
    phone.enter("K K")
    phone.send_count(made=True)
    phone.sees("storage is full, so nothing was saved")
    expect(phone.page.locator(".tray .card")).to_have_count(2)
    handset.tab("/games/1").sees("Still to count: Bob")
    quota.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    phone.finish_count(made=True)
    phone.save_hand()
    bobs_total(handset.restart().tab("/games/1")).to_have_text("20 points")


@pytest.mark.parametrize(("mode", "before"), [("readonly", True), ("readwrite", True), ("readwrite", False)])
def test_a_dropped_connection_is_opened_again(phone, handset, mode, before):
    phone.start("Ann", "Bob")
    phone.begin_scoring("Ann")
    phone.enter(20)
    handset.worker.evaluate(DROP_THE_CONNECTION, {"mode": mode, "before": before})
    phone.save_hand()
    assert handset.worker.evaluate("self.dropped")
    phone.sees("Hand 2")
    bobs_total(handset.restart().tab("/games/1")).to_have_text("20 points")


def test_a_form_that_was_open_when_the_worker_stopped_still_saves(phone, handset):
    phone.start("Ann", "Bob")
    phone.begin_scoring("Ann")
    handset.kill()
    phone.count(20, True)
    phone.save_hand()
    phone.sees("Hand 2")


def test_the_last_screen_comes_from_the_cache_only_while_it_is_true(phone, handset):
    def opens_from_the_cache():
        handset.close()
        phone = handset.switch_on().tab()
        return phone, "<body data-kept" in phone.page.goto(f"{phone.origin}/games/1").text()

    phone.start("Ann", "Bob")
    phone.go("Menu", "Table")
    phone, kept = opens_from_the_cache()
    assert kept
    phone.begin_scoring("Ann")
    phone, kept = opens_from_the_cache()
    assert not kept
    phone.sees("Still to count")


def test_a_game_goes_from_the_phone_to_a_host_and_back_as_one_game(phone, handset, tmp_path):
    phone.start("Ann", "Bob")
    phone.score("Ann", (20, True))
    phone.open("/everything")
    with Server(tmp_path / "host") as host:
        at_home = Phone(handset.context.new_page(), f"http://table.test:{host.port}")
        at_home.open(host.pair_path)
        at_home.bring_in(phone.download("Back up"))
        at_home.open("/games/1")
        at_home.score("Ann", (5, True))
        at_home.open("/everything")
        phone.bring_in(at_home.download("Back up"))
    phone.sees("1 game brought up to date", "after 2 hands")
    phone.open("/everything")
    backup = read_any(phone.download("Back up"))
    (game,) = map(backup.record, range(len(backup.games)))
    assert [player.total for player in game.game.players] == [0, 25]
