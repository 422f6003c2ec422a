"""Refuse what cannot be part of a game. Nothing here asks whether it is likely."""

from collections.abc import Container, Iterable, Mapping, Sequence

from referee.base.cleaning import caseless, one_line, whole_number
from referee.base.english import did_you_mean, quoted
from referee.base.errors import RefereeError
from referee.base.limits import (
    MAX_ARRIVALS,
    MAX_EARLY_FINISHES,
    MAX_EVENTS,
    MAX_HANDS,
    MAX_NAME,
    MAX_PLAYERS,
    MAX_RULE_CHANGES,
    MIN_PLAYERS,
)
from referee.game import events as ev
from referee.game.extras import on_offer
from referee.game.state import Game
from referee.rules.additions import Extra


def player_name(value: object) -> str:
    if name := one_line(value, "A name", MAX_NAME):
        return name
    raise RefereeError("A player needs a name.")


def verify_setup(setup: ev.Setup) -> None:
    verify_names(setup.players)
    for name, start in zip(setup.players, setup.starts, strict=True):
        whole_number(start.contract, f"{name}’s contract", 1, len(setup.rules.contracts))


def verify_names(names: Sequence[str]) -> None:
    verify_headcount(len(names))
    for at, name in enumerate(names):
        verify_unlike(name, names[:at])


def verify_headcount(players: int) -> None:
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        raise RefereeError(f"A game needs {MIN_PLAYERS} to {MAX_PLAYERS} players, not {players}.")


def verify_unlike(name: str, others: Iterable[str]) -> None:
    if caseless(name) in map(caseless, others):
        raise RefereeError(
            f"There is already a player called {quoted(name)}. Add an initial to tell them apart."
        )


def verify_room(events: int, event: ev.Event) -> None:
    """A full game can still be ended."""
    if events >= MAX_EVENTS + isinstance(event, ev.End):
        raise RefereeError(f"A game can hold {MAX_EVENTS:,} events at most. End it, and start another.")


def verify(game: Game, event: ev.Event) -> None:
    verify_room(len(game.events), event)
    if isinstance(about := getattr(event, "player", None), int):
        game.player(about)
    match event:
        case ev.Hand():
            if len(game.rows) >= MAX_HANDS:
                raise RefereeError(f"A game can have {MAX_HANDS} hands at most. End it, and start another.")
            _verify_results(game, event, [player.id for player in game.seated])
            _verify_extras(game, event, [player.id for player in game.seated], on_offer(game.rules))
        case ev.Correct():
            if not 1 <= event.hand <= len(game.rows):
                raise RefereeError(f"Hand {event.hand} has not been scored.")
            if event.sets_aside and game.early_finishes >= MAX_EARLY_FINISHES:
                raise RefereeError(f"A game can be ended sooner by {MAX_EARLY_FINISHES} corrections at most.")
            row = game.rows[event.hand - 1]
            _verify_results(game, event, row.cells)
            _verify_extras(game, event, row.cells, on_offer(game.rules, row.extras))
        case ev.Join():
            _verify_join(game, event)
        case ev.Rename():
            verify_unlike(event.name, (other.name for other in game.players if other.id != event.player))
        case ev.Ruling(player=None) if event.off or event.not_down or event.buys is not None:
            raise RefereeError("This ruling must name its player.")
        case ev.Ruling(hand=int(hand)) if hand > len(game.rows):
            raise RefereeError(f"Hand {hand} has not been scored.")
        case ev.Leave() | ev.Move() | ev.SetDealer() | ev.Down() | ev.Buy() if game.player(event.player).left:
            raise RefereeError(f"{game.player(event.player).name} has left the game.")
        case ev.Leave() if len(game.seated) == 1:
            raise RefereeError("The last player cannot leave. End the game instead.")
        case ev.SetRules() if game.rule_changes >= MAX_RULE_CHANGES:
            raise RefereeError(
                f"A game’s rules can be changed {MAX_RULE_CHANGES} times at most, counting rules of your own."
            )
        case ev.Move():
            whole_number(event.seat, "The seat", 1, len(game.seated))
        case ev.SetContract():
            whole_number(event.contract, "The contract", 1, len(game.rules.contracts))


def _verify_results(game: Game, hand: ev.Hand | ev.Correct, seated: Iterable[ev.PlayerId]) -> None:
    given = {*hand.results, hand.out}
    for player in game.players:
        if player.id in seated and player.id not in given:
            raise RefereeError(f"There is no count for {player.name}.")
        if player.id in given and player.id not in seated:
            raise RefereeError(f"{player.name} was not at the table for this hand.")
        if player.id == hand.out and player.id in hand.results:
            raise RefereeError(f"{player.name} went out, so has nothing to count.")


def _verify_extras(
    game: Game, hand: ev.Hand | ev.Correct, seated: Container[ev.PlayerId], offer: Mapping[str, Extra]
) -> None:
    for id_, name in sorted(hand.extras):
        player, extra = game.player(id_).name, offer.get(caseless(name))
        if not extra:
            hint = did_you_mean(name, (one.name for one in offer.values()))
            raise RefereeError(f"The rules have no extra called {quoted(name)}.{hint}")
        if id_ not in seated:
            raise RefereeError(f"{player} was not at the table for this hand.")
        if extra.who == "out" and id_ != hand.out:
            raise RefereeError(f"{quoted(extra.name)} is for the player who went out, and {player} did not.")


def _verify_join(game: Game, event: ev.Join) -> None:
    known = game.named(event.player)
    verify_unlike(event.player, (player.name for player in game.seated))
    if len(game.seated) >= MAX_PLAYERS:
        raise RefereeError(f"The table is full: a game seats {MAX_PLAYERS} players at most.")
    if not known and len(game.players) >= MAX_ARRIVALS:
        raise RefereeError(f"A game can see {MAX_ARRIVALS} different players at most.")
    if event.contract is not None and not game.rules.together:
        whole_number(event.contract, "The contract", 1, len(game.rules.contracts))
    if event.seat is not None:
        whole_number(event.seat, "The seat", 1, len(game.seated) + 1)
