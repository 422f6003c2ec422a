"""The score sheet, correcting a hand on it, and penalties and bonuses."""

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from referee.base.errors import RefereeError
from referee.game.deciding.doubts import doubts_about_correction
from referee.game.deciding.rebasing import rebase_hand
from referee.game.refusals import Conflict
from referee.web.context import GAME, current_game, game_as_seen
from referee.web.forms.acting import act, preview_or_revise
from referee.web.forms.counts import AdjustForm, CorrectionForm
from referee.web.forms.fields import is_valid, posted_data
from referee.web.responses import page, to_table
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
    form = CorrectionForm(posted_data(), game, row, row.hand)
    for count in form.counts.values():
        if count.mode.name in request.args:  # an unsent count, brought from the table screen
            count.process(request.args)
    if not is_valid(form):
        return _correction_page(form)

    try:
        correction = form.correction()
        doubts = doubts_about_correction(game, correction)
        details = [what_differs(game, row.hand, correction)]
        return preview_or_revise(correction, f"Correct hand {number}", details, doubts)
    except Conflict as conflict:
        rows_seen = game_as_seen().rows
        if number <= len(rows_seen):
            merged = rebase_hand(rows_seen[number - 1].hand, correction, row.hand)
            form = CorrectionForm(None, game, row, merged, correction.reason)
        return _correction_page(form, conflict)
    except RefereeError as refusal:
        return _correction_page(form, refusal)


def _correction_page(form: CorrectionForm, refusal: RefereeError | None = None) -> ResponseReturnValue:
    tapped = request.args.get("player", type=int)  # the player whose cell on the sheet led here
    return page("corrections/correct.html", refusal, form=form, row=form.row, tapped=tapped)


@blueprint.route("/adjust", methods=["GET", "POST"])
def adjust() -> ResponseReturnValue:
    player, reason = request.args.get("player"), request.args.get("reason")
    form = AdjustForm(posted_data(), current_game(), player=player, reason=reason)
    if not is_valid(form):
        return page("corrections/adjust.html", form=form)
    try:
        act(form.adjustment())
    except RefereeError as refusal:
        return page("corrections/adjust.html", refusal, form=form)
    return to_table()
