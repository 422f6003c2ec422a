"""Sets and runs beyond the contract, where the rules allow them."""

from itertools import permutations

import pytest

from referee import RefereeError, check_melds, find_melds, parse_cards
from referee.cards.parsing import parse_groups
from referee.melds.checker import check_extra_melds
from referee.melds.finder import spare_words
from referee.melds.layoffs import read_on_table
from referee.melds.readings import other_readings
from referee.wording.of_cards import judge
from tests.helpers import check, house, text

SUITED = {"suited_runs": True}


@pytest.mark.parametrize(
    ("melds", "contract", "settings", "codes"),
    [
        ("7 7 7 / 8 8 8 / 4 5 6", "S3 S3", {}, []),
        ("7 7 7 / 4 5 6 / 9 10 J Q / K K K K", "S3 R4", {}, []),
        ("7 7 7 7 / 8 8 8 / 9 9 9", "S3 S3", {"longer_melds": False}, []),
        ("7 7 7 7 / 8 8 8 8 / 9 9 9", "S3 S3", {"longer_melds": False}, ["too-long"]),
        ("7 7 / 8 8 8 / 9 9 9", "S2 S3", {}, []),
        ("7 7 / 8 8 / 9 9 9", "S2 S3", {}, ["too-short"]),
        ("7 7 7 / 8 8 8 / 4 5", "S3 S3", {}, ["too-short"]),
        ("7 7 7 / 8 8 8 / 4 5 9", "S3 S3", {}, ["gap"]),
        ("7 7 7 / 8 8 8 / 4 4 9", "S3 S3", {}, ["mixed-ranks"]),
        ("7 7 7 / 8 8 8 / 4 5 6", "S3 R4", {}, ["too-short"]),
        ("7 7 7 / 8 8 8 / 9 9 9", "S3 R4", {}, ["wrong-kind", "too-short"]),
        ("7 7 7 / 8 8 8 / 9 JK JK", "S3 S3", {"wild_limit": "one"}, ["too-many-wilds"]),
        ("7 7 7 / 8 8 8 / 2 JK JK", "S3 S3", {"min_naturals": 1}, ["too-few-naturals"]),
        ("7 7 7 / 4 JK JK 7", "S3", {"adjacent_wilds": False}, ["adjacent-wilds"]),
        ("7 7 7 / 7 7 7 / 8 8 8", "S3 S3", {"same_rank_sets": False}, []),
        ("7 7 7 / 7 7 7 / 4 5 6", "S3 S3", {"same_rank_sets": False}, ["same-rank"]),
        ("3 4 5 6 / 7 8 9 10 / J Q K A", "R4 R4", {"touching_runs": False}, []),
        ("3H 4H 5H / 7H 8H 9H / JS QS KS", "R3 R3", {**SUITED, "same_suit_runs": False}, []),
        ("7 7 7 / 4H 5H 6S", "S3", SUITED, ["mixed-suits"]),
        ("7 7 7 / 4H 5H 6", "S3", SUITED, ["suit-needed"]),
        ("7 7 7 / 7 7 7 / 7 7 7", "S3 S3", {}, ["not-in-pack"]),
        ("3H 9D KH 5D / 8S 8H 8C / 4 5 6", "C4", {}, []),
        ("3H 9D KH 5D / 3S 9C KS 5C", "C4", {}, ["gap"]),
    ],
)
def test_extra_melds_are_judged_alike_in_any_order(melds, contract, settings, codes):
    for order in permutations(melds.split(" / ")):
        verdict = check(" / ".join(order), contract, extra_melds=True, **settings)
        assert (verdict.legal, [fault.code for fault in verdict.faults]) == (not codes, codes)


def test_without_the_setting_a_further_meld_is_a_fault():
    assert [fault.code for fault in check("7 7 7 / 8 8 8 / 4 5 6", "S3 S3").faults] == ["extra-meld"]
    verdict = check_extra_melds([parse_cards("4 5 6")], house())
    assert [fault.code for fault in verdict.faults] == ["extra-meld"]


