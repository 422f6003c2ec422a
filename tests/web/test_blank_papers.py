"""Blank score sheets and contract cards."""

import pytest

from referee.store import rule_sets
from tests.helpers import house

# Eight contracts, in which the 3s are wild, then the 4s, and so on.
CHANGING_WILDS = {
    "progress": "together",
    "contracts": ["S3 S3"] * 8,
    "contract": {str(number): {"wild": ["JK", str(number + 2)]} for number in range(1, 9)},
}


def save(client, **settings):
    rule_sets.save(client.app.extensions["referee"].games.store, house(name="Ours", **settings), bool)


@pytest.mark.parametrize(("query", "players"), [("", 3), ("2", 2), ("8", 8), ("1", 3), ("9", 3), ("many", 3)])
def test_papers_are_for_as_many_as_played_last_or_as_are_asked_for(table, query, players):
    assert table.read(f"/print/cards?players={query}").count("Deal 13 each.") == players
    assert f"{players} players use" in table.read(f"/print/sheet?players={query}")


def test_a_games_papers_are_for_its_players(table):
    assert table.read("/games/1/print/cards?players=8").count("Deal 13 each.") == 3


@pytest.mark.parametrize("paper", ["sheet", "cards"])
def test_papers_state_the_deal_and_the_cut_bonus(client, paper):
    save(client, deal=11, cut_bonus=-40)
    said = client.read(f"/print/{paper}")
    assert "Deal 11 each." in said and "An exact cut scores −40." in said
    assert "deal 16" in client.read(f"/print/{paper}?rules=kalooki").lower()


@pytest.mark.parametrize(
    ("path", "copies"),
    [("/print/sheet", 1), ("/print/cards", 2), ("/games/1/contracts", 1), ("/games/1/rulings/laws", 1)],
)
def test_changing_wilds_are_listed_once(client, path, copies):
    save(client, **CHANGING_WILDS)
    client.start("Ann", "Bob")
    said = client.read(path)
    assert [said.count(f"and {rank}s are wild") for rank in range(2, 11)] == [0] + [copies] * 8


def test_the_usual_wilds_are_stated_if_any_contract_has_them(client):
    save(client, progress="together", contract={"1": {"wild": ["JK"]}})
    assert "Jokers and 2s are wild, unless the contract says otherwise." in client.read("/print/sheet")


@pytest.mark.parametrize("paper", ["sheet", "cards"])
def test_papers_state_buys_for_the_game_and_extra_melds(client, paper):
    phrases = ["5 buys for the whole game", "Extra melds may be laid."]
    assert [phrase for phrase in phrases if phrase in client.read(f"/print/{paper}")] == []
    save(client, buys=5, buys_per="game", extra_melds=True)
    assert [phrase for phrase in phrases if phrase in client.read(f"/print/{paper}")] == phrases
