"""Saving everything, and bringing it in again."""

import json

from tests.helpers import hand, record

SHARE_SHEET = """
navigator.canShare = () => true;
navigator.share = async ({ files: [file] }) => {
  if (window.refusal) throw new DOMException("", window.refusal);
  window.sharedName = file.name;
  window.shared = await file.text();
};
"""
EMPTIES_A_PICKED_FILE = """
const send = XMLHttpRequest.prototype.send;
XMLHttpRequest.prototype.send = function (body) {
  const file = body?.get?.("file"), picked = document.querySelector("[type=file]")?.files[0];
  if (file && file === picked) body.set("file", new File([], file.name));
  send.call(this, body);
};
"""


def test_everything_is_downloaded_and_the_copy_is_noted(phone):
    phone.start("Ann", "Bob")
    phone.go("Home", "Back up, or import games")
    phone.sees("No backup has been made yet")
    assert json.loads(phone.download("Back up"))["games"][0]["players"] == ["Ann", "Bob"]
    phone.sees("Last backup: today")


def test_the_share_sheet_is_used_and_a_cancelled_share_is_no_copy(phone):
    phone.page.add_init_script(SHARE_SHEET)
    phone.open("/everything")
    for refusal, then_sees in [("AbortError", "No backup"), ("NotAllowedError", "Ready: tap again")]:
        phone.page.evaluate("name => window.refusal = name", refusal)
        phone.tap("Back up")
        phone.page.wait_for_selector("#sending:not(.htmx-request)", state="attached")
        phone.sees(then_sees, "No backup has been made yet")
    phone.page.evaluate("window.refusal = null")
    phone.go("Ready: tap again")
    phone.sees("Last backup: today")
    assert json.loads(phone.page.evaluate("shared"))["games"] == []


def test_a_clash_is_settled_without_choosing_the_file_again(phone):
    phone.bring_in(record(hand("Ann", Bob=5, Cat=5), id="one"))
    phone.bring_in(record(hand("Ann", Bob=10, Cat=5), id="one"))
    phone.sees("This game is different in the file", "Bob 5", "Bob 10")
    phone.tap("Take the file’s", exact=False)
    phone.go("Import")
    phone.sees("1 game brought up to date")
    assert "10" in phone.row("Bob").inner_text()


def test_files_arrive_whole_from_a_phone_that_would_send_them_empty(phone):
    phone.page.add_init_script(EMPTIES_A_PICKED_FILE)
    phone.bring_in(record(hand("Ann", Bob=35, Cat=5)))
    assert "35" in phone.row("Bob").inner_text()
    phone.open("/rules")
    rules = {"name": "ours.toml", "mimeType": "text/plain", "buffer": b'name = "Our own"'}
    phone.page.set_input_files("[type=file]", rules)
    phone.go("Load")
    phone.sees("Our own")


def test_the_chosen_file_is_named(phone):
    for path in ("/import", "/rules"):
        phone.open(path)
        phone.sees("Choose a file")
        with phone.page.expect_file_chooser() as chooser:
            phone.page.locator(".zone").click()
        chooser.value.set_files({"name": "ours.txt", "mimeType": "text/plain", "buffer": b"x"})
        phone.sees("ours.txt")


def test_rules_named_in_another_script_are_shared_under_that_name(phone):
    phone.page.add_init_script(SHARE_SHEET)
    phone.open("/rules")
    rules = {"name": "ours.toml", "mimeType": "text/plain", "buffer": 'name = "家规"'.encode()}
    phone.page.set_input_files("[type=file]", rules)
    phone.go("Load")
    phone.open("/rules")
    phone.page.locator("li", has_text="家规").locator("[data-file]").dispatch_event("click")
    phone.wait_for("window.sharedName === '家规.toml'")


def test_pasted_cells_outlast_their_preview_and_give_way_to_a_file(phone):
    cells = "Date,Ida,Max\n2024-01-07,500,610"
    phone.open("/import")
    phone.page.get_by_label("Or paste cells").fill(cells)
    phone.go("Import", "Back")
    assert phone.page.get_by_label("Or paste cells").input_value() == cells
    phone.bring_in(cells.replace("Ida", "Una").encode())
    phone.sees("Una wins")


def test_a_file_that_is_too_large_is_not_sent(phone, tmp_path):
    with (tmp_path / "film").open("wb") as file:
        file.truncate(2**31)
    phone.open("/import")
    phone.page.set_input_files("[type=file]", tmp_path / "film")
    assert "100 MB at most" in phone.evaluate("document.getElementById('file').validationMessage")
