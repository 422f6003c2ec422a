import html
import io
import json
import re

import pytest

from tests.helpers import hand, record, store_record
from tests.web.client import fields_on, words


def upload(client, path, data):
    return client.post(path, file=(io.BytesIO(data), "upload"))


def test_a_new_game_skips_blank_rows_and_takes_its_dealer_and_paper_start(client):
    paper = {"paper": "y", "seats-2-contract": "5", "seats-2-total": "120"}
    names = {"seats-0-player": " Ann ", "seats-2-player": "Bob"}
    client.post("/new", fields_on(client, "/") | names | paper | {"dealer": "2"})
    assert [(player.name, player.made, player.total) for player in client.game.players] == [
        ("Ann", 0, 0),
        ("Bob", 4, 120),
    ]
    assert client.game.dealer == 1
    assert "Same players again Ann and Bob" in client.read("/")


@pytest.mark.parametrize(
    ("names", "message"),
    [
        (["Zoë", "ZOË"], "already a player called “ZOË”"),
        (["Zoë"], "2 to 8 players, not 1"),
        (["Zoë", *"ABCDEFGH"], "2 to 8 players, not 9"),
        (["Zoë", "B" * 41], "40 characters"),
    ],
)
def test_a_bad_new_game_keeps_the_names_and_stores_nothing(client, names, message):
    before, response = client.stored(), client.start(*names)
    assert (response.status_code, client.stored()) == (422, before)
    assert message in words(response) and 'value="Zoë"' in response.text


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"mode": "cards", "cards": " , "}, "Blank is not zero"),
        ({"mode": "total", "total": "5+x"}, "“5+x” is not a total"),
        ({"mode": "cards", "cards": "K 11"}, "“11” is not a card"),
    ],
)
def test_a_bad_count_keeps_the_text_and_stores_nothing(table, fields, message):
    table.post("/games/1/out", out="nobody")
    before, response = table.stored(), table.send_row(1, made="yes", **fields)
    assert (response.status_code, table.stored()) == (422, before)
    assert message in words(response) and f'value="{fields[fields["mode"]]}"' in response.text


def test_a_doubt_is_a_question_and_never_a_refusal(table):
    table.post("/games/1/out", out=0)
    assert "No cards add up to 22" in words(table.count(1, 22))
    table.count(1, "20+2", sure="")
    table.count(2, 60, made="no", missing=1)
    table.post("/games/1/hand")
    assert table.totals == [0, 22, 70]


def test_a_count_made_before_a_short_ruling_is_asked_for_again(table):
    table.count_all()
    table.post("/games/1/rulings/wrong-hand", a=[2, 0, 11], headline="Cat is 2 cards short.")
    assert "no count yet for Cat" in words(table.post("/games/1/hand"))
    assert "Is Cat still 2 short?" in words(table.count(2, 70, made="no"))


def test_a_count_made_before_its_player_was_ruled_not_down_is_asked_for_again(table):
    table.count_all()
    table.post("/games/1/rulings/wrong-contract", a=1, headline="Bob is not down.")
    assert "no count yet for Bob" in words(table.post("/games/1/hand"))


def test_nobody_joins_a_hand_that_is_being_scored(table):
    table.count_all()
    response = table.post("/games/1/players/join", player="Dee", contract=1, points=0, seat=1)
    assert "Save it first" in words(response) and 'value="Dee"' in response.text


def test_nobody_leaves_a_finished_game(table):
    table.post("/games/1/end")
    assert "The game is over" in words(table.post("/games/1/players/0", do="leave"))


def test_a_swap_is_offered_on_a_set(client):
    assert "Or swap, and take a joker" in client.read("/check/add?rules=shanghai&meld=7 7 JK&cards=7")


def test_undoing_a_ruling_brings_back_the_counts_it_swept_away(table):
    table.count_all()
    table.post("/games/1/rulings/bad-meld", a=[0, "no", "no"], headline="Ann is not out. Ann is not down.")
    assert "Ann went out" not in table.read()
    table.post("/games/1/undo", fields_on(table, "/games/1") | {"event": table.guard()["seen"]})
    assert "Ann went out. Everyone has counted" in table.read()


def test_an_empty_stock_starts_the_count_and_a_banner_can_be_fixed(table):
    table.post(
        "/games/1/rulings/too-many-drawn", a=[0, "one"], headline="The card goes face up on the stock."
    )
    assert "Bob takes it" in table.read()
    assert "Bob takes it" not in words(table.post("/games/1/fixed", player="stock"))
    response = table.post("/games/1/rulings/stock-ran-out", a=["empty", "no"])
    assert "Nobody went out. Still to count: Ann, Bob and Cat" in words(response)
    assert "Hand 1. The stock ran out" in table.read("/games/1/summary")
    undone = table.post("/games/1/undo", event=3)
    assert "Undone" in words(undone) and "Still to count" not in words(undone)


