"""A family sets up its own game on a phone, starting from Dummy Rummy."""

from dataclasses import replace

from playwright.sync_api import expect

from referee.rules.files import parse_rules, preset


def field(phone, label):
    return phone.page.get_by_role("textbox", name=label, exact=True)


def flip(phone, *labels):
    for label in labels:
        phone.page.get_by_role("checkbox", name=label, exact=True).click()


def write_contracts(phone, *contracts):
    phone.unfold("12, from 2 sets of 3")
    field(phone, "Contract 1").click()
    phone.page.keyboard.type("\n".join(contracts))
    phone.go(*(f"Remove contract {number}" for number in range(12, len(contracts), -1)))


def saved(phone):
    phone.go("Save these rules")
    phone.sees("Saved as")
    return parse_rules(
        phone.page.evaluate("fetch('rules/download?rules=saved-1').then(r => r.text())").encode()
    )


def test_the_closed_form_fits_one_screen(phone):
    phone.open("/rules/edit")
    assert phone.page.evaluate("document.documentElement.scrollHeight") <= 844


def test_kalooki_by_hand(phone):
    phone.open("/rules/edit")
    write_contracts(
        phone,
        *("three books", "2 books and a run", "a book and 2 runs", "3 runs", "4 books"),
        *("3 books and a run", "2 books, 2 runs", "1 book + 3 runs", "four runs"),
    )
    phone.unfold("Jokers and 2s")
    flip(phone, "2", "A run must be all one suit")
    phone.unfold_more()
    phone.unfold("Limits on wilds")
    flip(phone, "Wilds may be side by side in a run", "A wild may be discarded")
    field(phone, "Natural cards that each meld needs").first.fill("2")
    phone.tap("In runs, and the wild slides to an end")
    phone.unfold("Card values")
    phone.go("Face value ace 15")
    phone.unfold("Red and black cost differently")
    field(phone, "Red A").fill("1")
    phone.sees("red aces cost 1;")
    phone.unfold("Sets and runs")
    flip(phone, "Two runs may be in the same suit")
    flip(phone, "Two sets may be of the same rank")
    phone.unfold("Moving on and winning")
    phone.tap("Everyone together, after each hand", "Fewest points, once someone finishes")
    phone.unfold("The deal and buying")
    field(phone, "Buys for each player").fill("3")
    field(phone, "Extra cards taken with a buy").fill("1")
    phone.page.locator("summary:visible", has_text="Different from hand to hand").last.click()
    for number, cards in enumerate([9, 10, 11, 12, 12, 13, 14, 15, 16], 1):
        field(phone, f"Cards dealt in hand {number}").fill(str(cards))
    phone.unfold("Bonuses and penalties")
    phone.go("Add a bonus or penalty")
    phone.page.keyboard.type("Down and out")
    phone.tap("Whoever goes out, if you tick it")
    phone.page.get_by_label("The other players’ counts").select_option(label="Are doubled")
    phone.go("Add a bonus or penalty")
    phone.page.keyboard.type("Penalty")
    field(phone, "Points").last.fill("50")
    phone.control("Penalty +").nth(1).click()
    assert saved(phone) == replace(preset("kalooki"), name="Our Dummy Rummy")


def test_carioca_by_hand(phone):
    phone.open("/rules/edit")
    write_contracts(
        phone,
        *("2 trios", "trio and straight", "2 straights", "3 trios", "2 trios + 1 straight"),
        *("1 trio + 2 straights", "3 straights", "4 trios", "run of 13", "run of thirteen"),
    )
    own = {9: ("A run must be all one suit", "No"), 10: ("Wilds in a meld, when first laid", "None")}
    for number, (label, choice) in own.items():
        phone.unfold(f"Options for contract {number}")
        row = phone.page.locator(".contract-rows > li").nth(number - 1)
        row.get_by_label("Whole hand at once").check()
        row.get_by_label(label).select_option(label=choice)
    phone.unfold("Jokers and 2s")
    flip(phone, "2")
    phone.unfold_more()
    phone.unfold("Limits on wilds")
    phone.tap("One at most", "In runs, and the wild slides to an end")
    phone.unfold("Card values")
    phone.go("Face value ace 15")
    field(phone, "A").fill("20")
    field(phone, "Joker").fill("30")
    for section in ("Sets and runs", "Moving on and winning", "The deal and buying", "Going down"):
        phone.unfold(section)
    flip(phone, "A run must be all one suit", "A meld may be longer than the contract asks")
    flip(phone, "You may lay off in the turn you go down")
    phone.tap(
        "Anywhere, even K-A-2", "Everyone together, after each hand", "Fewest points, once someone finishes"
    )
    field(phone, "Cards dealt to each player").fill("12")
    assert saved(phone) == replace(preset("carioca"), name="Our Dummy Rummy")


