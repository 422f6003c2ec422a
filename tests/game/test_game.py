import json

import pytest

from referee import load_rules, parse_cards
from referee.game import events as ev
from referee.game.deciding.doubts import doubts
from referee.records.json_record import standings
from referee.rules.files import preset_names
from referee.wording import of_events, of_games, of_revisions
from tests.helpers import cases, hand, played, read_record

SHORT_GAME = {"contracts": ["S3", "R4"]}


def table(game):
    return {player.name: (player.made, player.total, game.places.get(player.id)) for player in game.players}


def event(kind, player, **keys):
    return {"type": kind, "player": player, **keys}


@pytest.mark.parametrize("case", cases("games"), ids=lambda case: case["why"])
def test_cases(case):
    assert standings(read_record(json.dumps(case["record"]).encode()).game) == case["standings"]


@pytest.mark.parametrize("name", preset_names())
def test_each_preset_plays_to_its_end(name):
    rules = load_rules(name)
    hands = [hand("Ann", Bob="-K", Cat="A")] * len(rules.contracts)
    assert not played(*hands[1:], rules=name).over
    game = played(*hands, rules=name)
    assert [player.name for player in game.winners] == ["Ann"]
    ace = 20 if name in ("carioca", "continental") else 15
    assert [player.total for player in game.players] == [0, 10 * len(hands), ace * len(hands)]
    assert game.rows[-1].cells[1].contract == (len(hands) if rules.together else 1)


def test_the_three_ways_to_win():
    hands = [hand(None, Ann=50, Bob=-5, Cat=-5), hand(None, Ann=50, Bob=5, Cat=-5)]
    assert of_games.headline(played(*hands, rules=SHORT_GAME)) == "Ann wins"
    assert (
        of_games.headline(played(*hands, rules=SHORT_GAME | {"winner": "lowest-total"}))
        == "Bob and Cat share the win"
    )
    all_finish = SHORT_GAME | {"winner": "all-finish"}
    hands += [hand("Cat", Ann=-500, Bob=95)]
    assert not played(*hands, rules=all_finish).over
    game = played(*hands, hand("Bob", Ann=5, Cat=100), rules=all_finish)
    assert (game.over, table(game)) == (True, {"Ann": (2, 100, 1), "Bob": (2, 105, 2), "Cat": (2, 110, 3)})


def test_a_joiner_keeps_their_starting_figures_through_a_correction():
    first = hand("Ann", Bob=5, Cat=-70)
    game = played(first, event("join", "Dee"), {**hand("Ann", Bob=5, Cat=20), "type": "correct", "hand": 1})
    assert table(game)["Dee"][:2] == (0, 70)


def test_a_join_never_moves_the_deal():
    hands = [hand("Ann", Bob=5, Cat=5)] * 3
    assert standings(played(*hands, event("join", "Dee")))["dealer"] == "Ann"
    assert standings(played(*hands, event("join", "Dee", seat=1)))["dealer"] == "Ann"


def test_leaving_and_coming_back_under_a_new_name():
    game = played(
        hand("Ann", Bob=25, Cat=5),
        event("leave", "Bob"),
        hand("Ann", Cat=5),
        event("rename", "Bob", name="Rob"),
        event("join", "rob"),
        event("move", "Cat", seat=1),
        event("dealer", "Rob"),
        event("contract", "Ann", contract=9),
    )
    assert list(table(game).items()) == [("Cat", (2, 10, 2)), ("Ann", (8, 0, 1)), ("Rob", (1, 25, 3))]
    assert game.player(game.dealer).name == "Rob"


def test_new_rules_reprice_cards_but_not_typed_totals():
    game = played(hand("Ann", Bob="JK", Cat=50), {"type": "rules", "rules": {"points": {"joker": 25}}})
    assert [player.total for player in game.players] == [0, 25, 50]


def test_a_game_begun_on_paper():
    game = played(hand("Bob", Ann=5, Cat=-70), start={"Bob": {"contract": 12, "points": 300}}, dealer="Cat")
    assert (of_games.headline(game), table(game)["Bob"], game.rows[0].dealer) == ("Bob wins", (12, 300, 1), 2)


