"""The table screen, its menu, and the actions that take one tap."""

from flask import Blueprint, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from referee.game import events as ev
from referee.game.deciding.actions import UndoLast
from referee.game.deciding.stale import is_step
from referee.game.draft import Out
from referee.game.log import Rematch, Undo
from referee.game.refusals import WouldReopen
from referee.store.exports import copy_is_due
from referee.store.game_rows import DamagedGame
from referee.store.wins import wins_in_year
from referee.web.access.pairing import is_paired
from referee.web.access.this_phone import has_said, my_player, was_last_here
from referee.web.context import (
    GAME,
    current_game,
    current_log,
    host,
    is_alone,
    is_poll,
    seen,
    store,
    to_player_id,
    to_table,
)
from referee.web.forms.acting import act, flashed_refusals, page
from referee.wording import of_highlights, of_log

blueprint = Blueprint("table", __name__, url_prefix=GAME)


@blueprint.get("")
def show() -> ResponseReturnValue:
    log, me = current_log(), my_player()
    if is_poll() and me and me in log.uncounted and _is_news(Out):
        return redirect(url_for("scoring.count", player_id=me.id), 303)
    if (rematch := _rematch_in_play()) and (was_last_here() or (is_poll() and _is_news(Rematch))):
        return redirect(url_for("table.show", game_id=rematch), 303)
    ask_seat = not me and not is_alone() and ("invited" in request.args or (is_paired() and not has_said()))
    remind = is_alone() and log.game.over and copy_is_due(store(), log.played)
    return page(
        "table/table.html",
        me=me,
        ask_seat=ask_seat,
        rematch=rematch,
        remind=remind,
        fresh=_just_scored(),
        highlights=of_highlights.best(log.game),
    )


@blueprint.get("/highlights")
def highlights() -> ResponseReturnValue:
    """Game over asks for these once it is shown, so that it never waits for the year's other games."""
    log = current_log()
    return page("table/_highlights.html", highlights=of_highlights.best(log.game, wins_in_year(store(), log)))


@blueprint.get("/board")
def board() -> ResponseReturnValue:
    game = current_game()
    if rematch := _rematch_in_play():
        return redirect(url_for("table.board", game_id=rematch), 303)
    players = [player for player in game.ranked if player.id in game.places] if game.over else game.seated
    return page("table/board.html", players=players, fresh=_just_scored())


def _just_scored() -> bool:
    return any(isinstance(entry.change, ev.Hand) for entry in current_log().in_force[-1:])


def _is_news(kind: type) -> bool:
    return current_log().since(seen(), lambda entry: isinstance(entry.change, kind)) is not None


def _rematch_in_play() -> int | None:
    log = current_log()
    if not log.game.over or not log.rematch:
        return None
    try:
        rematch = host().games.load(log.rematch)
    except DamagedGame:
        return None
    return None if rematch.deleted or rematch.game.over else rematch.id


@blueprint.get("/menu")
def menu() -> ResponseReturnValue:
    return page("table/menu.html", me=my_player())


@blueprint.get("/contracts")
def contracts() -> ResponseReturnValue:
    return page("table/contracts.html")


@blueprint.get("/log")
def log() -> ResponseReturnValue:
    log = current_log()
    undone = {entry.change.entry.seq for entry in log.entries if isinstance(entry.change, Undo)}
    shown = [entry for entry in log.entries if not is_step(entry)]
    return page("table/log.html", entries=shown, told=of_log.told(log), undone=undone)


@blueprint.post("/undo")
def undo() -> ResponseReturnValue:
    with flashed_refusals():
        try:
            if act(UndoLast(sure="sure" in request.form)):
                flash(of_log.last_undone(current_log()))
        except WouldReopen:
            return page("table/reopen.html", rematch=_rematch_in_play())
    return redirect(url_for("scoring.hand"), 303) if "scoring" in request.form else to_table()


@blueprint.post("/buy")
def buy() -> ResponseReturnValue:
    with flashed_refusals():
        act(ev.Buy(to_player_id(request.form.get("player"))))
    return to_table()


@blueprint.post("/fixed")
def fixed() -> ResponseReturnValue:
    about = request.form.get("player")
    with flashed_refusals():
        act(ev.Fixed(None if about == "stock" else to_player_id(about)))
    return to_table()


@blueprint.route("/end", methods=["GET", "POST"])
def end() -> ResponseReturnValue:
    if request.method != "POST":
        return to_table() if current_game().over else page("table/end.html")
    with flashed_refusals():
        act(ev.End())
    return to_table()
