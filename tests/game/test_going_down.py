"""Whether a player went down is filled in only when their count allows just one answer."""

import pytest

from referee import parse_cards
from referee.game.deciding.doubts import doubts
from referee.game.deciding.going_down import went_down
from referee.game.deciding.laying_down import find_miscount
from referee.game.events import Result
from referee.wording.of_cards import miscount_words
from tests.helpers import played

BOB = 1


def answer(entry, *events, missing=0, **keys):
    game = played(*events, **keys)
    if isinstance(entry, int):
        count = Result(False, points=entry, missing=missing)
    else:
        count = Result(False, cards=tuple(parse_cards(entry)), missing=missing)
    return went_down(game, game.player(BOB), count)


def kings(number):
    return "K " * number


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        *[(35, True), (60, True), (65, None), (350, None), (355, False)],
        *[(kings(1), True), (kings(7), True), (kings(8), False), (kings(13), False)],
    ],
)
def test_dummy_rummy_on_the_first_contract(entry, expected):
    """Thirteen cards cost at least 65, and the seven that are left after two sets cost at most 350."""
    assert answer(entry) is expected


def test_a_player_who_was_marked_as_down_went_down():
    assert answer(400, {"type": "down", "player": "Bob"}) is True


def test_a_short_hand_may_cost_less_than_a_full_one():
    short = {"type": "ruling", "reason": "Short", "player": "Bob", "off": -2}
    assert [answer(55), answer(55, short), answer(55, missing=2)] == [True, None, None]


def test_buys_that_nobody_tapped_are_allowed_for():
    """Shanghai deals eleven, and three buys add nine. Liverpool has no limit on buys."""
    assert [answer(kings(number), rules="shanghai") for number in (5, 6, 14, 15)] == [True, None, None, False]
    assert answer(kings(30), rules="liverpool") is None


def test_nobody_who_counts_went_down_on_a_contract_that_is_laid_all_at_once():
    assert answer(5, rules="liverpool", start={"Bob": {"contract": 7}}) is False


def test_a_small_total_is_doubted_only_if_no_untapped_buy_could_explain_it():
    def doubts_on(contract):
        game = played({"type": "contract", "player": "Ann", "contract": contract}, rules="contract")
        return doubts(game, game.players[1], Result(made=False, points=18))

    assert doubts_on(6) == []
    assert doubts_on(7) == ["A full hand of 12 cards costs at least 24. Is Bob’s total right?"]


@pytest.mark.parametrize(
    ("rules", "cards", "said"),
    [
        ("shanghai", 14, "To hold 14 cards, Bob must have made 1 buy that nobody tapped. Is that right?"),
        ("shanghai", 15, "Bob is not down, so should hold 11 cards"),
        ("shanghai", 23, "Bob is not down, so should hold 11 cards"),
        ("contract", 14, "To hold 14 cards, Bob must have made 2 buys"),
        ("dummy", 17, "Bob is not down, so should hold 13 cards, and you entered 17"),
    ],
)
def test_too_many_cards_are_put_down_to_buys_only_if_the_number_fits(rules, cards, said):
    game = played(rules=rules)
    held = tuple(parse_cards("3 4 5 6 7 8 9 10 J Q K A " * 2)[:cards])
    (doubt,) = doubts(game, game.players[1], Result(made=False, cards=held))
    assert doubt.startswith(said)


@pytest.mark.parametrize(
    ("rules", "cards", "asked"),
    [
        ("shanghai", "9 9 A", []),
        ("liverpool", "9 9 A 4 5 6", []),
        ("shanghai", "9 9 A 3 4 5 6 7 8 K", ["Without going down, Bob should hold 11 cards"]),
    ],
)
def test_a_few_cards_left_after_an_untapped_buy_are_not_called_a_short_hand(rules, cards, asked):
    game = played({"type": "contract", "player": "Ann", "contract": 5}, rules=rules)
    found = doubts(game, game.players[1], Result(made=False, cards=tuple(parse_cards(cards))))
    assert [doubt.partition(", and you")[0] for doubt in found] == asked


def test_someone_marked_as_down_is_not_asked_whether_they_went_down():
    game = played({"type": "down", "player": "Bob"}, rules="kalooki")
    (doubt,) = doubts(game, game.players[1], Result(made=True, cards=tuple(parse_cards("K 5"))))
    assert doubt.endswith("unless a buy was not recorded. Is the count right?")


@pytest.mark.parametrize(("lacking", "is_named"), [(2, True), (1, False), (4, False)])
def test_a_mistaken_buy_is_named_where_it_explains_a_short_hand(lacking, is_named):
    last_contract = {"type": "contract", "player": "Ann", "contract": 7}
    game = played(last_contract, {"type": "buy", "player": "Bob"}, rules="liverpool")
    bob = game.players[BOB]
    held = tuple(parse_cards("3 4 5 6 7 8 9 " * 2)[lacking:])
    (doubt,) = doubts(game, bob, Result(made=False, cards=held))
    verdict = miscount_words(find_miscount(game, bob, 15 - lacking), "Bob")
    assert ("tapped by mistake" in doubt) == ("tapped by mistake" in verdict) == is_named
