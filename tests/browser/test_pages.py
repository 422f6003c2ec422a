"""A page states what it submits, follows the table, and shows what became of a tap."""

import pytest
from playwright.sync_api import expect

from tests.browser.tour import EIGHT
from tests.helpers import hand, record


def points(phone, card):
    return phone.page.locator(".points").get_by_label(card, exact=True)


@pytest.mark.smoke
def test_scoring_a_hand_loads_no_document(phone):
    phone.start("Ann", "Bob", "Cat")
    documents = []
    phone.page.on("request", lambda sent: sent.resource_type == "document" and documents.append(sent.url))
    phone.begin_scoring("Ann")
    assert phone.page.url.endswith("/games/1/hand") and phone.page.title().startswith("Ann went out")
    phone.count("K", True)
    phone.count(70, False)
    phone.save_hand()
    assert documents == [] and phone.page.url.endswith("/games/1")


def test_back_and_forward_show_each_screen_as_it_now_is(phone):
    phone.start("Ann", "Bob")
    phone.go("Menu", "Players, seats and dealer")
    phone.back()
    phone.sees("Log of everything done")
    phone.back()
    phone.sees("Ann deals")
    phone.page.go_forward()
    phone.sees("Log of everything done")


def test_back_never_fills_a_count_from_an_earlier_hand(phone):
    phone.start("Ann", "Bob")
    phone.begin_scoring("Ann")
    phone.tap("More", exact=False)
    phone.page.get_by_label("Missing cards").select_option("2")
    phone.count("K", True)
    phone.save_hand()
    phone.begin_scoring("Ann")
    for screen in ("Hand 2", "Ann went out"):
        phone.back()
        phone.sees(screen)
    expect(phone.page.get_by_label("Missing cards")).to_have_value("0")
    expect(phone.page.locator(".tray .card")).to_have_count(0)


def test_the_card_values_that_a_new_game_states_are_those_it_charges(phone):
    phone.type("Player 1", "Ann\nBob")
    for ace, save in [("30", "Save these rules"), ("15", "Save changes")]:
        phone.go("Change the card values")
        expect(points(phone, "A")).to_be_in_viewport()
        points(phone, "A").fill(ace)
        phone.go(save)
        phone.sees(f"aces cost {ace}")
    phone.go("Start the game")
    phone.score("Ann", ("A K", True))
    expect(phone.row("Bob").locator(".figure")).to_contain_text("25")


def test_an_open_keypad_follows_a_change_of_rules(new_phone, server):
    server.store(record(players=["Ann", "Bob"]))
    bob, ann = new_phone(), new_phone()
    bob.open("/games/1")
    bob.begin_scoring("Ann")
    bob.cards("A A")
    ann.open("/games/1/rules")
    ann.unfold("Card values")
    points(ann, "A").fill("50")
    ann.go("See what changes", "Save")
    expect(bob.page.locator("output")).to_have_text("100")
    bob.send_count(made=True)
    ann.sees("Everyone has counted")
    expect(bob.page.locator("#count-1 .figure")).to_have_text("100")


def test_the_player_page_saves_every_edit(phone):
    phone.start("Ann", "Bob")
    phone.open("/games/1/players/1")
    phone.page.get_by_label("Contract").select_option("5")
    phone.page.get_by_label("Name").fill("Rob")
    phone.go("Save changes")
    expect(phone.row("Rob")).to_contain_text("Contract 5 of 12")


def test_an_error_goes_out_of_sight_with_its_field(phone):
    phone.type("Player 1", "Ann\nBob")
    phone.page.get_by_label("We began on paper").check()
    phone.page.get_by_label("Total").first.fill("lots")
    phone.go("Start the game")
    expect(phone.page.locator(".fault")).to_be_focused()
    phone.page.get_by_label("We began on paper").uncheck()
    expect(phone.page.locator(".fault")).to_be_hidden()
    phone.go("Start the game")
    phone.sees("Hand 1")


def test_a_count_sent_offline_is_not_taken_for_a_later_ending(new_phone, server):
    server.store(record())
    scorer, bob = new_phone(), new_phone()
    scorer.open("/games/1")
    scorer.begin_scoring("Ann")
    scorer.go("Table")
    bob.open("/games/1/hand")
    bob.cards("A A")
    bob.page.context.set_offline(True)
    bob.send_count(made=True)
    scorer.go("Cancel scoring")
    scorer.begin_scoring("Cat")
    scorer.go("Table")
    bob.page.context.set_offline(False)
    bob.tap("Bob")
    bob.sees("Scoring was cancelled")
    scorer.sees("Still to count: Ann and Bob")


def test_every_device_follows_a_rematch(new_phone, server):
    server.store(record())
    scorer, bob, tablet = phones = [new_phone() for _ in range(3)]
    for phone, seat in zip(phones, ["None: I score for all", "Bob", "None: I score for all"], strict=True):
        phone.open("/games/1")
        phone.go(seat)
    scorer.go("Menu", "End or delete the game", "End the game")
    bob.sees("Game over")
    scorer.go("Rematch")
    bob.sees("Bob (you)")
    tablet.sees("Hand 1")
    tablet.never_sees("Which seat")
    assert {phone.page.url for phone in phones} == {f"{scorer.origin}/games/2"}


