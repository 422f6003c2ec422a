"""The same players again."""

from referee.game.events import PlayerId, Setup, Start
from referee.game.log import Log, Rematch
from referee.game.refusals import Conflict
from referee.game.state import Game


def decide_rematch(log: Log, earlier: Log | None, seen: int, tonight: str) -> Setup | Log:
    """A game to start, or the rematch to join. One that began before `tonight` is never joined."""
    setup = _same_again(log.game)
    if earlier and earlier.started >= tonight and not earlier.game.over and not earlier.deleted:
        tapped_together = log.since(seen, lambda entry: isinstance(entry.change, Rematch))
        if tapped_together or (earlier.game.setup == setup and not earlier.in_force):
            return earlier
    then = log.as_of(seen).game
    if then.over and not log.game.over:
        raise Conflict("This game has been reopened, so no rematch was started.")
    if (_same_again(then).players, then.rules) != (setup.players, setup.rules):
        raise Conflict("The players or the rules have just changed, so no game was started. Look again.")
    return setup


def _same_again(game: Game) -> Setup:
    names = tuple(player.name for player in game.seated)
    dealer = PlayerId(names.index(game.player(game.dealer).name))
    return Setup(game.rules, names, dealer, (Start(),) * len(names))
