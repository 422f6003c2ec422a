"""Damaged games are set aside and kept, and the app carries on."""

import sqlite3
from contextlib import closing

from axe_playwright_python.sync_playwright import Axe
from flask import render_template_string
from playwright.sync_api import expect

from referee.phone.bridge import Bridge
from referee.store.schema import migrations
from tests.phone.spoiling import DOWNLOAD_MY_GAMES, damaged, store_database, stored_database

# The worker keeps Python to itself, so this catches it as it is handed to the app.
CATCH_PYTHON = """void Object.defineProperty(Object.prototype, "runtime", {
  configurable: true,
  set(value) {
    Object.defineProperty(this, "runtime", { value, writable: true, enumerable: true });
    if (value?.FS) self.python = value;
  },
})"""
DAMAGE_THE_OPEN_FILE = """void python.runPython(`
with open("/games/referee.db", "r+b") as file:
    file.write(bytes(100))
`)"""


def test_damaged_games_are_set_aside_and_stay_downloadable(phone):
    phone.start("Ann", "Bob")
    first = damaged(stored_database(phone))
    store_database(phone, first)
    phone.open("/games/1/sheet")
    phone.sees("The games on this phone are damaged")
    assert "referee.db" not in phone.page.inner_text("main") and Axe().run(phone.page).violations_count == 0
    assert phone.download(DOWNLOAD_MY_GAMES) == first
    offer = phone.page.url
    phone.go("Set them aside, and start afresh")
    phone.start("Cat", "Dee")

    phone.page.goto(offer)  # as Back would, and it must not offer to set the new games aside
    phone.sees("Carry on")

    second = stored_database(phone)[:-150]
    store_database(phone, second)
    phone.open("/")
    phone.go("Set them aside, and import", exact=False)
    phone.sees("Import games")
    phone.bring_in(second)
    phone.sees("1 game added", "Cat and Dee")

    phone.open("/index.html?set-aside")
    expect(phone.control("Download the file", exact=False)).to_have_count(2)
    for button, data in zip(phone.page.get_by_role("button").all(), [second, first], strict=True):
        with phone.page.expect_download() as download:
            button.click()
        assert download.value.path().read_bytes() == data
    phone.go("Go to Import")
    phone.sees("Import games", "Damaged games that were set aside")


def test_an_unsent_count_is_not_carried_from_damaged_games_into_new_ones(phone):
    phone.start("Ann", "Bob")
    phone.begin_scoring("Ann")
    phone.cards("Q Q")
    store_database(phone, damaged(stored_database(phone)))
    phone.open("/")
    phone.go("Set them aside, and start afresh")
    assert phone.evaluate("Object.keys(localStorage).filter((key) => key.startsWith('unsent'))") == []


def test_damage_that_sqlite_finds_during_a_game_leads_to_the_offer(handset):
    phone = handset.restart_with(CATCH_PYTHON)
    phone.open("/")
    phone.start("Ann", "Bob")
    phone.open_player("Ann")
    handset.worker.evaluate(DAMAGE_THE_OPEN_FILE)
    phone.go("I’m down")
    expect(phone.control("Set them aside, and start afresh")).to_be_visible()
    phone.go("Try again")  # what is stored is sound
    phone.sees("Carry on")


def test_games_from_a_newer_version_are_not_called_damaged(phone, tmp_path):
    phone.start("Ann", "Bob")
    (tmp_path / "newer.db").write_bytes(stored_database(phone))
    with closing(sqlite3.connect(tmp_path / "newer.db")) as db, db:
        columns = f"{migrations.migrations_table} (migration_set, name, applied_at)"
        db.execute(f"insert into {columns} values ('referee', 'a_later_version', '2040-01-01')")
    store_database(phone, (tmp_path / "newer.db").read_bytes())
    phone.open("/games/1")
    phone.sees("from a newer version of the app")
    expect(phone.control("Repair the app", exact=False)).to_be_visible()
    expect(phone.control("Set them aside", exact=False)).to_have_count(0)


def test_a_damaged_name_of_a_migration_is_not_taken_for_a_newer_version(tmp_path):
    bridge = Bridge()
    assert bridge.open(str(tmp_path), "secret") == ""
    bridge.close()
    with closing(sqlite3.connect(tmp_path / "referee.db")) as db, db:
        db.execute(f"update {migrations.migrations_table} set name = 'versiom_1' where name = 'version_1'")
    assert bridge.open(str(tmp_path), "secret") == "damaged"


def test_the_link_to_what_was_set_aside_shows_only_if_there_is_any():
    app = Bridge().app
    for header, is_shown in [("yes", True), ("", False)]:
        with app.test_request_context(base_url="https://table.test/rummy", headers={"Set-Aside": header}):
            link = render_template_string('{% import "macros/alone.html" as phone %}{{ phone.set_aside() }}')
        assert ('href="/rummy/index.html?set-aside"' in link) == is_shown
