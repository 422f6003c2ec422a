"""The first visit, and what happens when the app cannot start."""

import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.layout import NOTCH, UNDER_THE_NOTCH, turn_on_its_side
from tests.browser.test_home_screen import STANDALONE
from tests.phone.spoiling import spoil_file

AN_IPAD = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Version/18.3 Safari/605.1.15"
AN_ANDROID_APP = "Mozilla/5.0 (Linux; Android 15; Pixel 9; wv) AppleWebKit/537.36 Chrome/140.0.0.0 Mobile"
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
# This counts the times that Python is given a snapshot, and the wasm-gc modules that are compiled.
WATCH_THE_START = """() => {
  self.seen = { snapshots: 0, gcModules: 0 };
  const note = (bytes) => (seen.gcModules += /JsvError|trampoline/.test(new TextDecoder().decode(bytes)));
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = (bytes) => (note(bytes), compile(bytes));
  WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => (note(bytes), new Module(bytes)) });
  Object.defineProperty(Object.prototype, "INITIAL_MEMORY", {
    set(value) {
      seen.snapshots++;
      Object.defineProperty(this, "INITIAL_MEMORY", { value });
    },
  });
}"""
TRAP_ONCE = """isUncaught => {
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = () => {
    WebAssembly.instantiateStreaming = instantiate;
    const trap = Promise.reject(new WebAssembly.RuntimeError("Out of bounds memory access"));
    return isUncaught ? new Promise(() => {}) : trap;
  };
}"""
NEVER_START = "void (WebAssembly.instantiateStreaming = () => new Promise(() => (self.isStarting = true)))"
# To the page, a worker that dies is a request that fails.
CRASH = """
const realFetch = fetch;
window.fetch = (url) => ({} || url.endsWith("alive") ? Promise.reject(new TypeError()) : realFetch(url));
"""
SNAPSHOT_SIZE = """async () => {
  const { scope } = await navigator.serviceWorker.ready;
  return (await (await caches.match(`${scope}snapshot`)).blob()).size;
}"""
SPIES = """
window.asked = [];
navigator.wakeLock.request = async (kind) => {
  if (window.event?.type !== "click") throw new DOMException("WebKit wants a tap.", "NotAllowedError");
  asked.push(kind);
  return { released: false, release() {} };
};
navigator.storage.persist = async () => (asked.push("persist"), false);
"""


def reopen_with_a_spoilt_file(phone, handset, ending, body):
    """Score a hand, spoil the cached file whose URL has this ending, and return a tab in a new browser.

    `body` takes the file's place. None removes it.
    """
    phone.start("Ann", "Bob")
    phone.score("Ann", (20, True))
    spoil_file(phone, ending, body)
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
    assert "Keeps the score" in text and "A private window keeps nothing" in text and 0.5 <= done < 1

    with phone.next_screen():
        new_handset.context.new_cdp_session(phone.page).send("Page.reload", {"ignoreCache": True})
    phone.sees("Who is playing")
    assert not new_handset.faults


def test_it_works_offline_on_an_ipad_at_the_root_of_a_host_beside_other_sites(new_handset, tmp_path):
    """The other tests have it under a sub-path, and in a browser that does not pose as Safari."""
    host = new_handset.host
    host.prefix, host.folder = "", shutil.copytree(host.folder, tmp_path / "site")
    others = ["/blog/index.html", "/games/chess.html", "/static/other.html", "/print/index.html"]
    for path in others:
        file = host.folder / path[1:]
        file.parent.mkdir(exist_ok=True)
        file.write_text("Another site")
    new_handset.flags = [*new_handset.flags, f"--user-agent={AN_IPAD}"]
    other = new_handset.restart().tab(others[0])
    their_caches = ["blog", f"{host.origin}/blog/ 1"]
    other.page.evaluate("names => Promise.all(names.map((name) => caches.open(name)))", their_caches)

    phone = new_handset.first_visit()
    assert [other.page.goto(host.origin + path).text() for path in others] == ["Another site"] * len(others)
    assert set(their_caches) < set(phone.evaluate("caches.keys()"))
    host.switch_off()
    phone.start("Ann", "Bob")
    phone = new_handset.restart_with(WATCH_THE_START)
    phone.open("/games/1")
    phone.score("Ann", (20, True))
    phone.open("/games/1/sheet")
    phone.sees("20")
    assert new_handset.worker.evaluate("seen") == {"snapshots": 1, "gcModules": 0}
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
    phone.page.add_init_script("delete Navigator.prototype.locks; delete String.prototype.isWellFormed")
    phone.open("/")
    phone.sees("This browser is too old")
    expect(phone.control("Try again")).to_be_visible()


def test_a_browser_inside_an_app_or_in_lockdown_mode_is_told_where_to_go(new_handset):
    for script, advice in [
        ("delete Navigator.prototype.serviceWorker", "inside another app"),
        (f"Object.defineProperty(navigator, 'userAgent', {{ value: '{AN_ANDROID_APP}' }})", "another app"),
        ("delete Navigator.prototype.serviceWorker; delete window.WebAssembly", "switch off Lockdown Mode"),
    ]:
        phone = new_handset.tab()
        phone.page.add_init_script(script)
        phone.open("/?from=a/chat")
        said = phone.page.inner_text("main")
        assert advice in said and f"{phone.origin}/\n" in said and "too old" not in said
    assert "/rummy/sw.js" not in new_handset.host.asked and not new_handset.faults


