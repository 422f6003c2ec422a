"""A club night: 25 tables of 4 phones, each holding three connections, for one minute.

Each table has its own players. Tables that shared a name would keep being offered each other's games, and
their screens would be drawn again far more often.
"""

import random
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median, quantiles
from time import monotonic, sleep

from tests.benchmarks.pages import FOUR, game_of, paired, serving
from tests.web.client import poll_in

TABLES, SECONDS, POLL, HAND = 25, 60, 1.5, 10


def phone(server, game, scorer, until):
    """Poll like the table screen. One phone at each table also scores a hand every ten seconds."""
    rng, waits, errors, hands = random.Random(game), [], 0, 0
    next_hand = monotonic() + rng.uniform(0, HAND)
    sleep(random.uniform(0, POLL))
    with paired(server, connections=3) as device:
        poll = poll_in(device.request(f"/games/{game}")[1])
        while (start := monotonic()) < until:
            status, page = device.request(poll, **{"HX-Request": "true"})
            waits.append(monotonic() - start)
            errors += status != 200
            poll = poll_in(page) if page else poll
            if scorer and start > next_hand:
                device.count_all(game, 4)
                device.request(f"/games/{game}/hand", device.guard(game))
                hands, next_hand = hands + 1, next_hand + HAND
                errors += f">Hand {26 + hands}</h1>" not in device.request(f"/games/{game}")[1]
            sleep(POLL)
    return waits, errors, hands


def main():
    games = [game_of(25, [f"{name} {table}" for name in FOUR]) for table in range(TABLES)]
    with serving(games) as server, ThreadPoolExecutor(4 * TABLES) as pool:
        until = monotonic() + SECONDS
        phones = [pool.submit(phone, server, 1 + at // 4, at % 4 == 0, until) for at in range(4 * TABLES)]
        waits, errors, hands = zip(*(one.result() for one in phones), strict=True)
        status = Path(f"/proc/{server.process.pid}/status")
        peak = int(re.search(r"VmHWM:\s*(\d+)", status.read_text())[1]) * 1024 if status.exists() else None
    waits = [wait * 1e3 for some in waits for wait in some]
    print(
        f"club night: {len(waits)} polls, {sum(hands)} hands, {sum(errors)} errors; "
        f"poll median {median(waits):.1f} ms, "
        f"99th percentile {quantiles(waits, n=100)[98]:.0f} ms; "
        + (f"peak memory {peak / 1e6:.0f} MB" if peak else "memory is measured on Linux only")
    )
