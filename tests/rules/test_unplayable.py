"""Rules that no table could play are refused in the same words by the form and by a rules file."""

import io

import pytest

from referee.rules.files import rules_from
from referee.rules.unplayable import why_out_of_reach
from tests.web.client import fields_on, words

EDIT = "/rules/edit?rules=liverpool"
CLASH = "The cut bonus is already “Exact cut”. Give the extra another name."


def extras(*names):
    fields = {}
    for at, name in enumerate(names):
        fields |= {f"extras-{at}-title": name, f"extras-{at}-who": "anyone", f"extras-{at}-times": 1}
    return fields


@pytest.mark.parametrize("names", [["Exact cut"], ["Blind", "EXACT  CUT"], ["Exact cut", "Blind", "Blind"]])
def test_the_form_refuses_an_extra_with_the_name_of_the_cut_bonus(client, names):
    before = client.stored()
    refused = client.post(EDIT, fields_on(client, EDIT) | extras(*names))
    assert refused.status_code == 422 and CLASH in words(refused)
    assert client.stored() == before


def test_so_does_a_change_of_rules_in_a_game(client):
    client.start("Ann", "Bob", rules="liverpool")
    refused = client.post("/games/1/rules", fields_on(client, "/games/1/rules") | extras("Exact cut"))
    assert refused.status_code == 422 and CLASH in words(refused)


def test_so_does_an_uploaded_file(client):
    toml = b'name = "Ours"\nbased_on = "liverpool"\n[[extras]]\nname = "Exact cut"'
    refused = client.post("/rules", file=(io.BytesIO(toml), "ours.toml"))
    assert refused.status_code == 422 and CLASH in words(refused)


def test_the_name_is_free_where_there_is_no_cut_bonus(client):
    saved = client.post(EDIT, fields_on(client, EDIT) | extras("Exact cut") | {"cut_bonus": ""})
    assert "Saved as “Our Liverpool Rummy”" in words(saved)


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"deal": 7}, None),
        ({"deal": 6}, "it takes 8 cards, and a hand holds 7 at most"),
        (
            {"deal": 7, "final_discard": "required"},
            "it takes 8 cards and a discard, and a hand holds 8 at most",
        ),
        ({"deal": 7, "final_discard": "required", "all_at_once": [1]}, None),
        ({"deal": 3, "buys": 2, "buy_cards": 1}, None),
        ({"deal": 2, "buys": 2, "buy_cards": 1}, "it takes 8 cards, and a hand holds 7 at most"),
        ({"deal": 1, "buys": "any"}, None),
        ({"deal": 8, "all_at_once": [1]}, None),
        (
            {"deal": 8, "all_at_once": [1], "longer_melds": False},
            "it takes exactly 8 cards, and must use a whole hand of 9",
        ),
        ({"deal": 1, "contracts": [{"text": "All evens"}]}, None),
    ],
)
def test_a_contract_is_out_of_reach_if_no_hand_is_the_right_size(settings, reason):
    rules = rules_from({"contracts": ["R4 R4"]} | settings)
    assert why_out_of_reach(rules.contracts[0], rules) == reason
