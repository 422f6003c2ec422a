"""What a table may do in play.

This asks more than `game/verify.py`, since a record may hold anything that has a meaning.
"""

from referee.base.errors import RefereeError
from referee.base.limits import MIN_PLAYERS
from referee.game import events as ev
from referee.game.deciding.stale import refuse_if_stale
from referee.game.fold import fold, fold_more
from referee.game.log import Change, Log
from referee.game.state import Game
from referee.game.verify import verify, verify_kind, verify_room, verify_setup
from referee.rules.additions import EXACT_CUT


def begin(setup: ev.Setup) -> Game:
    """A new game, if these players can play by these rules."""
    verify_setup(setup)
    setup.rules.verify_deal(len(setup.players))
    return fold(setup)


def allowed(log: Log, seen: int, *events: ev.Event) -> list[Change]:
    """Return the events as changes for the log, if each may follow the one before. Otherwise refuse."""
    game = log.game
    for at, event in enumerate(events):
        if at > 0:
            game = fold_more(game, [events[at - 1]])
        refuse_if_stale(log, seen, event)
        if event.is_play:
            refuse_if_over(game)
        if isinstance(event, ev.Join | ev.Leave) and log.draft:
            raise RefereeError(f"Hand {game.hand_number} is being scored. Save it first, or cancel it.")
        verify_room(len(game.events), event)
        verify_kind(len(game.events), game.roster, event)
        verify(game.roster, event)
        _refuse_against_the_rules(game, event)
    return list(events)


def refuse_if_over(game: Game) -> None:
    if game.over:
        raise RefereeError("The game is over, so nothing was changed.")


def _refuse_against_the_rules(game: Game, event: ev.Event) -> None:
    match event:
        case ev.Buy(player) if game.buys_left(game.player(player)) == 0:
            buyer = game.player(player)
            span = game.rules.buys_per if not buyer.down else "hand"
            raise RefereeError(f"{buyer.name} cannot buy again in this {span}.")
        case ev.Down(player) if game.player(player).off:
            raise RefereeError(
                f"{game.player(player).name} may not lay down while their hand is the wrong size (law 3.4). "
                "If it was put right in an earlier turn, tap Fixed first."
            )
        case ev.Adjust(player) if not game.player(player).placed:
            raise RefereeError(f"{game.player(player).name} is no longer in the running.")
        case ev.Leave() if len(game.seated) <= MIN_PLAYERS:
            raise RefereeError("A game needs two players. Seat someone else first, or end the game.")
        case ev.Join():
            game.rules.verify_deal(len(game.seated) + 1)
        case ev.SetRules(rules) if rules == game.rules:
            raise RefereeError("These are the rules already in play. Change something, or go back.")
        case ev.SetRules(rules):
            rules.verify_deal(len(game.seated))
        case ev.Correct(hand) if ev.Hand(event.out, event.results, event.extras) == game.rows[hand - 1].hand:
            raise RefereeError("This is the hand as it was saved. Change something, or go back.")
        case ev.Correct() if sum(claim.name == EXACT_CUT for claim in event.extras) > 1:
            raise RefereeError("Only one player can have made the exact cut.")
