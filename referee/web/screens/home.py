"""The home page, and starting a game."""

from typing import Any

from flask import Blueprint, g, redirect, request, url_for
from flask.typing import ResponseReturnValue

from referee.base.cleaning import caseless
from referee.game.refusals import Conflict
from referee.rules.files import DEFAULT, about, preset
from referee.rules.rule_set import Rules
from referee.store import lists
from referee.web.access.this_phone import belongs_to, my_player
from referee.web.context import GAME, current_log, fingerprint, host, seen, store, to_table
from referee.web.forms.acting import flashed_refusals, page, refusals
from referee.web.forms.fields import choices, sent
from referee.web.forms.games import NewGameForm
from referee.web.forms.rule_choice import chosen_key, digest, last_used, on_offer, rules_for
from referee.web.forms.setting_fields import PointsForm, field_name
from referee.wording.of_rules import card_costs

blueprint = Blueprint("home", __name__)


@blueprint.get("/")
def show() -> ResponseReturnValue:
    latest = lists.recent(store(), "all", 1)
    if not latest:
        return new()
    return page("home/home.html", playing=lists.recent(store(), "playing", 6), latest=latest[0])


@blueprint.get("/ping")
def ping() -> ResponseReturnValue:
    return ""


@blueprint.route("/new", methods=["GET", "POST"])
def new() -> ResponseReturnValue:
    key, rules = request.form.get("use") or request.form.get("rules") or chosen_key(), preset(DEFAULT)
    with refusals():
        rules = rules_for(key)
    shown = request.form.get("shown")  # the rules that the page stated
    form = NewGameForm(sent(), rules, keep_points=shown == digest(rules))
    if request.method == "POST" and "use" not in request.form and "refusal" not in g:
        with refusals():
            if shown not in (None, digest(rules)):
                raise Conflict("These are not the rules that the page showed. Look them over, then go on.")
            if "aside" in request.form:
                if form.points.validate(form):
                    return _edit_rules(key, rules, form.rules_shown())
            elif form.validate():
                game_id = host().games.start(form.setup(), fingerprint())
                belongs_to(game_id, None)
                return _open(game_id)
    last = last_used()
    form.rules.choices = choices({key: rules.name} | on_offer() | dict([last] if last else []))
    form.rules.data = key
    return page(
        "home/new_game.html",
        form=form,
        rules=rules,
        line=about(key) if key != DEFAULT else "",
        shown=digest(rules),
        costs=_costs(form.points.form),
        last=last if last and last[0] != key else None,
        earlier=_earlier_players(),
    )


@blueprint.get("/new/costs")
def costs() -> ResponseReturnValue:
    """The line that states the card values, for those being typed."""
    return page("home/_costs.html", costs=_costs(PointsForm(request.args, prefix="points")))


def _costs(form: PointsForm) -> str | None:
    return card_costs(Rules(points=form.read())) if form.validate() else None


def _edit_rules(key: str, rules: Rules, typed: Rules) -> ResponseReturnValue:
    changed: dict[str, Any] = {
        f"points-{field_name(card)}": typed.points.get(card, "")
        for card in {**rules.points, **typed.points}
        if typed.points.get(card) != rules.points.get(card)
    }
    return redirect(url_for("house_rules.edit", rules=key, **changed), 303)


def _earlier_players() -> list[str]:
    names: dict[str, str] = {}
    for game in lists.recent(store(), "all", 20):
        for name in game.summary.names:
            names.setdefault(caseless(name), name)
    return list(names.values())[:10]


@blueprint.post(f"{GAME}/rematch")
def rematch() -> ResponseReturnValue:
    with flashed_refusals():
        belongs_to(current_log().id, my_player())
        return _open(host().games.rematch(current_log().id, seen()))
    return to_table()


def _open(game_id: int) -> ResponseReturnValue:
    return redirect(url_for("table.show", game_id=game_id), 303)
