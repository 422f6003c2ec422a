"""Things in a spreadsheet that could be right, but more likely mean that it has been misunderstood.

A doubt never stops an import. It is shown in the preview, where the guess behind it can be changed.
"""

from referee.base.english import listing, quoted
from referee.records.spreadsheets.games import GameRows, Layout, Table

_FAR_LESS = 10  # times


def doubts(table: Table, layout: Layout) -> list[str]:
    """Return a sentence or two for the first case of each kind of doubt."""
    games = table.games(layout)
    if layout == "games":
        found = [_zeros(games), _not_players(table)]
    elif layout == "hands":
        found = [_nobody_goes_out(games), _missed_hands(games)]
    else:
        found = []
    return [doubt for doubt in found if doubt]


def _zeros(games: list[GameRows]) -> str | None:
    """Hardly anyone gets through a whole game with no points."""
    rows = [game.rows[0] for game in games]
    with_zero = [row for row in rows if 0 in row.scores.values()]
    if len(with_zero) == len(rows) > 1:
        return "Every row has a 0, so the rows may be hands, or a tally of wins. The lowest number wins here."
    if with_zero:
        row = with_zero[0]
        name = quoted(next(column.player for column, total in row.scores.items() if total == 0))
        return f"In row {row.line.number}, {name} has 0. For a player who was away, leave the cell empty."
    return None


def _not_players(table: Table) -> str | None:
    highest = {
        column: max((abs(row.scores.get(column, 0)) for row in table.rows), default=0)
        for column in table.players
    }
    low = [
        quoted(column.player)
        for column, most in highest.items()
        if 0 < most * _FAR_LESS < max(highest.values())
    ]
    return (
        f"The numbers under {listing(low)} are far lower than the rest, so may not be scores."
        if low
        else None
    )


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
