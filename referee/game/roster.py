"""Who is at the table, under which rules, and which hands they have saved. A roster knows no scores.

Much code needs only to follow names and seats through a game: to check a record, to write one, or to put the
log into words. A roster does that in one cheap step an event, where a correction makes a `Game` start again.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from referee.base.cleaning import caseless
from referee.game import events as ev
from referee.game.extras import HandExtras, always_given, extras_for, extras_in_new_hand, on_offer
from referee.game.refusals import NoSuchPlayer
from referee.rules.additions import Extra
from referee.rules.rule_set import Rules


@dataclass(frozen=True, slots=True)
class Person:
    id: ev.PlayerId
    name: str
    left: bool = False


P = TypeVar("P", bound=Person)


class Seating(Generic[P]):
    """The ways of finding a player, which a `Roster` and a `Game` share."""

    rules: Rules
    players: tuple[P, ...]  # in seat order, with those who left
    stage: int  # contracts behind the whole table, when all move on together

    @property
    def hand_rules(self) -> Rules:
        """The rules by which the hand in play is counted. Its wilds may decide what cards cost."""
        return self.rules_at(self.stage)

    def rules_at(self, stage: int) -> Rules:
        if not self.rules.together:  # only then can the wilds change with the contract
            return self.rules
        contracts = self.rules.contracts
        return self.rules.for_contract(contracts[min(stage, len(contracts) - 1)])

    @property
    def seated(self) -> list[P]:
        return [player for player in self.players if not player.left]

    def player(self, id_: int) -> P:
        for player in self.players:
            if player.id == id_:
                return player
        raise NoSuchPlayer(id_)

    def named(self, name: str) -> P | None:
        key = caseless(name)
        for player in self.players:
            if caseless(player.name) == key:
                return player
        return None

    def id_for(self, newcomer: ev.Join) -> ev.PlayerId:
        return newcomer.id or ev.PlayerId(max(player.id for player in self.players) + 1)

    def players_with(self, player: P, seat: int | None = None) -> tuple[P, ...]:
        """The players, with this one changed or added. With no `seat`, they stay put, or if new sit last."""
        if seat is None and any(other.id == player.id for other in self.players):
            return tuple(player if other.id == player.id else other for other in self.players)
        players = [other for other in self.players if other.id != player.id]
        occupied = [at for at, other in enumerate(players) if not other.left]
        if seat is None or seat > len(occupied):
            players.append(player)
        else:
            players.insert(occupied[seat - 1], player)
        return tuple(players)


@dataclass(frozen=True, slots=True)
class SavedHand:
    event: ev.Hand | ev.Correct  # the hand, or its latest correction
    extras: HandExtras  # unlike card values, these keep the worth that they had when they were given
    always: tuple[Extra, ...]  # for whoever goes out, by the rules under which it was first saved
    stage: int

    def on_offer(self, rules: Rules) -> dict[str, Extra]:
        """The extras that a correction may name, by caseless name."""
        return on_offer(rules, self.extras) | {caseless(extra.name): extra for extra in self.always}

    @property
    def player_ids(self) -> set[ev.PlayerId]:
        """Who was at the table for it."""
        if self.event.out is None:
            return set(self.event.results)
        return {self.event.out, *self.event.results}


@dataclass(frozen=True)
class Roster(Seating[Person]):
    rules: Rules
    players: tuple[Person, ...]
    # The total that each began with, as last corrected. A newcomer who joined with no figure is not listed.
    starts: Mapping[ev.PlayerId, int]
    hands: tuple[SavedHand, ...] = ()
    stage: int = 0
    rule_changes: int = 0
    early_finishes: int = 0  # corrections that ended the game sooner
    is_past_result: bool = False

    @property
    def hand_number(self) -> int:
        """The number of the hand in play."""
        return len(self.hands) + 1

    def with_event(self, event: ev.Event) -> "Roster":
        """The roster after a verified event. Most events leave it as it is."""
        match event:
            case ev.Hand():
                extras = extras_in_new_hand(event.out, event.extras, self.rules)
                hand = SavedHand(event, extras, always_given(self.rules), self.stage)
                return replace(self, hands=(*self.hands, hand), stage=self.stage + 1)
            case ev.SetContract():
                return replace(self, stage=event.contract - 1)
            case ev.Correct():
                return self._with_correction(event)
            case ev.SetRules():
                return replace(self, rules=event.rules, rule_changes=self.rule_changes + 1)
            case ev.Carry():
                return replace(self, starts={**self.starts, event.player: event.points})
            case ev.Join():
                return self._with_arrival(event)
            case ev.Leave():
                return self._with_player(replace(self.player(event.player), left=True))
            case ev.Rename():
                return self._with_player(replace(self.player(event.player), name=event.name))
            case ev.Move():
                return self._with_player(self.player(event.player), event.seat)
            case ev.PastResult():
                players = (Person(ev.PlayerId(id_), name) for id_, (name, _) in enumerate(event.totals))
                return replace(self, players=tuple(players), is_past_result=True)
        return self

    def _with_correction(self, event: ev.Correct) -> "Roster":
        hands = list(self.hands)
        earlier = hands[event.hand - 1]
        extras = extras_for(event.out, event.extras, earlier.on_offer(self.rules).values(), earlier.always)
        hands[event.hand - 1] = replace(earlier, event=event, extras=extras)
        return replace(self, hands=tuple(hands), early_finishes=self.early_finishes + int(event.sets_aside))

    def _with_arrival(self, event: ev.Join) -> "Roster":
        returning = self.named(event.player)
        if returning:
            return self._with_player(replace(returning, left=False), event.seat)
        newcomer = Person(self.id_for(event), event.player)
        roster = self._with_player(newcomer, event.seat)
        if event.points is None:
            return roster
        return replace(roster, starts={**self.starts, newcomer.id: event.points})

    def _with_player(self, player: Person, seat: int | None = None) -> "Roster":
        return replace(self, players=self.players_with(player, seat))


def roster_of(setup: ev.Setup, events: Iterable[ev.Event] = ()) -> Roster:
    """The roster after these events."""
    players = tuple(Person(ev.PlayerId(id_), name) for id_, name in enumerate(setup.players))
    starts = {player.id: setup.starts[player.id].points for player in players}
    roster = Roster(setup.rules, players, starts, stage=max(start.contract for start in setup.starts) - 1)
    for event in events:
        roster = roster.with_event(event)
    return roster


def history(setup: ev.Setup, events: Sequence[ev.Event]) -> Iterator[tuple[Roster, ev.Event]]:
    """Each event in turn, after the roster as it stood just before it."""
    roster = roster_of(setup)
    for event in events:
        yield roster, event
        roster = roster.with_event(event)
