"""The web app."""

from datetime import timedelta
from os import PathLike
from pathlib import Path

from flask import Flask
from flask_wtf import CSRFProtect

from referee.base.limits import MAX_REQUEST_BYTES
from referee.store.database import Store
from referee.store.games import Games
from referee.store.keys import load_keys
from referee.web import context, responses, templating
from referee.web.access import pairing
from referee.web.access.this_phone import TimelessSessions
from referee.web.screens import BLUEPRINTS, invite


def create_app(folder: str | PathLike[str], *, always_pair: bool = False, address: str = "") -> Flask:
    """The host edition. `address` is where phones can reach it, for QR codes shown on the host itself."""
    path = Path(folder)
    app = build_app(alone=False)
    attach(app, context.Host(Games(Store(path)), load_keys(path), always_pair, address))
    return app


def assets_folder() -> Path:
    """Where templates/ and static/ are: inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).parent.parent
    return package if (package / "templates").is_dir() else package.parent


def attach(app: Flask, host: context.Host) -> None:
    app.extensions["referee"], app.secret_key = host, host.keys.secret


def build_app(alone: bool) -> Flask:
    """The app with no games yet. `alone` is for the phone edition, which no other device can reach."""
    assets = assets_folder()
    app = Flask(__name__, template_folder=assets / "templates", static_folder=assets / "static")
    app.config.update(
        ALONE=alone,
        SESSION_COOKIE_NAME="referee",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(
            days=36500
        ),  # ahead of any slow clock; browsers make it 400 days
        WTF_CSRF_TIME_LIMIT=None,  # a page may be left open overnight
        MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES,
        SEND_FILE_MAX_AGE_DEFAULT=timedelta(days=365),  # pages name static files by their content
    )
    app.session_interface = TimelessSessions()
    # Each request is checked in this order: the device, the CSRF token, then the game.
    if not alone:
        pairing.init_app(app)
        app.register_blueprint(invite.blueprint)
    CSRFProtect(app)
    context.init_app(app)
    responses.init_app(app)
    templating.init_app(app)
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)
    return app
