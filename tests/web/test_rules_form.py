"""The house rules form sets every setting, says what it holds, and refuses what cannot be played."""

import html
import re
from dataclasses import replace

import pytest

from referee.base.limits import MAX_EXTRAS
from referee.rules.additions import Extra, Note
from referee.rules.files import parse_rules, preset, preset_names, rules_file, rules_from
from referee.rules.rule_set import SETTINGS
from referee.store import rule_sets
from tests.web.client import fields_in, fields_on, words
from tests.web.test_forms import errors

EDIT = "/rules/edit"
ODD = rules_from(
    {
        "name": "Odd <b>ones</b>",
        "contracts": ["C7", "F5+", {"text": "Three pairs"}, {"text": "<i>all</i> evens"}, "R4+ S3"],
        "all_at_once": [5],
        "contract": {
            "1": {"wild": ["joker", "red 3", "10"], "min_naturals": 0, "adjacent_wilds": True},
            "5": {"wild": [], "wild_limit": "one", "suited_runs": False, "ace": "wrap"},
        },
        "wild": ["black 2", "red Q"],
        "wild_limit": "under-half",
        "min_naturals": 1,
        "swap_wilds": "slide",
        "points": {"red A": 0, "black Q": 40, "wild": 20},
        "ace": "high",
        "progress": "together",
        "winner": "all-finish",
        "last_contract": "out",
        "deal": [7, 8, 9, 9, 11],
        "buys": [0, "any", 2, 2, 1],
        "buy_cards": [0, 1, 1, 1, 2],
        "decks": 3,
        "jokers": 0,
        "final_discard": "required",
        "extras": [
            {"name": "Blind <u>", "who": "out", "points": -25, "times": 3},
            {"name": "Spill", "points": 5},
            {"name": "Glory"},
            {"name": "Out", "who": "out", "points": -10, "always": True},
        ],
        "cut_bonus": 20,
        "missing_card": 0,
        "notes": [
            {"title": "Peeking", "text": "Only </textarea> Gran.", "topic": "take-discard"},
            {"title": "Tea", "text": "The dealer makes it."},
        ],
    }
    | {key: not value for key, value in vars(preset("dummy")).items() if isinstance(value, bool)}
)


def saved(client):
    return parse_rules(client.get("/rules/download?rules=saved-1").data)


def send(client, edits, **more):
    return client.post(EDIT, fields_on(client, EDIT) | edits, **more)


def open_sections(response):
    return re.findall(r'name="open-([a-z]+)" value="y"', response.text)


@pytest.mark.parametrize("name", preset_names())
def test_a_preset_comes_through_unchanged(client, name):
    client.post(f"{EDIT}?rules={name}", fields_on(client, f"{EDIT}?rules={name}"))
    assert saved(client) == replace(preset(name), name=f"Our {preset(name).name}")


def test_every_setting_comes_through_and_text_stays_text(app, client):
    # Buys that differ by hand cannot be for the whole game, so the next test has that setting.
    assert [key for key in SETTINGS if getattr(ODD, key) == getattr(preset("dummy"), key)] == ["buys_per"]
    rule_sets.save(app.extensions["referee"].games.store, ODD, bool)
    page = client.get(f"{EDIT}?rules=saved-1").text
    readings = client.get("/rules/readings", query_string=fields_in(page)).text
    assert not re.search("<b>ones|<i>all|<u>|</textarea> Gran", page + readings)
    client.post(f"{EDIT}?rules=saved-1", fields_in(page), missing_card=1)
    assert rules_file(saved(client)) == rules_file(replace(ODD, missing_card=1))


def wilds_by_hand(usual, *hands):
    return {"wild": usual, "contract": {str(at): {"wild": wild} for at, wild in enumerate(hands, 1)}}


