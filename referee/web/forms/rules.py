"""The house rules form. Its fields come from the settings' own declarations."""

import re
from collections import Counter
from contextlib import suppress
from functools import reduce
from types import MappingProxyType
from typing import Any, assert_never

from werkzeug.datastructures import MultiDict
from wtforms import Field, FieldList, FormField

from referee.base.cleaning import caseless
from referee.base.errors import RefereeError
from referee.base.limits import MAX_CONTRACTS, MAX_EXTRAS, MAX_NOTES
from referee.cards.card import JOKER
from referee.rules import kinds
from referee.rules.counting import SCHEMES, Scheme
from referee.rules.rule_set import PER_CONTRACT, SETTINGS, Rules, Section
from referee.rules.unplayable import Flaw, flaws
from referee.web.forms.fields import RowsForm, complain, sent
from referee.web.forms.rule_rows import ContractRow, ExtraRow, NoteRow
from referee.web.forms.setting_fields import PointsForm, field_name, plain_field, read_field

MOST_ROWS = {"contracts": MAX_CONTRACTS, "extras": MAX_EXTRAS, "notes": MAX_NOTES}
_RENAMED = {"name": "title"}  # a field called "name" would hide the form's own name from scripts
_PLAIN = {key: field for key in SETTINGS if (field := plain_field(key))}
_NOT_TOGETHER = f"That needs “Everyone together”, under “{Section.WINNING}”."


class RulesForm(RowsForm):
    """Once validated, `rules` is the rule set that it describes."""

    # One row more than the limit is read, so that too many is refused and not cut short.
    contracts = FieldList(FormField(ContractRow), min_entries=1, max_entries=MAX_CONTRACTS + 1)
    extras = FieldList(FormField(ExtraRow), max_entries=MAX_EXTRAS + 1)
    notes = FieldList(FormField(NoteRow), max_entries=MAX_NOTES + 1)
    points = FormField(PointsForm)
    rules: Rules

    def plain_fields(self, section: Section) -> list[Field]:
        return [self._field(key) for key in _PLAIN if SETTINGS[key].section == section]

    def by_hand_fields(self) -> list[Field]:
        """The deal and buys that each contract may have of its own."""
        return [row[key] for row in self.contracts for key in PER_CONTRACT]

    def has_room(self, rows: str) -> bool:
        return len(self[rows].data) < MOST_ROWS[rows]

    def is_faulty(self, section: Section) -> bool:
        fields = self.plain_fields(section)
        if section == Section.CONTRACTS:
            fields += [one for row in self.contracts for one in row if one.short_name not in PER_CONTRACT]
        elif section == Section.DEAL:
            fields += self.by_hand_fields()
        lists = {Section.POINTS: "points", Section.EXTRAS: "extras", Section.NOTES: "notes"}
        return any(field.errors for field in fields) or lists.get(section) in self.errors

    def draft(self, section: Section) -> Rules | None:
        """Rules that have just this section's settings, if those can be read as they stand."""
        with suppress(RefereeError):
            return self._read([key for key, setting in SETTINGS.items() if setting.section == section])
        return None

    def start_from(self, scheme: Scheme) -> None:
        """Wild cards keep their values."""
        kept = {JOKER, *self["wild"].data}
        for key, field in self.points.form.by_key().items():
            if key not in kept:
                field.data = str(scheme.points.get(key, ""))

    def validate(self, extra_validators: Any = None) -> bool:
        super().validate()
        for number, row in enumerate(self._rows("contracts"), 1):
            row.check(number)
        self._check_counts()
        if not self.errors:
            self.rules = self._read(list(SETTINGS))
            # One setting can make many contracts impossible, and the first is enough to say so.
            for flaw in {flaw.key: flaw for flaw in reversed([*flaws(self.rules)])}.values():
                self._show(flaw)
        return not self.errors

    def _field(self, key: str) -> Field:
        return self[_RENAMED.get(key, key)]

    def _rows(self, name: str) -> list[Any]:
        return [entry.form for entry in getattr(self, name) if not entry.form.blank]

    def _check_counts(self) -> None:
        if not self._rows("contracts"):
            complain(self.contracts[0].form.melds, "A game needs at least one contract.")
        for name, most in MOST_ROWS.items():
            for row in self._rows(name)[most:]:
                first = row.melds if name == "contracts" else row.title
                complain(first, f"There is room for {most} of these at most. Remove one.")

    def _show(self, flaw: Flaw) -> None:
        rows = self._rows("contracts")
        if flaw.key == "extras":
            extras = self._rows("extras")
            names = [caseless(row.title.value) for row in extras]
            complain([r for r in extras if names.count(caseless(r.title.value)) > 1][-1].title, flaw.message)
        elif flaw.contract and flaw.key == "contract":
            complain(rows[flaw.contract - 1].wild, f"These wilds are for one hand. {_NOT_TOGETHER}")
        elif flaw.contract:
            complain(rows[flaw.contract - 1].melds, flaw.message)
        elif isinstance(getattr(self.rules, flaw.key), tuple) and not self.rules.together:
            first = next(row[flaw.key] for row in rows if row[flaw.key].text)
            complain(first, f"This differs from hand to hand. {_NOT_TOGETHER}")
        else:
            complain(self._field(flaw.key), flaw.message)

    def _read(self, keys: list[str]) -> Rules:
        return Rules(**{key: self._value(key) for key in keys})

    def _value(self, key: str) -> Any:
        rows = dict(enumerate(self._rows("contracts"), 1))
        match kind := SETTINGS[key].kind:
            case kinds.Number() if kind.per_contract:
                usual = read_field(self[key], key)
                each = tuple(row[key].read() if row[key].text else usual for row in rows.values()) or (usual,)
                return each if len(set(each)) > 1 else each[0]
            case kinds.Switch() | kinds.Choice() | kinds.Number() | kinds.Name() | kinds.Ranks():
                return read_field(self._field(key), key)
            case kinds.Points():
                return MappingProxyType(self.points.form.read())
            case kinds.Contracts():
                return tuple(row.read(number) for number, row in rows.items())
            case kinds.ContractNumbers():
                return tuple(number for number, row in rows.items() if row.at_once.data)
            case kinds.ForOneContract():
                return {number: own for number, row in rows.items() if (own := row.read_own())}
            case kinds.Extras() | kinds.Notes():
                return tuple(row.read() for row in self._rows(key))
            case _:
                assert_never(kind)


