"""The lay-off checker's verdict."""

import pytest


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("contract&meld=5H JK 7H 8H&cards=6H", "Take a joker in exchange. You must play it in this turn."),
        ("contract&meld=5H JK JK 8H&cards=6H 7H", "You must play them in this turn."),
        ("shanghai&meld=7 7 JK&cards=7", "take a joker in exchange. You must play it in this turn."),
        ("kalooki&meld=5H JK 7H 8H&cards=6H", "It stays on the table, as a 9 of hearts."),
        ("kalooki&meld=JH JK KH AH&cards=QH", "It stays on the table, as a 10 of hearts."),
    ],
)
def test_a_swap_says_what_becomes_of_the_wild(client, query, said):
    assert said in client.read(f"/check/add?rules={query}")


def test_a_plain_lay_off_frees_no_wild(client):
    said = client.read("/check/add?rules=contract&meld=5H JK 7H 8H&cards=9H")
    assert "Yes" in said and "must play" not in said


@pytest.mark.parametrize("cards", ["", "&cards=7"])
def test_a_wild_is_said_to_stay_just_once(client, cards):
    assert client.read(f"/check/add?meld=5 6 JK 8{cards}").count("stands for a 7, and stays there") == 1
