"""Read a whole spreadsheet into past results, with the user's choices in place of the guesses."""

import hashlib
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import Literal, NamedTuple

from referee.base.cleaning import caseless, clean_name, one_line
from referee.base.dates import verify_day
from referee.base.english import listing, quoted
from referee.base.errors import RefereeError
from referee.base.limits import MAX_CAPTION, MAX_POINTS
from referee.game.events import PastResult
from referee.game.past_results import past_result
from referee.records.spreadsheets.cells import DateOrder, evident_order, is_blank, read_date, two_way_date
from referee.records.spreadsheets.columns import Column, Role, find_header, guess_columns
from referee.records.spreadsheets.doubts import doubts
from referee.records.spreadsheets.files import Line, read_tabs
from referee.records.spreadsheets.games import GameRows, Layout, Scores, Table

_NOT_A_SHEET = (
    "There are no games in this. A backup, a game record or a score sheet can be imported. A score sheet is "
    "a CSV, TSV or xlsx file with the players’ names across the top, and their scores under them."
)
_NO_ONE_WINNER = ("tie", "tied", "draw")


class OpenQuestion(RefereeError):
    """The sheet can be read in more than one way, and the user must say which."""

    def __init__(self, about: Literal["tab", "rows", "dates"], question: str) -> None:
        super().__init__(question)
        self.about = about


@dataclass(frozen=True)
class Choices:
    """What the user has said about a sheet. Whatever they have not said is guessed."""

    tab: str | None = None
    layout: Layout | None = None
    order: DateOrder | None = None
    roles: Mapping[int, Role] = field(default_factory=dict)  # by the index of the column
    players: Mapping[int, str] = field(default_factory=dict)  # who a column is, if not whom its heading says


class SheetGame(NamedTuple):
    id: str  # the same whenever this game is read from a sheet, whatever its players are called here
    day: date | None
    result: PastResult
    caption: str
    headings: tuple[str, ...]  # what the sheet calls each of its players


