"""The first visit, and what happens when the app cannot start."""

import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from referee.web import create_app
from tests.browser.layout import NOTCH, UNDER_THE_NOTCH, turn_on_its_side
from tests.browser.test_home_screen import STANDALONE
from tests.web.client import Client

SPOIL = """async ([ending, body]) => {
  const cache = await caches.open((await caches.keys())[0]);
  const request = (await cache.keys()).find(({ url }) => url.endsWith(ending)) ?? ending;
  const { headers } = (await cache.match(request)) ?? {};
  body === null ? await cache.delete(request) : await cache.put(request, new Response(body, { headers }));
}"""
AN_IPHONE = """
Object.defineProperties(navigator, { standalone: { value: false }, maxTouchPoints: { value: 5 } });
"""
INSTALLABLE = """dispatchEvent(
  Object.assign(new Event("beforeinstallprompt"), { prompt: () => asked.push("install") })
)"""
WATCH_THE_PROGRESS = """
new MutationObserver(() => {
  const bar = document.querySelector("progress");
  if (bar?.checkVisibility()) noteProgress(document.body.innerText, bar.value);
}).observe(document, { subtree: true, childList: true, attributes: true });
"""
SPIES = """
window.asked = [];
navigator.wakeLock.request = async (kind) => (asked.push(kind), { released: false, release() {} });
navigator.storage.persist = async () => (asked.push("persist"), false);
"""


def reopen_with_a_spoilt_file(phone, handset, ending, body):
    """Score a hand, spoil the cached file whose URL has this ending, and return a tab in a new browser.

    `body` takes the file's place. None removes it.
    """
    phone.start("Ann", "Bob")
    phone.score("Ann", (20, True))
    phone.page.evaluate(SPOIL, [ending, body])
    handset.close()
    return handset.switch_on().tab()


def test_the_first_visit_shows_progress_and_lands_on_a_new_game(new_handset):
    phone = new_handset.tab()
    progress = []
    phone.page.expose_function("noteProgress", lambda text, done: progress.append((text, done)))
    phone.page.add_init_script(WATCH_THE_PROGRESS)
    phone.open("/games/7/sheet")
    phone.sees("Who is playing")
    text, done = next((text, done) for text, done in progress if "Getting ready" in text)
    assert "Keeps the score" in text and 0.5 <= done < 1

    with phone.next_screen():
        new_handset.context.new_cdp_session(phone.page).send("Page.reload", {"ignoreCache": True})
    phone.sees("Who is playing")
    assert not new_handset.faults


def test_it_works_offline_at_the_root_of_a_host(new_handset):
    """The other tests have it under a sub-path."""
    new_handset.host.prefix = ""
    phone = new_handset.first_visit()
    new_handset.host.switch_off()
    phone.start("Ann", "Bob")
    phone.score("Ann", (20, True))
    new_handset.kill()
    phone.open("/games/1/sheet")
    phone.sees("20")
    assert not new_handset.faults


def test_an_iphone_is_first_shown_how_to_install(new_handset):
    phone = new_handset.tab()
    phone.page.add_init_script(AN_IPHONE)
    phone.open("/")
    expect(phone.page.get_by_text("Add to Home Screen", exact=True)).to_be_visible()
    assert Axe().run(phone.page).violations_count == 0 and "/rummy/sw.js" not in new_handset.host.asked
    phone.tap("Play in the browser anyway")
    expect(phone.page.locator("progress")).to_be_visible()


def test_a_browser_that_is_too_old_is_told(new_handset):
    phone = new_handset.tab()
    phone.page.add_init_script("delete Navigator.prototype.locks")
    phone.open("/")
    phone.sees("This browser is too old")
    expect(phone.control("Try again")).to_be_visible()


def test_the_first_page_keeps_clear_of_a_notch(new_handset):
    phone = new_handset.tab()
    turn_on_its_side(phone.page)
    phone.open("/index.html?trouble")
    phone.sees("could not start")
    assert phone.page.evaluate(UNDER_THE_NOTCH, NOTCH) == []


def test_a_home_screen_app_that_cannot_start_never_downloads(phone):
    phone.start("Ann", "Bob")
    phone.page.add_init_script(STANDALONE)
    phone.open("/index.html?trouble")
    phone.tap("Download my games", exact=False)
    phone.sees("The file could not be shared")
    expect(phone.control("Licences")).to_have_count(0)


def test_a_first_download_that_is_spoilt_says_so(new_handset, tmp_path):
    new_handset.host.folder = shutil.copytree(new_handset.host.folder, tmp_path / "site")
    (tmp_path / "site" / "libraries.zip.gz").write_bytes(b"")
    new_handset.tab("/").sees("libraries.zip did not download whole")


def test_it_offers_to_install_keeps_the_screen_on_and_asks_to_keep_the_games(handset):
    phone = handset.tab()
    phone.page.add_init_script(SPIES)
    phone.open("/")
    phone.page.evaluate(INSTALLABLE)
    phone.tap("Install")
    phone.start("Ann", "Bob")
    phone.go("Menu", "End or delete the game", "End the game", "Back up")
    assert phone.page.evaluate("asked") == ["install", "screen", "persist"]
    expect(phone.page.get_by_text("The browser may clear them")).to_be_visible()
    phone.download("Back up")
    phone.sees("Last backup: today")
    phone.open("/games/1")
    phone.never_sees("Back up")


def test_with_a_spoilt_snapshot_it_starts_without_one(phone, handset):
    phone = reopen_with_a_spoilt_file(phone, handset, "/snapshot", "junk")
    phone.open("/games/1/sheet")
    phone.sees("20")


@pytest.mark.parametrize(
    ("ending", "body", "cause"),
    [
        (".wasm", None, "is missing"),
        (".wasm", "junk", "WebAssembly"),
        ("unfinished-starts", "3", "stopped the app"),
    ],
)
def test_a_failed_start_says_so_even_behind_a_kept_screen(phone, handset, ending, body, cause):
    phone = reopen_with_a_spoilt_file(
        phone, handset, ending if "." in ending else f"{phone.origin}/{ending}", body
    )
    phone.page.goto(f"{phone.origin}/games/1", wait_until="commit")
    phone.sees("The referee could not start", cause)


def test_after_a_failed_start_the_games_can_be_downloaded_and_the_app_repaired(phone, handset, tmp_path):
    phone = reopen_with_a_spoilt_file(phone, handset, ".wasm", "junk")
    phone.open("/games/1/sheet")
    how = "On a computer, put referee.db in a folder, and run “referee --data” with that folder"
    (tmp_path / "referee.db").write_bytes(phone.download(f"Download my games {how}"))
    at_home = Client(create_app(tmp_path))
    assert at_home.totals == [0, 20]
    at_home.app.extensions["referee"].games.store.close()

    phone.tap("Repair the app", exact=False)
    phone.sees("needs a connection")
    handset.host.switch_on()
    phone.tap("Repair the app", exact=False)
    phone.sees("Carry on", "Ann leads after 1 hand")
