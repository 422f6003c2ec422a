"""What a view can ask about its request: the host's state, the game in the URL, and what the sender saw.

A route that starts with `GAME` has its game loaded before the view runs. The view takes no `game_id`, and
calls `current_log()`. `url_for` fills the id in again, so that links stay in the same game.
"""

import hashlib
import re
from dataclasses import dataclass
from string import punctuation
from typing import Any, cast
from urllib.parse import quote

from flask import Flask, abort, current_app, g, redirect, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.routing import IntegerConverter

from referee.base.limits import MAX_SHEET_BYTES, MAX_UPLOAD_BYTES
from referee.game.events import PlayerId
from referee.game.log import Log
from referee.game.refusals import NoSuchPlayer
from referee.game.state import Game, Player
from referee.store.database import Store
from referee.store.games import Games
from referee.store.keys import Keys

GAME = "/games/<int:game_id>"

# These screens also look out for the table's next game, so they answer every poll themselves.
_FOLLOWERS = ("table.show", "table.board", "history.delete")
_OPEN_WHEN_DELETED = ("table.board", "history.delete", "history.restore")
# A past result has no hands or contracts, which every other screen of a game is about.
_OPEN_FOR_A_PAST_RESULT = (
    *("table.show", "table.board", "table.log", "past_results.correct", "home.rematch"),
    *("history.caption", "history.delete", "history.restore"),
    *("papers.summary", "papers.export", "sharing.show", "sharing.picture"),
)


@dataclass
class Host:
    """What the app keeps between requests."""

    games: Games
    keys: Keys
    always_pair: bool = False
    address: str = ""  # where phones can reach the app


def host() -> Host:
    return cast(Host, current_app.extensions["referee"])


def store() -> Store:
    return host().games.store


def is_alone() -> bool:
    """Is this the phone edition?"""
    return bool(current_app.config["ALONE"])


def current_log() -> Log:
    """The log of the game in the URL, for a view that always has one."""
    return cast(Log, g.log)


def current_game() -> Game:
    return current_log().game


def open_log() -> Log | None:
    """The log of the game in the URL, for a view that also works with no game open."""
    return cast(Log | None, g.get("log"))


def open_game() -> Game | None:
    log = open_log()
    return log.game if log else None


def game_id_in_url() -> int | None:
    """The id that the URL gives, even if that game could not be opened."""
    return cast(int | None, g.get("game_id"))


def load_log() -> Log:
    """Read the game in the URL from the store. It is the current log for the rest of the request."""
    g.log = host().games.load(g.game_id)
    return current_log()


def to_player_id(value: object) -> PlayerId:
    """Read a player's id from a form or a query. Whether there is such a player is for the game to say."""
    if not re.fullmatch("[0-9]{1,9}", str(value)):
        raise NoSuchPlayer
    return PlayerId(int(str(value)))


def find_player(value: object) -> Player:
    return current_game().player(to_player_id(value))


def is_poll() -> bool:
    """Is a page that is already open asking whether its game has changed?"""
    return request.method == "GET" and "seen" in request.args and "HX-Request" in request.headers


def seen() -> int:
    """The version of the game that the sender's page showed."""
    return request.values.get("seen", 0, type=int)


def game_as_seen() -> Game:
    """The game as the sender's page showed it."""
    return current_log().as_of(seen()).game


def fingerprint() -> str:
    """A token that is the same for a form that is sent twice, and different for any other."""
    if not request.form.get("token"):
        abort(400)
    fields = sorted((name, value) for name, value in request.form.items(multi=True) if name != "csrf_token")
    return hashlib.sha256(ascii((request.path, fields)).encode()).hexdigest()[:24]


def requested_address() -> str:
    """The path and query that were asked for, as a browser would write them."""
    path = quote(request.script_root + request.path)
    query = quote(request.query_string, safe=punctuation)
    return f"{path}?{query}" if query else path


def init_app(app: Flask) -> None:
    app.url_map.converters["int"] = _ShortInteger
    app.url_value_preprocessor(_take_game_id)
    app.url_value_preprocessor(_allow_a_large_file)
    app.before_request(_open_the_game)

    @app.url_defaults
    def stay_in_game(endpoint: str, values: dict[str, Any]) -> None:
        """Keep a link in the same game or, with no game open, under the same rules."""
        if not app.url_map.is_endpoint_expecting(endpoint, "game_id") or "game_id" in values:
            return
        if g.get("game_id") is not None:
            values["game_id"] = g.game_id
        elif "rules" in request.args:
            values.setdefault("rules", request.args["rules"])


class _ShortInteger(IntegerConverter):
    """A number in a URL. One that is too long for SQLite, or not in plain digits, matches no route."""

    regex = "[0-9]{1,9}"


def _take_game_id(endpoint: str | None, values: dict[str, Any] | None) -> None:
    g.game_id = values.pop("game_id", None) if values else None


def _allow_a_large_file(endpoint: str | None, values: dict[str, Any] | None) -> None:
    """Raise the limit for an import. The view would be too late: the CSRF check reads the form first."""
    is_import = endpoint in ("import_export.import_games", "spreadsheets.preview")
    if is_import and request.mimetype == "multipart/form-data":
        rest_of_the_form = 65_536
        request.max_content_length = MAX_UPLOAD_BYTES + rest_of_the_form
        request.max_form_memory_size = 2 * MAX_SHEET_BYTES  # a preview carries its whole sheet, in base 64


def _open_the_game() -> ResponseReturnValue | None:
    """Load the game in the URL. A poll with no news, or a deleted game, is answered without its view."""
    if g.game_id is None:
        return None
    log = load_log()
    if is_poll() and seen() == log.version and request.endpoint not in _FOLLOWERS:
        return ""  # A 204 would make waitress close the connection.
    if log.deleted and request.endpoint not in _OPEN_WHEN_DELETED:
        return redirect(url_for("history.delete"), 303)
    if log.game.is_past_result and request.endpoint not in _OPEN_FOR_A_PAST_RESULT:
        return redirect(url_for("table.show"), 303)
    return None
