"""Sharing a game: a picture of its result or its sheet, and a few lines of text."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from referee.store.lists import wins_in_year
from referee.web.context import (
    GAME,
    current_game,
    current_log,
    store,
)
from referee.web.drawings.drawing import Drawing
from referee.web.drawings.result import result_picture
from referee.web.drawings.sheet import parts, sheet_picture
from referee.web.responses import page
from referee.web.templating import day
from referee.wording import of_highlights
from referee.wording.of_highlights import HighlightLine
from referee.wording.of_results import Occasion, for_a_chat

blueprint = Blueprint("sharing", __name__, url_prefix=GAME)


@blueprint.get("/share")
def show() -> ResponseReturnValue:
    part = _part()
    highlights = _highlights()
    return page(
        "sharing/share.html",
        part=part,
        parts=len(parts(current_game())),
        picture=_picture(part, highlights),
        text=for_a_chat(current_game(), _occasion(), highlights),
    )


@blueprint.get("/picture.svg")
def picture() -> ResponseReturnValue:
    part = _part()
    highlights = [] if part else _highlights()  # The sheet has none, and they take a search of the year.
    return as_svg(_picture(part, highlights))


def as_svg(drawing: Drawing) -> ResponseReturnValue:
    svg = render_template("sharing/picture.svg", picture=drawing)
    return svg, {"Content-Type": "image/svg+xml; charset=utf-8"}


def _part() -> int | None:
    """Which part of the sheet is wanted, or None for the result. An undo may have shortened the sheet."""
    if request.args.get("what") != "sheet" or current_game().is_past_result:
        return None
    wanted = request.args.get("part", 1, type=int)
    last = len(parts(current_game()))
    return max(1, min(wanted, last))


def _picture(part: int | None, highlights: list[HighlightLine]) -> Drawing:
    if part:
        return sheet_picture(current_game(), _occasion(), part)
    return result_picture(current_game(), _occasion(), highlights)


def _highlights() -> list[HighlightLine]:
    return of_highlights.best(current_game(), wins_in_year(store(), current_log()))


def _occasion() -> Occasion:
    log = current_log()
    return Occasion(log.caption, log.game.rules.name, day(log.played, relative=False))
