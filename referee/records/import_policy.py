"""What an import does: how it recognises a game that is here already, and what then happens to that game.

Everything is decided here, and nothing is read or written. store/imports.py does that.

Recognising a game
    A record and a stored game can be the same game only if they have the same setup, and share a label.
    A record's label is its id, or lacking one the time when it started. With neither, it must be the game
    as it stands or as it was imported. When both versions of a game are kept, the second gets the first
    one's id with a suffix, and a record may be either of them. So a record can have several matches. The
    closest pairs are made first, and no record or game is paired twice.

What happens to it
    If the record is                        Importing it
    no game that is here                    adds it
    the game as it stands, or once stood    changes nothing, so an undone hand never returns
    the game, played further                brings it up to date
    anything else                           asks the user to keep what is here, the file's, or both

    A game's note is replaced only if the user chooses the file's game, or is asked about the note itself.
    A deleted game is brought back by its own record, but never by a backup. A damaged game
    gives way to its record.
"""

import hashlib
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, IntEnum, auto
from itertools import product
from typing import Literal, NamedTuple

from referee.base.errors import RefereeError
from referee.game.events import Hand, Setup
from referee.game.log import Log, Restore, SetCaption
from referee.game.reports.summary import Summary, summary
from referee.game.state import Game
from referee.records.comparing import changes_to_match, count_shared, past_states, written_events
from referee.records.json_record import Record, write_record

Keep = Literal["here", "file", "both"]  # the user's answer about a game that has moved on in both places

_COPY_MARK = "--"  # in an id, what follows this tells the copies of one game apart
_NEAR = 8  # in a crowd of like games, how many on either side of a record it is compared with


class Fate(Enum):
    """What becomes of a record."""

    ADDED = auto()
    MENDED = auto()  # it is added in the place of a damaged game
    UPDATED = auto()
    RESTORED = auto()  # its game had been deleted, and is back
    KNOWN = auto()
    KEPT = auto()  # the user chose the game as it is here
    DELETED = auto()  # its game has been deleted, and stays so


@dataclass(frozen=True)
class Clash:
    """A game that differs between here and the file, in a way that only the user can settle."""

    log: Log
    record: Record
    has_moved_on: bool  # in both places; otherwise only its caption differs

    @property
    def key(self) -> str:
        """A mark of both versions, so that an answer is never applied to any but those that were shown."""
        both = f"{self.log.id} {self.log.version} {write_record(self.record)}"
        return hashlib.sha256(both.encode()).hexdigest()[:16]


Choose = Callable[[Clash], Keep | None]  # gives the user's answer, or None if they have not given one


class Unsettled(RefereeError):
    """The user must say what to keep. `clashes` has those that are answered too."""

    def __init__(self, clashes: list[Clash]) -> None:
        super().__init__("A game differs between here and the file, so nothing was changed.")
        self.clashes = clashes


def keeping(answer: Keep | None = None, by_game: Mapping[int, Keep] | None = None) -> Choose:
    """Answer for some games by their ids, and give `answer` for the rest. A caption here stays by default."""

    def choose(clash: Clash) -> Keep | None:
        chosen = (by_game or {}).get(clash.log.id, answer)
        return chosen if chosen or clash.has_moved_on else "here"

    return choose


class Identity(NamedTuple):
    """What is known of a stored game before it is read."""

    id: int
    version: int
    lasting_id: str | None
    started: str
    imported: int | None  # how many events it came with, if it was imported
    summary: Summary | None  # needed only for a record with no id or date


@dataclass(frozen=True, eq=False)
class StoredGame:
    identity: Identity
    log: Log


class Plan(NamedTuple):
    record: Record
    fate: Fate
    before: Log | None = None  # the stored game that the record matches
    after: Log | None = None  # that game as it is to be, if it changes
    clash: Clash | None = None  # what the user had to be asked, if anything
    answer: Keep | None = None


class Label(NamedTuple):
    kind: Literal["family", "started", "imported", "summary"]
    value: Hashable


class _Relation(IntEnum):
    """How a record stands to a stored game, the closest first."""

    KNOWN = auto()  # it is the game as it stands, or as it once stood
    AHEAD = auto()  # it was played further elsewhere, and not here
    APART = auto()  # anything else, which only the user can settle


class _Match(NamedTuple):
    log: Log
    relation: _Relation
    distance: int  # how many events are in only one of the game and the record


