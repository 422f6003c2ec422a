"""What the finder says about a run through the ace, cards left over, and a forgotten rule."""

import pytest

from referee import find_melds, parse_cards, parse_contract
from referee.melds.finder import search, spare_words
from tests.helpers import find, house

EXACT = {"suited_runs": True, "longer_melds": False}


def left_over(hand, contract, **settings):
    verdict = find(hand, contract, **settings)
    assert verdict.legal
    return spare_words(verdict.spare, parse_contract(contract), house(**settings), verdict.melds)


@pytest.mark.parametrize(
    ("hand", "contract", "settings"),
    [
        ("K A 2 3", "R4", {}),
        ("K A 2 3", "R4", {"wild": ["joker"]}),
        ("K A 2 3", "S3 R4", {}),
        ("K A 2 3", "R4 R4", {}),
        ("K A 2 3", "R7", {}),
        ("K A JK 3 9", "R4", {}),
        ("9 9 9 K A 2 3", "S3 R4", {}),
        ("9 9 9 K A 2 3 7 7", "S3 R4", {}),
        ("6 7 8 9 K A 2 3 K", "R4 R4", {"wild": ["joker"]}),
        ("9 9 9 K A 2 3", "S3 R4", {"suited_runs": True}),
        ("9 9 9 KH AH 2H 3H 7S", "S3 R4", {"based_on": "contract"}),
    ],
)
def test_a_run_through_the_ace_is_told_so_first(hand, contract, settings):
    first, second = find(hand, contract, **settings).faults
    assert (first.code, second.code in ("one-short", "short")) == ("through-ace", True)


def test_an_ace_at_the_wrong_end_is_told_so_first():
    assert find("A 2 3 4 9", "S3 R4", ace="high").faults[0].code == "ace-position"


@pytest.mark.parametrize(
    ("hand", "contract", "settings"),
    [
        ("K A 2 3", "S3 S3", {}),
        ("K A 2 3 6 7 8 9", "S3 S3 R4", {}),
        ("Q K A 2", "S3 R4", {}),
        ("KH AS 2D 3C", "R4", {"based_on": "contract"}),
    ],
)
def test_the_ace_is_not_blamed_for_something_else(hand, contract, settings):
    assert "through-ace" not in [fault.code for fault in find(hand, contract, **settings).faults]


def test_cards_left_beyond_the_ace_are_told_why():
    assert left_over("J Q K A 2 3", "R4").endswith("A run cannot pass through the ace.")


@pytest.mark.parametrize(
    ("hand", "meld"),
    [
        ("K K K K 5H 6H 7H 8H", "set of kings must have exactly 3"),
        ("K K K K 9H 10H JH QH", "set of kings must have exactly 3"),
        ("KS KH KD KC 5H 6H 7H 8H", "set of kings must have exactly 3"),
        ("K K K 5H 6H 7H 8H 9", "run from 5 to 8 must have exactly 4"),
    ],
)
def test_one_card_too_many_is_told_about_the_length(hand, meld):
    words = left_over(hand, "S3 R4", **EXACT)
    assert meld in words and "suit" not in words


def test_a_fourth_king_is_not_asked_for_its_suit_with_the_run():
    (fault,) = find("K K K K 5 6 7 8", "S3 R4", **EXACT).faults
    assert "exactly 3" in fault.message and "K" not in [card.rank for card in fault.cards]


def test_a_fourth_king_in_a_whole_hand_is_told_about_the_length():
    rules = house(contracts=["S3 R4"], all_at_once=[1], deal=6, **EXACT)
    (fault,) = find_melds(parse_cards("K K K K 5H 6H 7H 8H"), rules.contracts[0], rules).faults
    assert fault.code == "not-whole-hand" and "exactly 3" in fault.message


def test_a_spare_card_is_asked_for_its_suit_only_if_that_could_place_it():
    assert "Which suit is the 9?" in left_over("K K K 5H 6H 7H 8H 9", "S3 R4", suited_runs=True)
    assert "suit" not in left_over("K K K 5H 6H 7H 8H J", "S3 R4", suited_runs=True)


@pytest.mark.parametrize("kings", ["K K K", "KS KD KC"])
@pytest.mark.parametrize(
    ("rest", "contract", "code"),
    [
        ("2H 3H 4H 5H 8H 9H 10H JH", "S3 R4 R4", "same-suit"),
        ("2H 3H 4H 5H 4H 5H 6H 7H 3S 4S 5S 6S", "S3 R4 R4 R4", "same-suit"),
        ("5H JK JK 8H", "S3 R4", "adjacent-wilds"),
        ("5H JK JK 8H 3S 4S 5S 6S", "S3 R4 R4", "adjacent-wilds"),
        ("K K K 5H 6H 7H 8H", "S3 S3 R4", "same-rank"),
        ("5H 6H 7S 8H", "S3 R4", "mixed-suits"),
    ],
)
def test_the_rule_in_the_way_is_named_whether_or_not_a_set_has_suits(kings, rest, contract, code):
    faults = find(f"{kings} {rest}", contract, based_on="kalooki").faults
    assert [fault.code for fault in faults[1:]] == [code]


def test_cards_are_named_as_players_read_them():
    assert "5♥ joker 7♥" in find("5H JK 7H", "R5", suited_runs=True).faults[0].message.replace("? ", "")
    assert "2 cards (9♠ 9♠)" in left_over("K K K 9S 9S", "S3")


def test_a_fourth_king_is_not_asked_for_its_suit_beside_a_card_that_a_suit_could_place():
    words = left_over("K K K K 5H 6H 7H 8H 9", "S3 R4+", **EXACT)
    assert "Which suit is the 9?" in words


def test_cards_left_over_are_named_even_if_the_search_for_a_reason_gives_up(monkeypatch):
    contract, rules = parse_contract("R4"), house(suited_runs=True)
    verdict = find_melds(parse_cards("5H 6H 7H 8H K"), contract, rules)
    monkeypatch.setattr(search, "STEPS", 0)
    assert spare_words(verdict.spare, contract, rules, verdict.melds).startswith("The king is left over")
