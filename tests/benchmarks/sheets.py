"""Importing a spreadsheet of 300 games and one of 3,000, from its bytes to the stored games, in CPU time."""

from contextlib import closing, suppress
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from referee import RefereeError, load_rules
from referee.records.spreadsheets.reading import Choices, Spreadsheet
from referee.store.database import Store
from referee.store.past_results import import_sheet
from tests.spreadsheets import as_text, rows_of, sundays, workbook

KINDS = {"CSV": lambda rows: as_text(rows, ",").encode(), "xlsx": lambda rows: workbook(Scores=rows)}


def seconds(data):
    with TemporaryDirectory() as folder, closing(Store(Path(folder))) as store:
        start = process_time()
        with suppress(RefereeError):
            import_sheet(store, Spreadsheet(data, Choices()).games(date.today()), load_rules(), date.today())
        return process_time() - start


def main():
    for kind, make in KINDS.items():
        few, many = (make(rows_of(sundays(count, every=1))) for count in (300, 3000))
        few, many = (min(seconds(data) for _ in range(3)) for data in (few, many))
        refusal = seconds(make(rows_of(sundays(20_000, every=1))))
        print(f"{kind}: {few:.2f} s and {many:.2f} s, {many / few:.1f} times; too long a one {refusal:.2f} s")
