"""The hand screen: its touches, its size, and rows that are filled in any order and on any phone."""

import pytest
from playwright.sync_api import expect

from referee.rules.files import preset_names
from tests.browser.scoring import DID_NOT
from tests.helpers import hand, record

SIX = ["Ann", "Bob", "Cat", "Dee", "Eve", "Flo"]
FULL_HAND = "3 4 5 6 7 8 9 10 J Q K K A"

# The names in the rows that the keypad covers, wholly or in part.
COVERED = """() => {
  const { top } = document.querySelector(".open .pad").getBoundingClientRect();
  return [...document.querySelectorAll(".line")]
    .filter(line => line.getBoundingClientRect().bottom > top + 1)
    .map(line => line.querySelector(".name").textContent);
}"""


def points(phone, name):
    return expect(phone.page.get_by_label(f"{name}’s points"))


def hand_screen(new_phone, server, players, **options):
    server.store(record(players=SIX[:players]))
    phone = new_phone(**options)
    phone.open("/games/1")
    phone.begin_scoring("Ann")
    return phone


def kalooki_screen(new_phone, server, players):
    server.store(record(players=players, rules="kalooki"))
    phone = new_phone(height=664)
    phone.open("/games/1")
    phone.begin_scoring("Ann")
    return phone


@pytest.mark.parametrize("players", [4, 6])
def test_a_hand_takes_two_changes_of_screen_and_a_touch_for_each_card_and_player(new_phone, server, players):
    server.store(record(players=SIX[:players]))
    phone = new_phone()
    phone.open("/games/1")
    history = phone.evaluate("history.length")
    phone.score("Ann", (FULL_HAND, False), *[("K 7", True)] * (players - 2))
    assert phone.touches == 13 + 2 * (players - 2) + players
    assert phone.evaluate("history.length") == history + 2
    expect(phone.row("Dee")).to_contain_text("15")


def test_six_players_and_the_keypad_fit_a_small_phone(new_phone, server):
    phone = hand_screen(new_phone, server, 6, height=664)
    for entry in ("K 7 7", 105):
        phone.enter(entry)
        assert phone.evaluate("document.documentElement.scrollHeight") <= 664


def test_rows_are_filled_in_any_order_with_no_server_and_sent_when_it_is_back(new_phone, server):
    phone = hand_screen(new_phone, server, 4)
    phone.page.context.set_offline(True)
    phone.tap("Dee", "Total", "1", "0", "5", DID_NOT, "3", "5", "Cat", "2", "0", "Bob")
    for name, total in [("Bob", "35"), ("Cat", "20"), ("Dee", "105")]:
        points(phone, name).to_have_text(total)
    phone.page.context.set_offline(False)
    phone.sees("Everyone has counted")
    phone.save_hand()
    expect(phone.row("Dee")).to_contain_text("105")


def test_an_answer_is_asked_for_again_when_its_count_changes(new_phone, server):
    phone = hand_screen(new_phone, server, 2)
    phone.enter(10)
    expect(phone.control("Went down")).to_be_checked()
    phone.tap("5")
    expect(phone.page.locator(".made :checked")).to_have_count(0)
    expect(phone.control("Save the hand")).to_be_disabled()


def test_three_phones_count_at_once_and_nobody_loses_their_place(new_phone, server):
    phones = [hand_screen(new_phone, server, 5), new_phone(), new_phone()]
    for phone, name, cards in zip(phones, ["Bob", "Cat", "Dee"], ["K", "K K", "K K K"], strict=True):
        phone.open("/games/1/hand")
        phone.tap(name)
        phone.cards(cards)
    first, second, third = phones
    second.tap("Eve")
    points(first, "Cat").to_have_text("20")
    first.cards("7")
    third.tap("Cat")
    second.cards("JK")
    first.tap("Dee")
    points(second, "Bob").to_have_text("15")
    points(second, "Dee").to_have_text("30")
    second.save_hand()
    for phone in phones:
        expect(phone.row("Eve")).to_contain_text("50")


def test_a_doubt_moves_no_key_while_the_next_row_is_open(new_phone, server):
    phone = hand_screen(new_phone, server, 3)
    phone.enter(22)
    before = phone.control("7").bounding_box()
    phone.finish_count(made=True)
    phone.sees("Check this")
    assert phone.control("7").bounding_box() == before
    phone.count(15, True)
    expect(phone.page.get_by_text("No cards add up to 22")).to_be_visible()
    phone.go("It is right")
    phone.save_hand()
    expect(phone.row("Bob")).to_contain_text("22")


