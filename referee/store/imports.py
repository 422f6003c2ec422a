"""Records into the store. An import is one transaction, and a second changes nothing."""

import secrets
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Literal

from sqlite_utils import Database

from referee.base.errors import RefereeError
from referee.game.log import Log, Restore, SetNote
from referee.records.everything import Everything
from referee.records.json_record import Record
from referee.records.merging import Relation, catch_up, has_new_note
from referee.store import rule_sets
from referee.store.database import now
from referee.store.game_rows import (
    GameRows,
    insert_rows,
    rows_for_new_game,
    rows_for_update,
    shelve,
    update_rows,
)
from referee.store.games import Games
from referee.store.matching import COPY, Match, Matcher, family
from referee.wording.of_imports import Fate

Keep = Literal["here", "file", "both"]


class MovedOnInBoth(RefereeError):
    def __init__(self, games: list[tuple[Log, Record]]) -> None:
        super().__init__("A game has moved on both here and in the file, so nothing was changed.")
        self.games = games


@dataclass
class Imported:
    ids: list[int] = field(default_factory=list)
    fates: Counter[Fate] = field(default_factory=Counter)
    rule_sets: list[str] = field(default_factory=list)  # the names of those added


@dataclass(frozen=True)
class _Plan:
    """What becomes of one record."""

    fate: Fate | None  # None if the user must choose
    log: Log | None = None  # the stored game that it is of
    after: Log | None = None  # as that game will be
    added: GameRows | None = None
    updated: GameRows | None = None


def import_file(games: Games, file: Record | Everything, keep: Keep | None = None) -> Imported:
    """A record asked for by itself brings back its deleted game. The file of everything never does."""
    everything = file if isinstance(file, Everything) else Everything([file], [])
    records = everything.games
    matcher = Matcher(Games(games.store), records)  # with its own memory, so that it reads what is on disk

    @cache
    def plan_for(number: int, match: Match | None) -> _Plan:
        if match and match.log.deleted and file is everything:
            return _Plan(Fate.DELETED, match.log)
        plan = _plan(records[number], match, keep)
        if plan.log and plan.after and plan.after is not plan.log:
            return replace(plan, updated=rows_for_update(plan.log, plan.after))
        return plan

    def plans(db: Database) -> list[_Plan]:
        pairs = matcher.pairs(db)
        found = [plan_for(number, pairs.get(number)) for number in range(len(records))]
        if unsettled := [
            (p.log, record) for p, record in zip(found, records, strict=True) if p.log and not p.fate
        ]:
            raise MovedOnInBoth(unsettled)
        return found

    with games.store.reading() as db:
        plans(db)  # the slow part, done while other tables can still save
    with games.store.writing() as db:
        done = _carry_out(db, records, plans(db), matcher.replaced)
        done.rule_sets = rule_sets.merge(db, everything.rule_sets)
    return done


def _plan(record: Record, match: Match | None, keep: Keep | None) -> _Plan:
    if not match:
        return _Plan(Fate.ADDED, added=_rows_of(record))
    log, related, _ = match
    after = log.after([Restore()]) if log.deleted else log
    if related is Relation.APART and not keep:
        return _Plan(None, after)
    if related is Relation.APART and keep == "both":
        return _Plan(Fate.ADDED, log, after, _rows_of(record))
    if related is Relation.APART and keep == "here":
        return _Plan(Fate.KEPT, log, after)
    fate = Fate.KNOWN
    if related is not Relation.KNOWN:
        after, fate = _caught_up(after, record), Fate.UPDATED
    after, fate = _with_note(after, record, fate, keep)
    fate = Fate.RESTORED if log.deleted and fate is Fate.KNOWN else fate
    return _Plan(fate, log, after)


def _caught_up(log: Log, record: Record) -> Log:
    after = log.after(catch_up(log, record), one_action=False)
    elsewhere = after.undone_elsewhere + max(0, record.undone - after.undone)
    return replace(after, played=record.played or now(), undone_elsewhere=elsewhere)


def _with_note(log: Log, record: Record, fate: Fate, keep: Keep | None) -> tuple[Log, Fate]:
    """The file's note fills a blank. It replaces another only if the user chose the file's game."""
    if not has_new_note(log, record):
        return log, fate
    if log.note and keep != "file":
        return log, Fate.OTHER_NOTE if fate is Fate.KNOWN else fate
    return log.after([SetNote(record.note)]), Fate.UPDATED


def _carry_out(db: Database, records: Sequence[Record], plans: list[_Plan], damaged: list[int]) -> Imported:
    for id_ in damaged:
        shelve(db, id_)
    done, taken = Imported(), {id_ for (id_,) in db.execute("select lasting_id from games")}
    for record, plan in zip(records, plans, strict=True):
        if plan.log and plan.updated:
            update_rows(db, plan.log.id, plan.updated)
        if plan.added:
            if record.id and record.id in taken:
                plan.added.game["lasting_id"] = f"{family(record.id)}{COPY}{secrets.token_hex(4)}"
            done.ids.append(insert_rows(db, plan.added))
        elif plan.after:
            done.ids.append(plan.after.id)
    done.fates.update(plan.fate for plan in plans if plan.fate)
    return done


def _rows_of(record: Record) -> GameRows:
    played = record.played or record.started or now()
    return rows_for_new_game(
        record.game,
        record.started or played,
        played,
        lasting_id=record.id,
        imported=len(record.game.events),
        undone_elsewhere=record.undone,
        caption=record.note,
    )
