"""The real server, raced and killed."""

import http.client
import json
import os
import random
import threading
from concurrent.futures import ThreadPoolExecutor

from tests.device import Device, row_of
from tests.helpers import read_record, record, store_record
from tests.server import Server

KILLS = int(os.environ.get("KILLS", 5))


def paired(server):
    device = Device(server.port)
    device.request(server.pair_path)
    return device


def game_on(device, game):
    return read_record(device.request(f"/games/{game}/export.json")[1].encode()).game


def test_eight_clients_race_on_one_game(tmp_path):
    store_record(tmp_path, record(players=list("ABCDEFGH")))
    together = threading.Barrier(8, timeout=30)
    rounds = 8

    def play(seat):
        statuses = []
        with paired(server) as device:
            for _ in range(rounds):
                steps = [
                    ("out", {"out": "nobody"}),
                    ("hand", row_of(seat, 100 + 5 * seat)),
                    ("hand", {}),
                    ("adjust", {"player": seat, "sign": 1, "points": 1, "reason": "race"}),
                ]
                for path, fields in steps:
                    form = device.guard(1) | fields
                    together.wait()
                    for _ in range(2):
                        status, _ = device.request(f"/games/1/{path}", form)
                        statuses.append(status == (200 if "store" in fields else 303))
                    together.wait()
        return statuses

    with Server(tmp_path) as server, ThreadPoolExecutor(8) as pool, paired(server) as device:
        assert {status for statuses in pool.map(play, range(8)) for status in statuses} == {True}
        game = game_on(device, 1)
    assert game.hands == rounds
    assert [player.total for player in game.players] == [rounds * (101 + 5 * seat) for seat in range(8)]


def test_every_acknowledged_hand_survives_sigkill(tmp_path):
    rng = random.Random(1)
    hands = 0
    with Server(tmp_path) as server:
        for round_ in range(KILLS):
            game_id = store_record(tmp_path, record(players=["Ann", f"Round {round_}"]))
            acknowledged = []
            with paired(server) as device:
                killer = threading.Timer(rng.uniform(0, 0.15), server.process.kill)
                try:
                    for total in range(70, 2000, 5):
                        device.count_all(game_id, 2, total)
                        assert device.request(f"/games/{game_id}/hand", device.guard(game_id))[0] == 303
                        acknowledged.append(total)
                        if len(acknowledged) == 1:
                            killer.start()
                except (OSError, http.client.HTTPException):
                    pass
                killer.join()
            server.kill()
            server.start()
            with paired(server) as device:
                saved = [
                    [cell.points for cell in row.cells.values()] for row in game_on(device, game_id).rows
                ]
            expected = [[total] * 2 for total in acknowledged]
            unanswered = [acknowledged[-1] + 5] * 2  # one more hand may have been saved just before the kill
            assert saved in (expected, [*expected, unanswered])
            hands += len(acknowledged)
    print(json.dumps({"kills": KILLS, "acknowledged hands": hands}))
