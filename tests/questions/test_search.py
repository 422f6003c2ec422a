"""The search ranks topics, whatever the typos, the names and the nonsense in a question."""

import pytest

from referee.questions.points import points, topic_of
from referee.questions.search import search
from referee.questions.search.lessons import phrasings, read_lessons
from referee.questions.search.model import load_model
from referee.questions.search.words import split
from referee.rules.additions import TOPICS
from tests.helpers import cases

CASES = cases("questions")
ABOUT_SOMEONE = [
    "{} went out of turn",
    "can I play on {}'s run",
    "{} has 14 cards",
    "I saw {}'s hand",
    "what does {} need",
    "{} and I both want the discard",
]


def topics_for(question, names=()):
    return list(dict.fromkeys(map(topic_of, search(question, names).leads)))


def test_every_topic_and_point_has_phrasings_enough():
    found = phrasings()
    assert {topic for topic in TOPICS if len(found[topic]) < 25} == set()
    assert {point.id for point in points().values() if len(point.asked) < 8} == set()


def test_no_sample_question_is_a_phrasing():
    known = {tuple(split(text)) for texts in phrasings().values() for text in texts}
    assert not known & {tuple(split(case["ask"])) for case in CASES}


@pytest.mark.parametrize(
    ("question", "topic"),
    [
        ("he forgto to discrad", "forgot-to-discard"),
        ("Eve drew before Dan threw a card away", "out-of-turn"),
        ("he discarded before drawing", "forgot-to-draw"),
        ("how many jokres can i use in a rnu", "wild-limit"),
        ("does a strait have to be the same suite", "run"),
        ("WHAT’S FAZE 3?", "contracts"),
        ("can I hit before going down", "lay-off"),
        ("he hit before going down", "early-lay-off"),
        ("he took the discard when he was already down", "wrong-draw"),
        ("can I take the discard when I am already down", "take-discard"),
        ("gran put her discard on top of the deck", "wrong-discard"),
        ("she swapped for the joker and then kept it", "wrong-swap"),
        ("he threw his card and then laid his sets down", "late-lay-down"),
        ("dad said he was out but he still has a card", "false-out"),
        ("the discards got mixed into the deck", "stock-ran-out"),
        ("my hand is terrible can we deal again", "set-up"),
        ("I think he is cheating", "manners"),
    ],
)
def test_typos_dictation_and_a_slip_beside_its_rule(question, topic):
    assert topics_for(question)[0] == topic


@pytest.mark.parametrize("name", ["Jack", "Ace", "May", "Drew", "Deal", "Mary Ann", "Zoë"])
@pytest.mark.parametrize("question", ABOUT_SOMEONE)
def test_a_player_s_name_changes_nothing(question, name):
    assert topics_for(question.format(name).lower(), [name]) == topics_for(question.format("Bob"), ["Bob"])


def test_a_name_of_two_words_is_one_person():
    assert search("what does mary ann need", ["Mary Ann"]) == search("what does bob need", ["Bob"])


@pytest.mark.parametrize("name", ["Priya", "carl", "dean", "Oluwaseun", "Jack"])
@pytest.mark.parametrize("question", ABOUT_SOMEONE)
def test_nor_does_a_stranger_s(question, name):
    assert topics_for(question.format(name)) == topics_for(question.format("Bob"), ["Bob"])


@pytest.mark.parametrize(
    "question", ["is ace high", "what is a jack worth", "what is a may I", "he drew two cards"]
)
def test_a_name_that_is_also_a_word_can_still_be_the_word(question):
    assert topics_for(question, ["Ace", "Jack", "May", "Drew"]) == topics_for(question) != []


@pytest.mark.parametrize(
    "text", ["", "  ", "?!", "asdf qwerty", "\0\ud800", "🃏", "x" * 10**6, "a " * 10**6], ids=len
)
def test_nonsense_has_no_topic(text):
    assert topics_for(text, ["", "?"]) == []


def test_a_long_question_is_cut_short():
    assert topics_for("the stock ran out" + " " * 10**6 + "is ace high") == ["stock-ran-out"]


def test_the_model_has_learnt_the_phrasings_as_they_now_are():
    advice = "Install the train extra, and run: python -m referee.questions.search.training"
    assert load_model().fingerprint == read_lessons().fingerprint, advice
