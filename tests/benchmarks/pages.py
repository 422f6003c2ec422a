"""Pages over HTTP on 127.0.0.1. Requests that are compared take turns in bursts, to share the noise."""

import subprocess
import sys
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from urllib.parse import quote

from referee.store.database import Store, now
from referee.store.game_rows import insert_game
from tests.device import Device
from tests.helpers import evening, read_record, record
from tests.server import Server
from tests.web.client import poll_in

FOUR = ("Ann", "Bob", "Cat", "Dee")
ROUNDS, BURST = 12, 40


def game_of(hands, players=FOUR):
    return read_record(record(*evening(hands, players), players=players)).game


@contextmanager
def serving(games):
    with TemporaryDirectory() as folder:
        with closing(Store(Path(folder))) as store, store.writing() as db:
            for number, game in enumerate(games):
                insert_game(db, game, str(number), now(), now())
        with Server(folder) as server:
            yield server


def app_with(*lengths):
    """A server whose games have these numbers of hands."""
    games = {hands: game_of(hands) for hands in set(lengths)}
    return serving(games[hands] for hands in lengths)


@contextmanager
def paired(server, connections=1):
    with Device(server.port, connections) as device:
        device.request(server.pair_path)
        device.request("/new")
        yield device


@contextmanager
def bare_page():
    with subprocess.Popen([sys.executable, "-m", "tests.benchmarks.bare"], stdout=subprocess.PIPE) as process:
        try:
            with Device(int(process.stdout.readline())) as device:
                yield partial(timed, device, "/")
        finally:
            process.kill()


def timed(device, path, form=None, expect=200, **headers):
    start = perf_counter()
    status, _ = device.request(path, form, **headers)
    assert status == expect, (path, status)
    return perf_counter() - start


def save_a_hand(device, game):
    """Time the save alone, then undo it, so that the game stays the same length."""
    guard = device.guard(game)
    seconds = timed(device, f"/games/{game}/hand", guard, expect=303)
    device.request(f"/games/{game}/undo", device.guard(game))
    return seconds


def medians(jobs):
    times = {name: [] for name in jobs}
    for _ in range(ROUNDS):
        for name, job in jobs.items():
            times[name] += [job() for _ in range(BURST)]
    return {name: median(seconds) for name, seconds in times.items()}


def screens(device, game, saved_in):
    device.count_all(saved_in, 4)
    path = f"/games/{game}"
    poll = poll_in(device.request(path)[1])
    assert device.request(poll, **{"HX-Request": "true"}) == (200, ""), "this poll is not idle"
    return {
        "table screen": partial(timed, device, path),
        "idle poll": partial(timed, device, poll, **{"HX-Request": "true"}),
        "meld check": partial(timed, device, f"{path}/check?player=1&cards={quote('9 9 9 9 9 9 JK 2')}"),
        "summary": partial(timed, device, f"{path}/summary"),
        "saving a hand": partial(save_a_hand, device, saved_in),
    }


def main():
    with app_with(25, 25, 250, 250) as server, paired(server) as device, bare_page() as bare:
        usual, long = screens(device, 1, 2), screens(device, 3, 4)
        for name in usual:
            times = medians({"bare": bare, "usual": usual[name], "long": long[name]})
            page, once, tenfold = (times[key] * 1e3 for key in ("bare", "usual", "long"))
            print(
                f"{name}: {once:.2f} ms, {once / page:.1f} times the bare page ({page:.2f} ms); "
                f"250 hands against 25: {tenfold / once:.1f} times"
            )
