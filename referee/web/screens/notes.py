"""“Make this our rule” records what the table decided as a note: a house rule in words.

In a game, the note joins that game's rules and, if the table ticks the box, the saved set of the same name.
With no game open, it goes straight into the saved set. A set that is not saved yet is made on the spot.
"""

from dataclasses import replace
from textwrap import shorten

from flask import Blueprint, abort, flash, request
from flask.typing import ResponseReturnValue

from referee.base.cleaning import caseless
from referee.base.english import capital, quoted
from referee.base.errors import RefereeError
from referee.base.limits import MAX_NAME, MAX_NOTE_TEXT, MAX_NOTE_TITLE
from referee.game.deciding.actions import MakeRule
from referee.questions.asking import matches, title_of
from referee.questions.own_rules import is_plainly_about, notes_about, notes_on
from referee.questions.question import MOST_CHARACTERS
from referee.rules.additions import TOPICS, Note
from referee.rules.notes import is_called, with_note
from referee.rules.rule_set import Rules
from referee.store import rule_sets
from referee.web.context import GAME, open_game, open_log, seen, store
from referee.web.forms.acting import act, rehearse
from referee.web.forms.decisions import NoteForm
from referee.web.forms.fields import complain, is_valid, posted_data
from referee.web.forms.rule_choice import is_name_of_a_preset, rules_in_play
from referee.web.responses import go_to, page, to_table

blueprint = Blueprint("notes", __name__)


@blueprint.route("/our-rule", methods=["GET", "POST"])
@blueprint.route(f"{GAME}/our-rule", methods=["GET", "POST"])
def make() -> ResponseReturnValue:
    """The form for a note. Its URL has the question that was asked (`q`), the `topic` it led to, or both."""
    query = request.args.get("q", "")[:MOST_CHARACTERS].strip()
    topic = request.args.get("topic", "")
    if topic and topic not in TOPICS:
        abort(404)
    topic_title = title_of(topic) if topic else ""
    subject = _as_title(query) or topic_title

    log = open_log()
    rules = rules_in_play()
    saved_name = _name_to_save_under(rules)
    saved = _saved_set(saved_name)
    destination = saved if saved and not log else rules  # the rules that the note will join
    standard_answer = _standard_answer(subject, topic, rules)

    # The answer that led here may have been the wrong one, so only a plain fit is taken to settle its topic.
    is_on_topic = (
        not query
        or is_plainly_about(subject, topic)
        or any(is_called(note, subject) and note.topic == topic for note in destination.notes)
    )
    decided = request.args.get("reason")  # typed on “The table decides”, before coming here
    form = NoteForm(posted_data(), title=subject, text=decided, on_topic=is_on_topic)
    at_stake: list[Note] = []  # notes of the saved set that the table has not seen, and would lose
    refusal = None
    if request.method == "GET":
        if similar := notes_about(subject, destination, topic):
            form.suggest_replacing(similar[0])
            form.save.data = saved is not None and similar[0] in saved.notes
        if "agree" in request.args:
            form.text.data = standard_answer
    elif is_valid(form):
        note = form.note(topic)
        known = log.rules_at(seen()) if log else destination
        rivals = [old for old in _notes_on_the_point(known, subject, note.title, topic) if old != note]
        if log and saved and form.save.data:
            at_stake = [old for old in _displaced(saved, note, form.replaces) if old not in known.notes]

        if rivals and not form.earlier.data:
            complain(form.earlier, "Say whether the new rule replaces it.")
        elif at_stake and not form.overwrite.data:
            complain(form.overwrite, "Tick this too, change the title, or do not keep it for future games.")
        else:
            new_set = replace(rules, name=saved_name)
            try:
                if log:
                    return _add_to_game(note, form, new_set, saved)
                return _add_to_saved_set(note, form, new_set)
            except RefereeError as error:
                refusal = error

    form.offer_to_replace(_notes_on_the_point(destination, subject, form.title.data or "", topic))
    return page(
        "notes/make.html",
        refusal,
        form=form,
        query=query,
        topic=topic,
        topic_title=topic_title,
        standard_answer=standard_answer,
        saved_name=saved_name,
        is_saved=saved is not None,
        at_stake=at_stake,
    )


def _as_title(question: str) -> str:
    return capital(shorten(question, MAX_NOTE_TITLE, placeholder="…", break_on_hyphens=False))


def _standard_answer(subject: str, topic: str, rules: Rules) -> str:
    """The point that the referee makes without any notes. It is empty if there is none, or it is too long."""
    if not topic:
        return ""
    found = matches(subject, replace(rules, notes=()), open_game())
    text = next((match.answer for match in found if match.topic == topic and match.point), "")
    return text if len(text) <= MAX_NOTE_TEXT else ""


def _name_to_save_under(rules: Rules) -> str:
    """The rules' own name, unless a preset has it."""
    if is_name_of_a_preset(rules.name):
        return f"Our {rules.name}"[:MAX_NAME]
    return rules.name


def _saved_set(name: str) -> Rules | None:
    for saved_id, saved_name in rule_sets.names(store()).items():
        if caseless(saved_name) == caseless(name):
            return rule_sets.load(store(), saved_id)
    return None


def _notes_on_the_point(rules: Rules, subject: str, title: str, topic: str) -> list[Note]:
    """The notes that a new one might contradict, each once."""
    found = [*notes_about(title, rules, topic), *notes_about(subject, rules, topic)]
    if topic:
        found += notes_on(topic, rules)
    return list(dict.fromkeys(found))


def _displaced(saved: Rules, note: Note, replaces: str) -> list[Note]:
    """The notes that a saved set would lose to this one."""
    return [
        old for old in saved.notes if old != note and (is_called(old, note.title) or is_called(old, replaces))
    ]


def _add_to_saved_set(note: Note, form: NoteForm, new_set: Rules) -> ResponseReturnValue:
    """`new_set` is what the saved set starts from, if there is none of its name yet."""
    saved_id = rule_sets.amend(store(), new_set, lambda rules: with_note(rules, note, form.replaces))
    flash(f"It is now a rule of {quoted(new_set.name)}.")
    return go_to("asking.index", rules=f"saved-{saved_id}", q=note.title)


def _add_to_game(note: Note, form: NoteForm, new_set: Rules, saved: Rules | None) -> ResponseReturnValue:
    """Add the note to the game's rules and, if the form says so, to the saved set too."""

    def add_note(rules: Rules) -> Rules:
        # The set may have a note of this title from another evening, and the table has agreed to lose it.
        others = tuple(old for old in rules.notes if not is_called(old, note.title))
        return with_note(replace(rules, notes=others), note, form.replaces)

    action = MakeRule(note, form.replaces)
    if form.save.data and rehearse(action):
        # This is only a trial, so that a full set is refused before the game changes.
        add_note(saved or new_set)
    act(action)
    if form.save.data:
        rule_sets.amend(store(), new_set, add_note)
        flash(f"Saved in {quoted(new_set.name)} too, for future games.")
    return to_table()
