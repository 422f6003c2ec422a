"""The standings over all finished games, one player's page, and renaming them everywhere."""

from dataclasses import dataclass

from flask import Blueprint, flash, g, redirect, request, url_for
from flask.typing import ResponseReturnValue

from referee.base.cleaning import caseless
from referee.game.reports.standings import Standings
from referee.store import lists, renaming
from referee.store.lists import Listed
from referee.web.context import fingerprint, host, store
from referee.web.forms.acting import follow_up, page, refusals
from referee.web.forms.fields import is_valid, sent
from referee.web.forms.players import RenameForm
from referee.web.screens.history import PAGE, page_number

blueprint = Blueprint("standings", __name__, url_prefix="/standings")


@dataclass(frozen=True)
class Choice:
    """Which games to count. None means all."""

    year: int | None
    under: str | None  # the name of the rules

    def covers(self, game: Listed) -> bool:
        is_under = not self.under or caseless(self.under) == caseless(game.summary.rules)
        return is_under and (not self.year or self.year == game.day.year)


def _choice() -> Choice:
    return Choice(request.args.get("year", type=int) or None, request.args.get("under") or None)


@blueprint.get("")
def show() -> ResponseReturnValue:
    choice, standings = _choice(), Standings()
    years, rules = set[int](), dict[str, str]()
    for game in lists.results(store()):
        years.add(game.day.year)
        rules.setdefault(caseless(game.summary.rules), game.summary.rules)
        if choice.covers(game):
            standings.add(game.summary)
    if choice.under:
        rules[caseless(choice.under)] = choice.under
    return page(
        "standings/table.html",
        everyone=standings.ranked(),
        games=standings.games,
        any_results=bool(years),
        choice=choice,
        years=sorted((years | {choice.year}) if choice.year else years, reverse=True),
        rules=[rules[key] for key in sorted(rules)],
    )


@blueprint.get("/player")
def player() -> ResponseReturnValue:
    name, choice, number = request.args.get("name", ""), _choice(), page_number()
    standings, rules, shown = Standings(), set[str](), list[Listed]()
    count = 0  # of their games
    for game in filter(choice.covers, lists.results(store())):
        standings.add(game.summary)
        if (seat := game.summary.named(name)) and seat.place:
            rules.add(caseless(game.summary.rules))
            if count // PAGE + 1 == number:
                shown.append(game)
            count += 1
    if not count:
        return redirect(url_for("standings.show", **vars(choice)), 303)
    everyone = standings.ranked()
    return page(
        "standings/player.html",
        player=next(one for one in everyone if caseless(one.name) == caseless(name)),
        players=len(everyone),
        games=shown,
        number=number,
        more=count > number * PAGE,
        same_rules=len(rules) == 1,
        choice=choice,
    )


@blueprint.route("/rename", methods=["GET", "POST"])
def rename() -> ResponseReturnValue:
    if not (old := request.args.get("name")):
        return redirect(url_for("standings.show"), 303)
    form = RenameForm(sent(), player=old)
    if is_valid(form):
        with refusals():
            games, new = host().games, form.player.value
            if "previewed" not in request.form:
                return follow_up("standings/preview.html", plan=renaming.preview(games, old, new))
            if renaming.rename(games, old, new, request.form["previewed"], fingerprint()):
                flash(f"{old} is now {new} in every game.")
            return redirect(url_for("standings.player", name=new), 303)
    refusal = g.get("refusal")
    shared = refusal.games if isinstance(refusal, renaming.InOneGame) else []
    return page("standings/rename.html", form=form, old=old, shared=shared)
