"""The field for a setting, made from its declaration."""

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
from referee.rules.kinds import Points
from referee.rules.rule_set import SETTINGS
from referee.web.forms.fields import Parsed, Signed, choices, keyboard, number, pick

USUAL = "As usual"


def plain_field(key: str) -> Field | None:
    """None for a setting that needs more than one field."""
    _, label, kind = SETTINGS[key]
    match kind:
        case kinds.Switch():
            return BooleanField(label)
        case kinds.Choice():
            return pick(label, kind.labels)
        case kinds.Number() if kind.low < 0:
            return Signed(label, kind.high)
        case kinds.Number():
            hint = f"Blank: {kind.blank}" if kind.blank else "A number, or “any”" if kind.or_any else ""
            return number_field(label, kind, bool(kind.blank), hint)
        case kinds.Name():
            return Parsed(label, partial(kind.read, key=label))
        case kinds.Ranks():
            cards = choices({JOKER: "Joker"} | {card: capital(card) for card in CARD_KEYS[:-1]})
            return SelectMultipleField(label, choices=cards, option_widget=CheckboxInput())
    return None


def number_field(label: str, kind: kinds.Number, optional: bool, hint: str = "") -> Parsed:
    read = partial(kind.read_one, key=f"“{label}”")
    return Parsed(label, read, optional, description=hint, render_kw=keyboard(not kind.or_any))


def own_field(key: str) -> Field:
    """The field for one contract's own value of a setting. Left blank, the usual value holds."""
    _, label, kind = SETTINGS[key]
    if isinstance(kind, kinds.Number):
        return number_field(label, kind, optional=True)
    if isinstance(kind, kinds.Ranks):
        return Parsed(label, _typed_cards, optional=True, description="Such as “jokers, red 3s”, or “none”")
    labels = kind.labels if isinstance(kind, kinds.Choice) else {"yes": "Yes", "no": "No"}
    return SelectField(label, choices=choices({"": USUAL, **labels}), default="")


def own_text(value: object) -> str:
    """What `own_field` shows for this value."""
    if isinstance(value, frozenset):
        return ", ".join(kinds.Ranks().write(value)) or "none"
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def _typed_cards(text: str) -> frozenset[str]:
    limit_length(text)
    words = re.findall(r"(?:red |black )?[^\s,+&]+", caseless(text).replace("’", "'"))
    cards = [re.sub(r"(?<=\d)s$", "", word) for word in words if word not in ("and", "none")]
    return kinds.Ranks().read(cards, "the wild cards")


def read_field(field: Field, key: str) -> Any:
    """The value that a setting's field gives it. Raises if it cannot be read."""
    return field.read() if isinstance(field, Parsed) else SETTINGS[key].kind.read(field.data, key)


def field_name(key: str) -> str:
    return key.replace(" ", "-")


class PointsForm(Form):
    """What each card costs: a field for each rank, and one for each colour of it, which may be blank."""

    def by_key(self) -> dict[str, Parsed]:
        return {key: getattr(self, field_name(key)) for key in CARD_KEYS}

    def of_colour(self, colour: str) -> list[Parsed]:
        """With no colour, the ranks themselves."""
        return [field for key, field in self.by_key().items() if card_for(key).colour == colour]

    def colours_in_use(self) -> list[Parsed]:
        return [field for field in self.by_key().values() if field.optional and field.text]

    def fill(self, points: Mapping[str, int]) -> None:
        for key, field in self.by_key().items():
            field.data = str(points.get(key, ""))

    def read(self) -> dict[str, int]:
        return {key: cost for key, field in self.by_key().items() if (cost := field.read()) is not None}


def _cost_field(key: str) -> Parsed:
    card, label = card_for(key), "Joker" if key == JOKER else capital(key)
    return number(label, Points.low, Points.high, bool(card.colour), f"The value of {card.a_name}")


for _key in CARD_KEYS:
    setattr(PointsForm, field_name(_key), _cost_field(_key))
