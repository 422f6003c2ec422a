"""The one place that says what an action does to a game, or why it cannot be done."""

from dataclasses import replace
from itertools import takewhile

from referee.base.errors import RefereeError
from referee.game import events as ev
from referee.game.deciding import scoring
from referee.game.deciding.actions import (
    Action,
    ApplyRuling,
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
from referee.game.log import Change, Delete, Log, Restore, SetNote, Undo
from referee.game.refusals import Conflict, WouldReopen
from referee.laws.book import SITUATIONS
from referee.laws.walk import Decision, walk
from referee.rules.notes import is_called, may_clash, with_note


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
            return scoring.save(log, seen)
        case Give():
            return scoring.give(log, seen, action)
        case Revise():
            return _revise(log, seen, action)
        case MakeRule():
            return _make_rule(log, seen, action)
        case ApplyRuling():
            return _rule(log, seen, action)
        case ReopenHand():
            return _reopen(log, seen)
        case EditPlayer():
            return _edit_player(log, seen, action)
        case UndoLast():
            return _undo(log, seen, action)
        case Delete() | Restore():
            if log.deleted == isinstance(action, Delete):
                return []
            refuse_after(log, seen)
            return [action]
        case SetNote():
            if action.text == log.note:
                return []
            refuse_after(log, seen, lambda entry: isinstance(entry.change, SetNote))
            return [action]
        case ev.Join():
            return _welcome(log, seen, action)
        case ev.Correct() | ev.SetRules():
            return _revise(log, seen, Revise(action))
        case _:
            return allowed(log, seen, action)


def _revise(log: Log, seen: int, action: Revise) -> list[Change]:
    if action.previewed:
        refuse_after(log, seen, changes_scores)
    allowed(log, seen, action.event)  # before it is folded
    return allowed(log, seen, replace(action.event, sets_aside=ends_sooner(log.game, action.event)))


def _make_rule(log: Log, seen: int, action: MakeRule) -> list[Change]:
    """The note joins the rules as they now stand, so only a newer note on the same point is in its way."""
    rules, known = log.game.rules, (*log.rules_at(seen).notes, action.note)
    newer = [note for note in rules.notes if note not in known]
    if any(may_clash(note, action.note) or is_called(note, action.replaces) for note in newer):
        raise Conflict("Someone has just made a rule on this, so yours was not saved. Look at theirs first.")
    noted = with_note(rules, action.note, action.replaces)
    return allowed(log, log.version, ev.SetRules(noted)) if noted != rules else []


def _rule(log: Log, seen: int, action: ApplyRuling) -> list[Change]:
    refuse_after(log, seen, ends_hand)
    situation = SITUATIONS[action.slug]
    shown, decision = (walk(situation, action.answers, facts_in(one)) for one in (log.as_of(seen), log))
    if not isinstance(decision, Decision) or decision != shown:
        raise Conflict("The game has changed since that ruling, so it was not applied. Please ask again.")
    changes = allowed(log, seen, *events_for(situation, decision, action.overruled))
    if decision.effects.nobody_out and not action.overruled:
        changes += scoring.end_hand(log, seen, Out(None))
    return changes


def _reopen(log: Log, seen: int) -> list[Change]:
    refuse_after(log, seen)
    if not just_saved(log):
        raise RefereeError("That hand can no longer be reopened. Correct it on the score sheet instead.")
    # Rulings made since come off with the hand, and go back on as notes about it.
    # The table's own rules go back on as they were.
    saved = len(log.game.rows)
    since = list(takewhile(lambda entry: not isinstance(entry.change, ev.Hand), reversed(log.in_force)))
    notes = [entry.change for entry in reversed(since)]
    for at, ruling in enumerate(notes):
        if isinstance(ruling, ev.Ruling):
            hand = None if ruling.hand == saved else ruling.hand
            notes[at] = replace(ruling, hand=hand, keeps_count=ruling.player is not None)
    changes: list[Change] = [Undo(entry) for entry in since]
    log = log.with_changes(changes)
    return changes + _undo(log, log.version, UndoLast(sure=True)) + notes


def _welcome(log: Log, seen: int, event: ev.Join) -> list[Change]:
    if (known := log.game.named(event.player)) and known.left:
        raise RefereeError(f"{known.name} has played in this game. Open them under Players to come back.")
    return allowed(log, seen, replace(with_figures(log.game, event), id=log.unused_id))


def _edit_player(log: Log, seen: int, action: EditPlayer) -> list[Change]:
    id_, then = action.player, log.as_of(seen).game
    was = then.player(id_)
    events: list[ev.Event] = []
    if action.name is not None and action.name != was.name:
        events.append(ev.Rename(id_, action.name))
    if action.contract is not None and action.contract != then.stage_of(was):
        events.append(ev.SetContract(id_, action.contract))
    if action.seat is not None and action.seat != then.seat_of(was):
        events.append(ev.Move(id_, action.seat))
    if action.start is not None and action.start != was.start:
        events.append(ev.Carry(id_, action.start))
    if action.then:
        name = log.with_changes(allowed(log, seen, *events)).game.player(id_).name
        last: dict[str, ev.Event] = {
            "deal": ev.SetDealer(id_),
            "leave": ev.Leave(id_),
            "return": ev.Join(name),
        }
        events.append(last[action.then])
    return allowed(log, seen, *events)


def _undo(log: Log, seen: int, action: UndoLast) -> list[Change]:
    refuse_after(log, seen)
    if not log.in_force:
        raise RefereeError("There is nothing to undo.")
    changes: list[Change] = [Undo(entry) for entry in reversed(log.last_action)]
    after, hand = log.with_changes(changes), log.in_force[-1].change
    if log.game.over and not after.game.over and not action.sure:
        raise WouldReopen("The game is over, and Undo would reopen it.")
    if isinstance(hand, ev.Hand) and not after.draft and not after.game.over:
        # An imported hand had no draft to go back to.
        changes += [Out(hand.out), *(Count(player, result) for player, result in hand.results.items())]
        changes += [Give(*claim) for claim in sorted(claims_in(log.game.rows[-1].extras))]
    return changes
