"""Whatever can be exported is small enough to import, even with every character escaped."""

import json

from referee.base import limits
from referee.records.everything import read_any, write_everything
from referee.records.json_record import write_record
from tests.helpers import record
from tests.largest import PLAYERS, fullest_events, fullest_hand, fullest_rules, fullest_ruling, wide


def read(*events):
    return read_any(record(*events, players=PLAYERS, rules=fullest_rules()))


def escaped(text):
    """Return JSON at its largest, with an escape for every character that is not ASCII."""
    return "".join(char if char.isascii() else json.dumps(char)[1:-1] for char in text).encode()


def size(*events):
    return len(escaped(write_everything([read(*events)], [])))


def test_the_limits_hold_the_largest_games():
    hand = fullest_hand()
    ruling = fullest_ruling() | {"next_player": PLAYERS[1], "off": -999, "buys": 999, "not_down": True}
    correction = hand | {"type": "correct", "hand": 1, "reason": wide(limits.MAX_REASON)}
    start = size(hand)
    hands = limits.MAX_HANDS * (size(hand, hand) - start)
    rules = limits.MAX_RULE_CHANGES * (size(hand, {"type": "rules", "rules": fullest_rules()}) - start)
    assert start + hands + rules + limits.MAX_EVENTS * (size(hand, ruling) - start) < limits.MAX_UPLOAD_BYTES
    assert start + rules + limits.MAX_EVENTS * (size(hand, correction) - start) < limits.MAX_FILE_BYTES


def test_a_large_game_comes_back_alone_and_among_everything():
    large = read(*fullest_events(share=0.04))
    alone = escaped(write_record(large))
    assert len(alone) > limits.MAX_REQUEST_BYTES and read_any(alone) == large
    everything = read_any(write_everything([large], [large.game.rules]).encode())
    assert (everything.record(0), everything.rule_sets) == (large, [large.game.rules])
