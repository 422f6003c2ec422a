"""A game under rules that allow extra melds."""

import json

from referee import load_rules
from referee.game.deciding.doubts import doubts
from referee.game.deciding.going_down import went_down
from referee.game.events import Result
from referee.records.json_record import Record, write_record
from referee.rules.files import preset_names
from referee.rules.settings import settings_of, stored_rules
from tests.helpers import hand, played, read_record

RULES = {"extra_melds": True, "contracts": ["S3 S3", "S3 R4"]}


def test_a_game_is_played_to_its_end_and_survives_its_record():
    game = played(
        {"type": "down", "player": "Bob"},
        {"type": "redeal"},
        hand("Ann", Bob="K", Cat=-90),
        {**hand("Ann", Bob="K 7", Cat=-80), "type": "correct", "hand": 1},
        hand("Bob", Ann="A", Cat="3 3"),
        rules=RULES,
    )
    assert game.over
    assert [(player.made, player.total) for player in game.players] == [(2, 15), (2, 15), (1, 90)]
    written = write_record(Record(game))
    assert json.loads(written)["rules"]["extra_melds"] is True
    assert read_record(written.encode()).game == game


def test_extra_melds_only_shrink_a_hand_so_the_same_counts_are_certain():
    game = played(rules=RULES)
    bob = game.players[1]
    assert went_down(game, bob, Result(False, points=5)) is True
    assert not doubts(game, bob, Result(True, points=5))
    assert went_down(game, bob, Result(True, points=355)) is False
    assert "7 cards at most" in doubts(game, bob, Result(True, points=355))[0]


def test_no_preset_has_extra_melds_and_nor_do_rules_stored_without_the_key():
    assert not any(load_rules(name).extra_melds for name in preset_names())
    stored = settings_of(load_rules("dummy"))
    del stored["extra_melds"]
    assert stored_rules(stored) == load_rules("dummy")


def test_a_rules_file_can_allow_them(tmp_path):
    path = tmp_path / "ours.toml"
    path.write_text("extra_melds = true")
    assert load_rules(str(path)).extra_melds
