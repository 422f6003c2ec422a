"""Reads a family's old scores from a spreadsheet, as past results.

A spreadsheet has the players' names across the top, and under them a row for each game, or for each hand.
It is read in four steps, and `reading.py` takes them in turn:

1. `files.py` turns a CSV, a TSV or a workbook into rows of text.
2. `columns.py` finds the row of names, and guesses what each column holds.
3. `cells.py` reads a score or a date.
4. `games.py` gathers the rows into games, and adds up each player's total.

Whatever is guessed can be overruled, and whatever cannot be told from the sheet is asked. `doubts.py`
points out what has been read, but looks wrong.
"""
