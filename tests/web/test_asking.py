"""Ask the referee."""

import html
import re

import pytest

from referee.laws.book import SITUATIONS
from referee.questions.points import titles
from referee.rules.files import preset_names
from tests.web.client import words


def links(response):
    return [html.unescape(link) for link in re.findall(r'href="([^"]*/rulings/[^"]*)"', response.text)]


def test_every_topic_is_a_plain_link(table):
    for start in ("/rulings", "/games/1/rulings"):
        found = links(table.get(start))
        assert {f"{start}/{topic}" for topic in [*titles(), *SITUATIONS]} <= set(found)
        assert {table.get(link).status_code for link in found} == {200}


def test_a_ruling_from_a_question_that_named_a_player_does_not_ask_who(table):
    link = links(table.get("/games/1/rulings?q=Cat discarded two cards"))[0]
    assert link == "/games/1/rulings/two-discards?a=2" and "Who" not in table.read(link)


def test_what_nothing_covers_is_for_the_table_to_decide(table):
    response = table.get("/games/1/rulings?q=who pays for the pizza")
    assert "The rules don’t cover that" in words(response)
    link = links(response)[0]
    assert "who pays for the pizza" in table.read(link)
    assert "Say what the table decided" in words(table.post(link, reason=" "))
    table.post(link, reason="The <winner> pays")
    assert "Hand 1. The &lt;winner&gt; pays." in " ".join(
        re.sub("</?b>", "", table.get("/games/1/summary").text).split()
    )


@pytest.mark.parametrize("name", preset_names())
def test_how_to_play_explains_the_words_for_the_rules_in_play(client, name):
    page = client.get(f"/rulings/how-to-play?rules={name}")
    assert {"stock", "meld", "down", "lay off"} <= set(re.findall("<dfn>(.*?)</dfn>", page.text))
    assert ("in any suits" in words(page)) == (name in ("dummy", "frustration", "ten-phases"))


def test_how_to_play_is_one_tap_from_the_first_screen(client):
    assert "/rulings/how-to-play" in links(client.get("/"))
    client.start("Ann", "Bob")
    assert "/rulings/how-to-play" in links(client.get("/"))


def test_once_the_hand_has_ended_nobody_is_told_to_keep_drawing(table):
    table.post("/games/1/rulings/wrong-hand", a=["1", "0", "12"])
    assert "Bob is 1 short: draw without discarding" in table.read("/games/1")
    table.post("/games/1/out", out="0")
    page = table.read("/games/1")
    assert "Bob is 1 short" in page and "draw without" not in page


@pytest.mark.parametrize(
    ("rules", "ruling", "said"),
    [
        ("kalooki", "forgot-to-discard?a=no&a=no", "Discard no wild"),
        ("kalooki", "two-discards?a=nothing", "If only one is a wild, take that one"),
        ("carioca", "wrong-hand?", "even one that made a wild slide"),
        ("frustration-14", "stock-ran-out?a=empty&a=no", "unless it is the last, which needs going out"),
        ("frustration-14", "laws?", "The last contract is not made this way"),
    ],
)
def test_a_ruling_minds_the_rules_in_play(client, rules, ruling, said):
    assert said in client.read(f"/rulings/{ruling}&rules={rules}")
    assert said not in client.read(f"/rulings/{ruling}")


def test_under_any_answer_the_table_can_decide_for_itself(table):
    page = table.get("/games/1/rulings?q=can I knock").text
    link = html.unescape(re.search(r'href="([^"]*)">\s*None of these', page)[1])
    assert "The table decides" in table.read(link) and "“can I knock”" in table.read(link)
    outside = table.get("/rulings?q=can I knock").text
    assert re.search(r'href="/our-rule\?q=can\+I\+knock">\s*None of these', outside)


def test_only_a_rule_can_be_made_ours(table):
    assert "Make this our rule" in table.read("/games/1/rulings?q=can I knock")
    for question in ("how many points does Bob have", "is 7 7 7 a set"):
        first_answer = table.read(f"/games/1/rulings?q={question}").partition("Or perhaps")[0]
        assert "Make this our rule" not in first_answer


def test_a_seated_phone_is_answered_about_its_own_player(table):
    table.post("/games/1/seat", player=1)
    assert "Bob is on contract 1" in table.read("/games/1/rulings?q=what contract am I on")
