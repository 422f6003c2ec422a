"""The short lines of the table screen and the board."""

from referee.base.english import listing, signed
from referee.game.reports.progress import on_last_contract
from referee.game.state import Game, Player


def last_hand(game: Game, player: Player) -> str:
    """Such as "+35, moves up to 4"; before their first hand, where they start."""
    row, number = game.rows[-1] if game.rows else None, game.contract(player).number
    if not row or player.id not in row.cells:
        return "" if game.rules.together else f"Contract {number} of {len(game.rules.contracts)}"
    cell = row.cells[player.id]
    points = signed(cell.points)
    if row.out == player.id:
        points = f"Out, {points}" if cell.points else "Out"
    if game.rules.together:
        return points if cell.moves_on else f"{points}, missed"
    if game.has_finished(player):
        return "Finished"
    if number != cell.contract + cell.moves_on:  # it has since been set by hand
        return f"{points}, now on {number}"
    return f"{points}, {'moves up to' if cell.moves_on else 'stays on'} {number}"


def warning(game: Game) -> str:
    """That the game is near its end, if it is."""
    if game.over or not (players := on_last_contract(game)):
        return ""
    if game.rules.together:
        return "This is the last hand"
    who = f"{len(players)} players" if players[2:] else listing(player.name for player in players)
    if game.rules.must_go_out:
        return f"{who} can finish by going out"
    return f"{who} {'are' if players[1:] else 'is'} on the last contract"


def heading(game: Game) -> str:
    in_step = game.rules.together and game.hand_number == game.table_contract.number
    if game.rules.together and not in_step:
        return f"Contract {game.table_contract.number} of {len(game.rules.contracts)}"
    return f"Hand {game.hand_number}" + (f" of {len(game.rules.contracts)}" if in_step else "")
