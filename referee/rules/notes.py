"""Adding one of the table's own rules to a rule set."""

from dataclasses import replace

from referee.base.cleaning import caseless
from referee.base.english import quoted
from referee.base.errors import RefereeError
from referee.base.limits import MAX_NOTES
from referee.rules.additions import Note
from referee.rules.rule_set import Rules


def with_note(rules: Rules, note: Note, replaces: str = "") -> Rules:
    """`replaces` is the title of an earlier note, whose place the new one takes."""
    gone = [at for at, old in enumerate(rules.notes) if old == note or is_called(old, replaces)]
    notes = [old for at, old in enumerate(rules.notes) if at not in gone]
    if any(is_called(old, note.title) for old in notes):
        raise RefereeError(
            f"You already have a rule called {quoted(note.title)}. Replace it, or use another title."
        )
    if len(notes) >= MAX_NOTES:
        raise RefereeError(
            f"{quoted(rules.name)} can hold {MAX_NOTES} rules of your own at most. Replace or remove one."
        )
    notes.insert(min(gone, default=len(notes)), note)
    return replace(rules, notes=tuple(notes))


def is_called(note: Note, title: str) -> bool:
    return caseless(note.title) == caseless(title)


def may_clash(one: Note, other: Note) -> bool:
    """Could they contradict each other?"""
    return is_called(one, other.title) or bool(one.topic and one.topic == other.topic)


def only_notes_differ(one: Rules, other: Rules) -> bool:
    return replace(one, notes=other.notes) == other
