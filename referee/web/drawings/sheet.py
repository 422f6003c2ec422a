"""The whole score sheet as a picture.

A long sheet comes in parts, each small enough for a phone's canvas and for a chat app.
"""

from math import ceil

from referee.base.english import figure, ordinal, signed
from referee.game.reports.progress import is_ranked_by_contracts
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

LEAST_WIDTH = 1080
MARGIN = 36
NUMBERS_WIDTH = 84  # of the column of hand numbers
COLUMN_WIDTH = 164  # the least for each player

HAND_HEIGHT = 76
BETWEEN_HEIGHT = 52
TOTALS_HEIGHT = 128
TALLEST = 2700  # of a part's lines. An iPhone's canvas holds 16 million pixels.

_EXTRA_STYLE = Style(20, QUIET, "end")
_EXTRA_HEIGHT = ceil(_EXTRA_STYLE.size * LEADING)
_HEADING_STYLE = Style(22, QUIET, "middle")


def parts(game: Game) -> list[list[Line]]:
    """The sheet's lines, shared about evenly among as few parts as will hold them. There is always one."""
    lines = sheet_lines(game)
    heights = [_height(game, line) for line in lines]
    needed = max(1, ceil(sum(heights) / TALLEST))
    even_share = sum(heights) / needed

    found: list[list[Line]] = [[]]
    filled = 0
    for line, height in zip(lines, heights, strict=True):
        if filled >= even_share or filled + height > TALLEST + HAND_HEIGHT:
            found.append([])
            filled = 0
        found[-1].append(line)
        filled += height
    return found


def sheet_picture(game: Game, occasion: Occasion, part: int) -> Drawing:
    """One part of the sheet, counted from 1. Only the last has the totals."""
    all_parts = parts(game)
    lines = all_parts[part - 1]
    setting = occasion.rules_and_day
    if len(all_parts) > 1:
        setting += f" · part {part} of {len(all_parts)}"

    drawing = Drawing(max(LEAST_WIDTH, 2 * MARGIN + NUMBERS_WIDTH + COLUMN_WIDTH * len(game.players) + 12))
    middle = drawing.width / 2
    room = drawing.width - 2 * MARGIN
    headline_style = Style(68, GOLD, "middle", bold=True, serif=True)
    y = drawing.paragraph(of_games.headline(game), middle, 44, room, headline_style, most=2)
    y = drawing.paragraph(occasion.caption, middle, y, room, Style(34, IVORY, "middle", bold=True), most=2)
    y = drawing.paragraph(setting, middle, y + 4, room, Style(30, MIST, "middle"), most=2)
    y = _Grid(drawing, game).draw(lines, y + 32, with_totals=part == len(all_parts))
    y = drawing.paragraph(_legend(game, lines), middle, y + 24, room, Style(24, MIST, "middle"), most=3)
    drawing.height = round(y + MARGIN)
    return drawing


def _legend(game: Game, lines: list[Line]) -> str:
    contract = "Contract (filled if made)" if game.rules.going_down_matters else "Contract"
    legend = f"{contract}, running total and the hand’s points."
    if any(isinstance(line, Row) and line.corrected for line in lines):
        legend += " * Corrected."
    if not all(line.counted for line in lines):
        legend += " Faded lines were not counted."
    return legend


def _extras(game: Game, row: Row, player: Player) -> list[str]:
    """The remarks on extras that go under a player's cell, one to a line."""
    cell = row.cells.get(player.id)
    if cell is None:
        return []
    return of_games.extras_words(player.id, row.extras, cell.result.cost(game.rules_in(row)))


def _height(game: Game, line: Line) -> int:
    if isinstance(line, BetweenHands):
        return BETWEEN_HEIGHT
    return HAND_HEIGHT + _EXTRA_HEIGHT * max(len(_extras(game, line, player)) for player in game.players)


