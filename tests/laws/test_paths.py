"""Every path of every tree, from each state that a table can be in."""

import re
from collections import defaultdict
from functools import cache
from unittest.mock import patch

import pytest

from referee import load_rules
from referee.game import events as ev
from referee.game.deciding.rulings import facts_of
from referee.game.draft import Draft
from referee.laws.book import CLAUSES, SITUATIONS
from referee.laws.case import Case
from referee.laws.facts import Facts
from referee.laws.terms import Fact, Group, Link
from referee.laws.walk import Decision, walk
from tests.helpers import hand, house, played
from tests.laws.checks import REPLIES

ANN, BOB, CAT = range(3)
SAVED = hand("Bob", Ann=5, Cat=-70)
DOWN, BUY = {"type": "down", "player": "Bob"}, {"type": "buy", "player": "Bob"}
COUNTS = {player: ev.Result(True, points=5) for player in (ANN, BOB, CAT)}


def ruled(**effects):
    return {"type": "ruling", "reason": "Earlier", **effects}


def counting(out, *counted):
    return Draft(out, {player: COUNTS[player] for player in counted})


STATES = {
    "no game": Facts(house()),
    "no game, with buying": Facts(load_rules("contract")),
    "in play": facts_of(played(SAVED, DOWN)),
    "Bob deals": facts_of(played(dealer="Bob")),
    "two players": facts_of(played(BUY, players=["Ann", "Bob"], rules="liverpool")),
    "all at once": facts_of(played({"type": "contract", "player": "Ann", "contract": 7}, rules="contract")),
    "Bob short": facts_of(played(ruled(player="Bob", off=-2))),
    "Bob over": facts_of(played(ruled(player="Bob", off=2))),
    "Bob down and over": facts_of(played(DOWN, ruled(player="Bob", off=1))),
    "Cat over": facts_of(played(ruled(player="Cat", off=1))),
    "face up": facts_of(played(ruled(face_up=1))),
    "Bob out": facts_of(played(DOWN), counting(BOB)),
    "Bob out under a banner": facts_of(played(ruled(player="Bob", off=1)), counting(BOB)),
    "Bob out, all counted": facts_of(played(DOWN), counting(BOB, ANN, CAT)),
    "Ann out, all counted": facts_of(played(BUY, rules="shanghai"), counting(ANN, BOB, CAT)),
    "strict about wilds": facts_of(played(DOWN, rules="kalooki")),
    "strict about wilds, Bob short": facts_of(played(ruled(player="Bob", off=-1), rules="kalooki")),
    "strict about wilds, Bob out": facts_of(played(DOWN, rules="kalooki"), counting(BOB)),
    "two down": facts_of(played(DOWN, {"type": "down", "player": "Cat"}, rules="kalooki")),
    "extra melds, Bob out": facts_of(played(DOWN, rules={"extra_melds": True}), counting(BOB)),
    "nobody out": facts_of(played(), counting(None)),
    "saved": facts_of(played(SAVED), reopenable=True),
    "game over": facts_of(played(SAVED, {"type": "end"})),
}
ANSWERED = defaultdict(set)  # all that the game has answered for each fact


def endings(situation, facts, given=(), asked=()):
    assert len(given) <= 8, f"too many questions, or a loop: {given}"
    step = walk(situation, given, facts)
    if isinstance(step, Decision):
        yield dict(zip(asked, given, strict=True)), step
        return
    assert len(step.answers) > 1 and step.text not in asked
    keys = list(step.answers)
    is_about_anyone = "draw next" in step.text or "wants the card" in step.text
    if set(step.answers.values()) == {"Ann", "Bob", "Cat"} and not is_about_anyone:
        keys = [str(BOB)] if str(BOB) in keys else keys  # each state is built around him
    elif "plus any gained by buying" in step.text:
        keys = [keys[0], keys[-1]]  # those between only shift the numbers that follow
    for key in keys:
        yield from endings(situation, facts, (*given, key), (*asked, step.text))


@cache
def rulings(state):
    """Each ruling, with its topic, its words, and the answer to each question on the way."""
    answer = Case.answer

    def recording(case, fact):
        key = answer(case, fact)
        ANSWERED[fact].add(key)
        return key

    with patch.object(Case, "answer", recording):
        return [
            (slug, answers, " ".join([ruling.headline, *ruling.steps]), ruling)
            for slug, situation in SITUATIONS.items()
            for answers, ruling in endings(situation, STATES[state])
        ]


def answer_to(words, answers):
    return next((key for question, key in answers.items() if words in question), None)


def test_the_topics_are_listed_group_by_group():
    groups = [situation.group for situation in SITUATIONS.values()]
    assert len(groups) == 28 and groups == sorted(groups, key=list(Group).index)


