"""The score sheet on a small screen."""

import pytest

from tests.browser.layout import BROKEN_WORDS, FONTS, set_font
from tests.browser.tour import NAMES
from tests.helpers import evening, hand, record

ON_TOP = """one => {
  const { x, y, width, height } = one.getBoundingClientRect();
  return one.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""


@pytest.mark.parametrize("players", [4, 8])
def test_names_and_hand_numbers_stay_in_view(new_phone, server, players):
    server.store(record(*evening(24, NAMES[:players]), players=NAMES[:players]))
    phone = new_phone(height=664)
    phone.open("/games/1/sheet")
    phone.page.locator(".cell").last.scroll_into_view_if_needed()
    assert not phone.page.locator(".cell").first.evaluate(ON_TOP)
    assert phone.page.get_by_role("columnheader", name=NAMES[players - 1]).evaluate(ON_TOP)
    assert phone.page.get_by_role("rowheader", name="24").evaluate(ON_TOP)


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


def test_only_a_missed_contract_is_marked_and_going_out_is_told_from_laying_down(phone, server):
    start = {"Bob": {"contract": 12}}
    server.store(record(hand("Ann", Bob=10, Cat=-70), rules={"last_contract": "out"}, start=start))
    phone.open("/games/1/sheet")
    cells = [" ".join(text.split()) for text in phone.page.locator("a.cell").all_inner_texts()]
    assert cells == ["1 Out 0", "12 10 10 Not out", "1✗ 70 70"]
    assert phone.page.locator("td.short").count() == 1


@pytest.mark.parametrize("path", ["sheet", "summary"])
def test_the_whole_sheet_is_one_tap_from_being_shared(phone, server, path):
    server.store(record(*evening(2), players=("Ann", "Bob", "Cat", "Dee")))
    phone.open(f"/games/1/{path}")
    phone.go("Share")
    assert phone.page.url.endswith("/share?what=sheet")


def test_a_full_hand_is_in_view_as_it_is_corrected(phone, server):
    server.store(record(hand("Ann", Bob="-3 4 5 6 7 8 9 10 J Q K K A", Cat=5)))
    phone.open("/games/1/sheet/1?player=1")
    assert phone.page.locator(".tray").first.evaluate("tray => tray.scrollHeight <= tray.clientHeight")
