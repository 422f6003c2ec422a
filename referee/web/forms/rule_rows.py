"""The subforms in the lists of the house rules form: one contract, one extra and one note.

Each has `read`, which gives the thing that it describes, and `data_for`, which fills it from one.
"""

from typing import Any

from wtforms import BooleanField, Field, Form, HiddenField, SelectField
from wtforms.fields.choices import SelectChoice
from wtforms.widgets import TextArea

from referee.base.errors import RefereeError
from referee.base.limits import MAX_NAME, MAX_NOTE_TEXT, MAX_NOTE_TITLE
from referee.laws.book import SITUATIONS
from referee.questions.points import titles
from referee.rules import additions, kinds
from referee.rules.additions import MOST_POINTS, MOST_TIMES, Extra, Note, read_extra, read_note
from referee.rules.contract_parsing import names_straight_flush, parse_contract, unread_end
from referee.rules.contracts import Contract
from referee.rules.rule_set import OF_MELDS, PER_CONTRACT, SETTINGS, Rules
from referee.web.forms.fields import Parsed, Signed, choices, complain, line_field, radio_field
from referee.web.forms.rule_advice import TIMES_NEEDS_OUT
from referee.web.forms.setting_fields import HandWilds, number_setting_field, own_field, own_text, read_field

# A hand's own wilds are set with the other wilds, and the rest under its contract.
_OWN_SETTINGS = [key for key in OF_MELDS if key != "wild"]


class ListItemForm(Form):
    """One row of a list. A row that is left blank is passed over."""

    open = HiddenField()  # whether it is unfolded

    @property
    def is_blank(self) -> bool:
        raise NotImplementedError

    def validate(self, extra_validators: Any = None) -> bool:
        return self.is_blank or super().validate()


class ContractRow(ListItemForm):
    """A contract. Fields for its own deal, buys and meld settings are added below, from the declarations."""

    melds = Parsed("Contract", str, optional=True)
    own_words = BooleanField("Keep it in our own words")
    at_once = BooleanField(SETTINGS["all_at_once"].label)
    wild = HandWilds()

    @property
    def is_blank(self) -> bool:
        return not self.melds.text

    @property
    def understood(self) -> Contract | None:
        """The contract that the text says, or None if it cannot be read."""
        try:
            return parse_contract(self.melds.text, suited_runs=True)
        except RefereeError:
            return None

    @property
    def unread(self) -> str:
        """The end of the text, from where it stops making sense."""
        return unread_end(self.melds.text)

    def lacks_suits(self, suited_runs: bool) -> bool:
        """Whether it is a straight flush, with runs that may mix suits. `suited_runs` is the usual rule."""
        if self.own_words.data or not names_straight_flush(self.melds.text):
            return False
        own = self["suited_runs"].data
        return own != "yes" if own else not suited_runs

    def read(self, number: int) -> Contract:
        if self.own_words.data:
            return kinds.Contracts.read_one({"text": self.melds.text}, number)
        return kinds.Contracts.read_one(self.melds.text, number)

    def check(self, number: int) -> None:
        """Give the field an error if it cannot be read. The message needs the contract's number."""
        try:
            self.read(number)
        except RefereeError as error:
            complain(self.melds, error)

    def own_fields(self) -> dict[str, Field]:
        """The fields in which this contract can differ from the usual rules for melds."""
        return {key: self[key] for key in _OWN_SETTINGS}

    def own_in_use(self) -> dict[str, Field]:
        return {key: field for key, field in self.own_fields().items() if (field.data or "").strip()}

    def read_own(self, kept_wilds: frozenset[str]) -> dict[str, Any]:
        own = {"wild": self.wild.read(kept_wilds)} if self.wild.data else {}
        return own | {key: read_field(field, key) for key, field in self.own_in_use().items()}

    @staticmethod
    def data_for(contract: Contract, rules: Rules, kept_wilds: frozenset[str]) -> dict[str, Any]:
        data: dict[str, Any] = {
            "melds": contract.text or contract.words,
            "own_words": bool(contract.text),
            "at_once": contract.number in rules.all_at_once,
        }
        for key, value in rules.contract.get(contract.number, {}).items():
            data[key] = HandWilds.data_for(value, kept_wilds) if key == "wild" else own_text(value)
        return data


for _key, _kind in PER_CONTRACT.items():
    setattr(ContractRow, _key, number_setting_field(_kind.per_contract, _kind, optional=True))
for _key in _OWN_SETTINGS:
    setattr(ContractRow, _key, own_field(_key))


_GOING_OUT = "Going out"
_WHO = {
    "always": "Whoever goes out, every time",
    "out": "Whoever goes out, if you tick it",
    "anyone": "Anyone you tick",
}
_TIMES = {1: "Stay as they are", 2: "Are doubled", 3: "Are tripled"}
_TIMES |= {times: f"Are multiplied by {times}" for times in range(4, MOST_TIMES + 1)}


class ExtraRow(ListItemForm):
    title = line_field("What you call it", "The name", MAX_NAME, "Give it a name.")
    points = Signed("Points", MOST_POINTS)
    who = radio_field("Who gets it", _WHO, default="anyone")
    times = SelectField("The other players’ counts", choices=choices(_TIMES), default="1")

    @property
    def is_blank(self) -> bool:
        return not self.title.text and not self.points.text and self.times.data == "1"

    @property
    def name(self) -> str:
        """An extra that nobody ticks need not be named."""
        if self.who.data == "always" and not self.title.text:
            return _GOING_OUT
        return str(self.title.read())

    @property
    def lacks_going_out(self) -> bool:
        return bool(self.times.data != "1" and self.who.data == "anyone")

    def validate(self, extra_validators: Any = None) -> bool:
        if self.who.data == "always" and not self.title.text and not self.is_blank:
            self.title.data = _GOING_OUT
        super().validate()
        if self.lacks_going_out:
            complain(self.times, TIMES_NEEDS_OUT)
        return not self.errors

    def read(self) -> Extra:
        always = self.who.data == "always"
        return read_extra(
            {
                "name": self.name,
                "points": self.points.read(),
                "who": "out" if always else self.who.data,
                "always": always,
                "times": self.times.data,
            }
        )

    @property
    def understood(self) -> Extra | None:
        """The extra that the row says, or None if it cannot be read."""
        try:
            return self.read()
        except RefereeError:
            return None

    @staticmethod
    def data_for(extra: Extra) -> dict[str, Any]:
        who = "always" if extra.always else extra.who
        return {"title": extra.name, "points": extra.points, "who": who, "times": extra.times}


def _topic_choices() -> list[SelectChoice]:
    named = titles() | {topic: situation.title for topic, situation in SITUATIONS.items()}
    groups = {"How the game is played": additions.ANSWERS, "What went wrong": additions.RULINGS}
    options = [SelectChoice("", "None in particular")]
    for group, topics in groups.items():
        options += [SelectChoice(topic, named[topic], optgroup=group) for topic in topics]
    return options


class NoteRow(ListItemForm):
    title = line_field("What it is about", "This", MAX_NOTE_TITLE, "Say what the rule is about.")
    words = line_field("Your rule", "A rule", MAX_NOTE_TEXT, "Write the rule.", widget=TextArea())
    topic = SelectField("The topic that it settles", choices=_topic_choices, default="")

    @property
    def is_blank(self) -> bool:
        return not self.title.text and not self.words.text

    def read(self) -> Note:
        return read_note({"title": self.title.read(), "text": self.words.read(), "topic": self.topic.data})

    @staticmethod
    def data_for(note: Note) -> dict[str, Any]:
        return {"title": note.title, "words": note.text, "topic": note.topic}
