"""Keeps strangers out. A browser on the host gets straight in, and every other device pairs once.

A device pairs by opening the link in the QR code, which holds a long token, or by typing the eight-digit
code. The code is short enough to guess, so wrong ones are limited. Either way, the device's cookie gets a
pass that is made from the token, so renewing the token unpairs them all.
"""

import hashlib
import hmac
import re
import threading
import time

from flask import Blueprint, Flask, Response, current_app, redirect, request, session, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import BadHost

from referee.base.cleaning import caseless
from referee.base.errors import RefereeError
from referee.store.keys import Keys
from referee.web.context import host, is_poll, requested_address
from referee.web.responses import page

# So many wrong codes are looked at in any ten minutes, from one address and from all of them.
WINDOW_SECONDS = 600
PER_ADDRESS = 5
OVERALL = 30

blueprint = Blueprint("pairing", __name__)

_OPEN_TO_ALL = ("static", "pairing.by_link", "pairing.by_code")
_LOOPBACK = r"localhost|(::ffff:)?127(\.\d{1,3}){3}|::1$|\[::1\]"
_PROXY_HEADER = re.compile(r"HTTP_(X_|CF_|TRUE_|FASTLY_)?(.*FORWARDED|VIA$|REAL_IP|CLIENT_IP|CONNECTING_IP)")


class Attempts:
    """The wrong codes that were typed lately."""

    def __init__(self) -> None:
        self._wrong: list[tuple[float, str]] = []  # when, and from which address
        self._lock = threading.Lock()

    def allow(self, address: str, is_right: bool) -> bool:
        """Say whether a code from this address may be looked at. If it may and is wrong, count it.

        Both happen under one lock, so that guesses sent at the same moment cannot pass the limit.
        """
        with self._lock:
            now = time.monotonic()
            self._wrong = [(at, source) for at, source in self._wrong if now - at < WINDOW_SECONDS]
            sources = [source for _, source in self._wrong]
            if len(sources) >= OVERALL or sources.count(address) >= PER_ADDRESS:
                return False
            if not is_right:
                self._wrong.append((now, address))
            return True


def init_app(app: Flask) -> None:
    app.extensions["pairing"] = Attempts()
    app.register_blueprint(blueprint)
    app.before_request(_admit)


def _admit() -> ResponseReturnValue | None:
    """Let the request through, or answer it with the page that asks for the code."""
    if not _has_a_host_name():
        return "That is not a host name.", 400  # No page can be drawn without one.
    if request.endpoint in _OPEN_TO_ALL or is_paired():
        return None
    if _is_from_the_host():
        if not session.permanent:  # Setting it again would send the cookie with every reply.
            session.permanent = True
        return None
    if is_poll():
        return Response(status=403, headers={"HX-Refresh": "true"})
    return _ask_for_code(requested_address() if request.method == "GET" else ""), 403


def _has_a_host_name() -> bool:
    if isinstance(request.routing_exception, BadHost):
        return False
    try:
        return bool(request.host_url)
    except (ValueError, BadHost):
        return False


def _is_from_the_host() -> bool:
    """Is this a browser on the host itself, and not a proxy there that speaks for someone else?

    The host name matters too: another site could point its own name at 127.0.0.1.
    """
    return (
        not host().always_pair
        and is_loopback(request.remote_addr or "")
        and is_loopback(request.headers.get("Host", ""))
        and not any(_PROXY_HEADER.match(name) for name in request.environ)
    )


def is_loopback(name: str) -> bool:
    """Is this address or host name, with or without a port, this computer's own?"""
    return bool(re.fullmatch(rf"({_LOOPBACK})(:\d+)?", name.lower()))


def is_paired() -> bool:
    return bool(session.get("pass") == _pass_for(host().keys))


def pair_this_device() -> None:
    session.permanent = True
    session["pass"] = _pass_for(host().keys)


def _pass_for(keys: Keys) -> str:
    return hashlib.sha256(keys.token.encode()).hexdigest()[:32]


def invitation(address: str, keys: Keys) -> str:
    """The link that pairs a device."""
    return f"{address}/pair/{keys.token}"


def spaced(code: str) -> str:
    """The code in two halves, to be read out."""
    return f"{code[:4]} {code[4:]}"


@blueprint.get("/pair/<token>")
def by_link(token: str) -> ResponseReturnValue:
    next_path = request.args.get("next", "")
    if not _is_same_secret(token, host().keys.token):
        return _ask_for_code(next_path, "That QR code is out of date. Scan a new one, or type the code."), 403
    pair_this_device()
    return redirect(_local_path(next_path), 303)


@blueprint.route("/pair", methods=["GET", "POST"])
def by_code() -> ResponseReturnValue:
    next_path = request.values.get("next", "")
    if request.method != "POST":
        return _ask_for_code(next_path)

    typed = caseless(request.form.get("code", "")[:100])
    is_right = _is_same_secret(re.sub(r"[\s-]", "", typed), host().keys.code)
    attempts: Attempts = current_app.extensions["pairing"]
    if not attempts.allow(request.remote_addr or "", is_right):
        return _ask_for_code(next_path, "Too many wrong codes. Scan the QR code, or wait ten minutes."), 429
    if not is_right:
        return _ask_for_code(next_path, "That is not the code. Check it, and try again."), 403
    pair_this_device()
    return redirect(_local_path(next_path), 303)


def _ask_for_code(next_path: str, problem: str = "") -> Response:
    refusal = RefereeError(problem) if problem else None
    return page("pairing/pair.html", refusal, next=_local_path(next_path))


def _local_path(path: str) -> str:
    """The path if it stays on this site, and otherwise the home page."""
    if re.fullmatch(r"/(?!/)[\w./?&=%+-]{0,2000}", path, re.ASCII):
        return path
    return url_for("home.show")


def _is_same_secret(offered: str, expected: str) -> bool:
    """Compare in constant time, so that a guess learns nothing from how long the answer takes."""
    return hmac.compare_digest(offered.encode(errors="replace"), expected.encode())
