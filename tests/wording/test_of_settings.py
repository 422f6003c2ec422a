"""Every value of every setting reaches a player as words, and never as Python prints it."""

import re
from dataclasses import replace
from itertools import permutations

import pytest

from referee import load_rules
from referee.game.events import SetRules
from referee.rules import kinds
from referee.rules.files import preset_names
from referee.rules.rule_set import SETTINGS, Section
from referee.wording import of_rules, of_sections
from referee.wording.of_events import remarks, tell
from referee.wording.of_rule_changes import differences
from referee.wording.of_settings import statement
from tests.helpers import house, played, record, store_record
from tests.web.client import words

PYTHON = re.compile(
    r"""
    [\[\]{}<>='"]               # a list, a mapping, an object or a quoted string
    | \w\(                      # frozenset(…) or Extra(…)
    | \(\) | \(\d+,(\ \d+,?)*\) # a tuple of numbers
    | (?<!^)\b(None|True|False)\b  # “None yet” may begin a line
    """,
    re.VERBOSE,
)
LIVERPOOL = load_rules("liverpool")
CONTRACTS = len(LIVERPOOL.contracts)
BUYS = "Buys for each player"


def sample_values(kind):
    """Each shape of value that a kind of setting can have, as a rules file would give it."""
    match kind:
        case kinds.Switch():
            return [True, False]
        case kinds.Choice():
            return list(kind.labels)
        case kinds.Number():
            return sample_numbers(kind)
        case kinds.Name():
            return ["Ours", "Theirs"]
        case kinds.Contracts():
            return [["S3"] * CONTRACTS, ["R4+ S3", "C7", "F6", *[{"text": "Pairs"}] * (CONTRACTS - 3)]]
        case kinds.ContractNumbers():
            return [[], [1], [1, 2]]
        case kinds.Ranks():
            return [[], ["joker"], ["2", "red A"]]
        case kinds.Points():
            return [{"K": 1}, {"red A": 3, "joker": 0}]
        case kinds.Extras():
            return [[], [{"name": "Blind"}], [{"name": "Blind", "who": "out", "points": -5, "times": 2}]]
        case kinds.Notes():
            return [[], [{"title": "Tea", "text": "Yes."}], [{"title": "Tea", "text": "No.", "topic": "ace"}]]
        case kinds.ForOneContract():
            samples = [{}]
            for key, own_kind in kind.settings.items():
                samples += [{"2": {key: value}} for value in sample_values(own_kind) if value is not None]
            return samples
    pytest.fail(f"Add sample values for {type(kind).__name__}.")


def sample_numbers(kind):
    samples = [kind.low, kind.high]
    if kind.or_any:
        samples.append("any")
    if kind.per_contract:
        one_differs = [samples[-1], kind.low] + [samples[-1]] * (CONTRACTS - 2)
        all_differ = [kind.low + step for step in range(CONTRACTS)]
        samples += [one_differs, all_differ, [kind.low] * CONTRACTS]
    if kind.blank:
        samples.append(None)
    return samples


def with_value(key, written):
    """Liverpool with one setting changed, whether or not the result could be played."""
    value = None if written is None else SETTINGS[key].kind.read(written, key)
    if key == "points":
        value = {**LIVERPOOL.points, **value}
    return replace(LIVERPOOL, **{key: value})


def all_wording(rules):
    lines = [
        of_rules.who_wins(rules),
        of_rules.wilds(rules),
        of_rules.runs(rules),
        of_rules.card_costs(rules),
    ]
    lines += of_rules.departures(rules)
    lines += [statement(key, rules) for key in SETTINGS]
    lines += [of_sections.summary(section, rules) for section in Section]
    for contract in rules.contracts:
        lines += [of_rules.contract_words(contract, rules), of_rules.buys(rules, contract)]
    return lines


def python_in(lines):
    return [line for line in lines if PYTHON.search(line)]


@pytest.mark.parametrize("value", [(), (1,), (10, 12), ("any", 2), [1], {1: 2}, frozenset(), None, True])
def test_python_s_own_forms_are_recognised(value):
    assert python_in([f"Buys: {value}, not 3"])


@pytest.mark.parametrize("name", preset_names())
def test_a_preset_and_its_change_to_any_other_are_put_in_words(name):
    old = load_rules(name)
    assert python_in(all_wording(old)) == []
    for other in preset_names():
        assert python_in(differences(old, load_rules(other))) == []


@pytest.mark.parametrize("key", SETTINGS)
def test_any_value_of_a_setting_and_any_change_of_it_are_put_in_words(key):
    rule_sets = [with_value(key, value) for value in sample_values(SETTINGS[key].kind)]
    for rules in rule_sets:
        assert python_in(all_wording(rules)) == []
    for old, new in permutations(rule_sets, 2):
        assert python_in(differences(old, new)) == []


def test_changing_one_hand_s_buys_names_that_contract():
    changed = house(based_on="liverpool", name=LIVERPOOL.name, buys=["any", 2, *["any"] * 5])
    assert differences(LIVERPOOL, changed) == [f"{BUYS}: 2 in contract 2, not any"]
    assert differences(changed, LIVERPOOL) == [f"{BUYS}: any in contract 2, not 2"]
    assert tell(played(rules="liverpool"), SetRules(changed)) == (
        "The rules were changed: buys for each player: 2 in contract 2, not any"
    )


def test_the_summary_of_a_change_from_liverpool_to_shanghai():
    (remark,) = remarks(played({"type": "rules", "rules": "shanghai"}, rules="liverpool"))
    assert (
        "; cards dealt to each player: 11, not 10 (contracts 1 to 3) and 12 (contracts 4 to 7)"
        "; buys for each player: 3 (contracts 1 to 8) and 4 (contracts 9 and 10), not any"
        "; extra cards taken with a buy: 2, not 1; "
    ) in remark.text
    assert python_in([remark.text]) == []


@pytest.mark.parametrize(
    ("was", "now", "phrases"),
    [
        ([1, 1, 1, 1], [1, 2, 2, 0], ["2 in contracts 2 and 3, not 1", "0 in contract 4, not 1"]),
        ([1, 1, 1, 1], [2, 2, 2, 2], ["2, not 1"]),
        ([0, 0, 0, 0], [1, 2, 3, "any"], ["1, 2, 3 and any in turn, not 0"]),
        ([1, 2], [1, 2, 3], ["3 in contract 3"]),
        ([1, 2, 3], [1, 2], []),
        (2, [2, 2], []),
    ],
)
def test_a_change_to_the_buys_of_each_contract(was, now, phrases):
    def with_buys(buys):
        count = len(buys) if isinstance(buys, list) else 2
        return house(progress="together", contracts=["S3"] * count, buys=buys)

    about_buys = [line for line in differences(with_buys(was), with_buys(now)) if line.startswith(BUYS)]
    assert about_buys == [f"{BUYS}: {phrase}" for phrase in phrases]


def test_undoing_a_change_that_made_no_difference_says_no_more(client, tmp_path):
    same_buys = {"based_on": "liverpool", "name": LIVERPOOL.name, "buys": ["any"] * CONTRACTS}
    store_record(tmp_path, record({"type": "rules", "rules": same_buys}, rules="liverpool"))
    page = words(client.post("/games/1/undo"))
    assert "Undone: The change of rules." in page
    assert "Now:" not in page
