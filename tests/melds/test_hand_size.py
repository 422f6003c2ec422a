"""In a game, the cards that are checked must be ones that the player could be holding."""

import pytest

from tests.helpers import hand, record, store_record
from tests.web.client import fields_in, words

TWELVE = "3H 4H 5H 6H / 3S 4S 5S 6S / 3D 4D 5D 6D"
THIRTEEN = f"{TWELVE} 7D"
FOURTEEN = f"{THIRTEEN} 8D"
FIFTEEN = f"{FOURTEEN} 9D"
BUY = {"type": "buy", "player": "Ann"}


@pytest.fixture
def last_hand(tmp_path, client):
    """Starts Liverpool's last hand, which is dealt twelve cards, with these events."""

    def start(*events):
        store_record(tmp_path, record(*[hand("Ann", Bob=5, Cat=5)] * 6, *events, rules="liverpool"))
        return client

    return start


def check(client, cards):
    return client.get(f"/games/1/check?player=0&cards={cards}")


def can_go_down(page):
    said = words(page)
    assert ("Legal" in said) == ("Mark Ann as down" in said)
    return "Legal" in said


@pytest.mark.parametrize("between", ["/", ""])
@pytest.mark.parametrize(("buys", "right"), [(0, THIRTEEN), (1, FIFTEEN)])
def test_all_at_once_takes_the_deal_the_buys_and_the_draw(last_hand, buys, right, between):
    client = last_hand(*[BUY] * buys)
    for cards in (TWELVE, THIRTEEN, FOURTEEN, FIFTEEN):
        assert can_go_down(check(client, cards.replace("/", between))) == (cards == right)


def test_too_few_cards_are_red_only_if_they_were_declared(last_hand):
    client = last_hand()
    assert "Not legal Ann should hold 13 cards after the draw" in words(check(client, TWELVE))
    assert "Good melds, but not the whole hand" in words(check(client, TWELVE.replace("/", "")))


def test_a_buy_that_nobody_tapped_is_added_without_entering_the_cards_again(last_hand):
    client = last_hand()
    page = check(client, FIFTEEN)
    assert "you entered 15. Was there a buy that nobody tapped?" in words(page)
    assert can_go_down(client.post("/games/1/check/buy", fields_in(page.text)))
    assert client.game.player(0).buys == 1


def test_a_buy_is_not_offered_if_it_could_not_explain_the_cards(last_hand):
    assert "buy" not in words(check(last_hand(), FOURTEEN))


def test_an_ordinary_contract_takes_no_more_than_the_hand(table):
    fourteen = "7 7 7 9 9 9 3 4 5 6 8 10 J Q"
    assert can_go_down(check(table, "7 7 7 9 9 9"))
    assert can_go_down(check(table, fourteen))
    page = check(table, f"{fourteen} K")
    assert not can_go_down(page)
    assert "should hold 14 cards after the draw, and you entered 15." in words(page)
    assert "buy" not in words(page)


def test_a_hand_that_was_ruled_short_is_not_taken_for_the_whole_hand(last_hand):
    client = last_hand({"type": "ruling", "reason": "Short", "clauses": ["3.2"], "player": "Ann", "off": -1})
    page = check(client, TWELVE)
    assert not can_go_down(page)
    assert "Ann may not lay down yet" in words(page)
    client.post("/games/1/fixed", player=0)
    assert not can_go_down(check(client, TWELVE))
    assert can_go_down(check(client, THIRTEEN))


def test_a_card_is_kept_back_where_going_out_takes_a_discard(tmp_path, client):
    store_record(tmp_path, record(rules="may-i"))
    assert "Keep one card back" in words(check(client, "7 7 7 7 7 7 / 9 9 9 9 9"))
    assert "Keep one card back" not in words(check(client, "7 7 7 7 7 / 9 9 9 9 9"))
