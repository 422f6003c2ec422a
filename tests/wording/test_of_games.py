"""The headline of a game, and the margin that follows it."""

import pytest

from referee.wording.of_games import headline, why
from tests.helpers import hand, played

END = {"type": "end"}
PAPER = {"Ann": {"contract": 2, "points": 90}, "Bob": {"contract": 2, "points": 55}}
CLOSE = hand("Ann", Bob=15, Cat=-40)
CLEAR = hand("Ann", Bob=-15, Cat=-40)
LEVEL = hand(None, Ann=10, Bob=10, Cat=30)
COSTLY = hand(None, Ann=50, Bob=-5, Cat=-40)


def result(*events, start=None, **settings):
    keys = {"rules": {"contracts": ["S3", "R4"], **settings}}
    if start:
        keys["start"] = start
    game = played(*events, **keys)
    return f"{headline(game)}. {why(game)}"


@pytest.mark.parametrize(
    ("events", "words"),
    [
        ([CLOSE, CLOSE], "Ann wins. By 30 points over Bob, who also made 2 contracts."),
        ([CLOSE, CLEAR], "Ann wins. Ann made 2 contracts; Bob made 1."),
        ([COSTLY, COSTLY], "Ann wins. Ann made 2 contracts; Bob made none. Contracts count before points."),
        ([LEVEL, LEVEL], "Ann and Bob share the win. Tied on 20 points, and 40 points ahead of Cat."),
        ([hand(None, Ann=5, Bob=5, Cat=5)] * 2, "Ann, Bob and Cat share the win. Tied on 10 points."),
        ([CLEAR, END], "Ann wins. Ann made 1 contract; Bob made none. Ended early, after 1 hand."),
        (
            [CLOSE, {"type": "leave", "player": "Ann"}, END],
            "Bob wins. Bob made 1 contract; Cat made none. Ended early, after 1 hand.",
        ),
        ([END], "Ended with nothing scored. Nobody wins."),
        ([CLEAR], "Ann leads. Ann made 1 contract; Bob made none."),
    ],
)
def test_where_contracts_come_first(events, words):
    assert result(*events) == words


def test_where_points_decide():
    assert result(COSTLY, COSTLY, winner="lowest-total") == (
        "Bob wins. By 70 points over Cat. Ann finished first, but fewest points wins."
    )
    even = hand("Ann", Bob=-5, Cat=5)
    assert result(even, even, winner="lowest-total", progress="together") == (
        "Ann wins. By 10 points over Bob and Cat."
    )
    late = hand("Bob", Ann=99, Cat=5)
    assert result(CLEAR, CLEAR, late, late, winner="all-finish").startswith(
        "Ann wins. By 30 points over Bob,"
    )


def test_a_game_scored_on_paper():
    assert (
        result(END, start=PAPER, winner="lowest-total") == "Cat wins. By 55 points over Bob. Scored on paper."
    )
