"""A phone with no browser: plain HTTP to a server on 127.0.0.1."""

import http.client
from urllib.parse import urlencode

from tests.web.client import guard_in


def row_of(player, total):
    """The fields that store one row of the hand screen, for a player who did not go down."""
    return {"store": player, f"p{player}-mode": "total", f"p{player}-total": total, f"p{player}-made": "no"}


class Device:
    """Keeps its cookie, and holds `connections` open as a browser does."""

    def __init__(self, port, connections=1):
        self.connections = [
            http.client.HTTPConnection("127.0.0.1", port, timeout=20) for _ in range(connections)
        ]
        self.headers = {"Host": "table.test", "Content-Type": "application/x-www-form-urlencoded"}

    def request(self, path, form=None, **headers):
        """Get a page, or post a form, and return the status and the text. Connections are used in turn."""
        connection = self.connections.pop(0)
        self.connections.append(connection)
        method, body = ("GET", None) if form is None else ("POST", urlencode(form))
        connection.request(method, path, body, self.headers | headers)
        response = connection.getresponse()
        if cookie := response.getheader("Set-Cookie"):
            self.headers["Cookie"] = cookie.partition(";")[0]
        return response.status, response.read().decode()

    def guard(self, game):
        """Return the hidden fields that a form for this game would carry now."""
        return guard_in(self.request(f"/games/{game}/delete")[1])

    def count_all(self, game, players, total=70):
        """Enter a count for every player. Nobody goes out or makes their contract, so the game never ends."""
        guard = self.guard(game)
        self.request(f"/games/{game}/out", guard | {"out": "nobody"})
        for player in range(players):
            self.request(f"/games/{game}/hand", guard | row_of(player, total))

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for connection in self.connections:
            connection.close()
