"""Read a score or a date from one cell, however people write it."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date, datetime, timedelta
from typing import Literal

from dateutil import parser

from referee.base.cleaning import caseless, visible
from referee.base.limits import MAX_POINTS

DateOrder = Literal["dmy", "mdy"]

_LONGEST = 60  # characters in any score or date
_NO_SCORE = ("", "-", "--", "–", "—", "x", "n/a", "na", "away", "absent", "dnp")
# Scores are whole, so three digits after a point or a comma are thousands, and a fraction can only be zero.
_SCORE = re.compile(r"([+-]?) ?([1-9]\d{0,2}(?:[,. '’]\d{3})+|\d+)(?:[.,]00?)?")
_NUMBER = re.compile(r"[-+−–(]? ?\d[\d,. '’\xa0\u202f]*\)?")
_IN_NUMBERS = re.compile(r"(?<![\d./-])(\d\d?) ?[./ -] ?(\d\d?) ?[./ -] ?(\d{4}|\d\d)(?![\d:])")
_SERIAL_DAY = re.compile(r"\d{5}(\.\d+)?")
_SERIAL_DAY_ZERO = date(1899, 12, 30)  # a spreadsheet counts its days from here


def _plain(cell: str) -> str:
    """The cell with ordinary digits, spaces and signs, and without the apostrophe that marks it as text."""
    text = unicodedata.normalize("NFKC", visible(cell[: _LONGEST + 1]))
    return text.replace("−", "-").replace("–", "-").strip().removeprefix("'")


def is_blank(cell: str) -> bool:
    """Whether the cell is empty, or says that the player was not there."""
    return caseless(cell) in _NO_SCORE


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(_plain(cell))) and not _IN_NUMBERS.search(cell)


def read_score(cell: str) -> int | None:
    """Return the whole number in the cell, or None if it holds anything else. Brackets mean minus."""
    found = _SCORE.fullmatch(re.sub(r"^\((.*)\)$", r"-\1", _plain(cell)))
    if not found:
        return None
    score = int(found[1] + re.sub(r"\D", "", found[2]))
    return score if abs(score) <= MAX_POINTS else None


def is_date(cell: str) -> bool:
    return not is_number(cell) and bool(read_date(cell, "dmy") or read_date(cell, "mdy"))


def read_date(cell: str, order: DateOrder) -> date | None:
    """Return the date in the cell, or None unless it has a day, a month and a year, in this order."""
    text = _plain(cell)
    if len(text) > _LONGEST or not re.search(r"\d", text):
        return None
    if _SERIAL_DAY.fullmatch(text):
        return _SERIAL_DAY_ZERO + timedelta(int(text[:5]))
    # dateutil would take 2024-01-07 for July if it were told that days come first.
    in_numbers = _IN_NUMBERS.search(text)
    day_first = bool(in_numbers) and order == "dmy"
    if in_numbers and int(in_numbers[2 if day_first else 1]) > 12:
        return None  # dateutil would swap the day and the month, and say nothing
    try:
        # It fills in whatever is missing from its default, so a whole date is one that two defaults agree on.
        one, other = (
            parser.parse(text, default=default, ignoretz=True, dayfirst=day_first).date()
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))
        )
    except (ValueError, ArithmeticError):
        return None
    return one if one == other else None


def two_way_date(cells: Iterable[str]) -> str | None:
    """Return the first date that is another day if the month comes first, such as 3/4/24."""
    for cell in cells:
        found = _IN_NUMBERS.search(_plain(cell))
        if found and int(found[1]) != int(found[2]) and max(int(found[1]), int(found[2])) <= 12:
            return cell
    return None


def evident_order(cells: Iterable[str]) -> DateOrder | None:
    """Return the order of the first date that can be read only one way, such as 23/4/24."""
    for cell in cells:
        found = _IN_NUMBERS.search(_plain(cell))
        if found and int(found[1]) > 12:
            return "dmy"
        if found and int(found[2]) > 12:
            return "mdy"
    return None
