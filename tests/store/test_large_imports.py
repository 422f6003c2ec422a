"""What an import costs, and what it does under the write lock. It is counted, not timed."""

import json
from contextlib import closing, contextmanager

import pytest

from referee.game import events as ev
from referee.game import fold
from referee.records.everything import read_any
from referee.store import bodies, matching, rule_sets
from referee.store.database import Store
from referee.store.games import Games
from referee.store.imports import MovedOnInBoth, import_file
from referee.wording.of_imports import Fate
from tests.helpers import calls_to, hand, record

HANDS = [hand(None, Ann=-points, Bob=-5, Cat=-5) for points in range(1, 101)]


@pytest.fixture
def games(tmp_path):
    with closing(Store(tmp_path)) as store:
        yield Games(store)


def everything(*records, rule_sets=()):
    return read_any(
        json.dumps({"format": 1, "games": [*map(json.loads, records)], "rule_sets": rule_sets}).encode()
    )


def just_before_the_lock(monkeypatch, store, do):
    writing = store.writing

    @contextmanager
    def after_doing():
        monkeypatch.setattr(store, "writing", writing)
        do()
        with writing() as db:
            yield db

    monkeypatch.setattr(store, "writing", after_doing)


def test_nothing_is_folded_compared_or_dumped_under_the_lock(games, monkeypatch):
    import_file(games, everything(record(*HANDS[:2], id="same"), record(*HANDS[:2], id="further")))
    file = everything(record(*HANDS[:2], id="same"), record(*HANDS, id="further"), record(*HANDS, id="new"))
    slow, calls = [(fold, "_change"), (fold, "_score"), (matching, "relation"), (bodies, "dump_change")], []
    just_before_the_lock(
        monkeypatch, games.store, lambda: calls.extend(calls_to(monkeypatch, *s) for s in slow)
    )
    assert import_file(games, file).fates == {Fate.KNOWN: 1, Fate.UPDATED: 1, Fate.ADDED: 1}
    assert calls == [[], [], [], []]


def test_a_game_that_moves_on_during_an_import_is_compared_again(games, monkeypatch):
    import_file(games, read_any(record(HANDS[0], id="a")))
    just_before_the_lock(monkeypatch, games.store, lambda: games.act(1, ev.Adjust(0, 5), seen=1))
    with pytest.raises(MovedOnInBoth):
        import_file(games, read_any(record(*HANDS[:2], id="a")))
    assert games.load(1).game.events[1:] == (ev.Adjust(0, 5),)


def test_a_game_that_arrives_during_an_import_is_not_added_twice(games, monkeypatch):
    file = read_any(record(HANDS[0], id="a"))
    just_before_the_lock(monkeypatch, games.store, lambda: import_file(games, file))
    assert import_file(games, file).fates == {Fate.KNOWN: 1}


@pytest.mark.parametrize(
    "keys", [lambda at: {}, lambda at: {"started": "2026-03-14"}, lambda at: {"id": f"a--{at}"}], ids=range(3)
)
@pytest.mark.parametrize("hands", [HANDS, HANDS[:1] * 100], ids=["different", "twins"])
def test_a_crowd_of_like_games_is_not_compared_pair_by_pair(games, monkeypatch, keys, hands):
    file = everything(*(record(one, **keys(at)) for at, one in enumerate(hands)))
    added = import_file(games, file)
    compared = calls_to(monkeypatch, matching, "relation")
    again = import_file(games, file)
    assert (again.ids, again.fates) == (added.ids, {Fate.KNOWN: 100})
    assert len(compared) < 20 * 100


def test_a_game_played_further_is_found_in_a_crowd(games):
    import_file(games, everything(*(record(one, started="2026-03-14") for one in HANDS)))
    done = import_file(games, read_any(record(*HANDS[50:52], started="2026-03-14")))
    assert (done.ids, done.fates) == ([51], {Fate.UPDATED: 1})


def test_many_rule_sets_of_one_name_are_not_compared_pair_by_pair(games, monkeypatch):
    file = everything(rule_sets=[{"name": "Ours", "points": {"K": cost}} for cost in range(100)])
    folded = calls_to(monkeypatch, rule_sets, "caseless")
    assert import_file(games, file).rule_sets == ["Ours", *(f"Ours ({number})" for number in range(2, 101))]
    assert len(folded) < 20 * 100
    assert import_file(games, file).rule_sets == []
