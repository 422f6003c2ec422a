"""Gather a spreadsheet's rows into games, and work out each player's total."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal, NamedTuple

from referee.base.cleaning import caseless
from referee.base.english import figure, quoted
from referee.base.errors import RefereeError
from referee.records.spreadsheets.cells import is_blank, is_date, is_number, read_score
from referee.records.spreadsheets.columns import Column, Role
from referee.records.spreadsheets.files import Line

Layout = Literal[
    "games", "hands", "running"
]  # a row is a game's totals, a hand's points, or the totals so far
Scores = dict[Column, int]

_TOTAL = re.compile(r"((grand|final|game) )?(totals?|sum)( scores?| points)?|final( scores?)?")
_OTHER_FIGURES = re.compile(
    r"averages?|avg|mean|wins|winners?|places?|rank|position|sub ?total|running total"
)


class ScoreRow(NamedTuple):
    """A row with scores in it."""

    line: Line
    scores: Scores
    dated: Line | None  # the nearest line that has a date: this one, or one above
    game: str  # what the game column last said
    hand: int | None
    is_total: bool


@dataclass
class GameRows:
    """The rows of one game."""

    rows: list[ScoreRow] = field(default_factory=list)
    total: ScoreRow | None = None

    def sums(self) -> Scores:
        sums: Scores = {}
        for row in self.rows:
            for column, score in row.scores.items():
                sums[column] = sums.get(column, 0) + score
        return sums

    def last_scores(self) -> Scores:
        return {column: score for row in self.rows for column, score in row.scores.items()}

    def totals(self, layout: Layout) -> Scores:
        """Each player's total, in the order of the columns. A Total row must agree with it."""
        totals = self.sums() if layout == "hands" else self.last_scores()
        if self.total:
            for column, stated in self.total.scores.items():
                if stated != totals.get(column, 0):
                    worked_out = figure(totals.get(column, 0))
                    problem = f"the total is {figure(stated)}, but the rows above come to {worked_out}."
                    raise column.refusal(self.total.line, problem)
        return dict(sorted(totals.items(), key=lambda item: item[0].index))

    def is_stated(self, totals: Scores) -> bool:
        """Whether there is a Total row, and it says this."""
        if self.total is None:
            return False
        return all(totals.get(column, 0) == stated for column, stated in self.total.scores.items())

    @property
    def ever_falls(self) -> bool:
        for column in self.sums():
            scores = [row.scores[column] for row in self.rows if column in row.scores]
            if any(later < earlier for earlier, later in pairwise(scores)):
                return True
        return False


