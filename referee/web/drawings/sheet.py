"""The whole score sheet as a picture. A long one comes in parts, which a canvas and a chat can both take."""

from math import ceil

from referee.base.english import figure, ordinal, signed
from referee.game.reports.sheet import BetweenHands, sheet_lines
from referee.game.state import Game, Player, Row
from referee.web.drawings.drawing import (
    GOLD,
    INK,
    IVORY,
    LEADING,
    LINE,
    MIST,
    QUIET,
    RED,
    WARM,
    Drawing,
    Style,
    colour_of,
)
from referee.wording import of_games
from referee.wording.of_results import Occasion

Line = Row | BetweenHands

MARGIN, NUMBERS, COLUMN, LEAST_WIDTH = 36, 84, 164, 1080
HAND, BETWEEN, TOTALS = 76, 52, 96  # heights
TALLEST = 2700  # of a part's lines. An iPhone's canvas holds 16 million pixels.
_EXTRA = Style(20, QUIET, "end")
_EXTRA_HEIGHT = ceil(_EXTRA.size * LEADING)


def parts(game: Game) -> list[list[Line]]:
    """The sheet's lines, shared out about evenly."""
    lines = sheet_lines(game)
    heights = [_height(game, line) for line in lines]
    even = sum(heights) / max(1, ceil(sum(heights) / TALLEST))
    found, filled = [list[Line]()], 0
    for line, height in zip(lines, heights, strict=True):
        if filled >= even or filled + height > TALLEST + HAND:
            found, filled = [*found, []], 0
        found[-1].append(line)
        filled += height
    return found


def sheet_picture(game: Game, occasion: Occasion, part: int) -> Drawing:
    """Parts are counted from 1."""
    every = parts(game)
    lines, is_last = every[part - 1], part == len(every)
    drawing = Drawing(max(LEAST_WIDTH, 2 * MARGIN + NUMBERS + COLUMN * len(game.players) + 12))
    middle, room = drawing.width / 2, drawing.width - 2 * MARGIN
    y = drawing.words(
        of_games.headline(game), middle, 44, room, Style(68, GOLD, "middle", True, True), most=2
    )
    y = drawing.words(occasion.note, middle, y, room, Style(34, IVORY, "middle", bold=True), most=2)
    setting = occasion.setting + (f" · part {part} of {len(every)}" if every[1:] else "")
    y = drawing.words(setting, middle, y + 4, room, Style(30, MIST, "middle"), most=2)
    y = _Table(drawing, game).draw(lines, y + 32, is_last)
    y = drawing.words(_key(lines), middle, y + 24, room, Style(24, MIST, "middle"), most=3)
    drawing.height = round(y + MARGIN)
    return drawing


def _key(lines: list[Line]) -> str:
    key = "Contract (filled if made), running total and the hand’s points."
    key += " * Corrected." if any(isinstance(line, Row) and line.corrected for line in lines) else ""
    return key + ("" if all(line.counted for line in lines) else " Faded lines were not counted.")


def _extras(game: Game, row: Row, player: Player) -> list[str]:
    cell = row.cells.get(player.id)
    return of_games.extras_words(player.id, row.extras, cell.result.cost(game.rules)) if cell else []


def _height(game: Game, line: Line) -> int:
    if isinstance(line, BetweenHands):
        return BETWEEN
    return HAND + _EXTRA_HEIGHT * max(len(_extras(game, line, player)) for player in game.players)


