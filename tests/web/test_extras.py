"""Extras, the exact cut and coloured cards, as the scoring screens take them."""

from referee.wording.of_revisions import reach_of_new_rules
from tests.helpers import hand, house, record, store_record
from tests.web.client import fields_on, words


def give(client, extra, player, guard=None):
    return client.post("/games/1/hand", guard, give=f"{player} {extra}")


def kalooki(client):
    client.start("Ann", "Bob", "Cat", rules="kalooki")
    client.post("/games/1/out", out=0)
    client.count(1, 20, sure="")
    client.count(2, 70, made="no", sure="")


def test_dummy_rummy_offers_none(client):
    client.start("Ann", "Bob", "Cat")
    client.count_all()
    assert "Extras" not in client.get("/games/1/hand").text


def test_extras_are_shown_saved_and_undone_with_their_hand(client):
    kalooki(client)
    give(client, "Down and out", 0)
    shown = words(give(client, "Penalty", 1))
    assert "Bob 20 × 2 Penalty +50 Went down Didn’t 90" in shown
    client.post("/games/1/hand")
    assert client.totals == [0, 90, 140]
    sheet = client.read("/games/1/sheet")
    assert "Out = 0 Down and out + 90 = 90 20 × 2 Penalty +50 + 140 = 140 70 × 2" in sheet
    client.post("/games/1/undo")
    assert client.totals == [0, 0, 0] and client.read("/games/1/hand") == shown
    client.post("/games/1/hand", take="1 Penalty")
    client.post("/games/1/hand")
    assert client.totals == [0, 40, 140]


def test_a_save_is_refused_if_an_extra_was_given_unseen(client):
    kalooki(client)
    stale = client.guard()
    give(client, "Down and out", 0)
    assert "has just changed" in words(client.post("/games/1/hand", stale))
    assert client.game.rows == ()


def test_an_extra_for_going_out_stays_with_no_one_else(client):
    kalooki(client)
    assert "Bob cannot have “Down and out”" in words(give(client, "Down and out", 1))
    give(client, "Down and out", 0)
    stale = client.guard()
    client.post("/games/1/out", out=1)
    assert "Nothing was changed" in words(give(client, "Penalty", 2, stale))
    client.count(0, 10, sure="")
    client.post("/games/1/hand")
    assert client.totals == [10, 0, 70]


def test_one_player_cuts_and_the_cut_keeps_its_worth(client):
    client.start("Ann", "Bob", rules="liverpool")
    client.post("/games/1/out", out=0)
    client.count(1, 20)
    for player in (1, 0, 0):
        give(client, "Exact cut", player)
    client.post("/games/1/hand")
    client.post("/games/1/rules", fields_on(client, "/games/1/rules") | {"cut_bonus": -25}, confirm="")
    assert (client.game.rules.cut_bonus, client.totals) == (-25, [-50, 20])


def test_a_cut_stored_as_an_adjustment_is_not_offered_again(client, tmp_path):
    cut = {"type": "adjust", "player": "Bob", "points": -50, "reason": "exact cut"}
    store_record(tmp_path, record(cut, hand("Ann", Bob=5, Cat=5), cut, rules="liverpool"))
    client.post("/games/1/out", out=0)
    assert "Bob has −50 for the exact cut" in client.read("/games/1/hand")
    assert "Exact cut" not in client.read("/games/1/hand") + client.read("/games/1/sheet/1")


def test_a_correction_carries_extras_and_can_change_them(client):
    kalooki(client)
    give(client, "Down and out", 0)
    client.post("/games/1/hand")
    page = "/games/1/sheet/1"
    client.post(page, fields_on(client, page) | {"p1-total": 25}, confirm="")
    assert client.totals == [0, 50, 140]
    fields = {key: value for key, value in fields_on(client, page).items() if not key.startswith("extra-")}
    fields[f"extra-{b'Penalty'.hex()}"] = 2
    assert "Ann loses “Down and out”. Cat gets “Penalty”." in words(client.post(page, fields))
    client.post(page, fields, confirm="")
    assert client.totals == [0, 25, 120]


def test_a_bare_ace_gets_a_question_where_its_colour_decides(client):
    kalooki(client)
    count = {"mode": "cards", "made": "yes", "sure": ""}
    asked = client.send_row(1, cards="two aces, red ace, 5", **count)
    assert "How many of the aces are red?" in words(asked)
    client.answer(client.answer(asked, "1"), "It is right")
    client.post("/games/1/hand")
    assert client.totals == [0, 22, 70]
    page = "/games/1/sheet/1"
    refused = client.post(page, fields_on(client, page) | {"p1-cards": "ace"}, confirm="")
    assert "Is the ace red or black?" in words(refused) and client.totals == [0, 22, 70]


def test_a_change_of_extras_is_not_said_to_reach_back():
    extra = [{"name": "Out", "who": "out", "points": -25}]
    for settings in ({"extras": extra}, {"cut_bonus": -50}):
        said = reach_of_new_rules(house(), house(**settings))
        assert "Saved hands keep" in said and "whole game" not in said
    assert "The other changes hold for the whole game" in reach_of_new_rules(
        house(), house(extras=extra, deal=9)
    )
    assert reach_of_new_rules(house(), house(deal=9)).startswith("The new rules hold for the whole game")
