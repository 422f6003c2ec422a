"""Who is at the table: joining, leaving, names, seats, the dealer and contracts."""

from flask import Blueprint, flash
from flask.typing import ResponseReturnValue

from referee.base.limits import MAX_PLAYERS
from referee.game.fold import newcomer
from referee.web.context import GAME, current_game, find_player, to_table
from referee.web.forms.acting import act, overtaken, page, refusals
from referee.web.forms.fields import is_valid, sent
from referee.web.forms.players import EditPlayerForm, JoinForm

blueprint = Blueprint("players", __name__, url_prefix=f"{GAME}/players")


@blueprint.get("")
def index() -> ResponseReturnValue:
    return page("players/index.html", full=len(current_game().seated) >= MAX_PLAYERS)


@blueprint.route("/join", methods=["GET", "POST"])
def join() -> ResponseReturnValue:
    game = current_game()
    form = JoinForm(sent(), game, **vars(newcomer(game)), seat=len(game.seated) + 1)
    if is_valid(form):
        with refusals():
            act(form.join())
            return to_table()
    return page("players/join.html", form=form)


@blueprint.route("/<int:player_id>", methods=["GET", "POST"])
def edit(player_id: int) -> ResponseReturnValue:
    game, player = current_game(), find_player(player_id)
    form = EditPlayerForm(sent(), game, player)
    if is_valid(form):
        with refusals():
            act(form.edit())
            if game.over and not current_game().over:
                flash("The game is no longer over.")
            return to_table()
        if then := overtaken():
            form = form.rebased(then, current_game())
    return page("players/edit.html", form=form, player=player)