def test_a_refusal_comes_into_view(new_phone, server):
    server.store(record(players=EIGHT, rules="shanghai"))
    slow, quick = new_phone(height=600), new_phone()
    for phone in (slow, quick):
        phone.open("/games/1")
    slow.page.route("**/*seen=*", lambda route: route.fulfill(body=""))
    quick.go("Jo: Buy", exact=False)
    slow.go("Jo: Buy", exact=False)
    expect(slow.page.locator(".problem")).to_be_in_viewport(ratio=1)
    slow.go("Jo: Buy", exact=False)
    expect(slow.control("Out: Jo")).to_be_in_viewport()


def test_a_tap_that_is_waiting_says_so(phone):
    phone.start("Ann", "Bob")
    held = []
    phone.page.route("**/out", lambda route: held.append(route))
    phone.tap("Out: Ann")
    expect(phone.page.locator("#sending")).to_be_visible()
    expect(phone.page.locator("#screen")).to_have_css("opacity", "0.5")
    phone.wait_until(lambda: held)
    held[0].continue_()
    phone.sees("Ann went out")
    expect(phone.page.locator("#sending")).to_be_hidden()
    expect(phone.page.locator("#screen")).to_have_css("opacity", "1")


@pytest.mark.smoke
def test_files_come_in_and_go_out(phone):
    for data, said in [(b"{", "not valid JSON"), (record(hand("Ann", Bob=5, Cat=5)), "Hand 2")]:
        phone.bring_in(data)
        phone.sees(said)
    phone.go("Score sheet", "Print")
    assert b"1,Bob,1,yes" in phone.download("Download for a spreadsheet (CSV)")


def test_a_form_that_comes_back_restores_only_what_was_edited(phone, new_phone):
    phone.start("Ann", "Bob")
    phone.open("/games/1/players/0")
    phone.page.get_by_label("Name").fill("Annie")
    other = new_phone()
    other.open("/games/1")
    other.score("Ann", (20, True))
    phone.page.reload()
    expect(phone.page.get_by_label("Name")).to_have_value("Annie")
    expect(phone.page.get_by_label("Contract")).to_have_value("2")


@pytest.mark.own_process
def test_the_card_values_stated_catch_up_after_a_lost_connection(phone, server):
    phone.go("Change the card values")
    server.kill()
    with phone.page.expect_event("requestfailed", lambda request: "/readings" in request.url):
        points(phone, "2").fill("20")
    expect(phone.page.locator("#away")).to_contain_text("Can’t reach the referee")
    server.start()
    phone.sees("2s cost 20")


@pytest.mark.own_process
def test_back_waits_for_the_connection(phone, server):
    phone.start("Ann", "Bob")
    phone.go("Menu")
    server.kill()
    expect(phone.page.locator("#away")).to_contain_text("Can’t reach the referee")
    phone.page.go_back()
    phone.sees("Log of everything done")
    server.start()
    phone.sees("Ann deals")


def test_an_error_goes_once_its_field_is_changed(phone):
    phone.start("Ann", "ann")
    phone.sees("already a player")
    phone.page.get_by_label("Player 2", exact=True).fill("Bob")
    expect(phone.page.locator(".fault, [aria-invalid]")).to_have_count(0)


def test_a_message_does_not_part_the_cloth_from_the_header(phone):
    phone.start("Ann", "Bob")
    phone.mark_down("Ann")
    phone.go("Undo")
    phone.sees("Undone")
    header, cloth = (phone.page.locator(part).bounding_box() for part in ("header", ".cloth"))
    assert cloth["y"] == header["y"] + header["height"]


def test_back_after_applying_a_ruling_shows_that_ruling(phone):
    phone.start("Ann", "Bob", "Cat")
    phone.went_wrong("Discarding")
    phone.go("Someone forgot to discard", "Bob", "Yes", "None", "14", "Apply ruling")
    phone.back()
    phone.sees("This ruling has been applied", "Bob has 1 card too many")
    phone.go("Back to the game")
    phone.sees("Bob has 1 too many")


@pytest.mark.parametrize(
    ("link", "label"),
    [("Make it our rule from now on", "What did you decide?"), ("Give a penalty or bonus instead", "Reason")],
)
def test_a_typed_decision_comes_along_to_the_next_form(new_phone, link, label):
    phone = new_phone()
    phone.start("Ann", "Bob")
    phone.open("/games/1/rulings/table-decides?q=who pays for the pizza")
    phone.type("What did you decide?", "Bob & Ann split it")
    phone.go(link)
    expect(phone.page.get_by_label(label, exact=True)).to_have_value("Bob & Ann split it")
