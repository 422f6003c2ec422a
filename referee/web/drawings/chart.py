"""The summary's line chart. The template draws what is plotted here, at whatever size there is room for."""

from dataclasses import dataclass
from math import ceil

from referee.game.reports.progress import is_ranked_by_contracts
from referee.game.state import Game, Player, Row

Series = dict[int, int]  # one player's value after each hand, by the hand's number


@dataclass(frozen=True)
class Chart:
    """Positions are percentages of the plot, from its top left corner."""

    title: str
    lines: list[str]  # the points of a polyline for each player
    x_ticks: list[tuple[float, int]]  # position and label
    y_ticks: list[tuple[float, int]]


def race(game: Game) -> Chart | None:
    """The chart of whatever decides the places, if a hand has been played."""
    rows = [row for row in game.rows if row.counted]
    if not rows:
        return None
    last_hand = rows[-1].number
    if is_ranked_by_contracts(game) and not game.rules.together:
        made = [_contracts_made(player, rows, len(game.rules.contracts)) for player in game.players]
        return _chart("Contracts made, by hand", made, last_hand)
    totals = [_totals(player, rows) for player in game.players]
    return _chart("Points, by hand", totals, last_hand)


def _contracts_made(player: Player, rows: list[Row], contracts: int) -> Series:
    """The line starts from where the player stood before their first hand."""
    series: Series = {}
    has_finished = False
    for row in rows:
        cell = row.cells.get(player.id)
        if cell is None:
            continue
        if not series:
            series[row.number - 1] = cell.contract - 1
        # A player who has finished keeps playing the last contract, with nothing at stake.
        made = cell.contract if cell.moves_on or has_finished else cell.contract - 1
        series[row.number] = made
        has_finished = made == contracts
    return series


def _totals(player: Player, rows: list[Row]) -> Series:
    """The line starts from where the player stood before their first hand."""
    series: Series = {}
    for row in rows:
        cell = row.cells.get(player.id)
        if cell is None:
            continue
        if not series:
            series[row.number - 1] = cell.total - cell.points
        series[row.number] = cell.total
    return series


def _chart(title: str, everyone: list[Series], hands: int) -> Chart:
    values = [0, 1]  # The axis includes zero, and has some height even if nobody has scored.
    for series in everyone:
        values += series.values()
    step = _round_step(max(values) - min(values), most=4)
    low = min(values)  # not rounded, or one small bonus would add a whole step below zero
    high = ceil(max(values) / step) * step

    def x(hand: int) -> float:
        return round(100 * hand / hands, 1)

    def y(value: int) -> float:
        return round(100 * (high - value) / (high - low), 1)

    def polyline(series: Series) -> str:
        return " ".join(f"{x(hand)},{y(value)}" for hand, value in series.items())

    return Chart(
        title,
        lines=[polyline(series) for series in everyone],
        x_ticks=[(x(hand), hand) for hand in range(0, hands + 1, _round_step(hands, most=6))],
        y_ticks=[(y(value), value) for value in range(ceil(low / step) * step, high + 1, step)],
    )


def _round_step(span: int, most: int) -> int:
    """The smallest of 1, 2, 3, 5, 10, 20… that covers the span in at most that many steps."""
    steps = (int(digit * 10**power) for power in range(12) for digit in (1, 2, 3, 5))
    return next(step for step in steps if step * most >= span)
