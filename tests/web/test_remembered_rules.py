"""With no game open, screens start from the rules that were last played or saved."""

import pytest

from referee.store import rule_sets
from tests.helpers import house
from tests.store.helpers import sql
from tests.web.client import Client, fields_on, words

SCREENS = ("/rulings/how-to-play", "/check", "/rulings", "/print/sheet", "/print/cards")


def games_of(client):
    return client.app.extensions["referee"].games


def save(client, title, **fields):
    client.post("/rules/edit", fields_on(client, "/rules/edit") | fields, title=title)


def chosen(client):
    return fields_on(client, "/new")["rules"][0]


def same_players_again(client, game=1):
    return client.post(f"/games/{game}/rematch", fields_on(client, "/"))


@pytest.mark.parametrize("path", SCREENS)
def test_a_screen_names_the_rules_last_played_unless_its_address_names_others(client, path):
    assert "Rules: Dummy Rummy" in client.read(path)
    client.start("Ann", "Bob", rules="kalooki")
    assert "Rules: Kalooki" in client.read(path)
    assert "Rules: Carioca" in client.read(f"{path}?rules=carioca")


def test_a_child_is_taught_and_judged_by_the_rules_last_saved(client):
    check = "/check?contract=2&cards=7+7+7+/+3h+4h+5s+6h"
    assert "Not legal" not in client.read(check)
    save(client, "Sunday", suited_runs="y", deal="9")
    assert "Deal 9 each" in client.read("/rulings/how-to-play")
    assert "Not legal" in client.read(check)


def test_the_later_of_playing_and_saving_wins_on_any_phone_and_after_a_restart(client, new_app):
    client.start("Ann", "Bob", rules="kalooki")
    save(client, "Sunday", deal="9")
    save(client, "Monday", deal="8")
    assert chosen(Client(new_app())) == "saved-2"
    assert "The rules you last saved." in client.read("/new")
    client.post("/games/1/down", player=0)
    assert chosen(Client(new_app())) == "kalooki"
    assert "The rules you last played." in client.read("/new")
    assert "The rules you last" not in client.read("/new?rules=dummy")


def test_what_is_deleted_is_forgotten(client):
    client.start("Ann", "Bob", rules="kalooki")
    save(client, "Sunday", deal="9")
    client.post("/rules/1/delete")
    assert chosen(client) == "kalooki"
    assert "no longer here" in client.read("/new?rules=saved-1")
    client.post("/games/1/delete")
    assert chosen(client) == "dummy"


def test_rules_changed_in_a_game_do_not_pass_for_their_preset(table):
    table.post("/games/1/rules", fields_on(table, "/games/1/rules") | {"points-A": 30}, confirm="")
    assert chosen(table) == "game-1" and "aces cost 30" in table.read("/new")
    assert "Rules: Dummy Rummy, as played" in table.read("/check")
    assert "Dummy Rummy Last played Kept only in that game" in table.read("/rules")


@pytest.mark.parametrize("plays_on", [False, True])
@pytest.mark.parametrize("is_new_game", [False, True])
def test_a_rule_kept_for_future_games_is_in_the_next_game(table, plays_on, is_new_game):
    table.post("/games/1/our-rule", title="Tea", text="The dealer makes it.", save="y")
    if plays_on:
        table.post("/games/1/down", player=0)
    assert chosen(table) == "saved-1" and "Your own rules: Tea" in table.read("/new")
    if is_new_game:
        table.start("Dee", "Eve", rules=chosen(table))
    else:
        same_players_again(table)
    assert [note.title for note in games_of(table).load(2).game.rules.notes] == ["Tea"]


def test_the_same_players_play_by_rules_saved_since_their_game(table):
    table.post("/our-rule", title="Tea", text="The dealer makes it.")
    assert "Same players again Ann, Bob and Cat · Our Dummy Rummy" in table.read("/")
    assert "Ann" in words(same_players_again(table))
    assert [note.title for note in games_of(table).load(2).game.rules.notes] == ["Tea"]


def test_imported_rules_and_a_damaged_time_do_not_count_as_saved(client, tmp_path):
    with games_of(client).store.writing() as db:
        rule_sets.add(db, house(name="Theirs"))
    save(client, "Sunday")
    sql(tmp_path, "update rule_sets set saved = x'ff' where id = 2;")
    assert chosen(client) == "dummy"
