"""Compare the events of a stored game with those of a record that has the same setup.

A player's id can differ from one device to another, so events are compared as a record writes them, with
the players' names. What an import makes of a comparison is decided in import_policy.py.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from referee.game import events as ev
from referee.game.log import Change, Log, Undo
from referee.game.roster import history
from referee.game.state import Game
from referee.records.fields import Json
from referee.records.json_events import read_event, write_event


class PastState(NamedTuple):
    """A state that a stored game has been in."""

    events: int  # how many were in force
    shared: int  # how many of those the other game begins with too
    undone: int  # how many events had ever been undone


def written_events(game: Game) -> Iterator[Json]:
    for roster, event in history(game.setup, game.events):
        yield write_event(event, roster)


def count_shared(one: Game, other: Game) -> int:
    """Return how many events two games begin with in common."""
    if one.events == other.events:  # the usual case, which needs no writing out
        return len(one.events)
    shared = 0
    for ours, theirs in zip(written_events(one), written_events(other), strict=False):
        if ours != theirs:
            break
        shared += 1
    return shared


def past_states(log: Log, other: Game) -> Iterator[PastState]:
    """Yield every state that the stored game has been in: at its start, and after each event or its undo."""
    theirs = list(written_events(other))
    in_force = shared = 0
    undone = log.undone_elsewhere
    yield PastState(in_force, shared, undone)
    for roster, entry in log.history():
        if not isinstance(entry.about, ev.Event):
            continue
        if entry.undoes:
            in_force -= 1
            shared = min(shared, in_force)
            undone += 1
        else:
            could_share = shared == in_force and shared < len(theirs)
            if could_share and theirs[shared] == write_event(entry.about, roster):
                shared += 1
            in_force += 1
        yield PastState(in_force, shared, undone)


def changes_to_match(log: Log, other: Game) -> list[Change]:
    """Return the changes that give the stored game the other's events.

    They undo whatever was done here since the two parted, and then add the rest of the other's events.
    """
    shared = count_shared(log.game, other)
    changes = _undos_back_to(log, shared)
    roster = log.with_changes(changes).game.roster
    unused_id = log.unused_id
    for written in islice(written_events(other), shared, None):
        event = read_event(written, roster)
        if isinstance(event, ev.Join):
            event = replace(event, id=unused_id)
            unused_id = ev.PlayerId(unused_id + 1)
        changes.append(event)
        roster = roster.with_event(event)
    return changes


def _undos_back_to(log: Log, kept: int) -> list[Change]:
    """Undo every event after the first `kept`, with the steps of counting that came among them."""
    events = [entry for entry in log.in_force if isinstance(entry.change, ev.Event)]
    if len(events) == kept:
        return []
    last_kept_seq = events[kept - 1].seq if kept else 0
    return [Undo(entry) for entry in reversed(log.in_force) if entry.seq > last_kept_seq]
