"""Playing with large text, or with a keyboard. `test_tour.py` runs axe on every screen."""

from playwright.sync_api import expect

from tests.browser.layout import doubled_text
from tests.browser.tour import previews_and_refusals, scoring_screens, store_games


def test_what_takes_taps_to_reach_can_be_reached_on_a_small_phone_with_doubled_text(new_phone, server):
    store_games(server)
    phone = new_phone(width=320, height=568)
    with doubled_text(phone.page):
        for leg in (previews_and_refusals, scoring_screens):
            assert list(leg(phone))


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
    press("Out: Ann", "Ann went out")
    press("Joker")
    press("Save the hand", "+50, moves up to 2")
    press("Check melds", "Who is laying down?")
    press("Bob", "Bob’s melds")
    press("Joker")
    press("Check", "You need")
    expect(phone.page.get_by_role("heading", name="You need six more cards")).to_be_focused()
