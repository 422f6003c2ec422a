"""House rules: the list, the form, files, and changing the rules of a game in play."""

import re
from collections.abc import Callable
from dataclasses import replace
from io import BytesIO

from flask import Blueprint, flash, g, redirect, render_template, request, send_file, url_for
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue

from referee.base.cleaning import caseless, refuse_invisible
from referee.base.english import quoted
from referee.base.limits import MAX_NAME
from referee.game.deciding.rebasing import rebase_rules
from referee.game.events import SetRules
from referee.game.refusals import Conflict
from referee.rules.counting import SCHEMES
from referee.rules.files import parse_rules, preset, preset_names, rules_file
from referee.rules.rule_set import PER_CONTRACT, Rules, Section
from referee.store import rule_sets
from referee.web.context import GAME, current_game, store
from referee.web.forms.acting import overtaken, page, refusals, revise
from referee.web.forms.fields import complain, is_valid, upload
from referee.web.forms.rule_choice import chosen_key, digest, on_offer, rules_for, saved_id_of
from referee.web.forms.rules import RulesForm, filled_from, rules_form
from referee.web.forms.setting_fields import USUAL
from referee.wording import of_sections
from referee.wording.of_rules import differences

blueprint = Blueprint("house_rules", __name__)


@blueprint.record_once
def _for_templates(state: BlueprintSetupState) -> None:
    state.app.jinja_env.globals.update(
        Rules=Rules,
        Section=Section,
        PER_CONTRACT=PER_CONTRACT,
        SCHEMES=SCHEMES,
        USUAL=USUAL,
        of_sections=of_sections,
    )


@blueprint.route("/rules", methods=["GET", "POST"])
def index() -> ResponseReturnValue:
    if request.method == "POST":
        with refusals():
            return _save(parse_rules(upload()), lambda old: "replace" in request.form)
    yours_first = sorted(on_offer(), key=lambda key: key in preset_names())
    return page("house_rules/index.html", offer={key: rules_for(key) for key in yours_first})


@blueprint.route("/rules/edit", methods=["GET", "POST"])
def edit() -> ResponseReturnValue:
    key = chosen_key()
    rules, id_ = rules_for(key), saved_id_of(key)
    form = rules_form(
        rules if id_ else replace(rules, name=f"Our {rules.name.removeprefix('Our ')}"[:MAX_NAME])
    )
    if request.method == "GET":
        for field in form.points:  # any values that were changed on the new game form
            field.data = request.args.get(field.name, field.data)
    if is_valid(form):
        with refusals():
            try:
                return _save_edited(form.rules, rules, id_)
            except rule_sets.NameTaken as error:
                complain(form["title"], str(error))
    was = None if g.get("caught_up") else request.form.get("was")
    return page("house_rules/edit.html", form=form, rules=rules, key=key, saved=id_, was=was or digest(rules))


def _save_edited(rules: Rules, before: Rules, id_: int | None) -> ResponseReturnValue:
    if id_ and "copy" not in request.form:
        _verify_name(rules)
        rule_sets.update(store(), id_, rules, _verify_unchanged)
        return _saved(rules, id_)
    if id_ and caseless(rules.name) == caseless(before.name):
        raise rule_sets.NameTaken("Give the copy a name of its own.")
    return _save(rules, _was_shown)


def _was_shown(old: Rules) -> bool:
    """Only the rules that a form was filled from are replaced, never someone's newer edit."""
    return digest(old) == request.form.get("was")


def _verify_unchanged(old: Rules) -> None:
    if not _was_shown(old):
        raise Conflict(
            "These rules were changed after this page was opened. "
            "Save again to replace that change, or save a copy."
        )


@blueprint.get("/rules/readings")
def readings() -> ResponseReturnValue:
    """What each section and row of the form says, for the values being typed."""
    return render_template("house_rules/readings.html", form=RulesForm(request.args))


def _save(rules: Rules, may_replace: Callable[[Rules], bool]) -> ResponseReturnValue:
    for key in preset_names():
        if preset(key) == rules:
            return redirect(url_for("home.new", rules=key), 303)
    _verify_name(rules)
    return _saved(rules, rule_sets.save(store(), rules, may_replace))


def _verify_name(rules: Rules) -> None:
    refuse_invisible(rules.name)
    if any(caseless(preset(key).name) == caseless(rules.name) for key in preset_names()):
        raise rule_sets.NameTaken(f"{quoted(rules.name)} is the name of a preset. Give your rules their own.")


def _saved(rules: Rules, id_: int) -> ResponseReturnValue:
    flash(f"Saved as {quoted(rules.name)}.")
    return redirect(url_for("home.new", rules=f"saved-{id_}"), 303)


@blueprint.get("/rules/download")
def download() -> ResponseReturnValue:
    rules = rules_for(chosen_key())
    name = re.sub(r"\W+", "-", rules.name.lower()).strip("-") or "rules"
    data = BytesIO(rules_file(rules).encode())
    return send_file(data, "application/toml", as_attachment=True, download_name=f"{name}.toml")


@blueprint.post("/rules/<int:saved_id>/delete")
def delete(saved_id: int) -> ResponseReturnValue:
    rule_sets.delete(store(), saved_id)
    flash("Those rules are deleted. Games played with them keep their own copy.")
    return redirect(url_for("house_rules.index"), 303)


@blueprint.route(f"{GAME}/rules", methods=["GET", "POST"])
def change() -> ResponseReturnValue:
    game = current_game()
    form = rules_form(game.rules)
    if is_valid(form):
        with refusals():
            if form.rules.name != game.rules.name:
                refuse_invisible(form.rules.name)
            details = [f"{line}." for line in differences(game.rules, form.rules)]
            return revise(SetRules(form.rules), "Change the rules", details)
        if then := overtaken():
            form = filled_from(rebase_rules(then.rules, form.rules, current_game().rules))
    return page("house_rules/edit.html", form=form, rules=game.rules)
