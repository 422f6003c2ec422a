"""python -m tests.benchmarks [finder] [pages] [club]"""

import sys

from tests.benchmarks import club, finder, pages

PARTS = {"finder": finder, "pages": pages, "club": club}

for name in sys.argv[1:] or PARTS:
    PARTS[name].main()