def batches(ids: Sequence[str | None]) -> list[list[int]]:
    """Split a backup's games, which have these ids, into batches that can each be planned alone.

    A batch is the places of one game and its copies. A record with no id could be any game, so then all
    must be planned together. The app itself never writes such a backup.
    """
    families: dict[Label, list[int]] = defaultdict(list)
    for place, id_ in enumerate(ids):
        if id_ is None:
            return [list(range(len(ids)))]
        families[_family_label(id_)].append(place)
    return list(families.values())


class Planner:
    """Decides the import of one batch of records. A record is known by its place among them, from 0."""

    def __init__(self, records: Sequence[Record], is_backup: bool, choose: Choose) -> None:
        self._records = records
        self._is_backup = is_backup
        self._choose = choose
        self._ids = {record.id for record in records if record.id}
        self.labels: set[Label] = set()  # only a game with one of these need be read
        self._places: dict[tuple[Label, Setup], list[int]] = defaultdict(list)
        for place, record in enumerate(records):
            for label in _labels_of_record(record):
                self.labels.add(label)
                self._places[label, record.game.setup].append(place)

    def has_replacement_for(self, damaged: Identity) -> bool:
        """A damaged game cannot be compared, so only its very id or its start will do."""
        return damaged.lasting_id in self._ids or Label("started", damaged.started) in self.labels

    def plan(self, stored: Sequence[StoredGame], now: str) -> list[Plan]:
        """Return a plan for each record, in order. One with a clash and no answer must not be carried out."""
        matches = self._pair_off(stored)
        plans = []
        for place, record in enumerate(self._records):
            match = matches.get(place)
            if match is None:
                plans.append(Plan(record, Fate.ADDED))
            elif match.log.deleted and self._is_backup:
                plans.append(Plan(record, Fate.DELETED, match.log))
            else:
                plans.append(_plan_for_match(record, match, self._choose, now))
        return plans

    def _pair_off(self, stored: Sequence[StoredGame]) -> dict[int, _Match]:
        """Return the match of each record that has one, by its place. The closest pairs are made first."""
        possible = []
        for place, game in set(self._pairs_to_compare(stored)):
            match = _compare(self._records[place], game)
            if match:
                closeness = (match.relation, match.distance, place, match.log.id)
                possible.append((closeness, place, match))

        matches: dict[int, _Match] = {}
        paired_ids = set()
        for _, place, match in sorted(possible):
            if place not in matches and match.log.id not in paired_ids:
                matches[place] = match
                paired_ids.add(match.log.id)
        return matches

    def _pairs_to_compare(self, stored: Sequence[StoredGame]) -> Iterator[tuple[int, StoredGame]]:
        """Yield a record's place with each game that has its setup and one of its labels."""
        alike: dict[tuple[Label, Setup], list[StoredGame]] = defaultdict(list)
        for game in stored:
            for label in labels_of_game(game.identity):
                if label in self.labels:
                    alike[label, game.log.game.setup].append(game)
        for (label, setup), games in alike.items():
            places = self._places.get((label, setup), [])
            if len(places) * len(games) <= _NEAR * _NEAR:
                yield from product(places, games)
            else:
                yield from self._near_pairs(places, games)

    def _near_pairs(self, places: list[int], games: list[StoredGame]) -> Iterator[tuple[int, StoredGame]]:
        """Yield each record's place with only those games whose events begin most like its own.

        Years of results typed up without dates all look alike, and comparing every pair would take minutes.
        Sorting by their events puts the games that begin alike side by side. Records that are identical
        each look one game further along, so that they do not all want the same few.
        """
        keys = {game: _sort_key(game.log.game) for game in games}
        games = sorted(games, key=keys.__getitem__)
        twins_seen = Counter[str]()
        for place in places:
            key = _sort_key(self._records[place].game)
            middle = bisect_left(games, key, key=keys.__getitem__) + twins_seen[key]
            twins_seen[key] += 1
            for game in games[max(0, middle - _NEAR) : middle + _NEAR]:
                yield place, game


def _sort_key(game: Game) -> str:
    return "".join(str(event) for event in written_events(game))


# Recognising a game


def _labels_of_record(record: Record) -> list[Label]:
    if record.id:
        return [_family_label(record.id)]
    if record.started:
        return [Label("started", record.started)]
    return [Label("imported", len(record.game.events)), Label("summary", summary(record.game))]


