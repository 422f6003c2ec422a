"""The rows of the house rules form: a contract, an extra and a note."""

from contextlib import suppress
from typing import Any

from wtforms import BooleanField, Field, Form, HiddenField, SelectField
from wtforms.fields.choices import SelectChoice
from wtforms.widgets import TextArea

from referee.base.errors import RefereeError
from referee.base.limits import MAX_NAME, MAX_NOTE_TEXT, MAX_NOTE_TITLE
from referee.laws.book import SITUATIONS
from referee.questions.rule_answers import titles
from referee.rules import additions, kinds
from referee.rules.additions import MOST_POINTS, MOST_TIMES, Extra, Note, read_extra, read_note
from referee.rules.contract_parsing import parse_contract, unread_end
from referee.rules.contracts import Contract
from referee.rules.rule_set import OF_MELDS, PER_CONTRACT, SETTINGS, Rules
from referee.web.forms.fields import Parsed, Signed, beside, choices, complain, line_field, pick
from referee.web.forms.setting_fields import number_field, own_field, own_text, read_field


class Row(Form):
    """A row that is left blank is passed over."""

    open = HiddenField()  # whether it is unfolded

    @property
    def blank(self) -> bool:
        raise NotImplementedError

    def validate(self, extra_validators: Any = None) -> bool:
        return self.blank or super().validate()


class ContractRow(Row):
    melds = Parsed("Contract", str, optional=True)
    own_words = BooleanField("Keep it in our own words")
    at_once = BooleanField(SETTINGS["all_at_once"].label)

    @property
    def blank(self) -> bool:
        return not self.melds.text

    @property
    def understood(self) -> Contract | None:
        with suppress(RefereeError):
            return parse_contract(self.melds.text)
        return None

    @property
    def unread(self) -> str:
        return unread_end(self.melds.text)

    def read(self, number: int) -> Contract:
        text = self.melds.text
        return kinds.Contracts.read_one({"text": text} if self.own_words.data else text, number)

    def check(self, number: int) -> None:
        with beside(self.melds):
            self.read(number)

    def own_fields(self) -> dict[str, Field]:
        return {key: self[key] for key in OF_MELDS}

    def own_in_use(self) -> dict[str, Field]:
        return {key: field for key, field in self.own_fields().items() if (field.data or "").strip()}

    def read_own(self) -> dict[str, Any]:
        return {key: read_field(field, key) for key, field in self.own_in_use().items()}

    @staticmethod
    def data_for(contract: Contract, rules: Rules) -> dict[str, Any]:
        own = {key: own_text(value) for key, value in rules.contract.get(contract.number, {}).items()}
        words, at_once = contract.text or contract.words, contract.number in rules.all_at_once
        return {"melds": words, "own_words": bool(contract.text), "at_once": at_once, **own}


for _key, _kind in PER_CONTRACT.items():
    setattr(ContractRow, _key, number_field(_kind.per_contract, _kind, optional=True))
for _key in OF_MELDS:
    setattr(ContractRow, _key, own_field(_key))


_TIMES = {1: "Stay as they are", 2: "Are doubled", 3: "Are tripled"}
_TIMES |= {times: f"Are multiplied by {times}" for times in range(4, MOST_TIMES + 1)}


class ExtraRow(Row):
    title = line_field("What you call it", "The name", MAX_NAME, "Give it a name.")
    points = Signed("Points", MOST_POINTS)
    who = pick(
        "Who can get it", {"anyone": "Anyone", "out": "Only the player who went out"}, default="anyone"
    )
    times = SelectField("The other players’ counts", choices=choices(_TIMES), default="1")

    @property
    def blank(self) -> bool:
        return not self.title.text and not self.points.text and self.times.data == "1"

    def validate(self, extra_validators: Any = None) -> bool:
        super().validate()
        if self.times.data != "1" and self.who.data == "anyone":
            complain(self.times, "Only the player who went out can multiply them. Choose that above.")
        return not self.errors

    def read(self) -> Extra:
        keys = {"who": self.who.data, "times": self.times.data}
        return read_extra({"name": self.title.read(), "points": self.points.read(), **keys})

    def draft(self) -> Extra | None:
        with suppress(RefereeError):
            return self.read()
        return None

    @staticmethod
    def data_for(extra: Extra) -> dict[str, Any]:
        return {"title": extra.name, "points": extra.points, "who": extra.who, "times": extra.times}


def _topics() -> list[SelectChoice]:
    named = titles() | {topic: situation.title for topic, situation in SITUATIONS.items()}
    groups = {"How the game is played": additions.ANSWERS, "What went wrong": additions.RULINGS}
    listed = [SelectChoice(id_, named[id_], optgroup=group) for group, ids in groups.items() for id_ in ids]
    return [SelectChoice("", "None in particular"), *listed]


class NoteRow(Row):
    title = line_field("What it is about", "This", MAX_NOTE_TITLE, "Say what the rule is about.")
    words = line_field("Our rule", "A rule", MAX_NOTE_TEXT, "Write the rule.", widget=TextArea())
    topic = SelectField("The topic that it settles", choices=_topics, default="")

    @property
    def blank(self) -> bool:
        return not self.title.text and not self.words.text

    def read(self) -> Note:
        return read_note({"title": self.title.read(), "text": self.words.read(), "topic": self.topic.data})

    @staticmethod
    def data_for(note: Note) -> dict[str, Any]:
        return {"title": note.title, "words": note.text, "topic": note.topic}
