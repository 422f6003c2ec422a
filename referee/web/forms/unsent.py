"""An unsent count: one that was entered on a phone, but that the referee has not taken.

The phone keeps it, and its table screen shows it, until the referee has the same score or someone lets it go.
"""

from dataclasses import dataclass
from typing import Any

from referee.base.english import quoted
from referee.game import events as ev
from referee.game.deciding.scoring import agree
from referee.game.deciding.stale import ends_hand
from referee.game.log import Log
from referee.game.state import Player
from referee.web.forms.counts import CountForm
from referee.wording.of_games import result_words


@dataclass(frozen=True)
class UnsentCount:
    player: Player
    hand: int  # its number
    is_saved: bool  # otherwise the hand is still being scored
    on_phone: str  # the count, in words
    with_referee: str | None  # likewise, if the referee has one
    is_out: bool  # the referee has this player as out, perhaps by mistake
    fields: dict[str, str]  # what was entered, to fill in a correction


def unsent_count(log: Log, version: int, id_: ev.PlayerId, formdata: Any) -> UnsentCount | None:
    """Set a row that was entered at this version beside what the referee now has for it.

    There is nothing to tell if it is blank, if the two agree, or if its hand is neither saved nor being
    scored. So cancelling the scoring drops it, but a phone that missed that is told if scoring begins again.
    """
    if version > log.version or _ended_unscored(log, version):
        return None
    then = log.as_of(version).game
    game = log.game
    hand = len(then.rows) + 1
    is_saved = hand <= len(game.rows)
    if is_saved:
        row = game.rows[hand - 1]
        out, taken, rules = row.out, row.hand.results.get(id_), game.rules_in(row)
    elif hand == len(game.rows) + 1 and log.draft:
        is_counted = id_ != log.draft.out and id_ not in log.draft.ruled_on
        out, taken, rules = log.draft.out, log.draft.counts.get(id_) if is_counted else None, game.hand_rules
    else:
        return None

    form = CountForm(formdata, then, then.player(id_), saved=None)
    if form.is_blank:
        return None
    entered = _read(form, taken)
    if entered and taken and agree(entered, taken, rules):
        return None
    return UnsentCount(
        game.player(id_),
        hand,
        is_saved,
        on_phone=result_words(entered, rules) if entered else quoted(form.entry.data or ""),
        with_referee=result_words(taken, rules) if taken else None,
        is_out=id_ == out,
        fields={field.name: field.data for field in form if field.data},
    )


def _read(form: CountForm, taken: ev.Result | None) -> ev.Result | None:
    """The row's count, if it can be read. If nobody said whether the player went down, `taken` says."""
    if form.validate():
        return form.result
    if not (form.made.errors and taken):
        return None
    form.made.data = "yes" if taken.made else "no"
    form.clear_errors()
    return form.result if form.validate() else None


def _ended_unscored(log: Log, version: int) -> bool:
    """Did the hand of this version end in anything but a save, such as a new deal? That drops every count."""
    ending = next((entry for entry in log.entries if entry.seq > version and ends_hand(entry)), None)
    return ending is not None and not isinstance(ending.change, ev.Hand)
