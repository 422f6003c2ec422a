"""Several phones on an insecure origin, and a network that comes and goes."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.shared_server import at_the_root_and_under_a_sub_path
from tests.helpers import record


def hands_in_log(phone):
    phone.open("/games/1/log")
    return phone.page.locator(".rows li", has_text="went out").count()


@at_the_root_and_under_a_sub_path
def test_four_phones_pair_and_score_one_hand(new_phone, server):
    ann, bob, cat, dee = phones = [new_phone(paired=False) for _ in range(4)]
    ann.open("/")
    assert not ann.page.evaluate("isSecureContext")
    ann.type("Code", server.code)
    ann.go("Join")
    ann.start("Ann", "Bob", "Cat", "Dee")
    ann.go("Menu", "Invite other phones")
    link = urlsplit(ann.page.locator(".qr").get_attribute("href"))
    ann.go("Table", "Ann")
    ann.sees("Ann (you)")
    bob.open("/games/1")
    bob.never_sees("Ann")
    for phone, name in zip(phones[1:], ["Bob", "Cat", "Dee"], strict=True):
        phone.open(f"{link.path.removeprefix(server.prefix)}?{link.query}")
        phone.go(name)
        phone.sees(f"{name} (you)")

    ann.begin_scoring("Ann")
    ann.sees("Still to count: Bob, Cat and Dee")
    for phone, name in [(bob, "Bob"), (cat, "Cat"), (dee, "Dee")]:
        expect(phone.page.locator(".count.open .opener")).to_have_text(name)
    cat.cards("K K")
    bob.count("5", True)
    bob.sees("Waiting for Cat, Dee.")
    cat.sees("Still to count: Cat and Dee")
    expect(cat.page.locator(".open .tray .card")).to_have_count(2)
    cat.finish_count(made=True)
    ann.sees("Still to count: Dee.")
    ann.tap("Dee")
    ann.count(80, False)
    bob.sees("Everyone has counted")
    bob.save_hand()
    for phone in phones:
        phone.sees("Hand 2", "Out, moves up to 2", "stays on 1")
    assert hands_in_log(ann) == 1


@pytest.mark.parametrize(("begun", "opens_on"), [("", "Cat"), ("K", "Ann")])
def test_a_phone_that_was_marked_out_by_mistake_opens_its_own_row(new_phone, server, begun, opens_on):
    server.store(record(players=["Ann", "Bob", "Cat"]))
    cat, other = new_phone(), new_phone()
    cat.open("/games/1")
    cat.go("Cat", "Out: Cat")
    cat.cards(begun)
    other.open("/games/1")
    other.begin_scoring("Bob")
    cat.sees("Bob went out")
    expect(cat.page.locator(".count.open .opener")).to_have_text(opens_on)


def test_a_count_from_another_phone_closes_the_keypad_so_that_it_is_not_tapped_in_twice(new_phone, server):
    server.store(record(players=["Ann", "Bob", "Cat"]))
    one, other = new_phone(), new_phone()
    one.open("/games/1")
    one.begin_scoring("Ann")
    other.open("/games/1/hand")
    expect(other.page.locator(".count.open .opener")).to_have_text("Bob")
    one.count("K 4", True)
    expect(other.page.get_by_label("Bob’s points")).to_have_text("15")
    expect(other.page.locator(".count.open")).to_have_count(0)
    expect(one.page.locator(".count.open .opener")).to_have_text("Cat")
    other.tap("Next: Cat")
    other.count(80, False)
    one.sees("Everyone has counted")
    one.save_hand()
    expect(one.row("Bob").locator(".figure")).to_contain_text("15")


def test_a_save_made_offline_arrives_once(phone):
    phone.start("Ann", "Bob")
    phone.begin_scoring("Ann")
    phone.count(20, True)
    phone.page.context.set_offline(True)
    phone.tap("Save the hand")
    expect(phone.page.locator("#away")).to_contain_text("Your entry is kept")
    phone.tap("Save the hand")
    expect(phone.page.locator("#away")).to_contain_text("Nothing more can be taken")
    phone.page.context.set_offline(False)
    phone.sees("Hand 2")
    assert hands_in_log(phone) == 1


@pytest.mark.own_process
@pytest.mark.parametrize("entry", ["count", "save"])
def test_an_entry_that_waits_while_the_code_is_renewed_arrives_after_joining_again(new_phone, server, entry):
    server.store(record(players=["Ann", "Bob"]))
    ann, bob = new_phone(), new_phone()
    bob.open("/games/1")
    bob.begin_scoring("Ann")
    bob.enter(20)
    bob.page.context.set_offline(True)
    if entry == "count":
        bob.send_count(made=True)
    else:
        bob.tap("Save the hand")
    ann.open("/games/1/invite")
    ann.unfold("Shut out old phones")
    ann.go("Renew the code")
    bob.page.context.set_offline(False)

    bob.sees("Join the table")
    expect(bob.page.locator("#still-waiting")).to_be_visible()
    bob.type("Code", ann.page.locator(".code").inner_text())
    bob.go("Join")
    ann.go("Table")
    ann.sees("Everyone has counted" if entry == "count" else "Hand 2")


def test_a_save_whose_answer_is_lost_is_not_doubled(phone, server):
    phone.start("Ann", "Bob")
    phone.open_player("Bob")
    phone.go("Penalty or bonus")
    phone.tap("Bob", "Bonus −")
    phone.type("Points", "50")
    phone.type("Reason", "cut")

    def lose_the_answer(route):
        url = route.request.url.replace("table.test", "127.0.0.1")
        assert route.fetch(url=url, headers=route.request.all_headers(), max_redirects=0).status == 303
        route.abort()

    phone.page.route("**/adjust", lose_the_answer, times=1)
    phone.go("Put it on the sheet")
    expect(phone.row("Bob").locator(".figure")).to_contain_text("−50")


@pytest.mark.own_process
def test_an_entry_outlives_the_server_and_a_reload(phone, server):
    phone.start("Ann", "Bob", "Cat")
    phone.begin_scoring("Ann")
    phone.cards("K 7")
    phone.page.reload()
    expect(phone.page.get_by_label("Bob’s points")).to_have_text("15")
    address = phone.page.url
    server.kill()
    phone.send_count(made=True)
    expect(phone.page.locator("#away")).to_contain_text("Can’t reach the referee")
    phone.page.goto("about:blank")
    server.start()
    phone.page.goto(address)
    phone.sees("Still to count: Cat.")
    expect(phone.page.get_by_label("Bob’s points")).to_have_text("15")


@pytest.mark.smoke
def test_the_loser_of_a_race_is_told_and_keeps_their_cards(new_phone, server):
    server.store(record(players=["Ann", "Bob"]))
    one, other = new_phone(), new_phone()
    one.open("/games/1")
    one.begin_scoring("Ann")
    other.open("/games/1/hand")
    other.cards("K K")
    one.cards("5")
    one.send_count(made=True)
    other.sees("Everyone has counted")
    other.send_count(made=True)
    other.sees("Someone has just entered 5 (5, went down) for Bob")
    expect(other.page.locator("output")).to_have_text("20")
    one.save_hand()
    other.sees("It is 20 (K K, went down), but hand 1 was saved with 5 (5, went down).")
    other.go("Correct hand 1")
    expect(other.page.locator(".open .tray .card")).to_have_count(2)
    other.go("See what changes", "Save")
    expect(other.row("Bob").locator(".figure")).to_contain_text("20")


def test_a_double_tap_and_back_save_once(phone):
    phone.start("Ann", "Bob")
    phone.begin_scoring("Ann")
    phone.count(20, True)
    phone.page.evaluate("{ const save = document.getElementById('save'); save.click(); save.click(); }")
    phone.sees("Hand 2")
    phone.back()
    phone.sees("Hand 2")
    assert hands_in_log(phone) == 1


def test_the_second_touch_of_a_double_tap_does_not_act_on_the_next_screen(new_phone):
    phone = new_phone(has_touch=True, is_mobile=True)
    phone.start("Ann", "Bob")
    phone.begin_scoring("Ann")
    phone.cards("K")
    phone.page.clock.set_fixed_time(0)
    box = phone.control("Save the hand").bounding_box()
    for _ in range(2):  # the table screen has a link in the same place
        phone.page.touchscreen.tap(box["x"] + 50, box["y"] + 20)
        phone.sees("Hand 2")
        phone.page.wait_for_load_state()
    assert phone.page.url.endswith("/games/1") and hands_in_log(phone) == 1


def test_a_count_follows_a_change_of_who_went_out_and_is_dropped_with_the_scoring(new_phone, server):
    server.store(record())
    scorer, cat = new_phone(), new_phone()
    scorer.open("/games/1")
    scorer.begin_scoring("Ann")
    scorer.go("Table")
    cat.open("/games/1/hand")
    cat.tap("Cat")
    cat.cards("K K")
    scorer.go("Cancel scoring")
    cat.sees("nothing to count just now")
    scorer.begin_scoring("Bob")
    cat.sees("Bob went out")
    expect(cat.page.locator(".open .tray .card")).to_have_count(2)
    cat.go("Table")
    cat.sees("count for Cat is not in yet")
    cat.go("Cancel scoring")
    cat.never_sees("not in yet")
    cat.begin_scoring("Ann")
    cat.open("/games/1/hand")
    cat.tap("Cat")
    expect(cat.page.locator(".open .tray .card")).to_have_count(0)


@pytest.mark.own_process
def test_a_page_that_does_not_poll_says_when_the_server_is_away(phone, server):
    phone.open("/check?contract=1")
    phone.cards("7")
    server.kill()
    expect(phone.page.locator("#away")).to_contain_text("Can’t reach the referee")
    phone.tap("Check")
    server.start()
    expect(phone.page.locator("#away")).to_be_empty()
    phone.go("Check")
    phone.sees("You need")


def test_the_new_game_and_rules_forms_outlive_a_reload(phone):
    phone.type("Player 1", "Ann")
    phone.page.get_by_label("Rules").select_option(label="Shanghai Rummy")
    phone.sees("after hand 10")
    phone.page.reload()
    phone.sees("after hand 10")
    expect(phone.page.get_by_label("Player 1", exact=True)).to_have_value("Ann")

    phone.go("Change other rules")
    phone.unfold("10, from 2 sets of 3")
    phone.go("Add a contract")
    phone.page.get_by_label("Contract 11", exact=True).fill("set of 9")
    phone.page.reload()
    expect(phone.page.get_by_label("Contract 11", exact=True)).to_have_value("set of 9")
