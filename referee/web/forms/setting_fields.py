"""The fields for the rules' settings. They are made from the declarations, so a new setting gets its own."""

import re
from collections.abc import Mapping
from functools import partial
from typing import Any

from wtforms import BooleanField, Field, Form, SelectField, SelectMultipleField
from wtforms.widgets import CheckboxInput

from referee.base.cleaning import caseless
from referee.base.english import capital
from referee.cards.card import JOKER, card_for
from referee.cards.parsing import limit_length
from referee.rules import kinds
from referee.rules.keys import CARD_KEYS
from referee.rules.rule_set import SETTINGS
from referee.web.forms.fields import Parsed, Signed, choices, keyboard, number_field, radio_field

USUAL = "As usual"


def plain_field(key: str) -> Field | None:
    """The field for a setting, or None if it needs more than one, as the contracts do."""
    label = SETTINGS[key].label
    kind = SETTINGS[key].kind
    match kind:
        case kinds.Switch():
            return BooleanField(label)
        case kinds.Choice():
            return radio_field(label, kind.labels)
        case kinds.Number() if kind.low < 0:
            return Signed(label, kind.high)
        case kinds.Number() if kind.blank:
            return number_setting_field(label, kind, optional=True, hint=f"Blank: {kind.blank}")
        case kinds.Number():
            hint = "A number, or “any”" if kind.or_any else ""
            return number_setting_field(label, kind, optional=False, hint=hint)
        case kinds.Name():
            return Parsed(label, partial(kind.read, key=label))
        case kinds.Ranks():
            labels = {card: _card_label(card) for card in (JOKER, *CARD_KEYS)}
            return SelectMultipleField(label, choices=choices(labels), option_widget=CheckboxInput())
    return None


def number_setting_field(label: str, kind: kinds.Number, optional: bool, hint: str = "") -> Parsed:
    read = partial(kind.read_one, key=f"“{label}”")
    return Parsed(label, read, optional, description=hint, render_kw=keyboard(digits_only=not kind.or_any))


def own_field(key: str) -> Field:
    """The field for one contract's own value of a setting. Left blank, the usual value holds."""
    label = SETTINGS[key].label
    kind = SETTINGS[key].kind
    if isinstance(kind, kinds.Number):
        return number_setting_field(label, kind, optional=True)
    if isinstance(kind, kinds.Ranks):
        return Parsed(label, _read_wilds, optional=True, description="Such as “jokers, red 3s”, or “none”")
    labels = kind.labels if isinstance(kind, kinds.Choice) else {"yes": "Yes", "no": "No"}
    return SelectField(label, choices=choices({"": USUAL, **labels}), default="")


def own_text(value: object) -> str:
    """What `own_field` shows for this value."""
    if isinstance(value, frozenset):
        return ", ".join(kinds.Ranks().write(value)) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value)


def _read_wilds(text: str) -> frozenset[str]:
    """Read a typed list such as “jokers and red 3s”."""
    limit_length(text)
    words = re.findall(r"(?:red |black )?[^\s,+&]+", caseless(text).replace("’", "'"))
    cards = [re.sub(r"(?<=\d)s$", "", word) for word in words if word not in ("and", "none")]
    return kinds.Ranks().read(cards, "the wild cards")


def read_field(field: Field, key: str) -> Any:
    """The value that a field gives the setting `key`. A refusal is raised if it cannot be read."""
    if isinstance(field, Parsed):
        return field.read()
    return SETTINGS[key].kind.read(field.data, key)


class PointsForm(Form):
    """What each card costs: a field for each rank, and one for each colour of it, which may be blank.

    The fields are added below, one for each of `CARD_KEYS`.
    """

    def by_key(self) -> dict[str, Parsed]:
        return {key: getattr(self, cost_field_name(key)) for key in CARD_KEYS}

    def of_colour(self, colour: str) -> list[Parsed]:
        """The fields for "red" or "black" cards or, with "", for the ranks themselves."""
        return [field for key, field in self.by_key().items() if card_for(key).colour == colour]

    def colours_in_use(self) -> list[Parsed]:
        """The fields for a colour that have been filled in."""
        return [field for field in self.by_key().values() if field.optional and field.text]

    def fill(self, points: Mapping[str, int]) -> None:
        for key, field in self.by_key().items():
            field.data = str(points.get(key, ""))

    def read(self) -> dict[str, int]:
        costs = {key: field.read() for key, field in self.by_key().items()}
        return {key: cost for key, cost in costs.items() if cost is not None}


def cost_field_name(key: str) -> str:
    """The name of the field in `PointsForm` for a card such as "red A"."""
    return key.replace(" ", "-")


def _card_label(key: str) -> str:
    return "Joker" if key == JOKER else capital(key)


def _cost_field(key: str) -> Parsed:
    card = card_for(key)
    what = f"The value of {card.a_name}"
    return number_field(_card_label(key), kinds.Points.low, kinds.Points.high, bool(card.colour), what)


for _key in CARD_KEYS:
    setattr(PointsForm, cost_field_name(_key), _cost_field(_key))