class _Table:
    def __init__(self, drawing: Drawing, game: Game) -> None:
        self.drawing, self.game = drawing, game
        self.width = drawing.width - 2 * MARGIN
        self.column = (self.width - NUMBERS - 12) / len(game.players)
        self.inner = min(self.column - 28, 156)  # what a cell's contents take of it
        lefts = (MARGIN + NUMBERS + at * self.column for at in range(len(game.players)))
        self.columns = [(player, x + self.column / 2) for player, x in zip(game.players, lefts, strict=True)]

    def draw(self, lines: list[Line], top: float, with_totals: bool) -> float:
        names = Drawing(0)  # first, since their height decides the paper's
        style = Style(30, INK, "middle", bold=True)
        ends = [
            names.words(one.name, x, top + 22, self.column - 12, style, most=2) for one, x in self.columns
        ]
        y = max(ends) + 28
        bottom = y + sum(_height(self.game, line) for line in lines) + (TOTALS if with_totals else 0) + 12
        self.drawing.box(MARGIN, top, self.width, bottom - top, IVORY, 28)
        self.drawing.shapes += names.shapes
        self.drawing.label("Hand", MARGIN + NUMBERS / 2 + 2, top + 42, 68, Style(22, QUIET, "middle"))
        for player, x in self.columns:
            self.drawing.box(
                x - self.column / 2 + 6, y - 16, self.column - 12, 8, colour_of(self.game, player), 4
            )
        for _, x in self.columns[1:]:
            self.drawing.box(x - self.column / 2 - 1, y, 2, bottom - y - 12, LINE)
        for at, line in enumerate(lines):
            if at:
                self.drawing.box(MARGIN + 12, y - 1, self.width - 24, 2, LINE)
            y = self._line(line, y)
        if with_totals:
            self._totals(y)
        return bottom

    def _line(self, line: Line, y: float) -> float:
        height = _height(self.game, line)
        if isinstance(line, Row):
            number = f"{line.number}{'*' if line.corrected else ''}"
            self.drawing.label(number, MARGIN + NUMBERS / 2, y + HAND / 2, 68, Style(26, QUIET, "middle"))
        for player, x in self.columns:
            if isinstance(line, Row) and player.id in line.cells:
                self._cell(line, player, x, y)
            elif isinstance(line, BetweenHands) and player.id in line.points:
                points = line.points[player.id]
                text = f"{line.label} {figure(points) if line.is_start else signed(points)}"
                self.drawing.label(text, x, y + height / 2, self.column - 12, Style(24, QUIET, "middle"))
        if not line.counted:
            self.drawing.box(MARGIN, y + 1, self.width, height - 2, IVORY, opacity=0.6)
        return y + height

    def _cell(self, row: Row, player: Player, x: float, y: float) -> None:
        drawing, cell, is_out = self.drawing, row.cells[player.id], row.out == player.id
        badge, right, made = x - self.inner / 2 + 20, x + self.inner / 2, cell.result.made
        colour = colour_of(self.game, player)
        drawing.disc(badge, y + HAND / 2, 20, colour if made else IVORY, stroke=colour if made else RED)
        drawing.label(
            str(cell.contract), badge, y + HAND / 2, 34, Style(22, IVORY if made else RED, "middle", True)
        )
        drawing.label(figure(cell.total), right, y + 25, self.inner - 44, Style(30, INK, "end", bold=True))
        points = signed(cell.points)
        if is_out:
            points = f"Out {points}" if cell.points else "Out"
        drawing.label(
            points, right, y + 56, self.inner - 44, Style(22, colour if is_out else QUIET, "end", is_out)
        )
        for at, extra in enumerate(_extras(self.game, row, player)):
            drawing.label(extra, right, y + HAND + 4 + at * _EXTRA_HEIGHT, self.column - 20, _EXTRA)

    def _totals(self, y: float) -> None:
        drawing = self.drawing
        drawing.box(MARGIN + 12, y, self.width - 24, TOTALS, WARM, 18)
        drawing.label("Total", MARGIN + NUMBERS / 2 + 8, y + TOTALS / 2, 64, Style(22, QUIET, "middle"))
        for player, x in self.columns:
            right, place = x + self.inner / 2, of_games.place(self.game, player)
            drawing.label(figure(player.total), right, y + 36, self.inner, Style(40, INK, "end", bold=True))
            words = ordinal(place) if place else "No place"
            drawing.label(words, right, y + 74, self.inner, Style(22, QUIET, "end", bold=place == 1))
