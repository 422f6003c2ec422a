"""Reading a meld on the table, saying what it has room for, and adding cards to it."""

import pytest

from referee import parse_cards
from referee.melds.layoffs import lay_off, read_meld, read_on_table
from referee.melds.room import describe_room
from tests.helpers import house, text


def on_table(cards, rules):
    return read_on_table(tuple(parse_cards(cards)), rules, 4).melds[0]


def add(meld, cards, **settings):
    rules = house(**settings)
    return lay_off(on_table(meld, rules), tuple(parse_cards(cards)), rules, 4)


@pytest.mark.parametrize(
    ("meld", "settings", "sentences"),
    [
        ("9 9 9", {}, "You can add a 9 or a wild."),
        ("J Q K A", {}, "You can add a 10 or a wild. Nothing goes above the ace."),
        ("J Q K A", {"ace": "wrap", "wild": []}, "You can add a 10 or a 2."),
        ("10 J Q K", {"ace": "low"}, "You can add a 9 or a wild. Nothing goes above the king."),
        ("JK 5 6 7", {}, "You can add a 3, an 8 or a wild. The joker stands for a 4, and stays there."),
        ("A 2 3 4 5 6 7 8 9 10 J Q K A", {}, "This run is complete: nothing can be added."),
    ],
)
def test_what_can_be_added(meld, settings, sentences):
    rules = house(**settings)
    assert " ".join(describe_room(on_table(meld, rules), rules)) == sentences


@pytest.mark.parametrize(
    ("meld", "cards", "settings", "reading"),
    [
        ("9 9 9", "9 JK", {}, "9 9 9 9 9"),
        ("5 6 7 8", "J 4 9 JK", {}, "4 5 6 7 8 9 10 J"),
        ("3 4 5 6", "A 2", {}, "A 2 3 4 5 6"),
        ("J Q K A", "JK", {}, "10 J Q K A"),
        ("J Q K A", "3 2", {"ace": "wrap"}, "J Q K A 2 3"),
        ("5 6 7 JK", "JK JK", {"wild_limit": "one", "longer_melds": False}, "5 6 7 8 9 10"),
    ],
)
def test_legal_lay_offs(meld, cards, settings, reading):
    assert text(add(meld, cards, **settings).melds[0].reading) == reading


@pytest.mark.parametrize(
    ("meld", "cards", "settings", "code"),
    [
        ("9 9 9", "8", {}, "mixed-ranks"),
        ("5 6 7 8", "10", {}, "gap"),
        ("5 6 7 8", "6", {}, "repeated-rank"),
        ("JK 5 6 7", "4", {}, "wild-is-fixed"),
        ("J Q K A", "2 3", {}, "through-ace"),
        ("5H 6H 7H 8H", "9S", {"suited_runs": True}, "mixed-suits"),
        ("5H 6H 7H 8H", "9", {"suited_runs": True}, "suit-needed"),
        ("JK JK JK 9", "JK JK", {}, "not-in-pack"),
    ],
)
def test_illegal_lay_offs(meld, cards, settings, code):
    assert [fault.code for fault in add(meld, cards, **settings).faults] == [code]


def test_swapping_a_wild():
    verdict = add("5H JK 7H 8H", "6H 9H", based_on="contract")
    assert (text(verdict.melds[0].cards), text(verdict.spare)) == ("5H 6H 7H 8H 9H", "JK")
    for setting, words in [("runs", "stays there"), ("any", "may replace it")]:
        rules = house(swap_wilds=setting)
        assert words in describe_room(on_table("9 9 JK", rules), rules)[-1]


def test_cards_that_are_no_meld_get_their_faults():
    assert [fault.code for fault in read_meld(tuple(parse_cards("9 9 K")), house(), 4).faults] == [
        "mixed-ranks"
    ]
    assert [fault.code for fault in read_meld(tuple(parse_cards("4 5 9")), house(), 4).faults] == ["gap"]


@pytest.mark.parametrize(
    ("meld", "cards", "ways"),
    [
        ("5 6 7 8", "JK", ["5 6 7 8 JK", "JK 5 6 7 8"]),
        ("5 6 7 8", "JK 9", ["5 6 7 8 9 JK", "JK 5 6 7 8 9"]),
        ("J Q K A", "JK", ["JK J Q K A"]),
        ("5 6 7 8 10", "J", ["5 6 7 8 _ 10 J"]),
        ("5 6 7 8 10", "4 9", ["4 5 6 7 8 9 10"]),
        ("10 8 7 6 5", "4", ["4 5 6 7 8 _ 10"]),
        ("8 10 5 7 6", "4", ["4 5 6 7 8 _ 10"]),
        ("5 6 7 8 J", "10", ["5 6 7 8 _ 10 J"]),
        ("9 10 J Q A", "K", ["9 10 J Q K A"]),
        ("A 3 4 5 6", "7", ["A _ 3 4 5 6 7"]),
        ("5 6 7 8 10", "JK", ["5 6 7 8 JK 10", "5 6 7 8 _ 10 JK", "JK 5 6 7 8 _ 10"]),
    ],
)
def test_every_way_that_a_lay_off_can_lie(meld, cards, ways):
    assert [text(way.cards) for way in add(meld, cards).melds] == ways


