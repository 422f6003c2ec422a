"""Saving everything to a file, and importing one."""

from datetime import date
from io import BytesIO
from typing import get_args

from flask import Blueprint, flash, redirect, request, send_file, url_for
from flask.typing import ResponseReturnValue

from referee.records.everything import Everything, read_any
from referee.store.exports import damage, export_everything, last_copy, note_copy
from referee.store.imports import Keep, MovedOnInBoth, import_file
from referee.web.context import host, store
from referee.web.forms.acting import page, refusals
from referee.web.forms.fields import upload
from referee.wording.of_imports import Fate, outcome, so_far

blueprint = Blueprint("import_export", __name__)


@blueprint.route("/everything", methods=["GET", "POST"])
def show() -> ResponseReturnValue:
    """The page's script sends the form once the file has been handed over."""
    if request.method != "POST":
        return page("import_export/everything.html", last=last_copy(store()), damage=damage(host().games))
    note_copy(store())
    return redirect(url_for("import_export.show"), 303)


@blueprint.get("/everything.<any(csv, json):kind>")
def download(kind: str) -> ResponseReturnValue:
    data = BytesIO(export_everything(host().games, kind))
    mimetype = "text/csv" if kind == "csv" else "application/json"
    return send_file(data, mimetype, as_attachment=True, download_name=f"rummy-games-{date.today()}.{kind}")


@blueprint.route("/import", methods=["GET", "POST"])
def bring_in() -> ResponseReturnValue:
    if request.method == "POST":
        keep = next((keep for keep in get_args(Keep) if keep == request.form.get("keep")), None)
        with refusals():
            file = read_any(upload())
            try:
                done = import_file(host().games, file, keep)
            except MovedOnInBoth as error:
                return page("import_export/import.html", unsettled=error.games, so_far=so_far)
            if isinstance(file, Everything) or not done.fates[Fate.ADDED]:
                flash(outcome(done.fates, done.rule_sets))
            if isinstance(file, Everything):
                return redirect(url_for("history.games"), 303)
            return redirect(url_for("table.show", game_id=done.ids[0]), 303)
    return page("import_export/import.html")
