"""Open pages hear of the table's next game, and never miss the winner of this one."""

from datetime import timedelta

import pytest

from referee.store import lists
from tests.helpers import record, store_record
from tests.web.client import poll_in, words
from tests.web.test_following import POLL, paired_by_code


class OpenPage:
    """A page that is left open on a device, and polls as it would in a browser."""

    def __init__(self, device, path):
        self.device = device
        self.response = device.get(path)

    def poll(self):
        """Poll once, and return the path of the page that is then showing."""
        reply = self.device.get(poll_in(self.response.text), **POLL)
        self.was_redrawn = bool(reply.text)
        if reply.text:
            self.response = reply
        return self.response.request.path

    @property
    def words(self):
        return words(self.response)


@pytest.fixture
def bob(app, table):
    phone = paired_by_code(app)
    phone.post("/games/1/seat", player=1)
    return OpenPage(phone, "/games/1")


@pytest.fixture
def board(app, table):
    return OpenPage(paired_by_code(app), "/games/1/board")


def tap(device, game, action, **fields):
    return device.post(f"/games/{game}/{action}", device.guard(f"/games/{game}/delete"), **fields)


def assert_both_show(game, bob, board):
    assert (bob.poll(), board.poll()) == (f"/games/{game}", f"/games/{game}/board")
    bob.poll(), board.poll()
    assert not bob.was_redrawn and not board.was_redrawn


@pytest.mark.parametrize("is_begun", [False, True])
def test_a_rematch_started_early_does_not_hide_the_winner(table, bob, board, is_begun):
    tap(table, 1, "rematch")
    if is_begun:
        tap(table, 2, "down", player=0)
    assert_both_show(1, bob, board)
    for loser in (1, 2):
        tap(table, 1, f"players/{loser}", points=20)
    assert "Ann wins" in words(tap(table, 1, "end"))
    assert_both_show(1, bob, board)
    assert "Ann wins" in bob.words and "Ann wins" in board.words

    if is_begun:
        assert "Go to the rematch" in bob.words
        tap(table, 2, "down", player=1)
    else:
        tap(table, 1, "rematch")
    assert_both_show(2, bob, board)
    assert "Bob (you)" in bob.words
    table.get("/games/1")
    assert "Ann wins" in table.read("/games/1")


def test_a_new_game_with_some_of_the_players_is_followed(table, bob, board):
    tap(table, 1, "end")
    assert_both_show(1, bob, board)
    table.start("Dee", "Eve", "bob")
    assert_both_show(2, bob, board)
    assert "bob (you)" in bob.words
    assert OpenPage(bob.device, "/games/1").poll() == "/games/1"


def test_a_phone_whose_player_is_not_in_the_next_game_is_asked_again(table, bob):
    tap(table, 1, "end")
    table.start("Ann", "Rob")
    assert bob.poll() == "/games/2" and "Which seat is yours?" in bob.words


def test_a_new_game_with_none_of_the_players_is_only_offered(table, bob, board):
    tap(table, 1, "end")
    assert_both_show(1, bob, board)
    table.start("Dee", "Eve")
    assert_both_show(1, bob, board)
    assert all("Another game has started, for Dee and Eve" in page.words for page in (bob, board))


def test_a_game_that_is_left_unfinished_offers_the_next_until_it_is_played_again(table, bob, board):
    table.start("Dee", "Eve")
    assert_both_show(1, bob, board)
    assert "Another game" not in bob.words + board.words
    table.start("Ann", "Bob")
    assert_both_show(1, bob, board)
    assert all("Another game has started, for Ann and Bob" in page.words for page in (bob, board))
    tap(table, 1, "down", player=0)
    assert_both_show(1, bob, board)
    assert "Another game" not in bob.words + board.words


def test_a_phone_with_no_seat_is_offered_the_next_game_but_not_one_that_has_come_back_from_it(app, table):
    unseated = OpenPage(paired_by_code(app), "/games/1")
    table.start("Ann", "Bob")
    assert unseated.poll() == "/games/1" and "Another game has started" in unseated.words
    assert "Another game" not in table.read("/games/1")


def test_a_rematch_that_is_deleted_and_started_again_is_followed(table, bob, board):
    tap(table, 1, "end")
    tap(table, 1, "rematch")
    assert_both_show(2, bob, board)
    tap(table, 2, "delete")
    assert (bob.poll(), board.poll()) == ("/games/2/delete", "/games/2/board")
    assert "has been deleted" in bob.words and "has been deleted" in board.words
    tap(table, 1, "rematch")
    assert_both_show(3, bob, board)
    assert "Bob (you)" in bob.words


def test_a_rematch_that_is_deleted_to_play_on_leads_back(table, bob, board):
    tap(table, 1, "end")
    tap(table, 1, "rematch")
    assert_both_show(2, bob, board)
    tap(table, 2, "delete")
    bob.poll(), board.poll()
    tap(table, 1, "undo", sure="")
    assert_both_show(1, bob, board)


def test_a_deleted_game_that_is_brought_back_is_shown_again(table, bob, board):
    tap(table, 1, "delete")
    bob.poll(), board.poll()
    tap(table, 1, "restore")
    assert_both_show(1, bob, board)
    assert "has been deleted" not in bob.words + board.words


def test_neither_an_import_nor_another_evenings_game_is_followed(table, bob, board, tmp_path, monkeypatch):
    tap(table, 1, "end")
    store_record(tmp_path, record())
    assert_both_show(1, bob, board)
    monkeypatch.setattr(lists, "AN_EVENING", timedelta(seconds=-1))
    table.start("Ann", "Bob")
    assert_both_show(1, bob, board)


def test_the_starters_open_page_asks_its_seat_when_another_phone_sits_down(app, table):
    page = OpenPage(table, "/games/1")
    paired_by_code(app).post("/games/1/seat", player=1)
    page.poll()
    assert "Which seat is yours?" in page.words
    page.poll()
    assert not page.was_redrawn
