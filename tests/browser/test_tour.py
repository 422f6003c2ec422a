"""Visit each screen once, and check it for everything that must hold on every screen.

A check takes the phone, changes its size or settings as it needs, and returns the faults that it finds.
"""

import pytest
from axe_playwright_python.base import AXE_SCRIPT

from tests.browser import layout
from tests.browser.tour import LEGS, store_games

USUAL_SIZE = {"width": 390, "height": 844}
SMALLEST_SIZE = {"width": 320, "height": 568}
LONG_NAMES = ["Bartholomew", "Wilhelmina", "Αλέξανδρος", "Łukasz"]

SHOW_EVERYTHING = """() => {
  for (const details of document.querySelectorAll("details")) details.open = true;
  for (const animation of document.getAnimations()) animation.finish();
}"""
RUN_AXE = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"] });
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 100)}`);
}"""
EVERY_URL = """[...document.querySelectorAll("*")].flatMap(one =>
  ["href", "action", "formaction", "src", "hx-get"].map(name => one.getAttribute(name))
).filter(Boolean)"""


def axe_violations(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    return page.evaluate(RUN_AXE)


def urls_outside_the_sub_path(phone):
    inside = ("/rummy/", "#", "data:", phone.origin)
    return [url for url in phone.page.evaluate(EVERY_URL) if not url.startswith(inside)]


def axe_violations_on_a_light_phone(phone):
    phone.page.set_viewport_size(USUAL_SIZE)
    return axe_violations(phone.page)


def axe_violations_on_a_dark_tablet(phone):
    phone.page.set_viewport_size({"width": 1024, "height": 844})
    phone.page.emulate_media(color_scheme="dark")
    found = axe_violations(phone.page)
    phone.page.emulate_media(color_scheme="light")
    return found


def names_broken_in_mid_word(phone):
    phone.page.set_viewport_size({"width": 360, "height": 844})
    layout.set_font(phone, "wide")
    found = phone.page.evaluate(layout.BROKEN_WORDS, LONG_NAMES)
    layout.reset_font(phone)
    return found


def small_targets_and_text(phone):
    phone.page.set_viewport_size(SMALLEST_SIZE)
    return phone.page.evaluate(layout.TOO_SMALL)


def pixels_of_sideways_scrolling(phone):
    phone.page.set_viewport_size(SMALLEST_SIZE)
    return phone.page.evaluate(layout.OVERFLOW)


def pixels_of_sideways_scrolling_with_doubled_text(phone):
    with layout.doubled_text(phone.page):
        return pixels_of_sideways_scrolling(phone)


CHECKS = [
    urls_outside_the_sub_path,
    axe_violations_on_a_light_phone,
    axe_violations_on_a_dark_tablet,
    names_broken_in_mid_word,
    small_targets_and_text,
    pixels_of_sideways_scrolling,
    pixels_of_sideways_scrolling_with_doubled_text,
]


@pytest.mark.sub_path
@pytest.mark.parametrize("leg", LEGS)
def test_every_screen_passes_every_check(phone, server, leg):
    store_games(server)
    faults = []
    for screen in leg(phone):
        phone.page.evaluate(SHOW_EVERYTHING)
        for check in CHECKS:
            if found := check(phone):
                faults.append(f"{screen}: {check.__name__}: {found}")
        phone.page.set_viewport_size(USUAL_SIZE)
    assert not faults, "\n".join(faults)