def test_undoing_a_join_voids_the_counts_made_with_that_player(table):
    table.post("/games/1/players/join", player="Dee", contract=1, points=0, seat=4)
    table.post("/games/1/out", out=3)
    table.count(0, 70, made="no")
    for _ in ("the count", "who went out"):
        table.post("/games/1/undo")
    assert "Ann deals" in words(table.post("/games/1/undo")) and not table.game.events
    table.post("/games/1/players/join", player="Eve", contract=1, points=0, seat=4)
    assert "Still to count: Ann, Cat and Eve" in words(table.post("/games/1/out", out=1))


def test_whatever_is_stored_can_be_loaded(client):
    huge = {"type": "adjust", "player": "Ann", "points": 60_000}
    upload(client, "/import", record(huge, huge, {"type": "join", "player": "Dee"}))
    assert client.totals == [120_000, 0, 0, 99_999]
    response = client.start("İ" + "a" * 39, "Bob", paper="y", **{"seats-0-total": 50})
    assert "Hand 1" in words(response)


def test_a_correction_made_while_counting_can_be_undone(client, tmp_path):
    store_record(tmp_path, record(hand("Ann", Bob=5, Cat=5)))
    client.post("/games/1/out", out=0)
    assert "Ann was marked as out. Undo" in client.read()
    client.post("/games/1/sheet/1", fields_on(client, "/games/1/sheet/1") | {"p1-total": 15}, confirm="")
    assert "Hand 1 was corrected. Undo" in client.read()


def test_buys_run_out(client):
    client.start("Ann", "Bob", rules="shanghai")
    for _ in range(3):
        client.post("/games/1/buy", player=1)
    assert "Bob cannot buy again" in words(client.post("/games/1/buy", player=1))
    assert client.game.received(client.game.player(1)) == 20


def test_players_come_and_go(table):
    table.count_all()
    table.post("/games/1/hand")
    assert fields_on(table, "/games/1/players/join")["points"] == ["70"]
    table.post("/games/1/players/join", player="Dee", contract=2, points=70, seat=2)
    table.post("/games/1/players/1", do="leave")
    table.post("/games/1/players/0", do="rename", player="Annie")
    table.post("/games/1/players/2", do="seat", seat=1)
    table.post("/games/1/players/3", do="contract", contract=7)
    assert [player.name for player in table.game.seated] == ["Cat", "Annie", "Dee"]
    assert "already a player" in words(table.post("/games/1/players/0", do="rename", player="bob"))
    table.post("/games/1/players/1", do="return")
    assert "Bob deals" in words(table.post("/games/1/players/1", do="deal"))
    assert [(player.made, player.total) for player in table.game.seated] == [
        (0, 70),
        (1, 0),
        (6, 70),
        (1, 20),
    ]


def test_deleting_asks_first_and_can_be_undone(table):
    assert "Delete this game?" in table.read("/games/1/delete")
    table.post("/games/1/delete")
    assert "Ann" not in table.read("/games") and "Ann" in table.read("/games?deleted=1")
    assert "has been deleted" in table.read()
    assert "Hand 1" in words(table.post("/games/1/restore"))


def test_past_games_are_paged(client, tmp_path):
    for number in range(21):
        store_record(tmp_path, record(players=[f"P{number}", "Bob"]))
    assert "P20 and" in client.read("/games") and "P0 and" not in client.read("/games")
    assert "P0 and" in client.read("/games?page=2")


def test_importing_never_doubles_a_game(table):
    table.count_all()
    table.post("/games/1/hand")
    exported = table.get("/games/1/export.json").data
    table.post("/games/1/adjust", player=1, sign=1, points=5, reason="late")
    assert upload(table, "/import", exported).request.path == "/games/1"
    other = record(hand("Bob", Ann=5, Cat=5))
    assert [upload(table, "/import", other).request.path for _ in range(2)] == ["/games/2"] * 2
    assert upload(table, "/import", record()).request.path == "/games/3"
    assert table.read("/games").count("Ann, Bob and Cat") == 3
    assert "Event 1" in words(upload(table, "/import", record({"type": "hand"})))


def test_everyone_who_taps_rematch_gets_the_same_game(table):
    table.post("/games/1/end")
    assert [table.post("/games/1/rematch").request.path for _ in range(2)] == ["/games/2"] * 2
    table.post("/games/1/players/0", table.guard(), do="rename", player="Annie")
    assert "Annie" in words(table.post("/games/1/rematch"))
    table.post("/games/3/end")
    assert table.post("/games/1/rematch").request.path == "/games/4"


def test_names_stay_text(client):
    name = '<b x="{0}">\'%s'
    client.start(name, "Bob")
    client.post("/games/1/out", out=1)
    pages = ["", "/hand", "/summary", "/log", "/players/0", "/rulings/miscount?a=0", "/print/cards"]
    for response in [client.get(f"/games/1{path}") for path in pages] + [client.get("/"), client.get("/new")]:
        assert "<b x=" not in response.text and name in html.unescape(response.text)


