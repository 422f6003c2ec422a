"""A new release is offered between hands, and a bad one leaves the old one working."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.helpers import ROOT
from tests.phone.site import build

LOOK_FOR_UPDATE = """async () => {
  const registration = await navigator.serviceWorker.ready;
  await registration.update().catch(() => {});
  const worker = registration.installing;
  if (worker) await new Promise((resolve) => worker.addEventListener("statechange", resolve));
  return Boolean(registration.waiting);
}"""
MIGRATION = """

@migrations()
def a_later_version(db: Database) -> None:
    {}
"""


def next_release(folder, migration):
    """The site, with another migration and a new title on the menu."""
    for name in ("referee", "templates", "static"):
        shutil.copytree(ROOT / name, folder / "source" / name)
    with (folder / "source/referee/store/schema.py").open("a") as schema:
        schema.write(MIGRATION.format(migration))
    menu = folder / "source/templates/table/menu.html"
    menu.write_text(menu.read_text(encoding="utf-8").replace("At the table", "A new menu"), encoding="utf-8")
    return build(folder / "site", folder / "source")


def publish(server, phone, site):
    server.host.folder = site
    server.host.asked.clear()
    server.host.switch_on()
    is_ready = phone.page.evaluate(LOOK_FOR_UPDATE)
    server.host.switch_off()
    return is_ready


def test_a_good_update_waits_for_the_hand_and_migrates_after_a_backup(phone, server, tmp_path):
    phone.start("Ann", "Bob")
    phone.begin_scoring("Ann")
    phone.cards("K K")
    renaming = """db.execute("update games set setup = replace(setup, 'Bob', 'Rob'), checksum = null")"""
    assert publish(server, phone, next_release(tmp_path, renaming))
    assert not [path for path in server.host.asked if path.endswith((".wasm", "libraries.zip"))]
    phone.finish_count(made=True)
    phone.go("Table")
    expect(phone.control("Update")).to_have_count(0)
    phone.go("See the hand")
    phone.save_hand()
    phone.go("Update")
    expect(phone.row("Rob").locator(".figure")).to_have_text("20 points")
    phone.go("Menu")
    phone.sees("A new menu")
    assert len(phone.page.evaluate("caches.keys()")) == 1

    phone.open("/index.html?trouble")
    (tmp_path / "backup.db").write_bytes(phone.download("Download them as they were before the last update"))
    with closing(sqlite3.connect(tmp_path / "backup.db")) as backup:
        assert backup.execute("select instr(setup, 'Bob') > 0, version from games").fetchall() == [(1, 3)]


def cut_short(site):
    (site / "referee.zip").write_bytes((site / "referee.zip").read_bytes()[:-1])


def half_published(site):
    (site / "referee.zip").unlink()


@pytest.mark.parametrize(
    ("migration", "spoil"),
    [
        ("pass", cut_short),
        ("pass", half_published),
        ("assert not db.table('games').count", None),  # it fails only on real games
    ],
)
def test_a_broken_update_leaves_the_old_version_working(phone, server, tmp_path, migration, spoil):
    phone.start("Ann", "Bob")
    site = next_release(tmp_path, migration)
    if spoil:
        spoil(site)
    assert not publish(server, phone, site) and "/rummy/referee.zip" in server.host.asked
    server.close()
    phone = server.switch_on().tab("/games/1")
    phone.score("Ann", (20, True))
    phone.go("Menu")
    phone.sees("At the table")
