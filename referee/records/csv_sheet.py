"""A game as CSV: one line for each player in each hand."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from referee.base.english import capital
from referee.cards.card import Cards, written
from referee.game.events import PlayerId
from referee.game.extras import times_for
from referee.game.reports.sheet import BetweenHands, sheet_lines
from referee.game.state import Game, Row

COLUMNS = (
    "Hand",
    "Player",
    "Contract",
    "Made",
    "Went out",
    "Dealt",
    "Cards",
    "Missing",
    "Points",
    "Total",
    "Note",
)
_FORMULA = re.compile(r'[\s"]*[-=+@－＝＋＠]')
_MONTH = (
    "jan(?:uary?)?|feb(?:ruary?)?|mar(?:ch)?|apr(?:il)?|ma[iy]|jun[ei]?|jul[iy]?|aug(?:ust)?"
    "|sep(?:tember|t)?|o[ck]t(?:ober)?|nov(?:ember)?|de[cz](?:ember)?"
)
_DATE_OR_NUMBER = re.compile(
    rf'(?=.*\d)(?:(?:{_MONTH}|[ap]m?|[etz])(?![a-z])|[\d\s".,:/%$£€()+-])++', re.IGNORECASE
)


def write_csv(game: Game) -> bytes:
    return _encoded([COLUMNS, *_rows(game)])


def write_csv_of_all(games: Iterable[tuple[int, str, Game]]) -> bytes:
    """One sheet for many games, each given with its number and its date."""
    rows = [[number, date, *row] for number, date, game in games for row in _rows(game)]
    return _encoded([("Game", "Date", *COLUMNS), *rows])


def _encoded(rows: Iterable[Sequence[object]]) -> bytes:
    """UTF-8 with a byte-order mark, which is how spreadsheets know to keep accents."""
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def _rows(game: Game) -> Iterator[Sequence[object]]:
    for line in sheet_lines(game):
        if isinstance(line, BetweenHands):
            note = capital(line.label) if line.counted else f"{capital(line.label)}, not counted"
            for id_, points in line.points.items():
                yield ["", _as_text(game.player(id_).name), *[""] * 6, points, "", note]
            continue
        for id_, cell in line.cells.items():
            flags = [
                "yes" if flag else "no" for flag in (cell.result.made, line.out == id_, line.dealer == id_)
            ]
            who = [line.number, _as_text(game.player(id_).name), cell.contract]
            counts = [_cards(cell.result.cards or ()), cell.result.missing, cell.points, cell.total]
            yield [*who, *flags, *counts, _as_text(_note(line, id_))]
    for player in game.players:
        unplaced = "Left" if player.left else "Joined after the finish"
        place = f"Place {game.places[player.id]}" if player.id in game.places else unplaced
        yield ["", _as_text(player.name), *[""] * 7, player.total, place]


def _note(row: Row, id_: PlayerId) -> str:
    notes = ["Not counted" if not row.counted else "Corrected" if row.corrected else ""]
    notes += [extra.name for extra in row.extras.get(id_, ())]
    notes += [f"Count times {times}"] if (times := times_for(id_, row.extras)) > 1 else []
    return ", ".join(filter(None, notes))


def _cards(cards: Cards) -> str:
    """A spreadsheet would read "5 A" as five in the morning, so that ace goes first."""
    text = written(cards)
    return f"A {text[:-2]}" if re.fullmatch(r"[\d ]+ A", text) else text


def _as_text(words: str) -> str:
    """Mark what a spreadsheet would run or convert. In many countries, it starts a cell at each semicolon."""
    return "".join(f"'{cell}" if _is_misread(cell) else cell for cell in re.split(r"(?<=[;\t])", words))


def _is_misread(cell: str) -> bool:
    cell = cell.rstrip(";\t")
    shows_as_typed = re.fullmatch("[1-9][0-9]{0,8}", cell)
    return bool(_FORMULA.match(cell) or (_DATE_OR_NUMBER.fullmatch(cell) and not shows_as_typed))