class Spreadsheet:
    """One file. Each step of reading it is a property, so that a preview can show those that succeeded."""

    def __init__(self, data: bytes, choices: Choices, known: Mapping[str, str] | None = None) -> None:
        """`known` gives the name here of each player whom a heading might mean, by the caseless heading."""
        self._known = known or {}
        self.choices = choices
        self._tabs: dict[str, list[Line]] = {}  # those that have scores, each from its row of names on
        for name, lines in read_tabs(data).items():
            header = find_header(lines)
            if header is not None:
                self._tabs[name] = lines[header:]
        if not self._tabs:
            raise RefereeError(_NOT_A_SHEET)

    @property
    def tabs(self) -> list[str]:
        return list(self._tabs)

    @cached_property
    def _lines(self) -> list[Line]:
        if self.choices.tab:
            for name, lines in self._tabs.items():
                if caseless(name) == caseless(self.choices.tab):
                    return lines
            raise RefereeError(f"No tab that has scores is called {quoted(self.choices.tab)}.")
        if len(self._tabs) == 1:
            return self._tabs[self.tabs[0]]
        names = listing(map(quoted, self.tabs), "or")
        raise OpenQuestion("tab", f"Several tabs have scores. Which is to be imported: {names}?")

    @cached_property
    def columns(self) -> list[Column]:
        columns = []
        for column in guess_columns(self._lines[0], self._lines[1:]):
            usual_name = self._known.get(caseless(column.heading), column.heading)
            name = self.choices.players.get(column.index, usual_name)
            role = self.choices.roles.get(column.index, column.role)
            columns.append(replace(column, role=role, player=name))
        return columns

    @cached_property
    def _table(self) -> Table:
        header, *body = self._lines
        columns = [_with_clean_name(column, header, body) for column in self.columns]
        table = Table(header, body, columns)
        if len(table.players) < 2:
            found = f"Only {quoted(table.players[0].player)} has" if table.players else "Nobody has"
            raise RefereeError(f"{found} a column of scores, and a game needs two players.")
        return table

    @property
    def has_scores(self) -> bool:
        return bool(self._table.rows)

    @cached_property
    def layout(self) -> Layout | None:
        """What each row is, or None if that must be asked."""
        return self.choices.layout or self._table.guess_layout()

    @cached_property
    def _dates(self) -> list[str]:
        column = next((column for column in self.columns if column.role == "date"), None)
        return [line.cell(column.index) for line in self._lines[1:]] if column else []

    @property
    def has_dates(self) -> bool:
        return bool(self._dates)

    @cached_property
    def two_way_date(self) -> str | None:
        """A date that the order of day and month makes a difference to, if there is one."""
        return two_way_date(self._dates)

    @cached_property
    def order(self) -> DateOrder | None:
        """Whether days or months come first, or None if no date tells."""
        return self.choices.order or evident_order(self._dates)

    @property
    def is_order_evident(self) -> bool:
        return evident_order(self._dates) is not None

    @property
    def doubts(self) -> list[str]:
        return doubts(self._table, self.layout) if self.layout else []

    def games(self, today: date) -> list[SheetGame]:
        """Return every game, in the sheet's order. Raise OpenQuestion, or name the first bad cell."""
        table = self._table
        if self.layout is None:
            raise OpenQuestion(
                "rows", "Is each row a whole game, the points of one hand, or the running totals so far?"
            )
        if self.order is None and self.two_way_date:
            raise OpenQuestion(
                "dates", f"In {quoted(self.two_way_date)}, does the day or the month come first?"
            )

        games = []
        twins = Counter[str]()
        for rows in table.games(self.layout):
            totals = rows.totals(self.layout)
            day = self._day(rows, today)
            mark = ascii(
                (str(day), sorted((caseless(column.heading), one) for column, one in totals.items()))
            )
            twins[mark] += 1
            digest = hashlib.sha256(f"{mark}{twins[mark]}".encode()).hexdigest()
            headings = tuple(column.heading for column in totals)
            result = self._result(rows, totals)
            games.append(SheetGame(f"sheet-{digest[:20]}", day, result, self._caption(rows), headings))
        if not games:
            raise RefereeError(_NOT_A_SHEET)
        return games

    def _day(self, game: GameRows, today: date) -> date | None:
        column = self._table.column("date")
        if column is None:
            return None
        row = game.rows[-1]
        # A row with nothing but scores could be a second game that evening, or the sums of all the others.
        is_bare = self.layout == "games" and row.dated != row.line and not self._table.cell(row.line, "game")
        if row.dated is None or is_bare:
            raise column.refusal(row.line, "this game has no date. Give each row its own.")
        cell = row.dated.cell(column.index)
        day = read_date(cell, self.order or "dmy")
        if day is None:
            order = {"dmy": "a day, a month", "mdy": "a month, a day"}[self.order or "dmy"]
            raise column.refusal(row.dated, f"{quoted(cell)} is not a date with {order} and a year.")
        try:
            verify_day(day, today)
        except RefereeError as error:
            raise column.refusal(row.dated, str(error)) from None
        return day

    def _result(self, game: GameRows, totals: Scores) -> PastResult:
        line = game.rows[-1].line
        columns: dict[str, Column] = {}
        for column, total in totals.items():
            if columns.setdefault(caseless(column.player), column) is not column:
                raise column.refusal(line, f"{quoted(column.player)} has two columns of scores in this game.")
            if abs(total) > MAX_POINTS:
                raise column.refusal(line, f"the total comes to {total:,}, and {MAX_POINTS:,} is the most.")
        winners = self._winners(game, list(totals))
        try:
            return past_result(tuple((column.player, total) for column, total in totals.items()), winners)
        except RefereeError as error:
            raise RefereeError(f"Row {line.number}: {error}") from None

    def _winners(self, game: GameRows, players: list[Column]) -> list[str]:
        """Those whom the Winner column names. If it differs from hand to hand, it is about the hands."""
        column = self._table.column("winner")
        if column is None:
            return []
        lines = [row.line for row in game.rows]
        if game.total and game.total.line.cell(column.index):
            lines = [game.total.line]
        said = {
            caseless(line.cell(column.index)): line for line in lines if not is_blank(line.cell(column.index))
        }
        if len(said) != 1:
            return []
        ((text, line),) = said.items()
        if text in _NO_ONE_WINNER:
            return []
        names = [text] if _named(text, players) else re.split(r"[,;&/+]| and ", text)
        winners = [_named(name.strip(" .!"), players) for name in names if name.strip(" .!")]
        if not winners or None in winners:
            raise column.refusal(
                line, f"{quoted(line.cell(column.index))} is not one of this game’s players."
            )
        return [player.player for player in players if player in winners]

    def _caption(self, game: GameRows) -> str:
        notes = dict.fromkeys(self._table.cell(row.line, "note") for row in game.rows)
        return one_line("; ".join(note for note in notes if note), "A note", MAX_CAPTION, cut=True)


def _with_clean_name(column: Column, header: Line, body: list[Line]) -> Column:
    if column.role != "player":
        return column
    try:
        name = clean_name(column.player)
    except RefereeError as error:
        raise column.refusal(header, str(error)) from None
    if not name:
        line = next(line for line in body if not is_blank(line.cell(column.index)))
        raise column.refusal(line, f"{quoted(line.cell(column.index))} has no name above it.")
    return replace(column, player=name)


def _named(text: str, players: list[Column]) -> Column | None:
    """The one player with this caseless name or, failing that, whose name begins with it."""
    exact = [one for one in players if text in (caseless(one.heading), caseless(one.player))]
    found = exact or [one for one in players if caseless(one.heading).startswith(text)]
    return found[0] if len(found) == 1 else None
