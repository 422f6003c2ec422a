"""Bringing other phones to the table, and asking whose each one is."""

import re

import segno
from flask import Blueprint, flash, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from referee.base.errors import RefereeError
from referee.game.refusals import Conflict
from referee.store.keys import new_keys
from referee.web.access.pairing import is_loopback, pair_this_device, spaced
from referee.web.access.this_phone import announce_seat, my_player, remember_owner, seats_of_other_phones
from referee.web.context import GAME, current_log, find_player, host, store
from referee.web.responses import flash_refusal, follow_up, go_to, page, to_table

blueprint = Blueprint("invite", __name__, url_prefix=GAME)


@blueprint.route("/invite", methods=["GET", "POST"])
def show() -> ResponseReturnValue:
    """Show the QR code and the code to type. A POST renews them."""
    if request.method == "POST":
        try:
            _renew_code()
        except RefereeError as refusal:
            flash_refusal(refusal)
        return go_to("invite.show")

    keys = host().keys
    address = _address_for_phones()
    link = address + url_for("pairing.by_link", token=keys.token, next=url_for("table.show", invited=1))
    qr = segno.make_qr(link).svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None)
    return page(
        "invite/invite.html",
        qr=Markup(qr),
        link=link,
        address=address + request.script_root,
        local=is_loopback(re.sub("^https?://", "", address)),
        code=keys.code,
        spaced=spaced(keys.code),
    )


def _renew_code() -> None:
    """Unpair every device but this one. The form names the old code, so sending it twice renews only once."""
    keys = host().keys
    if request.form.get("code") != keys.code:
        raise Conflict("The code has already been renewed. This is the new one.")
    host().keys = new_keys(store().path.parent, keys.secret)
    pair_this_device()
    flash("This is the new code. Every other device must pair again.")


def _address_for_phones() -> str:
    """The address that this request came to, unless that is localhost and a better one is known."""
    if is_loopback(request.host) and host().address:
        return host().address
    address = request.host_url.rstrip("/")
    if _is_behind_https_proxy():
        return re.sub("^http:", "https:", address)
    return address


def _is_behind_https_proxy() -> bool:
    """Does a proxy say that the request came over HTTPS? Its word changes only the link on this page."""
    if request.headers.get("X-Forwarded-Proto", "").lower().startswith("https"):
        return True
    return bool(re.search('(?i)proto="?https', request.headers.get("Forwarded", "")))


@blueprint.route("/seat", methods=["GET", "POST"])
def seat() -> ResponseReturnValue:
    """Ask whose phone this is. Two phones may share a seat, but only once the second has been told."""
    if request.method != "POST":
        return page("invite/seat.html", me=my_player())
    answer = request.form.get("player")
    player = None if answer == "none" else find_player(answer)
    is_taken = player and player != my_player() and player.id in seats_of_other_phones()
    if is_taken and "sure" not in request.form:
        return follow_up(page("invite/taken.html", player=player))
    remember_owner(current_log().id, player)
    announce_seat()
    return to_table()
