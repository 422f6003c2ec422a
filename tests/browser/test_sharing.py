"""The picture as the browser draws it, and the ways to send it."""

import pytest
from playwright.sync_api import expect

from tests.browser.shared_server import at_the_root_and_under_a_sub_path
from tests.browser.tour import EIGHT
from tests.browser.waiting import until
from tests.helpers import evening, hand, record

PNG = b"\x89PNG"
WON = [hand("Ann", Bob=-30, Cat=-60), hand("Ann", Bob=5, Cat=-10), {"type": "end"}]
SHARE_SHEET = """
navigator.canShare = () => true;
navigator.share = async ({ files: [file], text }) => {
  if (window.refusal) throw new DOMException("", window.refusal);
  window.shared = { type: file.type, text, withTheTap: window.event?.type === "click" };
  shared.width = (await createImageBitmap(file)).width;
};
"""
CLASHES = """() => {
  const all = [...document.querySelectorAll("text")].map(one => [one.textContent, one.getBBox()]);
  const edge = document.documentElement.width.baseVal.value;
  const meet = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && Math.abs(a.y - b.y) < a.height / 2;
  return all
    .filter(([, a]) => a.x < 30 || a.x + a.width > edge - 30 || all.some(([, b]) => a !== b && meet(a, b)))
    .map(([text]) => text);
}"""


@at_the_root_and_under_a_sub_path
def test_over_plain_http_the_picture_is_a_png_and_the_text_can_be_copied(phone, server):
    server.store(record(*WON, started="2020-06-01T12:00Z"))
    server.store(record(*WON, started="2020-06-02T12:00Z"))
    phone.open("/games/2")
    phone.sees("Ann went out in both hands", "Ann’s second win of 2020")
    phone.go("Share")
    assert phone.download("Save the picture").startswith(PNG)
    assert phone.page.get_attribute("#picture", "src").startswith("data:image/png")
    expect(phone.page.get_by_text("Press and hold the picture")).to_be_visible()
    phone.tap("Copy the text")
    phone.sees("Copied")
    assert "Ann wins!" in phone.page.evaluate("getSelection().toString()")
    phone.go("Whole sheet")
    assert phone.download("Save the picture").startswith(PNG)


def test_the_share_sheet_gets_the_file_with_the_tap(phone, server):
    server.store(record(*WON))
    phone.page.add_init_script(SHARE_SHEET)
    phone.open("/games/1/share")
    phone.tap("Share")
    expect(phone.control("Save the picture")).to_be_hidden()
    until(lambda: phone.page.evaluate("window.shared?.width"))
    shared = phone.page.evaluate("shared")
    assert "Ann wins!" in shared.pop("text")
    assert shared == {"type": "image/png", "withTheTap": True, "width": 1080}
    for refusal, then in [("AbortError", "Share"), ("NotAllowedError", "Save the picture")]:
        phone.page.evaluate("name => window.refusal = name", refusal)
        phone.tap("Share")
        expect(phone.control(then)).to_be_visible()


def test_a_home_screen_app_is_offered_no_download(phone, server):
    server.store(record(*WON))
    phone.page.add_init_script("navigator.standalone = true")
    phone.open("/games/1/share")
    expect(phone.page.locator("#keep[download]")).to_be_attached()
    expect(phone.control("Save the picture")).to_be_hidden()


@pytest.mark.parametrize("players", [("W" * 40, "美咲" * 20), EIGHT])
def test_no_text_in_a_picture_meets_another_or_the_edge(phone, server, players):
    server.store(record(*evening(5, players), {"type": "end"}, players=players, note="Mmm, wow! " * 8))
    for query in ("", "?what=sheet"):
        phone.open(f"/games/1/picture.svg{query}")
        assert phone.page.evaluate(CLASHES) == []


@pytest.mark.parametrize(("motion", "moves"), [("reduce", False), ("no-preference", True)])
def test_the_cup_keeps_still_under_reduced_motion(new_phone, server, motion, moves):
    server.store(record(*WON))
    phone = new_phone(reduced_motion=motion)
    phone.open("/games/1")
    names = phone.page.locator(".cup, .cup i").evaluate_all(
        "all => all.map(one => getComputedStyle(one).animationName)"
    )
    assert {name != "none" for name in names} == {moves}
