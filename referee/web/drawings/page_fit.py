"""Chooses the type size at which a game's summary fills one printed page.

CSS cannot shrink text to fit a page, and a script cannot measure a page before it is printed. So this
estimates the summary's height at each size, from the largest down, and takes the first that fits. The
estimate follows templates/papers/summary.html from top to bottom, with the print measures of
static/css/paper.css: change it when they change. The chart takes up whatever height is left over.
Measures are in ems unless they say points.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from referee.game.reports.sheet import sheet_lines
from referee.game.state import Game, Player, Row
from referee.wording import of_games
from referee.wording.of_highlights import HighlightLine

# Points inside the margins. The width is A4's and the height is Letter's, since each is the smaller.
_PAGE_WIDTH = 533
_PAGE_HEIGHT = 728
_GAPS = 32  # points between the parts, in all

_SIZES = (14, 12, 11, 10, 9)  # points; each needs a class in paper.css
_SIZE_OVER_PAGES = 11
_SMALL_PRINT = 9  # points
_LINE = 1.25  # the height of a line
_SHEET_LINE = 1.15
_LETTER = 0.5  # the width of an average letter
_HAND_NUMBERS = 2.8  # the width of the sheet's first column
_LEAST_COLUMN = 7  # the narrowest that has room for a contract, points and a total
_LEAST_CHART = 10.5  # with its title and a line of its legend
_CHART_GIVE = 2  # how much lower it can be


@dataclass(frozen=True)
class Fit:
    size: int  # points
    sheet_size: int  # smaller, if the players' columns need it
    is_one_page: bool


def fit_to_page(
    game: Game, caption: str, highlights: Sequence[HighlightLine], small_print: Sequence[str]
) -> Fit:
    """How to print the summary. `small_print` has the paragraphs of rules, notes and rulings at its foot."""
    room = _PAGE_HEIGHT - _GAPS - _SMALL_PRINT * _small_print_height(game, small_print)
    for size in _SIZES:
        width = _PAGE_WIDTH / size
        above = _title_height(game, caption, width) + _result_height(game, highlights, width / 2 - 1)
        above += _chart_height(game, width)
        if size == _SIZES[-1]:
            above -= _CHART_GIVE  # A low chart is better than a second page.
        sheet_size = _sheet_size(game, size)
        if size * above + sheet_size * _sheet_height(game, sheet_size) <= room:
            return Fit(size, sheet_size, is_one_page=True)
    return Fit(_SIZE_OVER_PAGES, _sheet_size(game, _SIZE_OVER_PAGES), is_one_page=False)


def _title_height(game: Game, caption: str, width: float) -> float:
    """The headline is in bold type of over twice the size."""
    headline = of_games.headline(game)
    if not game.over:
        headline += of_games.after_hands(game.hands)
    lines = 1 + _lines(caption, width) + _lines(of_games.why(game), width)
    return 1 + _LINE * lines + 2.8 * _lines(headline, width / 2.7)


def _result_height(game: Game, highlights: Sequence[HighlightLine], width: float) -> float:
    """The places stand beside the highlights."""
    places = 0.0
    for player in game.players:
        words = f"{player.name} {of_games.score(game, player).aside}"
        places += 0.4 + _LINE * _lines(words, width - 10)
    beside = sum(0.4 + _LINE * (1 + _lines(highlight.text, width - 3)) for highlight in highlights)
    return max(places, beside)


def _chart_height(game: Game, width: float) -> float:
    if not game.hands:
        return 0
    sample_of_line = " " * 12
    legend = "".join(sample_of_line + player.name for player in game.players)
    return _LEAST_CHART + _LINE * (_lines(legend, width) - 1)


def _sheet_size(game: Game, most: int) -> int:
    sizes = [size for size in _SIZES if size <= most and _column_width(game, size) >= _LEAST_COLUMN]
    return max(sizes, default=_SIZES[-1])


def _sheet_height(game: Game, size: int) -> float:
    width = _column_width(game, size) - 0.6
    name_lines = max(_lines(player.name, width / 1.15) for player in game.players)  # they are bold
    height = 5.4 + _SHEET_LINE * name_lines  # with the headings, the totals and the key
    for line in sheet_lines(game):
        height += 0.09 + _SHEET_LINE
        if isinstance(line, Row):
            remarks = max(_remark_lines(game, line, game.player(id_), width) for id_ in line.cells)
            height += _SHEET_LINE * remarks
    if game.hands < len(game.rows):
        height += 2  # the line that says where the game finished
    return height


def _remark_lines(game: Game, row: Row, player: Player, width: float) -> int:
    return sum(_lines(remark, width) for remark in of_games.cell_remarks(game, row, player))


def _small_print_height(game: Game, paragraphs: Sequence[str]) -> float:
    """It is set in two columns, with the contracts run together as one more paragraph."""
    contracts = "".join(f"12. {contract.words}; " for contract in game.rules.contracts)
    width = _PAGE_WIDTH / _SMALL_PRINT / 2 - 1
    return 2 + sum(0.25 + _LINE * _lines(text, width) for text in [*paragraphs, contracts]) / 2


def _column_width(game: Game, size: int) -> float:
    return (_PAGE_WIDTH / size - _HAND_NUMBERS) / len(game.players)


def _lines(text: str, width: float) -> int:
    """About how many lines the text takes at this width."""
    return ceil(len(text) * _LETTER / max(width, 1))
