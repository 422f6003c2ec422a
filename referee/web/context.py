"""What a request can reach: the host's state, the game in its URL, and the rules in play."""

import hashlib
import re
from dataclasses import dataclass
from string import punctuation
from typing import Any, cast
from urllib.parse import quote

from flask import Flask, abort, current_app, g, redirect, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.routing import IntegerConverter

from referee.base.limits import MAX_UPLOAD_BYTES
from referee.game.events import PlayerId
from referee.game.log import Log
from referee.game.refusals import NoSuchPlayer
from referee.game.state import Game, Player
from referee.store.database import Store
from referee.store.games import Games
from referee.store.keys import Keys

GAME = "/games/<int:game_id>"


@dataclass
class Host:
    games: Games
    keys: Keys
    always_pair: bool = False
    address: str = ""


def host() -> Host:
    return cast(Host, current_app.extensions["referee"])


def is_alone() -> bool:
    return bool(current_app.config["ALONE"])


def store() -> Store:
    return host().games.store


def open_log() -> Log | None:
    return cast(Log | None, g.get("log"))


def current_log() -> Log:
    return cast(Log, g.log)


def current_game() -> Game:
    return current_log().game


def to_player_id(value: object) -> PlayerId:
    """From a form or a query. Whether there is such a player is for the game to say."""
    if not re.fullmatch("[0-9]{1,9}", str(value)):
        raise NoSuchPlayer
    return PlayerId(int(str(value)))


def find_player(value: object) -> Player:
    return current_game().player(to_player_id(value))


def is_poll() -> bool:
    return request.method == "GET" and "seen" in request.args and "HX-Request" in request.headers


def here() -> str:
    """The path and query that were asked for, as a browser would write them."""
    path, query = quote(request.script_root + request.path), quote(request.query_string, safe=punctuation)
    return f"{path}?{query}" if query else path


def seen() -> int:
    """The version of the game that the sender's page showed."""
    return request.values.get("seen", 0, type=int)


def fingerprint() -> str:
    """The same for a form that is sent twice, and different for any other."""
    if not request.form.get("token"):
        abort(400)
    fields = sorted(item for item in request.form.items(multi=True) if item[0] != "csrf_token")
    return hashlib.sha256(ascii((request.path, fields)).encode()).hexdigest()[:24]


def to_table() -> ResponseReturnValue:
    return redirect(url_for("table.show"), 303)


class _ShortInteger(IntegerConverter):
    regex = "[0-9]{1,9}"


def init_app(app: Flask) -> None:
    app.url_map.converters["int"] = _ShortInteger

    @app.url_value_preprocessor
    def take_game_id(endpoint: str | None, values: dict[str, Any] | None) -> None:
        g.game_id = values.pop("game_id", None) if values else None

    @app.url_value_preprocessor
    def allow_a_large_file(endpoint: str | None, values: dict[str, Any] | None) -> None:
        if endpoint == "import_export.bring_in" and request.mimetype == "multipart/form-data":
            request.max_content_length = MAX_UPLOAD_BYTES + 65_536  # with the rest of the form

    @app.url_defaults
    def stay_in_game(endpoint: str, values: dict[str, Any]) -> None:
        if app.url_map.is_endpoint_expecting(endpoint, "game_id") and "game_id" not in values:
            if g.get("game_id") is not None:
                values["game_id"] = g.game_id
            elif "rules" in request.args:
                values.setdefault("rules", request.args["rules"])

    @app.before_request
    def load_game() -> ResponseReturnValue | None:
        if g.game_id is None:
            return None
        log = g.log = host().games.load(g.game_id)
        if is_poll() and seen() == log.version:
            return ""  # not 204: waitress closes the connection after one
        if log.deleted and request.endpoint not in ("history.delete", "history.restore"):
            return redirect(url_for("history.delete"), 303)
        return None