def test_a_contract_is_pictured_as_it_is_typed_and_all_outlives_a_reload(phone):
    phone.open("/rules/edit")
    phone.unfold_more()
    phone.unfold("Your own rules")
    phone.go("Add a rule")
    phone.page.keyboard.type("Tea")
    field(phone, "Your rule").fill("The dealer makes it.")
    phone.unfold("12, from 2 sets of 3")
    row = phone.page.locator(".contract-rows > li").first
    field(phone, "Contract 1").fill("two trios and a straight")
    expect(row.get_by_text("2 sets of 3 + run of 4")).to_be_visible()
    expect(row.locator("svg")).to_have_count(3)
    field(phone, "Contract 1").fill("All evens")
    phone.go("Save these rules")
    phone.sees("is not a contract")
    flip(phone, "Keep it in our own words")
    phone.never_sees("is not a contract")
    phone.sees("Scored, but never checked")
    phone.page.reload()
    expect(row.get_by_text("Scored, but never checked")).to_be_visible()
    rules = saved(phone)
    assert (rules.contracts[0].text, rules.notes[0].text) == ("All evens", "The dealer makes it.")


def test_a_change_in_mid_game_comes_back_from_its_preview(phone):
    phone.start("Ann", "Bob")
    phone.open("/games/1/rules")
    phone.unfold("Bonuses and penalties")
    phone.go("Add a bonus or penalty")
    phone.page.keyboard.type("Blind")
    field(phone, "Points").fill("25")
    phone.go("See what changes", "Change it")
    expect(field(phone, "Points")).to_have_value("25")
    phone.go("See what changes")
    phone.back()
    expect(field(phone, "Points")).to_have_value("25")
    phone.go("See what changes")
    phone.sees("“Blind” is worth −25")


def test_moving_on_together_suggests_winning_on_points(phone):
    phone.open("/rules/edit")
    phone.unfold("Moving on and winning")
    phone.tap("Everyone together, after each hand")
    expect(phone.control("Fewest points, once someone finishes")).to_be_checked()
    phone.tap("First to finish: most contracts, then fewest points")
    phone.page.reload()
    rules = saved(phone)
    assert (rules.progress, rules.winner) == ("together", "first-finisher")


def test_a_control_comes_when_it_matters_and_a_warning_as_it_is_typed(phone):
    phone.open("/rules/edit")
    phone.unfold("The deal and buying")
    expect(field(phone, "Extra cards taken with a buy")).to_be_hidden()
    field(phone, "Cards dealt to each player").fill("3")
    phone.sees("Nobody can make contract 1")
    field(phone, "Buys for each player").fill("7")
    phone.never_sees("Nobody can make")
    phone.tap("The whole game")
    rules = saved(phone)
    assert (rules.deal, rules.buys, rules.buys_per) == (3, 7, "game")


def test_climbing_wilds_and_a_bonus_for_going_out_are_set_up_and_scored_by_tapping(new_phone):
    phone = new_phone(height=664)
    phone.open("/rules/edit")
    phone.unfold("12, from 2 sets of 3")
    phone.go(*(f"Remove contract {number}" for number in (12, 11, 10, 9)))
    phone.unfold("Jokers and 2s")
    phone.go("3s, then 4s, and so on", "Move everyone on together")
    phone.sees("Jokers, and by hand: 3s, 4s, 5s, 6s, 7s, 8s, 9s, 10s", "2s are never wild")
    phone.unfold("3–9 cost 5")
    field(phone, "2").fill("5")
    field(phone, "Any wild but a joker").fill("20")
    phone.never_sees("Needs a look")
    phone.unfold("Bonuses and penalties")
    phone.go("Add a bonus or penalty")
    phone.tap("Whoever goes out, every time")
    field(phone, "Points").fill("25")
    phone.go("Save these rules")
    phone.start("Ann", "Bob", "Cat")

    phone.begin_scoring("Ann")
    phone.count("3 4 K", True)  # 20 + 5 + 10
    phone.count("JK 2 3 3", True)  # 50 + 5 + 20 + 20
    phone.save_hand()
    phone.begin_scoring("Bob")
    phone.count("3 4 A", True)  # 5 + 20 + 15
    phone.count("4 9", True)  # 20 + 5
    phone.save_hand()
    for name, total in {"Ann": "15", "Bob": "10", "Cat": "120"}.items():
        expect(phone.row(name).locator(".figure")).to_have_text(f"{total} points")


def test_without_javascript(new_phone):
    phone = new_phone(java_script_enabled=False)
    phone.open("/rules/edit")
    phone.unfold("Card values")
    phone.tap("5-10-20 2–9, 10–K, ace")
    phone.unfold("Bonuses and penalties")
    phone.tap("Add a bonus or penalty")
    field(phone, "What you call it").fill("Blind")
    phone.tap("Save these rules")
    assert "aces cost 20" in phone.page.locator("#costs").inner_text()