@pytest.mark.parametrize(
    "settings",
    [
        {"buys": 7, "buys_per": "game"},
        {"deal": [9, 9, 9], "buys": [0, 0, 0]},
        wilds_by_hand(["joker", 2], ["joker", 3], ["joker", 2], [4]),
        wilds_by_hand(["joker", 2], ["joker", 2, 3], ["joker", 2, 4, 5]),
        wilds_by_hand(["joker", 2], ["joker"], [], ["red 3", "black K", "A"]),
        wilds_by_hand([2], [3], ["joker", 4], ["joker"]),
        wilds_by_hand(["red 3"], ["red 3", 4], [3]),
        wilds_by_hand(["joker", "red 3"], ["joker", "red 3", 4], ["joker", "red 3", "black 4"]),
        wilds_by_hand([], [3], ["joker"], []),
    ],
)
def test_a_rules_file_comes_through_unchanged(app, client, settings):
    rules = rules_from({"name": "Ours", "contracts": ["S3"] * 3, "progress": "together"} | settings)
    rule_sets.save(app.extensions["referee"].games.store, rules, bool)
    path = f"{EDIT}?rules=saved-1"
    redrawn = client.post(path, fields_on(client, path), row="")
    client.post(path, fields_in(redrawn.text), title="Renamed")
    assert saved(client) == replace(rules, name="Renamed")


def test_a_contract_moves_with_all_that_is_its_own(client):
    path = f"{EDIT}?rules=carioca"
    moved = client.post(path, fields_on(client, path) | {"contracts-8-deal": 13}, row="contracts-up-8")
    assert open_sections(moved) == ["contracts"]
    client.post(path, fields_in(client.post(path, fields_in(moved.text), row="contracts-remove-0").text))
    rules = saved(client)
    assert (str(rules.contracts[6]), rules.deal[6], rules.all_at_once) == ("R13", 13, (7, 9))
    assert rules.contract == {7: {"suited_runs": False}, 9: {"wild_limit": "none"}}


def test_extras_and_notes_are_added_with_no_minus_key_and_blank_ones_are_passed_over(client):
    form = fields_on(client, EDIT)
    for rows in ("extras", "extras", "extras", "notes", "notes"):
        form = fields_in(client.post(EDIT, form, row=f"{rows}-add").text)
    form |= {"extras-0-title": "Blind", "extras-0-points": 25, "cut_bonus": 50}
    form |= {"extras-2-title": "Spill", "extras-2-points": 5, "extras-2-points-sign": "+"}
    client.post(EDIT, form | {"notes-1-title": "Tea", "notes-1-words": "Dealer\r\nmakes it"})
    rules = saved(client)
    assert rules.extras == (Extra("Blind", points=-25), Extra("Spill", points=5))
    assert (rules.notes, rules.cut_bonus) == ((Note("Tea", "Dealer makes it"),), -50)


def test_text_that_is_not_understood_can_be_kept_in_the_tables_own_words(client):
    refused = send(client, {"contracts-0-melds": "All evens"})
    assert "is not a contract" in errors(refused)["contracts-0-melds"]
    assert re.search(r'id="offer-contracts-0">\s*<label.*Keep it in our own words', refused.text)
    client.post(EDIT, fields_in(refused.text) | {"contracts-0-own_words": "y"})
    assert saved(client).contracts[0].text == "All evens"


def test_a_scheme_sets_every_card_but_the_wilds(client):
    client.post(EDIT, fields_in(send(client, {"points-red-K": 1}, row="points-1").text))
    pips = {str(rank): rank for rank in range(3, 11)}
    assert saved(client).points == {"A": 1, "2": 50, **pips, "J": 10, "Q": 10, "K": 10, "JK": 50}


