"""Past games, a game's note, and deleting a game."""

from flask import Blueprint, abort, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from referee.game.log import Delete, Restore, SetNote
from referee.store import lists
from referee.web.context import GAME, current_log, store, to_table
from referee.web.forms.acting import act, flashed_refusals, page, refusals
from referee.web.forms.fields import is_valid, sent
from referee.web.forms.games import GameNoteForm

PAGE = 20


def page_number() -> int:
    number = request.args.get("page", 1, type=int)
    if not 1 <= number <= 1_000_000:
        abort(404)
    return number


blueprint = Blueprint("history", __name__)


@blueprint.get("/games")
def games() -> ResponseReturnValue:
    number, deleted = page_number(), "deleted" in request.args
    found = lists.recent(store(), "deleted" if deleted else "all", PAGE + 1, (number - 1) * PAGE)
    return page(
        "history/games.html", games=found[:PAGE], more=len(found) > PAGE, number=number, deleted=deleted
    )


@blueprint.route(f"{GAME}/note", methods=["GET", "POST"])
def note() -> ResponseReturnValue:
    form = GameNoteForm(sent(), note=current_log().note)
    if is_valid(form):
        with refusals():
            if act(SetNote(form.note.value)):
                flash("The note is saved." if form.note.value else "The note is removed.")
            return to_table()
    return page("history/note.html", form=form)


@blueprint.route(f"{GAME}/delete", methods=["GET", "POST"])
def delete() -> ResponseReturnValue:
    if request.method != "POST":
        return page("history/delete.html")
    with flashed_refusals():
        act(Delete())
    return redirect(url_for("history.delete"), 303)


@blueprint.post(f"{GAME}/restore")
def restore() -> ResponseReturnValue:
    with flashed_refusals():
        if act(Restore()):
            flash("The game is back.")
    return to_table()
