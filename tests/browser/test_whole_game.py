import re

import pytest
from playwright.sync_api import expect

from tests.helpers import evening, hand, record

FULL_HAND = "3 4 5 6 7 8 9 10 J Q K K A"
FOUR = ("Ann", "Bob", "Cat", "Dee")


@pytest.mark.own_process
@pytest.mark.sub_path
def test_a_whole_game_of_four(phone, server):
    phone.start(*FOUR)
    phone.sees("Hand 1", "Ann deals 13 each", "Bob starts", "2 decks and 4 jokers")
    phone.score("Ann", ("K 7 7", True), (FULL_HAND, False), ("JK", True))
    phone.sees("Out, moves up to 2", "stays on 1", "Bob deals")

    phone.go("Check melds")
    phone.go("Bob", exact=False)
    phone.cards("9 9 9")
    phone.tap("Next meld (optional)")
    phone.cards("K A 2 3")
    phone.go("Check")
    phone.sees("Not legal", "A run cannot pass through the ace")
    expect(phone.page.locator(".faulty")).to_have_count(3)
    phone.go("Change cards")
    phone.tap("Erase")
    phone.cards("Q")
    phone.go("Check")
    expect(phone.page.get_by_role("img", name="2 as jack")).to_be_visible()
    phone.go("Mark Bob as down")
    expect(phone.row("Bob").locator(".is-down")).to_be_visible()

    phone.went_wrong("Drawing")
    phone.go("Someone drew out of turn", "Dee", "No, not yet", "Cat", "A stock card, and saw it")
    phone.sees("Dee: put the card", "Cat, it is your choice", "Law 1.2")
    phone.go("Apply ruling")
    phone.sees("A card is face up on the stock: Cat takes it")

    phone.begin_scoring("Ann")
    phone.count("5", True)
    phone.count(FULL_HAND[2:], False)
    phone.sees("Check this")
    phone.count(15, True)
    phone.sees("should hold 13 cards, and you entered 12")
    phone.go("The hand is 1 short: add 10")
    phone.save_hand()
    expect(phone.row("Cat")).to_contain_text("205")
    phone.never_sees("face up")

    phone.score("Dee", (65, False), (65, False), (65, False))
    phone.go("Undo", "Cancel scoring")
    server.kill()
    server.start()
    phone.sees("Hand 3")
    for _ in range(10):
        phone.score("Ann", (5, True), (70, False), (10, True))
    phone.sees("Ann wins", "By 75 points over", "who also made all 12 contracts")

    phone.go("Undo", "Reopen it")
    phone.sees("Hand 12")
    phone.go("See the hand")
    phone.save_hand()
    phone.go("Final sheet")
    assert phone.page.locator(".places .figure").all_inner_texts() == ["12", "12", "12", "0"]
    places = phone.page.locator(".places").inner_text()
    assert re.findall(r"(\d+) points", places) == ["0", "75", "165", "905"]


def test_quicker_than_a_pencil(phone):
    phone.start(*FOUR)
    assert phone.touches <= 17

    phone.touches = 0
    phone.score("Ann", ("K 7 7", True), (FULL_HAND, False), ("JK", True))
    assert phone.touches <= 17 + 4

    phone.score("Ann", (5, True), (5, True), (5, True))
    phone.touches = 0
    phone.score("Ann", (20, True), (50, True), (80, False))
    assert phone.touches <= 11

    phone.go("Menu", "End or delete the game", "End the game")
    phone.touches = 0
    phone.go("Rematch")
    phone.sees("Hand 1", "Dee deals")
    assert phone.touches <= 2


@pytest.mark.smoke
def test_a_ten_card_contract_in_fourteen_touches(phone, server):
    server.store(record(start={"Bob": {"contract": 7}}))
    phone.open("/games/1")
    phone.go("Check melds")
    phone.go("Bob", exact=False)
    phone.cards("9 K 5 JK K 7 4 K 10 6")
    phone.go("Check")
    phone.sees("Legal, arranged like this", "Set of kings", "Run from 4 to 10")
    phone.go("Mark Bob as down")
    assert phone.touches <= 14


