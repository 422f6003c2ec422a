"""Import a record or a backup, in one transaction, as records/import_policy.py decides.

Reading and comparing many games is slow, and no table can save while the write lock is held. So the import
is worked out first, without the lock, a game at a time, and only the rows to be written are kept. Under the
lock it checks that the stored games which it read are still as they were, and writes. If one has changed in
between, which is rare, its part of the import is worked out afresh.
"""

import secrets
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlite_utils import Database

from referee.game.reports.summary import Summary
from referee.records.everything import Everything
from referee.records.import_policy import (
    Choose,
    Clash,
    Fate,
    Identity,
    Keep,
    Label,
    Planner,
    StoredGame,
    Unsettled,
    batches,
    id_for_copy,
    keeping,
    labels_of_game,
)
from referee.records.imported_rules import rule_sets_to_add
from referee.records.json_record import Record
from referee.store import game_rows, lists, rule_sets, tables
from referee.store.database import now
from referee.store.game_rows import UNREADABLE, GameRows
from referee.store.games import Games


@dataclass
class Imported:
    ids: list[int] = field(default_factory=list)  # of each record's game, unless that stays deleted
    fates: Counter[Fate] = field(default_factory=Counter)
    rule_sets: list[str] = field(default_factory=list)  # the names of those added
    captions_not_taken: dict[int, str] = field(default_factory=dict)  # the file's, by the id of the game


class _Write(NamedTuple):
    """What is to be done about one record."""

    place: int  # in the file
    fate: Fate
    game_id: int | None  # of the stored game that it matches
    update: GameRows | None  # to that game
    new_game: GameRows | None
    clash: Clash | None
    answer: Keep | None


class _Work(NamedTuple):
    """One batch of records, worked out."""

    places: list[int]
    labels: set[Label]
    candidates: list[Identity]  # the stored games with those labels, as they were when they were read
    replaced_ids: list[int]  # damaged games whose place a record takes
    writes: list[_Write]


class _Catalogue:
    """The stored games, each with its present version, by the labels that a record could know them by."""

    def __init__(self, db: Database, with_summaries: bool) -> None:
        summaries: dict[int, Summary] = {}
        if with_summaries:
            summaries = {game.id: game.summary for game in lists.read_listed(db, "all")}
            summaries |= {game.id: game.summary for game in lists.read_listed(db, "deleted")}
        self._games: dict[Label, list[Identity]] = defaultdict(list)
        for row in tables.read_identities(db):
            identity = Identity(**row, summary=summaries.get(row["id"]))
            for label in labels_of_game(identity):
                self._games[label].append(identity)

    def find(self, labels: set[Label]) -> list[Identity]:
        by_id = {game.id: game for label in labels for game in self._games.get(label, ())}
        return [by_id[id_] for id_ in sorted(by_id)]


def import_file(games: Games, file: Record | Everything, choose: Choose | None = None) -> Imported:
    """Import all of a file, or none of it. Importing the same file again changes nothing.

    `choose` settles the games that differ between here and the file. If it leaves any, Unsettled is raised.
    """
    choose = choose or keeping()
    ids = file.ids if isinstance(file, Everything) else [file.id]
    needs_summaries = None in ids
    games.rebuild_summaries()
    with games.store.reading() as db:
        catalogue = _Catalogue(db, needs_summaries)
        works = [_work_out(db, catalogue, file, places, choose) for places in batches(ids)]
    _refuse_if_unsettled(works)

    with games.store.writing() as db:
        catalogue = _Catalogue(db, needs_summaries)
        for at, work in enumerate(works):
            if catalogue.find(work.labels) != work.candidates:
                works[at] = _work_out(db, catalogue, file, work.places, choose)
        _refuse_if_unsettled(works)
        imported = _write(db, works)
        if isinstance(file, Everything):
            for rules in rule_sets_to_add(file.rule_sets, rule_sets.read_all(db)):
                rule_sets.add(db, rules)
                imported.rule_sets.append(rules.name)
    return imported


def _work_out(
    db: Database, catalogue: _Catalogue, file: Record | Everything, places: list[int], choose: Choose
) -> _Work:
    """Plan the import of the records at these places in the file, and make their rows.

    Stored games are read from the disk, and not taken from those in memory, which could hide damage that the
    import would mend.
    """
    if isinstance(file, Everything):
        planner = Planner([file.record(place) for place in places], is_backup=True, choose=choose)
    else:
        planner = Planner([file], is_backup=False, choose=choose)
    candidates = catalogue.find(planner.labels)
    stored = []
    replaced_ids = []
    for identity in candidates:
        try:
            stored.append(StoredGame(identity, game_rows.read_log(db, identity.id)))
        except UNREADABLE:
            if planner.has_replacement_for(identity):
                replaced_ids.append(identity.id)

    replaced_lasting_ids = {game.lasting_id for game in candidates if game.id in replaced_ids} - {None}
    ids_in_use = {game.log.lasting_id for game in stored}
    writes = []
    for place, plan in zip(places, planner.plan(stored, now()), strict=True):
        update = new_game = None
        if plan.before and plan.after:
            update = game_rows.rows_for_update(plan.before, plan.after)
        if plan.fate is Fate.ADDED:
            new_game = _rows_for_record(plan.record, ids_in_use)
        game_id = plan.before.id if plan.before else None
        is_mending = new_game and plan.record.id in replaced_lasting_ids
        writes.append(
            _Write(
                place,
                Fate.MENDED if is_mending else plan.fate,
                game_id,
                update,
                new_game,
                plan.clash,
                plan.answer,
            )
        )
    return _Work(places, planner.labels, candidates, replaced_ids, writes)


def _refuse_if_unsettled(works: list[_Work]) -> None:
    answers = [(write.clash, write.answer) for work in works for write in work.writes if write.clash]
    if any(answer is None for _, answer in answers):
        raise Unsettled([clash for clash, _ in answers])


def _rows_for_record(record: Record, ids_in_use: set[str]) -> GameRows:
    lasting_id = record.id
    if record.id and record.id in ids_in_use:
        lasting_id = id_for_copy(record.id, secrets.token_hex(4))
    played = record.played or record.started or now()
    return game_rows.rows_for_new_game(
        record.game,
        started=record.started or played,
        played=played,
        lasting_id=lasting_id,
        imported=len(record.game.events),
        undone_elsewhere=record.undone,
        caption=record.caption,
    )


def _write(db: Database, works: list[_Work]) -> Imported:
    for work in works:
        for id_ in work.replaced_ids:
            game_rows.shelve(db, id_)
    imported = Imported()
    for write in sorted((write for work in works for write in work.writes), key=lambda write: write.place):
        imported.fates[write.fate] += 1
        if write.game_id and write.update:
            game_rows.update_rows(db, write.game_id, write.update)
        if write.new_game:
            imported.ids.append(game_rows.insert_rows(db, write.new_game))
        elif write.game_id and write.fate is not Fate.DELETED:
            imported.ids.append(write.game_id)
        if write.clash and not write.clash.has_moved_on and write.answer != "file":
            imported.captions_not_taken[write.clash.log.id] = write.clash.record.caption
    return imported
