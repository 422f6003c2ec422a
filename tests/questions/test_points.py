"""The points follow the rules in play, and say where each rule comes from."""

import re

import pytest

from referee import check_melds, load_rules
from referee.cards.card import write_cards
from referee.laws.book import SITUATIONS, Source
from referee.questions.about_the_rules import match_for_topic
from referee.questions.points import THIS_GAME, answering, points, say, sentence_of, titles
from referee.rules.contracts import LETTERS, Contract, Part
from referee.rules.files import preset_names
from referee.rules.rule_set import SETTINGS
from referee.wording.of_cards import shortest_meld
from referee.wording.of_rules import meld_sizes
from tests.helpers import house

ALWAYS = {"name": "Out", "who": "out", "points": -25, "always": True}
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
    {"decks": 3, "jokers": 0, "wild": ["2"], "winner": "all-finish", "discard_wilds": False},
    {"buys": 3, "buys_per": "game", "points": {"wild": 20}, "extras": [ALWAYS]},
    {"extras": [ALWAYS, {"name": "Blind", "who": "out", "times": 2}]},
    {"jokers": 2, "extra_melds": True, "buys": 2, "touching_runs": False},
    {"progress": "together", "contracts": ["S3", "R4"], "contract": {"2": {"wild": ["9"]}}},
    {"progress": "together", "contracts": ["S3", "R4"], "buys": 1, "buy_cards": [1, 2]},
    {"discard_wilds": False, "final_discard": "required"},
]
EVERY_KIND = [*map(load_rules, preset_names()), *(house(**settings) for settings in ODD)]
OF_THE_RULES = [point for point in points().values() if point.topic != THIS_GAME]

# For each setting: the rules to start from, and a new value. Notes have tests of their own.
CHANGES = {
    "contracts": ({}, ["S3", "R4"]),
    "all_at_once": ({}, [12]),
    "contract": ({}, {"3": {"ace": "high"}}),
    "wild": ({}, ["joker"]),
    "wild_limit": ({}, "one"),
    "min_naturals": ({}, 2),
    "adjacent_wilds": ({}, False),
    "discard_wilds": ({}, False),
    "swap_wilds": ({}, "runs"),
    "points": ({}, {"A": 20}),
    "suited_runs": ({}, True),
    "same_suit_runs": ({"suited_runs": True}, False),
    "touching_runs": ({}, False),
    "same_rank_sets": ({}, False),
    "longer_melds": ({}, False),
    "extra_melds": ({}, True),
    "ace": ({}, "wrap"),
    "progress": ({}, "together"),
    "winner": ({}, "all-finish"),
    "last_contract": ({}, "out"),
    "deal": ({}, 11),
    "buys": ({"buys": 1}, 2),
    "buys_per": ({"buys": 1}, "game"),
    "buy_cards": ({"buys": 1}, 1),
    "decks": ({}, 3),
    "jokers": ({}, 2),
    "lay_off_same_turn": ({}, False),
    "discard_when_down": ({}, True),
    "final_discard": ({}, "required"),
    "extras": ({}, [{"name": "Blind", "who": "out", "points": -25}]),
    "cut_bonus": ({}, -50),
    "missing_card": ({}, 25),
}


def everything_said(rules):
    return [passage for point in OF_THE_RULES for passage in say(point, rules)]


def said(id_, rules, number=None):
    contract = rules.contracts[number - 1] if number else None
    return [passage.text for passage in say(points()[id_], rules, contract)]


@pytest.mark.parametrize("key", sorted(SETTINGS.keys() - {"name", "notes"}))
def test_every_setting_changes_an_answer(key):
    start, value = CHANGES[key]
    assert everything_said(house(**start)) != everything_said(house(**start | {key: value}))


def test_a_point_is_one_short_sentence_that_never_opens_with_yes_or_no():
    for point in OF_THE_RULES:
        for sentence in point.says:
            assert len(sentence.text.split()) <= 30, sentence.text
            assert not re.search(r"^(Yes|No)[.,]|[.?!] ", sentence.text) and sentence.text.endswith(".")
            assert set(sentence.allows) <= set(SITUATIONS)


def test_every_sentence_is_said_under_some_rules():
    chosen = [
        sentence_of(point, rules, contract)
        for rules in EVERY_KIND
        for contract in (None, rules.contracts[0], rules.contracts[-1])
        for point in OF_THE_RULES
    ]
    unsaid = {one.text for point in OF_THE_RULES for one in point.says} - {one.text for one in chosen if one}
    assert unsaid == set()


@pytest.mark.parametrize("rules", EVERY_KIND)
def test_every_point_has_an_answer_or_gives_way_to_one(rules):
    for contract in (None, rules.contracts[0], rules.contracts[-1]):
        for point in points().values():
            assert say(answering(point, rules, contract), rules, contract), point.id


def test_the_default_rules_have_no_house_rule():
    assert len(titles()) == 25
    assert [text for source, text in everything_said(house()) if source == Source.HOUSE] == []


