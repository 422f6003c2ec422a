"""Which contracts a meld on the table could be part of, and who may not add to it."""

import pytest

from referee.game.deciding.layoffs import are_judged_alike, barred_from_laying_off, contracts_on_the_table
from tests.helpers import hand, house, played


def test_only_the_contracts_of_seated_players_are_on_the_table():
    start = {"Ann": {"contract": 5}, "Cat": {"contract": 9}}
    game = played(hand("Ann", Bob=-80, Cat=-80), {"type": "leave", "player": "Cat"}, start=start)
    assert [contract.number for contract in contracts_on_the_table(game)] == [1, 6]


@pytest.mark.parametrize(
    ("settings", "alike"),
    [
        ({"contracts": ["S3"]}, True),
        ({"contracts": ["S3", "R4 R4"]}, True),
        ({"contracts": ["S3", "7 cards of one colour"]}, False),
        ({"contracts": ["S3", "R4"], "contract": {"2": {"ace": "low"}}}, False),
    ],
)
def test_contracts_differ_for_a_lay_off_only_by_their_own_settings_or_kinds(settings, alike):
    rules = house(**settings)
    assert are_judged_alike(rules.contracts, rules) == alike


@pytest.mark.parametrize("off", [-1, 1])
def test_law_3_4_bars_a_hand_of_the_wrong_size_until_it_is_fixed(off):
    ruling = {"type": "ruling", "reason": "Wrong hand", "player": "Bob", "off": off}
    assert [player.name for player in barred_from_laying_off(played(ruling))] == ["Bob"]
    assert barred_from_laying_off(played(ruling, {"type": "fixed", "player": "Bob"})) == []
