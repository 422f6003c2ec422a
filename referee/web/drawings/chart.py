"""The race as line charts: contracts made, and points."""

from dataclasses import dataclass
from math import ceil, floor

from referee.game.state import Game

LEFT, RIGHT, TOP, BOTTOM = 52, 330, 12, 142  # the plot, within the drawing


@dataclass(frozen=True)
class Chart:
    title: str
    lines: list[str]  # the points of a polyline for each player
    x_ticks: list[tuple[int, int]]  # position and label
    y_ticks: list[tuple[int, int]]


def race(game: Game) -> list[Chart]:
    rows = [row for row in game.rows if row.counted]
    if not rows:
        return []
    contracts, totals = [], []
    for player in game.players:
        made: dict[int, int] = {}
        points: dict[int, int] = {}
        done = False
        for row in rows:
            if cell := row.cells.get(player.id):
                if not points:
                    made[row.number - 1], points[row.number - 1] = cell.contract - 1, cell.total - cell.points
                # A player who has finished keeps playing the last contract, with nothing at stake.
                made[row.number] = cell.contract - 1 + (done or cell.moves_on)
                points[row.number] = cell.total
                done = made[row.number] == len(game.rules.contracts)
        contracts.append(made)
        totals.append(points)
    charts = [] if game.rules.together else [_chart("Contracts made, by hand", contracts, rows[-1].number)]
    return [*charts, _chart("Points, by hand", totals, rows[-1].number)]


def _chart(title: str, series: list[dict[int, int]], hands: int) -> Chart:
    values = [0, 1, *(value for line in series for value in line.values())]
    step = _round_step(max(values) - min(values), 4)
    low, high = floor(min(values) / step) * step, ceil(max(values) / step) * step

    def x(hand: int) -> int:
        return round(LEFT + (RIGHT - LEFT) * hand / hands)

    def y(value: int) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * (value - low) / (high - low))

    return Chart(
        title,
        [" ".join(f"{x(hand)},{y(value)}" for hand, value in line.items()) for line in series],
        [(x(hand), hand) for hand in range(0, hands + 1, _round_step(hands, 6))],
        [(y(value), value) for value in range(low, high + 1, step)],
    )


def _round_step(span: int, most: int) -> int:
    steps = (int(digit * 10**power) for power in range(12) for digit in (1, 2, 3, 5))
    return next(step for step in steps if step * most >= span)
