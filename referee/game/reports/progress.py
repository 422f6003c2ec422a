"""How far each player has come."""

from typing import Literal

from referee.game.state import Game, Player

Mark = Literal["made", "missed", "now", "ahead"]


def track(game: Game, player: Player) -> list[Mark]:
    """A mark for each of the game's contracts, which says where the player stands with it."""
    cells = (row.cells[player.id] for row in game.rows if row.counted and player.id in row.cells)
    made = {cell.contract for cell in cells if cell.moves_on}
    behind = game.stage if game.rules.together else player.made
    marks: list[Mark] = []
    for number in range(1, len(game.rules.contracts) + 1):
        if number <= behind:
            # A contract can be left behind unmade only where all move on together. If no score depends on
            # that, the table is not asked about it, so no miss is shown.
            can_miss = game.rules.together and game.rules.going_down_matters
            marks.append("missed" if can_miss and number not in made else "made")
        elif number == behind + 1 and not game.over:
            marks.append("now")
        else:
            marks.append("ahead")
    return marks


def is_ranked_by_contracts(game: Game) -> bool:
    """Whether contracts set the order. Points do where the rules say so, or if all have made as many."""
    return not game.rules.points_decide and len({player.made for player in game.contenders}) > 1


def on_last_contract(game: Game) -> list[Player]:
    return [player for player in game.seated if game.stage_of(player) == len(game.rules.contracts)]
