"""The house rules form, whose fields come from the settings' own declarations.

Most settings are one plain field. The contracts, extras and notes are lists of rows. To add, move or remove
a row, a button named `row` sends the whole form, which comes back rearranged and is not saved. The
shortcuts, such as a scheme of card values, work in the same way.
"""

import re
from collections import Counter
from dataclasses import replace
from functools import cached_property
from itertools import cycle
from types import MappingProxyType
from typing import Any, assert_never

from werkzeug.datastructures import MultiDict
from wtforms import BooleanField, Field, FieldList, FormField

from referee.base.cleaning import caseless
from referee.base.errors import RefereeError
from referee.base.limits import MAX_CONTRACTS, MAX_EXTRAS, MAX_NOTES
from referee.cards.card import JOKER, RANKS
from referee.rules import kinds
from referee.rules.contracts import Contract
from referee.rules.counting import SCHEMES, Scheme
from referee.rules.rule_set import PER_CONTRACT, SETTINGS, Rules, Section
from referee.rules.unplayable import Flaw, flaws
from referee.web.forms import rule_advice
from referee.web.forms.fields import ListsForm, complain, posted_data
from referee.web.forms.rule_advice import Advice
from referee.web.forms.rule_rows import ContractRow, ExtraRow, NoteRow
from referee.web.forms.setting_fields import PointsForm, cost_field_name, plain_field, read_field

MOST_ROWS = {"contracts": MAX_CONTRACTS, "extras": MAX_EXTRAS, "notes": MAX_NOTES}
_FROM_THREES = (*RANKS[2:], *RANKS[:2])


def _field_name(key: str) -> str:
    # A field called "name" would hide the form's own name from scripts.
    return "title" if key == "name" else key