class _Grid:
    """The ruled paper of the sheet, with a column for each player."""

    def __init__(self, drawing: Drawing, game: Game) -> None:
        self.drawing = drawing
        self.game = game
        self.width = drawing.width - 2 * MARGIN
        self.column_width = (self.width - NUMBERS_WIDTH - 12) / len(game.players)
        self.cell_width = min(self.column_width - 28, 156)  # what a cell's contents take of the column
        self.columns: list[tuple[Player, float]] = []  # each player, and the middle of their column
        for at, player in enumerate(game.players):
            left = MARGIN + NUMBERS_WIDTH + at * self.column_width
            self.columns.append((player, left + self.column_width / 2))

    def draw(self, lines: list[Line], top: float, with_totals: bool) -> float:
        """Draw the grid from `top` down, and return the height where it ends."""
        # The names are set aside first: their height decides the paper's, which is painted beneath them.
        names = Drawing(0)
        y = self._names(names, top + 22) + 28
        bottom = y + sum(_height(self.game, line) for line in lines) + 12
        if with_totals:
            bottom += TOTALS_HEIGHT

        self.drawing.box(MARGIN, top, self.width, bottom - top, IVORY, 28)
        self.drawing.shapes += names.shapes
        self.drawing.label("Hand", MARGIN + NUMBERS_WIDTH / 2 + 2, top + 42, 68, _HEADING_STYLE)
        self._rule_columns(y, bottom)
        for at, line in enumerate(lines):
            if at > 0:
                self.drawing.box(MARGIN + 12, y - 1, self.width - 24, 2, LINE)
            y = self._line(line, y)
        if with_totals:
            self._totals(y)
        return bottom

    def _names(self, names: Drawing, top: float) -> float:
        style = Style(30, INK, "middle", bold=True)
        bottom = top
        for player, x in self.columns:
            bottom = max(bottom, names.paragraph(player.name, x, top, self.column_width - 12, style, most=2))
        return bottom

    def _rule_columns(self, top: float, bottom: float) -> None:
        """Draw each player's colour above their column, and a line between one column and the next."""
        half = self.column_width / 2
        for player, x in self.columns:
            self.drawing.box(
                x - half + 6, top - 16, self.column_width - 12, 8, colour_of(self.game, player), 4
            )
        for _, x in self.columns[1:]:
            self.drawing.box(x - half - 1, top, 2, bottom - top - 12, LINE)

    def _line(self, line: Line, top: float) -> float:
        height = _height(self.game, line)
        if isinstance(line, Row):
            self._hand(line, top)
        else:
            self._between_hands(line, top)
        if not line.counted:
            self.drawing.box(MARGIN, top + 1, self.width, height - 2, IVORY, opacity=0.6)
        return top + height

    def _between_hands(self, line: BetweenHands, top: float) -> None:
        style = Style(24, QUIET, "middle")
        for player, x in self.columns:
            if player.id in line.points:
                points = line.points[player.id]
                amount = figure(points) if line.is_start else signed(points)
                text = f"{line.label} {amount}"
                self.drawing.label(text, x, top + BETWEEN_HEIGHT / 2, self.column_width - 12, style)

    def _hand(self, row: Row, top: float) -> None:
        number = f"{row.number}*" if row.corrected else str(row.number)
        middle = top + HAND_HEIGHT / 2
        self.drawing.label(number, MARGIN + NUMBERS_WIDTH / 2, middle, 68, Style(26, QUIET, "middle"))
        for player, x in self.columns:
            if player.id in row.cells:
                self._contract(row, player, x - self.cell_width / 2 + 20, middle)
                self._figures(row, player, x + self.cell_width / 2, top)

    def _contract(self, row: Row, player: Player, x: float, y: float) -> None:
        """Draw the contract's number in a disc, which is hollow if the player is known to have missed it."""
        cell = row.cells[player.id]
        if cell.result.made or not self.game.rules.going_down_matters:
            colour = colour_of(self.game, player)
            self.drawing.disc(x, y, 20, colour, stroke=colour)
            ink = IVORY
        else:
            self.drawing.disc(x, y, 20, IVORY, stroke=RED)
            ink = RED
        self.drawing.label(str(cell.contract), x, y, 34, Style(22, ink, "middle", bold=True))

    def _figures(self, row: Row, player: Player, right: float, top: float) -> None:
        """Draw the running total, the hand's points below it, and any extras below those."""
        cell = row.cells[player.id]
        room = self.cell_width - 44
        self.drawing.label(figure(cell.total), right, top + 25, room, Style(30, INK, "end", bold=True))
        if row.out == player.id:
            points = f"Out {signed(cell.points)}" if cell.points else "Out"
            style = Style(22, colour_of(self.game, player), "end", bold=True)
        else:
            points = signed(cell.points)
            style = Style(22, QUIET, "end")
        self.drawing.label(points, right, top + 56, room, style)
        for at, remark in enumerate(_extras(self.game, row, player)):
            y = top + HAND_HEIGHT + 4 + at * _EXTRA_HEIGHT
            self.drawing.label(remark, right, y, self.column_width - 20, _EXTRA_STYLE)

    def _totals(self, top: float) -> None:
        drawing = self.drawing
        drawing.box(MARGIN + 12, top, self.width - 24, TOTALS_HEIGHT, WARM, 18)
        drawing.label("Total", MARGIN + NUMBERS_WIDTH / 2 + 8, top + TOTALS_HEIGHT / 2, 64, _HEADING_STYLE)
        by_contracts = is_ranked_by_contracts(self.game)
        for player, x in self.columns:
            right = x + self.cell_width / 2
            room = self.cell_width
            place = of_games.place(self.game, player)
            total_style = Style(36, INK, "end", bold=not by_contracts)
            drawing.label(figure(player.total), right, top + 32, room, total_style)
            if by_contracts:
                made = f"{player.made} made"
                drawing.label(made, right, top + 70, room, Style(28, INK, "end", bold=True))
            words = ordinal(place) if place else "No place"
            y = top + 104 if by_contracts else top + 84
            drawing.label(words, right, y, room, Style(24, QUIET, "end", bold=place == 1))
