"""Forms give every error at once, beside its field, and submit what their page states."""

import html
import io
import re

import pytest

from tests.helpers import hand, record, store_record
from tests.web.client import fields_on, words


def errors(response):
    assert response.status_code == 422
    found = re.findall(r'<p class="fault" id="([\w-]+)-error"[^>]*>(.*?)</p>', response.text, re.DOTALL)
    return {field: html.unescape(text.strip()) for field, text in found}


def test_a_new_game_gives_every_error(client):
    fields = {"seats-0-total": "x", "seats-1-contract": 13, "paper": "y"}
    names = {"seats-0-player": "Ann", "seats-1-player": "ANN", "seats-2-player": "C" * 41}
    found = errors(client.post("/new", fields_on(client, "/new") | names | fields))
    assert found.keys() == {
        "seats-0-total",
        "seats-1-contract",
        "seats-1-player",
        "seats-2-player",
    }
    assert "from 1 to 12" in found["seats-1-contract"] and "already a player" in found["seats-1-player"]


def test_paper_figures_are_read_only_while_they_are_on_show(client):
    client.start("Ann", "Bob", **{"seats-0-total": "x", "seats-1-total": 50})
    assert client.totals == [0, 0]
    said = words(client.start("Ann", "Bob", paper="y", **{"seats-0-total": "1,215", "seats-5-total": "x"}))
    assert "Ann Deals 1215 points" in said


def test_a_penalty_and_a_newcomer_give_every_error(table):
    assert errors(table.post("/games/1/adjust", sign=1, points="x", reason=" ")).keys() == {
        "player",
        "points",
        "reason",
    }
    joined = table.post("/games/1/players/join", player="bob", contract=1, points="", seat=1)
    assert errors(joined).keys() == {"player", "points"}


def test_a_newcomer_sent_twice_does_not_clash_with_themselves(table):
    form = table.guard() | {"player": "Dee", "contract": 1, "points": 0, "seat": 4}
    assert [table.post("/games/1/players/join", form).status_code for _ in range(2)] == [200, 200]
    assert len(table.game.players) == 4


def test_the_rules_form_gives_every_error(client):
    form = fields_on(client, "/rules/edit")
    found = errors(client.post("/rules/edit", form | {"deal": "x", "contracts-2-melds": "S", "points-A": -1}))
    assert found.keys() == {"deal", "contracts-2-melds", "points-A"}
    found = errors(client.post("/rules/edit", form | {"deal": 60, "ace": "low", "contracts-2-melds": "R14"}))
    assert found.keys() == {"deal", "contracts-2-melds"}
    assert errors(client.post("/rules/edit", form | {"contracts-1-deal": 9})).keys() == {"contracts-1-deal"}
    assert errors(client.post("/rules/edit", form | {"title": "May I?"})).keys() == {"title"}


def test_a_count_for_the_player_who_went_out_is_never_dropped_in_silence(client, tmp_path):
    store_record(tmp_path, record(hand("Ann", Bob=5, Cat=5)))
    form = fields_on(client, "/games/1/sheet/1")
    found = errors(client.post("/games/1/sheet/1", form | {"p0-cards": "K", "p2-total": "5+x"}))
    assert found.keys() == {"p0-cards", "p2-total"} and "Ann is marked as out" in found["p0-cards"]
    assert errors(client.post("/games/1/sheet/1", form | {"p0-made": "no"})).keys() == {"p0-made"}
    client.post("/games/1/sheet/1", form | {"out": 1, "p0-cards": "K", "p0-made": "yes"}, confirm="")
    assert client.totals == [10, 0, 5]


def test_a_new_game_states_the_card_values_and_has_no_fields_for_them(client):
    assert "aces cost 15; 2s and jokers cost 50" in client.read("/new")
    assert [name for name in fields_on(client, "/new") if name.startswith("points")] == []


def test_a_game_never_starts_under_rules_that_its_page_did_not_state(client):
    def save(text):
        client.post("/rules", file=(io.BytesIO(b'name = "Ours"\n' + text), "upload"), replace="on")

    save(b"deal = 9")
    form = fields_on(client, "/new?rules=saved-1") | {
        "rules": "saved-1",
        "seats-0-player": "Ann",
        "seats-1-player": "Bob",
    }
    save(b"[points]\n2 = 20")
    refused = client.post("/new", form)
    assert refused.status_code == 409 and "2s cost 20" in words(refused) and 'value="Ann"' in refused.text


def test_a_new_game_states_and_keeps_values_by_colour(client):
    assert "red aces cost 1;" in client.read("/new?rules=kalooki")
    form = fields_on(client, "/new?rules=kalooki") | {"rules": "kalooki"}
    client.post("/new", form | {"seats-0-player": "Ann", "seats-1-player": "Bob"})
    assert (client.game.rules.points["red A"], client.game.rules.points["K"]) == (1, 10)


def test_a_name_that_cannot_be_seen_is_refused(table):
    blank, fields = "\u3164\u2800", {"contract": 1, "points": 0, "seat": 1}
    assert "can be seen" in errors(table.start("Ann", "Bob", blank))["seats-2-player"]
    for path in ("/games/1/players/join", "/games/1/players/0"):
        assert "can be seen" in errors(table.post(path, player=blank, **fields))["player"]
    assert "can be seen" in words(table.post("/rules/edit", fields_on(table, "/rules/edit"), title=blank))


@pytest.mark.parametrize(
    "number", ["-²", "-①", "-" + "9" * 5000, "x²", "-٣"], ids=lambda text: ascii(text[:3])
)
def test_a_row_with_no_plain_number_is_passed_over(client, number):
    odd = {f"{rows}{number}-player": "Eve" for rows in ("seats", "contracts", "extras", "notes")}
    client.start("Ann", "Bob", **odd)
    assert [player.name for player in client.game.players] == ["Ann", "Bob"]
    for path in ("/rules/edit", "/games/1/rules"):
        assert client.post(path, fields_on(client, path) | odd, deal=9).status_code == 200
    assert client.get("/rules/readings", query_string=fields_on(client, "/new") | odd).status_code == 200


def test_a_record_may_be_larger_than_a_form(client):
    client.post("/import", file=(io.BytesIO(record() + b" " * 2_200_000), "game.json"))
    assert len(client.game.players) == 3


@pytest.mark.parametrize(
    ("path", "field", "others", "message"),
    [
        ("/new", "seats-0-player", {"seats-1-player": "Bob"}, "that can be seen"),
        ("/games/1/players/join", "player", {}, "that can be seen"),
        ("/games/1/players/1", "player", {}, "that can be seen"),
        ("/standings/rename?name=Ann", "player", {"previewed": ""}, "that can be seen"),
        ("/rules/edit", "title", {}, "that can be seen"),
        ("/games/1/rules", "title", {"confirm": ""}, "that can be seen"),
        ("/games/1/our-rule", "title", {"text": "Never."}, "Say what the rule is about"),
        ("/games/1/our-rule", "text", {"title": "Peeking"}, "Say what the table decided"),
        ("/games/1/rulings/table-decides", "reason", {}, "Say what the table decided"),
        ("/games/1/adjust", "reason", {"player": 0, "points": 5}, "Give a reason"),
    ],
)
def test_no_form_takes_a_name_or_required_words_that_cannot_be_seen(table, path, field, others, message):
    before = table.stored()
    refused = table.post(path, fields_on(table, path) | others | {field: "\u3164"})
    assert refused.status_code == 422 and message in words(refused)
    assert table.stored() == before
