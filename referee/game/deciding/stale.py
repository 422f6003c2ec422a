"""Stale pages: when something that a page did not know of stands in the way of its action.

Every form carries `seen`, the version of the log that its page showed. Most newer entries do no harm, and an
action goes ahead in spite of them. These functions pick out the entries that matter.
"""

from collections.abc import Callable

from referee.game import events as ev
from referee.game.draft import Out, Step, closes_draft
from referee.game.log import Entry, Log
from referee.game.refusals import Conflict, Overtaken
from referee.rules.notes import only_notes_differ


def refuse_after(log: Log, seen: int, matters: Callable[[Entry], bool] | None = None) -> None:
    """Refuse if the log has moved on since version `seen`.

    With `matters`, only entries that it accepts count. A change of rules that touches only notes is then
    passed over too, as it changes no score.
    """
    if matters is None:
        entry = log.since(seen)
    else:
        entry = log.since(seen, lambda newer: matters(newer) and not changes_only_notes(log, newer))
    if entry:
        raise Overtaken(entry.seq)


def hand_began(log: Log) -> int:
    """The version in which the hand that is now in play began. Undoing a save returns to the earlier one."""
    return next((entry.seq for entry in reversed(log.in_force) if ends_hand(entry)), 0)


def is_another_hand(log: Log, seen: int) -> bool:
    """Is the hand in play no longer that of version `seen`?"""
    return log.since(seen, ends_hand) is not None and hand_began(log.as_of(seen)) != hand_began(log)


def refuse_if_stale(log: Log, seen: int, event: ev.Event) -> None:
    """Refuse an event if an entry since version `seen` conflicts with it."""
    if isinstance(event, ev.SetRules):
        # New rules would write over newer notes, so here even those matter.
        newer_rules = log.since(seen, changes_rules)
        if newer_rules:
            raise Overtaken(newer_rules.seq)
    refuse_after(log, seen, lambda newer: _conflicts(event, newer))
    if event.closes_draft and log.draft and log.since(seen, is_step):
        raise Conflict("Nothing was changed, because someone has just been scoring this hand.")


# Each of these is true of an entry that does the thing, and of one that undoes it.


def is_step(entry: Entry) -> bool:
    return isinstance(entry.about, Step)


def changes_scores(entry: Entry) -> bool:
    return isinstance(entry.about, ev.Event) and entry.about.changes_scores


def changes_rules(entry: Entry) -> bool:
    return isinstance(entry.about, ev.SetRules)


def changes_only_notes(log: Log, entry: Entry) -> bool:
    return changes_rules(entry) and only_notes_differ(log.rules_at(entry.seq - 1), log.rules_at(entry.seq))


def ends_hand(entry: Entry) -> bool:
    """Whether the hand that was being played or scored before this entry is no longer the one in play."""
    return isinstance(entry.about, ev.Event) and entry.about.closes_draft


def takes_back_ending(entry: Entry) -> bool:
    """Whether a hand that had ended before this entry is no longer being scored."""
    return closes_draft(entry.about) or (entry.undoes and isinstance(entry.about, Out))


def _conflicts(event: ev.Event, entry: Entry) -> bool:
    """Whether the table might not have asked for `event`, had it known of this newer entry."""
    newer = entry.about
    same_player = getattr(event, "player", None) == getattr(newer, "player", None)
    is_repeat = same_player and type(event) is type(newer)
    is_new_deal = isinstance(newer, ev.Hand | ev.Redeal | ev.End)
    match event:
        case ev.Correct():
            same_hand = isinstance(newer, ev.Correct) and newer.hand == event.hand
            hand_undone = entry.undoes and isinstance(newer, ev.Hand)
            return same_hand or hand_undone or changes_rules(entry)
        case ev.Fixed():
            return is_repeat or is_new_deal or isinstance(newer, ev.Ruling)
        case ev.Down():
            return is_repeat or is_new_deal or (same_player and isinstance(newer, ev.Ruling))
        case ev.Buy():
            buys_recounted = same_player and isinstance(newer, ev.Ruling) and newer.buys is not None
            return is_repeat or is_new_deal or buys_recounted
        case ev.SetDealer():
            return isinstance(newer, ev.SetDealer | ev.Hand)
        case ev.SetContract():
            return isinstance(newer, ev.SetContract | ev.Hand | ev.Revision)
        case ev.Move() | ev.Join():
            return isinstance(newer, ev.Move | ev.Join | ev.Leave)
        case ev.Leave():
            return is_repeat
        case ev.End():
            return changes_scores(entry)
    # Any other event may have been entered on two phones at once, and play belongs to its own deal.
    return is_repeat or (event.is_play and is_new_deal)
