"""Make this our rule: record what the table decided, with a game's rules or a saved set."""

from dataclasses import replace
from textwrap import shorten

from flask import Blueprint, abort, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from referee.base.cleaning import caseless
from referee.base.english import capital, quoted
from referee.base.limits import MAX_NAME, MAX_NOTE_TEXT, MAX_NOTE_TITLE
from referee.game.deciding.actions import MakeRule
from referee.questions.asking import MOST_CHARACTERS, matches, title_of
from referee.questions.own_rules import notes_about, notes_on
from referee.rules.additions import TOPICS, Note
from referee.rules.files import preset, preset_names
from referee.rules.notes import is_called, with_note
from referee.rules.rule_set import Rules
from referee.store import rule_sets
from referee.web.context import GAME, open_log, seen, store, to_table
from referee.web.forms.acting import act, page, refusals, rehearse
from referee.web.forms.decisions import NoteForm
from referee.web.forms.fields import complain, is_valid, sent
from referee.web.forms.rule_choice import rules_in_play

blueprint = Blueprint("notes", __name__)


@blueprint.route("/our-rule", methods=["GET", "POST"])
@blueprint.route(f"{GAME}/our-rule", methods=["GET", "POST"])
def make() -> ResponseReturnValue:
    query, topic = request.args.get("q", "")[:MOST_CHARACTERS].strip(), request.args.get("topic", "")
    if topic and topic not in TOPICS:
        abort(404)
    rules, log = rules_in_play(), open_log()
    saved_name, saved = _saved_set(rules)
    # Outside a game, the rule goes straight into the saved set.
    holder = rules if log else saved or rules
    subject = _as_title(query) or (title_of(topic) if topic else "")
    form = NoteForm(sent(), title=subject)
    said = _referee_said(subject, topic, rules)
    at_stake: list[Note] = []
    if request.method == "GET":
        for note in notes_about(subject, holder, topic)[:1]:
            form.would_replace(note)
            form.save.data = saved is not None and note in saved.notes
        if "agree" in request.args:
            form.text.data = said
    elif is_valid(form):
        note, known = form.note(topic), log.rules_at(seen()) if log else holder
        if log and saved and form.save.data:
            at_stake = [old for old in _displaced(saved, note, form.replaces) if old not in known.notes]
        if not form.earlier.data and set(_earlier(known, subject, note.title, topic)) - {note}:
            complain(form.earlier, "Say whether the new rule replaces it.")
        elif at_stake and not form.overwrite.data:
            complain(form.overwrite, "Tick this too, change the title, or do not keep it for future games.")
        else:
            with refusals():
                return _record(note, form, replace(rules, name=saved_name), saved)
    form.offer(_earlier(holder, subject, form.title.data or "", topic))
    return page(
        "notes/make.html",
        form=form,
        query=query,
        topic=topic,
        topic_title=title_of(topic) if topic else "",
        may_agree=said and not form.text.data,
        saved_name=saved_name,
        is_saved=saved is not None,
        at_stake=at_stake,
    )


def _as_title(question: str) -> str:
    return capital(shorten(question, MAX_NOTE_TITLE, placeholder="…", break_on_hyphens=False))


def _referee_said(subject: str, topic: str, rules: Rules) -> str:
    """The standard answer, if it is short enough to become the rule."""
    log = open_log()
    found = matches(subject, replace(rules, notes=()), log.game if log else None) if topic else []
    text = next((match.text for match in found if match.topic == topic), "")
    return text if len(text) <= MAX_NOTE_TEXT else ""


def _saved_set(rules: Rules) -> tuple[str, Rules | None]:
    """The name of the set that goes with these rules, and the set, if it has been saved yet."""
    is_preset = any(caseless(preset(key).name) == caseless(rules.name) for key in preset_names())
    name = f"Our {rules.name}"[:MAX_NAME] if is_preset else rules.name
    ids = (id_ for id_, saved in rule_sets.names(store()).items() if caseless(saved) == caseless(name))
    return name, next((rule_sets.load(store(), id_) for id_ in ids), None)


def _earlier(rules: Rules, subject: str, title: str, topic: str) -> list[Note]:
    """The notes that a new one might contradict."""
    found = [note for words in (title, subject) for note in notes_about(words, rules, topic)]
    return list(dict.fromkeys(found + (notes_on(topic, rules) if topic else [])))


def _displaced(saved: Rules, note: Note, replaces: str) -> list[Note]:
    """The notes that a saved set would lose to this one."""
    return [
        old for old in saved.notes if old != note and (is_called(old, note.title) or is_called(old, replaces))
    ]


def _record(note: Note, form: NoteForm, fresh: Rules, saved: Rules | None) -> ResponseReturnValue:
    """`fresh` is what to start a saved set from, if there is none."""

    def noted(rules: Rules) -> Rules:
        if open_log():  # the game has agreed to this title, which the set may have from another evening
            rules = replace(rules, notes=tuple(old for old in rules.notes if not is_called(old, note.title)))
        return with_note(rules, note, form.replaces)

    if not open_log():
        id_ = rule_sets.amend(store(), fresh, noted)
        flash(f"It is now a rule of {quoted(fresh.name)}.")
        return redirect(url_for("rulings.index", rules=f"saved-{id_}", q=note.title), 303)
    action = MakeRule(note, form.replaces)
    if form.save.data and rehearse(action):
        noted(saved or fresh)  # so that a full set is refused before the game changes
    act(action)
    if form.save.data:
        rule_sets.amend(store(), fresh, noted)
        flash(f"Saved in {quoted(fresh.name)} too, for future games.")
    return to_table()
