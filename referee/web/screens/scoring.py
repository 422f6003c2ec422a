"""Scoring a hand: who went out, a count for each other player, then the whole hand."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from referee.base.errors import RefereeError
from referee.game.deciding.actions import EnterCount, SaveHand
from referee.game.deciding.doubts import question, with_reds
from referee.game.deciding.stale import ends_hand
from referee.game.draft import Cancel, Give, Out
from referee.game.state import Player
from referee.web.access.this_phone import my_player
from referee.web.context import GAME, current_log, find_player, is_poll, seen, to_player_id
from referee.web.forms.acting import act, rehearse
from referee.web.forms.counts import CountForm
from referee.web.forms.fields import is_valid, posted_data
from referee.web.responses import flash_refusal, follow_up, go_to, page, to_table

blueprint = Blueprint("scoring", __name__, url_prefix=GAME)


def _next_step() -> ResponseReturnValue:
    """Go to the next count, or else to the whole hand. A player's own phone asks only for their cards."""
    me = my_player()
    waiting = [player for player in current_log().uncounted if me in (None, player)]
    if waiting:
        return go_to("scoring.count", player_id=waiting[0].id)
    return go_to("scoring.hand")


@blueprint.post("/out")
def out() -> ResponseReturnValue:
    who = request.form.get("out")
    try:
        act(Out(None if who == "nobody" else to_player_id(who)))
        return _next_step()
    except RefereeError as refusal:
        flash_refusal(refusal)
        return to_table()


@blueprint.post("/resume")
def resume() -> ResponseReturnValue:
    try:
        act(Cancel())
    except RefereeError as refusal:
        flash_refusal(refusal)
    return to_table()


def _posted_count() -> "MultiDict[str, str] | None":
    """The count as it was sent, with whatever the answer to a question about it changed."""
    formdata = posted_data()
    if formdata is None:
        return None
    formdata = formdata.copy()
    for name in ("made", "missing", "cards"):
        if f"answer-{name}" in formdata:
            formdata[name] = formdata[f"answer-{name}"]
    return formdata


@blueprint.route("/count/<int:player_id>", methods=["GET", "POST"])
def count(player_id: int) -> ResponseReturnValue:
    log = current_log()
    player = find_player(player_id)
    stored = log.draft.counts.get(player.id) if log.draft else None
    form = CountForm(_posted_count(), player.name, stored)
    if not is_valid(form):
        return _count_page(form, player)

    result = form.result
    action = EnterCount(player.id, result, request.form.get("shown", 0, type=int))
    try:
        ask = question(log.game, player, result, asked="asked" in request.form, sure="sure" in request.form)
        # A count that would be refused, or would change nothing, is not worth a question.
        if ask and rehearse(action):
            return follow_up(
                page(
                    "scoring/question.html",
                    form=form,
                    player=player,
                    result=result,
                    ask=ask,
                    with_reds=with_reds,
                )
            )
        act(action)
        return _next_step()
    except RefereeError as refusal:
        return _count_page(form, player, refusal)


def _count_page(form: CountForm, player: Player, refusal: RefereeError | None = None) -> ResponseReturnValue:
    """If the count is no longer wanted, a page that is open says so, and any other goes to the table."""
    log = current_log()
    was_open = request.method == "POST" or is_poll()
    too_late = was_open and log.since(seen(), ends_hand) is not None
    closed = too_late or not log.takes_count_of(player)
    if closed and not was_open:
        return to_table()
    return page(
        "scoring/count.html",
        refusal,
        form=form,
        player=player,
        stored=form.saved,
        closed=closed,
        too_late=too_late,
    )


@blueprint.route("/hand", methods=["GET", "POST"])
def hand() -> ResponseReturnValue:
    if request.method != "POST":
        return page("scoring/hand.html") if current_log().draft else to_table()
    try:
        act(SaveHand())
    except RefereeError as refusal:
        flash_refusal(refusal)
        return go_to("scoring.hand")
    return to_table()


@blueprint.post("/extra")
def extra() -> ResponseReturnValue:
    taken_back = "take" in request.form
    try:
        player = to_player_id(request.form.get("take" if taken_back else "give"))
        act(Give(player, request.form.get("extra", ""), taken_back))
    except RefereeError as refusal:
        flash_refusal(refusal)
    return go_to("scoring.hand")
