"""Turn a CSV, a TSV or a workbook into rows of text."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from referee.base.errors import RefereeError
from referee.base.limits import MAX_SHEET_BYTES, MAX_SHEET_COLUMNS, MAX_SHEET_ROWS, MAX_UNPACKED_BYTES
from referee.base.text_files import decode
from referee.records.spreadsheets.cells import is_number

_SAMPLE = 5000  # characters from which the separator is told
_TOO_LONG = f"A score sheet can have {MAX_SHEET_ROWS:,} rows at most. Split it, and import each part."


class Line(NamedTuple):
    """A row that has something in it."""

    number: int  # as the spreadsheet shows it
    cells: Sequence[str]

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


def read_tabs(data: bytes) -> dict[str, list[Line]]:
    """Return each tab's lines, by its name. Text has one tab with no name, and any other file has none."""
    if len(data) > MAX_SHEET_BYTES:
        raise RefereeError("This is not a backup, and a score sheet can be 5 MB at most.")
    if data.startswith(b"PK\x03\x04"):
        return _read_workbook(data)
    text = decode(data)
    if text is None:
        return {}
    return {"": _read_text(text)}


def _read_text(text: str) -> list[Line]:
    """The separator is the one that gives most numbers. A title, or "1,215", misleads `csv.Sniffer`."""

    def numbers_with(separator: str) -> int:
        rows = csv.reader(io.StringIO(text[:_SAMPLE]), delimiter=separator, skipinitialspace=True)
        return sum(is_number(cell) for row in rows for cell in row)

    separator = max("\t;,", key=numbers_with)
    # Without `strict`, a quotation mark that is never closed would silently swallow every later row.
    rows = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    lines: list[Line] = []
    try:
        lines.extend(_lines(rows, MAX_SHEET_ROWS))
    except csv.Error:
        if not any(is_number(cell) for line in lines for cell in line.cells):
            return []  # there is no sign that this is a score sheet at all
        raise RefereeError(f"There is a stray quotation mark after row {lines[-1].number}.") from None
    return lines


def _read_workbook(data: bytes) -> dict[str, list[Line]]:
    import openpyxl  # it is slow to load, and most people never need it

    tabs: dict[str, list[Line]] = {}
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            if "xl/workbook.xml" not in archive.namelist():
                return {}
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise RefereeError("This workbook unpacks to more than 30 MB. Save just the scores, as CSV.")
            workbook = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            room = MAX_SHEET_ROWS
            for tab in workbook.worksheets:
                # The last row is given here, because some programs misstate how many rows a tab has.
                rows = tab.iter_rows(max_row=2**20, max_col=MAX_SHEET_COLUMNS + 1, values_only=True)
                tabs[tab.title] = list(_lines(rows, room))
                room -= len(tabs[tab.title])
    except RefereeError:
        raise
    except Exception:  # openpyxl raises whatever its zip, XML and cell readers happen to
        raise RefereeError(
            "This workbook is damaged, and cannot be read. Save it again, or as CSV."
        ) from None
    return tabs


def _lines(rows: Iterable[Sequence[object]], most: int) -> Iterator[Line]:
    found = 0
    for number, row in enumerate(rows, 1):
        if row.count(None) + row.count("") == len(row):
            continue
        cells = [_as_text(value) for value in row]
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MAX_SHEET_COLUMNS:
            raise RefereeError(f"A score sheet can have {MAX_SHEET_COLUMNS} columns at most.")
        if not cells:
            continue
        found += 1
        if found > most:
            raise RefereeError(_TOO_LONG)
        yield Line(number, cells)


def _as_text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, datetime):
        return value.date().isoformat()
    if isinstance(value, float):
        # Four places, because with three a fraction would pass for thousands, as in "1.215".
        return str(int(value)) if value.is_integer() else f"{value:.4f}"
    return str(value).strip()
