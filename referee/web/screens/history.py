"""The list of past games, a game's caption and date, and deleting a game."""

from contextlib import suppress

from flask import Blueprint, abort, flash, request
from flask.typing import ResponseReturnValue

from referee.base.dates import local_day, time_on
from referee.base.errors import RefereeError
from referee.game.events import SetDate
from referee.game.log import Delete, Restore, SetCaption
from referee.store import lists
from referee.store.database import now
from referee.store.game_rows import DamagedGame
from referee.store.restoring import mend
from referee.web import following
from referee.web.access.this_phone import carry_seat_to
from referee.web.context import GAME, current_log, host, is_poll, store
from referee.web.forms.acting import act
from referee.web.forms.fields import is_valid, posted_data
from referee.web.forms.games import CaptionForm
from referee.web.responses import flash_refusal, go_to, page, to_table

GAMES_PER_PAGE = 20

blueprint = Blueprint("history", __name__)


def page_number() -> int:
    """Which page of a list of games the URL asks for, counted from 1."""
    number = request.args.get("page", 1, type=int)
    if not 1 <= number <= 1_000_000:
        abort(404)
    return number


@blueprint.get("/games")
def games() -> ResponseReturnValue:
    number = page_number()
    deleted = "deleted" in request.args
    skipped = (number - 1) * GAMES_PER_PAGE
    # One game more than a page holds is fetched, to learn whether there is another page.
    found = lists.recent(store(), "deleted" if deleted else "all", GAMES_PER_PAGE + 1, skipped)
    return page(
        "history/games.html",
        games=found[:GAMES_PER_PAGE],
        more=len(found) > GAMES_PER_PAGE,
        number=number,
        deleted=deleted,
    )


@blueprint.route(f"{GAME}/note", methods=["GET", "POST"])
def caption() -> ResponseReturnValue:
    log = current_log()
    day = local_day(log.played).isoformat()
    form = CaptionForm(posted_data(), note=log.caption, day=day, shown_day=day)
    if not is_valid(form):
        return page("history/caption.html", form=form)
    try:
        if act(SetCaption(form.note.value)):
            flash("The note is saved." if form.note.value else "The note is removed.")
        if form.new_day:
            act(SetDate(time_on(form.new_day, now()), was=log.played), part="date")
    except RefereeError as refusal:
        return page("history/caption.html", refusal, form=form)
    return to_table()


@blueprint.route(f"{GAME}/delete", methods=["GET", "POST"])
def delete() -> ResponseReturnValue:
    """Ask whether to delete the game. Once it is deleted, the same page offers to bring it back."""
    if request.method != "POST":
        return _deletion_page()
    try:
        act(Delete())
    except RefereeError as refusal:
        flash_refusal(refusal)
    return go_to("history.delete")


def _deletion_page() -> ResponseReturnValue:
    """The phones of a deleted game wait on this page, until it is brought back or the next one starts."""
    if is_poll() and not current_log().deleted:
        return to_table()
    upcoming = following.next_game()
    if upcoming and following.has_just_moved(upcoming):
        carry_seat_to(upcoming.id)
        return go_to("table.show", game_id=upcoming.id)
    if following.is_up_to_date(upcoming):
        return ""
    return page("history/delete.html", upcoming=upcoming, news=following.mark_of(upcoming))


@blueprint.post(f"{GAME}/restore")
def restore() -> ResponseReturnValue:
    try:
        if act(Restore()):
            flash("The game is back.")
    except RefereeError as refusal:
        flash_refusal(refusal)
    return to_table()


@blueprint.route("/damaged/<int:number>", methods=["GET", "POST"])
def damaged(number: int) -> ResponseReturnValue:
    """Offer to mend or delete a damaged game. Under its own address, every view needs the game to open."""
    games = host().games
    with suppress(DamagedGame):
        games.load(number)
        return go_to("table.show", game_id=number)  # it is sound

    if request.method != "POST":
        backup = store().backups.best_for({number})
        listed = lists.find(store(), number)
        return page("history/damaged.html", number=number, backup=backup, listed=listed)
    if "delete" in request.form:
        games.delete_damaged(number)
        flash("The damaged game has been deleted.")
        return go_to("history.games")
    mended = mend(games, number)
    flash("The game is mended. It is as the backup had it.")
    return go_to("table.show", game_id=mended)
