"""Forms that carry points: a count, a corrected hand, a penalty."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from wtforms import Field, Form, RadioField, SelectField, SelectMultipleField, StringField
from wtforms.form import BaseForm
from wtforms.widgets import CheckboxInput

from referee.base.cleaning import whole_number
from referee.base.errors import RefereeError
from referee.base.limits import MAX_CARDS, MAX_POINTS
from referee.cards.card import JOKER, written
from referee.cards.parsing import parse_cards
from referee.game import events as ev
from referee.game.deciding.doubts import colourless
from referee.game.extras import on_offer
from referee.game.state import Game, Row
from referee.rules.additions import EXACT_CUT, Extra
from referee.rules.counting import parse_total
from referee.web.context import to_player_id
from referee.web.forms.fields import beside, choices, complain, number, pick, reason


class CountForm(Form):
    """Only the field that `mode` names is read."""

    mode = RadioField(choices=choices({"cards": "Cards", "total": "Total"}), default="cards")
    cards = StringField("Cards")
    total = StringField("Total")
    missing = SelectField("Missing cards", default="0")
    made = RadioField("The contract", choices=choices({"no": "Not made", "yes": "Made it"}))

    result: ev.Result  # once validated

    def __init__(self, formdata: Any, name: str, saved: ev.Result | None, prefix: str = "") -> None:
        super().__init__(formdata, prefix=prefix, data=_filled(saved))
        self.name, self.saved = name, saved
        counts = dict.fromkeys([*map(str, range(14)), self.missing.data or "0"])
        self.missing.choices = choices(
            {count: f"{count} missing" for count in counts} | {"0": "None missing"}
        )

    @property
    def _entry(self) -> StringField:
        return self.total if self.mode.data == "total" else self.cards

    def validate(self, extra_validators: Any = None) -> bool:
        if self.made.data not in ("yes", "no"):
            complain(self.made, f"Say whether {self.name} made the contract.")
        with beside(self.missing):
            missing = whole_number(self.missing.data or 0, "The number of missing cards", 0, MAX_CARDS)
        with beside(self._entry):
            counted = self._counted()
        if not self.errors:
            self.result = replace(counted, made=self.made.data == "yes", missing=missing)
        return not self.errors

    def _counted(self) -> ev.Result:
        text = self._entry.data or ""
        if self._entry is self.total and text.strip():
            return ev.Result(False, points=parse_total(text))
        if self._entry is self.cards and (cards := parse_cards(text)):
            return ev.Result(False, cards=tuple(cards))
        raise RefereeError(f"Blank is not zero. Enter {self.name}’s cards or total.")

    def validate_unused(self) -> None:
        """For the player who went out: whatever was entered for them must not be dropped in silence."""
        shown = CountForm(None, self.name, self.saved)
        entered = (self._entry.data or "").strip().replace("★", JOKER) not in ("", shown._entry.data)
        if (
            entered
            or self.made.data not in ("yes", shown.made.data)
            or self.missing.data != shown.missing.data
        ):
            message = (
                f"{self.name} is marked as out, so has nothing to count. Clear this, or change who went out."
            )
            complain(
                self._entry if entered else self.made if self.made.data == "no" else self.missing, message
            )


def _filled(result: ev.Result | None) -> dict[str, str]:
    if result is None:
        return {}
    entry = {"total": str(result.points)} if result.cards is None else {"cards": written(result.cards)}
    return {
        "mode": next(iter(entry)),
        **entry,
        "missing": str(result.missing),
        "made": "yes" if result.made else "no",
    }


class CorrectionForm(Form):
    out = pick("Who went out?", {})
    reason = reason("Why? (optional)")

    def __init__(self, formdata: Any, game: Game, row: Row, hand: ev.Hand, reason: str = "") -> None:
        super().__init__(formdata, out="nobody" if hand.out is None else str(hand.out), reason=reason)
        self.row, saved = row, hand.results
        self.counts = {
            id_: CountForm(formdata, game.player(id_).name, saved.get(id_), f"p{id_}") for id_ in row.cells
        }
        names = {id_: form.name for id_, form in self.counts.items()}
        self.out.choices = choices(names | {"nobody": "Nobody"})
        self.rules, self.offer = game.rules, {}
        for extra in on_offer(game.rules, row.extras).values():
            if not (row.cut_apart and extra.name == EXACT_CUT):
                self.offer[extra] = _extra_field(formdata, extra, names, hand)

    @property
    def errors(self) -> Any:
        return super().errors | {f"p{id_}": form.errors for id_, form in self.counts.items() if form.errors}

    def validate(self, extra_validators: Any = None) -> bool:
        super().validate()
        for id_, form in self.counts.items():
            if str(id_) == self.out.data:
                form.validate_unused()
            elif form.validate() and form.result != form.saved:
                for card in colourless(form.result, self.rules)[:1]:
                    complain(form.cards, f"Is the {card.name} red or black? Erase it, and tap the right key.")
        for extra, field in self.offer.items():
            if extra.who == "out" and field.data and self.out.data == "nobody":
                complain(self.out, f"Nobody went out, so nobody can have “{extra.name}”. Untick it.")
        return not self.errors

    def correction(self) -> ev.Correct:
        out = None if self.out.data == "nobody" else to_player_id(self.out.data)
        results = {id_: form.result for id_, form in self.counts.items() if id_ != out}
        claims = frozenset(
            ev.Claim(to_player_id(self.out.data if extra.who == "out" else holder), extra.name)
            for extra, field in self.offer.items()
            for holder in field.data or ()
        )
        return ev.Correct(self.row.number, out, results, self.reason.value, extras=claims)


def _extra_field(formdata: Any, extra: Extra, names: Mapping[ev.PlayerId, str], hand: ev.Hand) -> Field:
    """Ticks for who has it. It goes by the extra's name, which holds if the rules change meanwhile."""
    holders = [str(claim.player) for claim in hand.extras if claim.name == extra.name]
    options = choices({"out": "Whoever went out"} if extra.who == "out" else names)
    name = f"extra-{extra.name.encode().hex()}"
    ticks: Any = SelectMultipleField(extra.name, choices=options, option_widget=CheckboxInput())
    form = BaseForm({name: ticks})
    form.process(formdata, data={name: ["out"] if holders and extra.who == "out" else holders})
    return form[name]


class AdjustForm(Form):
    player = pick("Who gets it?", {}, validate_choice=False)  # the game says if they have gone
    sign = pick("Penalty or bonus?", {1: "Penalty +", -1: "Bonus −"}, default="1")
    points = number("Points", 1, MAX_POINTS)
    reason = reason("Reason", required="Give a reason, so that the sheet explains itself.")

    def __init__(self, formdata: Any, game: Game, **data: Any) -> None:
        super().__init__(formdata, **data)
        self.player.choices = choices({player.id: player.name for player in game.contenders})

    def adjustment(self) -> ev.Adjust:
        return ev.Adjust(
            to_player_id(self.player.data), int(self.sign.data) * self.points.value, self.reason.value
        )
