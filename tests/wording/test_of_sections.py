"""The line under each heading of the house rules form."""

from dataclasses import replace

import pytest

from referee.rules import kinds
from referee.rules.files import preset, rules_from
from referee.rules.rule_set import SETTINGS, Section
from referee.wording.of_sections import summary


@pytest.mark.parametrize(
    ("name", "section", "line"),
    [
        ("dummy", Section.CONTRACTS, "12, from 2 sets of 3 to run of 10"),
        ("dummy", Section.DEAL, "13 cards each; no buying"),
        ("kalooki", Section.DEAL, "9 to 16 cards each; 3 buys, with 1 extra card"),
        ("kalooki", Section.MELDS, "Aces high or low; no two runs in one suit; no two sets of one rank"),
        (
            "liverpool",
            Section.PACK,
            "Decks to suit the table; −50 for an exact cut; 10 points for a missing card",
        ),
    ],
)
def test_a_section_says_what_it_holds(name, section, line):
    assert summary(section, preset(name)) == line


@pytest.mark.parametrize(
    ("hands", "line"),
    [
        ([None, None, None], "Jokers and 2s"),
        ([["joker", 3], ["joker", 4], None], "Jokers, and by hand: 3s, 4s, 2s"),
        ([["joker", 2, 3], ["joker", 2, 4], None], "Jokers and 2s, and by hand: 3s, 4s, no others"),
        ([[3], ["joker", 4], []], "By hand: 3s, jokers and 4s, none"),
        ([[7], [7], [7]], "7s"),
    ],
)
def test_the_line_on_wilds_names_those_that_are_played(hands, line):
    own = {str(number): {"wild": wild} for number, wild in enumerate(hands, 1) if wild is not None}
    rules = rules_from({"contracts": ["S3"] * 3, "progress": "together", "contract": own})
    assert summary(Section.WILDS, rules) == line
    assert "special" not in summary(Section.CONTRACTS, rules)


def values(kind):
    """Values to compare, for the kinds of setting that hold a single one."""
    if isinstance(kind, kinds.Number):
        return [1, 2]
    if isinstance(kind, kinds.Switch):
        return [True, False]
    if isinstance(kind, kinds.Choice):
        return list(kind.labels)
    return []


@pytest.mark.parametrize("key", [key for key, setting in SETTINGS.items() if values(setting.kind)])
def test_each_value_of_a_setting_reads_differently(key):
    # Some settings are mentioned only where runs are suited, or where there is buying.
    rules = replace(preset("dummy"), suited_runs=True, buys=1)
    setting = SETTINGS[key]
    lines = [summary(setting.section, replace(rules, **{key: value})) for value in values(setting.kind)]
    assert len(set(lines)) == len(lines)
