"""Pages as finished games pile up, in processor time, through Flask's test client."""

from contextlib import ExitStack, closing
from datetime import timedelta
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from referee.store.database import now
from referee.store.game_rows import insert_game
from referee.web import create_app
from tests.helpers import evening, read_record, record
from tests.web.client import Client, fields_in

NAMES = ("Ann", "Bob", "Cat", "Dee", "Eve", "Fay", "Gus")
PAGES = {
    "home": ("/", 200),
    "table screen": ("/games/1", 200),
    "past games": ("/games", 100),
    "standings": ("/standings", 15),
    "a player's page": ("/standings/player?name=Dee", 15),
}


def client_with(stack, count):
    """One game in play, and finished games of 25 hands, one a day before it."""
    app = create_app(Path(stack.enter_context(TemporaryDirectory())))
    store = stack.enter_context(closing(app.extensions["referee"].games.store))
    tables = [NAMES[at : at + 4] for at in range(4)]
    over = [read_record(record(*evening(25, four), {"type": "end"}, players=four)).game for four in tables]
    with store.writing() as db:
        insert_game(db, read_record(record(*evening(25), players=tables[0])).game, None, now(), now())
        for number in range(1, count):
            then = now(-timedelta(days=number))
            insert_game(db, over[number % 4], None, then, then)
    return Client(app)


def spent(client, path):
    start = process_time()
    assert client.http.get(path).status_code == 200
    return process_time() - start


def main():
    with ExitStack() as stack:
        clients = [client_with(stack, count) for count in (300, 3000)]
        for name, (path, rounds) in PAGES.items():
            times = [[spent(client, path) for client in clients] for _ in range(rounds)]
            few, many = (median(column) * 1e3 for column in zip(*times, strict=True))
            print(f"{name}: {few:.1f} ms with 300 games, {many:.1f} ms with 3,000: {many / few:.1f} times")
        path = "/standings/rename?name=Dee"
        form, start = fields_in(clients[1].post(path, player="Deirdre").text), process_time()
        assert clients[1].http.post(path, data=form).status_code == 303
        print(f"renaming a player in 3,000 games: {process_time() - start:.1f} s")
