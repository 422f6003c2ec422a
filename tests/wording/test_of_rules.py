"""A rule set, and a change to one, in words."""

import pytest

from referee import load_rules
from referee.rules.additions import Extra
from referee.wording.of_rule_changes import differences
from referee.wording.of_rules import card_costs, departures, extra_worth, who_wins, wilds
from tests.helpers import house


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        (
            {"points": {"2": 20, "joker": 20, "A": 1}},
            ["2s and jokers cost 20, not 50", "Aces cost 1, not 15"],
        ),
        ({"suited_runs": True}, ["A run must be all one suit"]),
        ({"touching_runs": False}, ["No touching runs"]),
        ({"ace": "high"}, ["An ace is only high"]),
        ({"wild": ["joker"]}, ["Jokers are wild"]),
        ({"jokers": 6}, ["Jokers: 6, not two a deck"]),
        ({"all_at_once": [12]}, ["Whole hand at once, with no discard: contract 12"]),
        ({"contracts": ["S3 S3", "R5"]}, ["Contract 2 is run of 5", "The last contract is number 2"]),
        ({"points": {"red A": 1}}, ["Red aces cost 1, not 15"]),
        ({"wild": ["black 2"]}, ["Black 2s are wild"]),
        (
            {"contracts": [{"text": "Three Pairs"}]},
            ["Contract 1 is “Three Pairs”", "The last contract is number 1"],
        ),
        ({"contract": {"4": {"wild_limit": "none"}}}, ["In contract 4, a meld is laid with no wilds"]),
        (
            {"extras": [{"name": "Blind", "who": "out", "points": -25}]},
            ["“Blind” is worth −25, on going out"],
        ),
        (
            {"extras": [{"name": "Blitz", "who": "out", "times": 2}]},
            ["“Blitz” gives others ×2, on going out"],
        ),
        ({"notes": [{"title": "Tea", "text": "Loser makes it."}]}, ["Your rule “Tea” is added"]),
    ],
)
def test_a_change_of_rules_says_what_changed(settings, said):
    assert differences(house(), house(**settings)) == said


def test_departures_from_the_default_rules():
    assert departures(house()) == []
    assert departures(load_rules("frustration")) == ["Points for an exact cut: −50."]
    assert departures(load_rules("carioca"))[-1] == "In contract 10, a meld is laid with no wilds."
    assert departures(load_rules("kalooki"))[-2:] == [
        "“Down and out”: everyone else’s count is doubled when someone goes out that way.",
        "“Penalty”: whoever is given it scores +50.",
    ]


def test_what_is_taken_away_is_named():
    old = house(
        contract={"4": {"ace": "low"}}, extras=[{"name": "Blind"}], notes=[{"title": "Tea", "text": "No."}]
    )
    assert set(differences(old, house())) == {
        "In contract 4, the usual rules apply",
        "“Blind” is dropped",
        "Your rule “Tea” is dropped",
    }


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        (house(), "3–9 cost 5; 10–K cost 10; aces cost 15; 2s and jokers cost 50"),
        (
            load_rules("kalooki"),
            "2–10 cost face value; red aces cost 1; J–K cost 10; black aces cost 15; jokers cost 50",
        ),
        (
            house(points={"red 6": 99}),
            "3–5, black 6s and 7–9 cost 5; 10–K cost 10; aces cost 15; 2s and jokers cost 50; red 6s cost 99",
        ),
    ],
)
def test_card_costs(rules, said):
    assert card_costs(rules) == said


def test_a_contract_with_its_own_wilds_is_named():
    rules = house(progress="together", contract={"2": {"wild": ["red 3"]}, "5": {"wild": ["red 3"]}})
    assert wilds(rules) == "In contracts 2 and 5, red 3s are wild. Otherwise jokers and 2s are wild."


def test_a_last_contract_that_needs_going_out():
    assert who_wins(load_rules("frustration-14")).startswith(
        "The game ends when someone goes out on contract 14."
    )


@pytest.mark.parametrize(
    ("points", "times", "said"),
    [(-25, 1, "−25"), (50, 1, "+50"), (0, 2, "others ×2"), (-5, 3, "−5, others ×3"), (0, 1, "no points")],
)
def test_what_an_extra_is_worth(points, times, said):
    assert extra_worth(Extra("Blind", "out", points, times)) == said
