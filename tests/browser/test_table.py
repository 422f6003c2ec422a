"""What stays in view on the table screen and the board."""

import pytest
from playwright.sync_api import expect

from tests.browser.layout import BROKEN_WORDS, FONTS, SPILL, TEXT_SIZES, set_font
from tests.browser.test_tour import axe_violations
from tests.browser.tour import NAMES
from tests.helpers import evening, record

CUT_NAMES = """[...document.querySelectorAll(".name")]
  .filter(one => one.scrollWidth > one.clientWidth).map(one => one.textContent)"""


@pytest.mark.parametrize("ending", [[], [{"type": "end"}]])
def test_undo_is_in_view_however_many_play(new_phone, server, ending):
    server.store(record(*evening(4, NAMES), *ending, players=NAMES))
    phone = new_phone(height=664)
    phone.open("/games/1")
    expect(phone.control("Undo")).to_be_in_viewport(ratio=1)


def test_a_players_page_fits_a_phone_with_the_largest_contract(new_phone, server):
    server.store(record(rules="kalooki", start={name: {"contract": 9} for name in ("Ann", "Bob", "Cat")}))
    phone = new_phone(height=664)
    phone.open("/games/1")
    phone.open_player("Bob")
    expect(phone.page.locator(".goal .card")).to_have_count(16)
    assert phone.page.evaluate(SPILL) == 0


@pytest.mark.parametrize(("width", "height"), [(1180, 820), (820, 1180), (390, 664)])
def test_the_board_shows_names_whole(new_phone, server, width, height):
    names = ("Christopher", "Christina", *NAMES[2:])
    phone = new_phone(width=width, height=height)
    for players in (names[:3], names[:4], names[:6], names):
        start = {name: {"points": 1000 + at} for at, name in enumerate(players)}
        phone.open(f"/games/{server.store(record(players=players, start=start))}/board")
        for font in FONTS:
            set_font(phone, font)
            assert phone.page.evaluate(CUT_NAMES) + phone.page.evaluate(BROKEN_WORDS, names) == []


def test_three_devices_sit_down_and_follow_a_game_that_is_deleted_and_started_again(new_phone):
    ann, bob, board = new_phone(), new_phone(), new_phone()
    ann.start("Ann", "Bob")
    board.open("/games/1/board")
    bob.open("/games/1")
    bob.go("Bob")
    ann.sees("Which seat is yours?")
    ann.go("Bob")
    ann.sees("Another phone has already taken Bob’s seat")
    assert axe_violations(ann.page) == []
    ann.go("Pick another seat", "Ann", "Menu", "End or delete the game", "Delete the game", "Delete")
    for device in (bob, board):
        device.sees("This game has been deleted")
    ann.open("/new")
    ann.start("Cat", "Bob")
    bob.sees("Bob (you)", "Cat deals")
    board.sees("Cat deals")
    expect(bob.page).to_have_url(f"{bob.origin}/games/2")
    expect(board.page).to_have_url(f"{board.origin}/games/2/board")


def test_the_offer_of_another_game_is_accessible(new_phone):
    bob, other = new_phone(), new_phone()
    bob.start("Ann", "Bob")
    other.open("/new")
    other.start("Cat", "Bob")
    other.score("Cat", (20, True))
    bob.sees("Another game has started")
    assert axe_violations(bob.page) == []


@pytest.mark.parametrize("contract", [1, 6, 8])
def test_a_seated_phone_shows_a_large_contract_and_five_out_buttons(new_phone, server, contract):
    names = ("Margaret", "Bob", "Christopher", "Dee", "Grandpa Joe")
    start = {name: {"contract": contract, "points": 300} for name in names}
    server.store(record(*evening(2, names), players=names, start=start))
    phone = new_phone(height=664)
    phone.open("/games/1/seat")
    phone.go("Christopher")
    for font in FONTS:
        set_font(phone, font)
        last, foot = (phone.page.locator(part).last.bounding_box() for part in (".goes-out", ".foot"))
        assert last["y"] + last["height"] <= foot["y"], font
        assert min(phone.page.evaluate(TEXT_SIZES, ".goal h2")) >= 26
