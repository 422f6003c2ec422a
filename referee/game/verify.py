"""Refuses a setup or an event that has no meaning, such as a count for a player who was not at the table.

These checks apply to records as well as to play, so nothing here asks whether an event is likely, or whether
a table should be allowed it. That is for `deciding/table_rules.py`.
"""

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
from referee.game.roster import Roster
from referee.rules.additions import Extra


def player_name(value: object) -> str:
    """Tidy what was typed as a player's name, or refuse it."""
    name = one_line(value, "A name", MAX_NAME)
    if not name:
        raise RefereeError("A player needs a name.")
    return name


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
    """Refuse a name that differs from one of the others only in letter case or spacing."""
    if caseless(name) in map(caseless, others):
        raise RefereeError(
            f"There is already a player called {quoted(name)}. Add an initial to tell them apart."
        )


def verify_room(events: int, event: ev.Event) -> None:
    """Refuse an event if the game, which has so many already, is full."""
    if events == MAX_EVENTS and isinstance(event, ev.End):
        return  # a full game can still be ended
    if events >= MAX_EVENTS:
        raise RefereeError(f"A game can hold {MAX_EVENTS:,} events at most. End it, and start another.")


def verify_kind(events: int, roster: Roster, event: ev.Event) -> None:
    """Refuse to mix a past result with play. The game has so many events already."""
    if roster.is_past_result:
        if not isinstance(event, ev.PastResult | ev.Rename | ev.SetRules | ev.SetDate):
            raise RefereeError("A past result has only its totals, its winners, its rules and its date.")
    elif events and isinstance(event, ev.PastResult):
        raise RefereeError("A past result must be the first thing in its game.")


def verify(roster: Roster, event: ev.Event) -> None:
    """Refuse an event that cannot come next, in a game with this roster."""
    id_ = ev.player_in(event)
    if id_ is not None:
        roster.player(id_)  # raises NoSuchPlayer
    match event:
        case ev.Hand():
            _verify_hand(roster, event)
        case ev.Correct():
            _verify_correction(roster, event)
        case ev.Ruling():
            _verify_ruling(roster, event)
        case ev.Join():
            _verify_join(roster, event)
        case ev.PastResult():
            verify_past_result(event)
        case ev.Leave():
            _verify_seated(roster, event.player)
            if len(roster.seated) == 1:
                raise RefereeError("The last player cannot leave. End the game instead.")
        case ev.Move():
            _verify_seated(roster, event.player)
            whole_number(event.seat, "The seat", 1, len(roster.seated))
        case ev.SetDealer() | ev.Down() | ev.Buy():
            _verify_seated(roster, event.player)
        case ev.Rename():
            verify_unlike(event.name, (other.name for other in roster.players if other.id != event.player))
        case ev.SetContract():
            whole_number(event.contract, "The contract", 1, len(roster.rules.contracts))
        case ev.SetRules() if roster.rule_changes >= MAX_RULE_CHANGES:
            raise RefereeError(
                f"A game’s rules can be changed {MAX_RULE_CHANGES} times at most, counting rules of your own."
            )


def verify_past_result(result: ev.PastResult) -> None:
    names = [name for name, _ in result.totals]
    verify_names(names)
    for winner in result.winners:
        if caseless(winner) not in map(caseless, names):
            raise RefereeError(f"{quoted(winner)} has no total, so cannot be a winner.")


def _verify_seated(roster: Roster, id_: ev.PlayerId) -> None:
    player = roster.player(id_)
    if player.left:
        raise RefereeError(f"{player.name} has left the game.")


def _verify_hand(roster: Roster, hand: ev.Hand) -> None:
    if len(roster.hands) >= MAX_HANDS:
        raise RefereeError(f"A game can have {MAX_HANDS} hands at most. End it, and start another.")
    seated = {player.id for player in roster.seated}
    _verify_results(roster, hand, seated)
    _verify_extras(roster, hand, seated, on_offer(roster.rules))


def _verify_correction(roster: Roster, correction: ev.Correct) -> None:
    if not 1 <= correction.hand <= len(roster.hands):
        raise RefereeError(f"Hand {correction.hand} has not been scored.")
    if correction.sets_aside and roster.early_finishes >= MAX_EARLY_FINISHES:
        raise RefereeError(f"A game can be ended sooner by {MAX_EARLY_FINISHES} corrections at most.")
    saved = roster.hands[correction.hand - 1]
    _verify_results(roster, correction, saved.player_ids)
    _verify_extras(roster, correction, saved.player_ids, saved.on_offer(roster.rules))


def _verify_ruling(roster: Roster, ruling: ev.Ruling) -> None:
    changes_a_player = ruling.off or ruling.not_down or ruling.buys is not None
    if changes_a_player and ruling.player is None:
        raise RefereeError("This ruling must name its player.")
    if ruling.hand is not None and ruling.hand > len(roster.hands):
        raise RefereeError(f"Hand {ruling.hand} has not been scored.")


def _verify_results(roster: Roster, hand: ev.Hand | ev.Correct, seated: Container[ev.PlayerId]) -> None:
    """Each seated player must have gone out or have a result, and nobody else may."""
    accounted_for = {*hand.results, hand.out}
    for player in roster.players:
        if player.id in seated and player.id not in accounted_for:
            raise RefereeError(f"There is no count for {player.name}.")
        if player.id in accounted_for and player.id not in seated:
            raise RefereeError(f"{player.name} was not at the table for this hand.")
        if player.id == hand.out and player.id in hand.results:
            raise RefereeError(f"{player.name} went out, so has nothing to count.")


def _verify_extras(
    roster: Roster, hand: ev.Hand | ev.Correct, seated: Container[ev.PlayerId], offer: Mapping[str, Extra]
) -> None:
    for id_, name in sorted(hand.extras):
        player = roster.player(id_).name
        extra = offer.get(caseless(name))
        if not extra:
            hint = did_you_mean(name, (one.name for one in offer.values()))
            raise RefereeError(f"The rules have no extra called {quoted(name)}.{hint}")
        if id_ not in seated:
            raise RefereeError(f"{player} was not at the table for this hand.")
        if extra.who == "out" and id_ != hand.out:
            raise RefereeError(f"{quoted(extra.name)} is for the player who went out, and {player} did not.")


def _verify_join(roster: Roster, event: ev.Join) -> None:
    returning = roster.named(event.player)
    verify_unlike(event.player, (player.name for player in roster.seated))
    if len(roster.seated) >= MAX_PLAYERS:
        raise RefereeError(f"The table is full: a game seats {MAX_PLAYERS} players at most.")
    if not returning and len(roster.players) >= MAX_ARRIVALS:
        raise RefereeError(f"A game can see {MAX_ARRIVALS} different players at most.")
    if event.contract is not None and not roster.rules.together:
        whole_number(event.contract, "The contract", 1, len(roster.rules.contracts))
    if event.seat is not None:
        whole_number(event.seat, "The seat", 1, len(roster.seated) + 1)
