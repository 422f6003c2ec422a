"""Spreadsheets for tests and benchmarks."""

import io
import random
from datetime import date, timedelta

import openpyxl

FAMILY = ("Rose", "Tom", "Ida", "Max")


def workbook(**tabs):
    """An xlsx file with these tabs, each a list of rows."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        for row in rows:
            tab.append(row)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def sundays(count, every=7, last=date(2025, 12, 28)):
    """So many games, as a date and each player's total. Now and then one player is away."""
    rng = random.Random(count)
    games = []
    for back in reversed(range(count)):
        totals = {name: 5 * rng.randint(60, 180) for name in FAMILY}
        if rng.random() < 0.2:
            del totals[rng.choice(FAMILY)]
        games.append((last - timedelta(days=every * back), totals))
    return games


def rows_of(games):
    return [["Date", *FAMILY], *([day, *map(totals.get, FAMILY)] for day, totals in games)]


def as_text(rows, separator="\t"):
    return "\n".join(separator.join("" if cell is None else str(cell) for cell in row) for row in rows)