for _key, _field in _PLAIN.items():
    setattr(RulesForm, _RENAMED.get(_key, _key), _field)


def rules_form(rules: Rules) -> RulesForm:
    """The form as it was sent, after any change that `row` asks for; otherwise, filled from `rules`."""
    if (formdata := sent()) is None:
        return filled_from(rules)
    form = RulesForm(reduce(rearranged, MOST_ROWS, formdata))
    for at, scheme in enumerate(SCHEMES):
        if formdata.get("row") == f"points-{at}":
            form.start_from(scheme)
    return form


def filled_from(rules: Rules) -> RulesForm:
    data = {_RENAMED.get(key, key): getattr(rules, key) for key in _PLAIN}
    rows = [ContractRow.data_for(contract, rules) for contract in rules.contracts]
    for key in PER_CONTRACT:
        if isinstance(each := data[key], tuple):
            data[key] = Counter(each).most_common(1)[0][0]
            for row, value in zip(rows, each, strict=True):
                row[key] = None if value == data[key] else value
    data["contracts"] = rows
    data["extras"] = [*map(ExtraRow.data_for, rules.extras)]
    data["notes"] = [*map(NoteRow.data_for, rules.notes)]
    data["points"] = {field_name(key): cost for key, cost in rules.points.items()}
    return RulesForm(data=data)


def rearranged(formdata: "MultiDict[str, str]", name: str) -> "MultiDict[str, str]":
    """Number the rows of one list afresh, and do what a `row` such as "contracts-up-3" asks of it."""
    others: MultiDict[str, str] = MultiDict()
    numbered: dict[int, dict[str, str]] = {}
    for key, value in formdata.items(multi=True):
        if found := re.fullmatch(rf"{name}-([0-9]{{1,3}})-([\w-]+)", key):
            numbered.setdefault(int(found[1]), {})[found[2]] = value
        elif not key.startswith(f"{name}-"):
            others.add(key, value)
    rows = [numbered[at] for at in sorted(numbered)]
    if asked := re.fullmatch(rf"{name}-(add|up|down|remove)-?([0-9]{{0,3}})", formdata.get("row", "")):
        _change(rows, asked[1], int(asked[2] or len(rows)))
    others.update({f"{name}-{at}-{key}": value for at, row in enumerate(rows) for key, value in row.items()})
    return others


def _change(rows: list[dict[str, str]], action: str, at: int) -> None:
    if action == "add":
        rows.append({"open": ""})
    elif at < len(rows):
        row = rows.pop(at)
        if action != "remove":
            rows.insert(max(0, at - 1) if action == "up" else at + 1, row | {"open": "y"})
