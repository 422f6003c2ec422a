"""What an import costs, and what it does under the write lock. Work is counted, not timed."""

import json
import tracemalloc
from contextlib import closing, contextmanager
from cProfile import Profile

import pytest

from referee.game import events as ev
from referee.records.everything import read_any
from referee.records.import_policy import Fate, Unsettled
from referee.records.json_record import write_record
from referee.store.database import Store
from referee.store.games import Games
from referee.store.imports import import_file
from tests.helpers import hand, read_record, record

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


def work_in(profile):
    """The number of calls to any function at all, which is the same on a busy machine as on an idle one."""
    return sum(function.callcount for function in profile.getstats())


def work_of_import(games, file):
    with Profile() as profile:
        done = import_file(games, file)
    return work_in(profile), done


def work_under_the_lock(games, file, monkeypatch, meanwhile=lambda: None):
    profile = Profile()
    just_before_the_lock(monkeypatch, games.store, lambda: (meanwhile(), profile.enable()))
    try:
        done = import_file(games, file)
    finally:
        profile.disable()
    return work_in(profile), done


def test_under_the_lock_a_hand_costs_only_the_writing_of_its_row(games, monkeypatch):
    """Folding, comparing or writing out a hand each take far more calls than signing and inserting it."""
    work = {}
    for count in (3, 100):
        same, further, new = (f"{name}{count}" for name in ("same", "further", "new"))
        import_file(games, everything(record(*HANDS[:count], id=same), record(*HANDS[:2], id=further)))
        file = everything(*(record(*HANDS[:count], id=id_) for id_ in (same, further, new)))
        work[count], done = work_under_the_lock(games, file, monkeypatch)
        assert done.fates == {Fate.KNOWN: 1, Fate.UPDATED: 1, Fate.ADDED: 1}
    more_rows = 2 * 97
    assert (work[100] - work[3]) / more_rows < 15


def test_play_at_another_table_does_not_hold_an_import_up(games, monkeypatch):
    import_file(games, everything(record(id="other"), record(*HANDS, id="a")))
    file = read_any(record(*HANDS, id="a"))
    whole, _ = work_of_import(games, file)
    locked, done = work_under_the_lock(
        games, file, monkeypatch, lambda: games.act(1, ev.Adjust(0, 5), seen=0)
    )
    assert done.fates == {Fate.KNOWN: 1} and locked < whole / 10


def test_only_the_game_that_has_changed_is_read_under_the_lock(games, monkeypatch):
    file = everything(record(id="changing"), record(*HANDS, id="long"))
    import_file(games, file)
    whole, _ = work_of_import(games, file)
    locked, done = work_under_the_lock(
        games, file, monkeypatch, lambda: games.act(1, ev.Adjust(0, 5), seen=0)
    )
    assert done.fates == {Fate.KNOWN: 2} and locked < whole / 2


def test_a_game_that_moves_on_during_an_import_is_compared_again(games, monkeypatch):
    import_file(games, read_any(record(HANDS[0], id="a")))
    just_before_the_lock(monkeypatch, games.store, lambda: games.act(1, ev.Adjust(0, 5), seen=1))
    with pytest.raises(Unsettled):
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
def test_a_crowd_of_like_games_is_not_compared_pair_by_pair(tmp_path, keys, hands):
    work = {}
    for count in (20, 60):
        file = everything(*(record(one, **keys(at)) for at, one in enumerate(hands[:count])))
        with closing(Store(tmp_path / str(count))) as store:
            added = import_file(Games(store), file)
            work[count], again = work_of_import(Games(store), file)
        assert (again.ids, again.fates) == (added.ids, {Fate.KNOWN: count})
    assert work[60] < 4.5 * work[20]  # pair by pair, three times the games would be nine times the work


def test_a_game_played_further_is_found_in_a_crowd(games):
    import_file(games, everything(*(record(one, started="2026-03-14") for one in HANDS)))
    done = import_file(games, read_any(record(*HANDS[50:52], started="2026-03-14")))
    assert (done.ids, done.fates) == ([51], {Fate.UPDATED: 1})


def test_many_rule_sets_of_one_name_are_not_compared_pair_by_pair(games):
    work = {}
    for name, count in [("Few", 20), ("Ours", 200)]:
        file = everything(rule_sets=[{"name": name, "points": {"K": cost}} for cost in range(count)])
        work[count], done = work_of_import(games, file)
        assert done.rule_sets == [name, *(f"{name} ({number})" for number in range(2, count + 1))]
        assert import_file(games, file).rule_sets == []
    assert work[200] < 11 * work[20]


def test_a_backup_is_never_all_in_memory_as_games(games):
    """Parsed and folded all at once, it would take over ten times its size."""
    one = json.loads(write_record(read_record(record(*HANDS[:25], played="2025-01-01"))))
    data = json.dumps({"format": 1, "games": [one | {"id": f"game{at}"} for at in range(60)]}).encode()
    tracemalloc.start()
    try:
        assert import_file(games, read_any(data)).fates == {Fate.ADDED: 60}
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 6 * len(data)
