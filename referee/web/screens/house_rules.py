"""House rules: the list, the form, rules files, and changing the rules of a game in play."""

import unicodedata
from collections.abc import Callable
from dataclasses import replace
from io import BytesIO
from urllib.parse import quote

from flask import Blueprint, flash, render_template, request, send_file, url_for
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue

from referee.base.cleaning import caseless, refuse_invisible
from referee.base.english import quoted
from referee.base.errors import RefereeError
from referee.base.limits import MAX_NAME
from referee.game.deciding.rebasing import rebase_rules
from referee.game.events import SetRules
from referee.game.refusals import Conflict
from referee.rules.counting import SCHEMES
from referee.rules.files import DEFAULT, parse_rules, preset, preset_names, rules_file
from referee.rules.rule_set import PER_CONTRACT, UNDER_MORE, Rules, Section
from referee.store import rule_sets
from referee.web.context import GAME, current_game, game_as_seen, store
from referee.web.forms.acting import preview_or_revise
from referee.web.forms.fields import complain, is_valid, uploaded_file
from referee.web.forms.rule_advice import NEEDS_TOGETHER, reach_warning
from referee.web.forms.rule_choice import (
    chosen_key,
    digest,
    game_id_of,
    is_name_of_a_preset,
    on_offer,
    remembered,
    rules_for,
    saved_id_of,
)
from referee.web.forms.rules import RulesForm, filled_from, rules_form
from referee.web.forms.setting_fields import USUAL
from referee.web.responses import go_to, page
from referee.wording import of_sections
from referee.wording.of_rule_changes import differences

blueprint = Blueprint("house_rules", __name__)


@blueprint.record_once
def _add_template_globals(state: BlueprintSetupState) -> None:
    """The form's macros need these, and an imported macro sees only globals."""
    state.app.jinja_env.globals.update(
        Rules=Rules,
        Section=Section,
        PER_CONTRACT=PER_CONTRACT,
        SCHEMES=SCHEMES,
        NEEDS_TOGETHER=NEEDS_TOGETHER,
        UNDER_MORE=UNDER_MORE,
        USUAL=USUAL,
        of_sections=of_sections,
    )


@blueprint.route("/rules", methods=["GET", "POST"])
def index() -> ResponseReturnValue:
    """List the rule sets, or save one from a file."""
    if request.method != "POST":
        return _index_page()
    try:
        return _save_by_name(parse_rules(uploaded_file()), may_replace=lambda old: "replace" in request.form)
    except RefereeError as refusal:
        return _index_page(refusal)


def _index_page(refusal: RefereeError | None = None) -> ResponseReturnValue:
    offer = {key: rules_for(key) for key in on_offer()}
    return page("house_rules/index.html", refusal, offer=offer, last=remembered())


@blueprint.route("/rules/edit", methods=["GET", "POST"])
def edit() -> ResponseReturnValue:
    """Edit a saved set, or make one from a preset or from a game's rules.

    The field `was` is the digest of the rules that the form was filled from.
    """
    key = request.args.get("rules") or DEFAULT
    saved_id = saved_id_of(key)
    try:
        rules = rules_for(key)
    except rule_sets.NoSuchRules:
        if request.method != "POST":
            raise
        # Another phone has deleted them. The form holds every setting, so it is saved as a new set.
        rules, saved_id = preset(DEFAULT), None
    if saved_id:
        form = rules_form(rules)
    else:
        own_name = f"Our {rules.name.removeprefix('Our ')}"[:MAX_NAME]
        form = rules_form(replace(rules, name=own_name))

    was = request.form.get("was") or digest(rules)
    refusal: RefereeError | None = None
    if is_valid(form):
        try:
            return _save_edited(form.rules, rules, saved_id)
        except rule_sets.NameTaken as error:
            complain(form["title"], error)
        except Conflict as conflict:
            refusal = conflict
            was = digest(rules)  # The sender has been warned, so saving again replaces the other change.
        except RefereeError as error:
            refusal = error
    return page(
        "house_rules/edit.html",
        refusal,
        form=form,
        rules=rules,
        key=key,
        saved=saved_id,
        was=was,
        way_back=_way_back(key),
    )


def _way_back(key: str) -> tuple[str, str]:
    """The address and the name of the screen that the form was opened from, which `back` tells."""
    came_from = request.args.get("back")
    if came_from == "new":
        return url_for("home.new", rules=key), "New game"
    game_id = game_id_of(key)
    if came_from == "game" and game_id:
        return url_for("house_rules.change", game_id=game_id), "Back"
    return url_for("house_rules.index"), "Rules"