def test_typing_cards_choosing_a_reading_and_laying_off(phone):
    phone.open("/check?contract=2")
    phone.type("Cards, typed or dictated", "three kings, nein")
    phone.sees("“nein” is not a card")
    phone.page.get_by_label("Cards, typed or dictated").fill("three kings and a joker, 5 6")
    expect(phone.page.locator(".tray .card")).to_have_count(6)
    phone.cards("7")
    phone.go("Check")
    phone.sees("Run from 4 to 7")
    phone.go("Make it a run from 5 to 8")
    phone.page.get_by_role("link", name="Can I add?").last.click()
    phone.sees("You can add a 4, a 9 or a wild", "The joker stands for an 8")
    phone.cards("8")
    phone.go("Check")
    phone.sees_verdict("No")
    phone.open("/check?contract=2&cards=K K K K 5 6 7 8")
    phone.go("Check my own grouping")
    phone.page.get_by_role("checkbox").nth(4).check()
    phone.go("Check")
    phone.sees("The 5 does not belong in a set of kings")


def test_rulings_change_the_game(phone):
    phone.start("Ann", "Bob", "Cat")
    phone.open("/games/1/check?player=1&cards=7 7 7 9 9 9")
    phone.go("Mark Bob as down", "Ask the referee")
    phone.type("What happened, or a rule question", "a card fliped while dealing")
    phone.go(
        "A card flipped over in the deal Get the ruling", "Just one", "Back", "More than one", "Apply ruling"
    )
    phone.sees("Hand 1", "Ann deals", "New deal")
    expect(phone.row("Bob")).not_to_contain_text("Down")

    phone.go("Ask the referee")
    phone.type("What happened, or a rule question", "cat has too few cards")
    phone.go("Too many or too few cards Get the ruling for Cat", "None", "11", "Apply ruling")
    phone.sees("Cat is 2 short: draw without discarding; no laying down")

    phone.begin_scoring("Ann")
    phone.count(20, True)
    phone.go("Table")
    phone.went_wrong("The hand")
    phone.go("Someone went out short of cards", "Yes", "12", "Yes")
    phone.sees("Ann is not out")
    phone.go("Apply ruling")
    phone.never_sees("Still to count")

    phone.begin_scoring("Bob")
    phone.count(65, False)
    phone.count(80, False)
    phone.go("No, the hand is right now")
    phone.sees("Is Cat still 2 short?")
    phone.go("Yes: add 20")
    phone.save_hand()
    expect(phone.row("Cat").locator(".figure")).to_contain_text("100")


def test_correcting_hand_2_from_hand_5(phone, server):
    server.store(record(*[hand("Ann", Bob=10, Cat=-70)] * 4))
    phone.open("/games/1")
    phone.sees("Hand 5")
    phone.go("Score sheet")
    phone.page.locator("tbody tr").nth(1).locator("a").nth(2).click()
    phone.tap("1", "5")
    phone.go("See what changes")
    phone.sees("Cat: total 280 → 225, on contract 2 (was on contract 1)", "Law 6")
    phone.go("Save")
    expect(phone.row("Cat")).to_contain_text("225")
    expect(phone.row("Cat")).to_contain_text("stays on 2")
    phone.go("Menu", "Log of everything done")
    phone.sees(
        "Hand 2: Ann went out, Bob had 10 (went down), Cat had 70 (didn’t go down)", "Cat had 15 (went down)"
    )


