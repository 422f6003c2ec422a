"""Read and write a backup, which holds a record of every game, and the saved rules."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from referee.base.english import quoted
from referee.base.errors import RefereeError
from referee.records.fields import Json, keys_of, read_rules, refuse_unknown
from referee.records.json_record import FORMAT, Record, record_from, verify_format, write_record
from referee.records.json_text import parse_json
from referee.rules.rule_set import Rules
from referee.rules.settings import settings_of

T = TypeVar("T")


@dataclass(frozen=True)
class Everything:
    games: Sequence[Record]
    rule_sets: Sequence[Rules]


def read_any(data: bytes) -> Record | Everything:
    """Read a file that is either one game's record or a backup."""
    file = keys_of(parse_json(data), "A record")
    is_everything = "games" in file and "events" not in file
    if not is_everything:
        return record_from(file)
    refuse_unknown(file, ("format", "games", "rule_sets"))
    verify_format(file)
    games = _read_list(file, "games", "Game", record_from)
    _refuse_repeated_ids(games)
    return Everything(games, _read_list(file, "rule_sets", "Rule set", read_rules))


def _read_list(file: Json, key: str, noun: str, read_item: Callable[[object], T]) -> list[T]:
    """Read each item of the list under `key`. An error begins with the item's place, as in "Game 2: "."""
    items = file.get(key, [])
    if not isinstance(items, list):
        raise RefereeError(f"“{key}” must be a list.")
    found = []
    for number, item in enumerate(items, 1):
        try:
            found.append(read_item(item))
        except RefereeError as error:
            raise RefereeError(f"{noun} {number}: {error}") from None
    return found


def _refuse_repeated_ids(games: Iterable[Record]) -> None:
    counts = Counter(record.id for record in games if record.id)
    if not counts:
        return
    id_, times = counts.most_common(1)[0]
    if times > 1:
        raise RefereeError(f"The file has {times} games with the id {quoted(id_)}.")


def write_everything(games: Iterable[Record], rule_sets: Iterable[Rules]) -> str:
    """Return the file as JSON, with a line for each rule set, and each record laid out as it is alone."""
    rules = ",\n".join(json.dumps(settings_of(one), ensure_ascii=False) for one in rule_sets)
    records = ",\n".join(write_record(record).rstrip() for record in games)
    return f'{{"format": {FORMAT}, "rule_sets": [\n{rules}\n], "games": [\n{records}\n]}}\n'
