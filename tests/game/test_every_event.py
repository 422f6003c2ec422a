"""What holds of every type of event. A new type is covered here as soon as it is declared."""

from contextlib import closing
from dataclasses import dataclass

import pytest

from referee import RefereeError
from referee.game import events as ev
from referee.game.deciding.decide import decide
from referee.game.log import Log
from referee.records.fields import fields_of
from referee.records.json_record import Record, write_record
from referee.store.database import Store
from referee.store.exports import export_record
from referee.store.games import Games
from referee.store.imports import import_file
from referee.wording import of_log
from tests.game.examples import example, game_before
from tests.helpers import read_record

every_type = pytest.mark.parametrize("kind", ev.TYPES.values(), ids=ev.TYPES)
TRAITS = ("is_play", "changes_scores", "reaches_back", "closes_draft", "is_remarked")


def test_every_class_with_a_tag_is_an_event_and_no_two_share_a_tag():
    declared = [kind for kind in vars(ev).values() if isinstance(kind, type) and hasattr(kind, "tag")]
    assert {kind.__name__ for kind in declared} == {kind.__name__ for kind in ev.TYPES.values()}


@every_type
def test_it_answers_every_trait(kind):
    event = example(kind)
    assert all(isinstance(getattr(event, trait), bool) for trait in TRAITS)


@every_type
def test_it_survives_a_record_and_the_store(kind, tmp_path):
    game = Log(1, game_before(kind)).with_changes([example(kind)]).game
    record = read_record(write_record(Record(game)).encode())
    assert record.game == game and record.game.events[-1] == example(kind)

    with closing(Store(tmp_path)) as store:
        (id_,) = import_file(Games(store), record).ids
    with closing(Store(tmp_path)) as store:
        log = Games(store).load(id_)
    assert log.game == game == read_record(export_record(log)).game
    assert of_log.last_action(log)


@every_type
def test_after_game_over_play_is_refused_and_paperwork_is_taken(kind):
    log, event = Log(1, game_before(kind, {"type": "end"})), example(kind)
    if event.is_play:
        with pytest.raises(RefereeError, match="The game is over"):
            decide(log, event, log.version)
    else:
        assert [type(change) for change in decide(log, event, log.version)] == [kind]


def test_a_field_of_an_unknown_type_is_named():
    @dataclass(frozen=True)
    class Pause:
        minutes: float

    with pytest.raises(TypeError, match=r"Pause\.minutes has the type <class 'float'>"):
        fields_of(Pause)
