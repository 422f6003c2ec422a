"""The answers to rule questions follow the rules in play, and say where each rule comes from."""

import re

import pytest

from referee import check_melds, load_rules
from referee.cards.card import write_cards
from referee.laws.book import Source
from referee.questions.rule_answers import answer, entries, titles
from referee.rules.contracts import LETTERS, Contract, Part
from referee.rules.files import preset_names
from referee.wording.of_cards import shortest_meld
from referee.wording.of_rules import meld_sizes
from tests.helpers import house

ODD = [
    {"wild": [], "ace": "low", "contracts": ["S3"]},
    {"wild_limit": "one", "min_naturals": 2, "ace": "high", "contracts": ["R13"]},
    {"ace": "wrap", "same_rank_sets": False, "touching_runs": False},
    {
        "wild": ["black 2", "red Q"],
        "wild_limit": "under-half",
        "contracts": ["S4 R5", "F6", "C7", {"text": "{0}"}],
    },
    {"adjacent_wilds": False, "wild": ["joker", "Q", "6"]},
    {"wild_limit": "none", "min_naturals": 4},
]
EVERY_KIND = [*map(load_rules, preset_names()), *(house(**settings) for settings in ODD)]


@pytest.fixture(scope="module")
def every_answer():
    return [answer(topic, rules) for topic in titles() for rules in EVERY_KIND]


def sources_saying(words, topic, rules):
    return [passage.source for passage in answer(topic, rules).passages if words in passage.text]


def test_no_answer_opens_with_yes_or_no(every_answer):
    assert len(titles()) == 25
    assert [one.title for one in every_answer if re.match(r"(Yes|No)[.,]", one.passages[0].text)] == []


def test_every_passage_is_said_under_some_rules(every_answer):
    said = {passage.text for one in every_answer for passage in one.passages}
    for entry in entries().values():
        for passage in entry["says"]:
            (text,) = (value for value in passage.values() if isinstance(value, str))
            around_braces = re.split(r"\{\w+\}", text)
            pattern = re.compile(".+".join(map(re.escape, around_braces)))
            assert any(pattern.fullmatch(one) for one in said), text


def test_the_default_rules_have_no_house_rule():
    rules = house()
    for topic in titles():
        assert Source.HOUSE not in [passage.source for passage in answer(topic, rules).passages], topic


@pytest.mark.parametrize(
    ("topic", "source", "usual", "settings", "changed"),
    [
        ("ace", "BOOK", "never passes through", {"ace": "wrap"}, "may pass through"),
        ("run", "BOOK", "any mix will do", {"suited_runs": True}, "of one suit"),
        ("wild-limit", "BOOK", "any number of wilds", {"wild_limit": "one"}, "only one wild"),
        ("swap-wild", "COMMON", "stays where it is", {"swap_wilds": "runs"}, "in a run, but not in a set"),
        ("lay-off", "OURS", "may start in the turn", {"lay_off_same_turn": False}, "wait for your next"),
        ("split-meld", "OURS", "can be two sets", {"same_rank_sets": False}, "cannot be two sets"),
        ("split-meld", "OURS", "can be two runs", {"touching_runs": False}, "cannot be two runs"),
        ("more-than-contract", "OURS", "may be longer", {"longer_melds": False}, "exactly the size"),
        ("go-out", "OURS", "not needed", {"final_discard": "required"}, "must be a discard"),
        ("take-discard", "COMMON", "only from the stock", {"discard_when_down": True}, "may still take it"),
        ("buying", "COMMON", "no buying", {"buys": 2}, "2 buys, with 3 extra cards"),
        ("points", "COMMON", "3 to 9 cost 5", {"based_on": "may-i"}, "2–10 cost face value"),
        ("points", "OURS", "aces 15", {"cut_bonus": -50}, "scores −50"),
        ("winner", "OURS", "Most contracts wins", {"winner": "lowest-total"}, "Fewest points wins"),
        ("advance", "BOOK", "plays the same one again", {"progress": "together"}, "Everyone moves"),
        ("discarding", "OURS", "even a wild", {"discard_wilds": False}, "may not be discarded"),
        ("winner", "OURS", "no need to go out", {"last_contract": "out"}, "is not enough"),
        ("wild-limit", "BOOK", "side by side or not", {"adjacent_wilds": False}, "never side by side"),
        ("swap-wild", "COMMON", "stays where it is", {"swap_wilds": "slide"}, "slides to an end"),
        ("split-meld", "OURS", "can be two runs", {"based_on": "kalooki"}, "needs its own suit"),
        ("points", "OURS", "no bonus", {"based_on": "continental"}, "scores −10"),
        ("wilds", "BOOK", "Jokers and 2s are wild", {"wild": ["red 2"]}, "Red 2s are wild"),
        ("set-up", "BOOK", "13 cards are dealt", {"deal": 9}, "9 cards are dealt"),
    ],
)
def test_answers_follow_the_rules_in_play_and_name_their_source(topic, source, usual, settings, changed):
    assert sources_saying(usual, topic, house()) == [Source[source]]
    assert sources_saying(changed, topic, house(**settings)) == [Source.HOUSE]


@pytest.mark.parametrize(
    ("topic", "settings", "legal"),
    [
        ("ace", {}, ["A 2 3 4", "J Q K A"]),
        ("ace", {"ace": "high"}, ["J Q K A"]),
        ("run", {"suited_runs": True}, ["5H 6H 7H 8H"]),
        ("wild-limit", {"wild_limit": "half"}, ["5 JK JK 8"]),
        ("ace", {"wild": ["black 2"]}, ["A 2-red 3 4", "J Q K A"]),
        ("set", {"wild": []}, ["7S 7H 7H"]),
    ],
)
def test_examples_are_judged_by_the_rules_in_play(topic, settings, legal):
    assert [write_cards(one.cards) for one in answer(topic, house(**settings)).examples if one.meld] == legal


@pytest.mark.parametrize("rules", EVERY_KIND)
def test_a_newcomer_is_shown_legal_melds(rules):
    for kind in (kind for kind in LETTERS.values() if meld_sizes(kind, rules)):
        cards = shortest_meld(kind, rules)
        assert cards and check_melds([cards], Contract((Part(kind, len(cards)),)), rules).legal


def test_a_contract_s_own_rule_is_the_answer_while_it_is_played_and_an_exception_otherwise():
    rules = load_rules("carioca")
    first = answer("wild-limit", rules, rules.contracts[0]).passages
    assert "only one wild" in first[0].text
    assert first[-1].text == "In contract 10, a meld is laid with no wilds."

    last = answer("wild-limit", rules, rules.contracts[-1]).passages
    assert last[0].text == "Contract 10 has its own rule on this."
    assert "no wilds at all" in last[1].text
