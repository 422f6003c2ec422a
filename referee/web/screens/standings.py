"""The standings and their record book, one player's page, and renaming them everywhere."""

from dataclasses import dataclass
from datetime import date

from flask import Blueprint, abort, flash, request
from flask.typing import ResponseReturnValue

from referee.base.cleaning import caseless
from referee.base.errors import RefereeError
from referee.game.reports.record_book import RecordBook, Rivalries
from referee.game.reports.standings import Standings
from referee.store import lists, renaming
from referee.store.lists import Listed
from referee.web.context import fingerprint, host, store
from referee.web.drawings.result import standings_picture
from referee.web.forms.fields import is_valid, posted_data
from referee.web.forms.players import RenameForm
from referee.web.responses import follow_up, go_to, page
from referee.web.screens.history import GAMES_PER_PAGE, page_number
from referee.web.screens.sharing import as_svg
from referee.wording import of_standings
from referee.wording.of_standings import Poster

blueprint = Blueprint("standings", __name__, url_prefix="/standings")


@dataclass(frozen=True)
class Scope:
    """Which finished games to count. None means all."""

    year: int | None
    under: str | None  # the name of the rules

    def covers(self, game: Listed) -> bool:
        if self.under and caseless(self.under) != caseless(game.summary.rules):
            return False
        return not self.year or self.year == game.day.year


def _scope() -> Scope:
    return Scope(request.args.get("year", type=int) or None, request.args.get("under") or None)


def _poster(book: RecordBook, scope: Scope) -> Poster | None:
    return of_standings.poster(book, scope.year, scope.under, date.today().year)


@blueprint.get("")
def show() -> ResponseReturnValue:
    scope = _scope()
    book = RecordBook()
    years: set[int] = set()
    rule_names: dict[str, str] = {}  # by their caseless form
    for game in lists.results(store()):
        years.add(game.day.year)
        rule_names.setdefault(caseless(game.summary.rules), game.summary.rules)
        if scope.covers(game):
            book.add(game.summary, game.id, game.day.year)
    any_results = bool(years)

    # The menus must hold what the URL chose, even if no game matches it.
    if scope.year:
        years.add(scope.year)
    if scope.under:
        rule_names[caseless(scope.under)] = scope.under
    return page(
        "standings/table.html",
        poster=_poster(book, scope),
        any_results=any_results,
        scope=scope,
        years=sorted(years, reverse=True),
        rules=[rule_names[key] for key in sorted(rule_names)],
    )


@blueprint.get("/share")
def share() -> ResponseReturnValue:
    scope = _scope()
    poster = _poster_of(scope)
    if poster is None:
        return go_to("standings.show", year=scope.year, under=scope.under)
    return page("standings/share.html", poster=poster, picture=standings_picture(poster), scope=scope)


@blueprint.get("/picture.svg")
def picture() -> ResponseReturnValue:
    return as_svg(standings_picture(_poster_of(_scope()) or abort(404)))


def _poster_of(scope: Scope) -> Poster | None:
    book = RecordBook()
    for game in filter(scope.covers, lists.results(store())):
        book.add(game.summary, game.id, game.day.year)
    return _poster(book, scope)


@blueprint.get("/player")
def player() -> ResponseReturnValue:
    name = request.args.get("name", "")
    scope = _scope()
    number = page_number()
    on_this_page = range((number - 1) * GAMES_PER_PAGE, number * GAMES_PER_PAGE)

    # There may be thousands of games, so they are read in one pass, and only this page's are kept.
    standings = Standings()
    rivalries = Rivalries(name)
    rules_marks: set[str] = set()
    games: list[Listed] = []
    played = 0
    for game in filter(scope.covers, lists.results(store())):
        standings.add(game.summary)
        theirs = game.summary.named(name)
        if theirs and theirs.place:
            rivalries.add(game.summary)
            if theirs.hands:
                rules_marks.add(game.summary.rules_mark)
            if played in on_this_page:
                games.append(game)
            played += 1
    if not played:
        return go_to("standings.show", year=scope.year, under=scope.under)

    everyone = standings.ranked()
    return page(
        "standings/player.html",
        player=next(one for one in everyone if caseless(one.name) == caseless(name)),
        players=len(everyone),
        games=games,
        number=number,
        more=played > on_this_page.stop,
        same_rules=len(rules_marks) == 1,
        rivalries=rivalries.most_played(),
        scope=scope,
    )


@blueprint.route("/rename", methods=["GET", "POST"])
def rename() -> ResponseReturnValue:
    """Rename a player in every game. The form leads to a preview, which sends it again with `previewed`."""
    old = request.args.get("name")
    if not old:
        return go_to("standings.show")
    form = RenameForm(posted_data(), player=old)
    if not is_valid(form):
        return page("standings/rename.html", form=form, old=old, shared=[])

    games = host().games
    new = form.player.value
    try:
        if "previewed" not in request.form:
            return follow_up(page("standings/preview.html", plan=renaming.preview(games, old, new)))
        was_renamed = renaming.rename(games, old, new, request.form["previewed"], fingerprint())
    except RefereeError as refusal:
        shared = refusal.games if isinstance(refusal, renaming.InOneGame) else []
        return page("standings/rename.html", refusal, form=form, old=old, shared=shared)
    if was_renamed:
        flash(f"{old} is now {new} in every game.")
    return go_to("standings.player", name=new)
