"""Headers for every reply, and the pages for errors."""

import re

from flask import Flask, Response, g, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

from referee.base.errors import RefereeError
from referee.store.database import StoreError
from referee.store.game_rows import NoSuchGame
from referee.web.context import here, is_alone, is_poll
from referee.web.forms.acting import message_of, status_of

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
# Python asks the Windows registry for these, which may call a script plain text.
_TYPES = {
    "css": "text/css",
    "js": "text/javascript",
    "json": "application/json",
    "png": "image/png",
    "svg": "image/svg+xml",
}
_ERRORS = {
    400: "That form arrived incomplete, so nothing was changed. Go back, reload the page and try again.",
    404: "There is no such page.",
    405: "That page cannot be opened this way.",
    413: "That is too large: a form can be 2 MB, and a file of games 100 MB. “referee import” takes more.",
    500: "The referee hit a fault. Everything saved before this is safe.",
}


def init_app(app: Flask) -> None:
    app.after_request(_finish)
    app.register_error_handler(RefereeError, _refusal)
    app.register_error_handler(HTTPException, _http_error)


def _finish(response: Response) -> Response:
    response.headers.extend(_HEADERS)
    if request.endpoint != "static":
        response.headers["Cache-Control"] = "private, no-cache" if _may_be_kept(response) else "no-store"
    elif response.status_code < 300 and (kind := _TYPES.get(request.path.rpartition(".")[2])):
        response.mimetype = kind
    if request.headers.get("HX-Target") == "screen" and not is_poll():
        response.headers.extend(_steering())
    return response


def _may_be_kept(response: Response) -> bool:
    """The phone edition shows these while Python starts, unless they gave a message from the session."""
    opens_on = is_alone() and request.endpoint in ("home.show", "table.show") and not request.args
    return opens_on and response.status_code == 200 and not session.modified


def _steering() -> dict[str, str]:
    """A new address is a new screen. The same address stays in place, as do most answers to a form."""
    shown = re.sub(r"^\w+://[^/]*|#.*", "", request.headers.get("HX-Current-URL", ""))
    if (request.method == "POST" or here() == shown) and not g.get("is_next_screen"):
        return {"HX-Push-Url": "false", "HX-Reswap": "innerHTML show:none"}
    return {"HX-Push-Url": here(), "HX-Reswap": "innerHTML show:window:top"}


def _refusal(error: RefereeError) -> ResponseReturnValue:
    if is_poll() and isinstance(error, StoreError):
        return "", 503
    return _error_page(message_of(error), in_game=not isinstance(error, NoSuchGame)), status_of(error)


def _http_error(error: HTTPException) -> ResponseReturnValue:
    code = error.code or 500
    message = _ERRORS.get(code, error.name)
    if isinstance(error, CSRFError):
        message = "That form could not be verified, so nothing was changed. Reload the page and try again."
    return _error_page(message), code


def _error_page(message: str, in_game: bool = True) -> str:
    game = re.match("/games/([0-9]{1,9})(/|$)", request.path)
    way_back = url_for("table.show", game_id=int(game[1])) if game and in_game else None
    return render_template("layouts/error.html", message=message, way_back=way_back)
