"""How far each player has come."""

from typing import Literal

from referee.game.state import Game, Player

Mark = Literal["made", "missed", "now", "ahead"]


def track(game: Game, player: Player) -> list[Mark]:
    """A mark for each contract. One can be left behind unmade only when all move on together."""
    cells = (row.cells[player.id] for row in game.rows if row.counted and player.id in row.cells)
    made = {cell.contract for cell in cells if cell.moves_on}
    behind = game.stage if game.rules.together else player.made
    marks: list[Mark] = [
        "missed" if game.rules.together and number not in made else "made" for number in range(1, behind + 1)
    ]
    marks.append("ahead" if game.over else "now")
    count = len(game.rules.contracts)
    marks += ["ahead"] * count
    return marks[:count]


def on_last_contract(game: Game) -> list[Player]:
    return [player for player in game.seated if game.stage_of(player) == len(game.rules.contracts)]
