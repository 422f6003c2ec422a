"""The checker and the finder, on examples."""

import pytest

from referee import RefereeError, check_melds, find_melds, load_rules, parse_cards, parse_contract
from referee.melds.finder import search, spare_words
from referee.melds.readings import other_readings
from tests.helpers import cases, check, find, house, text


def reading(cards, contract, **settings):
    return " / ".join(text(meld.reading) for meld in check(cards, contract, **settings).melds)


@pytest.mark.parametrize("case", cases("melds"), ids=lambda case: case["why"])
def test_cases(case):
    judge, cards = (check, case["melds"]) if "melds" in case else (find, case["hand"])
    verdict = judge(cards, case["contract"], **case.get("house_rules", {}))
    assert verdict.legal == case["legal"] == (not verdict.faults)


@pytest.mark.parametrize("judge", [check, find])
def test_a_verdict_is_a_plain_value_that_includes_its_faults(judge):
    verdict, same, other = (judge(cards, "S3") for cards in ("7 7 9", "7 7 9", "8 8 9"))
    assert verdict == same != other
    assert hash(verdict) == hash(same)
    assert verdict.faults[0].message in repr(verdict)


def test_what_wilds_stand_for():
    assert reading("Q K A 2", "R4") == "J Q K A"
    assert reading("JK 5 6 7", "R4") == "4 5 6 7"
    assert reading("5 6 7 JK", "R4") == "5 6 7 8"
    assert reading("7 6 5 JK", "R4") == "4 5 6 7"
    assert reading("K JK K", "S3") == "K K K"
    assert reading("4S 2H 6S 7S", "R4", suited_runs=True) == "4S 5S 6S 7S"


def test_the_finder_keeps_the_order_of_entry():
    melds = find("7 7 JK 2 5 6 7", "S3 R4").melds
    assert [(text(meld.cards), text(meld.reading)) for meld in melds] == [
        ("7 7 JK", "7 7 7"),
        ("2 5 6 7", "4 5 6 7"),
    ]


def test_other_readings_never_touch_another_run():
    rules = house(touching_runs=False)
    low, high = check("3 4 5 6 / 9 10 JK JK", "R4 R4", touching_runs=False).melds
    assert [text(meld.reading) for meld in other_readings(high, [low], rules)] == ["8 9 10 J"]


@pytest.mark.parametrize(
    ("melds", "contract", "settings", "code", "cards", "words"),
    [
        ("K A 2 3", "R4", {}, "through-ace", "A 3 K", "A run cannot pass through the ace."),
        ("K A 3 4", "R4", {}, "through-ace", "A 3 K", "through the ace"),
        ("5 5 5 9", "S3", {}, "mixed-ranks", "9", "The 9 does not belong in a set of 5s."),
        ("3 4 JK 7 8", "R5", {}, "gap", "4 7", "lacks a 5 and a 6, and has only 1 wild"),
        ("5 6 6 7", "R4", {}, "repeated-rank", "6 6", "repeats the 6"),
        ("5 5 5 / 4 5 6", "S3 S3", {}, "wrong-kind", "4 5 6", "are a run"),
        ("5 5 5", "S3 R4", {}, "missing-meld", "", "A run of 4 is missing."),
        ("5 5 5 / 8 8", "S3", {}, "extra-meld", "8 8", "more than the contract"),
        ("7H 7H 7H", "S3", {}, "not-in-pack", "7H 7H 7H", "only 2 7s of hearts"),
        ("A 2 3 4", "R4", {"ace": "high"}, "ace-position", "A", "Aces are high"),
        ("4S 5H 6S 7S", "R4", {"suited_runs": True}, "mixed-suits", "5H", "5 of hearts"),
        ("4S 5 6S 7S", "R4", {"suited_runs": True}, "suit-needed", "5", "Which suit is the 5?"),
        ("4 5 6 8", "R4", {"suited_runs": True}, "gap", "6 8", "lacks a 7"),
        ("5 2 JK", "S3", {"wild_limit": "half"}, "too-many-wilds", "2 JK", "2 to 1"),
        ("5 5 JK", "S3", {"wild": ["2"]}, "joker-not-wild", "JK", "not wild"),
    ],
)
def test_a_fault_names_its_cause_and_cards(melds, contract, settings, code, cards, words):
    (fault,) = check(melds, contract, **settings).faults
    assert (fault.code, text(fault.cards)) == (code, cards)
    assert words in fault.message


def test_every_fault_is_given():
    assert [fault.code for fault in check("K A 2 3 / 5 9", "S3 R4").faults] == [
        "through-ace",
        "mixed-ranks",
        "too-short",
    ]


