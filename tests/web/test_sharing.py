"""Game over's wins in the year, and what is shared."""

import html
import re
import time
from datetime import date
from xml.etree import ElementTree

import pytest

from tests.browser.tour import EIGHT, NOTED
from tests.helpers import evening, hand, record, store_record

END = {"type": "end"}


def win(folder, when, winner="Ann", *, ending=(END,), other=-20):
    events = [hand(winner, Zed=other), *ending]
    return store_record(folder, record(*events, players=(winner, "Zed"), started=when, played=when))


def picture(client, query=""):
    svg = ElementTree.fromstring(client.get(f"/games/1/picture.svg?{query}").data)
    texts = [one.text for one in svg.iter("{http://www.w3.org/2000/svg}text")]
    return int(svg.get("width")), int(svg.get("height")), texts


def message(client):
    return html.unescape(
        re.search(r'id="message"[^>]*>(.*?)</p>', client.get("/games/1/share").text, re.S)[1]
    )


def test_wins_are_counted_by_name_up_to_that_game(client, tmp_path):
    win(tmp_path, "2019-06-01T12:00Z")
    first = win(tmp_path, "2020-02-01T12:00Z", "ANN")
    win(tmp_path, "2020-03-01T12:00Z", "Bob")
    win(tmp_path, "2020-04-01T12:00Z", ending=())
    unscored = store_record(tmp_path, record(END, started="2020-04-02T12:00Z"))
    assert "🏆" not in client.read(f"/games/{unscored}/share")
    deleted = win(tmp_path, "2020-05-01T12:00Z")
    client.post(f"/games/{deleted}/delete", client.guard(f"/games/{deleted}/delete"))
    later = win(tmp_path, "2020-08-01T12:00Z")
    shared = win(tmp_path, "2020-06-01T12:00Z", other=0)
    assert client.read(f"/games/{first}/highlights") == ""
    assert client.read(f"/games/{shared}/highlights") == "Another one Ann’s second win of 2020"
    assert client.read(f"/games/{later}/highlights") == "Another one Ann’s third win of 2020"
    assert "third win" in client.read(f"/games/{later}/share")


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="The time zone cannot be changed here.")
def test_the_year_is_the_local_one(client, tmp_path):
    games = [win(tmp_path, when) for when in ("2019-12-31T10:00Z", "2019-12-31T16:00Z", "2020-01-02T12:00Z")]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "JST-9")
        time.tzset()
        told = [client.read(f"/games/{id_}/highlights") for id_ in games]
    time.tzset()
    assert told == ["", "", "Another one Ann’s second win of 2020"]


def test_game_over_itself_reads_no_other_game(client, tmp_path):
    win(tmp_path, f"{date.today()}T00:00")
    last = win(tmp_path, f"{date.today()}T00:01")
    assert "second win" not in client.read(f"/games/{last}")
    assert "Ann’s second win this year" in client.read(f"/games/{last}/highlights")


def test_the_text_and_the_picture_carry_the_note_and_the_result(client, tmp_path):
    hands = [hand("Ann", Bob=-30, Cat=-60), hand("Ann", Bob=5, Cat=-10), END]
    store_record(tmp_path, record(*hands, rules="liverpool", started="2020-06-15T12:00Z"))
    assert "Note and date" in client.read()
    client.post("/games/1/note", note="Tea at Rose’s")
    assert "Tea at Rose’s" in client.read()
    assert message(client).split("\n\n") == [
        "Tea at Rose’s\nLiverpool Rummy · 15 June 2020",
        "🏆 Ann wins!\nBy 35 points over Bob. Ended early, after 2 hands.",
        "1. Ann: 0 points\n2. Bob: 35 points\n3. Cat: 70 points",
        "• Ann went out in both hands\n• Cat took 60 points in hand 1",
    ]
    for query in ("", "what=sheet"):
        assert {"Ann wins", "Tea at Rose’s", "35", "70"} <= set(picture(client, query)[2])


@pytest.mark.parametrize(
    ("winner", "last", "bold", "line"),
    [
        ("first-finisher", hand("Ann", Bob=90, Cat=-5), ["2", "1", "0"], "2. Bob: 1 contract (160 points)"),
        ("lowest-total", hand("Ann", Bob=90, Cat=-5), ["0", "65", "160"], "3. Bob: 160 points (1 contract)"),
        ("first-finisher", hand("Bob", Ann=-8, Cat=5), ["8", "65", "70"], "3. Bob: 70 points (1 contract)"),
    ],
)
def test_the_bold_figure_is_the_one_that_decides_the_order(client, tmp_path, winner, last, bold, line):
    store_record(tmp_path, record(hand("Ann", Bob=-70, Cat=-60), last, END, rules={"winner": winner}))
    for screen in ("", "/summary"):
        assert re.findall(r'class="figure">(\d+)', client.get(f"/games/1{screen}").text) == bold
    svg = ElementTree.fromstring(client.get("/games/1/picture.svg").data)
    on_the_right = svg.findall(".//{*}text[@text-anchor='end'][@font-weight='700']")
    assert [one.text for one in on_the_right] == bold
    assert line in message(client)


def test_someone_who_left_has_no_figure_in_the_ranking(client, tmp_path):
    store_record(tmp_path, record(hand("Ann", Bob=5, Cat=-60), {"type": "leave", "player": "Bob"}, END))
    assert "Cat 60 points 0 contracts – Bob Left, with 5 points" in client.read()
    assert "– Bob: left, with 5 points" in message(client)


def test_the_margin_in_contracts_is_in_plain_words(client, tmp_path):
    start = {"Ann": {"contract": 12}, "Bob": {"contract": 11}}
    store_record(tmp_path, record(hand("Ann", Bob=5, Cat=-60), start=start))
    assert "Ann wins Ann finished all 12; Bob made 11." in client.read()


def test_names_stay_text(client, tmp_path):
    names = ("<b>&amp;</b>", "美咲 🎉", "ليلى", "A\uffffB")
    store_record(tmp_path, record(*evening(3, names), END, players=names))
    for query in ("", "what=sheet"):
        assert {*names[:3], "AB"} <= set(picture(client, query)[2])
    assert "<b>&" not in client.get("/games/1/share").text
    assert "\u200eليلى\u200e: " in message(client)


def test_the_sheet_shows_extras_and_adjustments(client, tmp_path):
    doubled = hand("Ann", Bob=10, Cat=-95) | {"extras": {"Ann": ["Down and out"], "Cat": ["Penalty"]}}
    store_record(tmp_path, record(doubled, NOTED[0], rules="kalooki"))
    assert {"Down and out", "95 × 2", "Penalty +50", "bonus −50", "240"} <= set(
        picture(client, "what=sheet")[2]
    )


@pytest.mark.parametrize("players", [EIGHT[:2], EIGHT])
def test_a_long_sheet_comes_in_parts_that_a_phone_can_draw(client, tmp_path, players):
    stuck = hand(None, **dict.fromkeys(players, -5))
    store_record(tmp_path, record(*[stuck] * 150, players=players))
    count = len(re.findall(r"Part \d+", client.read("/games/1/share?what=sheet")))
    pictures = [picture(client, f"what=sheet&part={part}") for part in range(1, count + 1)]
    assert count == 5 and all(max(width, height) <= 4096 for width, height, _ in pictures)
    assert sum(texts.count("+5") for *_, texts in pictures) == 150 * len(players)
    assert ["Total" in texts for *_, texts in pictures] == [False] * 4 + [True]
    assert picture(client, "what=sheet&part=99") == pictures[-1]
