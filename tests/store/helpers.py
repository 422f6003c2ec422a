"""Reaching a database without going through the app."""

import sqlite3
from contextlib import closing

from tests.helpers import ROOT

FIXTURES = ROOT / "tests" / "fixtures"


def sql(folder, script):
    with closing(sqlite3.connect(folder / "referee.db")) as connection:
        connection.executescript(script)


def load_fixture(folder, name):
    """Make the database that a released version wrote."""
    sql(folder, (FIXTURES / name).read_text(encoding="utf-8"))
