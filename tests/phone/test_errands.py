"""A long request is answered by a worker of the page's own."""

import json

from playwright.sync_api import expect

from tests.helpers import hand, record

GAME = json.loads(record(hand("Ann", Bob=5, Cat=5), id="one"))
LARGE_FILE = json.dumps({"format": 1, "games": [GAME]}).encode().ljust(250_001)
HOLD_BACK_THE_REPLY = "void Object.defineProperty(Worker.prototype, 'onmessage', { set() {} })"


def workers_of(phone):
    """Return a list that gets each worker that the page starts from now on."""
    started = []
    phone.page.on("worker", lambda worker: started.append(worker))
    return started


def test_a_large_file_is_imported_once_says_so_and_is_kept(phone, handset):
    started = workers_of(phone)
    phone.bring_in(LARGE_FILE)
    phone.sees("1 game added")
    phone.bring_in(LARGE_FILE)  # this changes only the cookie
    phone.sees("1 game already here")
    phone.bring_in(LARGE_FILE.replace(b'"format": 1', b'"format": 2'))
    phone.sees("reads format 1")
    phone.bring_in(LARGE_FILE.strip())
    phone.sees("1 game already here")
    assert len(started) == 3
    expect(phone.page.locator("#sending")).to_have_text("One moment…")
    phone.wait_until(lambda: not phone.page.workers)

    phone = handset.restart().tab("/everything")
    started = workers_of(phone)
    assert [game["id"] for game in json.loads(phone.download("Back up"))["games"]] == ["one"]
    assert not started


def test_a_large_database_is_saved_by_an_errand(phone, handset):
    phone.bring_in(LARGE_FILE.strip())
    # SQLite ignores what follows its last page.
    handset.worker.evaluate("""async () => {
      const opening = indexedDB.open(`referee ${registration.scope}`);
      await new Promise((resolve) => (opening.onsuccess = resolve));
      const transaction = opening.result.transaction("notes", "readwrite");
      const notes = transaction.objectStore("notes");
      notes.get("head").onsuccess = ({ target: { result: head } }) =>
        notes.put({ ...head, size: 2 ** 20, generation: head.generation + 1 }, "head");
      await new Promise((resolve) => (transaction.oncomplete = resolve));
    }""")
    phone.open("/everything")
    started = workers_of(phone)
    assert b"Bob" in phone.download("All games for a spreadsheet (CSV)")
    assert [game["id"] for game in json.loads(phone.download("Back up"))["games"]] == ["one"]
    phone.sees("Last backup: today")
    assert len(started) == 2
    phone.wait_until(lambda: not phone.page.workers)


def test_an_errand_says_to_keep_the_page_open_and_closing_it_holds_nothing_up(phone, handset):
    phone.open("/import")
    phone.page.set_input_files(
        "[type=file]", {"name": "file", "mimeType": "text/plain", "buffer": LARGE_FILE}
    )
    phone.page.evaluate(HOLD_BACK_THE_REPLY)
    with phone.page.expect_worker():
        phone.tap("Import")
    expect(phone.page.locator("#sending", has_text="Keep this page open")).to_be_visible()
    phone.page.close()
    other = handset.tab()
    other.bring_in(LARGE_FILE)
    other.sees("1 game")


def test_an_upload_whose_errand_cannot_start_says_so(phone):
    phone.open("/import")
    phone.page.evaluate("""async () => {
      const cache = await caches.open((await caches.keys())[0]);
      await cache.delete((await cache.keys()).find(({ url }) => url.endsWith("/runner.js")));
    }""")
    phone.page.set_input_files(
        "[type=file]", {"name": "file", "mimeType": "text/plain", "buffer": LARGE_FILE}
    )
    phone.tap("Import")
    phone.sees("That got no answer. Try again.")
