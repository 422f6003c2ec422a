"""Bring other phones to the table."""

import re

import segno
from flask import Blueprint, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from referee.game.refusals import Conflict
from referee.store.keys import new_keys
from referee.web.access.pairing import is_loopback, pair_this_device, spaced
from referee.web.access.this_phone import belongs_to, my_player
from referee.web.context import GAME, current_log, find_player, host, store, to_table
from referee.web.forms.acting import flashed_refusals, page

blueprint = Blueprint("invite", __name__, url_prefix=GAME)


@blueprint.route("/invite", methods=["GET", "POST"])
def show() -> ResponseReturnValue:
    keys = host().keys
    if request.method == "POST":
        with flashed_refusals():
            if request.form.get("code") != keys.code:
                raise Conflict("The code has already been renewed. This is the new one.")
            host().keys = new_keys(store().path.parent, keys.secret)
            pair_this_device()
            flash("This is the new code. Every other device must pair again.")
        return redirect(url_for("invite.show"), 303)
    address = request.host_url.rstrip("/")
    if _came_over_https():
        address = re.sub("^http:", "https:", address)
    if is_loopback(request.host):
        address = host().address or address
    link = address + url_for("pairing.by_link", token=keys.token, next=url_for("table.show", invited=1))
    qr = Markup(segno.make_qr(link).svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))
    local = is_loopback(re.sub("^https?://", "", address))
    return page(
        "invite/invite.html",
        qr=qr,
        link=link,
        address=address + request.script_root,
        local=local,
        code=keys.code,
        spaced=spaced(keys.code),
    )


def _came_over_https() -> bool:
    """As a proxy tells it. Its word changes only the link on this page."""
    said = request.headers.get("X-Forwarded-Proto", "").lower()
    return said.startswith("https") or bool(
        re.search('(?i)proto="?https', request.headers.get("Forwarded", ""))
    )


@blueprint.route("/seat", methods=["GET", "POST"])
def seat() -> ResponseReturnValue:
    if request.method != "POST":
        return page("invite/seat.html", me=my_player())
    choice = request.form.get("player")
    belongs_to(current_log().id, None if choice == "none" else find_player(choice))
    return to_table()
