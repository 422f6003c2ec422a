"""Which stored game each record in a file is of."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

from sqlite_utils import Database

from referee.game.events import Hand, Setup
from referee.game.log import Log
from referee.game.reports.summary import summary
from referee.records.json_record import Record, write_events
from referee.records.merging import Relation, distance, relation, shared_events
from referee.store import tables
from referee.store.bodies import dump_summary
from referee.store.game_rows import DamagedGame
from referee.store.games import Games

COPY = "--"  # a game that is kept beside another takes its id, then this, then something of its own
_NEAR = 8  # games to compare with on either side, where many could be the record's
Label = tuple[str, object]  # a record can be only of a game that shares one with it


class Match(NamedTuple):
    log: Log
    related: Relation
    distance: int


def family(id_: str) -> str:
    return id_.partition(COPY)[0][:50]


class Matcher:
    """It remembers its work, so asking again costs little but for the games that have changed meanwhile."""

    def __init__(self, games: Games, records: Sequence[Record]) -> None:
        self._games, self._records = games, records
        self._wanted: dict[Label, dict[Setup, list[int]]] = defaultdict(lambda: defaultdict(list))
        for number, record in enumerate(records):
            for label in _labels_of_record(record):
                self._wanted[label][record.game.setup].append(number)
        self._logs: dict[int, Log] = {}
        self._stories: dict[int | Log, str] = {}
        self._matches: dict[tuple[int, Log], Match | None] = {}
        self.replaced: list[int] = []  # damaged games whose place a record takes

    def pairs(self, db: Database) -> dict[int, Match]:
        """By each record's place in the file. The closest pairs are made first."""
        alike: dict[tuple[Label, Setup], list[Log]] = defaultdict(list)
        imported: dict[int, int | None] = {}
        for row, labels, log in self._stored(db):
            imported[log.id] = row["imported"]
            for label in labels:
                alike[label, log.game.setup].append(log)
        found = [
            (number, match)
            for (label, setup), logs in alike.items()
            for number, log in self._to_compare(self._wanted[label].get(setup, []), logs)
            if (match := self._match(number, log, imported[log.id]))
        ]
        found.sort(key=lambda one: (one[1].related.value, one[1].distance, one[0], one[1].log.id))
        pairs, taken = dict[int, Match](), set[int]()
        for number, match in found:
            if number not in pairs and match.log.id not in taken:
                pairs[number] = match
                taken.add(match.log.id)
        return pairs

    def _stored(self, db: Database) -> Iterator[tuple[dict[str, Any], list[Label], Log]]:
        self.replaced = []
        ids = {record.id for record in self._records if record.id}
        for row in tables.read_identities(db):
            if not (labels := [label for label in _labels_of_row(row) if label in self._wanted]):
                continue
            try:
                if row["id"] not in self._logs or self._logs[row["id"]].version != row["version"]:
                    self._logs[row["id"]] = self._games.read(db, row["id"])
            except DamagedGame:
                if row["lasting_id"] in ids or ("started", row["started"]) in labels:
                    self.replaced.append(row["id"])
            else:
                yield row, labels, self._logs[row["id"]]

    def _to_compare(self, numbers: list[int], logs: list[Log]) -> Iterator[tuple[int, Log]]:
        """Every pair or, in a crowd, those that are near when sorted by their events. Twins take turns."""
        if len(numbers) * len(logs) <= _NEAR * _NEAR:
            yield from product(numbers, logs)
            return
        places: dict[int | Log, tuple[str, int]] = {}
        for side in (numbers, logs):
            twins: Counter[str] = Counter()
            for one in side:
                twins[story := self._story(one)] += 1
                places[one] = story, twins[story]
        line = sorted(places, key=places.__getitem__)
        for at, number in enumerate(line):
            if isinstance(number, int):
                near = line[max(0, at - _NEAR) : at + _NEAR + 1]
                yield from ((number, log) for log in near if isinstance(log, Log))

    def _story(self, one: int | Log) -> str:
        if one not in self._stories:
            game = (one if isinstance(one, Log) else self._records[one]).game
            self._stories[one] = "".join(map(str, write_events(game.setup, game.events)))
        return self._stories[one]

    def _match(self, number: int, log: Log, imported: int | None) -> Match | None:
        if (number, log) not in self._matches:
            record = self._records[number]
            related = relation(log, record)
            is_same = record.id or _is_same_game(log, imported, record, related)
            self._matches[number, log] = Match(log, related, distance(log, record)) if is_same else None
        return self._matches[number, log]


def _labels_of_record(record: Record) -> list[Label]:
    if record.id:
        return [_family_label(record.id)]
    if record.started:
        return [("started", record.started)]
    return [("imported", len(record.game.events)), ("summary", dump_summary(summary(record.game)))]


def _labels_of_row(row: dict[str, Any]) -> list[Label]:
    labels: list[Label] = [(column, row[column]) for column in ("started", "imported", "summary")]
    return [*labels, _family_label(row["lasting_id"])] if row["lasting_id"] else labels


def _family_label(id_: str) -> Label:
    return "family", family(id_).rstrip("-")  # a long id may have been cut at a hyphen


def _is_same_game(log: Log, imported: int | None, record: Record, related: Relation) -> bool:
    """A record with no id goes by its start, or with none, by being the game as it stands or as it came."""
    events, shared = record.game.events, shared_events(log, record)
    if not record.started:
        return related is Relation.KNOWN and (
            imported == len(events) or shared == len(events) == len(log.game.events)
        )
    # People date a game by its day or its minute, which two games could share. The app is more exact.
    exact = not record.started.endswith(":00.000+00:00")
    return related is not Relation.APART or exact or any(isinstance(event, Hand) for event in events[:shared])
