"""Games at the limits. How long they take is shown by `python -m tests.benchmarks limits`."""

import pytest

from referee import RefereeError
from referee.base.limits import MAX_EVENTS
from referee.game import events as ev
from referee.game.deciding.actions import ReopenHand
from referee.game.deciding.decide import decide
from referee.game.fold import fold
from referee.game.log import Entry, Log
from referee.records.json_record import Record, write_record
from tests.helpers import hand, played, read_record

MISSED = hand(None, Ann=-5, Bob=-10, Cat=-15)
RULING = {"type": "ruling", "reason": "Play on"}


def log_of(game):
    entries = [Entry(seq, event, seq) for seq, event in enumerate(game.events, 1)]
    return Log(1, fold(game.setup)).with_entries(entries)


def visit(name):
    return [{"type": "join", "player": name}, {"type": "leave", "player": name}]


def test_a_full_game_can_be_ended_and_read_again():
    log = log_of(played(*[RULING] * MAX_EVENTS))
    with pytest.raises(RefereeError, match="10,000 events at most"):
        decide(log, ev.Down(0), log.version)
    ended = log.with_changes(decide(log, ev.End(), log.version)).game
    assert ended.over and read_record(write_record(Record(ended)).encode()).game == ended
    with pytest.raises(RefereeError, match=r"Event 10002.*10,000 events at most"):
        played(*[{"type": "end"}] * (MAX_EVENTS + 2))


def test_each_of_many_newcomers_starts_on_the_highest_total_of_their_time():
    game = played(*(event for number in range(20) for event in [MISSED, *visit(f"Guest {number}")]))
    assert [player.start for player in game.players[3:]] == [*range(15, 301, 15)]


def test_a_game_stays_over_through_many_lapsed_marks():
    won = hand("Ann", Bob=5, Cat=5)
    mark = {**won, "type": "correct", "hand": 1, "sets_aside": True}
    events = [event for number in range(20) for event in [mark, *visit(f"Guest {number}")]]
    assert played(won, *events, rules={"contracts": ["S3"]}).over


def test_reopening_a_hand_keeps_every_ruling_since():
    log = log_of(played(MISSED, *[RULING] * 100))
    changes = decide(log, ReopenHand(), log.version)
    assert log.with_changes(changes).game.events == log.game.events[1:]