def test_a_game_keeps_its_own_copy_of_saved_rules(client):
    upload(client, "/rules", 'name = "Zoë"\ndeal = 9'.encode("cp1252"))
    client.start("Ann", "Bob", rules="saved-1")
    assert "already saved" in words(upload(client, "/rules", 'name = "zoë"\ndeal = 8'.encode()))
    path = "/rules/edit?rules=saved-1"
    stale = fields_on(client, path)
    client.post(path, stale, deal=11)
    assert "were changed after" in words(client.post(path, stale, deal=12))
    assert "deal = 11" in client.get("/rules/download?rules=saved-1").text
    client.post("/rules", file=(io.BytesIO('name = "Zoë"\ndeal = 7'.encode()), "upload"), replace="on")
    assert "deal = 7" in client.get("/rules/download?rules=saved-1").text
    client.post("/rules/1/delete")
    assert client.game.rules.deal == 9


def test_changing_the_rules_in_mid_game_shows_the_effect_first(client, tmp_path):
    store_record(tmp_path, record(hand("Ann", Bob="JK", Cat=50)))
    form = fields_on(client, "/games/1/rules") | {"points-JK": "25"}
    assert "Bob: total 50 → 25" in words(client.post("/games/1/rules", form))
    assert client.totals == [0, 50, 50]
    client.post("/games/1/rules", form, confirm="")
    assert client.totals == [0, 25, 50]


def test_a_change_of_contracts_names_the_contract_in_play_and_any_bad_row(table):
    form = fields_on(table, "/games/1/rules")
    assert "Ann: needs run of 5 (was 2 sets of 3)" in words(
        table.post("/games/1/rules", form | {"contracts-0-melds": "R5"})
    )
    assert "Contract 4: A run of 15" in words(
        table.post("/games/1/rules", form | {"contracts-3-melds": "R15"})
    )


def test_a_paper_start_puts_everyone_on_one_contract_when_they_move_together(client):
    def start(*contracts):
        fields = {f"seats-{at}-contract": contract for at, contract in enumerate(contracts)}
        return words(client.start("Ann", "Bob", rules="shanghai", paper="y", **fields))

    assert "same contract" in start(3, 4)
    assert "Contract 4 of 10" in start(4, "")


def test_a_form_never_names_a_file(client, tmp_path):
    (tmp_path / "mine.toml").write_text("deal = 9")
    assert "no preset" in words(client.start("Ann", "Bob", rules=str(tmp_path / "mine.toml")))
    assert "no preset" in client.read(f"/rulings?rules={tmp_path / 'mine.toml'}")


def test_rulings_work_with_no_game_under_the_chosen_rules(client):
    page = client.get("/rulings/wrong-hand?rules=frustration").text
    links = [html.unescape(link) for link in re.findall(r'class="button" href="([^"]+)"', page)]
    assert all(link.startswith("/rulings/") and "rules=frustration" in link for link in links)
    assert "The player should hold 10 cards, and holds 9" in client.read(f"{links[0]}&a=9")


def test_the_manifest_names_icons_that_exist(client):
    with client.get("/static/manifest.json") as response:
        icons = json.loads(response.text)["icons"]
    for icon in icons:
        with client.get(f"/static/{icon['src']}") as response:
            assert response.mimetype == "image/png"


def test_a_large_file_of_everything_is_imported(table):
    file = table.get("/everything.json").data + b" " * 19_000_000
    with upload(table, "/import", file) as response:
        assert "1 game already here." in words(response)
        response.history[0].request.input_stream.close()


def test_home_marks_the_leader_who_need_not_have_the_fewest_points(client, tmp_path):
    store_record(tmp_path, record(hand(None, Ann=-70, Bob=95, Cat=-80)))
    assert re.findall(r'won">\s*<dt>(\w+)', client.get("/").text) == ["Bob"]


@pytest.mark.parametrize("hands", [[], [hand(None, Ann=-70, Bob=-70, Cat=-70)]])
def test_home_marks_nobody_while_everyone_is_level(client, tmp_path, hands):
    store_record(tmp_path, record(*hands))
    assert "Cat" in client.read("/") and ' won"' not in client.get("/").text


@pytest.mark.parametrize(
    ("rules", "said"), [("dummy", "1 of 12 contracts made"), ("liverpool", "1 of 7 contracts played")]
)
def test_a_contract_is_called_made_only_where_the_table_is_asked(client, tmp_path, rules, said):
    store_record(tmp_path, record(hand("Ann", Bob=5, Cat=-80), rules=rules))
    assert f'aria-label="{said}"' in client.get("/games/1/players/0/overview").text


@pytest.mark.parametrize(("cards", "lists"), [("7 7 7 / 8 8 8", 0), ("7 7 7 8 8 8", 1), ("7 7 9 / 8 8 8", 1)])
def test_a_verdict_has_a_list_of_links_only_if_there_are_some(client, cards, lists):
    assert client.get(f"/check?contract=1&cards={cards}").text.count('<ul class="links">') == lists
