"""Import a record or a backup, in one transaction, as records/import_policy.py decides.

Reading and comparing many games is slow, and no table can save while the write lock is held. So the import
is worked out first, without the lock. Under the lock it only checks that the games which it read are still
as they were, and writes. If one has changed in between, which is rare, that game is read again and the whole
import is worked out afresh.
"""

import secrets
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlite_utils import Database

from referee.game.log import Log
from referee.game.reports.summary import Summary
from referee.records.everything import Everything
from referee.records.import_policy import (
    Fate,
    Identity,
    Keep,
    Plan,
    Planner,
    StoredGame,
    id_for_copy,
    rule_sets_to_add,
)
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


class _Write(NamedTuple):
    """The plan for one record, with the rows that carry it out."""

    plan: Plan
    update: GameRows | None  # to the stored game that it matches
    new_game: GameRows | None


class _Work(NamedTuple):
    replaced_ids: list[int]  # damaged games whose place a record takes
    writes: list[_Write]


def import_file(games: Games, file: Record | Everything, keep: Keep | None = None) -> Imported:
    """Import all of a file, or none of it. Importing the same file again changes nothing.

    `keep` settles the games that have moved on both here and in the file. Without it, they raise
    MovedOnInBoth.
    """
    planner = Planner(file, keep)
    games.rebuild_summaries()  # a record with no id or date is recognised by its summary
    logs: dict[Identity, Log] = {}
    with games.store.reading() as db:
        candidates = _find_candidates(db, planner)
        work = _work_out(db, planner, candidates, logs)

    with games.store.writing() as db:
        candidates_now = _find_candidates(db, planner)
        if candidates_now != candidates:
            work = _work_out(db, planner, candidates_now, logs)
        imported = _write(db, work)
        if isinstance(file, Everything):
            for rules in rule_sets_to_add(file.rule_sets, rule_sets.read_all(db)):
                rule_sets.add(db, rules)
                imported.rule_sets.append(rules.name)
    return imported


def _find_candidates(db: Database, planner: Planner) -> list[Identity]:
    """Return the stored games that the file's records could be, each with its present version."""
    summaries: dict[int, Summary] = {}
    if planner.needs_summaries:
        summaries = {game.id: game.summary for game in lists.read_listed(db, "all")}
        summaries |= {game.id: game.summary for game in lists.read_listed(db, "deleted")}
    identities = (Identity(**row, summary=summaries.get(row["id"])) for row in tables.read_identities(db))
    return [identity for identity in identities if planner.can_match(identity)]


def _work_out(db: Database, planner: Planner, candidates: list[Identity], logs: dict[Identity, Log]) -> _Work:
    """Plan the import, and make its rows. The games that are read are added to `logs`, and read only once.

    They are read from the disk, and not taken from the games in memory, which could hide damage that the
    import would mend.
    """
    stored = []
    replaced_ids = []
    for identity in candidates:
        try:
            if identity not in logs:
                logs[identity] = game_rows.read_log(db, identity.id)
            stored.append(StoredGame(identity, logs[identity]))
        except UNREADABLE:
            if planner.has_replacement_for(identity):
                replaced_ids.append(identity.id)

    ids_in_use = {game.log.lasting_id for game in stored}
    writes = []
    for plan in planner.plan(stored, now()):
        update = new_game = None
        if plan.before and plan.after:
            update = game_rows.rows_for_update(plan.before, plan.after)
        if plan.fate is Fate.ADDED:
            new_game = _rows_for_record(plan.record, ids_in_use)
        writes.append(_Write(plan, update, new_game))
    return _Work(replaced_ids, writes)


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


def _write(db: Database, work: _Work) -> Imported:
    for id_ in work.replaced_ids:
        game_rows.shelve(db, id_)
    imported = Imported()
    for plan, update, new_game in work.writes:
        imported.fates[plan.fate] += 1
        if plan.before and update:
            game_rows.update_rows(db, plan.before.id, update)
        if new_game:
            imported.ids.append(game_rows.insert_rows(db, new_game))
        elif plan.before and plan.fate is not Fate.DELETED:
            imported.ids.append(plan.before.id)
    return imported
