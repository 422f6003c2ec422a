"""What stood out in a finished game. Only counted hands are looked at, as last corrected."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal

from referee.game import events as ev
from referee.game.fold import after_each_hand
from referee.game.state import Game, Player, Row

FEW_HANDS = 3  # a lead, a streak or a clean game over fewer hands is not worth telling
LEAST_GAP = {"point": 50, "contract": 2}  # nor is a comeback from less far behind
MOST_HOLDERS = 2  # nor is something that more players share


@dataclass(frozen=True)
class Comeback:
    """A winner was this far behind after this hand."""

    player: Player
    gap: int
    unit: Literal["point", "contract"]
    hand: int


@dataclass(frozen=True)
class LedFrom:
    """The winner took the lead in this hand, and was alone in it after every later one."""

    player: Player
    hand: int


@dataclass(frozen=True)
class MostOuts:
    """These players went out most often."""

    players: list[Player]
    times: int


@dataclass(frozen=True)
class NeverMissed:
    """These players made their contract in every hand."""

    players: list[Player]


@dataclass(frozen=True)
class Streak:
    """These players went out in so many hands running."""

    players: list[Player]
    hands: int


@dataclass(frozen=True)
class CostliestHand:
    """The most points that anyone took in one hand."""

    player: Player
    points: int
    hand: int


@dataclass(frozen=True)
class WinsInYear:
    """The winners' wins up to this game, which only the store can count."""

    year: int
    is_this_year: bool
    wins: Mapping[ev.PlayerId, int]


Highlight = Comeback | LedFrom | MostOuts | NeverMissed | Streak | CostliestHand


def highlights(game: Game) -> list[Highlight]:
    """The highlights of a finished game, with the best first."""
    if not game.over or game.hands < 2:
        return []
    rows = [row for row in game.rows if row.counted]
    states = after_each_hand(game)
    comeback = _comeback(game, states)
    lead = _lead(game, states)
    found = [
        comeback or lead,
        _most_outs(game, rows),
        _never_missed(game, rows),
        _streak(game, rows),
        _costliest(game, states),
    ]
    if comeback:
        found.append(lead)
    return [highlight for highlight in found if highlight]


def _comeback(game: Game, states: list[Game]) -> Comeback | None:
    """The furthest that a winner was behind someone who stayed, in whatever decides the game."""
    on_points = game.rules.winner != "first-finisher"
    if not on_points and any(isinstance(event, ev.SetContract) for event in game.events):
        return None  # the ground may have been made up by hand
    unit: Literal["point", "contract"] = "point" if on_points else "contract"
    best = None
    widest = LEAST_GAP[unit]
    for state in states[:-1]:
        stayers = [player for player in state.seated if player.id in game.places]
        scores = {player.id: player.total if on_points else -player.made for player in stayers}  # low is good
        for winner in game.winners:
            if winner.id not in scores:
                continue
            gap = scores[winner.id] - min(scores.values())
            if gap >= widest:  # of equal gaps, the latest makes the best story
                best = Comeback(winner, gap, unit, len(state.rows))
                widest = gap
    return best


def _lead(game: Game, states: list[Game]) -> LedFrom | None:
    """The winner's last spell in the lead, if it was won at cards.

    A lead that came between hands, as when the leader left or was given a penalty, is not told.
    """
    if len(game.winners) > 1 or len(states) < FEW_HANDS:
        return None
    winner = game.winners[0]
    hand = None
    for state in reversed(states):
        if not _leads_alone(state, winner):
            break
        hand = len(state.rows)
    if hand is None or (hand == 1 and game.began_on_paper):  # the lead may date from before the app's hands
        return None
    if hand > 1 and _leads_alone(_as_dealt(states[hand - 1], states[hand - 2]), winner):
        return None
    return LedFrom(winner, hand)


def _leads_alone(state: Game, player: Player) -> bool:
    return [leader.id for leader in state.leaders] == [player.id]


def _as_dealt(state: Game, previous: Game) -> Game:
    """The game with its latest hand taken off the scores. `previous` is the game after the hand before."""
    finished = {player.id for player in previous.players if previous.has_finished(player)}
    players = []
    for player in state.players:
        cell = state.rows[-1].cells.get(player.id)
        if cell is None or player.id in finished:
            players.append(player)
        else:
            made = player.made - 1 if cell.moves_on else player.made
            players.append(replace(player, made=made, total=player.total - cell.points))
    return replace(state, players=tuple(players))


def _most_outs(game: Game, rows: list[Row]) -> MostOuts | None:
    outs = Counter(row.out for row in rows if row.out is not None)
    times = max(outs.values(), default=0)
    players = [player for player in game.players if outs[player.id] == times]
    if times > 1 and _stand_out(game, players):
        return MostOuts(players, times)
    return None


def _never_missed(game: Game, rows: list[Row]) -> NeverMissed | None:
    players = [
        player
        for player in game.players
        if all(player.id in row.cells and row.cells[player.id].moves_on for row in rows)
    ]
    is_whole_game = len(rows) >= FEW_HANDS and not game.began_on_paper
    is_known = game.rules.going_down_matters  # otherwise the table was never asked who went down
    if is_whole_game and is_known and _stand_out(game, players):
        return NeverMissed(players)
    return None


def _streak(game: Game, rows: list[Row]) -> Streak | None:
    longest: Counter[ev.PlayerId] = Counter()
    for out, streak in groupby(row.out for row in rows):
        if out is not None:
            longest[out] = max(longest[out], len(list(streak)))
    hands = max(longest.values(), default=0)
    players = [player for player in game.players if longest[player.id] == hands]
    if hands >= FEW_HANDS and _stand_out(game, players):
        return Streak(players, hands)
    return None


def _costliest(game: Game, states: list[Game]) -> CostliestHand | None:
    """The one costliest hand, or None if two share that."""
    hands = []
    finished: set[ev.PlayerId] = set()  # they still count their cards, but it costs them nothing
    for state in states:
        row = state.rows[-1]
        for id_, cell in row.cells.items():
            if id_ not in finished:
                hands.append(CostliestHand(game.player(id_), cell.points, row.number))
        finished = {player.id for player in state.players if state.has_finished(player)}
    most = max((hand.points for hand in hands), default=0)
    worst = [hand for hand in hands if hand.points == most]
    if most > 0 and len(worst) == 1:
        return worst[0]
    return None


def _stand_out(game: Game, players: list[Player]) -> bool:
    """Whether these players are few enough, and fewer than all."""
    return 0 < len(players) <= MOST_HOLDERS and len(players) < len(game.contenders)