@pytest.mark.parametrize(
    ("id_", "source", "usual", "settings", "changed"),
    [
        ("ace.round-the-corner", "BOOK", "may never wrap", {"ace": "wrap"}, "may wrap"),
        ("run.suits", "BOOK", "any mix will do", {"suited_runs": True}, "all of one suit"),
        ("wild-limit.most", "BOOK", "any number of wilds", {"wild_limit": "one"}, "only one wild"),
        ("wild-limit.all-wilds", "OURS", "may be all wilds", {"min_naturals": 1}, "at least 1 natural card"),
        ("wild-limit.side-by-side", "BOOK", "may be side", {"adjacent_wilds": False}, "never be side"),
        ("swap-wild.allowed", "COMMON", "stays where it is", {"swap_wilds": "runs"}, "but not in a set"),
        ("swap-wild.allowed", "COMMON", "stays where it is", {"swap_wilds": "slide"}, "slides to an end"),
        ("lay-off.same-turn", "OURS", "may start", {"lay_off_same_turn": False}, "wait until your next"),
        ("split-meld.set", "OURS", "may be split", {"same_rank_sets": False}, "may not be split"),
        ("split-meld.run", "OURS", "can be two runs", {"touching_runs": False}, "must leave a gap"),
        ("split-meld.run", "OURS", "can be two runs", {"based_on": "kalooki"}, "a different suit"),
        ("more-than-contract.longer", "OURS", "more cards", {"longer_melds": False}, "exactly the size"),
        ("go-out.final-discard", "OURS", "do not need", {"final_discard": "required"}, "must discard"),
        ("take-discard.when-down", "COMMON", "only from the stock", {"discard_when_down": True}, "may still"),
        ("buying.allowed", "COMMON", "no buying", {"buys": 2}, "with 3 extra cards"),
        ("set-up.larger-pack", "OURS", "Five or six players use 3", {"decks": 2}, "No deck is added"),
        ("points.number-cards", "OURS", "3–9 cost 5", {"based_on": "may-i"}, "2–10 cost face value"),
        ("points.exact-cut", "OURS", "no bonus", {"cut_bonus": -50}, "scores −50"),
        ("points.going-out", "OURS", "no bonus", {"based_on": "continental"}, "“Down and out” (−10)"),
        ("winner.who", "OURS", "first makes all 12", {"winner": "lowest-total"}, "fewest points when"),
        ("winner.last-contract", "OURS", "do not have to", {"last_contract": "out"}, "is not enough"),
        ("advance.who", "BOOK", "who went down moves", {"progress": "together"}, "Everyone moves"),
        ("discarding.a-wild", "OURS", "may discard a wild", {"discard_wilds": False}, "may not be discarded"),
        ("wilds.which", "BOOK", "Jokers and 2s are wild", {"wild": ["red 2"]}, "Red 2s are wild"),
        ("set-up.deal", "BOOK", "dealt 13 cards", {"deal": 9}, "dealt 9 cards"),
    ],
)
def test_points_follow_the_rules_in_play_and_name_their_source(id_, source, usual, settings, changed):
    (standard,) = say(points()[id_], house())
    assert usual in standard.text and standard.source == Source[source]
    (ours,) = say(points()[id_], house(**settings))
    assert changed in ours.text and ours.source == Source.HOUSE


@pytest.mark.parametrize(
    ("topic", "settings", "legal"),
    [
        ("ace", {}, ["A 2 3 4", "J Q K A", "Q K A 2", "A A A"]),
        ("ace", {"ace": "high"}, ["J Q K A", "Q K A 2", "A A A"]),
        ("run", {"suited_runs": True}, ["5H 6H 7H 8H"]),
        ("wild-limit", {"wild_limit": "half"}, ["5 JK JK 8"]),
        ("ace", {"wild": ["black 2"]}, ["A 2-red 3 4", "J Q K A", "A A A"]),
        ("set", {"wild": []}, ["7S 7H 7D", "7S 7H 7H", "7C 7C 7H"]),
    ],
)
def test_examples_are_judged_by_the_rules_in_play(topic, settings, legal):
    examples = match_for_topic(topic, house(**settings)).examples
    assert [write_cards(one.cards) for one in examples if one.meld] == legal


@pytest.mark.parametrize("rules", EVERY_KIND)
def test_a_newcomer_is_shown_legal_melds(rules):
    for kind in (kind for kind in LETTERS.values() if meld_sizes(kind, rules)):
        cards = shortest_meld(kind, rules)
        assert cards and check_melds([cards], Contract((Part(kind, len(cards)),)), rules).legal


def test_a_contract_s_own_rule_is_the_answer_while_it_is_played_and_an_exception_otherwise():
    rules = load_rules("carioca")
    usual = "When it is first laid, a meld may have only one wild"
    own = "In contract 10, when it is first laid, a meld may have no wilds at all."
    assert said("wild-limit.most", rules, 1) == [f"{usual}."]
    assert said("wild-limit.most", rules, 10) == [own]
    assert said("wild-limit.most", rules) == [f"{usual}, except in contract 10.", own]


def test_what_changes_with_the_hand_is_summed_up_unless_one_is_in_play():
    rules = load_rules("shanghai")
    assert said("buying.how-many", rules, 9) == ["In contract 9, each player has 4 buys in a hand."]
    assert said("buying.how-many", rules)[0].endswith("hand: 3 in hands 1 to 8 and 4 in hands 9 and 10.")
