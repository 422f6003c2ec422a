"""Adding a past result, and correcting one. Its own page is the table screen of a game that is over."""

from flask import Blueprint, flash, request
from flask.typing import ResponseReturnValue

from referee.base.dates import local_day, time_on
from referee.base.errors import RefereeError
from referee.game.deciding.actions import CorrectPastResult
from referee.game.log import Log
from referee.store import past_results
from referee.store.database import now
from referee.web.context import GAME, current_log, fingerprint, host, store
from referee.web.forms.acting import act
from referee.web.forms.fields import choices, is_valid, posted_data
from referee.web.forms.past_results import PastResultForm
from referee.web.forms.rule_choice import key_for_game, on_offer, remembered, rules_for
from referee.web.responses import go_to, page, to_table
from referee.web.screens.home import earlier_players

blueprint = Blueprint("past_results", __name__)


@blueprint.route("/past-result", methods=["GET", "POST"])
def add() -> ResponseReturnValue:
    """With `after`, the id of the result that was just added, the form starts with its players and rules."""
    after = request.args.get("after", "")
    if after.isascii() and after.isdigit() and len(after) < 10:
        last = host().games.load(int(after))
        form = _form_for(last, seats=[{"player": player.name} for player in last.game.seated])
    else:
        form = PastResultForm(posted_data(), rules=remembered().key)
    if not is_valid(form):
        return _form_page(form)
    try:
        rules = rules_for(form.rules.data)
        id_ = past_results.add(store(), form.result(), rules, form.day.value, fingerprint())
    except RefereeError as refusal:
        return _form_page(form, refusal)
    return go_to("table.show", game_id=id_)


@blueprint.route(f"{GAME}/result", methods=["GET", "POST"])
def correct() -> ResponseReturnValue:
    log = current_log()
    if not log.game.is_past_result:
        return to_table()
    seats = [
        {"player": player.name, "total": str(player.total), "won": player.id in log.game.named_winners}
        for player in log.game.players
    ]
    form = _form_for(log, seats)
    if not is_valid(form):
        return _form_page(form)
    played = None if form.day.value == local_day(log.played) else time_on(form.day.value, now())
    # Saved rules that stand for the game's may have another name, so only a different choice changes them.
    is_same_choice = form.rules.data == key_for_game(log.id)
    try:
        rules = log.game.rules if is_same_choice else rules_for(form.rules.data)
        if act(CorrectPastResult(form.result(), rules, played)):
            flash("The result is corrected.")
    except RefereeError as refusal:
        return _form_page(form, refusal)
    return to_table()


def _form_for(log: Log, seats: object) -> PastResultForm:
    day = local_day(log.played).isoformat()
    return PastResultForm(posted_data(), day=day, rules=key_for_game(log.id), seats=seats)


def _form_page(form: PastResultForm, refusal: RefereeError | None = None) -> ResponseReturnValue:
    form.rules.choices = choices(on_offer(including=form.rules.data))
    return page("past_results/form.html", refusal, form=form, earlier=earlier_players())