def labels_of_game(game: Identity) -> list[Label]:
    labels = [
        Label("started", game.started),
        Label("imported", game.imported),
        Label("summary", game.summary),
    ]
    if game.lasting_id:
        labels.append(_family_label(game.lasting_id))
    return labels


def _family_label(id_: str) -> Label:
    return Label("family", _family(id_).rstrip("-"))  # a long id may have been cut just after a hyphen


def _family(id_: str) -> str:
    """Return the part of an id that all copies of a game share, cut short to leave room for a suffix."""
    return id_.partition(_COPY_MARK)[0][:50]


def id_for_copy(id_: str, code: str) -> str:
    """Return the id of a game that is kept beside the one with `id_`. `code` has 12 characters at most."""
    return f"{_family(id_)}{_COPY_MARK}{code}"


def _compare(record: Record, game: StoredGame) -> _Match | None:
    """Compare a record with a game that shares its setup and a label. Return None if they are two games."""
    log = game.log
    shared = count_shared(log.game, record.game)
    distance = len(log.game.events) + len(record.game.events) - 2 * shared
    relation = _Relation.KNOWN if distance == 0 else _relation(record, log, shared)

    if record.id:
        is_same_game = True
    elif record.started:
        # People date a game by its day or its minute, which two games could share. The app is more exact.
        is_exact_time = not record.started.endswith(":00.000+00:00")
        shares_a_hand = any(isinstance(event, Hand) for event in record.game.events[:shared])
        is_same_game = is_exact_time or shares_a_hand or relation is not _Relation.APART
    else:
        is_as_imported = relation is _Relation.KNOWN and game.identity.imported == len(record.game.events)
        is_same_game = distance == 0 or is_as_imported
    return _Match(log, relation, distance) if is_same_game else None


def _relation(record: Record, log: Log, shared: int) -> _Relation:
    """Tell how a record stands to a game whose events differ from its own after the first `shared`."""
    states = list(past_states(log, record.game))
    for state in states:
        # If the record has undone more than the game then had, it went back there by an undo elsewhere.
        if state.events == state.shared == len(record.game.events) and record.undone <= state.undone:
            return _Relation.KNOWN

    has_moved_on_here = shared < len(log.game.events) or log.draft is not None
    has_event_undone_here = any(state.shared > shared for state in states)
    predates_an_undo_elsewhere = record.id is not None and record.undone < log.undone_elsewhere
    if has_moved_on_here or has_event_undone_here or predates_an_undo_elsewhere:
        return _Relation.APART
    return _Relation.AHEAD


# What happens to it


def _plan_for_match(record: Record, match: _Match, choose: Choose, now: str) -> Plan:
    log = match.log
    has_moved_on = match.relation is _Relation.APART
    has_new_caption = _has_new_caption(record, log)
    clash = answer = None
    if has_moved_on or (has_new_caption and log.caption):
        clash = Clash(log, record, has_moved_on)
        answer = choose(clash)

    fate = Fate.KNOWN
    if log.deleted:
        log = log.with_changes([Restore()])
        fate = Fate.RESTORED
    if has_moved_on and answer != "file":
        fate = Fate.ADDED if answer == "both" else Fate.KEPT
    else:
        if match.relation is not _Relation.KNOWN:
            log = _bring_up_to_date(log, record, now)
            fate = Fate.UPDATED
        if has_new_caption and (answer == "file" or not log.caption):
            log = log.with_changes([SetCaption(record.caption)])
            fate = Fate.UPDATED
    return Plan(record, fate, match.log, None if log is match.log else log, clash, answer)


def _bring_up_to_date(log: Log, record: Record, now: str) -> Log:
    """Give the game the record's events, each as an action of its own, so that Undo takes one at a time."""
    log = log.with_changes(changes_to_match(log, record.game), one_action=False)
    undos_not_seen_here = max(0, record.undone - log.undone)
    return replace(
        log, played=record.played or now, undone_elsewhere=log.undone_elsewhere + undos_not_seen_here
    )


def _has_new_caption(record: Record, log: Log) -> bool:
    """A caption that the game has had before is not new, so one that was changed or removed never returns."""
    return bool(record.caption) and all(entry.change != SetCaption(record.caption) for entry in log.entries)
