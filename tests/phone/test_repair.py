"""Files that are spoilt or gone are fetched again, and nothing that works is lost on the way."""

from playwright.sync_api import expect

from referee.web import create_app
from tests.phone.spoiling import DOWNLOAD_MY_GAMES, spoil_file
from tests.web.client import Client

DELETE_EVERY_CACHE = "async () => { for (const name of await caches.keys()) await caches.delete(name); }"
CACHED = "async () => (await (await caches.open((await caches.keys())[0])).keys()).map(({ url }) => url)"
# The wait for a stalled download is the only timer of 20 s in the worker.
HURRY_A_STALL = """() => {
  const original = setTimeout;
  self.setTimeout = (work, wait) => original(work, wait === 20e3 ? 500 : wait);
}"""
# For each report of progress with Python, this notes whether the browser has had a turn since the last.
NOTE_BREATHS = """() => {
  const post = BroadcastChannel.prototype.postMessage;
  let hasBreathed = true;
  self.breaths = [];
  BroadcastChannel.prototype.postMessage = function (news) {
    post.call(this, news);
    if (news.step !== "prepare") return;
    breaths.push(hasBreathed);
    hasBreathed = false;
    setTimeout(() => (hasBreathed = true));
  };
}"""


def test_after_a_failed_start_the_games_can_be_downloaded_and_the_app_repaired(phone, handset, tmp_path):
    phone.start("Ann", "Bob")
    phone.score("Ann", (20, True))
    spoil_file(phone, ".wasm", "junk")
    phone = handset.restart_with(NOTE_BREATHS)
    phone.open("/games/1/sheet")
    (tmp_path / "referee.db").write_bytes(phone.download(DOWNLOAD_MY_GAMES))
    at_home = Client(create_app(tmp_path))
    assert at_home.totals == [0, 20]
    at_home.app.extensions["referee"].games.store.close()

    phone.tap("Repair the app", exact=False)
    phone.sees("It needs a connection")
    handset.host.asked.clear()
    handset.host.switch_on()
    phone.tap("Repair the app", exact=False)
    phone.sees("Carry on", "Ann leads after 1 hand")
    assert [path[-8:] for path in handset.host.asked if path.endswith(".gz")] == [".wasm.gz"]
    breaths = handset.worker.evaluate("breaths")
    assert len(breaths) > 10 and all(breaths)


def test_a_download_that_stalls_says_so_and_a_failed_repair_leaves_the_app_working(phone, handset):
    phone.start("Ann", "Bob")
    spoil_file(phone, "/NOTICES.txt", "junk")
    handset.worker.evaluate(HURRY_A_STALL)
    handset.host.stalled = "/NOTICES.txt"
    handset.host.switch_on()
    phone.open("/index.html?trouble")
    phone.tap("Repair the app", exact=False)
    phone.sees("The download stopped")
    expect(phone.control("Try again")).to_be_visible()
    handset.host.switch_off()
    handset.close()
    handset.switch_on().tab("/games/1/menu").sees("Show the big board")


def test_files_that_another_site_deleted_are_fetched_again_unasked(phone, handset):
    phone.start("Ann", "Bob")
    files = {url for url in phone.evaluate(CACHED) if "." in url.rpartition("/")[2]}
    phone.evaluate(DELETE_EVERY_CACHE)
    handset.host.switch_on()
    phone.open("/games/1")  # Python is still running
    phone.wait_until(lambda: files <= set(phone.evaluate(CACHED)))

    handset.host.switch_off()
    phone.evaluate(DELETE_EVERY_CACHE)
    handset.close()
    phone = handset.switch_on().tab("/games/1")
    expect(phone.page.locator("body")).to_contain_text("there is no connection. Your games are kept")
    handset.host.switch_on()
    phone.tap("Try again")
    phone.sees("Carry on")
    assert files | {f"{phone.origin}/snapshot"} <= set(phone.evaluate(CACHED))