def _save_edited(edited: Rules, original: Rules, saved_id: int | None) -> ResponseReturnValue:
    if saved_id and "copy" not in request.form:
        _verify_name(edited)
        rule_sets.update(store(), saved_id, edited, _verify_unchanged)
        return _go_to_new_game(edited, saved_id)
    if saved_id and caseless(edited.name) == caseless(original.name):
        raise rule_sets.NameTaken("Give the copy a name of its own.")
    return _save_by_name(edited, may_replace=_is_what_the_form_showed)


def _is_what_the_form_showed(stored: Rules) -> bool:
    """Only the rules that a form was filled from may be replaced, and never someone's newer edit."""
    return digest(stored) == request.form.get("was")


def _verify_unchanged(stored: Rules) -> None:
    if not _is_what_the_form_showed(stored):
        raise Conflict(
            "These rules were changed after this page was opened. "
            "Save again to replace that change, or save a copy."
        )


def _save_by_name(rules: Rules, may_replace: Callable[[Rules], bool]) -> ResponseReturnValue:
    """Save the rules, unless they are a preset. `may_replace` is asked about a set of the same name."""
    for key in preset_names():
        if preset(key) == rules:
            return go_to("home.new", rules=key)
    _verify_name(rules)
    saved_id = rule_sets.save(store(), rules, may_replace)
    return _go_to_new_game(rules, saved_id)


def _verify_name(rules: Rules) -> None:
    refuse_invisible(rules.name)
    if is_name_of_a_preset(rules.name):
        raise rule_sets.NameTaken(f"{quoted(rules.name)} is the name of a preset. Give your rules their own.")


def _go_to_new_game(rules: Rules, saved_id: int) -> ResponseReturnValue:
    flash(f"Saved as {quoted(rules.name)}. {reach_warning(rules)}".rstrip())
    return go_to("home.new", rules=f"saved-{saved_id}")


@blueprint.get("/rules/readings")
def readings() -> ResponseReturnValue:
    """What each section and row of the form says in words, which the page fetches as values are typed."""
    return render_template("house_rules/readings.html", form=RulesForm(request.args))


@blueprint.get("/rules/download")
def download() -> ResponseReturnValue:
    rules = rules_for(chosen_key())
    name = _file_name(rules.name)
    data = BytesIO(rules_file(rules).encode())
    response = send_file(data, "application/toml", as_attachment=True, download_name=name)
    if not name.isascii():
        # Flask's own fallback just drops every other character, which can leave only ".toml".
        names = {"filename": "rules.toml", "filename*": f"UTF-8''{quote(name)}"}
        response.headers.set("Content-Disposition", "attachment", **names)
    return response


def _file_name(title: str) -> str:
    """The title's words in any script, joined by hyphens. Marks are kept, since they spell many vowels."""
    kept = (char if unicodedata.category(char)[0] in "LMN" else " " for char in title.lower())
    words = [word for word in "".join(kept).split() if any(map(str.isalnum, word))]
    return f"{'-'.join(words) or 'rules'}.toml"


@blueprint.post("/rules/<int:saved_id>/delete")
def delete(saved_id: int) -> ResponseReturnValue:
    rule_sets.delete(store(), saved_id)
    flash("Those rules are deleted. Games played with them keep their own copy.")
    return go_to("house_rules.index")


@blueprint.route(f"{GAME}/rules", methods=["GET", "POST"])
def change() -> ResponseReturnValue:
    """Change the rules of the game in play, after a preview."""
    rules = current_game().rules
    form = rules_form(rules)
    if not is_valid(form):
        return page("house_rules/edit.html", form=form, rules=rules)
    try:
        if form.rules.name != rules.name:
            refuse_invisible(form.rules.name)
        details = [f"{line}." for line in differences(rules, form.rules)]
        if warning := reach_warning(form.rules):
            details.append(warning)
        return preview_or_revise(SetRules(form.rules), "Change the rules", details)
    except Conflict as conflict:
        merged = rebase_rules(game_as_seen().rules, form.rules, current_game().rules)
        return page("house_rules/edit.html", conflict, form=filled_from(merged), rules=rules)
    except RefereeError as refusal:
        return page("house_rules/edit.html", refusal, form=form, rules=rules)
