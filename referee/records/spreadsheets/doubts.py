"""Things in a spreadsheet that could be right, but more likely mean that it has been misunderstood.

A doubt never stops an import. It is shown in the preview, where the guess behind it can be changed.
"""

from statistics import median

from referee.base.english import quoted
from referee.records.spreadsheets.games import GameRows, Layout, Table

_A_WHOLE_GAME = 100  # points; where someone has this many, a total of 0 is suspect
_FAR_LESS = 10  # times


def doubts(table: Table, layout: Layout) -> list[str]:
    """Return a sentence or two for the first case of each kind of doubt."""
    games = table.games(layout)
    if layout == "games":
        found = [_zero_for_away(games), _not_a_player(table)]
    elif layout == "hands":
        found = [_nobody_goes_out(games), _missed_hands(games)]
    else:
        found = []
    return [doubt for doubt in found if doubt]


def _zero_for_away(games: list[GameRows]) -> str | None:
    for game in games:
        (row,) = game.rows
        zeros = [column for column, total in row.scores.items() if total == 0]
        if zeros and not 0 < max(row.scores.values()) < _A_WHOLE_GAME:
            name = quoted(zeros[0].player)
            return f"In row {row.line.number}, {name} has 0. For a player who was away, leave the cell empty."
    return None


def _not_a_player(table: Table) -> str | None:
    usual = median(abs(total) for row in table.rows for total in row.scores.values())
    for column in table.players:
        totals = [abs(row.scores[column]) for row in table.rows if column in row.scores]
        if totals and 0 < max(totals) * _FAR_LESS < usual:
            return f"{quoted(column.player)} has far lower numbers than the rest, so may not be a player."
    return None


def _nobody_goes_out(games: list[GameRows]) -> str | None:
    """Whoever goes out scores nothing or a bonus, or has their cell left empty."""
    for game in games:
        players = len(game.sums())
        if any(len(row.scores) < players or min(row.scores.values()) <= 0 for row in game.rows):
            return None
    return "Nobody scores 0 in any hand, so the rows may be whole games or running totals."


def _missed_hands(games: list[GameRows]) -> str | None:
    """An empty cell cannot mean that its player went out, if someone else has the 0."""
    for game in games:
        for column in game.sums():
            missed = [row for row in game.rows if column not in row.scores and 0 in row.scores.values()]
            if missed:
                return (
                    f"{quoted(column.player)} has no score in row {missed[0].line.number}, so gets 0. "
                    "For a player who came late or left early, clear all their hands in that game."
                )
    return None
