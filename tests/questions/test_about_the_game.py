"""Answers from the game in play, by name."""

import pytest

from referee.questions.about_the_game import match_for_game
from referee.questions.asking import matches
from referee.questions.points import THIS_GAME, topics
from referee.questions.question import read_question
from tests.helpers import hand, played
from tests.questions.settling import GAME

STATES = {
    "not begun": played(),
    "level": played(hand(None, Ann=-50, Bob=-50, Cat=-50)),
    "together": played(hand("Ann", Bob=5, Cat=-80), rules="shanghai"),
    "one has left": played(hand("Bob", Ann=5, Cat=-80), {"type": "leave", "player": "Bob"}),
    "ended": played(hand("Ann", Bob=5, Cat=-80), {"type": "end"}),
    "ended with nothing scored": played({"type": "end"}),
    "finished": played(hand("Ann", Bob=5, Cat=-80), rules={"contracts": ["S3"]}),
}


def answer(question, game=GAME, asker=None):
    return matches(question, game.rules, game, asker and game.named(asker))[0].answer


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("Who is winning", "Bob leads, with 4 contracts made and 305 points."),
        ("who would win if we stopped now", "Bob would win if the game ended now, with 4 contracts made"),
        ("how many points does Ann have", "Ann has 395 points."),
        ("who has the most points", "Cat has the most points, with 640."),
        ("who is second", "Ann is second, with 3 contracts made and 395 points."),
        ("who is last", "Cat is last, with 1 contract made and 640 points."),
        ("how far behind is Cat", "Bob is 3 contracts and 335 points ahead of Cat."),
        ("what's the gap between Dee and Ann", "Ann is 1 contract and 55 points ahead of Dee."),
        ("what does Dee need", "Dee is on contract 3: 2 sets of 4."),
        ("what is Dee's next contract", "Dee’s next contract is number 4: 2 runs of 4."),
        ("how many contracts has Bob got left", "Bob has made 4 of 12 contracts, with 8 to go."),
        ("who is on contract 4", "Ann is on contract 4: 2 runs of 4;"),
        ("what was Cat's worst hand", "Cat’s worst hand was hand 5, with 170 points."),
        ("whose deal is it", "Cat deals hand 7, and Dee goes first."),
        ("who starts this hand", "Dee goes first in hand 7, because Cat deals."),
        (
            "what happened last hand",
            "Bob went out in hand 6: Cat scored 105, Dee scored 65 and Ann scored 20.",
        ),
        ("what did Cat score in hand 5", "In hand 5, Cat scored 170."),
        ("who went out in hand 9", "Hand 9 has not been scored: the latest is hand 6."),
        ("who made their contract last hand", "In hand 6, Ann and Bob made their contract, and Cat and Dee"),
        ("how many times has Bob gone out", "Bob has gone out 3 times."),
    ],
)
def test_the_game_answers_by_name(question, said):
    assert answer(question).startswith(said)


def test_a_lead_in_contracts_is_not_passed_off_as_one_in_points():
    game = played(hand(None, Ann=95, Bob=-70, Cat=-80))
    assert answer("how far ahead is Ann", game) == "Ann is 1 contract ahead of Bob, despite 25 more points."


def test_i_is_the_player_whose_phone_it_is():
    assert answer("what's my score", asker="Dee") == "Dee has 450 points."
    assert answer("what's my score").startswith("Bob has 305 points, Ann has 395")


@pytest.mark.parametrize(
    ("cards", "asker", "said"),
    [
        ("7 7 7", None, "7 7 7 is not enough for Ann, Bob, Cat or Dee to go down."),
        ("7 7 7 3 4 5 6", None, "Cat can go down with 7 7 7 3 4 5 6, but Ann, Bob and Dee cannot."),
        ("7 7 7 3 4 5 6", "Cat", "7 7 7 3 4 5 6 makes contract 2, set of 3 + run of 4."),
        (
            "7 7 7 9 9 9 9",
            "Dee",
            "7 7 7 9 9 9 9 does not make contract 3, 2 sets of 4: you need a 7 or a wild.",
        ),
    ],
)
def test_going_down_is_judged_against_the_contract_in_play(cards, asker, said):
    assert answer(f"Can I go down with {cards}", asker=asker) == said


@pytest.mark.parametrize("state", STATES)
@pytest.mark.parametrize("question", ["who", "Bob", "Bob and Cat in hand 1"])
def test_every_fact_has_a_sentence_however_the_game_stands(state, question):
    game = STATES[state]
    read = read_question(question, game.rules, game)
    for point in topics()[THIS_GAME].points:
        text = match_for_game(point, read, game).text
        assert text.endswith(".") and not text[0].islower() and "  " not in text, point.id


