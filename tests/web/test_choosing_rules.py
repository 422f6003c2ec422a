"""The presets on offer, and a table's saved rules."""

import html
import re

import pytest
from werkzeug.http import parse_options_header

from referee.rules.files import parse_rules, preset, preset_names, preset_summary
from referee.store import rule_sets
from tests.helpers import ROOT
from tests.web.client import fields_in, fields_on, words


def test_each_preset_has_a_line_of_its_own_where_it_is_chosen(client):
    lines = {preset_summary(name) for name in preset_names()}
    assert len(lines) == len(preset_names())
    for page in (client.read("/rules"), client.read("/check")):
        assert [line for line in lines if line not in page] == []
    assert preset_summary("kalooki") in client.read("/new?rules=kalooki")
    assert preset_summary("dummy") not in client.read("/new")


def test_a_copy_of_a_presets_file_loads():
    assert parse_rules((ROOT / "referee/rules/presets/kalooki.toml").read_bytes()) == preset("kalooki")


SUNDAY = "/rules/edit?rules=saved-1"


@pytest.fixture
def names(app, client):
    """With "Sunday" saved, a way to read the saved names."""
    client.post("/rules/edit", fields_on(client, "/rules/edit"), title="Sunday")
    return lambda: rule_sets.names(app.extensions["referee"].games.store)


def test_renaming_a_saved_set_renames_it_even_if_sent_twice(client, names):
    form = fields_on(client, SUNDAY) | {"title": "Gran’s"}
    assert [client.post(SUNDAY, form).status_code for _ in range(2)] == [200, 200]
    assert names() == {1: "Gran’s"}


def test_a_copy_needs_a_name_of_its_own_and_no_rename_takes_another_sets(client, names):
    form = fields_on(client, SUNDAY) | {"deal": 9}
    assert "Give the copy a name" in words(client.post(SUNDAY, form, copy=""))
    client.post(SUNDAY, form, title="Monday", copy="")
    assert "already saved as “monday”" in words(client.post(SUNDAY, form, title="monday"))
    assert "name of a preset" in words(client.post(SUNDAY, form, title="Kalooki"))
    assert names() == {1: "Sunday", 2: "Monday"}
    assert "deal = 13" in client.get("/rules/download?rules=saved-1").text


def test_a_newer_edit_is_replaced_only_after_a_warning(client, names):
    stale = fields_on(client, SUNDAY)
    client.post(SUNDAY, stale, title="Theirs")
    warned = client.post(SUNDAY, stale, title="Mine")
    assert (warned.status_code, names()) == (409, {1: "Theirs"})
    client.post(SUNDAY, fields_in(warned.text))
    assert names() == {1: "Mine"}


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Gran's ../Sunday", "gran-s-sunday.toml"),
        ("家规", "家规.toml"),
        ("घर के नियम", "घर-के-नियम.toml"),
        ("Zoë 2", "zoë-2.toml"),
        ("❤️", "rules.toml"),
    ],
)
def test_a_rules_file_is_named_after_its_rules_in_any_script(client, title, name):
    client.post("/rules/edit", fields_on(client, "/rules/edit"), title=title)
    disposition = client.get("/rules/download?rules=saved-1").headers["Content-Disposition"]
    assert parse_options_header(disposition) == ("attachment", {"filename": name})
    assert name.isascii() or "filename=rules.toml;" in disposition


@pytest.mark.parametrize(
    ("button", "name"), [({}, "Sunday"), ({"copy": ""}, "Sunday"), ({"copy": ""}, "Monday")]
)
def test_rules_that_are_deleted_while_they_are_edited_can_still_be_saved(client, names, button, name):
    form = fields_on(client, SUNDAY) | {"title": name, "deal": "9"}
    client.post("/rules/1/delete")
    redrawn = fields_in(client.post(SUNDAY, form, row="notes-add").text)
    assert (redrawn["deal"], names()) == (["9"], {})
    assert f"Saved as “{name}”" in words(client.post(SUNDAY, form, **button))
    assert names() == {2: name}
    assert "deal = 9" in client.get("/rules/download?rules=saved-2").text


@pytest.mark.parametrize(
    ("origin", "link"),
    [
        ("/new?rules=kalooki", "Change other rules"),
        ("/new?rules=kalooki", "Change the card values"),
        ("/games/1/rules", "Save the rules in play for other games"),
        ("/rules", "Change"),
    ],
)
def test_the_rules_form_leads_back_to_where_it_was_opened_even_once_redrawn(table, origin, link):
    def address(pattern, response):
        return html.unescape(re.search(pattern, response.text)[1])

    opened = table.get(address(rf'href="([^"#]*)[^"]*">\s*{link}\s*<', table.get(origin)))
    redrawn = table.post(address('action="([^"]*)"', opened), fields_in(opened.text), row="notes-add")
    assert [address('class="back" href="([^"]*)"', page) for page in (opened, redrawn)] == [origin, origin]
