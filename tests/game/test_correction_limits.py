"""The extras and counts that a correction may hold."""

import pytest

from referee import RefereeError, parse_cards
from referee.game.deciding.corrections import claims_to, extras_open_to, verify_colours, verify_extra
from referee.game.events import Claim, Result
from referee.rules.additions import Extra
from tests.helpers import hand, house, played

HAND = hand("Ann", Bob=5, Cat=10)


def names_open_to_the_first_hand(game):
    return [extra.name for extra in extras_open_to(game.rows[0], game)]


def test_a_hand_cannot_have_the_cut_bonus_twice():
    rules = {"cut_bonus": -50}
    cut = {"type": "adjust", "player": "Bob", "points": -50, "cut": True}
    assert names_open_to_the_first_hand(played(HAND, rules=rules)) == ["Exact cut"]
    assert names_open_to_the_first_hand(played(cut, HAND, rules=rules)) == []


def test_a_hand_keeps_an_extra_that_the_rules_have_dropped():
    rules = {"extras": [{"name": "Tea", "points": -5}, {"name": "Cake", "points": -9}]}
    game = played(HAND | {"extras": {"Bob": ["Tea"]}}, {"type": "rules", "rules": "dummy"}, rules=rules)
    assert names_open_to_the_first_hand(game) == ["Tea"]


def test_an_extra_for_anyone_goes_to_those_named():
    assert claims_to(Extra("Tea", points=-5), None, [1, 2]) == {Claim(1, "Tea"), Claim(2, "Tea")}


def test_an_extra_for_going_out_needs_someone_to_have_gone_out():
    extra = Extra("Rummy", points=-25, who="out")
    assert claims_to(extra, 0, []) == {Claim(0, "Rummy")}
    with pytest.raises(RefereeError, match="nobody can have “Rummy”"):
        verify_extra(extra, None)


def test_a_changed_count_must_give_the_colours_that_are_priced():
    rules = house(points={"red A": 50})
    unsure = Result(True, cards=tuple(parse_cards("A 7")))
    verify_colours(Result(True, cards=tuple(parse_cards("AH 7"))), None, rules)
    verify_colours(unsure, unsure, rules)
    with pytest.raises(RefereeError, match="Is the ace red or black"):
        verify_colours(unsure, None, rules)
