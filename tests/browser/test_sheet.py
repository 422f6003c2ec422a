"""The score sheet on a small screen."""

import pytest
from playwright.sync_api import expect

from tests.browser.layout import BROKEN_WORDS, FONTS, SPILL, set_font
from tests.browser.tour import NAMES
from tests.helpers import evening, hand, record

ON_TOP = """one => {
  const { x, y, width, height } = one.getBoundingClientRect();
  return one.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""
# The cells in which a figure has broken over two lines, or leaves its column.
CRAMPED = """cells => cells.filter(cell => [...cell.children].some(part =>
  part.offsetHeight > 1.8 * parseFloat(getComputedStyle(part).fontSize) || part.scrollWidth > part.clientWidth
)).map(cell => cell.innerText)"""


def cell_texts(phone):
    return [" ".join(text.split()) for text in phone.page.locator("a.cell").all_inner_texts()]


@pytest.mark.parametrize("scripts", [True, False])
@pytest.mark.parametrize("players", [2, 5, 8])
def test_it_opens_on_the_latest_hand_and_keeps_names_and_totals_in_view(new_phone, server, players, scripts):
    server.store(record(*evening(14, NAMES[:players]), players=NAMES[:players]))
    phone = new_phone(height=664, java_script_enabled=scripts)
    phone.open("/games/1/sheet")
    hands = phone.page.locator("tbody th")
    assert hands.last.evaluate(ON_TOP) and not hands.first.evaluate(ON_TOP)
    assert phone.page.evaluate(SPILL) == 0

    for seat, cell in [
        (0, phone.page.locator(".cell").nth(0)),
        (players - 1, phone.page.locator(".cell").last),
    ]:
        cell.evaluate("cell => cell.scrollIntoView({ block: 'nearest', inline: 'nearest' })")
        assert cell.evaluate(ON_TOP)
        assert phone.page.get_by_role("columnheader", name=NAMES[seat]).evaluate(ON_TOP)
        assert phone.page.locator(".sums td").nth(seat).evaluate(ON_TOP)
    assert hands.last.evaluate(ON_TOP)


@pytest.mark.parametrize("width", [360, 390])
def test_five_players_fit_a_phone(new_phone, server, width):
    start = {name: {"contract": 10, "points": 1800} for name in NAMES[:5]}
    server.store(record(*evening(3, NAMES[:5]), players=NAMES[:5], start=start))
    phone = new_phone(width=width)
    phone.open("/games/1/sheet")
    for font in FONTS:
        set_font(phone, font)
        assert phone.page.locator(".sheet").evaluate("sheet => sheet.scrollWidth - sheet.clientWidth") == 0
        assert phone.page.locator(".cell").evaluate_all(CRAMPED) == [], font


def test_four_long_names_fit_a_phone_in_even_columns_and_can_be_told_apart(phone, server):
    names = ("Grandma Rose", "Bartholomew", "Christopher", "Christophe")
    server.store(record(*evening(24, names), players=names))
    phone.open("/games/1/sheet")
    for font in FONTS:
        set_font(phone, font)
        boxes = [
            phone.page.get_by_role("columnheader", name=name, exact=True).bounding_box() for name in names
        ]
        assert len({round(box["width"]) for box in boxes}) == 1 and boxes[-1]["x"] + boxes[-1]["width"] <= 390
        assert phone.page.evaluate(BROKEN_WORDS, ["Grandma", "Bartholomew", "Christop"]) == []
    uncut = "words => words.map(word => word.lastChild.data)"
    assert phone.page.locator(".word").evaluate_all(uncut)[-2:] == ["her", "phe"]


def test_each_figure_says_what_it_is_and_going_out_is_told_from_laying_down(phone, server):
    start = {"Bob": {"contract": 12}}
    server.store(record(hand("Ann", Bob=10, Cat=-70), rules={"last_contract": "out"}, start=start))
    phone.open("/games/1/sheet")
    assert cell_texts(phone) == ["No. 1✓ Out =0", "No. 12✓ +10 =10 Not out", "No. 1✗ +70 =70"]
    assert phone.page.locator("td.short").count() == 1


def test_a_cell_names_the_missing_cards_that_its_points_include(phone, server):
    short = hand("Ann", Bob=10, Cat=-70)
    short["results"]["Cat"]["missing"] = 2
    server.store(record(short))
    phone.open("/games/1/sheet")
    assert cell_texts(phone)[-1] == "No. 1✗ +90 =90 2 missing"


def test_a_cell_says_why_the_points_of_a_player_who_has_finished_are_not_added(phone, server):
    hands = [hand("Ann", Bob=10, Cat=-70), hand("Cat", Ann=-30, Bob=5)]
    server.store(record(*hands, rules={"winner": "all-finish"}, start={"Bob": {"contract": 12}}))
    phone.open("/games/1/sheet")
    assert cell_texts(phone)[1::3] == ["No. 12✓ +10 =10", "No. 12✓ +5 =10 Finished"]


@pytest.mark.parametrize("path", ["sheet", "summary"])
def test_the_whole_sheet_is_one_tap_from_being_shared(phone, server, path):
    server.store(record(*evening(2), players=("Ann", "Bob", "Cat", "Dee")))
    phone.open(f"/games/1/{path}")
    phone.go("Share")
    assert phone.page.url.endswith("/share?what=sheet")


def test_a_full_hand_is_in_view_as_it_is_corrected(phone, server):
    server.store(record(hand("Ann", Bob="-3 4 5 6 7 8 9 10 J Q K K A", Cat=5)))
    phone.open("/games/1/sheet/1?player=1")
    assert phone.page.locator(".open .tray").evaluate("tray => tray.scrollHeight <= tray.clientHeight")


@pytest.mark.parametrize(("contract", "heading"), [(1, "1"), (4, "1 No. 4")])
def test_a_contract_that_all_share_is_not_repeated_in_each_cell(phone, server, contract, heading):
    start = {name: {"contract": contract} for name in ("Ann", "Bob", "Cat")}
    server.store(record(hand("Ann", Bob=10, Cat=20), rules="liverpool", start=start))
    phone.open("/games/1/sheet")
    assert cell_texts(phone) == ["Out =0", "+10 =10", "+20 =20"]
    assert " ".join(phone.page.locator("tbody th").last.inner_text().split()) == heading


def test_six_players_who_move_on_together_fit_a_phone(phone, server):
    counts = dict.fromkeys(NAMES[1:6], 144)
    server.store(record(hand(NAMES[0], **counts), players=NAMES[:6], rules="kalooki"))
    phone.open("/games/1/sheet")
    for font in FONTS:
        set_font(phone, font)
        assert phone.page.locator(".sheet").evaluate("sheet => sheet.scrollWidth - sheet.clientWidth") == 0
        assert phone.page.locator(".cell").evaluate_all(CRAMPED) == [], font
    expect(phone.page.locator(".cut")).to_have_count(0)


def test_a_sheet_that_is_too_wide_says_so_until_its_last_column_is_in_view(phone, server):
    server.store(record(*evening(2, NAMES[:6]), players=NAMES[:6]))
    phone.open("/games/1/sheet")
    expect(phone.page.locator(".cut")).to_have_count(1)
    phone.page.locator(".sheet").evaluate("sheet => sheet.scrollBy(1000, 0)")
    expect(phone.page.locator(".cut")).to_have_count(0)