class Table:
    """The rows under a spreadsheet's names, once it is settled what each column holds."""

    def __init__(self, header: Line, body: Sequence[Line], columns: Sequence[Column]) -> None:
        self.columns = columns
        self.players = [column for column in columns if column.role == "player"]
        self.rows = list(self._score_rows(header, body))

    def column(self, role: Role) -> Column | None:
        return next((column for column in self.columns if column.role == role), None)

    def cell(self, line: Line, role: Role) -> str:
        """What the line has in the column with this role, if there is one."""
        column = self.column(role)
        return line.cell(column.index) if column else ""

    def _score_rows(self, header: Line, body: Sequence[Line]) -> Iterator[ScoreRow]:
        """People write a date or a game's number only once, so each holds until the next."""
        dated = stray_date = None
        game = ""
        for line in body:
            labels = self._labels(line)
            if line.cells == header.cells or any(map(_OTHER_FIGURES.fullmatch, labels)):
                continue
            is_total = any(map(_TOTAL.fullmatch, labels))
            if not is_total:
                dated = line if self.cell(line, "date") else dated
                game = caseless(self.cell(line, "game")) or game
            scores = self._scores(line)
            if not scores and not self.column("date") and is_date(line.cells[-1]):
                stray_date = line
            if scores and stray_date:
                raise RefereeError(
                    f"Row {stray_date.number} has a date by itself. Put the dates in a column headed Date."
                )
            if scores:
                yield ScoreRow(
                    line, scores, dated, game, _hand_number(caseless(self.cell(line, "hand"))), is_total
                )

    def _labels(self, line: Line) -> list[str]:
        """The cells in which a row might say that it is a total."""
        columns = (column for column in self.columns if column.role not in ("player", "winner", "note"))
        return [caseless(line.cell(column.index)).strip(":. ") for column in columns]

    def _scores(self, line: Line) -> Scores:
        scores = {}
        for column in self.players:
            cell = line.cell(column.index)
            if is_blank(cell):
                continue
            score = read_score(cell)
            if score is None and caseless(cell) in (caseless(one.heading) for one in self.players):
                raise column.refusal(line, "the names change places here. Give each player one column.")
            if score is None:
                wanted = "a whole number of at most five digits" if is_number(cell) else "a score"
                if cell.isalpha():
                    wanted += ". For a player who was away, leave the cell empty"
                raise column.refusal(line, f"{quoted(cell)} is not {wanted}.")
            scores[column] = score
        return scores

    def guess_layout(self) -> Layout | None:
        """Return what each row is, or None if the sheet leaves it open."""
        rows = [row for row in self.rows if not row.is_total]
        games = self.games("hands")
        if self.column("game") and not self.column("hand"):
            if len(games) == len(rows):
                return "games"
        elif self.column("date") and not self.column("hand"):
            return "games"
        elif not self.column("hand") and len(rows) == len(self.rows):
            return "games" if len(rows) == 1 else None

        is_summed = all(game.is_stated(game.sums()) for game in games)
        is_run_up = all(game.is_stated(game.last_scores()) for game in games)
        if is_summed or is_run_up:
            return "hands" if is_summed else "running"
        if any(game.ever_falls for game in games) or all(len(game.rows) < 3 for game in games):
            return "hands"
        return None

    def games(self, layout: Layout) -> list[GameRows]:
        if layout == "games":
            rows = [row for row in self.rows if not row.is_total]
            is_last_undated = rows and self.column("date") and rows[-1].dated != rows[-1].line
            if is_last_undated and self._is_unmarked_total(rows[-1], GameRows(rows[:-1])):
                rows.pop()
            return [GameRows([row]) for row in rows]
        games: list[GameRows] = []
        for row in self.rows:
            is_open = bool(games) and games[-1].total is None
            if row.is_total or (is_open and self._is_unmarked_total(row, games[-1])):
                if is_open and not self._adds_up_every_game(row, games):
                    games[-1].total = row
            elif is_open and self._carries_on(row, games[-1]):
                games[-1].rows.append(row)
            else:
                games.append(GameRows([row]))
        return games

    def _adds_up_every_game(self, row: ScoreRow, games: list[GameRows]) -> bool:
        if row is not self.rows[-1] or len(games) == 1:
            return False
        return row.scores == GameRows([row for game in games for row in game.rows]).sums()

    def _is_unmarked_total(self, row: ScoreRow, game: GameRows) -> bool:
        """A last row that adds up those above would otherwise double every total."""
        is_last = row is self.rows[-1]
        return is_last and row.hand is None and len(game.rows) > 1 and row.scores == game.sums()

    def _carries_on(self, row: ScoreRow, game: GameRows) -> bool:
        """Whether this row is a further hand of the game, which may be finished on another day."""
        first, last = game.rows[0], game.rows[-1]
        if last.game and row.game != last.game:
            return False
        if row.hand and last.hand and row.hand > last.hand:
            return True
        this, opening, previous = (caseless(self.cell(one.line, "hand")) for one in (row, first, last))
        if this and this == opening != previous:
            return False  # the hands or the contracts have begun again
        return self._date_text(row) == self._date_text(last)

    def _date_text(self, row: ScoreRow) -> str:
        return caseless(self.cell(row.dated, "date")) if row.dated else ""


def _hand_number(cell: str) -> int | None:
    """The number in "3" or "Round 3". A contract such as "2 sets of 3" has none."""
    found = re.fullmatch(r"[a-z#.]* ?(\d{1,4})(\.0*)?", cell)
    return int(found[1]) if found else None
