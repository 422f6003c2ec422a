"""Chooses the type size at which a game's summary fills one printed page.

CSS cannot shrink text to fit a page, and a script cannot measure a page before it is printed. So this
estimates the summary's height at each size, from the largest down, and takes the first that fits. The
estimate follows templates/papers/summary.html from top to bottom, with the print measures of
static/css/paper.css: change it when they change. Measures are in ems unless they say points.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from referee.game.reports.sheet import sheet_lines
from referee.game.state import Game, Row
from referee.wording import of_games

# Points inside the margins. The width is A4's and the height is Letter's, since each is the smaller.
_PAGE_WIDTH = 533
_PAGE_HEIGHT = 728
_GAPS = 34  # points between the parts, in all

_SIZES = (14, 12, 11, 10, 9)  # points; each needs a class in paper.css
_LINE = 1.25  # the height of a line
_LETTER = 0.5  # the width of an average letter
_ONE_LINE_CELL = 8  # the narrowest column that has room for a hand's points beside the total


@dataclass(frozen=True)
class Fit:
    size: int  # points
    is_stacked: bool  # each cell of the sheet takes two lines
    is_one_page: bool


def fit_to_page(game: Game, paragraphs: Sequence[str]) -> Fit:
    """How to print the summary. `paragraphs` are its running text: the caption, rulings, rules and notes."""
    for size in _SIZES:
        # The estimate errs on the long side, so the smallest size is worth trying when it is close.
        room = _PAGE_HEIGHT * 1.04 if size == _SIZES[-1] else _PAGE_HEIGHT
        if size * _height(game, paragraphs, size) + _GAPS <= room:
            return Fit(size, _is_stacked(game, size), is_one_page=True)

    # It runs over in any case, so the type can be easy to read: 11 points, unless 10 unstacks the cells.
    if _is_stacked(game, 11) and not _is_stacked(game, 10):
        return Fit(10, is_stacked=False, is_one_page=False)
    return Fit(11, _is_stacked(game, 11), is_one_page=False)


def _height(game: Game, paragraphs: Sequence[str], size: int) -> float:
    width = _PAGE_WIDTH / size
    return (
        _result_height(game, width)
        + _sheet_height(game, size)
        + _charts_height(game, width)
        + _rules_height(game, paragraphs, width)
    )


def _result_height(game: Game, width: float) -> float:
    """The headline, in type about twice the size, stands beside the places."""
    headline = of_games.headline(game)
    if not game.over:
        headline += " after 10 hands"
    headline_height = 5.3 + 2.2 * _lines(headline, width / 4)
    places_height = 1.55 * sum(_lines(player.name, width / 2 - 12) for player in game.players)
    return max(headline_height, places_height)


def _sheet_height(game: Game, size: int) -> float:
    name_lines = max(_lines(player.name, _column_width(game, size) - 1) for player in game.players)
    height = 4.2 + _LINE * name_lines
    for line in sheet_lines(game):
        height += 0.1 + _LINE
        if isinstance(line, Row):
            more_lines = max((len(extras) + 1 for extras in line.extras.values()), default=0)
            if _is_stacked(game, size):
                more_lines += 1
            height += _LINE * more_lines
    return height


def _charts_height(game: Game, width: float) -> float:
    if not game.hands:
        return 0
    sample_of_line = " " * 12
    legend = "".join(sample_of_line + player.name for player in game.players)
    return 11.6 + _LINE * _lines(legend, width)


def _rules_height(game: Game, paragraphs: Sequence[str], width: float) -> float:
    """The running text is in two columns, and the contracts below it in as many as fit."""
    text = sum(0.2 + _LINE * _lines(paragraph, width / 2) for paragraph in paragraphs)
    contracts = sum(0.2 + _LINE * _lines(contract.words, 9.5) for contract in game.rules.contracts)
    contract_columns = width // 12
    return 3.5 + contracts / contract_columns + text / 2


def _is_stacked(game: Game, size: int) -> bool:
    return _column_width(game, size) < _ONE_LINE_CELL


def _column_width(game: Game, size: int) -> float:
    hand_numbers = 3
    return (_PAGE_WIDTH / size - hand_numbers) / len(game.players)


def _lines(text: str, width: float) -> int:
    """About how many lines the text takes at this width."""
    return ceil(len(text) * _LETTER / max(width, 1))
