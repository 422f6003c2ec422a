"""The table screen, its menu, and the actions that take one tap."""

from flask import Blueprint, flash, request
from flask.typing import ResponseReturnValue

from referee.base.errors import RefereeError
from referee.game import events as ev
from referee.game.deciding.actions import UndoLast
from referee.game.deciding.stale import is_step
from referee.game.draft import Out
from referee.game.log import Undo
from referee.game.refusals import WouldReopen
from referee.store.exports import is_copy_due
from referee.store.lists import wins_in_year
from referee.web import following
from referee.web.access.pairing import is_paired
from referee.web.access.this_phone import (
    announce_seat,
    carry_seat_to,
    has_come_back_from,
    has_gained_company,
    is_my_latest_game,
    is_new_here,
    my_player,
)
from referee.web.context import (
    GAME,
    current_game,
    current_log,
    is_alone,
    is_poll,
    seen,
    store,
    to_player_id,
)
from referee.web.forms.acting import act
from referee.web.responses import flash_refusal, go_to, page, to_table
from referee.wording import of_highlights, of_log

blueprint = Blueprint("table", __name__, url_prefix=GAME)


@blueprint.get("")
def show() -> ResponseReturnValue:
    log = current_log()
    me = my_player()
    if is_poll() and me and me in log.uncounted and _has_news_of(Out):
        return go_to("scoring.hand")
    upcoming = following.next_game()
    # A phone follows the table to its next game, but a phone that comes to look up this game stays.
    if upcoming and upcoming.has_table_moved and (is_my_latest_game() or following.has_just_moved(upcoming)):
        carry_seat_to(upcoming.id)
        return go_to("table.show", game_id=upcoming.id)
    if upcoming and not log.game.over and has_come_back_from(upcoming.id):
        upcoming = None  # it has chosen this game, so is not pestered about the other
    announce_seat()
    ask_seat = _should_ask_seat()
    has_new_question = ask_seat and "asking" not in request.args
    if following.is_up_to_date(upcoming) and not has_new_question:
        return ""

    remind = is_alone() and log.game.over and is_copy_due(store(), log.played)
    return page(
        "table/table.html",
        me=me,
        ask_seat=ask_seat,
        upcoming=upcoming,
        news=following.mark_of(upcoming),
        remind=remind,
        fresh=_has_just_scored(),
        highlights=of_highlights.best(log.game),
    )


def _should_ask_seat() -> bool:
    """A phone is asked when it joins a game, or invites others. Its starter is asked once they sit down."""
    if is_alone() or my_player() or current_game().over:
        return False
    return "invited" in request.args or (is_paired() and is_new_here()) or has_gained_company()


@blueprint.get("/highlights")
def highlights() -> ResponseReturnValue:
    """The highlights that need the year's other games. Game over fetches them later, so as not to wait."""
    log = current_log()
    return page("table/_highlights.html", highlights=of_highlights.best(log.game, wins_in_year(store(), log)))


@blueprint.get("/board")
def board() -> ResponseReturnValue:
    game = current_game()
    upcoming = following.next_game()
    if upcoming and upcoming.has_table_moved:
        return go_to("table.board", game_id=upcoming.id)
    if following.is_up_to_date(upcoming):
        return ""

    players = game.seated
    if game.over:
        players = [player for player in game.ranked if player.id in game.places]
    return page(
        "table/board.html",
        players=players,
        fresh=_has_just_scored(),
        upcoming=upcoming,
        news=following.mark_of(upcoming),
    )


def _has_just_scored() -> bool:
    in_force = current_log().in_force
    return bool(in_force) and isinstance(in_force[-1].change, ev.Hand)


def _has_news_of(kind: type) -> bool:
    """Has a change of this kind been made since the page that is polling was drawn?"""
    return current_log().since(seen(), lambda entry: isinstance(entry.change, kind)) is not None


@blueprint.get("/menu")
def menu() -> ResponseReturnValue:
    return page("table/menu.html")


@blueprint.get("/contracts")
def contracts() -> ResponseReturnValue:
    return page("table/contracts.html")


@blueprint.get("/log")
def log() -> ResponseReturnValue:
    log = current_log()
    undone = {entry.change.entry.seq for entry in log.entries if isinstance(entry.change, Undo)}
    entries = [entry for entry in log.entries if not is_step(entry)]
    return page("table/log.html", entries=entries, sentences=of_log.entry_lines(log), undone=undone)


@blueprint.post("/undo")
def undo() -> ResponseReturnValue:
    try:
        if act(UndoLast(sure="sure" in request.form)):
            flash(of_log.last_undone(current_log()))
    except WouldReopen:
        return page("table/reopen.html", rematch=following.rematch_in_play(current_log()))
    except RefereeError as refusal:
        flash_refusal(refusal)
    if "scoring" in request.form:
        return go_to("scoring.hand")
    return to_table()


@blueprint.post("/buy")
def buy() -> ResponseReturnValue:
    try:
        act(ev.Buy(to_player_id(request.form.get("player"))))
    except RefereeError as refusal:
        flash_refusal(refusal)
    return to_table()


@blueprint.post("/fixed")
def fixed() -> ResponseReturnValue:
    about = request.form.get("player")
    try:
        act(ev.Fixed(None if about == "stock" else to_player_id(about)))
    except RefereeError as refusal:
        flash_refusal(refusal)
    return to_table()


@blueprint.route("/end", methods=["GET", "POST"])
def end() -> ResponseReturnValue:
    if request.method != "POST":
        return to_table() if current_game().over else page("table/end.html")
    try:
        act(ev.End())
    except RefereeError as refusal:
        flash_refusal(refusal)
    return to_table()