@pytest.mark.parametrize(
    ("cards", "code"), [("QH", "gap"), ("10H", "repeated-rank"), ("9S", "mixed-suits"), ("9", "suit-needed")]
)
def test_a_run_with_a_gap_refuses_what_does_not_fit(cards, code):
    assert [fault.code for fault in add("5H 6H 7H 8H 10H", cards, suited_runs=True).faults] == [code]


def test_a_run_with_a_gap_offers_its_ends_and_the_gap():
    assert describe_room(on_table("5 6 7 8 10", house()), house()) == [
        "You can add a 4, a 9, a jack or a wild."
    ]


def test_a_wild_is_swapped_out_of_a_run_with_a_gap():
    verdict = add("5H JK 7H 8H 10H", "6H", based_on="contract")
    assert (text(verdict.melds[0].cards), text(verdict.spare)) == ("5H 6H 7H 8H _ 10H", "JK")


def test_a_wild_on_the_end_need_not_be_in_the_gap():
    melds = read_on_table(tuple(parse_cards("JK 5 6 7 9")), house(), 4).melds
    assert [meld.words for meld in melds] == ["run from 5 to 9", "run from 4 to 9 with no 8"]


@pytest.mark.parametrize("cards", ["5H 6S 7H 9H", "5H 6H 6H 9H", "KH AH 3H 4H", "3H 8H KH", "5 6 7 9"])
def test_a_gap_excuses_no_other_fault(cards):
    assert not read_on_table(tuple(parse_cards(cards)), house(suited_runs=True), 4).legal


KALOOKI, BLACK_TWOS = {"based_on": "kalooki"}, {"wild": ["joker", "black 2"]}
COLOUR, SUIT = {"contracts": ["C4"]}, {"contracts": ["F4"]}


@pytest.mark.parametrize(
    ("meld", "cards", "settings", "ways"),
    [
        ("5H JK 7H 8H", "6H", KALOOKI, ["5H 6H 7H 8H JK", "JK 5H 6H 7H 8H"]),
        ("5H JK 7H JK", "6H", KALOOKI, ["JK 5H 6H 7H JK"]),
        ("JH QH JK AH", "KH", KALOOKI, ["JK JH QH KH AH"]),
        ("5H 6H 7H JK", "JK", KALOOKI, ["JK 5H 6H 7H JK"]),
        ("5H JK 7H 8H 10H", "6H", KALOOKI, ["5H 6H 7H 8H _ 10H JK", "JK 5H 6H 7H 8H _ 10H"]),
        ("3 4 5 6", "2", BLACK_TWOS, ["2 3 4 5 6"]),
        ("3H 9D KH JK", "5-red 2S", COLOUR, ["3H 9D KH JK 5-red 2S"]),
    ],
)
def test_lay_offs_under_house_rules(meld, cards, settings, ways):
    verdict = add(meld, cards, **settings)
    assert ([text(way.cards) for way in verdict.melds], verdict.spare) == (ways, ())


@pytest.mark.parametrize(
    ("meld", "cards", "settings", "code"),
    [
        ("JK 5H 6H JK", "JK", KALOOKI, "adjacent-wilds"),
        ("JK 5H JK 7H JK", "6H", KALOOKI, "adjacent-wilds"),
        ("A 2 3 4 5 JK 7 8 9 10 J Q K A", "6", {"swap_wilds": "slide"}, "wild-is-fixed"),
        ("9 9 9", "2", BLACK_TWOS, "suit-needed"),
        ("9 9 9", "2-red", BLACK_TWOS, "mixed-ranks"),
        ("3H 9D KH JK", "5S", COLOUR, "mixed-suits"),
        ("3H 9D KH JK", "5", COLOUR, "suit-needed"),
        ("3H 9H KH JK", "5D", SUIT, "mixed-suits"),
    ],
)
def test_lay_offs_that_house_rules_refuse(meld, cards, settings, code):
    assert [fault.code for fault in add(meld, cards, **settings).faults] == [code]


@pytest.mark.parametrize(
    ("meld", "settings", "words"),
    [
        ("JK 5H 6H JK", KALOOKI, "A wild cannot be added, as it would be beside another."),
        ("5H JK 7H 8H", KALOOKI, "slides to an end if the real 6 of hearts is added."),
        ("JK 5H JK 7H JK", KALOOKI, "a 6 of hearts, and has no room to slide."),
        ("9 9 JK", KALOOKI, "stays there."),
        ("3 4 5 6", BLACK_TWOS, "You can add a red 2, a 7 or a wild."),
        ("3H 9H KH JK", SUIT, "You can add any heart, or a wild."),
    ],
)
def test_what_house_rules_let_be_added(meld, settings, words):
    rules = house(**settings)
    assert words in " ".join(describe_room(on_table(meld, rules), rules))
