from io import BytesIO

import pytest
from pypdf import PdfReader

from referee import load_rules
from referee.rules.files import preset_names
from tests.browser.tour import EIGHT, NAMES, OURS, store_games
from tests.helpers import evening, record
from tests.web.test_blank_papers import CHANGING_WILDS

# The least space, in ems, between two figures on one line of a cell; below zero if one leaves its cell.
LEAST_GAP = """() => Math.min(...[...document.querySelectorAll(".cell")].flatMap(cell => {
  const em = parseFloat(getComputedStyle(cell).fontSize), range = new Range();
  const boxes = [...cell.children].filter(part => part.textContent).map(part => {
    range.selectNodeContents(part);
    return range.getBoundingClientRect();
  });
  return boxes.map((box, at) => {
    const before = boxes[at - 1], beside = before && box.top < before.bottom - em / 2;
    return (box.left - (beside ? before.right : cell.getBoundingClientRect().left)) / em;
  });
}))"""
WRITTEN = {"contracts": [{"text": "Seven cards that Grandma would call a pretty hand"}, "S3 S3", "R4 R4"]}


def lay_out_for_a4(phone, path):
    phone.open(path)
    phone.page.emulate_media(media="print")
    phone.page.set_viewport_size({"width": 710, "height": 1039})


def type_on(page):
    """The size of each piece of text in points, and how far down the page it is, from 0 to 1."""
    found = []

    def note(text, outer, inner, font, size):
        if text.strip():
            y = inner[4] * outer[1] + inner[5] * outer[3] + outer[5]
            found.append((size * abs(inner[0] * outer[0]), 1 - y / page.mediabox.height))

    page.extract_text(visitor_text=note)
    return found


def printed(phone, path, paper):
    phone.open(path)
    return [page.extract_text() for page in PdfReader(BytesIO(phone.page.pdf(format=paper))).pages]


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_four_players_and_25_hands_print_on_one_page(phone, server, paper):
    store_games(server)
    (page,) = printed(phone, "/games/2/summary", paper)
    for words in ("Ann wins", "misheard", "The rules played", "Contracts made, by hand", "1925"):
        assert words in page
    assert page.count("by hand") == 1 and page.count("Pts") == 4
    for path in ("/games/2/print/sheet", "/games/2/print/cards", "/rulings/laws?rules=dummy"):
        assert len(printed(phone, path, paper)) == 1


def test_the_result_and_the_highlights_come_first(phone, server):
    store_games(server)
    lay_out_for_a4(phone, "/games/2/summary")
    parts = [".winner", ".highlights", ".race", ".sheet", ".small-print"]
    tops = [phone.page.locator(part).bounding_box()["y"] for part in parts]
    assert tops == sorted(tops)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("rules", ["kalooki", "liverpool"])
def test_a_whole_game_of_eight_prints_on_one_page(phone, server, rules, paper):
    hands = evening(len(load_rules(rules).contracts), NAMES)
    if rules == "kalooki":
        hands[0]["extras"] = {NAMES[0]: ["Down and out"], NAMES[1]: ["Penalty"]}
    server.store(record(*hands, players=NAMES, rules=rules, note="Christmas at Rose’s"))
    (page,) = printed(phone, "/games/1/summary", paper)
    assert "wins" in page and "The rules played" in page


def test_a_long_game_of_eight_flows_on_with_repeated_headings(phone, server):
    server.store(record(*evening(50, EIGHT), players=EIGHT))
    pages = printed(phone, "/games/1/summary", "A4")
    assert len(pages) > 1
    assert all("Łukasz" in page and "Hand" in page for page in pages[:2])


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_summary_fills_one_page_in_type_as_large_as_fits(phone, server, paper):
    for players, hands, rules, least in [
        (2, 4, "dummy", 14),
        (2, 12, "dummy", 11),
        (3, 2, WRITTEN, 12),
        (3, 20, "dummy", 10),
        (4, 10, "ten-phases", 11),
        (4, 25, "dummy", 9),
        (5, 7, OURS, 11),
        (6, 18, "dummy", 9),
        (7, 9, "kalooki", 9),
        (8, 4, "dummy", 11),
        (8, 12, "dummy", 9),
    ]:
        game = server.store(record(*evening(hands, NAMES[:players]), players=NAMES[:players], rules=rules))
        phone.open(f"/games/{game}/summary")
        first, *others = PdfReader(BytesIO(phone.page.pdf(format=paper))).pages
        sizes, depths = zip(*type_on(first), strict=True)
        assert not others and round(sizes[0]) >= least and max(depths) > 0.83, (players, hands)


def test_printed_figures_never_touch(phone, server):
    for players in range(2, 9):
        names = NAMES[:players]
        start = {name: {"contract": 10, "points": 9900} for name in names}
        game = server.store(record(*evening(2, names), players=names, start=start))
        lay_out_for_a4(phone, f"/games/{game}/summary")
        assert 0.29 < phone.page.evaluate(LEAST_GAP) < 9, players


def test_a_summary_has_the_note_and_each_contract_apart(phone, server):
    server.store(record(note="Christmas at Rose’s"))
    (page,) = printed(phone, "/games/1/summary", "A4")
    assert "Christmas at Rose’s" in page and "0 hands" not in page
    contracts = phone.page.locator(".run-in li").all_text_contents()
    assert contracts[:2] == ["1.\xa02 sets of 3", "2.\xa0Set of 3 + run of 4"]


@pytest.mark.parametrize("rules", ["dummy", "liverpool"])
def test_a_blank_sheet_is_one_page_with_whole_headings(phone, server, rules):
    for players in (2, 5, 6, 7, 8):
        game = server.store(record(players=NAMES[:players], rules=rules))
        lay_out_for_a4(phone, f"/games/{game}/print/sheet")
        spilling = "cells => cells.filter(cell => cell.scrollWidth > cell.clientWidth).length"
        assert phone.page.locator("thead tr + tr th").evaluate_all(spilling) == 0
        (page,) = printed(phone, f"/games/{game}/print/sheet", "Letter")
        assert page.count("Total") == players


@pytest.mark.parametrize("rules", [*preset_names(), CHANGING_WILDS], ids=lambda rules: str(rules)[:14])
def test_blank_papers_fit_their_pages_under_any_rules(phone, server, rules):
    server.store(record(rules=rules))
    for players in (2, 8):
        (sheet,) = printed(phone, f"/print/sheet?players={players}", "Letter")
        assert sheet.count("Total") == players and "How many" not in sheet
    assert len(printed(phone, "/print/cards?players=2", "Letter")) == 1


def test_four_cards_with_a_line_under_each_contract_share_a_page(phone):
    assert len(printed(phone, "/print/cards?rules=kalooki", "Letter")) == 1
