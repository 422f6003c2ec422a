"""A count that the referee has not taken stays on its phone, which says so, until it is settled."""

import pytest
from playwright.sync_api import expect

from tests.helpers import record


@pytest.fixture
def phones(new_phone, server):
    """Two phones on the hand screen, each with Bob's row open. Ann has gone out, and Cat is also to count."""
    server.store(record(players=["Ann", "Bob", "Cat"]))
    mine, other = new_phone(), new_phone()
    other.open("/games/1")
    other.begin_scoring("Ann")
    mine.open("/games/1/hand")
    return mine, other


def finish_hand(phone, bob=15):
    phone.count(bob, True)
    phone.count(30, True)
    phone.save_hand()


def notices(phone):
    return phone.page.locator("[data-unsent] .unsent")


def wait_until_nothing_is_kept(phone):
    phone.wait_until_nothing_is_unsent()
    expect(notices(phone)).to_have_count(0)


@pytest.mark.parametrize(("answer", "points"), [("Use mine", "20"), ("Keep theirs", "15")])
def test_a_clash_that_is_left_for_the_table_is_told_there(phones, answer, points):
    mine, other = phones
    mine.cards("Q Q")
    other.count(15, True)
    mine.sees("Still to count: Cat.")
    mine.go("Table")
    mine.sees("So far it is 20 (Q Q, went down), but the referee has 15 (went down).")
    mine.go("See the count")
    mine.finish_count(made=True)
    mine.tap("Bob")
    mine.go(answer)
    expect(mine.page.get_by_label("Bob’s points")).to_have_text(points)
    mine.go("Table")
    wait_until_nothing_is_kept(mine)


def test_half_a_count_is_not_sent_when_its_phone_goes_to_the_table(phones):
    mine, other = phones
    mine.cards("3 4 5")
    mine.go("Table")
    mine.sees("count for Bob is not in yet", "Still to count: Bob and Cat.")
    mine.go("See the count")
    mine.count("K", True)
    expect(other.page.get_by_label("Bob’s points")).to_have_text("25")


def test_cards_that_are_being_tapped_come_back_after_their_player_was_marked_out_by_mistake(phones):
    mine, other = phones
    mine.cards("J Q 5")
    other.go("Table", "Out: Bob")
    mine.sees("Bob went out")
    other.go("Table", "Out: Ann")
    expect(mine.page.locator(".open .tray .card")).to_have_count(3)
    mine.finish_count(made=True)
    expect(other.page.get_by_label("Bob’s points")).to_have_text("25")


def test_a_count_shows_that_the_wrong_player_was_saved_as_out_and_goes_into_the_correction(phones):
    mine, other = phones
    mine.cards("J Q 5")
    other.go("Table", "Out: Bob")
    finish_hand(other)
    mine.sees("It is 25 (J Q 5, went down), but hand 1 was saved with Bob out.")
    mine.go("Correct hand 1")
    mine.page.get_by_label("Who went out?").select_option(label="Ann")
    mine.go("See what changes", "Save")
    expect(mine.row("Bob").locator(".figure")).to_contain_text("25")
    wait_until_nothing_is_kept(mine)


def test_a_count_that_was_sent_before_a_wrong_out_was_undone_asks_to_be_sent_again(phones):
    mine, other = phones
    mine.page.context.set_offline(True)
    mine.cards("A A")
    mine.tap("Next: Cat")
    other.go("Table", "Undo", exact=False)
    other.begin_scoring("Ann")
    mine.page.context.set_offline(False)
    expect(mine.page.locator("#count-1 .status")).to_have_text("Check this")
    mine.tap("Bob")
    mine.sees("If this count is still right, send it again.")
    mine.finish_count(made=True)
    expect(other.page.get_by_label("Bob’s points")).to_have_text("30")


def test_a_count_that_waited_while_its_page_was_closed_is_told_of_afterwards(phones):
    mine, other = phones
    mine.page.context.set_offline(True)
    mine.cards("Q Q")
    mine.tap("Next: Cat")
    mine.page.goto("about:blank")
    finish_hand(other)
    mine.page.context.set_offline(False)
    mine.open("/games/1/hand")
    mine.sees("It is 20 (Q Q, went down), but hand 1 was saved with 15 (went down).")


@pytest.mark.parametrize("hears_of_the_save", [True, False])
def test_a_late_count_meets_the_other_one_when_the_save_is_undone(phones, hears_of_the_save):
    mine, other = phones
    mine.page.context.set_offline(True)
    mine.cards("Q Q")
    mine.tap("Next: Cat")
    finish_hand(other)
    if hears_of_the_save:
        mine.page.context.set_offline(False)
        mine.sees("count for Bob was not taken")
        other.go("Undo")
        mine.sees("count for Bob is not in yet")
        mine.go("See the count")
    else:
        other.go("Undo")
        mine.page.context.set_offline(False)
    mine.sees("Use mine")
    mine.tap("Bob")
    mine.go("Use mine")
    mine.save_hand()
    expect(mine.row("Bob").locator(".figure")).to_contain_text("20")
    wait_until_nothing_is_kept(mine)


def test_each_late_count_outlives_a_reload_and_the_next_hand_until_it_is_corrected_or_let_go(phones):
    mine, other = phones
    mine.page.context.set_offline(True)
    mine.cards("Q Q")
    mine.tap("Next: Cat")
    mine.cards("K")
    finish_hand(other)
    other.begin_scoring("Ann")
    mine.page.context.set_offline(False)
    expect(notices(mine)).to_have_count(2)

    mine.go("See the hand")
    expect(mine.page.locator(".tray .card")).to_have_count(0)
    finish_hand(mine)
    mine.page.reload()
    expect(notices(mine)).to_have_count(2)

    with mine.next_screen():
        notices(mine).filter(has_text="Bob").get_by_role("link").click()
    mine.go("See what changes", "Save")
    expect(mine.row("Bob").locator(".figure")).to_contain_text("35")
    expect(notices(mine)).to_contain_text(["It is 10 (K, went down), but hand 1 was saved with 30"])
    expect(notices(mine)).to_have_count(1)
    mine.tap("Forget it")
    wait_until_nothing_is_kept(mine)


def test_a_late_count_that_agrees_is_let_go_and_so_are_the_savers_own(phones):
    mine, other = phones
    mine.cards("K 4")
    finish_hand(other, bob=15)
    for phone in phones:
        phone.sees("Hand 1 saved")
        wait_until_nothing_is_kept(phone)


def test_a_late_count_is_still_told_of_when_the_table_has_begun_another_game(phones):
    mine, other = phones
    mine.cards("Q Q")
    mine.page.context.set_offline(True)
    finish_hand(other)
    other.open("/new")
    other.start("Dee", "Eve")
    mine.page.goto("about:blank")
    mine.page.context.set_offline(False)
    mine.open("/games/2")
    mine.sees("This phone’s count for Bob in another game was not taken.")
