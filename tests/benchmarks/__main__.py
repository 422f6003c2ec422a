"""Run every benchmark, or those that are named: python -m tests.benchmarks [finder] [pages] and so on."""

import sys

from tests.benchmarks import club, finder, history, limits, over, pages, phone, questions, sheets, taps

PARTS = {
    "finder": finder,
    "pages": pages,
    "over": over,
    "history": history,
    "limits": limits,
    "sheets": sheets,
    "club": club,
    "taps": taps,
    "phone": phone,
    "questions": questions,
}

for name in sys.argv[1:] or PARTS:
    PARTS[name].main()