def test_liverpool_with_a_buy_and_a_cut(phone):
    phone.page.get_by_label("Player 1", exact=True).fill("Ann")
    phone.page.get_by_label("Rules").select_option(label="Liverpool Rummy")
    phone.sees("the game ends after hand 7")
    phone.type("Player 2", "Bob")
    phone.go("Start the game")
    phone.sees("Ann deals 10 each")
    phone.go("Bob: Buy", exact=False)
    phone.sees("Bob buys: take the discard and 1 card from the stock")
    phone.begin_scoring("Ann")
    expect(phone.control("hearts")).to_have_count(0)
    phone.count("2 3 4 5 6 7 8 9 10 J Q K", False)
    phone.tap("Extras")
    phone.unfold("Exact cut")
    phone.go("Exact cut: Bob")
    phone.save_hand()
    expect(phone.row("Bob").locator(".figure")).to_contain_text("34")

    phone.go("Check melds")
    phone.go("Ann", exact=False)
    phone.cards("9 9 9")
    phone.tap("hearts")
    phone.cards("4 5 JK 7")
    phone.go("Check")
    expect(phone.page.get_by_role("img", name="joker as 6 of hearts")).to_be_visible()
    phone.go("Table")
    for _ in range(6):
        phone.score("Bob", (30, False))
    phone.sees("Bob wins", "By 146 points over Ann")


def test_kalooki_with_a_red_ace_a_call_and_a_down_and_out(phone):
    phone.page.get_by_label("Rules").select_option(label="Kalooki")
    phone.sees("the game ends after hand 9")
    phone.start("Ann", "Bob")
    phone.go("Bob: Buy", exact=False)
    phone.begin_scoring("Ann")
    phone.tap("red ace", "black ace")
    phone.cards("2 3 4 5 6 7 8 9 JK")
    expect(phone.page.get_by_label("Bob’s points")).to_have_text("110")
    phone.finish_count(made=False)
    phone.go("Down and out", exact=False)
    phone.sees("110 × 2")
    phone.save_hand()
    expect(phone.row("Bob").locator(".figure")).to_contain_text("220")
    for _ in range(8):
        phone.score("Bob", (130, False))
    phone.sees("Bob wins")
    phone.go("Final sheet")
    phone.sees("Down and out", "110 × 2", "1040")


def test_house_rules_from_the_form_to_the_table(phone):
    phone.go("Change other rules")
    phone.page.get_by_label("Name of these rules").fill("Sunday")
    phone.unfold("Card values")
    phone.page.get_by_role("textbox", name="Joker", exact=True).fill("25")
    phone.unfold("12, from 2 sets of 3")
    phone.unfold("Options for contract 2")
    phone.go("Move contract 2 up", "Remove contract 12", "Add a contract")
    phone.page.get_by_label("Contract 12", exact=True).fill("two runs of 3")
    phone.go("Save these rules")
    phone.sees("jokers cost 25")
    phone.start("Ann", "Bob")
    expect(phone.row("Ann")).to_contain_text("Set of 3 + run of 4")
    phone.go("Menu", "Contracts and rules")
    phone.sees("2 runs of 3")
    phone.open("/new")
    phone.tap("Bob", "Ann")
    phone.sees("The rules you last played")
    phone.go("Start the game")
    phone.sees("Bob deals", "Set of 3 + run of 4")


def test_a_cold_table_screen_is_under_200_kb_from_one_host(new_phone, server):
    server.store(record(*evening(25), players=FOUR))
    phone, replies = new_phone(paired=False), []
    phone.page.on("response", lambda reply: replies.append(reply))
    phone.open(server.pair_path + "?next=/games/1")
    phone.sees("Hand 26")
    assert all(reply.url.startswith(phone.origin) for reply in replies)
    fetched_by_browsers_with_tabs = ["icons/icon.svg", "icons/icon-192.png", "manifest.json"]
    for name in fetched_by_browsers_with_tabs:
        phone.page.evaluate("url => fetch(url).then(reply => reply.text())", f"/static/{name}")
    size = sum(int(reply.headers.get("content-length", 0)) for reply in replies)
    print(f"cold load: {size} bytes")
    assert 60_000 < size <= 200_000


@pytest.mark.smoke
def test_a_hand_can_be_scored_without_javascript(new_phone):
    phone = new_phone(java_script_enabled=False)
    phone.type("Player 1", "Ann")
    phone.type("Player 2", "Bob")
    phone.tap("Start the game", "Out: Ann")
    phone.type("Bob’s cards, typed or dictated", "two kings")
    phone.tap("Save the hand")
    assert "moves up to 2" in phone.row("Bob").inner_text()
    assert "20" in phone.row("Bob").inner_text()