class RulesForm(ListsForm):
    """Once validated, `rules` is the rule set that the form describes. The plain fields are added below."""

    # One row more than the limit is read, so that too many is refused and not cut short.
    contracts = FieldList(FormField(ContractRow), min_entries=1, max_entries=MAX_CONTRACTS + 1)
    extras = FieldList(FormField(ExtraRow), max_entries=MAX_EXTRAS + 1)
    notes = FieldList(FormField(NoteRow), max_entries=MAX_NOTES + 1)
    points = FormField(PointsForm)
    keep_wilds = BooleanField("The ranks above stay wild too")

    rules: Rules

    def plain_fields(self, section: Section) -> list[Field]:
        return [self._field(key) for key in _PLAIN_SETTINGS if SETTINGS[key].section == section]

    def by_hand_fields(self) -> list[Field]:
        """The fields for the deal and buys that each contract may have of its own."""
        return [row[key] for row in self.contracts for key in PER_CONTRACT]

    def has_room(self, list_name: str) -> bool:
        return len(self[list_name].data) < MOST_ROWS[list_name]

    def sections_to_open(self, button: str) -> list[Section]:
        """Those with an error, and the one that this value of `row` has just changed."""
        return [one for one in Section if button.startswith(one.name.lower()) or self._is_faulty(one)]

    def _is_faulty(self, section: Section) -> bool:
        """Has anything that is shown in this section an error?"""
        fields = self.plain_fields(section)
        if section == Section.CONTRACTS:
            for row in self.contracts:
                fields += [field for field in row if field.short_name not in (*PER_CONTRACT, "wild")]
        elif section == Section.WILDS:
            fields += [row["wild"] for row in self.contracts]
        elif section == Section.DEAL:
            fields += self.by_hand_fields()
        subforms = {Section.POINTS: "points", Section.EXTRAS: "extras", Section.NOTES: "notes"}
        return any(field.errors for field in fields) or subforms.get(section) in self.errors

    def is_readable(self, section: Section) -> bool:
        return all(key in self._readable for key, setting in SETTINGS.items() if setting.section == section)

    @cached_property
    def draft(self) -> Rules:
        """The rules as they stand so far, unchecked. A setting that cannot be read has its default."""
        draft = Rules(**self._readable)
        if "contracts" in self._readable:
            return draft
        # The other settings still go by the contracts' numbers.
        rows = enumerate(self._rows("contracts"), start=1)
        return replace(draft, contracts=tuple(Contract((), number, row.melds.text) for number, row in rows))

    @cached_property
    def advice(self) -> list[Advice]:
        found = []
        for number, row in enumerate(self._rows("contracts"), start=1):
            if row.lacks_suits(self.draft.suited_runs):
                found.append(Advice(Section.CONTRACTS, f"contract-{number}", rule_advice.FLUSH_NEEDS_SUITS))
        for entry in self.extras:
            if entry.form.lacks_going_out:
                found.append(Advice(Section.EXTRAS, entry.id, rule_advice.TIMES_NEEDS_OUT))
        if self.draft.contracts and self.is_readable(Section.DEAL):
            found += rule_advice.advice_on(self.draft)
        return found

    @cached_property
    def idle(self) -> dict[str, str]:
        """The fields that make no difference as things stand, by id, each with when it does."""
        idle = rule_advice.idle_settings(self.draft)
        if not self._readable.keys() >= {"buys", "buy_cards"}:
            idle.pop("buys_per", None)
            idle.pop("buy_cards", None)
        if self.draft.wild <= {JOKER} or not any(row.wild.data in RANKS for row in self._rows("contracts")):
            idle["keep_wilds"] = "Only where a hand has a rank of its own:"
        for entry in self.extras:
            if entry.form.who.data == "anyone" and not entry.form.lacks_going_out:
                idle[entry.form.times.id] = "Only for whoever goes out:"
        return idle

    def place_of(self, row: ContractRow) -> str:
        """Where the advice on a contract goes. A blank row has no number, and gets none."""
        rows = self._rows("contracts")
        return f"contract-{rows.index(row) + 1}" if row in rows else ""

    @cached_property
    def _readable(self) -> dict[str, Any]:
        """The value of each setting that can be read."""
        values = {}
        for key in SETTINGS:
            try:
                values[key] = self._read_setting(key)
            except RefereeError:
                continue
        return values

    def start_from(self, scheme: Scheme) -> None:
        """Fill in the card values of a common scheme. Wild cards keep theirs."""
        kept = {JOKER, *self["wild"].data}
        for key, field in self.points.form.by_key().items():
            if key not in kept:
                field.data = str(scheme.points.get(key, ""))

    def climb_wilds(self) -> None:
        """Make 3s wild in the first hand, 4s in the second, and so on, in place of the usual ranks."""
        for row, rank in zip(self._rows("contracts"), cycle(_FROM_THREES)):
            row.wild.data = rank
        if not self.keep_wilds.data:
            self["wild"].data = [card for card in self["wild"].data if card == JOKER]

    def clear_wilds_by_hand(self) -> None:
        for row in self.contracts:
            row["wild"].data = ""

    def move_on_together(self) -> None:
        """Such games are nearly always won on points, so that changes too, as it does in rules.js."""
        self["progress"].data = "together"
        if self["winner"].data == "first-finisher":
            self["winner"].data = "lowest-total"

    def validate(self, extra_validators: Any = None) -> bool:
        """Check each field and, if they can all be read, that the rules as a whole can be played."""
        super().validate()
        for number, row in enumerate(self._rows("contracts"), start=1):
            row.check(number)
            if row.lacks_suits(self["suited_runs"].data):
                complain(row.melds, rule_advice.FLUSH_NEEDS_SUITS)
        self._check_lengths_of_lists()
        if self.errors:
            return False

        self.rules = Rules(**{key: self._read_setting(key) for key in SETTINGS})
        # One setting can make many contracts impossible, and the first is enough to say so.
        first_flaws: dict[str, Flaw] = {}
        for flaw in flaws(self.rules):
            first_flaws.setdefault(flaw.key, flaw)
        for flaw in first_flaws.values():
            self._complain_of(flaw)
        return not self.errors

    def _field(self, key: str) -> Field:
        return self[_field_name(key)]

    def _rows(self, list_name: str) -> list[Any]:
        """The rows of a list that are not blank."""
        return [entry.form for entry in getattr(self, list_name) if not entry.form.is_blank]

    def _check_lengths_of_lists(self) -> None:
        if not self._rows("contracts"):
            complain(self.contracts[0].form.melds, "A game needs at least one contract.")
        for list_name, most in MOST_ROWS.items():
            for row in self._rows(list_name)[most:]:
                first_field = row.melds if list_name == "contracts" else row.title
                complain(first_field, f"There is room for {most} of these at most. Remove one.")

    def _complain_of(self, flaw: Flaw) -> None:
        """Put a flaw of the rules as a whole beside the field where it can be mended."""
        rows = self._rows("contracts")
        if flaw.key == "extras":
            extras = self._rows("extras")
            names = [caseless(row.title.value) for row in extras]
            namesakes = [row for row in extras if names.count(caseless(row.title.value)) > 1]
            complain(namesakes[-1].title, flaw.message)
        elif flaw.contract and flaw.key == "contract":
            complain(rows[flaw.contract - 1].wild, rule_advice.NEEDS_TOGETHER)
        elif flaw.contract:
            complain(rows[flaw.contract - 1].melds, flaw.message)
        elif isinstance(getattr(self.rules, flaw.key), tuple) and not self.rules.together:
            first_filled = next(row[flaw.key] for row in rows if row[flaw.key].text)
            complain(first_filled, rule_advice.NEEDS_TOGETHER)
        else:
            complain(self._field(flaw.key), flaw.message)

    def _read_setting(self, key: str) -> Any:
        kind = SETTINGS[key].kind
        contracts = dict(enumerate(self._rows("contracts"), start=1))
        match kind:
            case kinds.Number() if kind.per_contract:
                return self._read_hand_by_hand(key)
            case kinds.Switch() | kinds.Choice() | kinds.Number() | kinds.Name() | kinds.Ranks():
                return read_field(self._field(key), key)
            case kinds.Points():
                return MappingProxyType(self.points.form.read())
            case kinds.Contracts():
                return tuple(row.read(number) for number, row in contracts.items())
            case kinds.ContractNumbers():
                return tuple(number for number, row in contracts.items() if row.at_once.data)
            case kinds.ForOneContract():
                kept = _kept_wilds(self._read_setting("wild"), self.keep_wilds.data)
                owns = {number: row.read_own(kept) for number, row in contracts.items()}
                return {number: own for number, own in owns.items() if own}
            case kinds.Extras() | kinds.Notes():
                return tuple(row.read() for row in self._rows(key))
            case _:
                assert_never(kind)

    def _read_hand_by_hand(self, key: str) -> Any:
        """A setting such as the deal: a value for each contract if they differ, or else just the one.

        A list that only repeats the usual value is kept, since that is how a file with such a list is shown.
        """
        usual = read_field(self[key], key)
        fields = [row[key] for row in self._rows("contracts")]
        values = tuple(field.read() if field.text else usual for field in fields)
        repeats_usual = set(values) == {usual} and all(field.text for field in fields)
        if len(set(values)) > 1 or (repeats_usual and self["progress"].data == "together"):
            return values
        return values[0] if values else usual


