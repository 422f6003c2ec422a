"""When something that a page did not know of stands in the way of its action."""

from collections.abc import Callable
from typing import assert_never

from referee.game import events as ev
from referee.game.draft import Out, Step, closes_draft
from referee.game.log import Entry, Log
from referee.game.refusals import Conflict, Overtaken
from referee.rules.notes import only_notes_differ

_NEXT_DEAL = ev.Hand | ev.Redeal | ev.End
_SEATING = ev.Move | ev.Join | ev.Leave


def refuse_after(log: Log, seen: int, matters: Callable[[Entry], bool] | None = None) -> None:
    """With no `matters`, everything does. Otherwise a change of notes never does, as it changes no score."""
    if entry := log.since(seen, lambda newer: not matters or (matters(newer) and not only_notes(log, newer))):
        raise Overtaken(entry.seq)


def only_notes(log: Log, entry: Entry) -> bool:
    """Did this entry make or undo a change of rules that touched nothing but notes?"""
    if not isinstance(entry.about, ev.SetRules):
        return False
    return only_notes_differ(log.rules_at(entry.seq - 1), log.rules_at(entry.seq))


def refuse_if_stale(log: Log, seen: int, event: ev.Event) -> None:
    if isinstance(event, ev.SetRules) and (entry := log.since(seen, lambda newer: _conflicts(event, newer))):
        raise Overtaken(entry.seq)  # it would write over newer notes too
    refuse_after(log, seen, lambda newer: _conflicts(event, newer))
    if closes_draft(event) and log.draft and log.since(seen, is_step):
        raise Conflict("Nothing was changed, because someone has just been scoring this hand.")


def is_step(entry: Entry) -> bool:
    return isinstance(entry.about, Step)


def changes_scores(entry: Entry) -> bool:
    return isinstance(entry.about, ev.Event) and entry.about.changes_scores


def ends_hand(entry: Entry) -> bool:
    """Is a hand that had ended before this entry no longer the one being scored?"""
    return isinstance(entry.about, ev.Event) and closes_draft(entry.about)


def takes_back_ending(entry: Entry) -> bool:
    return closes_draft(entry.about) or (entry.undoes and isinstance(entry.about, Out))


def _conflicts(event: ev.Event, entry: Entry) -> bool:
    newer = entry.about
    same_player = getattr(event, "player", None) == getattr(newer, "player", None)
    twin = same_player and type(event) is type(newer)
    match event:
        case ev.Hand():
            return ends_hand(entry) or isinstance(newer, ev.SetRules)
        case ev.Correct():
            same_hand = isinstance(newer, ev.Correct) and newer.hand == event.hand
            return (
                same_hand or isinstance(newer, ev.SetRules) or (entry.undoes and isinstance(newer, ev.Hand))
            )
        case ev.Fixed():
            return twin or isinstance(newer, _NEXT_DEAL | ev.Ruling)
        case ev.Down():
            return twin or isinstance(newer, _NEXT_DEAL) or (same_player and isinstance(newer, ev.Ruling))
        case ev.Buy():
            recounted = same_player and isinstance(newer, ev.Ruling) and newer.buys is not None
            return twin or recounted or isinstance(newer, _NEXT_DEAL)
        case ev.Redeal() | ev.Ruling():
            return twin or isinstance(newer, _NEXT_DEAL)
        case ev.SetDealer():
            return isinstance(newer, ev.SetDealer | ev.Hand)
        case ev.SetContract():
            return isinstance(newer, ev.SetContract | ev.Hand | ev.Revision)
        case ev.Move() | ev.Join():
            return isinstance(newer, _SEATING)
        case ev.End():
            return changes_scores(entry)
        case ev.Adjust() | ev.Carry() | ev.Leave() | ev.Rename() | ev.SetRules():
            return twin
        case _:
            assert_never(event)
