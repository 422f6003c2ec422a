"""The type size at which a game's summary fills its printed page. The measures are paper.css's, in ems."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from referee.game.reports.sheet import sheet_lines
from referee.game.state import Game, Row
from referee.wording import of_games

_WIDTH, _HEIGHT = 533, 728  # points inside the margins: A4 is the narrower, and Letter the shorter
_GAPS = 34  # points between the parts
_SIZES = (14, 12, 11, 10, 9)
_FLOWING = (11, 10)  # when one page cannot hold it
_LINE, _LETTER = 1.25, 0.5
_ONE_LINE_CELL = 8


@dataclass(frozen=True)
class Fit:
    size: int  # points
    stacked: bool  # a cell takes two lines
    one_page: bool


def fit(game: Game, paragraphs: Sequence[str]) -> Fit:
    """`paragraphs` are its running text: rulings, rules and notes."""
    for size in _SIZES:
        # The estimate errs on the long side, so the smallest size is worth trying when it is close.
        room = _HEIGHT * (1.04 if size == _SIZES[-1] else 1)
        if size * _height(game, paragraphs, size) + _GAPS <= room:
            return Fit(size, _is_stacked(game, size), one_page=True)
    size = next((size for size in _FLOWING if not _is_stacked(game, size)), _FLOWING[0])
    return Fit(size, _is_stacked(game, size), one_page=False)


def _is_stacked(game: Game, size: int) -> bool:
    return _column(game, size) < _ONE_LINE_CELL


def _column(game: Game, size: int) -> float:
    return (_WIDTH / size - 3) / len(game.players)


def _lines(text: str, width: float) -> int:
    return ceil(len(text) * _LETTER / max(width, 1))


def _height(game: Game, paragraphs: Sequence[str], size: int) -> float:
    width, names = _WIDTH / size, [player.name for player in game.players]
    headline = 5.3 + 2.2 * _lines(
        of_games.headline(game) + ("" if game.over else " after 10 hands"), width / 4
    )
    places = 1.55 * sum(_lines(name, width / 2 - 12) for name in names)
    charts = 11.6 + _LINE * _lines(" " * 12 * len(names) + "".join(names), width) if game.hands else 0
    contracts = [0.2 + _LINE * _lines(contract.words, 9.5) for contract in game.rules.contracts]
    text = sum(0.2 + _LINE * _lines(paragraph, width / 2) for paragraph in paragraphs)
    below = 3.5 + sum(contracts) / (width // 12) + text / 2
    return max(headline, places) + _sheet_height(game, size) + charts + below


def _sheet_height(game: Game, size: int) -> float:
    column = _column(game, size)
    height = 4.2 + _LINE * max(_lines(player.name, column - 1) for player in game.players)
    for line in sheet_lines(game):
        height += 0.1 + _LINE
        if isinstance(line, Row):
            extras = max((len(given) + 1 for given in line.extras.values()), default=0)
            height += _LINE * (extras + _is_stacked(game, size))
    return height