def test_what_a_correction_changes():
    hands = [hand("Ann", Bob=5, Cat=-70), hand("Cat", Ann=-70, Bob=-70), hand("Cat", Ann=-70, Bob=-70)]
    correction = {**hand("Cat", Ann=10, Bob=-70), "type": "correct", "hand": 2}
    assert of_revisions.changes(
        played(*hands, rules=SHORT_GAME), played(*hands, correction, rules=SHORT_GAME)
    ) == [
        "Ann: total 140 → 10, finished (was on contract 2).",
        "Bob: total 145 → 75.",
        "Cat: on contract 2 (was finished).",
        "The game ends with hand 2.",
        "1 later hand will be kept, but not counted.",
        "Ann wins. Before: Cat wins.",
    ]


@pytest.mark.parametrize(
    ("entry", "made", "missing", "asked"),
    [
        ("K 7 7", True, 0, None),
        (65, False, 0, None),
        (60, False, 1, None),
        ("K 7 7", False, 0, "should hold 13 cards, and you entered 3"),
        ("3 4 5 6 7 8 9 10", True, 0, "would hold 7 cards at most"),
        (355, True, 0, "would hold 7 cards at most"),
        (2595, False, 0, "cannot cost more than 650"),
        (60, False, 0, "costs at least 65"),
        (22, True, 0, "No cards add up to 22"),
        (0, True, 0, "would have gone out"),
        ("JK JK JK JK JK", True, 0, "only 4 jokers"),
    ],
)
def test_the_implausible_gets_a_question(entry, made, missing, asked):
    count = {"points": entry} if isinstance(entry, int) else {"cards": tuple(parse_cards(entry))}
    game = played()
    found = doubts(game, game.players[0], ev.Result(made, missing=missing, **count))
    assert [asked in question for question in found] == ([True] if asked else [])


@pytest.mark.parametrize(
    ("rules", "cards", "made", "excused"),
    [
        ("kalooki", "K 5", True, True),
        ("kalooki", "2 3 4 5 6 7 8 9 10 J Q K", False, True),
        ("kalooki", "3 4 5 6 7 8 9 10", False, False),
        ("contract", "3 4 5 6 7 8", True, True),
        ("dummy", "3 4 5 6 7 8 9 10", True, False),
    ],
)
def test_too_many_cards_may_be_a_buy_that_nobody_tapped(rules, cards, made, excused):
    game = played(rules=rules)
    (question,) = doubts(game, game.players[0], ev.Result(made, cards=tuple(parse_cards(cards))))
    assert ("unless a buy was not recorded" in question) == excused


def test_the_sheet_says_what_a_change_replaced():
    game = played(
        event("rename", "Cat", name="Cathy"), {"type": "rules", "rules": {"name": "Dummy Rummy", "deal": 9}}
    )
    assert [remark.text for remark in of_events.remarks(game)] == [
        "Cat was renamed Cathy.",
        "The rules were changed: cards dealt to each player: 9, not 13.",
    ]


def test_a_last_contract_that_needs_going_out_is_played_again_by_those_who_only_lay_it():
    start = {"Ann": {"contract": 14}, "Bob": {"contract": 13}}
    hands = [hand("Cat", Ann=5, Bob=10), hand(None, Ann=5, Bob=10, Cat=-70), hand("Bob", Ann=5, Cat=-70)]
    game = played(*hands[:2], rules="frustration-14", start=start)
    assert ([player.made for player in game.players], game.over) == ([13, 13, 1], False)
    game = played(*hands, rules="frustration-14", start=start)
    assert [player.name for player in game.winners] == ["Bob"] and game.players[0].total < game.players[
        1
    ].total


def test_a_colour_prices_a_card_in_a_record_and_a_bare_rank_costs_its_own():
    game = played(hand("Ann", Bob="A-red AH black ace", Cat="A"), rules="kalooki")
    assert [player.total for player in game.players] == [0, 17, 15]


def test_the_standings_of_a_game_ended_at_once_share_the_win():
    assert standings(played({"type": "end"}))["winners"] == ["Ann", "Bob", "Cat"]
