"""What leaves the app: the summary, blank sheets, contract cards and exports."""

from io import BytesIO

from flask import Blueprint, send_file
from flask.typing import ResponseReturnValue

from referee.records.csv_sheet import write_csv
from referee.store.exports import export_record
from referee.web.context import GAME, current_game, current_log, open_log
from referee.web.drawings.chart import race
from referee.web.drawings.page_fit import fit_to_page
from referee.web.forms.acting import page
from referee.web.forms.rule_choice import players_in_play, rules_in_play
from referee.wording import of_rules
from referee.wording.of_events import notes

blueprint = Blueprint("papers", __name__)


@blueprint.get(f"{GAME}/summary")
def summary() -> ResponseReturnValue:
    game = current_game()
    rules, noted = game.rules, list(notes(game))
    house = " ".join(of_rules.departures(rules))
    in_brief = [
        of_rules.who_wins(rules),
        of_rules.wilds(rules),
        of_rules.runs(rules),
        of_rules.card_costs(rules),
    ]
    paragraphs = [
        current_log().note,
        *in_brief,
        house,
        *(note.text for note in noted),
        *(n.title + n.text for n in rules.notes),
    ]
    return page(
        "papers/summary.html", charts=race(game), notes=noted, house=house, fit=fit_to_page(game, paragraphs)
    )


@blueprint.get("/print/<any(sheet, cards):paper>")
@blueprint.get(f"{GAME}/print/<any(sheet, cards):paper>")
def blank(paper: str) -> ResponseReturnValue:
    log = open_log()
    names = [player.name for player in log.game.seated] if log else [""] * players_in_play()
    return page(f"papers/blank_{paper}.html", rules=rules_in_play(), names=names)


@blueprint.get(f"{GAME}/export.<any(csv, json):kind>")
def export(kind: str) -> ResponseReturnValue:
    log = current_log()
    data = write_csv(log.game) if kind == "csv" else export_record(log)
    mimetype = "text/csv" if kind == "csv" else "application/json"
    return send_file(BytesIO(data), mimetype, as_attachment=True, download_name=f"rummy-game-{log.id}.{kind}")
