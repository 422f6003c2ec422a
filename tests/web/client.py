"""Drive the app without a browser: read a page's hidden fields, and send them back with a form."""

import html
import re

from werkzeug.datastructures import MultiDict


def words(response):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


def guard_in(page):
    found = re.findall(r'name="(csrf_token|token|seen)" value="([^"]*)"', page)
    return dict(found[:3])


def poll_in(page):
    """The address that this page asks for, to learn whether its game has changed."""
    return html.unescape(re.search(r'hx-get="([^"]*seen=[^"]*)"', page)[1])


def fields_on(client, path):
    return fields_in(client.get(path).text)


def fields_in(page):
    """What a browser would send from the page's form, untouched."""
    fields = MultiDict()
    for tag in re.findall(r"<input[^>]*>", page):
        attributes = {key: html.unescape(value) for key, value in re.findall(r'(\w+)="([^"]*)"', tag)}
        if attributes.get("type") not in ("radio", "checkbox") or " checked" in tag:
            fields.add(attributes["name"], attributes.get("value", ""))
    for name, options in re.findall(r'<select[^>]* name="([^"]*)"[^>]*>(.*?)</select>', page, re.DOTALL):
        for value in re.findall(r'<option selected value="([^"]*)"', options):
            fields.add(name, html.unescape(value))
    for name, text in re.findall(r'<textarea[^>]* name="([^"]*)"[^>]*>(.*?)</textarea>', page, re.DOTALL):
        fields.add(name, html.unescape(text))
    return fields.to_dict(flat=False)


class Client:
    def __init__(self, app):
        self.app, self.http = app, app.test_client()

    def get(self, path, **options):
        return self.http.get(path, follow_redirects=True, **options)

    def read(self, path="/games/1"):
        return words(self.get(path))

    def guard(self, path="/games/1/delete"):
        """The hidden fields of a page shown now. Kept for later, they make a stale page."""
        return guard_in(self.get(path).text) or guard_in(self.get("/new").text)

    def post(self, path, guard=None, **fields):
        return self.http.post(path, data=(guard or self.guard()) | fields, follow_redirects=True)

    def start(self, *names, **fields):
        seats = {f"seats-{at}-player": name for at, name in enumerate(names)}
        return self.post("/new", **seats, **fields)

    def count(self, player, total, guard=None, made="yes", **fields):
        return self.send_row(player, guard, mode="total", total=total, made=made, **fields)

    def send_row(self, player, guard=None, game=1, **fields):
        """Send one row of the hand screen, as its script does when the row is left."""
        row = {f"p{player}-{name}": value for name, value in fields.items()}
        return self.post(f"/games/{game}/hand", guard, store=player, **row)

    def answer(self, response, label):
        """Tap one of the answers to a doubt on the hand screen."""
        buttons = re.findall(
            r'<button name="answer" value="([^"]*)">(.*?)</button>', response.text, re.DOTALL
        )
        answers = {" ".join(html.unescape(text).split()): html.unescape(value) for value, text in buttons}
        return self.post("/games/1/hand", fields_in(response.text), answer=answers[label])

    def counts(self, game=1):
        """The counts on the hand screen, by player id: the cards or total, and whether they went down."""
        fields = fields_on(self, f"/games/{game}/hand")
        ids = [int(name[1:-5]) for name in fields if name.endswith("-mode")]
        return {
            id_: (fields[f"p{id_}-{fields[f'p{id_}-mode'][0]}"][0], fields[f"p{id_}-made"][0])
            for id_ in ids
            if f"p{id_}-made" in fields
        }

    def count_all(self):
        self.post("/games/1/out", out=0)
        self.count(1, 20)
        self.count(2, 70, made="no")

    @property
    def game(self):
        return self.app.extensions["referee"].games.load(1).game

    @property
    def totals(self):
        return [player.total for player in self.game.players]

    def stored(self):
        with self.app.extensions["referee"].games.store.reading() as db:
            return list(db.conn.iterdump())
