"""Find the row of names in a spreadsheet, and guess what each column under it holds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from string import ascii_uppercase
from typing import Literal

from referee.base.cleaning import caseless
from referee.base.english import quoted
from referee.base.errors import RefereeError
from referee.records.csv_sheet import COLUMNS as OUR_HEADINGS
from referee.records.spreadsheets.cells import is_blank, is_date, is_number
from referee.records.spreadsheets.files import Line

Role = Literal["player", "date", "game", "hand", "winner", "note", "other"]

# Each pattern matches a whole heading, in lower case and without punctuation.
_HEADINGS: dict[Role, str] = {
    "date": "(game )?dates?( played| time)?|played on|when|datum",
    "game": "(game|session|match)s?( no| number| id)?",
    "hand": "(hand|round|rd|deal|contract)s?( no| number)?",
    "winner": "winners?( s)?|won by|who won|champ(ion)?",
    "note": "(note|comment|remark)s?",
    "other": (
        "id|no|nr|number|index|row|dealer|year|month|week|day|time|timestamp|players|cards|wilds?"
        "|(.* )?(totals?|sum|average|avg|lowest|highest|winning|margin|place|rank|wins)( .*)?"
        "|(low|high|best) score"
    ),
}
_ONE_OF_EACH: tuple[Role, ...] = ("date", "game", "hand", "winner", "note")
_NEARLY_A_NUMBER = re.compile(r"[-+]?\d[\w.,+*-]*( \w+)?|#[A-Z]\S+")  # such as "72O", "15 pts" or "#REF!"
_SAMPLE = 20  # cells that are enough to tell a column of dates


@dataclass(frozen=True)
class Column:
    index: int  # from 0
    heading: str
    role: Role
    player: str = ""  # whose scores it holds, as they are to be called here

    @property
    def letter(self) -> str:
        """Such as "C" or "AB", as a spreadsheet heads it."""
        first, last = divmod(self.index, 26)
        return (ascii_uppercase[first - 1] if first else "") + ascii_uppercase[last]

    def refusal(self, line: Line, problem: str) -> RefereeError:
        """An error that names this column's cell in the line, such as "Row 3, Ida: “72O” is not a score."."""
        heading = quoted(self.heading).strip("“”")
        where = f"{heading} (column {self.letter})" if heading else f"column {self.letter}"
        return RefereeError(f"Row {line.number}, {where}: {problem}")


def find_header(lines: Sequence[Line]) -> int | None:
    """Return the index of the row of names, which is the last row of words above the first row of scores."""
    for least in (2, 1):  # a title can have one number, but so can a game with a bad cell
        header = None
        for at, line in enumerate(lines):
            numbers = sum(map(is_number, line.cells))
            if numbers >= least and header is not None:
                return header
            if not numbers and _could_be_names(line):
                header = at
    return None


def _could_be_names(line: Line) -> bool:
    words = {cell for cell in line.cells if not is_blank(cell) and not _NEARLY_A_NUMBER.fullmatch(cell)}
    return len(words) >= 2 and not any(map(is_date, words))


def guess_columns(header: Line, body: Sequence[Line]) -> list[Column]:
    """Return each column that has anything under its heading, with its likeliest role."""
    _refuse_our_own(header)
    columns: list[Column] = []
    for index in range(max(len(line.cells) for line in body)):
        cells = [line.cell(index) for line in body if not is_blank(line.cell(index))]
        if not cells:
            continue
        column = Column(index, header.cell(index), _guess_role(header.cell(index), cells))
        if sum(other.role == "player" for other in columns) < 2:  # later, it may be a tally at the side
            _refuse_names_down_the_side(column.heading, cells)
        elif column.role in ("date", "hand") and any(
            other.heading == column.heading != "" for other in columns
        ):
            raise column.refusal(header, "a second table begins here. Put each game under the one before.")
        is_margin = not any(header.cells[: index + 1])  # such as row numbers, to the left of every heading
        is_second = column.role in _ONE_OF_EACH and any(other.role == column.role for other in columns)
        if is_second or (is_margin and column.role == "player"):
            column = replace(column, role="other")
        columns.append(column)
    return columns


def _key(heading: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", caseless(heading.replace("#", " no "))))


def _refuse_our_own(header: Line) -> None:
    if set(map(_key, OUR_HEADINGS)) <= set(map(_key, header.cells)):
        raise RefereeError(
            "This is the app’s own CSV, which is for reading in a spreadsheet. "
            "To move games, import the backup that “Back up” gives."
        )


def _refuse_names_down_the_side(heading: str, cells: Sequence[str]) -> None:
    if re.fullmatch(r"names?|player( name| \d)?", _key(heading)) and not any(map(is_number, cells)):
        raise RefereeError(
            "This sheet has its players’ names in a column. It needs them across the top, "
            "with each player’s scores under their name."
        )


def _guess_role(heading: str, cells: Sequence[str]) -> Role:
    sample = cells[:_SAMPLE]
    if 2 * sum(map(is_date, sample)) > len(sample):
        return "date"
    for role, pattern in _HEADINGS.items():
        if re.fullmatch(pattern, _key(heading)):
            return role
    numbers = [cell for cell in cells if is_number(cell)]
    if len(numbers) >= 3 and numbers == [str(count) for count in range(1, len(numbers) + 1)]:
        return "other"  # it counts the rows, under a heading that is not known here
    # One score is enough, so that a bad cell is refused, and never takes its player out of the sheet.
    if numbers or 2 * sum(bool(_NEARLY_A_NUMBER.fullmatch(cell)) for cell in cells) > len(cells):
        return "player"
    return "other"
