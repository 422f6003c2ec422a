"""The lines of the score sheet: the hands, and every other change to a total."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from referee.game import events as ev
from referee.game.roster import history
from referee.game.state import Game, Player, Row


@dataclass(frozen=True)
class BetweenHands:
    """A line of the sheet that is not a hand: starting totals, a bonus or a penalty."""

    label: Literal["carried", "joined on", "bonus", "penalty"]
    points: Mapping[ev.PlayerId, int]
    counted: bool = True

    @property
    def is_start(self) -> bool:
        return self.label in ("carried", "joined on")


def sheet_lines(game: Game) -> list[Row | BetweenHands]:
    """Every line of the sheet, in the order in which things happened."""
    lines: list[Row | BetweenHands] = []
    if game.began_on_paper:
        founders = [ev.PlayerId(id_) for id_ in range(len(game.setup.players))]
        lines.append(BetweenHands("carried", {id_: game.player(id_).start for id_ in founders}))
    for index, (roster, event) in enumerate(history(game.setup, game.events)):
        counted = index not in game.set_aside
        if isinstance(event, ev.Hand):
            lines.append(game.rows[len(roster.hands)])
        elif isinstance(event, ev.Adjust):
            points = {event.player: event.points}
            lines.append(BetweenHands("bonus" if event.points < 0 else "penalty", points, counted))
        elif isinstance(event, ev.Join) and event.points is not None:
            returning = roster.named(event.player)
            if returning:
                points = {returning.id: event.points}
            else:
                newcomer = game.player(roster.id_for(event))
                points = {newcomer.id: newcomer.start}  # as last corrected
            lines.append(BetweenHands("joined on", points, counted))
    return lines


def had_finished(game: Game, row: Row, player: Player) -> bool:
    """Whether the player had made every contract before this hand, so that it costs them nothing."""
    last = len(game.rules.contracts)
    if game.rules.winner != "all-finish" or game.rules.together or row.cells[player.id].contract != last:
        return False
    earlier = (one.cells.get(player.id) for one in game.rows[: row.number - 1])
    return any(cell and cell.contract == last and cell.moves_on for cell in earlier)
