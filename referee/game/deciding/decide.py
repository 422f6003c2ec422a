"""The one place that says what an action does to a game, or why it cannot be done."""

from dataclasses import replace
from itertools import takewhile

from referee.base.errors import RefereeError
from referee.game import events as ev
from referee.game.deciding import scoring
from referee.game.deciding.actions import (
    Action,
    ApplyRuling,
    CorrectPastResult,
    EditPlayer,
    EnterCount,
    MakeRule,
    ReopenHand,
    Revise,
    SaveHand,
    UndoLast,
)
from referee.game.deciding.rulings import events_for, facts_in, just_saved
from referee.game.deciding.stale import changes_scores, ends_hand, refuse_after
from referee.game.deciding.table_rules import allowed
from referee.game.draft import Cancel, Count, Give, Out
from referee.game.effects import with_figures
from referee.game.extras import claims_in
from referee.game.fold import ends_sooner
from referee.game.log import Change, Delete, Log, Restore, SetCaption, Undo
from referee.game.past_results import result_of
from referee.game.refusals import Conflict, WouldReopen
from referee.laws.book import SITUATIONS
from referee.laws.walk import Decision, walk
from referee.rules.notes import can_clash, is_called, with_note


def decide(log: Log, action: Action, seen: int, token: str | None = None) -> list[Change]:
    """The changes to add to the log, for an action from a page that showed version `seen`.

    A form that is sent again has the same token, and changes nothing. A refusal is a `RefereeError`.
    """
    if token and log.since(seen, lambda entry: entry.token == token):
        return []
    if log.deleted and not isinstance(action, Delete | Restore):
        raise Conflict("This game has been deleted, so nothing was changed.")
    match action:
        case Out():
            return scoring.end_hand(log, seen, action)
        case EnterCount():
            return scoring.enter_count(log, seen, action)
        case Cancel():
            return scoring.cancel(log, seen)
        case SaveHand():
            return scoring.save(log, seen, action)
        case Give():
            return scoring.give(log, seen, action)
        case Revise():
            return _revise(log, seen, action)
        case MakeRule():
            return _make_rule(log, seen, action)
        case ApplyRuling():
            return _apply_ruling(log, seen, action)
        case ReopenHand():
            return _reopen(log, seen)
        case EditPlayer():
            return _edit_player(log, seen, action)
        case CorrectPastResult():
            return _correct_past_result(log, seen, action)
        case UndoLast():
            return _undo(log, seen, action)
        case Delete() | Restore():
            return _delete_or_restore(log, seen, action)
        case SetCaption():
            return _set_caption(log, seen, action)
        case ev.Join():
            return _join(log, seen, action)
        case ev.Correct() | ev.SetRules():
            return _revise(log, seen, Revise(action))
        case _:
            return allowed(log, seen, action)  # any other event


def _delete_or_restore(log: Log, seen: int, action: Delete | Restore) -> list[Change]:
    wants_deleted = isinstance(action, Delete)
    if log.deleted == wants_deleted:
        return []
    refuse_after(log, seen)
    return [action]


def _set_caption(log: Log, seen: int, action: SetCaption) -> list[Change]:
    if action.text == log.caption:
        return []
    refuse_after(log, seen, lambda entry: isinstance(entry.change, SetCaption))
    return [action]


def _revise(log: Log, seen: int, action: Revise) -> list[Change]:
    if action.previewed:
        refuse_after(log, seen, changes_scores)  # the preview would no longer be true
    # It is checked twice: `ends_sooner` can fold only a sound event, and marks have a limit of their own.
    allowed(log, seen, action.event)
    marked = replace(action.event, sets_aside=ends_sooner(log.game, action.event))
    return allowed(log, seen, marked)


def _make_rule(log: Log, seen: int, action: MakeRule) -> list[Change]:
    """The note joins the rules as they now stand, so only a newer note on the same point is in its way."""
    known = (*log.rules_at(seen).notes, action.note)
    newer = [note for note in log.game.rules.notes if note not in known]
    if any(can_clash(note, action.note) or is_called(note, action.replaces) for note in newer):
        raise Conflict("Someone has just made a rule on this, so yours was not saved. Look at theirs first.")
    rules = with_note(log.game.rules, action.note, action.replaces)
    if rules == log.game.rules:
        return []
    return allowed(log, log.version, ev.SetRules(rules))


