"""The form that makes a rule of what the table decided."""

from collections.abc import Sequence

from wtforms import BooleanField, Form, RadioField
from wtforms.widgets import TextArea

from referee.base.limits import MAX_NOTE_TEXT, MAX_NOTE_TITLE
from referee.rules.additions import Note
from referee.rules.notes import is_called
from referee.web.forms.fields import choices, line_field, reason


class DecisionForm(Form):
    reason = reason("What did you decide?", required="Say what the table decided.")


_KEEP, _REPLACE = "keep", "replace:"


class NoteForm(Form):
    title = line_field("What is it about?", "The title", MAX_NOTE_TITLE, "Say what the rule is about.")
    text = line_field(
        "What did you decide?", "A rule", MAX_NOTE_TEXT, "Say what the table decided.", widget=TextArea()
    )
    earlier = RadioField("You already have a rule on this", choices=[], validate_choice=False)
    on_topic = BooleanField(default=True)
    save = BooleanField()
    overwrite = BooleanField()  # a rule that the saved set has, and the game does not

    def note(self, topic: str) -> Note:
        return Note(self.title.value, self.text.value, topic if self.on_topic.data else "")

    def offer(self, earlier: Sequence[Note]) -> None:
        labels = {_REPLACE + note.title: f"Replace “{note.title}”: {note.text}" for note in earlier}
        keep = {_KEEP: "Keep those too" if earlier[1:] else "Keep both"}
        self.earlier.choices = choices(labels | keep) if earlier else []

    def would_replace(self, note: Note) -> None:
        """A note of the very same title is being reworded, so its text is the place to start."""
        self.earlier.data = _REPLACE + note.title
        if is_called(note, self.title.data or ""):
            self.title.data, self.text.data = note.title, note.text

    @property
    def replaces(self) -> str:
        chosen: str = self.earlier.data or ""
        return chosen.removeprefix(_REPLACE) if chosen.startswith(_REPLACE) else ""
