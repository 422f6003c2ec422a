"""Help with a hand: the nearest grouping, what the player is told they need, and their spare cards."""

import random
from collections import Counter
from itertools import chain

import pytest

from referee import check_melds, find_melds, load_rules, parse_cards, parse_contract
from referee.cards.card import JOKER, RANKS, SUITS, Card
from referee.melds.readings import GAP
from referee.melds.verdicts import Miss
from referee.rules.files import preset_names
from referee.wording.of_hands import advise
from tests.helpers import house, text
from tests.web.client import words

SUITED = {"suited_runs": True}


def advice_on(hand, contract, **settings):
    contract, rules = parse_contract(contract), house(**settings)
    return advise(find_melds(parse_cards(hand), contract, rules), contract, rules)


@pytest.mark.parametrize(
    ("hand", "contract", "settings", "needed", "melds"),
    [
        ("4C KH 5C KS 7C", "S3 R4", SUITED, "a king and the 6♣, or wilds", "KH KS _ / 4C 5C _ 7C"),
        ("7 7 Q Q JK", "S3 S3", {}, "a 7, a queen or a wild", "7 7 _ / Q Q JK"),
        ("4H 5H 7H", "R4", SUITED, "the 6♥ or a wild", "4H 5H _ 7H"),
        ("K K", "S4", {}, "two kings, or wilds", "K K _ _"),
        ("K K", "S4", {"wild_limit": "one"}, "two kings", "K K _ _"),
        ("K K", "S4", {"wild": []}, "two kings", "K K _ _"),
        ("9 JK JK", "S4", {"wild_limit": "one"}, "two 9s", "9 JK _ _"),
        ("5H JK JK 8H", "R5", {"based_on": "kalooki"}, "the 6♥ or the 7♥", "5H _ JK 8H JK"),
        ("3H 4D 9S", "C5", {}, "three red cards, or wilds", "3H 4D _ _ _"),
        ("3H 4H 9S", "F3", {}, "a heart or a wild", "3H 4H _"),
        ("JK 2", "S3", {}, "one more card, and any will do", "JK 2 _"),
        ("7 7", "S3 S3", {"same_rank_sets": False}, "four more cards", "7 7 _ / _ _ _"),
    ],
)
def test_what_is_needed_and_where_it_goes(hand, contract, settings, needed, melds):
    advice = advice_on(hand, contract, **settings)
    assert advice.headline == f"You need {needed}"
    assert " / ".join(text(meld.cards) for meld in advice.melds) == melds


def test_a_long_list_of_cards_that_would_do_is_kept_out_of_the_headline():
    advice = advice_on("3 3 5 5 7 7 9 9", "S3")
    assert advice.headline == "You need one more card"
    assert advice.notes == ["A 3, a 5, a 7, a 9 or a wild would do it."]


def test_spare_cards_come_dearest_first():
    assert text(advice_on("4 7 7 10 A Q Q 9 K", "S3 S3").spare) == "A K 10 9 4"


@pytest.mark.parametrize(
    ("hand", "contract"),
    [
        ("8 8 JK QS KS AS 2S 3D 4D 5D 6D", "S3 R4 R4"),
        ("K K JK 7 7 7 4C JK JK 7C JD QD KD AD", "S3 S3 R4 R4 R4"),
        ("9 9 9 JD QD KD AD 2C 3D 4D", "S3 R7"),
    ],
)
def test_a_set_with_no_suits_never_brings_a_run_of_mixed_suits(hand, contract):
    runs = [meld for meld in advice_on(hand, contract, **SUITED, wild=["joker"]).melds if meld.kind == "run"]
    assert runs and all(len({card.suit for card in run.cards if card.suit}) <= 1 for run in runs)


def test_what_was_taken_on_trust_and_a_forgotten_rule_are_said():
    assert advice_on("7 7 7 4 5 6", "S3 R4", **SUITED).notes == ["Each run must also be one suit."]
    assert "A run cannot pass through the ace" in advice_on("K A 2 3", "R4").notes[0]


def test_a_card_is_drawn_without_the_colour_that_was_supposed():
    advice = advice_on("8 2 K", "S3", wild=["joker", "black 2"])
    assert Card("2") in advice.melds[0].cards
    assert advice.notes == ["That is at best, as a colour was not given."]


@pytest.mark.parametrize("preset", preset_names())
def test_the_nearest_grouping_is_the_hand_and_what_it_asks_for_would_do(preset):
    rng, base = random.Random(preset), load_rules(preset)
    pack = [Card(rank, suit) for rank in RANKS for suit in SUITS] * 2 + [Card(JOKER)] * 4
    for contract in base.contracts * 3:
        rules = base.for_contract(contract)
        hand = rng.sample(pack, rng.randint(1, rules.deal_in(contract) + 1))
        for miss in find_melds(hand, contract, rules).faults:
            if not isinstance(miss, Miss):
                continue
            nearest = miss.nearest
            drawn = Counter(chain(nearest.spare, *(meld.cards for meld in nearest.melds)))
            gaps = drawn.pop(GAP)
            assert drawn == Counter(hand)
            assert (gaps == 1) if nearest.choices else len(nearest.wanted) in (0, gaps)
            if nearest.wanted and not contract.parts[0].ignores_rank:
                held = [card for meld in nearest.melds for card in meld.cards if card != GAP]
                assert find_melds([*held, *nearest.wanted], contract, rules).legal
            if nearest.wilds_will_do:
                filled = [
                    [Card(JOKER) if one == GAP else one for one in meld.cards] for meld in nearest.melds
                ]
                faults = check_melds(filled, contract, rules).faults
                assert {fault.code for fault in faults} <= {"not-in-pack"}


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("contract=2&cards=KH KS 4C 5C 7C 9D", "You need a king and the 6♣, or wilds"),
        ("contract=2&cards=KH KH KH 4C", "Check those cards The pack has only 2"),
        (
            "contract=7&cards=3H 4H 5H 6H 3S 4S 5S 6S 3D 4D 5D 6D KC",
            "there is no place for the king of clubs",
        ),
    ],
)
def test_loose_cards_are_never_red(client, query, said):
    page = client.get(f"/check?rules=contract&{query}")
    assert said in words(page) and "Check my own grouping" in words(page)
    for red in ("Not legal", "illegal", "problem", "fault"):
        assert red not in page.text.partition("<main>")[2]


def test_declared_melds_are_still_red(client):
    page = client.get("/check?rules=contract&contract=2&cards=KH KS / 4C 5C 7C")
    assert "Not legal" in words(page) and "verdict illegal" in page.text


def test_gaps_are_drawn_and_a_set_loses_the_keypads_suit(client):
    cards = "4C 5C 7C KC KC"
    page = client.get(f"/check?rules=contract&contract=2&cards={cards}&tapped={cards}").text
    assert 'aria-label="gap for a king"' in page and 'aria-label="gap for a 6 of clubs"' in page
    assert 'aria-label="king of clubs"' not in page
