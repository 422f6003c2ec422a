"""Corrections and other changes, made through their pages."""

import json

from tests.helpers import hand, record, store_record
from tests.web.client import fields_on, words

ON_THE_LAST = {"Ann": {"contract": 12, "points": 200}, "Bob": {"contract": 12, "points": 100}}
PENALTY = {"type": "adjust", "player": "Bob", "points": 500}


def correct(client, changes, **fields):
    return client.post("/games/1/sheet/1", fields_on(client, "/games/1/sheet/1") | changes, **fields)


def test_a_correction_that_ends_the_game_sooner_names_the_right_winner(client, tmp_path):
    store_record(
        tmp_path, record(hand(None, Ann=-70, Bob=-70), PENALTY, players=["Ann", "Bob"], start=ON_THE_LAST)
    )
    changes = {"p0-made": "yes", "p1-made": "yes"}
    assert "Bob’s penalty (+500) came after that finish" in words(correct(client, changes))
    assert "Bob wins" in words(correct(client, changes, confirm=""))
    assert json.loads(client.get("/games/1/export.json").data)["events"][-1]["sets_aside"] is True
    assert "(not counted) penalty +500" in client.read("/games/1/sheet")


def test_new_rules_that_end_the_game_sooner_do_the_same(client, tmp_path):
    store_record(
        tmp_path,
        record(hand("Bob", Ann=5), PENALTY, players=["Ann", "Bob"], rules={"contracts": ["S3", "R4"]}),
    )
    form = fields_on(client, "/games/1/rules") | {"contracts-1-melds": ""}
    assert "Bob wins" in words(client.post("/games/1/rules", form, confirm=""))


def test_a_correction_gets_the_questions_that_a_count_would(client, tmp_path):
    store_record(tmp_path, record(hand("Ann", Bob=5, Cat=22)))
    said = words(correct(client, {"p1-made": "no"}))
    assert "A full hand of 13 cards costs at least 65" in said and "It is right: save" in said
    assert "No cards add up to 22" not in said


def test_where_nobody_is_asked_who_went_down_a_new_count_does_not_inherit_the_answer(client, tmp_path):
    store_record(tmp_path, record(hand("Ann", Bob=5, Cat=50), rules="contract"))
    retyped = {"p1-total": 120, "p1-made": []}  # the keypad clears an answer that is no longer certain
    said = words(correct(client, retyped))
    assert "Bob was 5, now 120" in said and "go down" not in said
    correct(client, retyped, confirm="")
    results = client.game.rows[0].hand.results
    assert (results[1].made, results[2].made) == (False, True)  # Cat's count was left alone


def test_paperwork_does_not_change_when_a_game_was_played(client, tmp_path):
    store_record(tmp_path, record(hand("Ann", Bob=5, Cat=5), {"type": "end"}, played="2026-03-14T12:00Z"))
    client.post("/games/1/players/0", player="Annie")
    correct(client, {"p1-total": 15}, confirm="")
    client.post("/games/1/undo")
    assert "Annie wins" in client.read("/games") and 'datetime="2026-03-14"' in client.get("/games").text
    client.post("/games/1/undo")
    client.post("/games/1/undo", sure="")
    assert "Dummy Rummy · 14 March 2026" in client.read("/")


def test_a_carried_total_leads_to_where_it_is_corrected(client, tmp_path):
    store_record(tmp_path, record(hand("Ann", Bob=5, Cat=5), start={"Bob": {"points": 120}}))
    assert '<a href="/games/1/players/1">carried 120</a>' in client.get("/games/1/sheet").text
    assert "Bob’s starting total was corrected to 210" in words(client.post("/games/1/players/1", points=210))
    assert client.totals == [0, 215, 5]


def test_a_ninth_player_is_told_that_the_table_is_full(client):
    client.start(*"ABCDEFGH")
    assert "Add a player" not in client.read("/games/1/players")
    refused = client.post("/games/1/players/join", player="Ivy", contract=1, points=0, seat=9)
    assert "The table is full" in words(refused) and 'value="Ivy"' in refused.text


def test_a_player_who_has_finished_can_be_put_back_on_the_last_contract(client, tmp_path):
    store_record(tmp_path, record(hand("Ann", Bob=-70), players=["Ann", "Bob"], start=ON_THE_LAST))
    assert "Ann was renamed Annie. Undo" in words(
        client.post("/games/1/players/0", player="Annie", contract=13)
    )
    client.post("/games/1/players/0", contract=12)
    assert not client.game.over
