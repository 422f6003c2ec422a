"""The screens under rules that allow extra melds."""

import pytest

from tests.helpers import record, store_record
from tests.web.client import Client, fields_in

BOB_DOWN = {"type": "down", "player": "Bob"}
ANN = "/games/1/check?player=0"
BOB = "/games/1/check?player=1"


@pytest.fixture
def start(tmp_path, new_app):
    """Starts game 1 with these events and further settings, and gives a client."""

    def start(*events, **settings):
        store_record(tmp_path, record(*events, rules={"extra_melds": True, **settings}))
        return Client(new_app())

    return start


def test_a_contract_goes_down_with_an_extra_run_of_three(start):
    said = start().read(f"{ANN}&cards=7 7 7 / 4 5 6 / 8 8 8")
    assert "Legal" in said and said.count("Extra run") == 1 and "Mark Ann as down" in said


def test_a_player_who_is_down_checks_a_new_meld(start):
    table = start(BOB_DOWN)
    assert "Bob Down. Check a new meld" in table.read("/games/1/check")
    assert "A new set or run, of three or more" in table.read(BOB)
    said = table.read(f"{BOB}&cards=4 5 6")
    assert "Legal" in said and "Extra run" in said and "only with the contract" not in said
    said = table.read(f"{BOB}&cards=K K")
    assert "Not legal" in said and "This set needs 3 cards" in said and "regrouped" not in said
    assert "You need" in table.read(f"{BOB}&extra=0&cards=4 5 6")


def test_a_new_meld_does_not_put_a_player_down(start):
    table = start()
    assert "Already down?" in table.read(ANN)
    assert fields_in(table.get(f"{ANN}&extra=1").text)["extra"] == ["1"]
    said = table.read(f"{ANN}&extra=1&cards=4 5 6")
    assert "only with the contract, or after it" in said and "Mark Ann as down" not in said


def test_new_melds_must_fit_what_the_contract_left_in_the_hand(start):
    table = start(BOB_DOWN, final_discard="required")
    assert "Keep one card back" not in table.read(f"{BOB}&cards=3 4 5 6 7 8 9")
    assert "Keep one card back" in table.read(f"{BOB}&cards=3 4 5 6 7 8 9 10")
    said = table.read(f"{BOB}&cards=3 4 5 6 7 8 9 10 J")
    assert "Not legal" in said and "Bob can hold 8 cards at most, and you entered 9" in said


def test_a_hand_of_the_wrong_size_lays_no_new_meld(start):
    table = start(BOB_DOWN, {"type": "ruling", "reason": "Short", "player": "Bob", "off": -1})
    assert "Bob may not lay down yet" in table.read(f"{BOB}&cards=4 5 6")


def test_a_whole_hand_may_include_extra_melds_and_none_come_after_it(start):
    table = start(all_at_once=[1], deal=8)
    assert "Already down?" not in table.read(ANN)
    assert "Mark Ann as down" in table.read(f"{ANN}&cards=7 7 7 / 8 8 8 / 4 5 6")
    assert "group the cards yourself" in table.read(f"{ANN}&cards=7 7 7 8 8 8 4 5 6")


def test_the_keypads_suit_does_not_spoil_a_set_beside_a_meld_of_one_suit(start):
    table = start(contracts=["F4"])
    assert "Next meld" in table.read(ANN)
    said = table.read(f"{ANN}&cards=3H 9H KH 5H / 8H 8H 8H&tapped=3H 9H KH 5H 8H 8H 8H")
    assert "Legal" in said and "Extra set" in said
    assert "Yes" in table.read("/games/1/check/add?meld=8H 8H 8H&meld_tapped=8H 8H 8H&cards=8S")


def test_a_new_meld_is_checked_after_a_contract_in_free_text(start):
    table = start(BOB_DOWN, contracts=[{"text": "Three pairs"}])
    assert "Check an extra meld" in table.read(ANN)
    assert "Extra set" in table.read(f"{BOB}&cards=9 9 9")


def test_dummy_rummy_offers_no_new_melds(table):
    table.post("/games/1/down", player=1)
    assert "new meld" not in table.read("/games/1/check") + table.read(BOB)
    assert "Already down?" not in table.read(ANN)
    assert "You need" in table.read(f"{BOB}&extra=1&cards=4 5 6")


def test_the_rules_in_words_allow_extra_melds(start):
    table = start(contracts=["S3 S3"])
    said = table.read("/games/1/rulings/how-to-play")
    assert "You may also lay extra sets and runs of three or more" in said and "ranks in order" in said
    said = table.read("/games/1/rulings/laws")
    assert "and lay new sets and runs." in said and "only that meld is picked up" in said
    said = table.read("/rulings/how-to-play?rules=dummy") + table.read("/rulings/laws?rules=dummy")
    assert "You may also lay" not in said and "new sets" not in said and "only that meld" not in said


def test_the_keypad_invites_the_whole_hand_unless_the_player_is_down(start):
    table = start(BOB_DOWN)
    assert "Tap the melds or the whole hand, in any order" in table.get(ANN).text
    assert 'data-hint="Tap the cards"' in table.get(BOB).text
