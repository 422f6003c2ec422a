"""What is printed or downloaded: a game's summary, blank sheets, contract cards and exports."""

from io import BytesIO

from flask import Blueprint, request, send_file
from flask.typing import ResponseReturnValue

from referee.base.limits import MAX_PLAYERS, MIN_PLAYERS
from referee.records.csv_sheet import write_csv
from referee.store.exports import export_record
from referee.store.lists import wins_in_year
from referee.web.context import (
    GAME,
    current_log,
    open_game,
    store,
)
from referee.web.drawings.chart import race
from referee.web.drawings.page_fit import fit_to_page
from referee.web.forms.rule_choice import players_in_play, rules_in_play
from referee.web.responses import page
from referee.wording import of_events, of_highlights, of_results

blueprint = Blueprint("papers", __name__)

_HEADCOUNTS = range(MIN_PLAYERS, MAX_PLAYERS + 1)


@blueprint.get(f"{GAME}/summary")
def summary() -> ResponseReturnValue:
    log = current_log()
    game = log.game
    highlights = of_highlights.best(game, wins_in_year(store(), log))
    remarks = list(of_events.remarks(game))
    rules_played = of_results.rules_played(game.rules)
    small_print = [
        rules_played,
        *(f"{note.title}: {note.text}" for note in game.rules.notes),
        *(f"{remark.when}. {remark.text}" for remark in remarks),
    ]
    return page(
        "papers/summary.html",
        highlights=highlights,
        chart=race(game),
        remarks=remarks,
        rules_played=rules_played,
        fit=fit_to_page(game, log.caption, highlights, small_print),
    )


@blueprint.get("/print/<any(sheet, cards):paper>")
@blueprint.get(f"{GAME}/print/<any(sheet, cards):paper>")
def blank(paper: str) -> ResponseReturnValue:
    """A score sheet or contract cards. With no game open, `players` in the query says for how many."""
    game = open_game()
    asked = request.args.get("players", 0, type=int)
    if game:
        names = [player.name for player in game.seated]
    else:
        names = [""] * (asked if asked in _HEADCOUNTS else players_in_play())
    return page(
        f"papers/blank_{paper}.html", rules=rules_in_play(), names=names, paper=paper, headcounts=_HEADCOUNTS
    )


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
