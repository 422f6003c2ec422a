"""The score sheet, correcting a hand on it, and penalties and bonuses."""

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from referee.game.deciding.doubts import doubts_about_correction
from referee.game.deciding.rebasing import rebase_hand
from referee.web.context import GAME, current_game, to_table
from referee.web.forms.acting import act, overtaken, page, refusals, revise
from referee.web.forms.counts import AdjustForm, CorrectionForm
from referee.web.forms.fields import is_valid, sent
from referee.wording.of_revisions import what_differs

blueprint = Blueprint("corrections", __name__, url_prefix=GAME)


@blueprint.get("/sheet")
def sheet() -> ResponseReturnValue:
    return page("corrections/sheet.html")


@blueprint.route("/sheet/<int:number>", methods=["GET", "POST"])
def correct(number: int) -> ResponseReturnValue:
    game = current_game()
    if not 1 <= number <= len(game.rows):
        abort(404)
    row = game.rows[number - 1]
    form = CorrectionForm(sent(), game, row, row.hand)
    if is_valid(form):
        with refusals():
            event = form.correction()
            doubts = doubts_about_correction(game, event)
            return revise(event, f"Correct hand {number}", [what_differs(game, row.hand, event)], doubts)
        if (then := overtaken()) and then.rows[number - 1 :]:
            hand = rebase_hand(then.rows[number - 1].hand, event, row.hand)
            form = CorrectionForm(None, game, row, hand, event.reason)
    return page("corrections/correct.html", form=form, row=row, tapped=request.args.get("player", type=int))


@blueprint.route("/adjust", methods=["GET", "POST"])
def adjust() -> ResponseReturnValue:
    form = AdjustForm(sent(), current_game(), player=request.args.get("player"))
    if is_valid(form):
        with refusals():
            act(form.adjustment())
            return to_table()
    return page("corrections/adjust.html", form=form)
