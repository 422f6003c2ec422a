"""The record book: each year's champion, the best game, the longest run of wins, and who beats whom."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from referee.base.cleaning import caseless
from referee.game.reports.standings import Figures, Standings
from referee.game.reports.summary import Summary


class BestGame(NamedTuple):
    """The lowest total that has won a whole game under one set of rules."""

    names: list[str]
    total: int
    rules: str
    game_id: int
    year: int


@dataclass
class Rivalry:
    """How often one player has finished ahead of another, behind them, and level with them."""

    name: str  # of the other
    ahead: int = 0
    behind: int = 0
    level: int = 0

    @property
    def games(self) -> int:
        return self.ahead + self.behind + self.level


class RecordBook:
    """Adds up games that have a result, which must be given from the latest to the earliest."""

    def __init__(self) -> None:
        self.standings = Standings()
        self._years: dict[int, Standings] = defaultdict(Standings)
        self._best: dict[str, BestGame] = {}  # by the mark of the rules
        self._games_under = Counter[str]()

    def add(self, game: Summary, game_id: int, year: int) -> None:
        self.standings.add(game)
        self._years[year].add(game)
        if game.cut_short:
            return
        self._games_under[game.rules_mark] += 1
        winners = [player for player in game.players if player.place == 1]
        total = min(player.total for player in winners)
        best = self._best.get(game.rules_mark)
        if best is None or total <= best.total:  # a record belongs to whoever set it first
            names = [player.name for player in winners if player.total == total]
            self._best[game.rules_mark] = BestGame(names, total, game.rules, game_id, year)

    def champions(self) -> dict[int, list[Figures]]:
        """Whoever is first in each year's standings, with the latest year first."""
        return {
            year: [player for player in self._years[year].ranked() if player.rank == 1]
            for year in sorted(self._years, reverse=True)
        }

    def best_games(self) -> list[BestGame]:
        """The best game under each set of rules, with the most played first."""
        return [self._best[mark] for mark, _ in self._games_under.most_common()]

    def longest_runs(self) -> list[Figures]:
        """Whoever has won most games running. A single win is no run."""
        everyone = self.standings.ranked()
        longest = max((player.longest_run for player in everyone), default=0)
        return [player for player in everyone if player.longest_run == longest and longest > 1]


class Rivalries:
    """One player's record against each of the others, over the games in which both had a place."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._others: dict[str, Rivalry] = {}

    def add(self, game: Summary) -> None:
        player = game.named(self._name)
        if player is None or player.place is None:
            return
        for other in game.players:
            if other is player or other.place is None:
                continue
            rivalry = self._others.setdefault(caseless(other.name), Rivalry(other.name))
            if player.place < other.place:
                rivalry.ahead += 1
            elif player.place > other.place:
                rivalry.behind += 1
            else:
                rivalry.level += 1

    def most_played(self) -> list[Rivalry]:
        return sorted(self._others.values(), key=lambda rivalry: (-rivalry.games, caseless(rivalry.name)))