def test_back_after_a_charge_for_a_missing_card_shows_what_is_stored(new_phone, server):
    phone = hand_screen(new_phone, server, 2)
    phone.cards(FULL_HAND[2:])
    phone.save_hand()
    phone.go("The hand is 1 short: add 10", "Table")
    phone.back()
    points(phone, "Bob").to_have_text("105")


def test_a_hand_that_is_undone_can_be_changed_and_saved_again(new_phone, server):
    phone = hand_screen(new_phone, server, 2)
    phone.cards("K")
    phone.save_hand()
    phone.wait_until_nothing_is_unsent()
    phone.go("Undo", "See the hand")
    phone.tap("Bob", "7")
    phone.save_hand()
    expect(phone.row("Bob")).to_contain_text("15")


def test_a_count_that_waits_offline_outlives_a_new_pairing_code(new_phone, server):
    phone = hand_screen(new_phone, server, 3)
    phone.page.context.set_offline(True)
    phone.tap("K", "Next: Cat")
    phone.page.context.clear_cookies()  # a new code makes the old cookie as useless as none
    phone.page.context.set_offline(False)
    phone.type("Code", server.code)
    phone.go("Join")
    phone.sees("Still to count: Cat.")
    points(phone, "Bob").to_have_text("10")


@pytest.mark.parametrize(("choice", "total"), [("Keep theirs", "15"), ("Use mine", "50")])
def test_a_rival_count_is_replaced_only_by_choosing_to(new_phone, server, choice, total):
    first, second = hand_screen(new_phone, server, 3), new_phone()
    second.open("/games/1/hand")
    second.enter(50)
    first.count(15, True)
    second.finish_count(made=True)
    second.tap("Bob", "Cat")
    second.page.reload()
    second.sees("Check this")
    points(first, "Bob").to_have_text("15")
    second.tap("Bob")
    second.go(choice)
    for phone in (first, second):
        points(phone, "Bob").to_have_text(total)


def test_a_reload_carries_on_in_the_row_that_was_open_and_keeps_the_others(new_phone, server):
    phone = hand_screen(new_phone, server, 4)
    phone.tap("Cat", "Total", "2", "2", "Dee", "1", "0", "5", "Bob", "2")
    phone.page.reload()
    phone.tap("5")
    points(phone, "Bob").to_have_text("25")
    points(phone, "Dee").to_have_text("105")
    phone.sees("Check this")


def test_with_eight_players_the_open_row_and_every_key_are_in_view(new_phone, server):
    server.store(record(players=[*SIX, "Gus", "Hal"], rules="kalooki"))
    phone = new_phone(height=664)
    phone.open("/games/1")
    phone.begin_scoring("Ann")
    for _ in range(6):
        phone.count("K K K K K 7 7 7 7", False)
        row, pad, dock = (
            phone.page.locator(part).bounding_box() for part in (".open .line", ".open .pad", ".dock")
        )
        assert 0 <= row["y"] <= pad["y"] - row["height"] and pad["y"] + pad["height"] <= dock["y"] + 1


def test_a_correction_that_changes_who_went_out_asks_for_the_other_count(new_phone, server):
    server.store(record(hand("Ann", Bob=15, Cat=20)))
    phone = new_phone()
    phone.open("/games/1/sheet/1?player=1")
    phone.page.get_by_label("Who went out?").select_option(label="Bob")
    points(phone, "Bob").to_be_hidden()
    phone.enter(30)
    phone.go("See what changes", "Save")
    expect(phone.row("Ann").locator(".figure")).to_contain_text("30")


@pytest.mark.parametrize("players", [SIX, [*SIX, "Gus", "Hal"]])
def test_the_keys_stay_where_they_are_from_the_first_row_to_the_last(new_phone, server, players):
    phone = kalooki_screen(new_phone, server, players)

    def touch(*names):  # Playwright's own click may scroll the page first
        for name in names:
            box = phone.control(name).bounding_box()
            phone.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    touch("Total")
    before = phone.control("7").bounding_box()
    for name in players[2:]:
        touch("2", "0", f"Next: {name}")
        expect(phone.control(name)).to_have_attribute("aria-expanded", "true")
        assert phone.control("7").bounding_box() == pytest.approx(before, abs=1)


