"""What the table screen, the board and a player's page say."""

import re

import pytest

from tests.helpers import hand, record, store_record
from tests.web.client import words

BOTH = pytest.mark.parametrize("page", ["/games/1", "/games/1/board"])


def tracks(client, page):
    rows = re.findall(r'class="track".*?</span>', client.get(page).text, re.S)
    return [" ".join(re.findall(r'<i class="(\w+)"', row)) for row in rows]


@BOTH
def test_each_row_has_its_last_hand_and_its_track(client, tmp_path, page):
    moved = {"type": "contract", "player": "Dee", "contract": 3}
    rules, players = {"contracts": ["S3", "R4", "S4"]}, ("Ann", "Bob", "Cat", "Dee")
    store_record(tmp_path, record(hand("Ann", Bob=35, Cat=-80, Dee=5), moved, rules=rules, players=players))
    said = client.read(page)
    for line in ("Out, moves up to 2", "+35, moves up to 2", "+80, stays on 1", "+5, now on 3", "Bob Deals"):
        assert line in said
    assert "Dee is on the last contract" in said and "Jokers and 2s are wild" in said
    assert tracks(client, page) == ["made now ahead", "made now ahead", "now ahead ahead", "made made now"]


@BOTH
def test_when_all_move_on_a_track_shows_the_misses_and_the_hands_own_wilds(client, tmp_path, page):
    rules = {"progress": "together", "contracts": ["S3", "R4"], "contract": {"2": {"wild": ["4"]}}}
    store_record(tmp_path, record(hand("Ann", Bob=35, Cat=-80), rules=rules))
    said = client.read(page)
    for line in ("Hand 2 of 2", "Out in hand 1", "+80, missed", "This is the last hand", "4s are wild"):
        assert line in said
    assert tracks(client, page) == ["made now", "made now", "missed now"]


def test_a_colour_stays_with_a_player_who_changes_seats(client, tmp_path):
    store_record(tmp_path, record({"type": "move", "player": "Cat", "seat": 1}))
    assert re.findall(r'<li class="(hue-\d)', client.get("/games/1").text) == ["hue-2", "hue-0", "hue-1"]


def buttons(client, page):
    found = re.findall(r"<button.*?</button>", client.get(page).text, re.S)
    return [" ".join(re.sub("<[^>]+>", "", button).split()) for button in found]


def test_a_row_has_out_and_where_there_is_buying_buy(client, tmp_path):
    store_record(tmp_path, record(players=("Ann", "Bob")))
    store_record(tmp_path, record(players=("Ann", "Bob"), rules="liverpool"))
    assert buttons(client, "/games/1") == ["Out", "Out", "Nobody out"]
    assert buttons(client, "/games/2") == ["Ann: Buy", "Out", "Bob: Buy", "Out", "Nobody out"]


def test_a_row_opens_the_players_page_where_they_go_down(table):
    page = "/games/1/players/1/overview"
    assert f'href="{page}"' in table.get("/games/1").text
    for link in ("check?player=1", "adjust?player=1", "players/1"):
        assert f'href="/games/1/{link}"' in table.get(page).text
    assert buttons(table, page) == ["I’m down"]
    assert "Bob Down" in words(table.post("/games/1/down", player=1))
    assert buttons(table, page) == ["Down"]


@pytest.mark.parametrize(
    ("rules", "lines"),
    [
        ("dummy", ["1st, 35 points ahead of Bob", "2nd, 35 points behind Ann", "3rd, 1 contract behind Ann"]),
        ("contract", ["1st, 35 points ahead of Bob", "2nd, 35 points behind", "3rd, 80 points behind Ann"]),
    ],
)
def test_a_players_page_gives_the_gap_in_whatever_decides_the_order(client, tmp_path, rules, lines):
    store_record(tmp_path, record(hand("Ann", Bob=35, Cat=-80), rules=rules))
    for player, line in enumerate(lines):
        assert line in client.read(f"/games/1/players/{player}/overview")


