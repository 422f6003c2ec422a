"""Forms that carry points: a count, a corrected hand, and a penalty or bonus."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

from wtforms import Field, Form, HiddenField, RadioField, SelectField, SelectMultipleField, StringField
from wtforms.form import BaseForm
from wtforms.widgets import CheckboxInput

from referee.base.cleaning import whole_number
from referee.base.errors import RefereeError
from referee.base.limits import MAX_CARDS, MAX_POINTS
from referee.cards.card import JOKER, write_cards
from referee.cards.parsing import parse_cards
from referee.game import events as ev
from referee.game.deciding.corrections import claims_to, extras_open_to, verify_colours, verify_extra
from referee.game.deciding.doubts import Question
from referee.game.deciding.going_down import certainty, went_down
from referee.game.extras import HandExtras, times_for, with_extras
from referee.game.fold import as_played
from referee.game.log import Log
from referee.game.refusals import CountedAlready, Overtaken
from referee.game.state import Game, Player, Row
from referee.rules.additions import Extra
from referee.rules.counting import parse_total
from referee.web.context import to_player_id
from referee.web.forms.fields import choices, complain, number_field, radio_field, reason_field

_MOST_MISSING = 13  # that the list offers
_NOBODY = "nobody"
_WHOEVER_WENT_OUT = "out"


class CountForm(Form):
    """One player's row on the hand screen. Of `cards` and `total`, only the one that `mode` names is read."""

    mode = RadioField(choices=choices({"cards": "Cards", "total": "Total"}), default="cards")
    cards = StringField("Cards")
    total = StringField("Total")
    missing = StringField("Missing cards", default="0")
    made = RadioField(choices=choices({"yes": "Went down", "no": "Didn’t"}))

    result: ev.Result  # once validated

    def __init__(self, formdata: Any, game: Game, player: Player, saved: ev.Result | None) -> None:
        """`game` and `player` are as they stood when the hand ended."""
        super().__init__(formdata, prefix=f"p{player.id}", data=_field_values(saved))
        self.game = game
        self.player = player
        self.saved = saved
        if self.entry.raw_data and not self.made.raw_data and not game.rules.going_down_matters:
            self.made.data = None  # the saved answer was about another count, and nobody is asked again

    @property
    def missing_numbers(self) -> list[str]:
        """What the list of missing cards offers. An imported hand may lack more, so its number is added."""
        numbers = [str(number) for number in range(_MOST_MISSING + 1)]
        if self.missing.data and self.missing.data not in numbers:
            numbers.append(self.missing.data)
        return numbers

    @property
    def entry(self) -> StringField:
        return self.total if self.mode.data == "total" else self.cards

    @property
    def is_blank(self) -> bool:
        return not (self.entry.data or "").strip()

    def figures_for_keypad(self, extras: HandExtras) -> dict[str, object]:
        """What the page's scripts need to add up this count, and to fill in whether the player went down."""
        rules = self.game.hand_rules
        return {
            "values": rules.card_values,
            "missingCard": rules.missing_card,
            "times": times_for(self.player.id, extras),
            "plus": with_extras(0, self.player.id, extras),
            "asks": rules.going_down_matters,
            "certain": [certainty(self.game, self.player, missing) for missing in range(_MOST_MISSING + 1)],
        }

    def validate(self, extra_validators: Any = None) -> bool:
        try:
            missing = whole_number(self.missing.data or 0, "The number of missing cards", 0, MAX_CARDS)
        except RefereeError as error:
            complain(self.missing, error)
        try:
            count = self._read_entry()
        except RefereeError as error:
            complain(self.entry, error)
        if self.errors:
            return False

        count = replace(count, missing=missing)
        if self.made.data in ("yes", "no"):
            made: bool | None = self.made.data == "yes"
        else:
            made = went_down(self.game, self.player, count)
        if made is None and self.game.rules.going_down_matters:
            complain(self.made, f"Say whether {self.player.name} went down.")
            return False
        self.result = replace(count, made=bool(made))
        return True

    def clear_errors(self) -> None:
        for field in self:
            field.errors = []

    def _read_entry(self) -> ev.Result:
        """The cards or the total. Whether the player went down is filled in afterwards."""
        text = self.entry.data or ""
        if self.entry is self.total:
            if text.strip():
                return ev.Result(made=False, points=parse_total(text))
        elif cards := parse_cards(text):
            return ev.Result(made=False, cards=tuple(cards))
        raise RefereeError(f"Blank is not zero. Enter {self.player.name}’s cards or total.")

    def validate_unused(self) -> None:
        """Check the form of the player who went out: anything entered there must not be silently dropped."""
        untouched = CountForm(None, self.game, self.player, self.saved)
        message = (
            f"{self.player.name} is marked as out, so has nothing to count. "
            "Clear this, or change who went out."
        )
        text = (self.entry.data or "").strip().replace("★", JOKER)
        if text not in ("", untouched.entry.data):
            complain(self.entry, message)
        elif self.made.data == "no" and untouched.made.data != "no":
            complain(self.made, message)
        elif self.missing.data != untouched.missing.data:
            complain(self.missing, message)


def _field_values(result: ev.Result | None) -> dict[str, str]:
    if result is None:
        return {}
    values = {"missing": str(result.missing), "made": "yes" if result.made else "no"}
    if result.cards is None:
        values.update(mode="total", total=str(result.points))
    else:
        values.update(mode="cards", cards=write_cards(result.cards))
    return values


