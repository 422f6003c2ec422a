"""Suits that the keypad put on cards unasked do not count against the player."""

from itertools import permutations

import pytest

from referee import check_melds, find_melds, parse_cards, parse_contract
from referee.cards.parsing import parse_groups
from referee.melds.tapped import remove_keypad_suits
from tests.helpers import house

RULES = house(suited_runs=True, longer_melds=False)


def judge(taps, contract, typed=False):
    """Judge the cards as the keypad would write them, where a suit stays chosen until the next."""
    suit, words = "", []
    for key in taps.split():
        if key in "SHDC":
            suit = key
        else:
            words.append(key if key in ("/", "JK") else key + suit)
    entered, as_laid = " ".join(words), "/" in words
    tapped = [] if typed else parse_cards(entered.replace("/", ""))
    groups = remove_keypad_suits(parse_groups(entered), tapped, RULES, 4, as_laid=as_laid)
    if as_laid:
        return check_melds(groups, parse_contract(contract), RULES)
    return find_melds(groups[0], parse_contract(contract), RULES)


@pytest.mark.parametrize("between", [" ", " / "])
@pytest.mark.parametrize(
    ("melds", "contract"),
    [
        (["H 5 6 7 8", "K K K"], "S3 R4"),
        (["H 5 6 7 8", "H K K K"], "S3 R4"),
        (["H 5 6 7 8", "8 8 8"], "S3 R4"),
        (["H 5 2 2 8", "K K 2"], "S3 R4"),
        (["H 5 6 7 8", "2 2 2"], "S3 R4"),
        (["H 5 6 7 8", "S 5 6 7 8", "7 7 7"], "S3 R4 R4"),
        (["H 5 6 7 8", "H 6 7 8 9", "7 7 7"], "S3 R4 R4"),
        (["H 5 6 7 8", "H 6 7 8 9", "7 JK 2"], "S3 R4 R4"),
        (["H 5 6 7 8", "5 5 5", "8 8 8"], "S3 S3 R4"),
    ],
)
def test_a_legal_contract_is_legal_in_every_order_of_tapping(melds, contract, between):
    for order in permutations(melds):
        verdict = judge(between.join(order), contract)
        assert verdict.legal and not verdict.spare, order


@pytest.mark.parametrize(
    ("taps", "contract", "code"),
    [
        ("H 5 6 S 7 H 8 / K K K", "S3 R4", "mixed-suits"),
        ("H 5 6 S 7 H 8 K K K", "S3 R4", "one-short"),
        ("H 4 5 6 7 / 7 8 9 10 / 7 8 JK JK", "R4 R4 R4", "not-in-pack"),
        ("H 5 6 7 8 / K K K K", "S3 R4", "too-long"),
    ],
)
def test_the_suit_of_a_run_still_counts(taps, contract, code):
    assert judge(taps, contract).faults[0].code == code


def test_a_typed_suit_always_counts():
    assert [fault.code for fault in judge("H 7 7 7", "S3", typed=True).faults] == ["not-in-pack"]