def test_a_players_page_says_what_comes_next(client, tmp_path):
    store_record(tmp_path, record(hand("Ann", Bob=0, Cat=-80), rules={"contracts": ["S3", "R4"]}))
    ann, _, cat = (client.read(f"/games/1/players/{player}/overview") for player in range(3))
    assert "Run of 4" in ann and "This is the last contract" in ann and "1st, level with Bob" in ann
    assert "Set of 3" in cat and "Next: run of 4" in cat and "behind Ann and Bob" in cat


def test_a_player_who_is_not_playing_has_no_contract_to_make(table):
    table.post("/games/1/players/2", do="leave")
    assert "Left" in table.read("/games/1/players/2/overview")
    assert buttons(table, "/games/1/players/2/overview") == []
    table.post("/games/1/end")
    assert "Next" not in table.read("/games/1/players/0/overview")


def test_a_seated_phone_leads_with_its_own_contract_as_cards(client, tmp_path):
    store_record(tmp_path, record(hand("Ann", Bob=35, Cat=-80), rules={"contracts": ["S3", "R4"]}))
    assert "For example" not in client.get("/games/1").text
    assert "Menu Set of 3 9 ♥ 9 ♠ 9 ♦" in words(client.post("/games/1/seat", player=2))


def test_the_menu_has_six_items_and_the_rest_are_one_tap_further(table):
    def links(page):
        return re.findall(r'href="(/games/1/[^"]*)"', table.get(page).text)

    menu = links("/games/1/menu")
    assert len(menu) == 6
    further = {link for page in [*menu, "/games/1/sheet"] for link in links(page)}
    assert {f"/games/1/{name}" for name in ("rules", "seat", "note", "delete", "summary")} <= further
    table.post("/games/1/end")
    assert {"/games/1/sheet", "/games/1/delete"} <= set(links("/games/1/menu"))


@pytest.mark.parametrize(
    ("buys", "lines"),
    [
        (2, ["No buys left", "1 buy left", "2 buys left"]),
        ("any", ["2 buys", "1 buy", "No buys yet"]),
        (0, []),
    ],
)
def test_the_board_shows_buys(client, tmp_path, buys, lines):
    store_record(tmp_path, record(rules={"buys": buys}))
    for player in (0, 0, 1):
        client.post("/games/1/buy", player=player)
    assert re.findall(r"\w+ buys?(?: left| yet)?", client.read("/games/1/board")) == lines


@pytest.mark.parametrize(
    ("buys", "labels"), [(3, ["Ann: Buy 2 left", "Bob: Buy 3 left"]), ("any", ["Ann: Buy ×1", "Bob: Buy"])]
)
def test_a_player_who_is_down_is_not_said_to_have_used_up_their_buys(client, tmp_path, buys, labels):
    events = {"type": "buy", "player": "Ann"}, {"type": "down", "player": "Cat"}
    store_record(tmp_path, record(*events, rules={"buys": buys}))
    assert [label for label in buttons(client, "/games/1") if "Buy" in label] == [*labels, "Cat: Buy"]
    assert "No buys left" not in client.read("/games/1/board")


def test_the_board_shows_banners_has_no_form_and_follows_the_rematch(client, tmp_path):
    store_record(tmp_path, record({"type": "ruling", "reason": "Short", "player": "Cat", "off": -2}))
    board = client.get("/games/1/board")
    assert "Cat is 2 short" in words(board) and "<form" not in board.text
    client.post("/games/1/end")
    assert "Game over" in client.read("/games/1/board")
    client.post("/games/1/rematch")
    assert client.get("/games/1/board").request.path == "/games/2/board"


def test_a_phone_is_spared_the_latest_hands_that_it_has_no_room_for(client, tmp_path):
    store_record(tmp_path, record(hand("Ann", Bob=35, Cat=-80)))
    assert "Latest hands" in client.get("/games/1").text
    assert "Latest hands" not in client.get("/games/1", headers={"Small-Screen": "true"}).text