_PLAIN_SETTINGS: list[str] = []
for _key in SETTINGS:
    if _field := plain_field(_key):
        setattr(RulesForm, _field_name(_key), _field)
        _PLAIN_SETTINGS.append(_key)


def rules_form(rules: Rules) -> RulesForm:
    """The form as it was posted, after any change that `row` asks for, or else filled from `rules`."""
    formdata = posted_data()
    if formdata is None:
        return filled_from(rules)
    for list_name in MOST_ROWS:
        formdata = _rearrange(formdata, list_name)
    form = RulesForm(formdata)
    for at, scheme in enumerate(SCHEMES):
        if formdata.get("row") == f"points-{at}":
            form.start_from(scheme)
    match formdata.get("row"):
        case "wilds-climb":
            form.climb_wilds()
        case "wilds-clear":
            form.clear_wilds_by_hand()
        case "wilds-together" | "deal-together":
            form.move_on_together()
    return form


def filled_from(rules: Rules) -> RulesForm:
    data = {_field_name(key): getattr(rules, key) for key in _PLAIN_SETTINGS}
    own_wilds = [own["wild"] for own in rules.contract.values() if "wild" in own]
    has_usual_ranks = bool(rules.wild - {JOKER})
    data["keep_wilds"] = has_usual_ranks and bool(own_wilds) and all(rules.wild < own for own in own_wilds)
    kept = _kept_wilds(rules.wild, data["keep_wilds"])
    data["contracts"] = [ContractRow.data_for(contract, rules, kept) for contract in rules.contracts]
    data["extras"] = [ExtraRow.data_for(extra) for extra in rules.extras]
    data["notes"] = [NoteRow.data_for(note) for note in rules.notes]
    data["points"] = {cost_field_name(key): cost for key, cost in rules.points.items()}

    # Where a value differs from hand to hand, the commonest is shown as the usual one.
    for key in PER_CONTRACT:
        values = getattr(rules, key)
        if isinstance(values, tuple):
            usual, _ = Counter(values).most_common(1)[0]
            data[key] = usual
            for row, value in zip(data["contracts"], values, strict=True):
                row[key] = None if value == usual and len(set(values)) > 1 else value
    return RulesForm(data=data)


def _kept_wilds(usual: frozenset[str], keeps_ranks: bool) -> frozenset[str]:
    """The usual wilds that stay wild in a hand with a rank of its own."""
    return usual if keeps_ranks else usual & {JOKER}


def _rearrange(formdata: "MultiDict[str, str]", list_name: str) -> "MultiDict[str, str]":
    """The data with one list's rows numbered afresh, after what a `row` such as "contracts-up-3" asks for."""
    rearranged: MultiDict[str, str] = MultiDict()
    numbered: dict[int, dict[str, str]] = {}
    for key, value in formdata.items(multi=True):
        if in_list := re.fullmatch(rf"{list_name}-([0-9]{{1,3}})-([\w-]+)", key):
            number, field = in_list.groups()
            numbered.setdefault(int(number), {})[field] = value
        elif not key.startswith(f"{list_name}-"):
            rearranged.add(key, value)
    rows = [numbered[number] for number in sorted(numbered)]

    if asked := re.fullmatch(rf"{list_name}-(add|up|down|remove)-?([0-9]{{0,3}})", formdata.get("row", "")):
        change, number = asked.groups()
        _change_rows(rows, change, at=int(number or len(rows)))

    for at, row in enumerate(rows):
        for field, value in row.items():
            rearranged.add(f"{list_name}-{at}-{field}", value)
    return rearranged


def _change_rows(rows: list[dict[str, str]], change: str, at: int) -> None:
    """Add, remove or move a row. One that is moved stays unfolded, so that it can be moved again."""
    if change == "add":
        rows.append({"open": ""})
    elif at < len(rows):
        row = rows.pop(at) | {"open": "y"}
        if change == "up":
            rows.insert(max(0, at - 1), row)
        elif change == "down":
            rows.insert(at + 1, row)
