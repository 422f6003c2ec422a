"""Reading cards as people type or dictate them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee import RefereeError, parse_cards, parse_contract
from referee.cards.card import AS_WRITTEN, load_cards
from referee.rules.counting import parse_total
from tests.helpers import cases, text


@pytest.mark.parametrize("case", cases("typed"), ids=lambda case: ascii(case["typed"]))
def test_cases(case):
    if "cards" in case:
        assert text(parse_cards(case["typed"])) == case["cards"]
    else:
        with pytest.raises(RefereeError, match=case["error_is_about"]):
            parse_cards(case["typed"])


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("\ufeff7\u200b \u200e8\xa09\u2060", "7 8 9"),
        ("7♡ 8♢ 9♤ 10♧ Q❤️", "7H 8D 9S 10C QH"),
        ("7 ♥ 8 ♠", "7H 8S"),
        ("♥ 7 ♠ K", "7H KS"),
        ("♥7♥8 h9", "7H 8H 9H"),
        ("🂡 🂽 🃞", "AS QH KC"),
        ("7|8+9/10、J·Q", "7 8 9 10 J Q"),
        ("['7H', \"8\"]", "7H 8"),
        ("A 2 3 4", "A 2 3 4"),
        ("a 2 3 4", "A 2 3 4"),
        ("a k q a a", "A K Q A A"),
        ("Q K A joker", "Q K A JK"),
        ("A king, a queen and an ace", "K Q A"),
        ("A, joker, 3, 4", "A JK 3 4"),
        ("7, 7, a joker", "7 7 JK"),
        ("a 7 of clubs and a 9", "7C 9"),
        ("THREE KINGS AND A JOKER", "K K K JK"),
        ("two twos, one queen, 1 jack", "2 2 Q J"),
        ("two three four five", "2 3 4 5"),
        ("two sevens of hearts", "7H 7H"),
        ("four five six seven of hearts, jack queen king ace of spades", "4H 5H 6H 7H JS QS KS AS"),
        ("ace, 2, joker and 4 of clubs", "AC 2C JK 4C"),
        ("three fours, 5 6 7 of hearts", "4 4 4 5H 6H 7H"),
        ("4 4 4 5 6 7 of hearts", "4 4 4 5H 6H 7H"),
        ("three queens and the four through seven of spades", "Q Q Q 4S 5S 6S 7S"),
        ("ace to four of clubs, jack to the ace of hearts", "AC 2C 3C 4C JH QH KH AH"),
        ("I've got three kings", "K K K"),
        ("I have a king and 3 thru 5", "K 3 4 5"),
        ("K 6 7 of hearts", "K 6 7H"),
        ("5C 6 7 of hearts", "5C 6 7H"),
        ("5 6 7H", "5 6 7H"),
        ("three 7’s", "7 7 7"),
        ("pair of aces & the jack of spades", "A A JS"),
        ("K x 3, Q×2, 2xJ, 7hx2, sixx2", "K K K Q Q J J 7H 7H 6 6"),
        ("A 7, a 7, a 7", "7 7 7"),
        ("a 7 and a king", "7 K"),
        ("A 7, K Q", "A 7 K Q"),
        ("a king two queens", "K Q Q"),
        ("7 7 7 4s 5s", "7 7 7 4S 5S"),
        ("pair of 7s", "7 7"),
        ("K, ♥ 7, JK ♠ 8", "K 7H JK 8S"),
        ("3x K, queens x2", "K K K Q Q"),
        ("456 910 7h7dJK", "4 5 6 9 10 7H 7D JK"),
    ],
)
def test_other_ways_to_write_cards(typed, cards):
    assert text(parse_cards(typed)) == cards


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("QJK", "QJK"),
        ("three 7s", "three 7s"),
        ("3x7", "3x7"),
        ("K*3", r"K\*3"),
        ("A joker 3 4", "A joker"),
        ("A two three four", "A two"),
        ("one two three four", "one"),
        ("3 7s", "3 7s"),
        ("three times seven", "three times seven"),
        ("3*K", r"3\*K"),
        ("K(3)", r"K\(3\)"),
        ("4..7", r"4\.\.7"),
        ("7 7 wild", "wild"),
        ("7 of trumps", "of trumps"),
        ("joker of hearts", "joker"),
        ("4 to 7", "“to”"),
        ("7 to 7 of clubs", "“to”"),
        ("9 through 4", "through"),
        ("hearts", "hearts"),
        ("7 ? 8", r"\?"),
        ("that", "that"),
        ("Kx0", "Kx0"),
        ("K " * 201, "too many cards"),
        (" " * 2001, "too many characters"),
    ],
    ids=lambda value: value[:20],
)
def test_unclear_text_is_named_not_guessed(typed, named):
    with pytest.raises(RefereeError, match=named):
        parse_cards(typed)


WORDS = ["a", "A", "an", "of", "x", "pair", "three", "one", "kings", "7", "10", "jk", "s", "and"]
SIGNS = ["♥", "'", "*", " ", " ", " ", ",", "٣", "²", "\n"]
nearly_cards = st.lists(st.sampled_from(WORDS + SIGNS)).map("".join)


@given(st.text() | nearly_cards)
@settings(max_examples=1500)
def test_any_text_is_read_or_refused(typed):
    for parse in (parse_cards, parse_contract, parse_total):
        try:
            read = parse(typed)
        except RefereeError as error:
            assert len(str(error).splitlines()) == 1
        else:
            write = text if parse is parse_cards else str
            assert parse(write(read)) == read


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("a red ace and a king", "A-red K"),
        ("A A-red 10-black", "A A-red 10-black"),
        ("two red aces, black two", "A-red A-red 2-black"),
        ("Red Ax2", "A-red A-red"),
        ("red 7h, red joker", "7H JK"),
    ],
)
def test_a_card_can_have_just_a_colour(typed, read):
    cards = parse_cards(typed)
    assert " ".join(map(str, cards)) == read
    assert parse_cards(read) == cards == list(load_cards(read))


def test_every_card_has_a_colour():
    cards = parse_cards("7H 7C A-red K JK")
    assert [card.colour for card in cards] == ["red", "black", "red", "", ""]
    assert cards[2].suit == ""


@pytest.mark.parametrize("typed", ["red", "black 7h", "red black ace", "red 777", "K, red"])
def test_a_colour_needs_one_card_that_can_have_it(typed):
    with pytest.raises(RefereeError, match=r"red|black"):
        parse_cards(typed)


@given(st.lists(st.sampled_from([*AS_WRITTEN, *["A", "2"] * 20]), max_size=6))
def test_cards_as_they_are_written_mean_the_same_to_the_full_reader(words):
    plain = " ".join(words)
    # The comma keeps the text from being looked up as plain notation.
    assert parse_cards(plain) == parse_cards(plain + ",")


def test_cards_as_they_are_written_are_looked_up_and_not_built_again():
    words = ["10-black", "7H", "JK", "A"] * 50
    cards = parse_cards(" ".join(words))
    assert all(card is AS_WRITTEN[word] for card, word in zip(cards, words, strict=True))
