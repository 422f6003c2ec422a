"""The form for a new game."""

from dataclasses import replace
from functools import partial
from types import MappingProxyType
from typing import Any

from wtforms import BooleanField, FieldList, Form, FormField, SelectField, StringField

from referee.base.cleaning import one_line, whole_number
from referee.base.limits import MAX_GAME_NOTE, MAX_PLAYERS, MAX_POINTS
from referee.game.events import PlayerId, Setup, Start
from referee.game.verify import verify_headcount, verify_unlike
from referee.rules.rule_set import Rules
from referee.web.forms.fields import Parsed, RowsForm, beside, complain, keyboard, name_field, number
from referee.web.forms.setting_fields import PointsForm


class SeatForm(Form):
    player = name_field("Name", may_be_blank=True)
    contract = Parsed("On contract", str, optional=True, render_kw=keyboard(digits_only=True))
    total = number("Total", -MAX_POINTS, MAX_POINTS, optional=True)


class NewGameForm(RowsForm):
    # One row more than the table seats is read, so that too many players is refused and not cut short.
    seats = FieldList(FormField(SeatForm), min_entries=MAX_PLAYERS, max_entries=MAX_PLAYERS + 1)
    dealer = StringField()
    paper = BooleanField("We began on paper")
    rules = SelectField("Rules", validate_choice=False)
    points = FormField(PointsForm)

    def __init__(self, formdata: Any, rules: Rules, keep_points: bool) -> None:
        super().__init__(formdata)
        self.chosen = rules
        if not keep_points:
            self.points.form.fill(rules.points)

    def validate(self, extra_validators: Any = None) -> bool:
        """Only what is on show is read: a row's paper figures need its name, and the tick."""
        self.points.validate(self)
        for seat in self.seats:
            seat.form.player.validate(seat.form)
        rows = self._rows()
        names = [row.player.value or str(row.player.data) for row in rows.values()]
        for at, row in enumerate(rows.values()):
            with beside(row.player):
                verify_unlike(names[at], names[:at])
        with beside(self if rows else self.seats[0].form.player):
            verify_headcount(len(rows))
        if self.dealer.data not in (*rows, "0", None):
            complain(self, "The first dealer’s row has no name. Fill it in, or pick another dealer.")
        if self.paper.data:
            self._validate_paper(list(rows.values()))
        return not self.errors

    def _validate_paper(self, rows: list[SeatForm]) -> None:
        for row in rows:
            row.contract.parse = partial(
                whole_number, what="The contract", low=1, high=len(self.chosen.contracts)
            )
            row.contract.validate(row)
            row.total.validate(row)
        given = [row.contract for row in rows if row.contract.value]
        for field in given if self.chosen.together else ():
            if field.value != given[0].value:
                complain(field, "In these rules everyone is on the same contract. Give just one.")

    def _rows(self) -> dict[str, SeatForm]:
        forms = {str(at): seat.form for at, seat in enumerate(self.seats)}
        return {at: form for at, form in forms.items() if form.player.value or form.player.errors}

    def rules_shown(self) -> Rules:
        """The chosen rules, with the card values as they were typed."""
        return replace(self.chosen, points=MappingProxyType(self.points.form.read()))

    def setup(self) -> Setup:
        rows = self._rows()
        starts = [Start(row.contract.value or 1, row.total.value or 0) for row in rows.values()]
        if self.chosen.together:
            starts = [replace(start, contract=max(one.contract for one in starts)) for start in starts]
        return Setup(
            self.rules_shown(),
            tuple(row.player.value for row in rows.values()),
            PlayerId(list(rows).index(self.dealer.data) if self.dealer.data in rows else 0),
            tuple(starts),
        )


class GameNoteForm(Form):
    note = Parsed(
        "A few words to remember it by",
        partial(one_line, what="A note", limit=MAX_GAME_NOTE),
        description=f"Up to {MAX_GAME_NOTE} characters. Leave it empty for no note.",
    )
