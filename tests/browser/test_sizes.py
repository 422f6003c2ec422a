"""What must fit a screen does, in a narrow font and a wide one, whatever the hand."""

import pytest

from referee import load_rules
from tests.browser.layout import FONTS, SPILL, TEXT_SIZES, set_font
from tests.browser.tour import NAMES
from tests.helpers import hand, record


def hardest_hands(rules, players):
    """Everyone on the wordiest contract; then everyone on the last, with long totals."""
    names, contracts = NAMES[:players], load_rules(rules).contracts
    wordiest = max(contracts[1:], key=lambda contract: len(contract.words))
    for contract in (wordiest, contracts[-1]):
        start = {
            name: {"contract": contract.number - 1, "points": 1000 + at} for at, name in enumerate(names)
        }
        counts = dict.fromkeys(names[1:], -125 if load_rules(rules).together else 125)
        yield record(hand(names[0], **counts), players=names, rules=rules, start=start)


def screens(phone, server, rule_sets, players, path):
    for rules in rule_sets:
        for at, data in enumerate(hardest_hands(rules, players)):
            phone.open(f"/games/{server.store(data)}")
            phone.go("None: I score for all")
            phone.page.goto(phone.page.url.partition("?")[0] + path)
            for font in FONTS:
                set_font(phone, font)
                yield rules, at, font


@pytest.mark.parametrize(("players", "height"), [(4, 664), (6, 844), (4, 844)])
def test_the_table_fits_a_phone(new_phone, server, players, height):
    phone = new_phone(height=height)
    shown = screens(phone, server, ["dummy", "frustration-14", "liverpool", "kalooki"], players, "")
    spills = {screen: phone.page.evaluate(SPILL) for screen in shown}
    assert spills and {screen: spill for screen, spill in spills.items() if spill} == {}


@pytest.mark.parametrize(
    ("players", "width", "height", "least"),
    [(4, 1180, 820, 40), (8, 820, 1180, 28), (8, 1180, 820, 28), (6, 1920, 1080, 40)],
)
def test_the_board_fits_with_the_contract_as_its_largest_text(
    new_phone, server, players, width, height, least
):
    phone = new_phone(width=width, height=height)
    for screen in screens(phone, server, ["dummy", "kalooki"], players, "/board"):
        contracts = phone.page.evaluate(TEXT_SIZES, ".contract *")
        others = phone.page.evaluate(TEXT_SIZES, "#page :not(.contract *)")
        assert min(contracts) >= least and min(contracts) > max(others), screen
        assert phone.page.evaluate(SPILL) == 0, screen
    assert phone.page.locator("#page :is(a, button, input):visible").count() == 0


@pytest.mark.parametrize("players", [4, 6])
def test_the_board_still_fits_a_small_tablet_while_a_hand_is_scored(new_phone, server, players):
    phone = new_phone(width=1024, height=768)
    for data in hardest_hands("dummy", players):
        game = server.store(data)
        phone.open(f"/games/{game}")
        phone.begin_scoring(NAMES[0])
        phone.open(f"/games/{game}/board")
        phone.sees("Still to count")
        for font in FONTS:
            set_font(phone, font)
            assert phone.page.evaluate(SPILL) == 0, font


def test_the_offline_notice_covers_nothing(phone, server):
    phone.start("Ann", "Bob")
    phone.begin_scoring("Ann")
    phone.page.context.set_offline(True)
    phone.page.get_by_text("Can’t reach the referee").wait_for()
    notice, page = (phone.page.locator(id_).bounding_box() for id_ in ("#away", "#page"))
    assert notice["y"] + notice["height"] <= page["y"] and phone.page.evaluate(SPILL) == 0
