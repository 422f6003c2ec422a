"""A new release is offered between hands, and a bad one leaves the old one working."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.helpers import ROOT
from tests.phone.site import build
from tests.phone.spoiling import damaged, store_database, stored_database

LOOK_FOR_UPDATE = """async () => {
  const registration = await navigator.serviceWorker.ready;
  await registration.update().catch(() => {});
  const worker = registration.installing;
  if (worker) await new Promise((resolve) => worker.addEventListener("statechange", resolve));
  return Boolean(registration.waiting);
}"""
IS_HELD_UP = """navigator.locks.query().then(
  ({ pending }) => pending.some(({ name }) => name.startsWith("counting"))
)"""
MIGRATION = """

@migrations()
def a_later_version(db: Database) -> None:
    {}
"""


def next_release(folder, migration):
    """Build the site with another migration and a new title on the menu."""
    for name in ("referee", "templates", "static"):
        shutil.copytree(ROOT / name, folder / "source" / name)
    with (folder / "source/referee/store/schema.py").open("a") as schema:
        schema.write(MIGRATION.format(migration))
    menu = folder / "source/templates/table/menu.html"
    menu.write_text(menu.read_text(encoding="utf-8").replace("Show the big", "A new menu"), encoding="utf-8")
    return build(folder / "site", folder / "source")


@pytest.fixture(scope="session")
def good_release(site, tmp_path_factory):
    """A next release whose migration renames Bob. It waits for `site`, which downloads Pyodide."""
    renaming = """db.execute("update games set setup = replace(setup, 'Bob', 'Rob'), checksum = null")"""
    return next_release(tmp_path_factory.mktemp("release"), renaming)


def publish(handset, phone, site):
    """Put this site on the host, have the phone look for an update, and say whether one is ready."""
    handset.host.folder = site
    handset.host.asked.clear()
    handset.host.switch_on()
    is_ready = phone.page.evaluate(LOOK_FOR_UPDATE)
    handset.host.switch_off()
    return is_ready


def test_a_good_update_waits_for_the_hand_and_migrates_after_a_backup(phone, handset, good_release, tmp_path):
    phone.start("Ann", "Bob")
    phone.begin_scoring("Ann")
    phone.cards("K K")
    handset.host.folder = good_release
    handset.host.asked.clear()
    handset.host.switch_on()
    phone.evaluate("navigator.serviceWorker.ready.then((found) => void found.update())")
    phone.wait_for(IS_HELD_UP)
    handset.host.switch_off()
    assert not [path for path in handset.host.asked if path.endswith((".wasm.gz", "libraries.zip.gz"))]
    phone.finish_count(made=True)
    phone.go("Table")
    assert phone.evaluate(IS_HELD_UP)
    phone.go("See the hand")
    phone.save_hand()
    phone.wait_for("navigator.serviceWorker.ready.then(({ waiting }) => !!waiting)")
    phone.begin_scoring("Ann")
    phone.go("Table")
    expect(phone.control("Update")).to_have_count(0)
    phone.go("See the hand")
    phone.count(5, True)
    phone.save_hand()
    phone.go("Update")
    expect(phone.row("Rob").locator(".figure")).to_have_text("25 points")
    phone.go("Menu")
    phone.sees("A new menu")
    assert len(phone.page.evaluate("caches.keys()")) == 1

    phone.open("/index.html?trouble")
    (tmp_path / "backup.db").write_bytes(phone.download("Download them as they were before the last update"))
    with closing(sqlite3.connect(tmp_path / "backup.db")) as backup:
        assert backup.execute("select instr(setup, 'Bob') > 0, version from games").fetchall() == [(1, 6)]


def test_damaged_games_do_not_block_an_update_and_repair_takes_it(phone, handset, good_release):
    phone.start("Ann", "Bob")
    store_database(phone, damaged(stored_database(phone)))
    handset.host.folder = good_release
    handset.host.switch_on()
    phone.go("Repair the app", exact=False)
    phone.go("Set them aside, and start afresh")
    phone.start("Cat", "Dee")
    phone.go("Menu")
    phone.sees("A new menu")


@pytest.fixture(params=["cut short", "half published", "fails on real games"])
def broken_release(request, good_release, tmp_path):
    if request.param == "fails on real games":
        return next_release(tmp_path, "assert not db.table('games').count")
    site = shutil.copytree(good_release, tmp_path / "site")
    app = site / "referee.zip.gz"
    if request.param == "cut short":
        app.write_bytes(app.read_bytes()[:-1])
    else:
        app.unlink()
    return site


def test_a_broken_update_leaves_the_old_version_working(phone, handset, broken_release):
    phone.start("Ann", "Bob")
    assert not publish(handset, phone, broken_release)
    assert "/rummy/referee.zip.gz" in handset.host.asked
    handset.close()
    phone = handset.switch_on().tab("/games/1")
    phone.score("Ann", (20, True))
    phone.go("Menu")
    phone.sees("Show the big board")
