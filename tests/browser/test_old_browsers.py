"""iOS 15.0 has the whole app, and anything older has plain forms."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.old_safari import pose_as_ios
from tests.browser.phone import Phone
from tests.helpers import ROOT, hand, record

FILL = "one => getComputedStyle(one).backgroundColor"


@pytest.fixture
def ios_15(phone):
    pose_as_ios(phone.page, 15)
    phone.open("/")
    return phone


@pytest.fixture(params=[12, 9])
def old_ipad(request, browser, server):
    """Not from `new_phone`, to which the refused scripts would be faults."""
    with browser.new_context(viewport={"width": 768, "height": 1024}) as context:
        phone = Phone(context.new_page(), f"http://table.test:{server.port}")
        pose_as_ios(phone.page, request.param)
        phone.open(server.pair_path)
        yield phone


def is_marked(phone, chosen, other):
    fills = [phone.page.locator(".segments span", has_text=name).evaluate(FILL) for name in (chosen, other)]
    return fills[0] != fills[1] == "rgba(0, 0, 0, 0)"


def test_a_game_on_ios_15(ios_15):
    phone = ios_15
    assert not phone.page.locator(".unscripted:visible").count()
    phone.page.get_by_label("We began on paper").check()
    phone.page.get_by_label("Total").first.fill("30")
    phone.start("Ann", "Bob")
    phone.mark_down("Bob")
    phone.sees("Bob is down")
    phone.begin_scoring("Bob")
    expect(phone.page.locator(".by-total")).to_be_hidden()
    phone.tap("Total")
    expect(phone.page.locator(".by-cards")).to_be_hidden()
    assert is_marked(phone, "Total", "Cards")
    phone.count(65, True)
    phone.save_hand()
    expect(phone.row("Ann").locator(".figure")).to_contain_text("95")


def test_on_ios_15_a_reload_keeps_the_rules_form_and_a_new_visit_does_not(ios_15):
    phone, name = ios_15, ios_15.page.get_by_label("Name of these rules")
    phone.open("/rules/edit?rules=dummy")
    name.fill("Sunday")
    phone.page.reload()
    expect(name).to_have_value("Sunday")
    expect(name).to_be_enabled()
    phone.open("/rules")
    phone.open("/rules/edit?rules=dummy")
    assert phone.page.evaluate("Object.keys(sessionStorage).filter(key => key.startsWith('rules'))") == []


def test_on_ios_15_a_cut_between_melds_shows(ios_15):
    ios_15.open("/check?contract=2&split=1&cards=9 9 9 4 5 6 7")
    card = ios_15.page.get_by_role("img", name="4", exact=True)
    before = card.bounding_box()["x"]
    ios_15.page.get_by_role("checkbox").nth(2).check()
    assert card.bounding_box()["x"] > before + 20


def test_an_old_ipad_scores_with_plain_forms(old_ipad):
    phone = old_ipad
    phone.type("Player 1", "Ann")
    phone.type("Player 2", "Bob")
    phone.page.get_by_label("We began on paper").check()
    phone.go("If so, enter the scores so far")
    phone.page.get_by_label("Total").nth(1).fill("30")
    phone.go("Start the game")
    phone.mark_down("Bob")
    phone.begin_scoring("Ann")
    assert phone.page.evaluate("window.htmx") is None
    assert not phone.page.locator("button[type=button]:visible, .tray:visible").count()
    phone.tap("Total")
    assert is_marked(phone, "Total", "Cards")
    phone.page.get_by_role("textbox", name="Bob’s total").fill("65")
    phone.send_count(made=True)
    phone.save_hand()
    expect(phone.row("Bob").locator(".figure")).to_contain_text("95")
    check = phone.control("Check melds").bounding_box()
    assert check["x"] >= 12 and check["height"] >= 48


def test_an_old_ipad_follows_the_game_as_a_board(old_ipad, server):
    server.store(record(id="one"))
    old_ipad.page.clock.install(time=0)
    old_ipad.page.clock.pause_at(3600)  # only `fast_forward` moves it from here
    old_ipad.open("/games/1/board")
    old_ipad.sees("Hand 1")
    server.store(record(hand("Ann", Bob=5, Cat=5), id="one"))
    old_ipad.page.clock.fast_forward(10_000)
    old_ipad.sees("Hand 2")


def test_the_scripts_that_old_browsers_read_have_no_newer_syntax():
    for path in ("static/js/browser.js", "referee/phone/pages/can-run.js"):
        code = re.sub(r"// .*", "", (ROOT / path).read_text(encoding="utf-8"))
        assert re.findall(r"=>|`|\?[.?]|\.\.\.|\b(?:let|const|class|async|of)\s", code) == []
