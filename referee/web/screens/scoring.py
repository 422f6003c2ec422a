"""Scoring a hand: who went out, a count for each other player, then the whole hand."""

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from referee.game.deciding.actions import EnterCount, SaveHand
from referee.game.deciding.doubts import question, with_reds
from referee.game.deciding.stale import ends_hand
from referee.game.draft import Cancel, Give, Out
from referee.web.access.this_phone import my_player
from referee.web.context import (
    GAME,
    current_log,
    find_player,
    is_poll,
    seen,
    to_player_id,
    to_table,
)
from referee.web.forms.acting import act, flashed_refusals, follow_up, page, refusals, rehearse
from referee.web.forms.counts import CountForm
from referee.web.forms.fields import is_valid, sent

blueprint = Blueprint("scoring", __name__, url_prefix=GAME)


def _next_step() -> ResponseReturnValue:
    """A player's own phone asks only for their cards; any other goes round the table."""
    me = my_player()
    waiting = [player for player in current_log().uncounted if me in (None, player)]
    return redirect(
        url_for("scoring.count", player_id=waiting[0].id) if waiting else url_for("scoring.hand"), 303
    )


@blueprint.post("/out")
def out() -> ResponseReturnValue:
    choice = request.form.get("out")
    with flashed_refusals():
        act(Out(None if choice == "nobody" else to_player_id(choice)))
        return _next_step()
    return to_table()


@blueprint.post("/resume")
def resume() -> ResponseReturnValue:
    with flashed_refusals():
        act(Cancel())
    return to_table()


def _answered() -> "MultiDict[str, str] | None":
    """The count as it was sent, with whatever the answer to a question about it changed."""
    if (formdata := sent()) is not None:
        formdata = formdata.copy()
        for name in ("made", "missing", "cards"):
            if f"answer-{name}" in formdata:
                formdata[name] = formdata[f"answer-{name}"]
    return formdata


@blueprint.route("/count/<int:player_id>", methods=["GET", "POST"])
def count(player_id: int) -> ResponseReturnValue:
    log, player = current_log(), find_player(player_id)
    stored = log.draft.counts.get(player.id) if log.draft else None
    form = CountForm(_answered(), player.name, stored)
    if is_valid(form):
        with refusals():
            result = form.result
            action = EnterCount(player.id, result, request.form.get("shown", 0, type=int))
            ask = question(log.game, player, result, "asked" in request.form, "sure" in request.form)
            if ask and rehearse(action):
                return follow_up(
                    "scoring/question.html",
                    form=form,
                    player=player,
                    result=result,
                    ask=ask,
                    with_reds=with_reds,
                )
            act(action)
            return _next_step()
    log, was_open = current_log(), request.method == "POST" or is_poll()
    too_late = was_open and log.since(seen(), ends_hand) is not None
    closed = too_late or not log.takes_count_of(player)
    if closed and not was_open:
        return to_table()
    return page(
        "scoring/count.html", form=form, player=player, stored=stored, closed=closed, too_late=too_late
    )


@blueprint.route("/hand", methods=["GET", "POST"])
def hand() -> ResponseReturnValue:
    if request.method != "POST":
        return page("scoring/hand.html") if current_log().draft else to_table()
    with flashed_refusals():
        act(SaveHand())
        return to_table()
    return redirect(url_for("scoring.hand"), 303)


@blueprint.post("/extra")
def extra() -> ResponseReturnValue:
    taken_back = "take" in request.form
    with flashed_refusals():
        player = to_player_id(request.form.get("take" if taken_back else "give"))
        act(Give(player, request.form.get("extra", ""), taken_back))
    return redirect(url_for("scoring.hand"), 303)
