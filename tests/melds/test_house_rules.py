"""Wilds by colour or kept apart, runs in their own suits, and contracts that are not sets and runs."""

import pytest

from referee import RefereeError, check_melds, find_melds, load_rules, parse_cards, parse_contract
from referee.melds.finder import spare_words
from tests.helpers import check, find, house, text

BLACK_TWOS = {"wild": ["joker", "black 2"]}
APART = {"adjacent_wilds": False}
OWN_SUITS = {"suited_runs": True, "same_suit_runs": False}


@pytest.mark.parametrize(
    ("melds", "contract", "settings", "code", "words"),
    [
        ("5 6 JK 2", "R4", {"wild_limit": "under-half"}, "too-many-wilds", "more natural cards than wilds"),
        ("5 5 JK", "S3", {"wild_limit": "none"}, "too-many-wilds", "may have no wilds"),
        ("4 JK JK 7", "R4", APART, "adjacent-wilds", "side by side"),
        ("3H 4H 5H 6H / 9H 10H JH QH", "R4 R4", OWN_SUITS, "same-suit", "two are in hearts"),
        ("3H 4 5H 6H / 9H 10H JH QH", "R4 R4", OWN_SUITS, "same-suit", "two are in hearts"),
        ("3H 4H 5H / 3D 4D 5D / 9-red JK JK", "R3 R3 R3", OWN_SUITS, "same-suit", "these three cannot be"),
        ("3H 4H 5H / 9-red JK JK", "R3 R3", OWN_SUITS, "suit-needed", "Which suit is the red 9?"),
        ("3S 4S 5-red", "R3", {"suited_runs": True}, "mixed-suits", "the red 5 cannot join spades"),
        ("8 8 2", "S3", BLACK_TWOS, "suit-needed", "Which colour is the 2? Black 2s are wild here."),
        ("8 K 2", "S3", BLACK_TWOS, "mixed-ranks", "The king does not belong"),
        ("8 8 2-red", "S3", BLACK_TWOS, "mixed-ranks", "The red 2 does not belong"),
        ("AH AH AD A-red A-red", "S3", {}, "not-in-pack", "only 4 red aces"),
        ("3S 9C KH", "C3", {}, "mixed-suits", "the king of hearts cannot join black cards"),
        ("3S 9C K", "C3", {}, "suit-needed", "Which colour is the king?"),
        ("3S 9S K-black", "F3", {}, "suit-needed", "Which suit is the black king?"),
        ("3S 9S", "F3", {}, "too-short", "This meld needs 3 cards"),
    ],
)
def test_a_fault_names_its_cause(melds, contract, settings, code, words):
    (fault,) = check(melds, contract, **settings).faults
    assert fault.code == code and words in fault.message


@pytest.mark.parametrize("judge", [check, find])
@pytest.mark.parametrize(
    ("cards", "contract"),
    [("2 2 2", "S3"), ("2 3 4 5", "R4"), ("3H 9D 2", "C3"), ("2 2 2 2 2 2", "S6"), ("3S 4S 2-black", "F3")],
)
def test_a_colour_that_does_not_matter_is_not_asked_for(judge, cards, contract):
    (meld,) = judge(cards, contract, **BLACK_TWOS).melds
    assert text(meld.cards) == cards


def test_the_pack_can_settle_a_colour():
    assert check("8 8 2 / 2H 2H 2D 2D", "S3 S4", **BLACK_TWOS).legal


def test_colours_are_asked_for_when_there_are_too_many_to_try():
    assert check("2 2 2 / 2 2 2 / 2 2 2", "S3 S3 S3", decks=12, **BLACK_TWOS).legal
    assert check("2 2 2 / 2 2 2 / 2 2 2 / 2 2 2", "S3 S3 S3 S3", decks=12, **BLACK_TWOS).undecided


def test_a_lone_ace_takes_the_end_that_keeps_wilds_apart():
    (meld,) = check("A 2 3 4 5 6 7 8 9 10 J Q JK JK", "R14", wild=["joker"], **APART).melds
    assert text(meld.cards) == "JK 2 3 4 5 6 7 8 9 10 J Q JK A"


def test_a_run_leaves_its_own_card_to_keep_another_runs_wilds_apart():
    assert find("3 4 5 6 4 7 JK JK", "R4 R4", **APART).legal


@pytest.mark.parametrize(
    ("hand", "contract", "settings", "message"),
    [
        ("3H 4D 9H KS", "C4", {}, "One card short: a red card or a wild would do it."),
        ("3H 4H 9S KS", "F3", {"wild_limit": "none"}, "One card short: a spade or a heart would do it."),
        ("3H 4D 9S", "C5", {}, "Three cards short. The nearest is 3♥ 4♦ ? ? ?."),
        ("3H 4 9S", "C3", {}, "Whatever their colours, these cards cannot make the contract."),
        ("3H 4 9D", "C3", {}, "Which colour is the 4?"),
        (
            "3 4 JK",
            "R4",
            APART | BLACK_TWOS,
            "One card short: an ace, a red 2, a 5, a 6 or a wild would do it.",
        ),
        (
            "3H 4H 5H 9H 10H JH 9S 10S",
            "R3 R3",
            OWN_SUITS,
            "One card short: the 8 of spades, the jack of spades",
        ),
        ("8 2 K", "S3", BLACK_TWOS, "One card short: an 8, a king or a wild would do it. That is at best"),
    ],
)
def test_the_nearest_miss(hand, contract, settings, message):
    assert find(hand, contract, **settings).faults[0].message.startswith(message)


@pytest.mark.parametrize(
    ("hand", "contract", "settings", "code"),
    [("4 JK JK 7", "R4", APART, "adjacent-wilds"), ("3H 4H 5H 9H 10H JH", "R3 R3", OWN_SUITS, "same-suit")],
)
def test_the_finder_names_the_one_rule_in_the_way(hand, contract, settings, code):
    assert find(hand, contract, **settings).faults[-1].code == code


@pytest.mark.parametrize(
    ("hand", "contract", "settings", "words"),
    [
        ("8 8 8 2", "S3", BLACK_TWOS, "Which colour is the 2?"),
        ("3H 4D 9H K", "C3", {}, "Which colour is the king?"),
        ("3H 4D 9H KD", "C3", {"longer_melds": False}, "The meld of red cards must have exactly 3 cards"),
    ],
)
def test_a_card_left_over_is_told_why(hand, contract, settings, words):
    verdict = find(hand, contract, **settings)
    assert verdict.legal
    assert words in spare_words(verdict.spare, parse_contract(contract), house(**settings), verdict.melds)


def test_a_contracts_own_settings_follow_its_number():
    rules, run = load_rules("carioca"), parse_cards("AS 2H 3H 4H 5H 6H 7H 8H 9H 10H JH QH JK")
    contracts = [*rules.contracts[8:], parse_contract("R13")]
    codes = [[fault.code for fault in check_melds([run], contract, rules).faults] for contract in contracts]
    assert codes == [[], ["mixed-suits", "too-many-wilds"], ["mixed-suits"]]
    assert [find_melds(run, contract, rules).legal for contract in contracts] == [True, False, False]


def test_a_contract_in_free_text_gets_no_verdict():
    rules, cards = house(contracts=[{"text": "Three pairs"}]), parse_cards("3 3 4 4 5 5")
    with pytest.raises(RefereeError, match=r"Three pairs.*cannot check"):
        check_melds([cards], rules.contracts[0], rules)
    with pytest.raises(RefereeError, match=r"Three pairs.*cannot check"):
        find_melds(cards, rules.contracts[0], rules)
