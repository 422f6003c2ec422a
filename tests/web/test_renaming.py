"""Renaming a player in every game."""

import pytest

from referee import RefereeError
from referee.store import lists, renaming
from tests.helpers import hand, record, store_record
from tests.web.client import fields_in, words

PATH = "/standings/rename?name=Grandma"


@pytest.fixture
def add_game(tmp_path):
    def add(name, day, over=True):
        events = [hand(name, Bob=5), *[{"type": "end"}] * over]
        store_record(tmp_path, record(*events, players=[name, "Bob"], started=f"2025-03-0{day}T12:00Z"))

    return add


@pytest.fixture
def family(client, add_game):
    add_game("Grandma", 1)
    add_game("Grandma Rose", 2)
    add_game("grandma", 3, over=False)
    return client


def games(client):
    store = client.app.extensions["referee"].games.store
    return [(game.summary.names[0], game.played) for game in reversed(lists.recent(store, "all"))]


def confirm(client, preview, path=PATH):
    return client.http.post(path, data=fields_in(preview.text), follow_redirects=True)


def test_two_names_are_joined_after_a_preview_and_no_game_moves_in_time(family):
    stored, before = family.stored(), games(family)
    preview = family.post(PATH, player="grandma rose")
    assert "Grandma becomes Grandma Rose in 1 game" in words(preview) and "with 2 games" in words(preview)
    assert "also changes in 1 game that the standings leave out" in words(preview)
    assert family.stored() == stored
    assert "Games 2 Wins 2" in words(confirm(family, preview))
    assert games(family) == [("Grandma Rose", played) for _, played in before]


def test_a_game_that_was_deleted_at_the_time_comes_back_with_the_new_name(family):
    family.post("/games/3/delete", family.guard("/games/3/delete"))
    confirm(family, family.post(PATH, player="Gran"))
    family.post("/games/3/restore", family.guard("/games/3/delete"))
    assert [name for name, _ in games(family)] == ["Gran", "Grandma Rose", "Gran"]


def test_only_the_letter_case_can_change(family):
    confirm(family, family.post(PATH, player="Grandma"))
    assert [name for name, _ in games(family)] == ["Grandma", "Grandma Rose", "Grandma"]


@pytest.mark.parametrize(
    ("path", "name", "message"),
    [
        (PATH, "bob", "Grandma and Bob both played in 2 games"),
        (PATH, " ", "needs a name"),
        (PATH, "x" * 41, "40 characters at most"),
        ("/standings/rename?name=Bob", "Bob", "their name already"),
        ("/standings/rename?name=Zed", "Rose", "No game has a player called “Zed”"),
    ],
)
def test_a_refusal_keeps_what_was_typed(family, path, name, message):
    stored, refused = family.stored(), family.post(path, player=name)
    assert refused.status_code in (409, 422) and message in words(refused)
    assert fields_in(refused.text)["player"] == [name] and family.stored() == stored


@pytest.mark.parametrize("newcomer", ["Grandma", "Gran"])
def test_a_stale_preview_renames_nobody(family, add_game, newcomer):
    preview = family.post(PATH, player="Gran")
    add_game(newcomer, 4)
    stored, refused = family.stored(), confirm(family, preview)
    assert refused.status_code == 409 and "games have changed" in words(refused)
    assert family.stored() == stored


def test_a_form_sent_again_changes_nothing_even_once_the_name_is_back(family):
    preview, back = family.post(PATH, player="Gran"), "/standings/rename?name=Gran"
    assert [confirm(family, preview).status_code for _ in range(2)] == [200, 200]
    confirm(family, family.post(back, player="Grandma"), back)
    stored = family.stored()
    confirm(family, preview)
    assert family.stored() == stored and games(family)[0][0] == "Grandma"


def test_if_one_game_refuses_none_is_renamed(family, monkeypatch):
    allowed = renaming.allowed

    def refuse_the_oldest(log, *rest):
        if log.id == 1:
            raise RefereeError("This game is full.")
        return allowed(log, *rest)

    monkeypatch.setattr(renaming, "allowed", refuse_the_oldest)
    stored = family.stored()
    assert "This game is full" in words(confirm(family, family.post(PATH, player="Gran")))
    assert family.stored() == stored and "grandma" in family.read("/games/3")


def test_a_finished_game_does_not_date_it_by_a_hand_that_was_never_played(family):
    confirm(family, family.post(PATH, player="Rose"))
    assert "After hand 1. Grandma was renamed Rose." in family.read("/games/1/summary")
    assert "After hand 1: Grandma was renamed Rose." in family.read("/games/1/log")
    assert "Hand 2. grandma was renamed Rose." in family.read("/games/3/summary")
