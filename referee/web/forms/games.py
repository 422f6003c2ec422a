"""Forms about a game as a whole: starting one, and giving it a caption or a date."""

from dataclasses import replace
from datetime import date
from functools import partial
from typing import Any

from wtforms import BooleanField, FieldList, Form, FormField, HiddenField, SelectField, StringField

from referee.base.cleaning import whole_number
from referee.base.errors import RefereeError
from referee.base.limits import MAX_CAPTION, MAX_PLAYERS, MAX_POINTS
from referee.game.events import PlayerId, Setup, Start
from referee.game.verify import verify_headcount, verify_unlike
from referee.rules.rule_set import Rules
from referee.web.forms.fields import (
    ListsForm,
    Parsed,
    complain,
    day_field,
    keyboard,
    line_field,
    name_field,
    number_field,
)


def validate_players(form: Any, fields: list[Parsed]) -> None:
    """Check that a form with `seats` has enough players, and no two alike. `fields` hold their names."""
    names: list[str] = []
    for field in fields:
        name = field.value or str(field.data)
        try:
            verify_unlike(name, names)
        except RefereeError as error:
            complain(field, error)
        names.append(name)
    try:
        verify_headcount(len(fields))
    except RefereeError as error:
        complain(form if fields else form.seats[0].form.player, error)


class SeatForm(Form):
    """One player of a new game. The contract and total are for a game that began on paper."""

    player = name_field("Name", may_be_blank=True)
    # Its range depends on the rules, so `NewGameForm` gives it its parser.
    contract = Parsed("On contract", str, optional=True, render_kw=keyboard(digits_only=True))
    total = number_field("Total", -MAX_POINTS, MAX_POINTS, optional=True)


class NewGameForm(ListsForm):
    # One row more than the table seats is read, so that too many players is refused and not cut short.
    seats = FieldList(FormField(SeatForm), min_entries=MAX_PLAYERS, max_entries=MAX_PLAYERS + 1)
    dealer = StringField()  # the number of the first dealer's row
    paper = BooleanField("We began on paper")
    rules = SelectField("Rules", validate_choice=False)

    def __init__(self, formdata: Any, rules: Rules) -> None:
        super().__init__(formdata)
        self.chosen = rules

    def validate(self, extra_validators: Any = None) -> bool:
        """Check only what the page shows. A row's figures from paper need its name, and the tick."""
        for seat in self.seats:
            seat.form.player.validate(seat.form)
        taken = self._taken_seats()
        validate_players(self, [seat.player for seat in taken.values()])
        if self.dealer.data not in (*taken, "0", None):
            complain(self, "The first dealer’s row has no name. Fill it in, or pick another dealer.")
        if self.paper.data:
            self._validate_paper(list(taken.values()))
        return not self.errors

    def _taken_seats(self) -> dict[str, SeatForm]:
        """The rows in which a name was typed, by their number."""
        forms = {str(at): seat.form for at, seat in enumerate(self.seats)}
        return {at: form for at, form in forms.items() if form.player.value or form.player.errors}

    def _validate_paper(self, seats: list[SeatForm]) -> None:
        read_contract = partial(whole_number, what="The contract", low=1, high=len(self.chosen.contracts))
        for seat in seats:
            seat.contract.parse = read_contract
            seat.contract.validate(seat)
            seat.total.validate(seat)
        if self.chosen.together:
            filled = [seat.contract for seat in seats if seat.contract.value]
            for field in filled:
                if field.value != filled[0].value:
                    complain(field, "In these rules everyone is on the same contract. Give just one.")

    def setup(self) -> Setup:
        taken = self._taken_seats()
        names = tuple(seat.player.value for seat in taken.values())
        dealer = list(taken).index(self.dealer.data) if self.dealer.data in taken else 0
        starts = [Start(seat.contract.value or 1, seat.total.value or 0) for seat in taken.values()]
        if self.chosen.together:
            # The table's contract need only be typed in one row.
            contract = max(start.contract for start in starts)
            starts = [replace(start, contract=contract) for start in starts]
        return Setup(self.chosen, names, PlayerId(dealer), tuple(starts))


class CaptionForm(Form):
    """A game's caption and date. Players know the caption as the game's note, and its field is named so."""

    note = line_field(
        "A few words to remember it by",
        "A note",
        MAX_CAPTION,
        description=f"Up to {MAX_CAPTION} characters. Leave it empty for no note.",
    )
    day = day_field("Played on", optional=True)
    shown_day = HiddenField()  # the game may have been played on since, and must not be dated back unasked

    @property
    def new_day(self) -> date | None:
        """The day that was entered, if it is not the one that the page showed."""
        day: date | None = self.day.value
        return None if day is None or day.isoformat() == self.shown_day.data else day
