"""The few lines of rules at the foot of the summary."""

import pytest

from referee.rules.files import preset, preset_names, rules_from
from referee.wording.of_results import rules_played


@pytest.mark.parametrize("name", preset_names())
def test_a_preset_needs_only_who_wins_the_wilds_and_the_points(name):
    *_, last = rules_played(preset(name)).split(". ")
    assert last.startswith("Points: ")


@pytest.mark.parametrize(
    ("settings", "ending"),
    [
        ({"name": "Ours"}, "Otherwise as Kalooki."),
        ({"ace": "high"}, "Otherwise as Kalooki, with these changes: An ace is only high."),
        (
            {"name": "Ours", "buys": 1},
            "Otherwise as Kalooki, with these changes: Buys for each player: 1, not 3.",
        ),
        ({"contracts": ["S3"] * 12, "deal": 9}, "."),
    ],
)
def test_house_rules_are_told_as_changes_to_the_nearest_preset(settings, ending):
    assert rules_played(rules_from({"based_on": "kalooki", **settings})).endswith(ending)


def test_a_preset_that_would_take_a_long_list_to_correct_is_not_the_nearest():
    contracts = ["S3 S3", "S3 R4", "S4 S4", "R4 R4", "S4 R4", "S3 S3 R4"]
    ours = {"contracts": contracts, "progress": "together", "deal": 11, "buys": 3, "buy_cards": 1}
    said = rules_played(rules_from(ours | {"points": {"2": 20, "joker": 25}}))
    assert "Otherwise as" in said and "Progressive" not in said and "0, 0" not in said
