"""Any run of events: undo restores the state, and the store and the record give back the same game."""

import tempfile
from collections import Counter
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from referee import RefereeError, parse_cards
from referee.game import events as ev
from referee.game.effects import with_figures
from referee.game.fold import fold
from referee.game.log import Undo
from referee.game.reports.summary import summary
from referee.game.roster import Person
from referee.game.verify import verify
from referee.records.csv_sheet import write_csv
from referee.records.json_record import standings
from referee.store import lists
from referee.store.database import Store
from referee.store.exports import export_record
from referee.store.game_rows import append
from referee.store.games import Games
from referee.store.imports import import_file
from referee.wording import of_events, of_games, of_log
from tests.game.examples import example
from tests.helpers import house, played, read_record

NAMES = ["Ann", "Bob", "Zoë", "=1+1", "美咲", "0"]
applied = Counter()


def some_rules(rng):
    return house(
        contracts=["S3", "R4", "S4"][: rng.randint(2, 3)],
        progress=rng.choice(["individual", "together"]),
        winner=rng.choice(["first-finisher", "lowest-total", "all-finish"]),
        points={"K": rng.randint(1, 20)},
    )


def some_hand(rng, seated):
    out = rng.choice([None, *seated])
    counts = [{"points": rng.randrange(100)}, {"cards": tuple(parse_cards("K 7H JK"))}, {"cards": ()}]
    results = {
        id_: ev.Result(rng.random() < 0.4, missing=rng.randrange(2), **rng.choice(counts)) for id_ in seated
    }
    return out, {id_: result for id_, result in results.items() if id_ != out}


def some_event(rng, game):
    who, name = rng.choice(game.players).id, rng.choice(NAMES)
    row = rng.choice(game.rows) if game.rows else None
    events = [
        *[ev.Hand(*some_hand(rng, [player.id for player in game.seated]))] * 5,
        *(
            [ev.Correct(row.number, *some_hand(rng, list(row.cells)), "misheard", rng.random() < 0.5)] * 2
            if row
            else []
        ),
        ev.Ruling(
            "A ruling", ("3.2",), who, rng.randint(-2, 2), rng.randrange(3), who, True, rng.random() < 0.5
        ),
        ev.Join(name) if game.named(name) else with_figures(game, ev.Join(name, seat=rng.choice([None, 1]))),
        ev.Adjust(who, rng.randint(-50, 50), "cut"),
        ev.Carry(who, rng.randint(-50, 50)),
        ev.SetContract(who, rng.randint(1, 3)),
        ev.SetRules(some_rules(rng)),
        ev.Fixed(rng.choice([who, None])),
        ev.Move(who, rng.randint(1, 3)),
        ev.Rename(who, name),
        *[kind(who) for kind in (ev.Down, ev.Buy, ev.Leave, ev.SetDealer)],
        ev.Redeal(),
        ev.End(),
    ]
    listed = {type(event) for event in events} | {ev.Correct, ev.PastResult}  # which is never mixed with play
    events += [example(kind) for kind in ev.TYPES.values() if kind not in listed]
    return rng.choice(events)


class StoredGame(RuleBasedStateMachine):
    """What must hold of a stored game, however it came about."""

    def __init__(self, **settings):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.games = Games(Store(Path(self.folder.name)))
        self.id = self.games.start(played(rules={"contracts": ["S3", "R4", "S4"], **settings}).setup, "token")
        self.history = [self.log]  # after each action in force

    @property
    def log(self):
        return self.games.load(self.id)

    @invariant()
    def every_way_to_the_game_agrees(self):
        game, log, afresh = self.history[-1].game, self.log, Games(self.games.store).load(self.id)
        assert log.game == afresh.game == fold(game.setup, game.events) == game
        assert log.draft == afresh.draft == self.history[-1].draft
        assert lists.recent(self.games.store, "all")[0].summary == summary(game)
        record = read_record(export_record(log))
        if all(event.id is None for event in game.events if isinstance(event, ev.Join)):
            assert record.game == game  # a record has no ids, so it numbers newcomers afresh
        assert (standings(record.game), write_csv(record.game)) == (standings(game), write_csv(game))
        assert import_file(self.games, record).ids == [self.id]

    @invariant()
    def the_roster_agrees_with_the_game(self):
        game, roster = self.log.game, self.log.game.roster
        assert roster.players == tuple(Person(player.id, player.name, player.left) for player in game.players)
        assert roster.starts == {player.id: player.start for player in game.players}
        assert [hand.player_ids for hand in roster.hands] == [set(row.cells) for row in game.rows]
        assert roster.rules == game.rules

    @invariant()
    def it_can_be_told(self):
        game, log = self.log.game, self.log
        assert len(of_log.entry_lines(log)) == len(log.entries)
        assert all([of_games.why(game), write_csv(game), *of_events.remarks(game)])
        assert not log.in_force or of_log.last_action(log)
        assert not game.player(game.dealer).left

    def teardown(self):
        self.games.store.close()
        self.folder.cleanup()


class AnyGame(StoredGame):
    def add(self, change):
        with self.games.store.writing() as db:
            append(db, self.games.read(db, self.id), [change])

    @rule(rng=st.randoms(use_true_random=False))
    def something_happens(self, rng):
        for _ in range(3):
            event = some_event(rng, self.log.game)
            try:
                verify(self.log.game.roster, event)
            except RefereeError:
                continue
            self.add(event)
            applied[type(event)] += 1
            self.history.append(self.log)

    @precondition(lambda self: self.history[1:])
    @rule()
    def undo(self):
        self.add(Undo(self.log.in_force[-1]))
        self.history.pop()


def test_any_game():
    run_state_machine_as_test(AnyGame, settings=settings(max_examples=40, stateful_step_count=16))
    assert set(applied) == set(ev.TYPES.values()) - {ev.PastResult}
