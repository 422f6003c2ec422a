"""Backing up every game to a file, and importing one: a backup, a database, a record or a spreadsheet."""

from datetime import date
from io import BytesIO
from typing import get_args

from flask import Blueprint, flash, request, send_file
from flask.typing import ResponseReturnValue

from referee.base.errors import RefereeError
from referee.records.everything import Everything
from referee.records.import_policy import Clash, Fate, Keep, Unsettled
from referee.records.json_text import NotOurJson
from referee.store.database import StoreError
from referee.store.database_files import read_games_file
from referee.store.exports import (
    describe_unsaved,
    export_everything,
    last_copy,
    name_damage,
    remember_copy,
)
from referee.store.imports import import_file
from referee.web.context import host, store
from referee.web.forms.fields import uploaded_file
from referee.web.responses import go_to, page
from referee.web.screens.spreadsheets import first_preview
from referee.wording.of_imports import outcome, so_far

blueprint = Blueprint("import_export", __name__)


@blueprint.route("/everything", methods=["GET", "POST"])
def show() -> ResponseReturnValue:
    """Offer the file. The page's script posts once it has been handed over, so that the day is remembered."""
    games = host().games
    if request.method != "POST":
        damaged_ids = games.damaged_ids()
        return page(
            "import_export/everything.html",
            last=last_copy(store()),
            damage=name_damage(set(damaged_ids), store()),
            damaged_ids=damaged_ids,
            unsaved=describe_unsaved(games),
        )
    try:
        remember_copy(store())
    except StoreError:  # The storage may be full, which is just when a backup matters most.
        flash("The backup has been made. Only today’s date could not be noted here.")
    return go_to("import_export.show")


@blueprint.get("/everything.<any(csv, json):kind>")
def download(kind: str) -> ResponseReturnValue:
    data = BytesIO(export_everything(host().games, kind))
    mimetype = "text/csv" if kind == "csv" else "application/json"
    return send_file(data, mimetype, as_attachment=True, download_name=f"rummy-games-{date.today()}.{kind}")


@blueprint.route("/import", methods=["GET", "POST"])
def import_games() -> ResponseReturnValue:
    if request.method != "POST":
        return page("import_export/import.html")
    try:
        data = _file_or_pasted_cells()
        try:
            file = read_games_file(data)
        except NotOurJson:
            return first_preview(data)
        done = import_file(host().games, file, _answer_to)
    except Unsettled as unsettled:
        return page("import_export/import.html", clashes=unsettled.clashes, so_far=so_far)
    except RefereeError as refusal:
        return page("import_export/import.html", refusal)

    if isinstance(file, Everything):
        flash(outcome(done.fates, done.rule_sets))
        if file.left_out:
            flash(file.left_out, "problem")
        return go_to("history.games")
    if not done.fates[Fate.ADDED]:  # A game that is new here speaks for itself.
        flash(outcome(done.fates, done.rule_sets))
    return go_to("table.show", game_id=done.ids[0])


def _answer_to(clash: Clash) -> Keep | None:
    """Each question's field is named for both versions of its game, so another file gets no old answers."""
    answer = request.form.get(f"keep-{clash.key}")
    return next((keep for keep in get_args(Keep) if keep == answer), None)


def _file_or_pasted_cells() -> bytes:
    pasted = request.form.get("pasted", "")
    if pasted.strip() and request.files.get("file"):
        raise RefereeError("There is both a file and some pasted cells. Clear the cells to import the file.")
    if pasted.strip():
        return pasted.encode()
    if not request.files.get("file"):
        raise RefereeError("Choose a file first, or paste some cells.")
    return uploaded_file()
