"""Add a note, which is one of the table's own rules in words, to a rule set."""

from dataclasses import replace

from referee.base.cleaning import caseless
from referee.base.english import quoted
from referee.base.errors import RefereeError
from referee.base.limits import MAX_NOTES
from referee.rules.additions import Note
from referee.rules.rule_set import Rules


def with_note(rules: Rules, note: Note, replaces: str = "") -> Rules:
    """Return the rules with this note added. Adding the very same note again changes nothing.

    `replaces` is the title of an earlier note, whose place in the list the new one takes.
    """
    replaced = [at for at, old in enumerate(rules.notes) if old == note or is_called(old, replaces)]
    notes = [old for at, old in enumerate(rules.notes) if at not in replaced]
    if any(is_called(old, note.title) for old in notes):
        raise RefereeError(
            f"You already have a rule called {quoted(note.title)}. Replace it, or use another title."
        )
    if len(notes) >= MAX_NOTES:
        raise RefereeError(
            f"{quoted(rules.name)} can hold {MAX_NOTES} rules of your own at most. Replace or remove one."
        )
    if replaced:
        notes.insert(replaced[0], note)
    else:
        notes.append(note)
    return replace(rules, notes=tuple(notes))


def is_called(note: Note, title: str) -> bool:
    return caseless(note.title) == caseless(title)


def can_clash(one: Note, other: Note) -> bool:
    """Whether two notes could contradict each other, because they share a title or settle the same topic."""
    return is_called(one, other.title) or bool(one.topic and one.topic == other.topic)


def only_notes_differ(one: Rules, other: Rules) -> bool:
    return replace(one, notes=other.notes) == other
