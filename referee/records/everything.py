"""Read and write a backup of everything: a record of every game, and the saved rules."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from referee.base.english import quoted
from referee.base.errors import RefereeError
from referee.records.fields import Json, keys_of, read_rules, refuse_unknown
from referee.records.json_record import FORMAT, Record, read_id, record_from, verify_format, write_record
from referee.records.json_text import PackedRecord, parse_json
from referee.rules.rule_set import Rules
from referee.rules.settings import settings_of


@dataclass(frozen=True)
class Everything:
    """A backup. Its games are read and checked one at a time, so that they are never all in memory."""

    games: Sequence[PackedRecord]
    rule_sets: Sequence[Rules]
    left_out: str = ""  # what its file holds and this does not, in a sentence or two

    @property
    def ids(self) -> list[str | None]:
        return [read_id(game.id) for game in self.games]

    def record(self, place: int) -> Record:
        """Read the game at this place in the list, counted from 0, or refuse it."""
        try:
            return record_from(self.games[place].unpack())
        except RefereeError as error:
            raise RefereeError(f"Game {place + 1}: {error}") from None


def read_any(data: bytes) -> Record | Everything:
    """Read a file that is either one game's record or a backup."""
    file = keys_of(parse_json(data), "A record")
    is_everything = "games" in file and "events" not in file
    if not is_everything:
        return record_from(file)
    refuse_unknown(file, ("format", "games", "rule_sets"))
    verify_format(file)
    everything = Everything(
        [PackedRecord.of(game) for game in _list_at(file, "games")], _read_rule_sets(file)
    )
    for id_, times in Counter(everything.ids).items():
        if id_ and times > 1:
            raise RefereeError(f"The file has {times} games with the id {quoted(id_)}.")
    return everything


def _list_at(file: Json, key: str) -> list[object]:
    items = file.get(key, [])
    if not isinstance(items, list):
        raise RefereeError(f"“{key}” must be a list.")
    return items


def _read_rule_sets(file: Json) -> list[Rules]:
    found = []
    for number, item in enumerate(_list_at(file, "rule_sets"), 1):
        try:
            found.append(read_rules(item))
        except RefereeError as error:
            raise RefereeError(f"Rule set {number}: {error}") from None
    return found


def write_everything(games: Iterable[Record], rule_sets: Iterable[Rules]) -> str:
    """Return the file as JSON, with a line for each rule set, and each record laid out as it is alone."""
    rules = ",\n".join(json.dumps(settings_of(one), ensure_ascii=False) for one in rule_sets)
    records = ",\n".join(write_record(record).rstrip() for record in games)
    return f'{{"format": {FORMAT}, "rule_sets": [\n{rules}\n], "games": [\n{records}\n]}}\n'
