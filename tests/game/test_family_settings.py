"""An extra that always applies, one cost for any wild, and buys for the whole game."""

import pytest

from referee import RefereeError, ask, count_hand, parse_cards
from referee.game.deciding.going_down import certainty
from referee.records.json_record import Record, write_record
from referee.rules.files import parse_rules, rules_file
from referee.wording import of_rule_changes, of_rules
from tests.helpers import hand, house, played, read_record

OUT = {"name": "Out", "who": "out", "points": -25, "always": True}
CHANGING_WILDS = {
    "progress": "together",
    "winner": "lowest-total",
    "contracts": ["S3", "S3 S3", "R4"],
    "wild": ["joker"],
    "contract": {str(number): {"wild": ["joker", str(number + 2)]} for number in (1, 2, 3)},
    "points": {"wild": 20, "2": 5},
}
CHIPS = {"contracts": ["S3", "R4"], "buys": 3, "buys_per": "game", "buy_cards": 1}
REDEAL = {"type": "redeal"}


def game_of(*events, rules):
    game = played(*events, rules=rules)
    assert read_record(write_record(Record(game)).encode()).game == game
    return game


def totals(*events, rules):
    return [player.total for player in game_of(*events, rules=rules).players]


def correct(number, changed):
    return changed | {"type": "correct", "hand": number}


def buy(name):
    return {"type": "buy", "player": name}


@pytest.mark.parametrize("settings", [{"extras": [OUT]}, CHANGING_WILDS, CHIPS])
def test_each_survives_a_rules_file(settings):
    assert parse_rules(rules_file(house(**settings)).encode()) == house(**settings)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[[extras]]\nname = "Late"\nalways = true', "so who must be “out”"),
        ('[[extras]]\nname = "Out"\nwho = "out"\nalways = "often"', "always is true or false"),
        ('[points]\nwild = ["joker"]', r"wild is under \[points\]"),
        ("[points]\nwild = -1", "The value of “wild”"),
        ('based_on = "shanghai"\nbuys_per = "game"', "one number"),
    ],
)
def test_what_cannot_be_played_is_refused(text, message):
    with pytest.raises(RefereeError, match=message):
        parse_rules(text.encode())


def test_whoever_goes_out_has_an_always_extra_once_whether_or_not_it_is_named():
    first, rules = hand("Ann", Bob=10, Cat=-70), {"extras": [OUT | {"times": 2}]}
    assert totals(first, rules=rules) == [-25, 20, 140]
    assert totals(first | {"extras": {"Ann": ["out"]}}, rules=rules) == [-25, 20, 140]
    assert totals(hand(None, Ann=5, Bob=10, Cat=-70), rules=rules) == [5, 10, 70]


def test_an_always_extra_goes_by_the_rules_under_which_the_hand_was_first_saved():
    first, moved = hand("Ann", Bob=10, Cat=-70), correct(1, hand("Bob", Ann=5, Cat=-70))
    dropped, dearer = ({"type": "rules", "rules": {"extras": new}} for new in ([], [OUT | {"points": -50}]))
    assert totals(first, dropped, moved, rules={"extras": [OUT]}) == [5, -25, 70]
    assert totals(first, dearer, moved, first, rules={"extras": [OUT]}) == [-45, -15, 140]
    assert totals(hand(None, Ann=5, Bob=5, Cat=-70), dropped, moved, rules={"extras": [OUT]}) == [5, -25, 70]
    assert totals(first, dearer, moved, rules={}) == [5, 0, 70]


def test_an_always_extra_to_the_end_of_a_game():
    events = [hand("Ann", Bob=10, Cat=-70), REDEAL, hand("Ann", Bob=5, Cat=20)]
    events.append(correct(1, hand("Bob", Ann=15, Cat=-70)))
    game = game_of(*events, rules={"contracts": ["S3", "R4"], "extras": [OUT]})
    assert game.over and [player.total for player in game.players] == [-10, -20, 90]
    assert [winner.name for winner in game.winners] == ["Bob"]


def test_a_wild_s_cost_beats_its_rank_s_and_its_colour_s_but_not_the_joker_s():
    rules = house(wild=["joker", "2", "red A"], points={"wild": 20, "red A": 1})
    assert count_hand(parse_cards("2 JK AH AS"), rules) == 20 + 50 + 20 + 15
    assert rules.priced_by_colour == ["A"]
    assert house(points={"wild": 20}).priced_by_colour == []


def test_changing_wilds_to_the_end_of_a_game():
    held = hand("Ann", Bob="2 3 4 5", Cat="3 3 JK")
    events = [held, REDEAL, held, held, correct(2, hand("Ann", Bob="4 4", Cat="3"))]
    game = game_of(*events, rules=CHANGING_WILDS)
    assert game.over
    assert [[cell.points for cell in row.cells.values()] for row in game.rows] == [
        [0, 35, 90],
        [0, 40, 5],
        [0, 35, 60],
    ]


def test_changing_wilds_in_words():
    rules = house(**CHANGING_WILDS)
    assert of_rules.card_costs(rules).endswith(
        "jokers cost 50; but a rank that is wild in that hand costs 20"
    )
    assert "would cost 30 points" in ask("how much is 3 4 5 in round 2", rules)[0].text
    assert of_rule_changes.differences(house(), house(points={"wild": 20})) == [
        "A wild other than a joker costs 20"
    ]


def buys_left(*events):
    game = game_of(*events, rules=CHIPS)
    return [game.buys_left(player) for player in game.seated]


def test_buys_for_the_game_are_spent_once_and_a_new_deal_gives_its_own_back():
    first = [buy("Ann"), buy("Ann"), buy("Bob"), hand("Cat", Ann=-90, Bob=-80)]
    assert buys_left(*first) == [1, 2, 3]
    assert buys_left(*first, buy("Ann"), buy("Bob")) == [0, 1, 3]
    assert buys_left(*first, buy("Ann"), buy("Bob"), REDEAL) == [1, 2, 3]
    assert buys_left(*first, {"type": "join", "player": "Dee"}) == [1, 2, 3, 3]

    corrected = correct(1, hand("Cat", Ann=5, Bob=-80))
    assert buys_left(*first, corrected) == [1, 2, 3]
    assert game_of(*first, corrected, buy("Ann"), REDEAL, hand("Ann", Bob=-80, Cat=-70), rules=CHIPS).over


def test_a_player_with_no_buys_left_cannot_have_made_one_untapped():
    game = game_of(*[buy("Ann")] * 3, hand("Cat", Ann=-120, Bob=-80), rules=CHIPS)
    ann, bob, _ = game.players
    assert certainty(game, ann).cards.not_down_from == 13 - 3 + 1
    assert certainty(game, bob).cards.not_down_from == 13 - 3 + 1 + 3 * 2


@pytest.mark.parametrize("question", ["what does a wild cost", "how much is a wild card worth"])
def test_the_cost_of_a_wild_is_not_only_the_jokers(question):
    assert "2s cost 20" in ask(question, house(points={"wild": 20}))[0].answer
