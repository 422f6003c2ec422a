"""The cards that show a contract are legal, and have no wild that they could do without."""

import pytest

from referee import check_melds, load_rules, parse_contract
from referee.melds.examples import example_melds
from tests.helpers import ROOT, house, text

PRESETS = sorted(path.stem for path in (ROOT / "referee/rules/presets").glob("*.toml"))


@pytest.mark.parametrize("preset", PRESETS)
def test_every_contract_of_a_preset_has_a_legal_example(preset):
    rules = load_rules(preset)
    for contract in rules.contracts:
        melds = example_melds(contract, rules.for_contract(contract), 2)
        assert [len(meld) for meld in melds] == [part.size for part in contract.parts], contract
        assert check_melds(melds, contract, rules, players=2).legal, contract


@pytest.mark.parametrize(
    ("contract", "settings", "melds"),
    [
        ("S3 R4", {}, ["9H 9S 9D", "4S 5D 6C 7H"]),
        ("S3", {"wild": ["9"]}, ["KH KS KD"]),
        ("R4 R4", {"suited_runs": True}, ["4H 5H 6H 7H", "9S 10S JS QS"]),
        ("S9", {}, []),  # two decks have only eight of a rank
    ],
)
def test_an_example_follows_the_rules(contract, settings, melds):
    assert [text(meld) for meld in example_melds(parse_contract(contract), house(**settings), 4)] == melds
