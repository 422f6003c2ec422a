"""The lines of the score sheet: the hands, and every other change to a total."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from referee.game import events as ev
from referee.game.fold import follow_roster, new_game
from referee.game.state import Game, Row


@dataclass(frozen=True)
class BetweenHands:
    label: Literal["carried", "joined on", "bonus", "penalty"]
    points: Mapping[ev.PlayerId, int]
    counted: bool = True

    @property
    def is_start(self) -> bool:
        return self.label in ("carried", "joined on")


def sheet_lines(game: Game) -> list[Row | BetweenHands]:
    lines: list[Row | BetweenHands] = []
    rows, roster = iter(game.rows), new_game(game.setup)
    if game.began_on_paper:
        carried = {player.id: game.player(player.id).start for player in roster.players}
        lines.append(BetweenHands("carried", carried))
    for at, event in enumerate(game.events):
        counted = at not in game.set_aside
        if isinstance(event, ev.Hand):
            lines.append(next(rows))
        elif isinstance(event, ev.Adjust):
            lines.append(_adjustment(event, counted))
        elif isinstance(event, ev.Rename):
            roster = follow_roster(roster, event)
        elif isinstance(event, ev.Join):
            returning, roster = roster.named(event.player), follow_roster(roster, event)
            if event.points is not None and (player := roster.named(event.player)):
                points = event.points if returning else game.player(player.id).start
                lines.append(BetweenHands("joined on", {player.id: points}, counted))
    return lines


def _adjustment(event: ev.Adjust, counted: bool) -> BetweenHands:
    points = {event.player: event.points}
    return BetweenHands("bonus" if event.points < 0 else "penalty", points, counted)
