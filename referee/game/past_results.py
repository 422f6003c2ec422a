"""A past result: a game that was scored on paper or in a spreadsheet, and has only totals and a winner."""

from collections.abc import Collection

from referee.game import events as ev
from referee.game.fold import fold
from referee.game.state import Game
from referee.game.verify import verify_past_result
from referee.rules.rule_set import Rules


def past_result(totals: ev.Totals, winners: Collection[str] = ()) -> ev.PastResult:
    """Return the event for these totals, or refuse them.

    Winners who have the lowest total anyway are not written down, so that the win follows a correction.
    """
    result = ev.PastResult(totals, tuple(winners))
    verify_past_result(result)
    lowest = min(total for _, total in totals)
    if set(winners) == {name for name, total in totals if total == lowest}:
        return ev.PastResult(totals)
    return result


def game_of(result: ev.PastResult, rules: Rules) -> Game:
    names = tuple(name for name, _ in result.totals)
    return fold(ev.Setup(rules, names, ev.PlayerId(0), (ev.Start(),) * len(names)), [result])


def result_of(game: Game) -> ev.PastResult:
    """Return a past result as it now stands, under its players' present names."""
    totals = tuple((player.name, player.total) for player in game.players)
    return past_result(totals, [player.name for player in game.winners])