@pytest.mark.parametrize("question", ["Who won?", "did Bob win", "who won the game", "who is the winner"])
def test_the_winner_is_named_and_not_whoever_went_out_last(question):
    hands = [hand("Ann", Bob=-80, Cat=-80), hand("Bob", Ann=5, Cat=-80)]
    assert answer(question, played(*hands, {"type": "end"})).startswith("Ann wins")
    assert answer(question, played(*hands)).startswith("Ann would win if the game ended now")
    assert answer("who won the last hand", played(*hands)).startswith("Bob went out in hand 2")


@pytest.mark.parametrize(
    "which", ["round 2", "hand 2", "hand two", "the second hand", "the last round", "that hand", "last hand"]
)
def test_who_won_a_hand_is_whoever_went_out_in_it(which):
    game = played(hand("Ann", Bob=-80, Cat=-80), hand("Bob", Ann=5, Cat=-80), {"type": "end"})
    assert answer(f"who won {which}", game).startswith("Bob went out in hand 2")


@pytest.mark.parametrize("question", ["who lost", "who lost the game"])
def test_the_loser_is_whoever_is_last(question):
    assert answer(question, STATES["ended"]).startswith("Cat is last")


@pytest.mark.parametrize(
    ("rules", "name", "said"),
    [
        ("shanghai", "Ann", "Ann has 2 buys left, and has had 1 in this hand."),
        ("shanghai", "Bob", "Bob has 3 buys left, and has had none in this hand."),
        ("liverpool", "Ann", "Ann has no limit on buys, and has had 1 in this hand."),
        ("liverpool", "Bob", "Bob has no limit on buys, and has had none in this hand."),
    ],
)
def test_buys_left(rules, name, said):
    game = played({"type": "buy", "player": "Ann"}, rules=rules)
    assert answer(f"how many buys has {name} got left", game) == said


def test_a_player_who_is_down_is_told_why_they_cannot_buy():
    game = played({"type": "down", "player": "Ann"}, rules="shanghai")
    assert answer("can Ann still buy", game) == "Ann is down, so may not buy."


def test_the_size_of_a_hand_allows_for_its_buys():
    game = played({"type": "buy", "player": "Ann"}, rules="shanghai")
    question = "how many cards should I be holding"
    assert answer(question, game, asker="Ann").startswith("Ann should have 14 cards after 1 buy;")
    assert answer(question, game).endswith("; add 3 for each buy that nobody tapped.")
    assert answer(question, game).startswith("Bob and Cat should have 11 cards; Ann should have 14 cards")
    assert matches(question, game.rules, None)[0].answer == "Each player is dealt 11 cards."


def test_a_discard_out_of_turn_gets_a_ruling_and_other_games_get_no_answer():
    assert matches("Bob discarded out of turn", GAME.rules, GAME)[0].topic == "out-of-turn"
    assert matches("who won last year", GAME.rules, GAME) == []


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("Mary", "Mary Ann has 0 points."),
        ("Ann", "Ann has 5 points."),
        ("rose", "Grandma Rose has 10 points."),
        ("Grandma", "Mary Ann has 0 points, Ann has 5 points, Grandma Rose has 10"),
    ],
)
def test_part_of_a_name_will_do_if_nobody_else_has_it(name, said):
    counts = {"Ann": 5, "Grandma Rose": 10, "Grandma Jo": 15}
    game = played(hand("Mary Ann", **counts), players=["Mary Ann", *counts])
    assert answer(f"how many points does {name} have", game).startswith(said)


@pytest.mark.parametrize(
    ("typed", "meant"), [("Zoe", "Zoë"), ("José", "Jose"), ("Rene", "Rene"), ("René", "René")]
)
def test_accents_matter_in_a_name_only_where_they_tell_two_players_apart(typed, meant):
    game = played(players=["Zoë", "Jose", "Rene", "René"])
    named = read_question(f"how far behind is {typed}", game.rules, game).players
    assert [player.name for player in named] == [meant]


def test_the_rounds_that_are_left():
    game = played(hand("Ann", Bob=35, Cat=20), rules="liverpool")
    assert answer("How many rounds are left?", game) == "The table has played 1 of the 7 hands, with 6 to go."


def test_an_ordinary_word_in_a_name_does_not_name_that_player():
    game = played(players=["The Boss", "Big Jim"])
    assert read_question("how big is the gap", game.rules, game).players == ()


@pytest.mark.parametrize(
    "question",
    ["I forgot to tap buy", "Bob bought but we didn't press the button", "I tapped buy for the wrong person"],
)
def test_a_forgotten_or_mistaken_tap_on_buy(question):
    assert answer(question, played(rules="shanghai")).startswith("The Buy button changes no score")
    assert answer(question, played(rules="liverpool")).endswith("later in the hand.")


def test_nobody_is_told_that_they_may_buy_when_they_may_not():
    buy = {"type": "buy", "player": "Bob"}
    game = played(buy, buy, buy, {"type": "down", "player": "Ann"}, rules="shanghai")
    assert answer("can Ann buy", game) == "Ann is down, so may not buy."
    assert answer("can I buy a card", game, asker="Bob").startswith("Bob has no buys left")
    assert answer("can Cat buy", game).startswith("You may buy")
