"""A page for each player, and changes to the table: joining, leaving, names, seats and the dealer."""

from flask import Blueprint, flash
from flask.typing import ResponseReturnValue

from referee.base.errors import RefereeError
from referee.base.limits import MAX_PLAYERS
from referee.game.effects import newcomer
from referee.game.refusals import Conflict
from referee.web.access.this_phone import my_player
from referee.web.context import GAME, current_game, find_player, game_as_seen
from referee.web.forms.acting import act
from referee.web.forms.fields import is_valid, posted_data
from referee.web.forms.players import EditPlayerForm, JoinForm
from referee.web.responses import page, to_table

blueprint = Blueprint("players", __name__, url_prefix=f"{GAME}/players")


@blueprint.get("")
def index() -> ResponseReturnValue:
    return page("players/index.html", full=len(current_game().seated) >= MAX_PLAYERS, me=my_player())


@blueprint.get("/<int:player_id>/overview")
def show(player_id: int) -> ResponseReturnValue:
    return page("players/show.html", player=find_player(player_id))


@blueprint.route("/join", methods=["GET", "POST"])
def join() -> ResponseReturnValue:
    game = current_game()
    start = newcomer(game)
    form = JoinForm(
        posted_data(), game, contract=start.contract, points=start.points, seat=len(game.seated) + 1
    )
    if not is_valid(form):
        return page("players/join.html", form=form)
    try:
        act(form.join())
    except RefereeError as refusal:
        return page("players/join.html", refusal, form=form)
    return to_table()


@blueprint.route("/<int:player_id>", methods=["GET", "POST"])
def edit(player_id: int) -> ResponseReturnValue:
    game = current_game()
    player = find_player(player_id)
    form = EditPlayerForm(posted_data(), game, player)
    if not is_valid(form):
        return page("players/edit.html", form=form, player=player)
    try:
        act(form.edit())
    except Conflict as conflict:
        merged = form.rebase(game_as_seen(), current_game())
        return page("players/edit.html", conflict, form=merged, player=player)
    except RefereeError as refusal:
        return page("players/edit.html", refusal, form=form, player=player)
    if game.over and not current_game().over:
        flash("The game is no longer over.")
    return to_table()