def test_melds_and_faults_keep_the_order_of_entry():
    verdict = check("4 5 6 / 7 7 7 / 9 10 J Q", "S3 R4", extra_melds=True)
    assert [(text(meld.cards), meld.is_extra) for meld in verdict.melds] == [
        ("4 5 6", True),
        ("7 7 7", False),
        ("9 10 J Q", False),
    ]
    verdict = check("K K / 7 7 7 / 8 8 8 / 9 10 J A", "S3 R4", extra_melds=True)
    assert {(fault.code, fault.group) for fault in verdict.faults} == {("too-short", 0), ("gap", 3)}


def test_an_extra_meld_follows_the_contracts_own_rules_and_may_complete_a_whole_hand():
    rules = house(extra_melds=True, all_at_once=[1], contract={"1": {"wild_limit": "none"}})
    assert check_melds(parse_groups("7 7 7 / 8 8 8 / 4 5 6"), rules.contracts[0], rules).legal
    assert not check_melds(parse_groups("7 7 7 / 8 8 8 / 4 5 JK"), rules.contracts[0], rules).legal


def test_an_extra_run_may_be_read_so_that_it_touches_another():
    settings = {"extra_melds": True, "touching_runs": False}
    own, extra = check("3 4 5 6 / 8 9 JK", "R4", **settings).melds
    (other,) = other_readings(extra, [own], house(**settings))
    assert (other.words, other.is_extra) == ("run from 7 to 9", True)


def test_far_more_melds_than_any_hand_holds_are_refused_and_not_searched():
    with pytest.raises(RefereeError, match="too many melds"):
        check(" / ".join(["7 7 7", "8 8 8"] * 15), "S3 " * 6, extra_melds=True, decks=12)


@pytest.mark.parametrize(
    ("spare", "said"),
    [
        ("K Q", "The king and the queen are left over, and stay in the hand."),
        (
            "4 5 6",
            "The 4, the 5 and the 6 are left over. Extra melds are allowed, but the referee looks only",
        ),
    ],
)
def test_spare_cards_stay_in_the_hand_only_if_they_are_too_few_for_a_meld(spare, said):
    rules = house(extra_melds=True)
    found = find_melds(parse_cards(f"7 7 7 8 8 8 {spare}"), rules.contracts[0], rules)
    assert len(found.melds) == 2 and sorted(found.spare) == sorted(parse_cards(spare))
    assert spare_words(tuple(parse_cards(spare)), rules.contracts[0], rules, found.melds).startswith(said)


def test_the_finder_says_that_extra_melds_might_complete_a_whole_hand():
    rules = house(extra_melds=True, all_at_once=[1])
    (fault,) = find_melds(parse_cards("7 7 7 8 8 8 4 5 6"), rules.contracts[0], rules).faults
    assert fault.code == "not-whole-hand" and fault.message.endswith("group the cards yourself.")


@pytest.mark.parametrize(
    ("cards", "contract", "read_as"),
    [
        ("4 5 6", "S4 R5", ["run from 4 to 6"]),
        ("9 9 9", "S4 R5", ["set of 9s"]),
        ("9H 9D 9H", "C5", ["set of 9s"]),
        ("4H 5S 6H", "C5", ["run from 4 to 6"]),
        ("3H 5D 7H 9D 10H", "C5", ["meld of red cards"]),
        ("4H 5D 6H 7D 8H", "C5", ["meld of red cards", "run from 4 to 8"]),
        ("4H 5S 6H 7D 8H", "C5", ["run from 4 to 8"]),
    ],
)
def test_an_extra_meld_on_the_table_is_read_as_one(cards, contract, read_as):
    rules = house(extra_melds=True, contracts=[contract])
    verdict = read_on_table(tuple(parse_cards(cards)), rules, 4, rules.contracts[0])
    assert [meld.words for meld in verdict.melds] == read_as


def test_three_cards_are_a_run_only_where_they_could_be_laid():
    cards = tuple(parse_cards("4 5 6"))
    assert judge(cards, None, house(extra_melds=True)).text == "4 5 6 is a legal run from 4 to 6."
    assert not judge(cards, None, house()).meld
    assert not judge(cards, "run", house(extra_melds=True), size=4).meld
