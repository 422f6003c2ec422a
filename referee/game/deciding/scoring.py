"""Decides the steps of scoring a hand: who went out, each count, any extras, then saving or cancelling.

Several phones may be scoring at once. A step that has already been taken changes nothing, and one that would
write over somebody else's is refused.
"""

from referee.base.english import listing, quoted
from referee.base.errors import RefereeError
from referee.game import events as ev
from referee.game.deciding.actions import EnterCount, SaveHand
from referee.game.deciding.stale import (
    changes_rules,
    ends_hand,
    is_another_hand,
    is_step,
    refuse_after,
    takes_back_ending,
)
from referee.game.deciding.table_rules import allowed, refuse_if_over
from referee.game.draft import Cancel, Count, Give, Out, withdraws_count
from referee.game.log import Change, Entry, Log
from referee.game.refusals import Conflict, CountedAlready
from referee.rules.additions import EXACT_CUT
from referee.rules.rule_set import Rules


def end_hand(log: Log, seen: int, out: Out) -> list[Change]:
    refuse_after(log, seen, ends_hand)
    refuse_if_over(log.game)
    if out.player is not None:
        player = log.game.player(out.player)
        if player.left:
            raise RefereeError(f"{player.name} has left the game.")
    if log.draft and log.draft.out == out.player:
        return []
    if log.since(seen, lambda entry: isinstance(entry.about, Out | Cancel)):
        raise Conflict("Someone else has just said how this hand ended. To change it, tap again.")
    return [out]


def enter_count(log: Log, seen: int, action: EnterCount) -> list[Change]:
    player = log.game.player(action.player)
    if is_another_hand(log, seen):
        refuse_after(log, seen, ends_hand)
    refuse_after(log, max(seen, action.shown), _outdates_keypad)
    if not log.draft or not log.takes_count_of(player):
        raise Conflict(f"Nothing was changed, because {player.name} no longer has cards to count.")
    stored = log.draft.counts.get(player.id)
    if stored == action.result and player not in log.uncounted:
        return []
    if stored and log.since(seen, lambda entry: _is_count_of(entry, player.id)):
        if agree(stored, action.result, log.game.hand_rules) and player not in log.uncounted:
            return []
        raise CountedAlready(player.id)
    refuse_after(log, seen, lambda entry: withdraws_count(entry.change, player.id))
    return [Count(player.id, action.result)]


def _outdates_keypad(entry: Entry) -> bool:
    """Within one hand, was the scoring called off, or were the rules changed? An undone save does no harm."""
    return changes_rules(entry) or (takes_back_ending(entry) and not ends_hand(entry))


def agree(one: ev.Result, other: ev.Result, rules: Rules) -> bool:
    """Do two counts of a hand score alike? Their cards may be in another order, or one may be a total."""
    return (one.made, one.missing, one.cost(rules)) == (other.made, other.missing, other.cost(rules))


def _is_count_of(entry: Entry, player: ev.PlayerId) -> bool:
    return isinstance(entry.about, Count) and entry.about.player == player


def give(log: Log, seen: int, step: Give) -> list[Change]:
    """Give a player an extra, or take it back."""
    refuse_after(log, seen, lambda entry: takes_back_ending(entry) or isinstance(entry.about, Out))
    draft = log.draft
    if not draft:
        raise Conflict("Nothing was changed, because this hand is no longer being scored.")
    player = log.game.player(step.player)
    extra = {offered.name: offered for offered in draft.offer(log.game)}.get(step.name)
    if not extra or player.left or (extra.who == "out" and player.id != draft.out):
        raise Conflict(f"Nothing was changed, because {player.name} cannot have {quoted(step.name)} now.")
    holders = sorted(claim.player for claim in draft.claims if claim.name == step.name)
    if step.taken_back:
        return [step] if player.id in holders else []
    if player.id in holders:
        return []
    if step.name == EXACT_CUT:  # only one player cuts, so it is taken from anyone else
        return [step, *(Give(other, step.name, taken_back=True) for other in holders)]
    return [step]


def cancel(log: Log, seen: int) -> list[Change]:
    refuse_after(log, seen, ends_hand)
    if not log.draft:
        return []
    if log.since(seen, is_step):
        raise Conflict("Someone has just entered a count, so the scoring was not cancelled.")
    return [Cancel()]


def save(log: Log, seen: int, action: SaveHand) -> list[Change]:
    """A hand is saved only if the sender has seen every step of it."""
    refuse_after(log, seen, ends_hand)
    if not log.draft:
        raise Conflict("Nothing was saved, because the scoring of this hand was cancelled.")
    if log.uncounted:
        names = listing(player.name for player in log.uncounted)
        raise Conflict(f"Nothing was saved: there is no count yet for {names}.")
    agreed = {
        id_
        for id_, count in log.draft.counts.items()
        if id_ in action.on_page and agree(count, action.on_page[id_], log.game.hand_rules)
    }

    def is_news(entry: Entry) -> bool:
        return is_step(entry) and not (isinstance(entry.change, Count) and entry.change.player in agreed)

    if log.since(seen, is_news):
        raise Conflict("Nothing was saved, because the hand has just changed. Look it over, and save again.")
    refuse_after(log, seen, changes_rules)
    return allowed(log, log.version, log.draft.hand(log.game))
