"""The preview of a spreadsheet, which is the only way to import one.

Nothing is kept between requests. The page carries the file in a hidden field, and each change of a guess
sends it to be read again.
"""

import base64
import hashlib
from dataclasses import dataclass, field
from datetime import date

from flask import Blueprint, Response, abort, flash, request
from flask.typing import ResponseReturnValue

from referee.base.cleaning import caseless
from referee.base.errors import RefereeError
from referee.game.past_results import game_of
from referee.game.refusals import Conflict
from referee.records.spreadsheets.columns import Column
from referee.records.spreadsheets.reading import OpenQuestion, SheetGame, Spreadsheet
from referee.rules.files import DEFAULT, preset
from referee.store import lists, past_results
from referee.web.context import store
from referee.web.forms.fields import choices
from referee.web.forms.rule_choice import on_offer, remembered, rules_for
from referee.web.forms.spreadsheets import SpreadsheetForm, column_options
from referee.web.responses import follow_up, go_to, page
from referee.wording import of_imports

blueprint = Blueprint("spreadsheets", __name__)

_GAMES_SHOWN = 3


@dataclass
class _Reading:
    """As much as could be made of a sheet before it met a question or a fault."""

    columns: list[Column] = field(default_factory=list)
    has_rows: bool = False  # its scores could be read, so it is worth asking what a row is
    games: list[SheetGame] = field(default_factory=list)
    question: OpenQuestion | None = None
    fault: RefereeError | None = None

    @property
    def digest(self) -> str:
        """A mark of the games, so that the form can say which it showed."""
        return hashlib.sha256(ascii(self.games).encode()).hexdigest()[:16]


def first_preview(data: bytes) -> ResponseReturnValue:
    """Preview a sheet that has just been given. A file that is no score sheet at all is refused."""
    form = SpreadsheetForm(None, rules=remembered().key)
    sheet = Spreadsheet(data, form.chosen(), lists.present_names(store()))
    reading = _read(sheet)
    if reading.fault and not reading.columns:
        raise reading.fault
    return follow_up(_preview_page(data, form, sheet, reading))


@blueprint.route("/import/sheet", methods=["GET", "POST"])
def preview() -> ResponseReturnValue:
    if request.method != "POST":
        return go_to("import_export.import_games")
    try:
        data = base64.b64decode(request.form["sheet"])
    except ValueError:
        abort(400)
    form = SpreadsheetForm(request.form)
    sheet = Spreadsheet(data, form.chosen(), lists.present_names(store()))
    reading = _read(sheet)
    if not form.validate() or "store" not in request.form or not reading.games:
        return _preview_page(data, form, sheet, reading)

    try:
        if request.form["store"] != reading.digest:
            raise Conflict("Those choices change the games. Look them over, and then import.")
        rules = rules_for(form.rules.data)
        done = past_results.import_sheet(store(), reading.games, rules, form.day.value or date.today())
    except RefereeError as refusal:
        return _preview_page(data, form, sheet, reading, refusal)
    flash(of_imports.outcome(done.fates, []))
    return go_to("standings.show")


def _read(sheet: Spreadsheet) -> _Reading:
    reading = _Reading()
    try:
        reading.columns = sheet.columns
        reading.has_rows = sheet.has_scores
        reading.games = sheet.games(date.today())
    except OpenQuestion as question:
        reading.question = question
    except RefereeError as fault:
        reading.fault = fault
    return reading


def _preview_page(
    data: bytes,
    form: SpreadsheetForm,
    sheet: Spreadsheet,
    reading: _Reading,
    refusal: RefereeError | None = None,
) -> Response:
    form.tab.choices = choices({"": "Choose one"} | {name: name for name in sheet.tabs})
    form.shown_tab.data = form.tab.data
    offered = on_offer()
    form.rules.choices = choices(offered)
    form.rows.data = sheet.layout if reading.has_rows else None
    if reading.columns and sheet.two_way_date:
        form.ask_order(sheet.two_way_date, sheet.order)

    undated = form.day.value or date.today()
    doubts = sheet.doubts if reading.games else []
    with store().reading() as db:
        stored = past_results.recognise(db, reading.games, undated)
        twin = past_results.near_twin(db, reading.games, stored, undated)
    if twin:
        doubts.append(of_imports.near_twin(twin.day))
    new_games = [game for game, known in zip(reading.games, stored, strict=True) if known is None]
    known_players = lists.players(store())
    known_keys = {caseless(name) for name in known_players}
    names = {caseless(name): name for game in new_games for name, _ in game.result.totals}
    return page(
        "spreadsheets/preview.html",
        refusal or reading.fault,
        form=form,
        sheet=sheet,
        reading=reading,
        carried=base64.b64encode(data).decode(),
        new_games=new_games,
        rules_name=offered.get(form.rules.data, "unknown rules"),
        doubts=doubts,
        deleted=sum(known.is_deleted for known in stored if known),
        # Rules make no difference to who won a past result.
        shown=[(game, game_of(game.result, preset(DEFAULT))) for game in new_games[:_GAMES_SHOWN]],
        new_players=[name for key, name in names.items() if key not in known_keys],
        has_players=bool(known_players),
        options={
            column: column_options(column, reading.columns, known_players) for column in reading.columns
        },
    )
