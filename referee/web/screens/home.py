"""The home page, and starting a game."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from referee.base.errors import RefereeError
from referee.game.refusals import Conflict
from referee.rules.files import DEFAULT, preset_summary
from referee.store import lists, rule_sets
from referee.web.access.this_phone import carry_seat_to, is_new_here, remember_starting
from referee.web.context import GAME, current_log, fingerprint, host, seen, store
from referee.web.forms.fields import choices, posted_data
from referee.web.forms.games import NewGameForm
from referee.web.forms.rule_choice import chosen_key, digest, name_for, on_offer, remembered, rules_for
from referee.web.responses import flash_refusal, go_to, page, to_table

blueprint = Blueprint("home", __name__)


@blueprint.get("/")
def show() -> ResponseReturnValue:
    latest = lists.recent(store(), "all", 1)
    if not latest:
        return new()
    return page(
        "home/home.html",
        playing=lists.recent(store(), "playing", 6),
        latest=latest[0],
        saved_since=rule_sets.last_saved(store(), after=latest[0].played),
    )


@blueprint.get("/ping")
def ping() -> ResponseReturnValue:
    """An empty reply, by which a page that follows no game knows that the host is still there."""
    return ""


@blueprint.route("/new", methods=["GET", "POST"])
def new() -> ResponseReturnValue:
    """The form for a new game.

    Besides the button that starts it, `use` shows the form again under the rules that are chosen. The field
    `shown` is the digest of the rules that the page stated.
    """
    key = request.form.get("rules") or chosen_key()
    try:
        rules = rules_for(key)
    except RefereeError as refusal:
        key = remembered().key
        return _new_game_page(NewGameForm(posted_data(), rules_for(key)), key, refusal)

    form = NewGameForm(posted_data(), rules)
    if request.method != "POST" or "use" in request.form:
        return _new_game_page(form, key)
    if request.form.get("shown") not in (None, digest(rules)):
        conflict = Conflict("These are not the rules that the page showed. Look them over, then go on.")
        return _new_game_page(form, key, conflict)
    if not form.validate():
        return _new_game_page(form, key)

    try:
        game_id = host().games.start(form.setup(), fingerprint())
    except RefereeError as refusal:
        return _new_game_page(form, key, refusal)
    remember_starting(game_id)
    return go_to("table.show", game_id=game_id)


def _new_game_page(form: NewGameForm, key: str, refusal: RefereeError | None = None) -> ResponseReturnValue:
    rules = form.chosen
    last = remembered()
    form.rules.choices = choices({key: name_for(key)} | on_offer())
    form.rules.data = key
    return page(
        "home/new_game.html",
        refusal,
        form=form,
        rules=rules,
        key=key,
        line=preset_summary(key) if key != DEFAULT else "",
        digest=digest(rules),
        reason=last.reason if last.key == key else "",
        earlier=earlier_players(),
    )


def earlier_players() -> list[str]:
    """Up to ten names from the latest games, to offer with one tap."""
    return lists.players(store(), games=20)[:10]


@blueprint.post(f"{GAME}/rematch")
def rematch() -> ResponseReturnValue:
    """Start a game for the same players. The home page sends `rules` if any were saved since they played."""
    log = current_log()
    key = request.form.get("rules")
    try:
        game_id = host().games.rematch(log.id, seen(), rules_for(key) if key else None)
    except RefereeError as refusal:
        flash_refusal(refusal)
        return to_table()
    if is_new_here():
        remember_starting(log.id)
    carry_seat_to(game_id)
    return go_to("table.show", game_id=game_id)
