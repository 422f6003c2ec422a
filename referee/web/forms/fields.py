"""Form fields that read their text with the game's own parsers."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any

from flask import request
from werkzeug.datastructures import MultiDict
from wtforms import Field, FieldList, Form, RadioField, StringField, ValidationError
from wtforms.fields.choices import SelectChoice
from wtforms.validators import InputRequired

from referee.base.cleaning import is_invisible, one_line, refuse_invisible, whole_number
from referee.base.errors import RefereeError
from referee.base.limits import MAX_NAME, MAX_REASON
from referee.game.verify import player_name


class Parsed(StringField):
    """`data` is the text as typed. Once validated, `value` is what it says, or None if left blank."""

    def __init__(
        self, label: str, parse: Callable[[str], Any], optional: bool = False, **options: Any
    ) -> None:
        super().__init__(label, **options)
        self.parse, self.optional = parse, optional
        self.value: Any = None

    @property
    def text(self) -> str:
        return "" if self.data is None else str(self.data).strip()

    def read(self) -> Any:
        """What it says now. If it cannot be read, that is raised, and the field is left unmarked."""
        return self.parse(self.text) if self.text or not self.optional else None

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
            self.is_bonus, self.data = self.object_data <= 0, str(abs(self.object_data) or "")

    def read(self) -> int:
        """A sign that was typed beats the choice."""
        points: int = super().read() or 0
        return -points if self.is_bonus and self.text[:1].isdigit() else points


@contextmanager
def beside(field: Field | Form) -> Iterator[None]:
    """Show a refusal as an error of this field, or of the form as a whole."""
    try:
        yield
    except RefereeError as error:
        complain(field, str(error))


def keyboard(digits_only: bool) -> dict[str, str]:
    """A phone's number pad may have no minus key."""
    return {"inputmode": "numeric" if digits_only else "text", "autocomplete": "off"}


def number(label: str, low: int, high: int, optional: bool = False, what: str = "", **options: Any) -> Parsed:
    parse = partial(whole_number, what=what or f"“{label}”", low=low, high=high)
    return Parsed(label, parse, optional, render_kw=keyboard(low >= 0), **options)


def complain(field: Field | Form, message: str) -> None:
    if isinstance(field, Form):
        field.form_errors.append(message)
    else:
        field.errors = [*field.errors, message]


def name_field(label: str, may_be_blank: bool = False) -> Parsed:
    """A player's name. Every form that takes one uses this field, so that they all refuse the same names."""

    def read(text: str) -> str:
        name = one_line(text, "A name", MAX_NAME) if may_be_blank else player_name(text)
        return refuse_invisible(name)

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


def reason(label: str, required: str = "") -> Parsed:
    """`required` is what to say if it is left blank, where it may not be."""
    return line_field(label, "The reason", MAX_REASON, required)


def choices(labels: Mapping[Any, str]) -> list[SelectChoice]:
    return [SelectChoice(str(value), label) for value, label in labels.items()]


def pick(label: str, labels: Mapping[Any, str], **options: Any) -> RadioField:
    return RadioField(label, [InputRequired("Choose one.")], choices=choices(labels), **options)


class RowsForm(Form):
    """A form with a list of rows. A `FieldList` does not see errors that are added to its rows later."""

    def process(self, formdata: Any = None, *args: Any, **options: Any) -> None:
        """Drop rows with no plain number: a `FieldList` gives `int` any digits, even “²”, and fails."""
        if formdata:
            lists = tuple(field.name for field in self if isinstance(field, FieldList))
            formdata = MultiDict(
                (key, value)
                for key, value in formdata.items(multi=True)
                if not key.startswith(lists) or re.match("[a-z]+-[0-9]{1,3}-", key)
            )
        super().process(formdata, *args, **options)

    @property
    def errors(self) -> Any:
        lists = {field.name: [row.errors for row in field] for field in self if isinstance(field, FieldList)}
        return super().errors | {name: rows for name, rows in lists.items() if any(rows)}


def sent() -> "MultiDict[str, str] | None":
    """The submitted form, if this request has one."""
    return request.form if request.method == "POST" else None


def is_valid(form: Form) -> bool:
    """Was it sent to be acted on, and is it sound? `change` and `row` only ask to see it again."""
    return request.method == "POST" and not request.form.keys() & {"change", "row"} and form.validate()


def upload() -> bytes:
    file = request.files.get("file")
    if not file:
        raise RefereeError("Choose a file first.")
    return file.stream.read()
