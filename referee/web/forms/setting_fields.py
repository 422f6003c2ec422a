"""The fields for the rules' settings. They are made from the declarations, so a new setting gets its own."""

from functools import partial
from typing import Any

from wtforms import BooleanField, Field, Form, SelectField, SelectMultipleField
from wtforms.widgets import CheckboxInput

from referee.base.english import capital
from referee.cards.card import JOKER, RANKS, card_for
from referee.rules import kinds
from referee.rules.keys import ANY_WILD, CARD_KEYS
from referee.rules.rule_set import SETTINGS
from referee.web.forms.fields import Parsed, Signed, choices, keyboard, number_field, radio_field
from referee.wording.of_settings import rank_words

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
    labels = kind.labels if isinstance(kind, kinds.Choice) else {"yes": "Yes", "no": "No"}
    return SelectField(label, choices=choices({"": USUAL, **labels}), default="")


def own_text(value: object) -> str:
    """What `own_field` shows for this value."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value)


class HandWilds(SelectField):
    """The wilds of one hand. Left blank, they are the usual ones.

    A rank such as "3" is wild along with `kept`, the usual wilds that stay so in every hand. A value such as
    "=JK,red 3" lists the hand's wilds exactly, so whatever a rules file gives can be shown and sent back.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__("Wild", default="", **options)

    def process(self, *args: Any, **options: Any) -> None:
        super().process(*args, **options)
        labels = {"": "As above"} | {rank: capital(card_for(rank).names) for rank in RANKS}
        labels |= {f"={JOKER}": "Only jokers", "=": "No wilds"}
        listed = frozenset((self.data or "").removeprefix("=").split(","))
        if self.data not in labels and self.data.startswith("=") and listed <= set(CARD_KEYS):
            labels[self.data] = f"Only {rank_words(listed)}"
        self.choices = choices(labels)

    def read(self, kept: frozenset[str]) -> frozenset[str]:
        if self.data.startswith("="):
            cards = [card for card in self.data.removeprefix("=").split(",") if card]
        else:
            cards = [self.data, *kept]
        return kinds.Ranks().read(cards, "the wild cards")

    @staticmethod
    def data_for(wild: frozenset[str], kept: frozenset[str]) -> str:
        added = list(wild - kept)
        if kept <= wild and len(added) == 1 and added[0] in RANKS:
            return added[0]
        return "=" + ",".join(card for card in CARD_KEYS if card in wild)


def read_field(field: Field, key: str) -> Any:
    """The value that a field gives the setting `key`. A refusal is raised if it cannot be read."""
    if isinstance(field, Parsed):
        return field.read()
    return SETTINGS[key].kind.read(field.data, key)


class PointsForm(Form):
    """What each card costs: a field for each rank, and one for each colour of it, which may be blank.

    The fields are added below, one for each of `CARD_KEYS`.
    """

    wild = number_field("Any wild but a joker", kinds.Points.low, kinds.Points.high, True, "A wild’s value")

    def by_key(self) -> dict[str, Parsed]:
        return {key: getattr(self, cost_field_name(key)) for key in CARD_KEYS}

    def of_colour(self, colour: str) -> list[Parsed]:
        """The fields for "red" or "black" cards or, with "", for the ranks themselves."""
        return [field for key, field in self.by_key().items() if card_for(key).colour == colour]

    def colours_in_use(self) -> list[Parsed]:
        """The fields for a colour that have been filled in."""
        return [field for field in self.by_key().values() if field.optional and field.text]

    def read(self) -> dict[str, int]:
        costs = {key: field.read() for key, field in (self.by_key() | {ANY_WILD: self.wild}).items()}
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
