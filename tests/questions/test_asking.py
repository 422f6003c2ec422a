"""Whole questions, from the words that a player types to the matches that come back."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee import ask, load_rules
from referee.laws.book import CLAUSES, SITUATIONS
from referee.questions.asking import matches
from referee.questions.points import titles, topic_of
from referee.questions.search import search
from tests.helpers import cases, hand, house, played

EVERY_TITLE = titles() | {topic: situation.title for topic, situation in SITUATIONS.items()}
GAME = played(hand("Ann", Bob=5, Jack=-70, May=-80), players=["Ann", "Bob", "Jack", "May"])


@pytest.mark.parametrize("case", cases("questions"), ids=lambda case: case["ask"])
def test_the_sample_questions(case):
    found = ask(case["ask"], load_rules(case.get("rules", "dummy")))
    assert len(found) <= 3
    if case["topics"]:
        assert found[0].topic in case["topics"]
    else:
        assert found == []
    # A ruling has questions of its own, in place of a text.
    assert all(bool(match.text) == (match.topic not in SITUATIONS) for match in found)


def test_every_topic_is_found_by_its_title():
    assert len(EVERY_TITLE) == 53
    for topic, title in EVERY_TITLE.items():
        assert topic in map(topic_of, search(title).leads[:4]), title


@pytest.mark.parametrize(
    ("question", "settings", "said"),
    [
        ("is Q K A 2 a run", {}, "Q K A 2 is a legal run from jack to ace. The 2 stands for a jack."),
        ("is k a 2 3 a run?", {}, "K A 2 3 is not a legal run: a run cannot pass through the ace."),
        ("Is K-A-2-3 OK", {"ace": "wrap"}, "is a legal run from king to 3"),
        ("j q k a", {}, "J Q K A is a legal run"),
        ("is 4 5 6 a run", {}, "needs 4 cards"),
        ("is 4 5 6 7 a straight", {"suited_runs": True}, "if it is all one suit"),
        ("is 4h 5h 6s 7h a run", {"suited_runs": True}, "6 of spades cannot join hearts"),
        ("are two wilds and a king a book", {"wild_limit": "half"}, "Joker joker K is not a legal set"),
        ("is 7 7 joker legal", {}, "legal set of 7s"),
        ("can I add a 9 to 5 6 7 8", {}, "A 9 can go on the run from 5 to 8"),
        ("can i put a ten on 5 6 7 8", {}, "no place for that card"),
        ("how many points is K K 7 joker", {}, "would cost 75 points"),
        ("can I have 3 wilds in a run", {}, "any number of wilds"),
        ("can a run have three jokers", {}, "any number of wilds"),
        ("is a 5 6 7 8 run legal", {}, "5 6 7 8 is a legal run"),
        ("is a 7 7 7 a set", {}, "7 7 7 is a legal set"),
        ("is a 9, a 10, a jack and a queen a run", {}, "9 10 J Q is a legal run"),
        ("is a king queen jack ten a run", {}, "K Q J 10 is a legal run"),
        ("is a 2 3 4 a run", {}, "A 2 3 4 is a legal run"),
        ("is a a a a set", {}, "A A A is a legal set"),
        ("is j q k a a run", {}, "J Q K A is a legal run"),
        ("is 10 j q k a run", {}, "10 J Q K is a legal run"),
        ("is j q k a ok", {}, "J Q K A is a legal run"),
        ("is 5 5 5 / K K K legal", {}, "makes contract 1"),
        ("is 5 5 5 and 6 7 8 9 ok", {}, "makes contract 2"),
        ("is 5 5 9 9 K K legal", {}, "not one legal meld, nor any of the contracts"),
        ("is 5 6 7 8 ok for contract 12", {}, "does not make contract 12"),
        ("is 5 6 7 8 of hearts a run", {"based_on": "shanghai"}, "is a legal run"),
        ("is 5♥️ 6♥️ 7♥️ 8♥️ a run", {}, "is a legal run"),
        ("can I add 5 6 7 8 to 9 9 9", {}, "cannot join a set of 9s"),
        ("can I put a 9 on a 5 6 7 8 run", {}, "A 9 can go on"),
        ("does 7 8 9 10 count as a run", {}, "7 8 9 10 is a legal run"),
        ("is 5 5 5 a set of four", {}, "not a legal set of 4"),
        ("is 5 6 7 8 a run of 7", {}, "not a legal run of 7"),
        ("how many points is a red ace and a king", {"based_on": "kalooki"}, "would cost 11 points"),
        ("how many points is A K 7", {"based_on": "kalooki"}, "a red ace costs 1 and a black ace costs 15"),
        ("can I put a 7h on 5h 6h joker 8h", {"based_on": "kalooki"}, "slides to an end"),
        ("is 5 5 5 2 a set", {"wild": ["black 2"]}, "may be a legal set"),
        ("is 5 5 wild a set", {"wild": ["black 2"]}, "The black 2 stands for a 5"),
        ("is 4h 5s 6d 7c a run in contract 9", {"based_on": "carioca"}, "is a legal run"),
        ("is 3h 5d 9h jd kh 4d 8h one colour", {"based_on": "ten-phases"}, "makes contract 8"),
        ("what does 7 cards of one colour mean", {"based_on": "ten-phases"}, "may be of any ranks"),
        ("what is three pairs", {"contracts": [{"text": "Three pairs"}]}, "Only the table can judge"),
        ("is 4 4 5 5 ok for contract 1", {"contracts": [{"text": "Two pairs"}]}, "only the table can judge"),
        ("contract 14", {"based_on": "frustration-14"}, "It counts only by going out"),
        ("five of hearts six of clubs seven of spades eight of hearts does that work", {}, "is a legal run"),
        ("Q K A 2 all in hearts, good?", {"based_on": "continental"}, "Q♥ K♥ A♥ 2♥ is a legal run"),
        ("would eight through queen work as a run of 5", {}, "8 9 10 J Q is a legal run"),
        ("holding 5 6 7 9 what do I need for a run of five", {}, "you need an 8 or a wild"),
        ("is 3 4 5 6 7 8 9 10 good for two runs of four", {}, "makes contract 4"),
        ("what can go on 6 7 8 9", {}, "You can add"),
        ("does my jack go on Bill's 6 7 8 9", {}, "A jack cannot go on the run from 6 to 9"),
        ("what do a couple of sixes and a king come to", {}, "would cost 20 points"),
        ("how much is the ace of hearts", {"based_on": "kalooki"}, "costs 1 point"),
        ("can I go down with 7 7 7", {}, "7 7 7 is not enough to go down"),
        ("what comes after the two runs of four", {}, "Contract 5 is"),
        ("is Ah 2h 3h 4h a run", {"based_on": "contract"}, "A♥ 2♥ 3♥ 4♥ is a legal run"),
        ("how much is As Kd", {}, "would cost 25 points"),
        ("can I add the 2 of spades to Js Qs Ks As", {"based_on": "continental"}, "can go on"),
        ("7 7 joker", {}, "is a legal set"),
        ("5 6 joker 8", {}, "is a legal run"),
        ("can I lay 777 and 3 4 5 6", {}, "makes contract 2"),
        ("I have 3 3 3 5 6 7 8 K K can I go down", {}, "with K K left over"),
        (
            "her two runs are 3456 and 78910 of hearts, is that ok",
            {"based_on": "contract"},
            "may not be split",
        ),
        ("what's 5.2", {}, "gap"),
        ("what is contract 7", {}, "Contract 7 is set of 3 + run of 7."),
        ("phase three", {}, "Contract 3 is 2 sets of 4."),
        ("what's the last contract", {"based_on": "contract"}, "all at once. Each player is dealt 12"),
        ("contract 13", {}, "These rules have 12 contracts."),
        ("what does law 3.6 say", {"missing_card": 25}, "25 points"),
        ("4.6", {}, "no reason to deal again"),
        ("law 6", {}, "6.2."),
    ],
)
def test_a_question_that_names_something_gets_that(question, settings, said):
    assert said in ask(question, house(**settings))[0].text


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Can you go out on a wild", "You may go out with a wild as your last card."),
        ("Is 2 a wild card?", "A 2 is always wild, in any suit, and may stand for any card."),
        ("can I knock", "There is no knocking: the hand goes on until someone has no cards left."),
        ("can I buy my own discard", "There is no buying, so only the player in turn may take a discard."),
        # These are in nearly the same words as questions that have other answers.
        ("Can my runs be the same suit?", "Two runs in one contract may be in the same suit"),
        ("Do runs have to be the same suit?", "Suits and colours do not matter in a run"),
        ("Can I go down without going out?", "No contract has to use your whole hand at once"),
        ("Can I go out without going down?", "You cannot go out without laying down your contract"),
        ("Can I put down on Dad's cards before I'm down?", "You may not lay off on any meld until"),
        ("Who has won most games?", "On the home screen, Standings shows who has won most games"),
        ("Who wins the game?", "Whoever first makes all 12 contracts wins"),
    ],
)
def test_the_first_sentence_is_the_answer(question, answer):
    assert ask(question, house())[0].text.startswith(answer)


@pytest.mark.parametrize(
    "question",
    [
        "two seven of clubs, can both go in my set",
        "Tom threw away a joker, surely that's illegal",
        "Carl put down a run with hearts and clubs mixed together",
        "she laid 5 6 joker 8 and I think it's wrong",
        "he went out without discarding",
    ],
)
def test_a_legal_act_is_not_sent_to_a_ruling(question):
    assert ask(question, house())[0].text


@pytest.mark.parametrize("question", ["why do I always get such terrible cards", "¿cuánto vale el comodín?"])
def test_what_only_sounds_like_cards_gets_nothing(question):
    assert ask(question, house()) == []


def test_every_clause_can_be_asked_for():
    for number in (number for number in CLAUSES if "." in number):
        match = ask(f"law {number}", house())[0]
        assert match.title.startswith(f"Law {number}") and match.topic in EVERY_TITLE


@pytest.mark.parametrize(
    "question",
    [
        "he said 45 but i make it 60",
        "we scored hand 3 wrong",
        "can you hit in phase 10",
        "I have 14 cards",
        "what are contracts 4 5 and 6",
        "my kids are 7 8 and 10 can they play",
        "I got a 10 point penalty",
    ],
)
def test_other_numbers_name_nothing(question):
    assert {match.title for match in ask(question, house())} <= set(EVERY_TITLE.values())


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("what does Bob need", "Bob is on contract 2: set of 3 + run of 4."),
        ("which phase is jack on?", "Jack is on contract 1"),
        ("can Bob go down with 5 5 5 K K K", "does not make contract 2"),
        ("May’s score", "May has 80 points"),
        ("how many points is a jack", "A jack costs 10 points"),
    ],
)
def test_a_question_about_a_player(question, said):
    assert said in matches(question, GAME.rules, GAME)[0].text


@pytest.mark.parametrize(
    ("question", "offender"),
    [
        ("Bob drew out of turn", 1),
        ("bob's got too many cards", 1),
        ("Bob drew when it was my turn", 1),
        ("Bob was dealt 12 cards", 1),
        ("Bob dealt me 12 cards", None),
        ("Bob caught me drawing out of turn", None),
        ("I drew out of turn and Bob noticed", None),
        ("it was Bob's deal but I dealt", None),
        ("Bob says I have too many cards", None),
        ("Bob miscounted my hand", None),
        ("someone may have too many cards", None),
        ("Ann went before Bob", None),
        ("she played on Bob's turn", None),
        ("he threw away a jack and a ten at once", None),
    ],
)
def test_a_ruling_knows_whom_the_question_named(question, offender):
    assert next(match for match in matches(question, GAME.rules, GAME) if not match.text).player == offender


def test_answers_in_a_game_go_by_the_wilds_of_the_contract_in_play():
    rules = {"progress": "together", "contract": {"2": {"wild": ["9"]}}}
    game = played(hand("Ann", Bob=5, Cat=5), rules=rules)
    assert "The 9 stands for a king" in matches("is K K 9 a set", game.rules, game)[0].text
    assert "In contract 2, 9s are wild" in matches("which cards are wild", game.rules, game)[0].text
    assert "is not a legal set" in ask("is K K 9 a set", game.rules)[0].text


WORDS = "a A 2 K joker wilds two of law 3.1 contract 0 is run on add Bob ' / * and hearts down"


@given(st.text() | st.lists(st.sampled_from(WORDS.split())).map(" ".join))
def test_any_text_gets_at_most_three_matches(question):
    assert len(matches(question, GAME.rules, GAME)) <= 3


@pytest.mark.parametrize(
    ("question", "topic"),
    [
        ("What is wild in {}", "wilds"),
        ("which cards are wild in {}", "wilds"),
        ("how many wilds in {}", "wild-limit"),
        ("is ace high in {}", "ace"),
    ],
)
def test_the_number_of_a_contract_does_not_change_the_topic(question, topic):
    places = [f"{word} {number}" for word in ("contract", "round", "hand") for number in (1, 2, 5, 10, "six")]
    assert {ask(question.format(place), house())[0].topic for place in places} == {topic}


@pytest.mark.parametrize(
    "question", ["can I replace the red ace in a set", "can I swap the red ace in a run"]
)
def test_a_swap_is_recognised_when_the_wild_is_called_by_its_colour(question):
    assert ask(question, house(wild=["red A"]))[0].topic == "swap-wild"


def test_naming_a_round_does_not_ask_for_an_extra_that_is_named_after_it():
    rules = house(extras=[{"name": f"Out in round {n}", "points": -5 * n} for n in (1, 2)])
    assert "Out in round 2" not in [one.title for one in ask("can I use a joker in round 2", rules)]
    assert ask("bonus for going out in round 2", rules)[0].title == "Out in round 2"


def test_the_answer_on_discards_names_the_contracts_that_end_without_one():
    assert "In contract 7, the whole hand" in ask("can I discard in round 7", load_rules("contract"))[0].text


def test_a_contract_in_the_tables_words_gets_one_full_stop():
    rules = house(contracts=[{"text": "Two red pairs."}])
    assert "is Two red pairs. It" in ask("what is contract 1", rules)[0].text


def test_a_pack_with_no_jokers_gives_them_no_price():
    rules = house(wild=["red A"], jokers=0)
    assert "joker" not in ask("what do cards cost", rules)[0].text
    assert str(rules.pack(4)) == "2 decks and no jokers"


@pytest.mark.parametrize("question", ["how much is an ace", "how do you win", "how do you score"])
@pytest.mark.parametrize("game", ["in rummy", "at Rummy", "in Liverpool rummy"])
def test_naming_the_game_changes_nothing(question, game):
    assert ask(f"{question} {game}", house()) == ask(question, house()) != []
