"""Notes and extras, as the search finds them. The questions are model-written."""

import pytest

from referee import ask, load_rules
from referee.laws.book import SITUATIONS
from referee.questions.points import titles
from referee.rules.additions import ANSWERS, RULINGS
from tests.helpers import cases, house

NOTES = [
    {"title": "Who pays for the pizza", "text": "The loser pays."},
    {"title": "Phones at the table", "text": "No phones. 10 points if yours rings."},
    {"title": "Can I knock", "text": "Nobody knocks {here}."},
    {"title": "Кто тасует", "text": "Бабушка."},
    {"title": "Looking through the discards", "text": "Only Grandma may.", "topic": "take-discard"},
    {"title": "Jumping the queue", "text": "It costs 25.", "topic": "out-of-turn"},
]
OURS = house(notes=NOTES)


def test_the_topics_that_a_note_may_settle_are_the_real_ones():
    assert sorted(RULINGS) == sorted(SITUATIONS) and sorted(ANSWERS) == sorted(titles())


@pytest.mark.parametrize(
    ("question", "note"),
    [
        ("who pays for the pizza?", 0),
        ("whos buying the piza tonight", 0),
        ("does the loser pay", 0),
        ("can I use my phone", 1),
        ("my phone rang, what's the penalty", 1),
        ("am i allowed to knok", 2),
        ("кто тасует?", 3),
        ("can grandma peek at the discards", 4),
        ("Bob drew out of turn", 5),
    ],
)
def test_a_note_is_found_first_by_its_words_or_its_topic(question, note):
    match, written = ask(question, OURS)[0], NOTES[note]
    assert (match.topic, match.title, match.text) == (
        written.get("topic", "note"),
        written["title"],
        written["text"],
    )


def everything_said(question, rules):
    return " ".join(match.text for match in ask(question, rules))


@pytest.mark.parametrize("topic", ["go-out", ""])
def test_a_note_takes_the_place_of_the_point_that_it_settles_and_of_no_other(topic):
    rules = house(notes=[{"title": "Wild finish", "text": "You can't go out on a wild.", "topic": topic}])
    assert ask("may my last card be a joker", rules)[0].title == "Wild finish"
    assert ask("do I need a discard to go out", rules)[0].text.startswith("You do not need a final discard")
    for question in ("may my last card be a joker", "do I need a discard to go out"):
        assert "You may go out with a wild" in everything_said(question, house())
        assert "You may go out with a wild" not in everything_said(question, rules)
        assert "You can't go out on a wild." in everything_said(question, rules)


def test_a_vague_title_takes_no_point_away():
    rules = house(notes=[{"title": "Jokers", "text": "You can steal a joker if you have the real card."}])
    assert "Jokers and 2s are wild" in everything_said("which cards are wild", rules)
    assert "stays where it is" not in everything_said("can I swap the real card for a wild", rules)


def test_the_standard_answer_follows_however_many_notes_there_are():
    rules = house(notes=[{"title": f"No. {n}", "text": "So.", "topic": "ace"} for n in range(4)])
    assert [match.title for match in ask("is ace high", rules)] == ["No. 3", "No. 2", "The ace in a run"]


def test_notes_leave_other_questions_alone():
    others = [case["ask"] for case in cases("questions") if case["topics"]]
    others += ["what can I discard", "what's the weather", "how many points is a ten", "she saw my hand"]
    rules = house(notes=[NOTES[0], NOTES[1], NOTES[3]])
    assert [question for question in others if ask(question, rules) != ask(question, house())] == []


@pytest.mark.parametrize(
    ("question", "title"),
    [
        ("what do I get for down and out", "Down and out"),
        ("down and otu", "Down and out"),
        ("what is the penalty", "Penalty"),
        ("is there a penalty for slow play", "Advice, table talk and slow play"),
        ("how do I go out", "Going out"),
    ],
)
def test_an_extra_is_found_by_its_name(question, title):
    assert ask(question, load_rules("kalooki"))[0].title == title


def test_an_extra_carries_the_topic_of_points():
    rules = house(extras=[{"name": "Blind {0}", "who": "out", "points": -25}])
    match = ask("what if I go out blind", rules)[0]
    assert (match.topic, match.text) == ("points", "“Blind {0}”: whoever goes out that way scores −25.")


def test_an_extra_that_shares_its_name_with_a_call_is_found_by_what_it_does():
    rules = house(extras=[{"name": "Rummy", "who": "out", "times": 2}])
    assert ask("Do we double the scores if someone gets rummy?", rules)[0].title == "Rummy"
    assert ask("how many cards do you deal in rummy", rules)[0].topic == "set-up"


@pytest.mark.parametrize(
    ("question", "is_first"),
    [
        ("What is the penalty for peeking?", True),
        ("what does peeking cost", True),
        ("how big is the peeking penalty", True),
        ("what is a joker worth", False),
        ("what is the penalty for buying out of turn", False),
    ],
)
def test_asking_what_an_extra_is_worth_finds_it_though_its_name_is_a_word_of_the_game(question, is_first):
    rules = house(extras=[{"name": "Peeking", "points": 15}, {"name": "Buying", "points": 5}])
    assert (ask(question, rules)[0].title in ("Peeking", "Buying")) == is_first


@pytest.mark.parametrize(
    "question", ["Dad told Mum what to throw, is there a penalty?", "is there a time limit"]
)
def test_an_answer_on_manners_names_the_tables_penalties_rather_than_say_that_there_is_none(question):
    rules = house(extras=[{"name": "Table talk", "points": 15}, {"name": "Tidy", "points": -5}])
    text = ask(question, rules)[0].text
    assert "and your rules list “Table talk” (+15)." in text and "no penalty" not in text
