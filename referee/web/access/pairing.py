"""Keep strangers out: the host gets straight in, and every other device pairs once."""

import hashlib
import hmac
import re
import threading
import time

from flask import (
    Blueprint,
    Flask,
    Response,
    current_app,
    redirect,
    render_template,
    request,
    session,
    url_for,
)
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import BadHost

from referee.base.cleaning import caseless
from referee.store.keys import Keys
from referee.web.context import here, host, is_poll

blueprint = Blueprint("pairing", __name__)
_OPEN = ("static", "pairing.by_link", "pairing.by_code")
_LOOPBACK = r"localhost|(::ffff:)?127(\.\d{1,3}){3}|::1$|\[::1\]"
_FORWARDING = re.compile(r"HTTP_(X_|CF_|TRUE_|FASTLY_)?(.*FORWARDED|VIA$|REAL_IP|CLIENT_IP|CONNECTING_IP)")


def init_app(app: Flask) -> None:
    app.extensions["pairing"] = Attempts()
    app.register_blueprint(blueprint)
    app.before_request(_admit)


def _admit() -> ResponseReturnValue | None:
    if isinstance(request.routing_exception, BadHost) or not _has_an_address():
        return "That is not a host name.", 400  # no page can be drawn without one
    if request.endpoint in _OPEN or is_paired():
        return None
    if _is_host():
        if not session.permanent:
            session.permanent = True
        return None
    if is_poll():
        return Response(status=403, headers={"HX-Refresh": "true"})
    return _ask(here() if request.method == "GET" else ""), 403


def _has_an_address() -> bool:
    try:
        return bool(request.host_url)
    except (ValueError, BadHost):
        return False


def is_paired() -> bool:
    return bool(session.get("pass") == _pass(host().keys))


def is_loopback(name: str) -> bool:
    """Is this address or host name, with or without a port, this computer's own?"""
    return bool(re.fullmatch(rf"({_LOOPBACK})(:\d+)?", name.lower()))


def _is_host() -> bool:
    """The host name matters too: another site could point its own name at 127.0.0.1."""
    return (
        not host().always_pair
        and is_loopback(request.remote_addr or "")
        and is_loopback(request.headers.get("Host", ""))
        and not any(map(_FORWARDING.match, request.environ))
    )


def _pass(keys: Keys) -> str:
    """What a paired device's cookie holds. It changes with the token, which unpairs them all."""
    return hashlib.sha256(keys.token.encode()).hexdigest()[:32]


def pair_this_device() -> None:
    session.permanent = True
    session["pass"] = _pass(host().keys)


def _local(path: str) -> str:
    return path if re.fullmatch(r"/(?!/)[\w./?&=%+-]{0,2000}", path, re.ASCII) else url_for("home.show")


def _same(given: str, expected: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), expected.encode())


def _ask(path: str, problem: str = "") -> str:
    return render_template("pairing/pair.html", next=_local(path), problem=problem)


def invitation(address: str, keys: Keys) -> str:
    return f"{address}/pair/{keys.token}"


def spaced(code: str) -> str:
    return f"{code[:4]} {code[4:]}"


@blueprint.get("/pair/<token>")
def by_link(token: str) -> ResponseReturnValue:
    path = request.args.get("next", "")
    if not _same(token, host().keys.token):
        return _ask(path, "That QR code is out of date. Scan a new one, or type the code."), 403
    pair_this_device()
    return redirect(_local(path), 303)


@blueprint.route("/pair", methods=["GET", "POST"])
def by_code() -> ResponseReturnValue:
    path = request.values.get("next", "")
    if request.method != "POST":
        return _ask(path)
    right = _same(re.sub(r"[\s-]", "", caseless(request.form.get("code", "")[:100])), host().keys.code)
    if not current_app.extensions["pairing"].allow(request.remote_addr or "", right):
        return _ask(path, "Too many wrong codes. Scan the QR code, or wait ten minutes."), 429
    if not right:
        return _ask(path, "That is not the code. Check it, and try again."), 403
    pair_this_device()
    return redirect(_local(path), 303)


WINDOW_SECONDS = 600
PER_ADDRESS = 5
OVERALL = 30


class Attempts:
    def __init__(self) -> None:
        self._wrong: list[tuple[float, str]] = []
        self._lock = threading.Lock()

    def allow(self, address: str, right: bool) -> bool:
        """May this address have its code looked at? Wrong codes count against it, and against all."""
        with self._lock:
            now = time.monotonic()
            self._wrong = [(at, source) for at, source in self._wrong if now - at < WINDOW_SECONDS]
            if (
                len(self._wrong) >= OVERALL
                or sum(source == address for _, source in self._wrong) >= PER_ADDRESS
            ):
                return False
            if not right:
                self._wrong.append((now, address))
            return True
