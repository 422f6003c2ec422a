import json
from pathlib import Path

from referee import check_melds, find_melds, parse_cards, parse_contract
from referee.rules.files import rules_from
from referee.rules.notation import parse_groups

ROOT = Path(__file__).parent.parent


def cases(name):
    return json.loads((ROOT / "tests" / "cases" / f"{name}.json").read_text(encoding="utf-8"))


def text(cards):
    return " ".join(map(str, cards))


def house(**settings):
    return rules_from(settings)


def check(melds, contract, **settings):
    return check_melds(parse_groups(melds), parse_contract(contract), house(**settings))


def find(hand, contract, **settings):
    return find_melds(parse_cards(hand), parse_contract(contract), house(**settings))
