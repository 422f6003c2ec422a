"""Forms for what a table decides for itself: just this once, or as a house rule."""

from collections.abc import Sequence

from wtforms import BooleanField, Form, RadioField
from wtforms.widgets import TextArea

from referee.base.limits import MAX_NOTE_TEXT, MAX_NOTE_TITLE
from referee.rules.additions import Note
from referee.rules.notes import is_called
from referee.web.forms.fields import choices, line_field, reason_field

# The values of `NoteForm.earlier`. The second is followed by the title of the note to replace.
_KEEP = "keep"
_REPLACE = "replace:"


class DecisionForm(Form):
    reason = reason_field("What did you decide?", if_blank="Say what the table decided.")


class NoteForm(Form):
    """A new house rule in words, and what is to become of any earlier one on the same point."""

    title = line_field("What is it about?", "The title", MAX_NOTE_TITLE, "Say what the rule is about.")
    text = line_field(
        "What did you decide?", "A rule", MAX_NOTE_TEXT, "Say what the table decided.", widget=TextArea()
    )
    earlier = RadioField("You already have a rule on this", choices=[], validate_choice=False)
    on_topic = BooleanField()  # it settles the topic that the page was opened from
    save = BooleanField()  # it goes into the saved set too, for future games
    overwrite = BooleanField()  # it may displace a note that the saved set has, and the game does not

    def note(self, topic: str) -> Note:
        return Note(self.title.value, self.text.value, topic if self.on_topic.data else "")

    @property
    def replaces(self) -> str:
        """The title of the note that this one is to replace, if any."""
        chosen: str = self.earlier.data or ""
        return chosen.removeprefix(_REPLACE) if chosen.startswith(_REPLACE) else ""

    def offer_to_replace(self, earlier: Sequence[Note]) -> None:
        labels = {_REPLACE + note.title: f"Replace “{note.title}”: {note.text}" for note in earlier}
        if earlier:
            labels[_KEEP] = "Keep both" if len(earlier) == 1 else "Keep those too"
        self.earlier.choices = choices(labels)

    def suggest_replacing(self, note: Note) -> None:
        """Choose this note as the one to replace. If it has the very same title, start from its text."""
        self.earlier.data = _REPLACE + note.title
        if is_called(note, self.title.data or ""):
            self.title.data = note.title
            self.text.data = note.text
