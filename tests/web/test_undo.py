"""Undo takes back what the table just did, and says truly what now holds."""

from tests.helpers import hand, record, store_record
from tests.web.client import fields_on, words


def undo(client, **fields):
    return words(client.post("/games/1/undo", **fields))


def correct(client, **changes):
    return client.post("/games/1/sheet/1", fields_on(client, "/games/1/sheet/1") | changes, confirm="")


def test_after_a_wrong_out_undo_takes_back_the_out_alone(table):
    table.post("/games/1/players/join", player="Dee", contract=1, points=0, seat=4)
    table.post("/games/1/out", out=0)
    assert "Undone: Ann was marked as out." in undo(table)
    assert len(table.game.seated) == 4 and "Still to count" not in table.read()


def test_undoing_a_change_of_who_went_out_keeps_the_counts(table):
    table.count_all()
    table.post("/games/1/out", out=1)
    assert "Ann went out. Everyone has counted" in undo(table)
    assert "Ann went out. Still to count: Cat." in undo(table)


def test_counts_come_back_after_undoing_a_leave_and_then_a_hand(table):
    table.count_all()
    table.post("/games/1/hand")
    table.post("/games/1/players/2", do="leave")
    undo(table)
    assert "Ann went out. Everyone has counted" in undo(table)
    table.post("/games/1/hand")
    assert table.totals == [0, 20, 70]


def test_an_imported_hand_comes_back_as_counts(client, tmp_path):
    store_record(tmp_path, record(hand("Ann", Bob="K", Cat=-70)))
    assert "Ann went out. Everyone has counted" in undo(client)
    assert client.counts() == {1: ("K", "yes"), 2: ("70", "no")}
    assert "Ann deals" in undo(client)


def test_cancelling_the_scoring_can_be_undone(table):
    table.count_all()
    assert "Scoring was cancelled. Undo" in words(table.post("/games/1/resume"))
    assert "Scoring was cancelled. It goes on as it was." in undo(table)
    table.post("/games/1/hand")
    assert table.totals == [0, 20, 70]


def test_undoing_a_correction_says_what_holds_again(client, tmp_path):
    store_record(tmp_path, record(hand("Ann", Bob=5, Cat=5)))
    correct(client, **{"p1-total": 15})
    correct(client, **{"p1-total": 25})
    for now in (15, 5):
        counts = f"Bob had {now} (went down), Cat had 5 (went down)"
        said = f"Undone: Hand 1 was corrected. Now: Ann went out, {counts}."
        assert said in undo(client) and said in client.read("/games/1/log")


def test_changes_of_name_and_rules_say_who_and_what(table):
    assert "Cat was renamed Kit. Undo" in words(table.post("/games/1/players/2", player="Kit"))
    changed = table.post("/games/1/rules", fields_on(table, "/games/1/rules") | {"points-2": 20}, confirm="")
    assert "The rules were changed: 2s cost 20, not 50. Undo" in words(changed)
    assert "Now: 2s cost 50, not 20." in undo(table)


def test_a_finished_game_asks_before_it_is_reopened(table):
    table.post("/games/1/end")
    table.post("/games/1/players/2", player="Kit")
    assert "Undone" in undo(table)
    assert "Reopen this finished game?" in undo(table) and table.game.over
    assert "Undone" in undo(table, sure="") and not table.game.over


def test_edits_to_one_player_are_saved_and_undone_together(table):
    form = {"player": "Kit", "contract": 7, "seat": 1, "points": "1,215", "do": "deal"}
    said = words(table.post("/games/1/players/2", **form))
    assert "Cat was renamed Kit. Kit was put on contract 7. Kit moved to seat 1." in said
    kit = table.game.players[0]
    assert (kit.name, kit.made, kit.total, table.game.dealer) == ("Kit", 6, 1215, kit.id)
    assert "Kit leads Kit, Ann and Bob" in table.read("/games")
    undo(table)
    assert not table.game.events and "All level Ann, Bob and Cat" in table.read("/games")


def test_undoing_a_saved_hand_says_so_briefly_and_leaves_its_counts_to_the_log(client, tmp_path):
    store_record(tmp_path, record(hand("Ann", Bob=5, Cat=5), hand("Bob", Ann=15, Cat=-70)))
    said = undo(client)
    assert "Undone: Hand 2 is no longer saved." in said and "Ann had 15" not in said
    assert "Undone: Hand 2: Bob went out, Ann had 15" in client.read("/games/1/log")