def test_a_script_that_is_dropped_or_stalls_leaves_a_button(new_handset):
    for script in ("welcome.js", "storage.js"):
        phone = new_handset.tab()
        phone.page.route(f"**/{script}", lambda route: route.abort())
        phone.open("/")
        phone.sees("This page did not arrive whole")
        expect(phone.control("Try again")).to_be_visible()

    for script in ("/welcome.js", "/sw.js"):
        new_handset.host.stalled = script
        phone = new_handset.tab()
        phone.page.goto(f"{phone.origin}/", wait_until="commit")
        phone.wait_for("document.getAnimations().length")
        phone.evaluate("document.getAnimations().forEach((wait) => wait.finish())")
        expect(phone.control("Try again")).to_be_visible()
        phone.page.close()


def test_the_first_page_keeps_clear_of_a_notch(new_handset):
    phone = new_handset.tab()
    turn_on_its_side(phone.page)
    phone.open("/index.html?trouble")
    phone.sees("If the app will not start")
    assert phone.page.evaluate(UNDER_THE_NOTCH, NOTCH) == []


def test_a_home_screen_app_that_cannot_start_never_downloads(phone):
    phone.start("Ann", "Bob")
    phone.page.add_init_script(STANDALONE)
    phone.open("/index.html?trouble")
    phone.tap("Download my games", exact=False)
    expect(phone.page.get_by_text("The file could not be shared")).to_be_visible()
    expect(phone.control("Licences")).to_have_count(0)


def test_a_first_download_that_is_spoilt_says_so(new_handset, tmp_path):
    new_handset.host.folder = shutil.copytree(new_handset.host.folder, tmp_path / "site")
    (tmp_path / "site" / "libraries.zip.gz").write_bytes(b"")
    new_handset.tab("/").sees("did not download whole")


def test_it_offers_to_install_keeps_the_screen_on_and_asks_to_keep_the_games(handset):
    phone = handset.tab()
    phone.page.add_init_script(SPIES)
    phone.open("/")
    phone.page.evaluate(INSTALLABLE)
    phone.tap("Install")
    phone.start("Ann", "Bob")
    phone.go("Menu", "End or delete the game", "End the game", "Back up")
    assert phone.page.evaluate("asked") == ["install", "persist", "screen"]
    expect(phone.page.get_by_text("The browser may clear them")).to_be_visible()
    phone.download("Back up")
    phone.sees("Last backup: today")
    phone.open("/games/1")
    phone.never_sees("Back up")


def test_a_spoilt_snapshot_is_made_again(phone, handset):
    phone = reopen_with_a_spoilt_file(phone, handset, "/snapshot", "junk")
    phone.open("/games/1/sheet")
    phone.sees("20")
    assert phone.evaluate(SNAPSHOT_SIZE) > 1e6


@pytest.mark.parametrize("is_uncaught", [False, True])
def test_a_start_that_traps_is_tried_again_with_the_snapshot(handset, is_uncaught):
    phone = handset.restart_with(WATCH_THE_START)
    handset.worker.evaluate(TRAP_ONCE, is_uncaught)
    phone.open("/rules")
    phone.sees("Choose a file")
    seen = handset.worker.evaluate("seen")
    assert seen["snapshots"] == 2 and seen["gcModules"] > 0  # only WebKit does without those


def test_quick_looks_are_no_crashes_and_keep_the_snapshot(handset):
    for _ in range(3):
        phone = handset.restart_with(NEVER_START)
        phone.evaluate("void fetch('alive')")
        phone.wait_until(lambda: handset.worker.evaluate("self.isStarting"))
    phone = handset.restart_with(WATCH_THE_START)
    phone.page.goto(f"{phone.origin}/rulings?q=is+ace+high", wait_until="commit")
    assert "starting" in phone.page.url
    expect(phone.page).to_have_url(f"{phone.origin}/rulings?q=is+ace+high")
    assert handset.worker.evaluate("seen.snapshots") == 1


def test_crashes_that_a_page_has_seen_drop_the_snapshot_or_are_reported(handset):
    phone = handset.tab()
    phone.page.add_init_script(CRASH.format("true"))
    phone.page.goto(f"{phone.origin}/index.html?starting=rules", wait_until="commit")
    phone.sees("The browser stopped the app")

    phone = handset.tab()
    phone.page.add_init_script(CRASH.format("false"))
    phone.page.goto(f"{phone.origin}/index.html?starting=rules", wait_until="commit")
    phone.sees("Choose a file")
    assert phone.evaluate(SNAPSHOT_SIZE) == 0


@pytest.mark.parametrize(("body", "cause"), [(None, "It needs a connection"), ("junk", "WebAssembly")])
def test_a_failed_start_says_so_even_behind_a_kept_screen(phone, handset, body, cause):
    phone = reopen_with_a_spoilt_file(phone, handset, ".wasm", body)
    phone.page.goto(f"{phone.origin}/games/1", wait_until="commit")
    phone.sees("The referee could not start", cause)
