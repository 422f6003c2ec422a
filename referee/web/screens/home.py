"""The home page, and starting a game."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from referee.base.cleaning import caseless
from referee.base.errors import RefereeError
from referee.game.refusals import Conflict
from referee.rules.files import DEFAULT, preset, preset_summary
from referee.rules.rule_set import Rules
from referee.store import lists
from referee.web.access.this_phone import carry_seat_to, is_new_here, remember_starting
from referee.web.context import GAME, current_log, fingerprint, host, seen, store
from referee.web.forms.fields import choices, posted_data
from referee.web.forms.games import NewGameForm
from referee.web.forms.rule_choice import chosen_key, digest, last_used, on_offer, rules_for
from referee.web.forms.setting_fields import PointsForm, cost_field_name
from referee.web.responses import flash_refusal, go_to, page, to_table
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
    """An empty reply, by which a page that follows no game knows that the host is still there."""
    return ""


@blueprint.route("/new", methods=["GET", "POST"])
def new() -> ResponseReturnValue:
    """The form for a new game.

    Besides the button that starts it, `use` shows the form again under other rules, and `aside` goes off to
    edit the rules. The field `shown` is the digest of the rules that the page stated.
    """
    key = request.form.get("use") or request.form.get("rules") or chosen_key()
    try:
        rules = rules_for(key)
    except RefereeError as refusal:
        return _new_game_page(_new_game_form(preset(DEFAULT)), key, refusal)

    form = _new_game_form(rules)
    if request.method != "POST" or "use" in request.form:
        return _new_game_page(form, key)
    if request.form.get("shown") not in (None, digest(rules)):
        conflict = Conflict("These are not the rules that the page showed. Look them over, then go on.")
        return _new_game_page(form, key, conflict)
    if "aside" in request.form:
        if not form.points.validate(form):
            return _new_game_page(form, key)
        return _go_to_edit_rules(key, rules, form.typed_rules())
    if not form.validate():
        return _new_game_page(form, key)

    try:
        game_id = host().games.start(form.setup(), fingerprint())
    except RefereeError as refusal:
        return _new_game_page(form, key, refusal)
    remember_starting(game_id)
    return go_to("table.show", game_id=game_id)


def _new_game_form(rules: Rules) -> NewGameForm:
    """The card values that were typed are kept only if they were typed under these same rules."""
    return NewGameForm(posted_data(), rules, keep_points=request.form.get("shown") == digest(rules))


def _new_game_page(form: NewGameForm, key: str, refusal: RefereeError | None = None) -> ResponseReturnValue:
    rules = form.chosen
    last = last_used()
    names = {key: rules.name} | on_offer()
    if last:
        names[last.key] = last.name
    form.rules.choices = choices(names)
    form.rules.data = key
    return page(
        "home/new_game.html",
        refusal,
        form=form,
        rules=rules,
        line=preset_summary(key) if key != DEFAULT else "",
        digest=digest(rules),
        costs=_costs_in_words(form.points.form),
        last=last if last and last.key != key else None,
        earlier=_earlier_players(),
    )


def _go_to_edit_rules(key: str, rules: Rules, typed: Rules) -> ResponseReturnValue:
    """Open the rules form, with any card values that were changed here in its query."""
    changed = {}
    for card in {**rules.points, **typed.points}:
        if typed.points.get(card) != rules.points.get(card):
            changed[f"points-{cost_field_name(card)}"] = typed.points.get(card, "")
    return go_to("house_rules.edit", rules=key, **changed)


def _earlier_players() -> list[str]:
    """Up to ten names from the latest games, to offer with one tap."""
    names: dict[str, str] = {}
    for game in lists.recent(store(), "all", 20):
        for name in game.summary.names:
            names.setdefault(caseless(name), name)
    return list(names.values())[:10]


@blueprint.get("/new/costs")
def costs() -> ResponseReturnValue:
    """The line that states the card values, which the page fetches again as they are typed."""
    return page("home/_costs.html", costs=_costs_in_words(PointsForm(request.args, prefix="points")))


def _costs_in_words(form: PointsForm) -> str | None:
    if not form.validate():
        return None
    return card_costs(Rules(points=form.read()))


@blueprint.post(f"{GAME}/rematch")
def rematch() -> ResponseReturnValue:
    log = current_log()
    try:
        game_id = host().games.rematch(log.id, seen())
    except RefereeError as refusal:
        flash_refusal(refusal)
        return to_table()
    if is_new_here():
        remember_starting(log.id)
    carry_seat_to(game_id)
    return go_to("table.show", game_id=game_id)
