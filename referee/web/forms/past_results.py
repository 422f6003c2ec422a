"""The form for a past result: a date, the rules, and each player's total."""

from typing import Any

from wtforms import BooleanField, FieldList, Form, FormField, SelectField

from referee.base.limits import MAX_PLAYERS, MAX_POINTS
from referee.game.events import PastResult
from referee.game.past_results import past_result
from referee.web.forms.fields import ListsForm, complain, day_field, name_field, number_field
from referee.web.forms.games import validate_players


class TotalForm(Form):
    player = name_field("Name", may_be_blank=True)
    total = number_field("Total", -MAX_POINTS, MAX_POINTS, optional=True, what="A total")
    won = BooleanField("Won")

    @property
    def is_used(self) -> bool:
        return bool(self.player.text or self.total.text or self.won.data)


class PastResultForm(ListsForm):
    day = day_field("Played on")
    # One row more than the table seats is read, so that too many players is refused and not cut short.
    seats = FieldList(FormField(TotalForm), min_entries=MAX_PLAYERS, max_entries=MAX_PLAYERS + 1)
    rules = SelectField("Rules", validate_choice=False)

    @property
    def _used_rows(self) -> list[TotalForm]:
        return [seat.form for seat in self.seats if seat.form.is_used]

    def validate(self, extra_validators: Any = None) -> bool:
        super().validate()
        for row in self._used_rows:
            if row.errors:
                continue
            if not row.player.value:
                complain(row.player, "This row needs a name.")
            elif row.total.value is None:
                complain(
                    row.total, f"Give {row.player.value}’s total, or clear the name if they did not play."
                )
        if not self.errors:
            validate_players(self, [row.player for row in self._used_rows])
        return not self.errors

    def result(self) -> PastResult:
        totals = tuple((row.player.value, row.total.value) for row in self._used_rows)
        return past_result(totals, [row.player.value for row in self._used_rows if row.won.data])
