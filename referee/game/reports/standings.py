"""The standings: how each player has done over many finished games."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby

from referee.base.cleaning import caseless
from referee.game.reports.summary import PlayerSummary, Summary
from referee.rules.contracts import Contract


@dataclass
class Figures:
    """One player's figures over all their games."""

    name: str
    rank: int = 0
    places: list[int] = field(default_factory=list)  # one for each game
    hands: int = 0
    points: int = 0
    met: Counter[Contract] = field(default_factory=Counter)  # in how many games each contract came up
    misses: Counter[Contract] = field(default_factory=Counter)  # how many hands it kept them back

    def add(self, player: PlayerSummary, place: int) -> None:
        self.places.append(place)
        self.hands += player.hands
        self.points += player.points
        for contract, misses in player.misses:
            self.met[contract] += 1
            self.misses[contract] += misses

    @property
    def games(self) -> int:
        return len(self.places)

    @property
    def wins(self) -> int:
        return self.places.count(1)

    @property
    def longest_run(self) -> int:
        """The most wins in a row, among the games that they played. A game that they missed ends no run."""
        return max((len(list(run)) for place, run in groupby(self.places) if place == 1), default=0)

    @property
    def win_rate(self) -> float:
        return self.wins / self.games

    @property
    def average_place(self) -> float:
        return sum(self.places) / self.games

    @property
    def points_a_hand(self) -> float | None:
        return self.points / self.hands if self.hands else None

    @property
    def hardest(self) -> tuple[Contract, float] | None:
        """The contract that kept them longest, and for how many extra hands each time it came up."""
        rates = {contract: misses / self.met[contract] for contract, misses in self.misses.items() if misses}
        return max(rates.items(), key=lambda rate: rate[1], default=None)


class Standings:
    """Adds up games, matching players by name. A game counts for those who have a place in it."""

    def __init__(self) -> None:
        self.games = 0
        self._everyone: dict[str, Figures] = {}

    def add(self, game: Summary) -> None:
        """Count a game that has a result."""
        self.games += 1
        for player in game.players:
            if player.place is None:
                continue
            key = caseless(player.name)
            if key not in self._everyone:
                self._everyone[key] = Figures(player.name)
            self._everyone[key].add(player, player.place)

    def ranked(self) -> list[Figures]:
        """Everyone, best first, with their `rank` filled in. Players who are level share one."""
        ranked = sorted(self._everyone.values(), key=lambda player: (_merit(player), caseless(player.name)))
        ranks: dict[tuple[float, ...], int] = {}
        for rank, player in enumerate(ranked, 1):
            player.rank = ranks.setdefault(_merit(player), rank)
        return ranked


def _merit(player: Figures) -> tuple[float, ...]:
    """Most wins first, then the better rate of winning, then the better average place."""
    return -player.wins, -player.win_rate, player.average_place
