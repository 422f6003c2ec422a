import pytest
from playwright.sync_api import expect

from tests.helpers import record

SET_AND_RUN = "/check?rules=contract&contract=2"


def shows(phone, card):
    expect(phone.page.locator(".panel").get_by_role("img", name=card, exact=True).first).to_be_visible()


@pytest.mark.parametrize("between", [(), ("Next meld (optional)",)])
def test_a_suit_does_not_carry_into_a_set(phone, between):
    phone.open(SET_AND_RUN)
    phone.tap("hearts", *"5678", *between, *"KKK")
    phone.go("Check")
    phone.sees_verdict("Legal")
    assert phone.touches == 9 + len(between)
    phone.never_sees("K ♥")


def test_tapped_suits_are_remembered_through_a_reload_a_split_and_a_change(phone):
    phone.open(SET_AND_RUN)
    phone.tap("hearts", *"7775678")
    phone.page.reload()
    phone.go("Check", "Check my own grouping")
    phone.page.locator("[name=cut][value='3']").check()
    phone.go("Check")
    phone.sees_verdict("Legal")
    phone.go("Change cards", "Check")
    phone.sees_verdict("Legal")


def test_suits_typed_in_place_of_tapped_ones_count(phone):
    phone.open(SET_AND_RUN)
    phone.tap("hearts", *"KKK", *["Erase"] * 3)
    phone.type("Cards, typed or dictated", "KH KH KH 5H 6H 7H 8H")
    phone.go("Check")
    phone.sees("The pack has only 2 kings of hearts")


def test_a_fourth_king_is_told_about_the_length(phone):
    phone.open(SET_AND_RUN)
    phone.tap("hearts", *"5678KKKK")
    phone.go("Check")
    phone.sees("The king is left over, and stays in the hand.", "The set of kings must have exactly 3 cards")
    phone.never_sees("Which suit")


def test_a_set_tapped_with_a_suit_takes_a_lay_off(phone):
    phone.open("/check/add?rules=contract")
    phone.tap("hearts", *"KKK")
    phone.go("What can be added?")
    phone.cards("K")
    phone.go("Check")
    phone.sees_verdict("Yes")


def test_wild_twos_are_laid_off_while_a_suit_is_chosen(phone):
    phone.open("/check/add?rules=progressive")
    phone.tap("hearts", *"5228")
    phone.go("What can be added?")
    phone.tap("hearts", *"9222")
    phone.go("Check")
    phone.go("Make it a run from 4 to jack")
    phone.sees_verdict("Yes")


def has_chosen(phone, suit):
    expect(phone.page.locator("[data-suit][aria-pressed=true]")).to_have_accessible_name(suit)


def test_the_chosen_suit_outlasts_each_lay_off_check(phone):
    phone.open("/check/add?rules=contract")
    phone.tap("hearts", *"5678")
    phone.go("What can be added?")
    has_chosen(phone, "hearts")
    phone.tap("9")
    phone.go("Check")
    phone.tap("10")
    phone.go("Check")
    phone.sees_verdict("Yes")
    shows(phone, "10 of hearts")
    phone.tap("clubs", "J")
    phone.go("Check")
    phone.sees_verdict("No")
    has_chosen(phone, "clubs")


def test_the_chosen_suit_outlasts_a_reload_and_a_change_of_cards(phone):
    phone.open(SET_AND_RUN)
    has_chosen(phone, "None")
    phone.tap("clubs", *"457")
    phone.page.reload()
    has_chosen(phone, "clubs")
    phone.go("Check", "Change cards")
    has_chosen(phone, "clubs")


def test_a_wild_goes_in_a_gap_or_on_either_end(phone):
    phone.open("/check/add")
    phone.cards("5 6 7 8 10")
    phone.go("What can be added?")
    phone.sees("You can add a 4, a 9, a jack or a wild.", "5.2")
    phone.cards("JK")
    phone.go("Check")
    shows(phone, "joker as 9")
    phone.go("Make it a run from 4 to 10 with no 9")
    shows(phone, "joker as 4")
    phone.go("Make it a run from 5 to jack with no 9")
    shows(phone, "joker as jack")
    shows(phone, "gap for a 9")