def test_the_keypad_for_cards_covers_none_of_six_players_in_any_preset(new_phone, server):
    phone = new_phone(height=664)
    for rules in preset_names():
        phone.open(f"/games/{server.store(record(players=SIX, rules=rules))}")
        phone.begin_scoring("Ann")
        expect(phone.control("K")).to_be_visible()
        assert phone.evaluate(COVERED) == [], rules


@pytest.mark.parametrize("tapped", [0, 1])
def test_a_correction_of_six_players_fits_with_the_keypad(new_phone, server, tapped):
    server.store(record(hand("Ann", **dict.fromkeys(SIX[1:], 30)), players=SIX))
    phone = new_phone(height=664)
    phone.open(f"/games/1/sheet/1?player={tapped}")
    phone.tap("Bob")
    assert phone.evaluate(COVERED) == [] and phone.evaluate("scrollY") == 0
    expect(phone.page.get_by_label("Who went out?")).to_be_in_viewport(ratio=1)


def test_the_keypad_says_when_there_are_more_players_behind_it(new_phone, server):
    phone = kalooki_screen(new_phone, server, [*SIX, "Gus"])
    sign = phone.page.locator(".open .covering")
    expect(sign).to_have_count(1)
    assert phone.evaluate(COVERED) == ["Gus"]
    phone.page.mouse.wheel(0, 60)
    expect(sign).to_have_count(0)


@pytest.mark.parametrize("name", ["Bob", "Eve"])
def test_a_question_and_every_key_are_in_view_together(new_phone, server, name):
    phone = hand_screen(new_phone, server, 5, height=664)
    phone.tap(name)
    phone.enter(37)
    before = phone.control("7").bounding_box()
    phone.tap("Cat")
    phone.sees("Check this")
    phone.tap(name)
    assert phone.control("7").bounding_box() == pytest.approx(before, abs=1)
    doubt, pad = (phone.page.locator(part).bounding_box() for part in (".open .doubt", ".open .pad"))
    assert doubt["y"] + doubt["height"] <= pad["y"] and name not in phone.evaluate(COVERED)


def test_the_names_for_an_extra_open_in_view_and_its_tick_lines_up(new_phone, server):
    phone = kalooki_screen(new_phone, server, SIX)
    phone.tap("Extras")
    phone.unfold("Penalty")
    names, dock = phone.page.locator(".extras .chips"), phone.page.locator(".dock").bounding_box()
    phone.wait_until(lambda: names.bounding_box()["y"] + names.bounding_box()["height"] <= dock["y"])
    assert len({tick.bounding_box()["x"] for tick in phone.page.locator(".tick").all()}) == 1


@pytest.mark.parametrize("players", [3, 6])
def test_on_an_upright_tablet_the_keys_are_just_above_next(new_phone, server, players):
    phone = hand_screen(new_phone, server, players, width=820, height=1180)
    key, button = (phone.control(name).bounding_box() for name in ("K", "Next: Cat"))
    assert 0 < button["y"] - key["y"] - key["height"] < 100 and phone.evaluate(COVERED) == []


def test_the_row_being_counted_outlasts_its_tab(phone):
    phone.start("Ann", "Bob", "Cat")
    phone.begin_scoring("Ann")
    phone.enter("A JK 9")
    phone.evaluate("sessionStorage.clear()")  # as closing the tab does
    phone.open("/games/1/hand")
    expect(phone.page.get_by_label("Bob’s points")).to_have_text("70")


def test_a_screen_reader_is_told_only_of_the_save_when_another_phone_saves(phone, new_phone):
    phone.start("Ann", "Bob")
    phone.begin_scoring("Ann")
    phone.evaluate("""void new MutationObserver(() => (window.heard += said.textContent))
        .observe(said, { childList: true })""")
    other = new_phone()
    other.open("/games/1/hand")
    other.count(70, False)
    other.go("Save the hand")
    phone.sees("Hand 1 saved")
    assert "is over" not in phone.evaluate("String(window.heard)")
    assert "Hand 1 saved" in phone.evaluate("said.textContent")
