"""The Flask app, and the factory that builds it.

- `screens/` has the views.
- `forms/` reads what was sent, and hands it to the game.
- `drawings/` lays out icons, charts, pictures and the printed page.
- `access/` knows who may come in, and whose phone is asking.
- `context`, `responses` and `templating` serve every request, and `server` puts the app on the network.
"""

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
    """The host edition's app, which keeps its games in `folder`.

    With `always_pair`, even a browser on the host must pair. `address` is where phones can reach the app,
    for a QR code that is shown on the host itself.
    """
    path = Path(folder)
    app = build_app(alone=False)
    attach(app, context.Host(Games(Store(path)), load_keys(path), always_pair, address))
    return app


def build_app(alone: bool) -> Flask:
    """The app with no games yet: `attach` gives it those.

    `alone` is for the phone edition, which no other device can reach, and so has no pairing or invitations.
    """
    assets = assets_folder()
    app = Flask(__name__, template_folder=assets / "templates", static_folder=assets / "static")
    app.config.update(
        ALONE=alone,
        SESSION_COOKIE_NAME="referee",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        # This is in the future however slow the host's clock is. Browsers cut it to 400 days.
        PERMANENT_SESSION_LIFETIME=timedelta(days=36500),
        # A page may be left open overnight.
        WTF_CSRF_TIME_LIMIT=None,
        MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES,
        # A static file's URL changes with its content, so it can be kept.
        SEND_FILE_MAX_AGE_DEFAULT=timedelta(days=365),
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


def attach(app: Flask, host: context.Host) -> None:
    """Give an app the games to serve, and the secret that signs its cookies."""
    app.extensions["referee"] = host
    app.secret_key = host.keys.secret


def assets_folder() -> Path:
    """Where templates/ and static/ are: inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).parent.parent
    return package if (package / "templates").is_dir() else package.parent
