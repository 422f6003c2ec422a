"""Decides what “Same players again” does, so that two phones that both tap it end up in one game."""

from referee.game.events import Event, PlayerId, Setup, Start
from referee.game.log import Log, Rematch
from referee.game.refusals import Conflict
from referee.game.state import Game


def decide_rematch(log: Log, earlier: Log | None, seen: int, tonight: str) -> Setup | Log:
    """The setup of a game to start, or else the log of the `earlier` rematch, to join that instead.

    A rematch that began before the time `tonight` is never joined.
    """
    setup = _same_again(log.game)
    if earlier and earlier.started >= tonight and not earlier.game.over and not earlier.deleted:
        tapped_together = log.since(seen, lambda entry: isinstance(entry.change, Rematch))
        is_untouched = earlier.game.setup == setup and not earlier.in_force
        if tapped_together or is_untouched:
            return earlier
    on_page = log.as_of(seen).game
    if on_page.over and not log.game.over:
        raise Conflict("This game has been reopened, so no rematch was started.")
    if _same_again(on_page).players != setup.players or on_page.rules != setup.rules:
        raise Conflict("The players or the rules have just changed, so no game was started. Look again.")
    return setup


def is_rematch_called(log: Log) -> bool:
    """Was a rematch asked for with the game as it now stands, and not before its last event?"""
    newest = log.since(0, lambda entry: isinstance(entry.about, Event | Rematch))
    return newest is not None and isinstance(newest.change, Rematch)


def _same_again(game: Game) -> Setup:
    names = tuple(player.name for player in game.seated)
    dealer = PlayerId(names.index(game.player(game.dealer).name))
    return Setup(game.rules, names, dealer, (Start(),) * len(names))
