"""What is printed or downloaded: a game's summary, blank sheets, contract cards and exports."""

from io import BytesIO

from flask import Blueprint, send_file
from flask.typing import ResponseReturnValue

from referee.records.csv_sheet import write_csv
from referee.store.exports import export_record
from referee.web.context import (
    GAME,
    current_game,
    current_log,
    open_game,
)
from referee.web.drawings.chart import race
from referee.web.drawings.page_fit import fit_to_page
from referee.web.forms.rule_choice import players_in_play, rules_in_play
from referee.web.responses import page
from referee.wording import of_events, of_rules

blueprint = Blueprint("papers", __name__)


@blueprint.get(f"{GAME}/summary")
def summary() -> ResponseReturnValue:
    game = current_game()
    rules = game.rules
    remarks = list(of_events.remarks(game))
    departures = " ".join(of_rules.departures(rules))
    # The size of the type depends on how much running text the template will set.
    paragraphs = [
        current_log().caption,
        of_rules.who_wins(rules),
        of_rules.wilds(rules),
        of_rules.runs(rules),
        of_rules.card_costs(rules),
        departures,
        *(remark.text for remark in remarks),
        *(note.title + note.text for note in rules.notes),
    ]
    return page(
        "papers/summary.html",
        charts=race(game),
        remarks=remarks,
        departures=departures,
        fit=fit_to_page(game, paragraphs),
    )


@blueprint.get("/print/<any(sheet, cards):paper>")
@blueprint.get(f"{GAME}/print/<any(sheet, cards):paper>")
def blank(paper: str) -> ResponseReturnValue:
    game = open_game()
    names = [player.name for player in game.seated] if game else [""] * players_in_play()
    return page(f"papers/blank_{paper}.html", rules=rules_in_play(), names=names)


@blueprint.get(f"{GAME}/export.<any(csv, json):kind>")
def export(kind: str) -> ResponseReturnValue:
    log = current_log()
    if kind == "csv":
        data = write_csv(log.game)
        mimetype = "text/csv"
    else:
        data = export_record(log)
        mimetype = "application/json"
    return send_file(BytesIO(data), mimetype, as_attachment=True, download_name=f"rummy-game-{log.id}.{kind}")
