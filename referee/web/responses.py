"""How a view answers: with a page, a follow-up or a redirect. Error pages and headers are here too.

A view catches the game's refusal, and passes it on in one of two ways. A form's view gives it to `page`,
which shows it above the form as it was filled in. A one-tap action has no form to show, so it calls
`flash_refusal` and redirects. A refusal that no view catches gets an error page.
"""

import re
from typing import Any

from flask import Flask, Response, flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException
from wtforms import Form

from referee.base.errors import OUT_OF_MEMORY, RefereeError
from referee.game.refusals import Conflict, NoSuchPlayer
from referee.store.database import StoreError
from referee.store.game_rows import DamagedGame, NoSuchGame
from referee.web.context import game_id_in_url, is_alone, is_poll, open_log, requested_address, seen
from referee.wording.of_log import explain

_SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
# Python would ask the Windows registry for these, which may call a script plain text.
_STATIC_TYPES = {
    "css": "text/css",
    "js": "text/javascript",
    "json": "application/json",
    "png": "image/png",
    "svg": "image/svg+xml",
}
_HTTP_ERRORS = {
    400: "That form arrived incomplete, so nothing was changed. Go back, reload the page and try again.",
    404: "There is no such page.",
    405: "That page cannot be opened this way.",
    413: "That is too large: a form can be 2 MB, and a file of games 100 MB. “referee import” takes more.",
    500: "The referee hit a fault. Everything saved before this is safe.",
}
_STATUSES = {Conflict: 409, StoreError: 503, DamagedGame: 422, NoSuchGame: 404, NoSuchPlayer: 404}


def page(
    template: str, refusal: RefereeError | None = None, *, shows_news: bool = False, **values: object
) -> Response:
    """Render a template. A refusal is shown at the top, and it or a `form` with errors sets the status.

    The template also gets `seen`, the version of the game that its forms will say they showed. A form that
    is shown again keeps the version that it was sent with, so that it is still stopped by whatever has
    happened since. It catches up once the sender has been told: by a `Conflict`, or by a page that
    `shows_news` itself.
    """
    if request.method == "POST" and not shows_news and not isinstance(refusal, Conflict):
        version = seen()
    else:
        log = open_log()
        version = log.version if log else 0

    form = values.get("form")
    if refusal:
        status = status_of(refusal)
    elif isinstance(form, Form) and form.errors:
        status = 422
    else:
        status = 200

    problem = message_of(refusal) if refusal else None
    return Response(render_template(template, problem=problem, seen=version, **values), status)


def follow_up(response: Response) -> Response:
    """Mark a page as a question about the form that was sent: a new screen, from which Back returns to it."""
    if _replaces_the_screen():
        response.headers.update(_as_new_screen())
    return response


def go_to(endpoint: str, **values: Any) -> ResponseReturnValue:
    """Redirect to a view, which the browser will GET even if this request was a POST."""
    return redirect(url_for(endpoint, **values), 303)


def to_table() -> ResponseReturnValue:
    return go_to("table.show")


def flash_refusal(refusal: RefereeError) -> None:
    """Keep the refusal of a one-tap action, to show on the next page.

    A failure of the store is raised again. It is no verdict on the action, so it gets the error page.
    """
    if isinstance(refusal, StoreError):
        raise refusal
    flash(message_of(refusal), "problem")


def status_of(refusal: RefereeError) -> int:
    for kind, status in _STATUSES.items():
        if isinstance(refusal, kind):
            return status
    return 422


def message_of(refusal: RefereeError) -> str:
    """In a game, the message also says what it was that got in first."""
    log = open_log()
    return explain(log, refusal) if log else str(refusal)


def init_app(app: Flask) -> None:
    app.after_request(_add_headers)
    app.register_error_handler(RefereeError, _show_uncaught_refusal)
    app.register_error_handler(HTTPException, _show_http_error)
    app.register_error_handler(MemoryError, lambda error: (_error_page(OUT_OF_MEMORY), 413))


def _add_headers(response: Response) -> Response:
    response.headers.extend(_SECURITY_HEADERS)
    if request.endpoint == "static":
        extension = request.path.rpartition(".")[2]
        if response.status_code < 300 and extension in _STATIC_TYPES:
            response.mimetype = _STATIC_TYPES[extension]
    elif _can_be_kept(response):
        response.headers["Cache-Control"] = "private, no-cache"
    else:
        response.headers["Cache-Control"] = "no-store"

    if _replaces_the_screen():
        for name, value in _default_navigation().items():
            response.headers.setdefault(name, value)
    return response


def _can_be_kept(response: Response) -> bool:
    """Is this a page that the phone edition may keep, to show while Python starts?

    A page that changed the session has shown a flashed message, which must not be shown again.
    """
    is_opening_page = request.endpoint in ("home.show", "table.show") and not request.args
    return is_alone() and is_opening_page and response.status_code == 200 and not session.modified


def _replaces_the_screen() -> bool:
    """Did htmx send this request, for a tap on a link or a button?"""
    return request.headers.get("HX-Target") == "screen" and not is_poll()


def _default_navigation() -> dict[str, str]:
    """The headers that tell htmx how to show a reply.

    A new address is a new screen. The same address, or the answer to a form, stays in place.
    """
    current_address = re.sub(r"^\w+://[^/]*|#.*", "", request.headers.get("HX-Current-URL", ""))
    if request.method == "POST" or requested_address() == current_address:
        return {"HX-Push-Url": "false", "HX-Reswap": "innerHTML show:none"}
    return _as_new_screen()


def _as_new_screen() -> dict[str, str]:
    """The headers that make htmx add an entry to the history, and scroll to the top."""
    return {"HX-Push-Url": requested_address(), "HX-Reswap": "innerHTML show:window:top"}


def _show_uncaught_refusal(refusal: RefereeError) -> ResponseReturnValue:
    if is_poll() and isinstance(refusal, StoreError):
        return "", 503
    number = game_id_in_url()
    if isinstance(refusal, DamagedGame) and number and not open_log():
        return go_to("history.damaged", number=number)
    has_game = not isinstance(refusal, NoSuchGame)
    return _error_page(message_of(refusal), has_game), status_of(refusal)


def _show_http_error(error: HTTPException) -> ResponseReturnValue:
    code = error.code or 500
    if isinstance(error, CSRFError):
        message = "That form could not be verified, so nothing was changed. Reload the page and try again."
    else:
        message = _HTTP_ERRORS.get(code, error.name)
    return _error_page(message), code


def _error_page(message: str, has_game: bool = True) -> str:
    """The game to go back to is read from the path, since no route may have matched."""
    way_back = None
    in_game = re.match("/games/([0-9]{1,9})(/|$)", request.path)
    if in_game and has_game:
        way_back = url_for("table.show", game_id=int(in_game[1]))
    return render_template("layouts/error.html", message=message, way_back=way_back)