def _apply_ruling(log: Log, seen: int, action: ApplyRuling) -> list[Change]:
    """A ruling is applied only if the same answers still lead to the decision that the page showed."""
    refuse_after(log, seen, ends_hand)
    situation = SITUATIONS[action.slug]
    on_page = walk(situation, action.answers, facts_in(log.as_of(seen)))
    decision = walk(situation, action.answers, facts_in(log))
    if not isinstance(decision, Decision) or decision != on_page:
        raise Conflict("The game has changed since that ruling, so it was not applied. Please ask again.")
    changes = allowed(log, seen, *events_for(situation, decision, action.overruled))
    if decision.effects.nobody_out and not action.overruled:
        changes += scoring.end_hand(log, seen, Out(None))
    return changes


def _reopen(log: Log, seen: int) -> list[Change]:
    """Undo the hand that was just saved.

    Only idle rulings and new notes can have come since. They are undone to reach the hand, then added again.
    """
    refuse_after(log, seen)
    if not just_saved(log):
        raise RefereeError("That hand can no longer be reopened. Correct it on the score sheet instead.")
    since = list(takewhile(lambda entry: not isinstance(entry.change, ev.Hand), reversed(log.in_force)))
    changes: list[Change] = [Undo(entry) for entry in since]
    at_the_hand = log.with_changes(changes)
    changes += _undo(at_the_hand, at_the_hand.version, UndoLast(sure=True))
    for entry in reversed(since):
        if isinstance(entry.change, ev.Ruling):
            changes.append(_after_reopening(entry.change, hand=len(log.game.rows)))
        else:
            changes.append(entry.change)
    return changes


def _after_reopening(ruling: ev.Ruling, hand: int) -> ev.Ruling:
    """A ruling about the reopened hand is now about the hand in play. None of them withdraws a count."""
    if ruling.hand == hand:
        ruling = replace(ruling, hand=None)
    return replace(ruling, keeps_count=ruling.player is not None)


def _join(log: Log, seen: int, event: ev.Join) -> list[Change]:
    namesake = log.game.named(event.player)
    if namesake and namesake.left:
        raise RefereeError(f"{namesake.name} has played in this game. Open them under Players to come back.")
    return allowed(log, seen, replace(with_figures(log.game, event), id=log.unused_id))


def _edit_player(log: Log, seen: int, action: EditPlayer) -> list[Change]:
    """Only what differs from the page is changed, so that another phone's edits are not written over."""
    id_ = action.player
    on_page = log.as_of(seen).game
    was = on_page.player(id_)
    events: list[ev.Event] = []
    if action.name is not None and action.name != was.name:
        events.append(ev.Rename(id_, action.name))
    if action.contract is not None and action.contract != on_page.stage_of(was):
        events.append(ev.SetContract(id_, action.contract))
    if action.seat is not None and action.seat != on_page.seat_of(was):
        events.append(ev.Move(id_, action.seat))
    if action.start is not None and action.start != was.start:
        events.append(ev.Carry(id_, action.start))

    if action.then == "deal":
        events.append(ev.SetDealer(id_))
    elif action.then == "leave":
        events.append(ev.Leave(id_))
    elif action.then == "return":
        # A player comes back by name, and the same form may have changed it.
        edited = log.with_changes(allowed(log, seen, *events)).game
        events.append(ev.Join(edited.player(id_).name))
    return allowed(log, seen, *events)


def _correct_past_result(log: Log, seen: int, action: CorrectPastResult) -> list[Change]:
    refuse_after(log, seen, lambda entry: isinstance(entry.about, ev.Event))
    events: list[ev.Event] = []
    if action.result != result_of(log.game):
        events.append(action.result)
    if action.rules != log.game.rules:
        events.append(ev.SetRules(action.rules))
    if action.played:
        events.append(ev.SetDate(action.played, was=log.played))
    return allowed(log, log.version, *events)


def _undo(log: Log, seen: int, action: UndoLast) -> list[Change]:
    refuse_after(log, seen)
    if not log.in_force:
        raise RefereeError("There is nothing to undo.")
    changes: list[Change] = [Undo(entry) for entry in reversed(log.last_action)]
    after = log.with_changes(changes)
    if log.game.over and not after.game.over and not action.sure:
        raise WouldReopen("The game is over, and Undo would reopen it.")
    undone = log.in_force[-1].change
    if isinstance(undone, ev.Hand) and not after.draft and not after.game.over:
        # An imported hand has no draft to go back to, so the steps of one are made from it.
        changes.append(Out(undone.out))
        changes += [Count(player, result) for player, result in undone.results.items()]
        changes += [Give(*claim) for claim in sorted(claims_in(log.game.rows[-1].extras))]
    return changes
