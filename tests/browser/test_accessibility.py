import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.layout import OVERFLOW, TOO_SMALL, UNFOLD
from tests.browser.scoring import MADE
from tests.browser.tour import store_games, tour


def faults_on_every_screen(phone, server, find):
    store_games(server)
    faults = {}
    for name in tour(phone):
        phone.page.evaluate(UNFOLD)
        if found := find(phone.page):
            faults[name] = found
    return faults


@pytest.mark.parametrize(("scheme", "width"), [("light", 390), ("dark", 1024)])
def test_axe_finds_nothing(new_phone, server, scheme, width):
    def violations(page):
        found = Axe().run(page).response["violations"]
        return [(violation["id"], violation["nodes"][0]["html"][:100]) for violation in found]

    assert faults_on_every_screen(new_phone(width=width, color_scheme=scheme), server, violations) == {}


def test_at_320_px_nothing_scrolls_sideways_and_nothing_is_small(new_phone, server):
    def faults(page):
        return page.evaluate(OVERFLOW) or page.evaluate(TOO_SMALL)

    assert faults_on_every_screen(new_phone(width=320, height=568), server, faults) == {}


def test_with_text_at_200_percent_nothing_scrolls_sideways(new_phone, server):
    phone = new_phone(width=320, height=568)
    phone.page.context.new_cdp_session(phone.page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    assert faults_on_every_screen(phone, server, lambda page: page.evaluate(OVERFLOW)) == {}
    assert phone.page.evaluate("getComputedStyle(document.documentElement).fontSize") == "32px"


def test_by_keyboard_alone_with_verdicts_announced(phone):
    keyboard = phone.page.keyboard

    def press(name, then_sees=""):
        for _ in range(60):
            if phone.control(name, exact=False).and_(phone.page.locator(":focus")).count():
                break
            keyboard.press("Tab")
        keyboard.press("Enter")
        phone.sees(then_sees)
        phone.page.wait_for_load_state()

    expect(phone.page.get_by_label("Player 1", exact=True)).to_be_focused()
    keyboard.type("Ann\nBob\n\n")
    phone.sees("Hand 1")
    press("Out: Ann", "Bob’s cards")
    press("Joker")
    press(MADE, "Score hand 1")
    press("Save the hand", "+50, moves up to 2")
    press("Check melds", "Who is laying down?")
    press("Bob", "Bob’s melds")
    press("Joker")
    press("Check", "Not legal")
    expect(phone.page.get_by_role("heading", name="Not legal")).to_be_focused()
    expect(phone.page.get_by_role("alert").filter(has_text="cards short")).to_be_visible()
