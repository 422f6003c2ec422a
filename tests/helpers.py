import json
import os
import random
from contextlib import closing
from pathlib import Path

import pytest

from referee import check_melds, find_melds, parse_cards, parse_contract
from referee.cards.parsing import parse_groups
from referee.records.everything import read_any
from referee.records.json_record import Record
from referee.rules.files import rules_from
from referee.store.database import Store
from referee.store.games import Games
from referee.store.imports import import_file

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


def record(*events, players=("Ann", "Bob", "Cat"), **keys):
    return json.dumps({"format": 1, "rules": "dummy", "players": players, "events": events, **keys}).encode()


def hand(out, **counts):
    """Each count is points or cards; a leading "-" means that the contract was not made."""
    results = {}
    for name, count in counts.items():
        entry = str(count).lstrip("-")
        results[name] = {"made": not str(count).startswith("-")}
        results[name] |= {"points": int(entry)} if isinstance(count, int) else {"cards": entry}
    return {"type": "hand", "out": out, "results": results}


def read_record(data):
    """Read one game's record, as Import does."""
    read = read_any(data)
    assert isinstance(read, Record)
    return read


def played(*events, **keys):
    return read_record(record(*events, **keys)).game


def evening(hands, players=("Ann", "Bob", "Cat", "Dee")):
    """Hands that leave a game of four unfinished: after the 24th, nobody gets any further."""
    rng, events = random.Random(hands), []
    for number in range(hands):
        out, *others = [*players, *players][number % len(players) :][: len(players)]
        counts = {name: -5 * rng.randint(13, 40) for name in others}
        if number >= 24:
            counts[out], out = -100, None
        elif number % 5 < 3:
            counts[others[number % len(others)]] = 5 * rng.randint(1, 9)
        events.append(hand(out, **counts))
    return events


def store_record(folder, data):
    with closing(Store(folder)) as store:
        return import_file(Games(store), read_record(data)).ids[0]


def do_without(reason):
    """Skip for want of a program, except in CI, which must run everything."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
