"""The facts about a game that lists and standings use, so that they need not fold it."""

from collections import Counter
from dataclasses import dataclass

from referee.base.cleaning import caseless
from referee.game.events import Rename
from referee.game.roster import history
from referee.game.state import Game, Player
from referee.rules.contracts import Contract
from referee.rules.settings import mark_of


@dataclass(frozen=True)
class PlayerSummary:
    name: str
    former_names: tuple[str, ...]  # that they had in this game, before being renamed
    arrival: int  # how many came to the table before them
    left: bool
    place: int | None
    total: int
    hands: int
    points: int  # from those hands alone
    # Each contract played, and how many hands they were kept on it. Empty when all move on together.
    misses: tuple[tuple[Contract, int], ...]


@dataclass(frozen=True)
class Summary:
    rules: str  # their name
    rules_mark: str  # the same for rules that are played alike, whatever they are called
    hands: int
    over: bool
    scored: bool
    cut_short: bool  # it was ended early, so its totals are those of only part of a game
    players: tuple[PlayerSummary, ...]

    @property
    def has_result(self) -> bool:
        return self.over and self.scored

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players if not player.left]

    def named(self, name: str) -> PlayerSummary | None:
        key = caseless(name)
        return next((player for player in self.players if caseless(player.name) == key), None)


def summary(game: Game) -> Summary:
    former_names = _former_names(game)
    players = tuple(_player(game, player, former_names.get(player.name, ())) for player in game.players)
    cut_short = game.ended and not game.finished and game.hands > 0
    return Summary(
        game.rules.name, mark_of(game.rules), game.hands, game.over, game.scored, cut_short, players
    )


def _player(game: Game, player: Player, former_names: tuple[str, ...]) -> PlayerSummary:
    cells = [row.cells[player.id] for row in game.rows if row.counted and player.id in row.cells]
    misses: Counter[int] = Counter()
    if not game.rules.together:
        for cell in cells:
            misses[cell.contract] += 0 if cell.moves_on else 1  # a contract made at once is listed too
    return PlayerSummary(
        player.name,
        former_names=former_names,
        arrival=game.arrival(player),
        left=player.left,
        place=game.places.get(player.id),
        total=player.total,
        hands=len(cells),
        points=sum(cell.points for cell in cells),
        misses=tuple((game.rules.contracts[number - 1], count) for number, count in misses.items()),
    )


def _former_names(game: Game) -> dict[str, tuple[str, ...]]:
    """Return the earlier names of each player who was renamed, by their present name.

    They are followed by name, since correcting a past result gives its players new ids.
    """
    if not any(isinstance(event, Rename) for event in game.events):
        return {}
    earlier: dict[str, tuple[str, ...]] = {}
    for roster, event in history(game.setup, game.events):
        if isinstance(event, Rename):
            old = roster.player(event.player).name
            earlier[event.name] = (*earlier.pop(old, ()), old)
    return earlier
