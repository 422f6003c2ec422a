import pytest

from tests.browser.layout import OVERFLOW, set_font
from tests.browser.tour import store_games
from tests.helpers import record

# The texts in the standings that come within a quarter of an em of another.
CROWDED = """() => {
  const range = new Range();
  const figures = ".league :is(.medal, .score, .record > *), .plates dd";
  const parts = [...document.querySelectorAll(figures)].map(one => {
    range.selectNodeContents(one);
    return [one.textContent, range.getBoundingClientRect()];
  });
  const gap = parseFloat(getComputedStyle(document.body).fontSize) / 4;
  const meet = (a, b) => a.left < b.right + gap && b.left < a.right + gap && Math.abs(a.y - b.y) < gap * 2;
  return parts.filter(([, a]) => parts.some(([, b]) => a !== b && meet(a, b))).map(([text]) => text);
}"""


@pytest.mark.parametrize("scripts", [True, False])
def test_choosing_a_year_and_joining_two_names(new_phone, server, scripts):
    store_games(server)
    phone = new_phone(java_script_enabled=scripts)
    phone.tap("Standings")
    phone.sees("6 games in all")
    phone.page.get_by_label("Year").select_option("2025")
    if not scripts:
        phone.tap("Show")
    phone.sees("4 games in all")
    assert "year=2025" in phone.page.url
    phone.tap("Bobby", "Rename", exact=False)
    phone.page.get_by_label("New name").fill("Bob")
    phone.tap("See what changes", "Join them")
    phone.sees("Bobby is now Bob in every game")


@pytest.mark.parametrize("path", ["/standings", "/standings/player?name=Ann"])
def test_figures_keep_apart_at_any_size_of_text(phone, server, path):
    store_games(server)
    phone.open(path)
    set_font(phone, "wide")
    for percent in (100, 130, 150, 200):
        phone.page.evaluate("size => document.documentElement.style.fontSize = size", f"{percent}%")
        assert (phone.page.evaluate(CROWDED), phone.page.evaluate(OVERFLOW)) == ([], 0), percent


def test_a_file_is_imported_without_scripts(new_phone):
    phone = new_phone(java_script_enabled=False)
    phone.open("/import")
    phone.page.set_input_files(
        "[type=file]", {"name": "a.json", "mimeType": "text/plain", "buffer": record()}
    )
    phone.tap("Import")
    phone.sees("Hand 1")
