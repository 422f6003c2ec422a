import pytest

from referee import RefereeError, count_hand, load_rules, parse_cards, parse_contract
from referee.rules.counting import can_total, parse_total
from referee.rules.files import rules_from


@pytest.mark.parametrize("typed", ["S3 S3 R4+", "s3,s3, r4+", "2 sets of 3 + run of 4 or more", "2xS3 R4+"])
def test_contracts_in_letters_or_words(typed):
    contract = parse_contract(typed)
    assert (str(contract), contract.words) == ("S3 S3 R4+", "2 sets of 3 + run of 4 or more")


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("2-3 of a kind, and 1-run of 4", "S3 S3 R4"),
        ("1-8 of a kind", "S8"),
        ("two books", "S3 S3"),
        ("1 trio 2 straights", "S3 R4 R4"),
        ("2 groups of 3 & 1 sequence of 4.", "S3 S3 R4"),
        ("Four of a kind and a sequence of seven", "S4 R7"),
        ("two 4-card runs", "R4 R4"),
        ("2 three-of-a-kinds plus a pair", "S3 S3 S2"),
        ("7 cards of one color", "C7"),
        ("five or more of the same suit", "F5+"),
        ("run of 6+", "R6+"),
        ("run of 6 +", "R6+"),
        ("2 runs of 4+ and a set of 3", "R4+ R4+ S3"),
        ("run of 6+ + set of 3+", "R6+ S3+"),
        ("a 6+ card run, 3+ of a kind", "R6+ S3+"),
        ("7+ cards of one colour", "C7+"),
        ("run of 6 cards or more", "R6+"),
        ("run of at least six", "R6+"),
        ("run of six plus", "R6+"),
        ("a book and a run+", "S3 R4+"),
        ("set of 3+run of 4", "S3 R4"),
        ("set of 3 plus a run of 4", "S3 R4"),
        ("2 tríos", "S3 S3"),
        ("2 TRI\u0301OS + 1 séquence", "S3 S3 R4"),
    ],
)
def test_contracts_as_families_write_them(typed, read):
    contract = parse_contract(typed)
    assert str(contract) == read
    assert parse_contract(contract.words) == parse_contract(read) == contract


@pytest.mark.parametrize(
    "typed", ["2 sets of 3 or 4", "run of 4-5", "run 7", "C7 S3", "settee", "2 runs in hearts"]
)
def test_an_unclear_contract_is_never_guessed(typed):
    with pytest.raises(RefereeError, match="contract"):
        parse_contract(typed)


def test_a_straight_flush_is_a_run_only_where_runs_are_suited():
    assert str(parse_contract("A straight flush of 5", suited_runs=True)) == "R5"
    with pytest.raises(RefereeError, match="suited_runs = true"):
        parse_contract("A straight flush of 5")
    written = {"contracts": ["S3", "two 4-card straight-flushes"]}
    for suited in ({"suited_runs": True}, {"contract": {"2": {"suited_runs": True}}}):
        assert str(rules_from(written | suited).contracts[1]) == "R4 R4"
    with pytest.raises(RefereeError, match=r"under \[contract.2\]"):
        rules_from(written)


def test_a_colour_beats_its_rank():
    rules = load_rules("kalooki")
    assert [count_hand([card], rules) for card in parse_cards("AH A-red AS A-black A")] == [1, 1, 15, 15, 15]
    assert (rules.priced_by_colour, load_rules("dummy").priced_by_colour) == (["A"], [])


def test_a_parsed_contract_equals_the_listed_one():
    assert parse_contract("S3 R4") == load_rules("dummy").contracts[1]


def test_counting():
    rules = load_rules("dummy")
    assert count_hand(parse_cards("3 9 10 K A 2 JK"), rules) == 145
    assert count_hand(parse_cards("K"), rules, missing=2) == 30
    assert parse_total(" 5 + 10+50+") == 65
    assert [points for points in range(21) if can_total(points, rules)] == [0, 5, 10, 15, 20]
    with pytest.raises(RefereeError, match="missing"):
        count_hand([], rules, missing=-1)


@pytest.mark.parametrize("typed", ["", "-5", "5 10", "1.5", "K", "100000"])
def test_bad_totals(typed):
    with pytest.raises(RefereeError, match="total"):
        parse_total(typed)
