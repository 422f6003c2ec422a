"""The fields that all forms are made of, and helpers for reading a form from the request.

Text is read by the game's own parsers, so a form refuses what a file would, in the same words.
"""

import re
from collections.abc import Callable, Mapping
from datetime import date
from functools import partial
from typing import Any

from flask import request
from werkzeug.datastructures import MultiDict
from wtforms import Field, FieldList, Form, RadioField, StringField, ValidationError
from wtforms.fields.choices import SelectChoice
from wtforms.validators import InputRequired
from wtforms.widgets import DateInput

from referee.base.cleaning import clean_name, is_invisible, one_line, whole_number
from referee.base.dates import read_day
from referee.base.errors import RefereeError
from referee.base.limits import MAX_REASON
from referee.game.verify import player_name


class Parsed(StringField):
    """A text field that is read by `parse`, whose refusal becomes the field's error.

    `data` is the text as typed. Once validated, `value` is what it says, or None if an `optional` field was
    left blank.
    """

    def __init__(
        self, label: str, parse: Callable[[str], Any], optional: bool = False, **options: Any
    ) -> None:
        super().__init__(label, **options)
        self.parse = parse
        self.optional = optional
        self.value: Any = None

    @property
    def text(self) -> str:
        return "" if self.data is None else str(self.data).strip()

    def read(self) -> Any:
        """What the text says, without validating: a refusal is raised, and the field gets no error."""
        if self.optional and not self.text:
            return None
        return self.parse(self.text)

    def pre_validate(self, form: Any) -> None:
        try:
            self.value = self.read()
        except RefereeError as error:
            raise ValidationError(str(error)) from None


class Signed(Parsed):
    """Points, with a choice of bonus or penalty beside them, since a number pad may have no minus key."""

    def __init__(self, label: str, most: int, **options: Any) -> None:
        parse = partial(whole_number, what=f"“{label}”", low=-most, high=most)
        super().__init__(label, parse, optional=True, render_kw=keyboard(digits_only=True), **options)
        self.is_bonus = True

    def process(self, formdata: Any, *args: Any, **options: Any) -> None:
        super().process(formdata, *args, **options)
        if formdata:
            self.is_bonus = formdata.get(f"{self.name}-sign") != "+"
        elif self.object_data is not None:
            self.is_bonus = self.object_data <= 0
            self.data = str(abs(self.object_data)) if self.object_data else ""

    def read(self) -> int:
        """The points, negative for a bonus. A sign that was typed overrides the choice."""
        points: int = super().read() or 0
        has_no_sign = self.text[:1].isdigit()
        return -points if self.is_bonus and has_no_sign else points


def name_field(label: str, may_be_blank: bool = False) -> Parsed:
    """A player's name. Every form that takes one uses this field, so that they all refuse the same names."""

    def read(text: str) -> str:
        name = clean_name(text)
        return name if may_be_blank else player_name(name)

    return Parsed(label, read)


def line_field(label: str, what: str, limit: int, if_blank: str = "", **options: Any) -> Parsed:
    """One line of text, called `what` in messages.

    With `if_blank`, the line is required: that is the error if it holds nothing that can be seen.
    """

    def read(text: str) -> str:
        line = one_line(text, what, limit)
        if if_blank and is_invisible(line):
            raise RefereeError(if_blank)
        return line

    return Parsed(label, read, **options)


def reason_field(label: str, if_blank: str = "") -> Parsed:
    return line_field(label, "The reason", MAX_REASON, if_blank)


def number_field(label: str, low: int, high: int, optional: bool = False, what: str = "") -> Parsed:
    """A whole number. Messages call it `what`, or else by its label."""
    parse = partial(whole_number, what=what or f"“{label}”", low=low, high=high)
    return Parsed(label, parse, optional, render_kw=keyboard(digits_only=low >= 0))


def day_field(label: str, optional: bool = False) -> Parsed:
    """The day on which a game was played."""
    return Parsed(label, lambda text: read_day(text, date.today()), optional, widget=DateInput())


def radio_field(label: str, labels: Mapping[Any, str], **options: Any) -> RadioField:
    """Radio buttons, of which one must be chosen."""
    return RadioField(label, [InputRequired("Choose one.")], choices=choices(labels), **options)


def choices(labels: Mapping[Any, str]) -> list[SelectChoice]:
    """The choices for a select or radio field, from each value's label."""
    return [SelectChoice(str(value), label) for value, label in labels.items()]


def keyboard(digits_only: bool) -> dict[str, str]:
    """The attributes that choose a phone's keyboard. Its number pad may have no minus key."""
    return {"inputmode": "numeric" if digits_only else "text", "autocomplete": "off"}


def complain(field: Field | Form, problem: str | RefereeError) -> None:
    """Add an error to a field, or to the form as a whole."""
    if isinstance(field, Form):
        field.form_errors.append(str(problem))
    else:
        field.errors = [*field.errors, str(problem)]


class ListsForm(Form):
    """A form with lists of subforms. It makes up for two shortcomings of WTForms' `FieldList`."""

    def process(self, formdata: Any = None, *args: Any, **options: Any) -> None:
        """Drop any row without a plain number. A `FieldList` would take “²” for one, and then fail on it."""
        if formdata:
            lists = tuple(field.name for field in self._lists())
            formdata = MultiDict(
                (key, value)
                for key, value in formdata.items(multi=True)
                if not key.startswith(lists) or re.match("[a-z]+-[0-9]{1,3}-", key)
            )
        super().process(formdata, *args, **options)

    @property
    def errors(self) -> Any:
        """All errors, with those added to a row after it was validated, which a `FieldList` does not see."""
        errors: dict[Any, Any] = dict(super().errors)
        for field in self._lists():
            of_rows = [row.errors for row in field]
            if any(of_rows):
                errors[field.name] = of_rows
        return errors

    def _lists(self) -> "list[FieldList[Any]]":
        return [field for field in self if isinstance(field, FieldList)]


def posted_data() -> "MultiDict[str, str] | None":
    """What was posted, to build a form from, or None if this request only asks to see the form."""
    return request.form if request.method == "POST" else None


def is_valid(form: Form) -> bool:
    """Was the form sent to be acted on, and does it validate?

    A button named `change` (on a preview) or `row` (in the rules form) only asks to see the form again.
    """
    if request.method != "POST" or "change" in request.form or "row" in request.form:
        return False
    return form.validate()


def uploaded_file() -> bytes:
    file = request.files.get("file")
    if not file:
        raise RefereeError("Choose a file first.")
    return file.stream.read()