def test_every_path_ends_in_a_ruling_and_every_clause_is_reached():
    reached = set()
    for state in STATES:
        for _, _, said, ruling in rulings(state):
            assert ruling.headline and ruling.steps
            assert bool(ruling.clauses) != (ruling.link is Link.REOPEN), said
            assert not re.search(r"None\b(?! is)|-\d", said), said
            reached |= {clause.number for clause in ruling.clauses}
    counts = {1: 9, 2: 6, 3: 8, 4: 8, 5: 6, 6: 2, 7: 6, 8: 8, 9: 6}
    every = {f"{law}.{clause}" for law, count in counts.items() for clause in range(1, count + 1)}
    assert every == {number for number in CLAUSES if "." in number}
    assert reached - {"3"} == every - {"8.6", "8.7"}  # those two answer rule questions


def test_the_game_gives_just_the_answers_that_the_checks_expect():
    for state in STATES:
        rulings(state)
    given = {fact: (seen - {None}, None not in seen) for fact, seen in ANSWERED.items()}
    assert given == {fact: REPLIES[fact] for fact in Fact}


@pytest.mark.parametrize("state", STATES)
def test_the_words_and_the_effects_agree(state):
    for _, _, said, ruling in rulings(state):
        off = ruling.effects.off or 0
        assert (" is not out" in said) == ruling.effects.reopen, said
        assert not (" is out." in said and ruling.effects.reopen), said
        if size := re.search(r"(\d+) cards? (short|too many)\.", ruling.headline):
            assert off == int(size[1]) * (-1 if size[2] == "short" else 1), said
        if "the right size" in ruling.headline:
            assert ruling.effects.off == 0, said
        if off < 0 and size and STATES[state].players:
            assert "app adds" in said, said


@pytest.mark.parametrize("state", ["Bob short", "Bob over", "Bob out under a banner"])
def test_no_ruling_goes_against_a_banner(state):
    over = STATES[state].players[BOB].off > 0
    against = (
        "Bob: draw one card|Bob: keep the first card"
        if over
        else "Bob: discard one card now|just one is discarded"
    )
    for _, answers, said, ruling in rulings(state):
        left = answer_to("How many was it", answers)
        if re.search(against, said) or "Bob is out" in said:
            assert left == "0", said
        if ruling.effects.off is not None:
            assert left is not None or "should h" in said, said  # added to the banner, or counted afresh


def test_a_player_with_too_many_cards_is_not_simply_offered_one():
    assert not [said for _, _, said, _ in rulings("Cat over") if "Cat, it is your choice: take it" in said]


def test_nothing_is_buried_beside_a_card_that_is_face_up():
    for _, answers, said, ruling in rulings("face up"):
        if "have it buried" in said or ruling.effects.face_up in (0, 1) or ruling.effects.nobody_out:
            was_shuffled_in = answer_to("happened to the stock", answers) == "mixed"
            assert was_shuffled_in or answer_to("still face up", answers) == "no", said


@pytest.mark.parametrize("state", [name for name, facts in STATES.items() if facts.ended])
def test_nobody_plays_on_in_a_hand_that_stays_ended(state):
    for _, _, said, ruling in rulings(state):
        assert not ruling.effects.nobody_out
        assert not ruling.effects.reopen or ruling.player == STATES[state].out, said
        if not ruling.effects.reopen:
            assert not re.search("(?i)your (next )?turn|play on|goes on|next .* turns", said), said
            assert not ruling.effects.face_up


@pytest.mark.parametrize("state", ["Bob out", "Bob out, all counted"])
def test_wrong_cards_reopen_a_hand_only_after_asking_whether_it_was_counted(state):
    for _, answers, said, ruling in rulings(state):
        under_law_5 = any(clause.number.startswith("5.") for clause in ruling.clauses)
        if under_law_5 and ruling.effects.reopen:
            assert answer_to("been counted", answers) == "no", said


def test_only_a_change_to_cards_or_standing_withdraws_a_count():
    for _, _, said, ruling in rulings("Ann out, all counted"):
        changed = re.search("cards? short|too many|back into your hand|not down|Count it again", said)
        assert ruling.effects.recount == bool(changed), said


def test_a_ruling_on_a_saved_hand_leaves_the_next_alone():
    for slug, answers, said, ruling in rulings("saved"):
        effects, about_saved = ruling.effects, answer_to("Which hand", answers)
        if effects.reopen and SITUATIONS[slug].group in (Group.HAND, Group.MELDS):
            assert "no" in (about_saved, answer_to("been scored", answers)), said
        if about_saved == "yes":
            assert (effects.hand, effects.off, effects.not_down, effects.reopen) == (1, None, False, False)
            assert (ruling.link is Link.REOPEN) == (SITUATIONS[slug].group is Group.HAND)


@pytest.mark.parametrize("state", ["two players", "Ann out, all counted", "in play"])
def test_a_size_worked_out_with_buying_says_how_many_buys(state):
    for _, _, said, ruling in rulings(state):
        if re.search("should (hold|have put)", said):
            assert bool(ruling.assumed) == bool(STATES[state].buying), said


@pytest.mark.parametrize("state", [name for name, facts in STATES.items() if facts.players])
def test_a_ruling_in_a_game_names_people(state):
    nameless = "(?i)the next player|the player in turn|that player|the dealer|whose turn it is|owner"
    for _, answers, said, _ in rulings(state):
        assert not re.search(nameless, " ".join([said, *answers])), said