def test_the_pack_grows_with_the_table():
    sevens, contract, rules = parse_cards("7H 7H 7H"), parse_contract("S3"), load_rules("dummy")
    assert check_melds([sevens], contract, rules, players=5).legal
    assert find_melds(sevens, contract, rules, players=5).legal
    assert not find_melds(sevens, contract, rules).legal


def test_spare_cards_are_named():
    verdict = find("9 5 5 K 5 4 5 6 7 8", "S3 R4")
    assert text(verdict.spare) == "K"
    assert spare_words(verdict.spare, parse_contract("S3 R4"), house()).startswith("The king is left over")


@pytest.mark.parametrize(
    ("hand", "contract", "settings", "message"),
    [
        ("7 7 Q Q JK", "S3 S3", {}, "One card short: a 7, a queen or a wild would do it."),
        (
            "4H 5H 6S 7H",
            "R4",
            {"suited_runs": True},
            "One card short: the 6 of hearts or a wild would do it.",
        ),
        (
            "7 7 7 4 5 6",
            "S3 R4",
            {"suited_runs": True},
            "One card short: a 3, a 7 or a wild would do it. Each run",
        ),
        ("4 5 6 K K", "R4", {"contracts": ["R4"], "all_at_once": [1]}, "No one card would do it."),
        ("5 JK 2", "S3", {"wild_limit": "half"}, "One card short: a 5 would do it."),
        ("7 7 Q Q 3", "S3 S3", {}, "Two cards short. The nearest is 7 7 ? / Q Q ?."),
        (
            "9 9 9 4 5 6 7",
            "S3 R4",
            {"suited_runs": True},
            "Which suit are the 9, the 4, the 5, the 6 and the 7?",
        ),
        ("9 9 9 4H 5S 6H 7H", "S3 R4", {"suited_runs": True}, "One card short: the 5 of hearts or a wild"),
    ],
)
def test_the_nearest_miss(hand, contract, settings, message):
    assert find(hand, contract, **settings).faults[0].message.startswith(message)


@pytest.mark.parametrize(
    ("hand", "settings", "code"),
    [
        ("9 2 JK 4 5 6 7", {"wild_limit": "half"}, "too-many-wilds"),
        ("9H 9H 9S 4H 5H 6S 7H", {"suited_runs": True}, "mixed-suits"),
    ],
)
def test_the_finder_names_the_one_rule_in_the_way(hand, settings, code):
    assert [fault.code for fault in find(hand, "S3 R4", **settings).faults] == ["one-short", code]


def test_a_suit_that_does_not_matter_is_not_asked_for():
    assert find("9 9 9 4H 5H 6H 7H", "S3 R4", suited_runs=True).legal
    assert check("9 9 9 / 4 JK JK 2", "S3 R4", suited_runs=True).legal


def test_a_suit_is_asked_for_if_it_decides_whether_two_runs_touch():
    (fault,) = check("4H 5H 6H / A JK JK", "R3 R3", suited_runs=True, touching_runs=False, ace="low").faults
    assert (fault.code, text(fault.cards)) == ("suit-needed", "A")


def test_an_all_at_once_contract_leaves_no_card_over():
    rules, runs = load_rules("contract"), "3H 4H 5H 6H 3S 4S 5S 6S 3D 4D 5D 6D"
    assert find_melds(parse_cards(f"{runs} 7D"), rules.contracts[6], rules).legal
    (fault,) = find_melds(parse_cards(f"{runs} KD"), rules.contracts[6], rules).faults
    assert (fault.code, text(fault.cards)) == ("not-whole-hand", "KD")


def test_a_search_that_is_too_long_asks_for_groups(monkeypatch):
    monkeypatch.setattr(search, "STEPS", 50)
    with pytest.raises(RefereeError, match="in groups"):
        find("3 4 5 6 7 8 9 10 J Q JK JK 2", "R4 R4 R4")


def test_the_hint_about_a_forgotten_rule_gives_up_early(monkeypatch):
    spent = []
    real_spend = search.Budget.spend

    def spend(budget, steps):
        spent.append(steps)
        real_spend(budget, steps)

    monkeypatch.setattr(search.Budget, "spend", spend)
    hand = parse_cards("JK JK JK 3C AC JC 4C QH 5H 8D 10C 4D 10S KH JH 6H 5C 5S 4S 9S 7D 8S 10H")
    verdict = find_melds(hand, parse_contract("R4 R4 R4 R4"), load_rules("kalooki"))
    assert [fault.code for fault in verdict.faults] == ["one-short"]
    assert sum(spent) < search.STEPS / 4
