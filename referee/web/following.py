"""How the board and the other phones hear of the table's next game, and when they go to it.

A new game does not change the version of the old one. So a screen that looks out for one also sends `news`
with its poll, which is a mark of what it knew about the next game when it was drawn.
"""

from dataclasses import dataclass

from flask import request

from referee.game.deciding.rematch import is_rematch_called
from referee.game.log import Log
from referee.store import lists
from referee.store.game_rows import NoSuchGame
from referee.web.context import current_log, host, is_poll, seen, store


@dataclass(frozen=True)
class NextGame:
    """A later game that is in play."""

    id: int
    names: list[str]
    is_rematch: bool
    has_table_moved: bool  # devices go to it by themselves; until then it is only offered


def next_game() -> NextGame | None:
    """The game to offer on a screen of the current one, if any.

    The table has moved to it if this game is over, and some of its players have since called for the
    rematch or been busy in the later game. So one that was started early never hides the winner.
    """
    log = current_log()
    if log.game.is_past_result:
        return None  # no table is sitting at it
    is_closed = log.game.over or log.deleted
    rematch = rematch_in_play(log)
    if rematch and is_rematch_called(log):
        return _offer_of_rematch(rematch, has_table_moved=True)

    later = lists.played_since(store(), log)
    for game in later:
        if any(game.summary.named(player.name) for player in log.game.seated):
            return NextGame(game.id, game.summary.names, game.id == log.rematch, has_table_moved=is_closed)
    if rematch and rematch.in_force:  # an untouched one is joined by tapping Rematch
        return _offer_of_rematch(rematch, has_table_moved=False)
    if later and is_closed:  # it has none of these players, so it may be another table's
        return NextGame(later[0].id, later[0].summary.names, is_rematch=False, has_table_moved=False)
    return None


def rematch_in_play(log: Log) -> Log | None:
    """The log of a game's rematch, if the game is over and the rematch is still being played."""
    if not log.game.over or not log.rematch:
        return None
    try:
        rematch = host().games.load(log.rematch)
    except NoSuchGame:
        return None
    return None if rematch.deleted or rematch.game.over else rematch


def _offer_of_rematch(rematch: Log, has_table_moved: bool) -> NextGame:
    names = [player.name for player in rematch.game.seated]
    return NextGame(rematch.id, names, is_rematch=True, has_table_moved=has_table_moved)


def mark_of(upcoming: NextGame | None) -> str:
    """What a page that knows of this game sends as `news`."""
    if upcoming is None:
        return ""
    return f"{'moved' if upcoming.has_table_moved else 'offered'}-{upcoming.id}"


def has_just_moved(upcoming: NextGame) -> bool:
    """Is this a poll from a page that was drawn before the table moved to that game?"""
    return upcoming.has_table_moved and is_poll() and request.args.get("news") != mark_of(upcoming)


def is_up_to_date(upcoming: NextGame | None) -> bool:
    """Is this a poll from a page that already shows both this game and the next as they stand?"""
    knows_next = request.args.get("news", "") == mark_of(upcoming)
    return is_poll() and seen() == current_log().version and knows_next
