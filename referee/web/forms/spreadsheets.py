"""The form on a spreadsheet's preview, where each guess about it can be changed."""

import re
from collections.abc import Sequence
from datetime import date
from typing import Any, get_args

from werkzeug.datastructures import MultiDict
from wtforms import Form, HiddenField, RadioField, SelectField

from referee.base.cleaning import caseless
from referee.base.dates import day_words
from referee.base.english import capital, quoted
from referee.records.spreadsheets.cells import DateOrder, read_date
from referee.records.spreadsheets.columns import Column, Role
from referee.records.spreadsheets.games import Layout
from referee.records.spreadsheets.reading import Choices
from referee.web.forms.fields import choices, day_field
from referee.wording.of_imports import LAYOUTS

_ROLES: dict[Role, str] = {
    "date": "The date",
    "game": "Which game",
    "hand": "Which hand",
    "winner": "The winner",
    "note": "A note",
    "other": "Left out",
}
_AS = "as-"  # in a column's choice, this comes before the name of the player whose scores it holds


class SpreadsheetForm(Form):
    """Besides these, it has a list for each column, named `column-` and its index."""

    tab = SelectField("Which tab?", validate_choice=False)
    shown_tab = HiddenField()  # the tab that the other choices were made for
    rows = RadioField(
        "What is each row?",
        choices=choices({layout: capital(words) for layout, words in LAYOUTS.items()}),
        validate_choice=False,
    )
    dates = RadioField(validate_choice=False)
    day = day_field("The sheet has no dates. Played on", optional=True)
    rules = SelectField("Played by these rules", validate_choice=False)

    def __init__(self, formdata: "MultiDict[str, str] | None", **data: Any) -> None:
        super().__init__(formdata, day=date.today().isoformat(), **data)
        self._posted = formdata or MultiDict()

    def ask_order(self, example: str, chosen: DateOrder | None) -> None:
        """Ask about day and month by what they make of one of the sheet's dates."""
        self.dates.label.text = f"Which day is {quoted(example)}?"
        days = {order: read_date(example, order) for order in get_args(DateOrder)}
        self.dates.choices = choices({order: day_words(day) if day else order for order, day in days.items()})
        self.dates.data = chosen

    def chosen(self) -> Choices:
        if (self.tab.data or "") != (self.shown_tab.data or ""):
            return Choices(self.tab.data)
        roles: dict[int, Role] = {}
        players: dict[int, str] = {}
        for name, value in self._posted.items():
            found = re.fullmatch("column-([0-9]{1,3})", name)
            if found and value.startswith(_AS):
                roles[int(found[1])] = "player"
                players[int(found[1])] = value.removeprefix(_AS)
            elif found:
                roles[int(found[1])] = _one_of(Role, value) or "other"
        layout = _one_of(Layout, self.rows.data)
        return Choices(self.tab.data, layout, _one_of(DateOrder, self.dates.data), roles, players)


def _one_of(kind: Any, value: str | None) -> Any:
    return value if value in get_args(kind) else None


def column_options(
    column: Column, columns: Sequence[Column], known: Sequence[str]
) -> list[tuple[str, str, bool]]:
    """Each thing that a column could hold: its value, its label, and whether it is the one chosen.

    It can be a player under its own heading, one who is `known` here, or the player of another column.
    """
    spellings = {caseless(name): name for name in known}
    others = {caseless(one.player): one.player for one in columns if one.role == "player" and one.player}
    own = caseless(column.heading)
    labels = {own: spellings.get(own, "A new player" if own else "A player with no name")}
    labels |= {key: f"Same as {name}" for key, name in sorted((others | spellings).items()) if key != own}

    names = others | {own: column.heading} | spellings
    is_player = column.role == "player"
    options = [
        (_AS + names[key], label, is_player and key == caseless(column.player))
        for key, label in labels.items()
    ]
    roles: list[tuple[str, str, bool]] = [
        (role, label, role == column.role) for role, label in _ROLES.items()
    ]
    return options + roles if is_player else roles + options
