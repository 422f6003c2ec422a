"""Every phone at a table of several is asked its seat, and told if another has it."""

from tests.web.client import Client, words
from tests.web.test_following import paired_by_code

QUESTION = "Which seat is yours?"
TAKEN = "Another phone has already taken Bob’s seat"


def test_a_phone_by_itself_is_never_asked(app):
    phone = paired_by_code(app)
    assert QUESTION not in words(phone.start("Ann", "Bob"))
    phone.post("/games/1/end")
    assert QUESTION not in words(phone.post("/games/1/rematch"))


def test_the_phone_that_started_the_game_is_asked_once_another_sits_down(app, table):
    paired_by_code(app).post("/games/1/seat", player=1)
    assert QUESTION in table.read()
    assert QUESTION not in words(table.post("/games/1/seat", player="none"))


def test_a_starter_that_has_not_said_is_still_asked_in_the_rematch(app, table):
    table.post("/games/1/end")
    table.post("/games/1/rematch")
    phone = paired_by_code(app)
    phone.post("/games/2/seat", player=1)
    assert QUESTION in table.read("/games/2")


def test_a_second_phone_takes_a_seat_only_after_being_told(app, table):
    stored = table.stored()
    first, second = paired_by_code(app), paired_by_code(app)
    for _ in range(2):
        assert "Bob (you)" in words(first.post("/games/1/seat", player=1))
    assert TAKEN in words(second.post("/games/1/seat", player=1))
    assert "(you)" not in second.read()
    assert "Bob (you)" in words(second.post("/games/1/seat", player=1, sure=""))
    assert table.stored() == stored


def test_a_seat_that_is_given_up_is_free(app, table):
    phone = paired_by_code(app)
    for answer in (1, 2, "none"):
        phone.post("/games/1/seat", player=answer)
    for player in (1, 2):
        assert "(you)" in words(table.post("/games/1/seat", player=player))


def test_a_seat_is_known_again_after_a_restart(app, table, new_app):
    table.post("/games/1/seat", player=1)
    restarted = new_app()
    same_phone = Client(restarted)
    same_phone.http.set_cookie("referee", table.http.get_cookie("referee").value)
    same_phone.read()
    assert TAKEN in words(paired_by_code(restarted).post("/games/1/seat", player=1))
