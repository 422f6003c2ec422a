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
