"""A notched phone, and an iOS home-screen app."""

import pytest
from playwright.sync_api import expect

from tests.browser.layout import NOTCH, UNDER_THE_NOTCH, turn_on_its_side
from tests.browser.test_files import SHARE_SHEET
from tests.browser.tour import PAGES, store_games

STANDALONE = "navigator.standalone = true;"


def test_nothing_is_under_a_notch(phone, server):
    store_games(server)
    turn_on_its_side(phone.page)
    hidden = {}
    for name in ("home", "table", "table-over", "board", "board-over", "summary", "keypad", "rules-form"):
        phone.open(PAGES[name])
        hidden[name] = phone.page.evaluate(UNDER_THE_NOTCH, NOTCH)
    assert {name: texts for name, texts in hidden.items() if texts} == {}


@pytest.mark.parametrize("older", ["", "CSS.supports = () => false;"], ids=["scripted", "plain"])
def test_with_no_share_sheet_every_file_is_left_to_safari(browser, server, older):
    store_games(server)
    said, asked = [], []
    with browser.new_context() as context:
        page, origin = context.new_page(), f"http://table.test:{server.port}"
        page.add_init_script(STANDALONE + older)
        page.on("dialog", lambda dialog: (said.append(dialog.message), dialog.accept()))
        page.on("response", lambda reply: "content-disposition" in reply.headers and asked.append(reply))
        page.goto(origin + server.pair_path)
        for path in ("/everything", "/games/2/summary", "/rules"):
            page.goto(origin + path)
            page.evaluate("document.querySelectorAll('a[hx-boost=false]').forEach(link => link.click())")
        page.goto(f"{origin}/everything")
        expect(page.locator("main")).to_contain_text("No backup has been made yet")
    assert len(said) >= 5 and all(f"Open table.test:{server.port} in Safari" in words for words in said)
    assert [reply.url for reply in asked if "attachment" in reply.headers["content-disposition"]] == []


def test_a_share_that_fails_does_not_become_a_download(phone):
    downloads = []
    phone.page.on("download", lambda download: downloads.append(download))
    phone.page.add_init_script(f"{STANDALONE}{SHARE_SHEET} window.refusal = 'NotAllowedError';")
    phone.open("/everything")
    phone.tap("Back up", "Ready: tap again")
    phone.sees("It could not be shared", "No backup has been made yet")
    phone.page.evaluate("window.refusal = null")
    phone.go("It could not be shared: try again")
    phone.sees("Last backup: today")
    assert not downloads


def test_where_print_may_do_nothing_there_is_another_way(phone, server):
    store_games(server)
    advice, picture = phone.page.get_by_text("If Print does nothing"), phone.control("Get a picture")
    for path in ("/print/sheet", "/games/2/summary"):
        phone.open(path)
        expect(advice.or_(picture)).to_be_hidden()

    phone.page.add_init_script(STANDALONE)
    for path in ("/print/sheet", "/print/cards", "/rulings/laws"):
        phone.open(path)
        expect(advice).to_be_visible()
        expect(advice).to_contain_text(f"open {phone.origin}/ in Safari")
    phone.open("/games/2/summary")
    phone.go("Get a picture")
    expect(phone.page.locator("#picture")).to_be_visible()


def test_the_pairing_page_says_to_type_the_code(new_phone):
    phone = new_phone(paired=False)
    phone.open("/")
    phone.sees("Opened from your home screen? Type the code here")