def start_with(phone, **settings):
    phone.bring_in(record(rules=settings))


def test_a_tap_says_whether_a_two_is_wild(phone):
    start_with(phone, wild=["joker", "black 2"])
    phone.open("/games/1/check?player=0")
    phone.type("Cards, typed or dictated", "8 8 2 K K K")
    phone.go("Check")
    phone.sees("One question first", "Which colour is the 2? Black 2s are wild here.")
    phone.go("Black")
    shows(phone, "black 2 as 8")
    phone.go("Change cards")
    phone.tap(*["Erase"] * 4, "red 2", *"KKK")
    phone.go("Check")
    phone.sees_verdict("You need")


def test_a_meld_of_one_colour_is_tapped_in_and_added_to(phone):
    phone.open("/check?rules=ten-phases&contract=8")
    phone.tap("red 3", "red 3", "red 3", "red 9", "red king", "black 2", "Joker")
    phone.go("Check")
    phone.sees_verdict("Legal")
    phone.sees("Meld of red cards")
    phone.go("Can I add?")
    phone.sees("You can add any red card, or a wild.")
    phone.tap("black 5")
    phone.go("Check")
    phone.sees_verdict("No")
    phone.sees("The black 5 cannot join a meld of red cards.")


def test_a_meld_of_one_suit_keeps_the_suit_that_was_tapped(phone):
    start_with(phone, contracts=["F5"])
    phone.open("/games/1/check?player=0")
    phone.tap("hearts", *"77222")
    phone.go("Check")
    phone.sees_verdict("Legal")
    phone.sees("Meld of hearts")


def test_a_lay_off_goes_by_its_contract_and_slides_a_wild(phone):
    phone.open("/check/add?rules=carioca")
    phone.go("3 2 runs of 4")
    phone.tap("hearts", "5", "Joker", "7", "8")
    phone.go("What can be added?")
    phone.tap("hearts", "6")
    phone.go("Check")
    phone.sees_verdict("Yes")
    phone.sees("The joker slides to an end of the run.")
    shows(phone, "joker as 9 of hearts")
    phone.go("Make it a run from 4 to 8")
    shows(phone, "joker as 4 of hearts")
    phone.open("/check/add?rules=carioca&contract=9")
    expect(phone.control("hearts")).to_have_count(0)


def test_a_contract_in_free_text_is_left_to_the_table(phone):
    start_with(phone, contracts=[{"text": "Three pairs"}])
    phone.open("/games/1/check?player=0")
    phone.sees("for the table to judge", "Three pairs")
    phone.go("Mark Ann as down")
    expect(phone.row("Ann")).to_contain_text("down", ignore_case=True)


def test_a_hand_that_makes_three_melds_shows_them_all_above_the_dock(new_phone, server):
    server.store(record(players=["Margaret", "Bob"], start={"Margaret": {"contract": 6}}))
    phone = new_phone(height=664)
    phone.open("/games/1/check?player=0&cards=K K 2 9 9 9 4 5 7 JK Q 3 3 J")
    phone.sees("stay in the hand")
    run, dock = (phone.page.locator(part).last.bounding_box() for part in (".found", ".dock"))
    assert run["y"] + run["height"] <= dock["y"]
    assert phone.control("Mark Margaret as down").bounding_box()["height"] < 60


def test_extra_melds_are_tapped_with_the_contract_and_after_it(phone):
    phone.bring_in(record(rules={"extra_melds": True, "suited_runs": True}))
    phone.open("/games/1/check?player=0")
    phone.tap("hearts", *"777", "Next meld (optional)", *"888", "Next meld (optional)", *"456")
    phone.go("Check")
    phone.sees_verdict("Legal")
    phone.go("Mark Ann as down", "Check melds")
    phone.go("Check a new meld", exact=False)
    phone.tap("clubs", *"JQK")
    phone.go("Check")
    phone.sees_verdict("Legal")
    phone.go("Can I add?")
    phone.tap("A")
    phone.go("Check")
    phone.sees_verdict("Yes")