def test_one_tap_makes_the_wilds_climb_and_another_moves_everyone_together(client):
    climbing = send(client, {}, row="wilds-climb")
    assert "only if everyone moves on together" in words(climbing) and "wilds" in open_sections(climbing)
    together = client.post(EDIT, fields_in(climbing.text), row="wilds-together")
    assert "only if everyone" not in words(together)
    client.post(EDIT, fields_in(together.text))
    rules = saved(client)
    ranks = ["3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
    assert [rules.for_contract(one).wild for one in rules.contracts] == [{"JK", rank} for rank in ranks]
    assert (rules.wild, rules.progress, rules.winner) == ({"JK"}, "together", "lowest-total")


def test_one_tap_takes_the_changing_wilds_away(client):
    cleared = send(client, {"contracts-0-wild": "3", "contracts-5-wild": "="}, row="wilds-clear")
    client.post(EDIT, fields_in(cleared.text))
    assert saved(client).contract == {}


@pytest.mark.parametrize(
    ("edits", "wild"),
    [
        ({}, {"JK", "3"}),
        ({"wild": ["2"]}, {"3"}),
        ({"keep_wilds": "y"}, {"JK", "2", "3"}),
        ({"contracts-0-wild": "=JK"}, {"JK"}),
        ({"contracts-0-wild": "="}, set()),
    ],
)
def test_jokers_stay_wild_in_a_hand_unless_the_family_says_otherwise(client, edits, wild):
    send(client, {"progress": "together", "contracts-0-wild": "3"} | edits)
    assert saved(client).contract == {1: {"wild": wild}}


@pytest.mark.parametrize("sent", ["elves", "=elves", "=3,,", "JK"])
def test_wilds_that_are_not_on_offer_are_refused(client, sent):
    edits = {"progress": "together", "contracts-0-wild": sent}
    assert errors(send(client, edits)).keys() == {"contracts-0-wild"}
    assert client.get("/rules/readings", query_string=fields_on(client, EDIT) | edits).status_code == 200


def live(client, kind, edits, path=EDIT):
    """The advice, or the notes on idle controls, that the page is sent as it is filled in, by place."""
    page = client.get("/rules/readings", query_string=fields_on(client, path) | edits).text
    found = re.findall(rf'<div id="{kind}-([\w-]+)" hx-swap-oob="innerHTML">(.*?)</div>', page, re.DOTALL)
    return {place: html.unescape(text) for place, text in found if text}


@pytest.mark.parametrize("name", preset_names())
def test_a_preset_needs_no_advice(client, name):
    assert live(client, "advice", {}, f"{EDIT}?rules={name}") == {}


@pytest.mark.parametrize(
    ("edits", "place", "says"),
    [
        ({"contracts-1-buys": 2, "buys_per": "game", "progress": "together"}, "buys_per", "one number"),
        ({"contracts-0-melds": "", "contracts-1-melds": "a straight flush"}, "contracts-1", "all one suit"),
        ({"contracts-2-melds": "run of 14", "ace": "low"}, "contracts-2", "the longest run has 13"),
        ({"extras-0-title": "Blind", "extras-0-who": "anyone", "extras-0-times": 2}, "extras-0", "went out"),
        ({"deal": 60}, "deal", "too large"),
        ({"wild": ["JK"]}, "points", "2s are never wild, but still cost 50"),
    ],
)
def test_a_rule_that_needs_another_says_so_where_it_is_set(client, edits, place, says):
    advice = live(client, "advice", edits)
    assert advice.keys() == {place} and says in advice[place]
    assert says in words(send(client, edits, row=""))


@pytest.mark.parametrize(("key", "section"), [("wild", "wilds"), ("deal", "deal")])
def test_hands_that_differ_need_everyone_together(client, key, section):
    edits = {f"contracts-1-{key}": "9"}
    assert "Move everyone on together" in live(client, "together", edits)[section]
    assert "Needs a look" in live(client, "says", edits)[section]
    assert live(client, "together", edits | {"progress": "together"}) == {}


@pytest.mark.parametrize("suited", [{"suited_runs": "y"}, {"contracts-0-suited_runs": "yes"}])
def test_a_straight_flush_is_a_run_where_runs_are_suited(client, suited):
    send(client, {"contracts-0-melds": "A straight flush of 5"} | suited)
    assert str(saved(client).contracts[0]) == "R5"


def test_a_deal_too_small_for_a_contract_is_warned_of_and_saved(client):
    advice = live(client, "advice", {"deal": 3})
    assert "Nobody can make contract 1: it takes 6 cards, and a hand holds 4 at most." in advice["deal"]
    assert "it takes 10 cards" in advice["contracts-11"]
    assert "Nobody can make contract 1" in words(send(client, {"deal": 3}))
    assert saved(client).deal == 3


def test_so_is_such_a_change_in_mid_game(table):
    preview = table.post("/games/1/rules", fields_on(table, "/games/1/rules"), deal=3)
    assert preview.status_code == 200 and "Nobody can make contract 1" in words(preview)


def test_controls_that_make_no_difference_are_idle(client):
    assert live(client, "idle", {}).keys() == {"buys_per", "buy_cards", "same_suit_runs", "keep_wilds"}
    edits = {"buys": 1, "suited_runs": "y", "progress": "together", "contracts-0-wild": "3"}
    assert live(client, "idle", edits).keys() == {"last_contract"}
    assert "buy_cards" not in live(client, "idle", {"buy_cards": "x"})


def test_the_readings_follow_what_is_typed(client):
    form = fields_on(client, EDIT) | {"contracts-0-melds": "two books and a run", "deal": "x", "buys": 2}
    said = words(client.get("/rules/readings", query_string=form | {"wild": ["JK", "red 3"]}))
    assert "2 sets of 3 + run of 4" in said and "Jokers and red 3s" in said
    assert said.count("cannot be read") == 1


def test_the_part_of_a_contract_that_is_not_understood_is_named(client):
    typed = {"contracts-0-melds": "Three runs of four---played at once.", "contracts-1-melds": "All evens"}
    said = words(client.get("/rules/readings", query_string=fields_on(client, EDIT) | typed))
    assert "Not understood: “played at once”" in said and said.count("Not understood:") == 1


EXTRA = {"extras-0-title": "Blind", "extras-0-who": "anyone", "extras-0-times": 1}
MANY = {
    f"extras-{at}-{key}": value
    for at in range(MAX_EXTRAS + 1)
    for key, value in (("title", at), ("who", "out"))
}


@pytest.mark.parametrize(
    ("edits", "field", "cause", "section"),
    [
        ({"points-black-Q": "x"}, "points-black-Q", "a black queen", "points"),
        ({"contracts-1-deal": 9, "contracts-2-deal": 8}, "contracts-1-deal", "moves on together", "deal"),
        ({"contracts-1-buys": "lots"}, "contracts-1-buys", "“lots”", "deal"),
        ({"contracts-1-wild": "3"}, "contracts-1-wild", "moves on together", "wilds"),
        ({"contracts-1-melds": "straight flush of 5"}, "contracts-1-melds", "all one suit", "contracts"),
        ({"decks": 99}, "decks", "12", "more pack"),
        ({"min_naturals": "x"}, "min_naturals", "“x”", "more limits"),
        ({"min_naturals": 9, "longer_melds": ""}, "contracts-0-melds", "9 natural cards", "contracts"),
        ({f"contracts-{at}-melds": "" for at in range(12)}, "contracts-0-melds", "at least one", "contracts"),
        (
            {"contracts-0-melds": "x" * 61, "contracts-0-own_words": "y"},
            "contracts-0-melds",
            "60",
            "contracts",
        ),
        (EXTRA | {"extras-0-times": 2}, "extras-0-times", "went out", "extras"),
        (EXTRA | {"extras-0-points": 5000}, "extras-0-points", "1,000", "extras"),
        (EXTRA | {"extras-0-title": "", "extras-0-points": 5}, "extras-0-title", "a name", "extras"),
        (EXTRA | {"extras-1-title": "BLIND", "extras-1-who": "out"}, "extras-1-title", "2 extras", "extras"),
        (MANY, f"extras-{MAX_EXTRAS}-title", "12 of these", "extras"),
        ({"notes-0-title": "Tea"}, "notes-0-words", "Write the rule", "more notes"),
        ({"notes-0-title": "Tea", "notes-0-words": "x" * 401}, "notes-0-words", "400", "more notes"),
    ],
)
def test_a_refusal_is_one_line_beside_its_field_in_an_open_section(client, edits, field, cause, section):
    before = client.stored()
    refused = send(client, edits)
    assert errors(refused).keys() == {field} and cause in errors(refused)[field]
    assert open_sections(refused) == section.split()
    shown = fields_in(refused.text)
    assert [name for name, typed in edits.items() if shown.get(name, [""])[0].strip() != str(typed)] == []
    assert client.stored() == before
