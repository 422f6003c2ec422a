"""The search ranks topics, whatever the typos, the names and the nonsense in a question."""

import json
import os
import subprocess
import sys
from zlib import crc32

import pytest

from referee.questions.search import topics_for
from referee.questions.search.ranking import trained_ranker
from referee.questions.search.words import load_phrasings, split
from tests.helpers import ROOT, cases

CASES = cases("questions")
ABOUT_SOMEONE = [
    "{} went out of turn",
    "can I play on {}'s run",
    "{} has 14 cards",
    "I saw {}'s hand",
    "what does {} need",
    "{} and I both want the discard",
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["ask"])
def test_sample_questions(case):
    found = topics_for(case["ask"])
    assert len(found) <= 3
    if case["topics"]:
        assert found and found[0] in case["topics"]
    else:
        assert found == []


def test_there_are_phrasings_for_53_topics():
    phrasings = load_phrasings()
    assert len(phrasings) == 53
    assert {topic for case in CASES for topic in case["topics"]} <= set(phrasings)
    assert all(len(texts) >= 25 for texts in phrasings.values())


def test_no_sample_question_is_a_phrasing():
    phrasings = {tuple(split(text)) for texts in load_phrasings().values() for text in texts}
    assert not phrasings & {tuple(split(case["ask"])) for case in CASES}


@pytest.mark.parametrize(
    ("question", "topic"),
    [
        ("he forgto to discrad", "forgot-to-discard"),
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
        ("my hand is terrible can we deal again", "misdeal"),
        ("I think he is cheating", "cards-seen"),
    ],
)
def test_typos_dictation_and_a_slip_beside_its_rule(question, topic):
    assert topics_for(question)[0] == topic


@pytest.mark.parametrize("name", ["Jack", "Ace", "May", "Drew", "Deal", "Mary Ann", "Zoë"])
@pytest.mark.parametrize("question", ABOUT_SOMEONE)
def test_a_player_s_name_changes_nothing(question, name):
    assert topics_for(question.format(name).lower(), [name]) == topics_for(question.format("Bob"), ["Bob"])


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


IN_A_FRESH_PYTHON = """
import gc, json, zlib
import referee
from referee.questions.search.model import Model
from referee.questions.search.ranking import trained_ranker

models = [thing for thing in gc.get_objects() if isinstance(thing, Model)]
checksums = {feature: zlib.crc32(weights) for feature, weights in trained_ranker().model.weights.items()}
print(json.dumps({"models_after_importing": len(models), "checksums": checksums}))
"""


@pytest.fixture(scope="module")
def fresh_python():
    """What another process finds, whose hash seed differs from this one's."""
    seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    command = [sys.executable, "-c", IN_A_FRESH_PYTHON]
    return json.loads(subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": seed}, cwd=ROOT))


def test_importing_trains_nothing(fresh_python):
    assert fresh_python["models_after_importing"] == 0


def test_the_hash_seed_changes_nothing(fresh_python):
    checksums = [(feature, crc32(weights)) for feature, weights in trained_ranker().model.weights.items()]
    assert list(fresh_python["checksums"].items()) == checksums