class DraftCountForm(CountForm):
    """A row of the hand that is being scored, which other phones may be filling in too.

    It carries the count and the version that it was drawn with. So a row that the sender left alone never
    writes over a newer count, and one that they edited is stopped by a count that they have not seen.
    """

    was = HiddenField()
    seen = HiddenField()

    def __init__(self, formdata: Any, log: Log, player: Player) -> None:
        """A row that `formdata` does not have shows the count that is stored, unless a ruling withdrew it."""
        stored = None
        if log.draft and player.id not in log.draft.ruled_on:
            stored = log.draft.counts.get(player.id)
        self.is_posted = formdata is not None and f"p{player.id}-mode" in formdata
        super().__init__(formdata if self.is_posted else None, log.game, player, stored)
        self.question: Question | None = None  # what must be answered before the count is taken
        self.asked = False  # the table has answered about a short hand
        self.refusal: RefereeError | None = None
        self.version = log.version
        if self.is_posted:
            self.version = formdata.get(self.seen.name, formdata.get("seen", 0, type=int), type=int)
        else:
            self.was.data = _signature(stored)

    @cached_property
    def is_readable(self) -> bool:
        return self.validate()

    @property
    def has_rival(self) -> bool:
        """Was it refused because someone else has entered another count? The sender must then choose."""
        return isinstance(self.refusal, CountedAlready)

    @property
    def was_overtaken(self) -> bool:
        """Was it refused only because the sender had missed some news? It is taken if it is sent again."""
        return isinstance(self.refusal, Overtaken)

    @property
    def is_edited(self) -> bool:
        if not self.is_posted or self.is_blank:
            return False
        return not self.is_readable or _signature(self.result) != self.was.data


def _signature(result: ev.Result | None) -> str:
    return " ".join(_field_values(result).values())


class CorrectionForm(Form):
    """A whole saved hand: who went out, a `CountForm` for each player in it, and ticks for its extras."""

    out = SelectField("Who went out?")
    reason = reason_field("Why? (optional)")

    def __init__(self, formdata: Any, game: Game, row: Row, hand: ev.Hand, reason: str = "") -> None:
        """`hand` fills the form. It is the row's own, unless a refused correction has been merged with it."""
        super().__init__(formdata, out=_NOBODY if hand.out is None else str(hand.out), reason=reason)
        self.row = row
        self.rules = game.rules_in(row)
        names = {id_: game.player(id_).name for id_ in row.cells}
        self.out.choices = choices(names | {_NOBODY: "Nobody"})
        then = as_played(game, row.number)
        self.counts = {
            id_: CountForm(formdata, then, replace(then.player(id_), name=name), hand.results.get(id_))
            for id_, name in names.items()
        }
        self.extras = {
            extra: _extra_field(formdata, extra, names, hand) for extra in extras_open_to(row, game)
        }

    @property
    def errors(self) -> Any:
        return super().errors | {f"p{id_}": form.errors for id_, form in self.counts.items() if form.errors}

    def validate(self, extra_validators: Any = None) -> bool:
        super().validate()
        for id_, count in self.counts.items():
            if str(id_) == self.out.data:
                count.validate_unused()
            elif count.validate():
                try:
                    verify_colours(count.result, count.saved, self.rules)
                except RefereeError as error:
                    complain(count.cards, error)
        if not self.out.errors:
            for extra in self._ticked_extras():
                try:
                    verify_extra(extra, self._who_went_out())
                except RefereeError as error:
                    complain(self.out, error)
        return not self.errors

    def correction(self) -> ev.Correct:
        out = self._who_went_out()
        results = {id_: count.result for id_, count in self.counts.items() if id_ != out}
        claims: set[ev.Claim] = set()
        for extra, ticks in self._ticked_extras().items():
            named = [to_player_id(tick) for tick in ticks] if extra.who == "anyone" else []
            claims |= claims_to(extra, out, named)
        return ev.Correct(self.row.number, out, results, self.reason.value, extras=frozenset(claims))

    def _who_went_out(self) -> ev.PlayerId | None:
        return None if self.out.data == _NOBODY else to_player_id(self.out.data)

    def _ticked_extras(self) -> dict[Extra, list[str]]:
        return {extra: field.data for extra, field in self.extras.items() if field.data}


def _extra_field(formdata: Any, extra: Extra, names: Mapping[ev.PlayerId, str], hand: ev.Hand) -> Field:
    """The ticks for who has an extra.

    The field is named after the extra and not its place in the list, which may change while the page is open.
    """
    ticked = [str(claim.player) for claim in hand.extras if claim.name == extra.name]
    options = choices(names)
    if extra.who == "out":
        ticked = [_WHOEVER_WENT_OUT] if ticked else []
        options = choices({_WHOEVER_WENT_OUT: "Whoever went out"})
    name = f"extra-{extra.name.encode().hex()}"
    ticks: Any = SelectMultipleField(extra.name, choices=options, option_widget=CheckboxInput())
    form = BaseForm({name: ticks})
    form.process(formdata, data={name: ticked})
    return form[name]


class AdjustForm(Form):
    # The choice is not checked here: if the player has left meanwhile, the game says so in better words.
    player = radio_field("Who gets it?", {}, validate_choice=False)
    sign = radio_field("Penalty or bonus?", {1: "Penalty +", -1: "Bonus −"}, default="1")
    points = number_field("Points", 1, MAX_POINTS)
    reason = reason_field("Reason", if_blank="Give a reason, so that the sheet explains itself.")

    def __init__(self, formdata: Any, game: Game, **data: Any) -> None:
        super().__init__(formdata, **data)
        self.player.choices = choices({player.id: player.name for player in game.contenders})

    def adjustment(self) -> ev.Adjust:
        points = int(self.sign.data) * self.points.value
        return ev.Adjust(to_player_id(self.player.data), points, self.reason.value)
