"""What stood out in a finished game. Only counted hands are looked at, as last corrected."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby, takewhile
from typing import Literal

from referee.game import events as ev
from referee.game.fold import after_each_hand
from referee.game.state import Game, Player, Row

# Less than this is not worth telling.
FEW_HANDS = 3
LEAST_GAP = {"point": 50, "contract": 2}
MOST_HOLDERS = 2


@dataclass(frozen=True)
class Comeback:
    player: Player
    gap: int
    unit: Literal["point", "contract"]
    hand: int


@dataclass(frozen=True)
class LedFrom:
    """The winner was alone in the lead after this hand, and after every later one."""

    player: Player
    hand: int


@dataclass(frozen=True)
class MostOuts:
    players: list[Player]
    times: int


@dataclass(frozen=True)
class NeverMissed:
    players: list[Player]


@dataclass(frozen=True)
class Streak:
    players: list[Player]
    hands: int


@dataclass(frozen=True)
class CostliestHand:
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
    """Best first."""
    if not game.over or game.hands < 2:
        return []
    rows, states = [row for row in game.rows if row.counted], after_each_hand(game)
    comeback, lead = _comeback(game, states), _lead(game, states)
    found = [
        comeback or lead,
        _most_outs(game, rows),
        _never_missed(game, rows),
        _streak(game, rows),
        _costliest(game, states),
        lead if comeback else None,
    ]
    return [one for one in found if one]


def _comeback(game: Game, states: list[Game]) -> Comeback | None:
    """The furthest that a winner was behind someone who stayed, in whatever decides the game."""
    on_points = game.rules.winner != "first-finisher"
    if not on_points and any(isinstance(event, ev.SetContract) for event in game.events):
        return None  # the ground may have been made up by hand
    unit: Literal["point", "contract"] = "point" if on_points else "contract"
    found = []
    for then in states[:-1]:
        marks = {
            one.id: one.total if on_points else -one.made for one in then.seated if one.id in game.places
        }
        for winner in (one for one in game.winners if one.id in marks):
            found.append(Comeback(winner, marks[winner.id] - min(marks.values()), unit, len(then.rows)))
    best = max(reversed(found), key=lambda one: one.gap, default=None)
    return best if best and best.gap >= LEAST_GAP[unit] else None


def _lead(game: Game, states: list[Game]) -> LedFrom | None:
    winner, *others = game.winners
    ahead = list(takewhile(lambda then: [one.id for one in then.leaders] == [winner.id], reversed(states)))
    if others or not ahead or len(states) < FEW_HANDS:
        return None
    hand = len(ahead[-1].rows)
    return None if hand == 1 and game.began_on_paper else LedFrom(winner, hand)


def _most_outs(game: Game, rows: list[Row]) -> MostOuts | None:
    outs = Counter(row.out for row in rows if row.out is not None)
    times = max(outs.values(), default=0)
    players = [player for player in game.players if outs[player.id] == times]
    return MostOuts(players, times) if times > 1 and _stand_out(game, players) else None


def _never_missed(game: Game, rows: list[Row]) -> NeverMissed | None:
    players = [
        player
        for player in game.players
        if all(player.id in row.cells and row.cells[player.id].moves_on for row in rows)
    ]
    is_whole_game = len(rows) >= FEW_HANDS and not game.began_on_paper
    return NeverMissed(players) if is_whole_game and _stand_out(game, players) else None


def _streak(game: Game, rows: list[Row]) -> Streak | None:
    runs = [(out, len(list(run))) for out, run in groupby(row.out for row in rows) if out is not None]
    hands = max((length for _, length in runs), default=0)
    players = [player for player in game.players if (player.id, hands) in runs]
    return Streak(players, hands) if hands >= FEW_HANDS and _stand_out(game, players) else None


def _costliest(game: Game, states: list[Game]) -> CostliestHand | None:
    """A player who has finished still counts their cards, but it costs them nothing."""
    found, finished = [], set[ev.PlayerId]()
    for then in states:
        row = then.rows[-1]
        costs = {id_: cell.points for id_, cell in row.cells.items() if id_ not in finished}
        found += [CostliestHand(game.player(id_), points, row.number) for id_, points in costs.items()]
        finished = {player.id for player in then.players if then.has_finished(player)}
    most = max((one.points for one in found), default=0)
    worst = [one for one in found if one.points == most]
    return worst[0] if most > 0 and len(worst) == 1 else None


def _stand_out(game: Game, players: list[Player]) -> bool:
    return 0 < len(players) <= MOST_HOLDERS and len(players) < len(game.contenders)
