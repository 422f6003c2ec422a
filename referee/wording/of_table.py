"""The short lines of the table screen and the board."""

from referee.base.english import signed
from referee.game.reports.progress import on_last_contract
from referee.game.state import Game, Player
from referee.wording.of_games import names


def heading(game: Game) -> str:
    """Where the game has got to, such as "Hand 7" or, where all move on together, "Hand 3 of 7"."""
    if not game.rules.together:
        return f"Hand {game.hand_number}"
    contract = game.table_contract.number
    # The two numbers part if the game began on paper, or the contract was set by hand.
    noun = "Hand" if contract == game.hand_number else "Contract"
    return f"{noun} {contract} of {len(game.rules.contracts)}"


def last_hand(game: Game, player: Player) -> str:
    """How the last hand went for a player, such as "+35, moves up to 4", or else where they start."""
    contract = game.contract(player).number
    if not game.rows or player.id not in game.rows[-1].cells:
        return "" if game.rules.together else f"Contract {contract} of {len(game.rules.contracts)}"

    row = game.rows[-1]
    cell = row.cells[player.id]
    points = signed(cell.points)
    if row.out == player.id:
        points = f"Out, {points}" if cell.points else "Out"

    if game.rules.together:
        return points if cell.moves_on else f"{points}, missed"
    if game.has_finished(player):
        return "Finished"
    if cell.moves_on and contract == cell.contract + 1:
        return f"{points}, moves up to {contract}"
    if not cell.moves_on and contract == cell.contract:
        return f"{points}, stays on {contract}"
    return f"{points}, now on {contract}"  # it has since been set by hand


def warning(game: Game) -> str:
    """A line to say that the game is near its end, or nothing if it is not."""
    if game.over:
        return ""
    players = on_last_contract(game)
    if not players:
        return ""
    if game.rules.together:
        return "This is the last hand"

    who = f"{len(players)} players" if len(players) > 2 else names(players)
    if game.rules.must_go_out:
        return f"{who} can finish by going out"
    verb = "are" if len(players) > 1 else "is"
    return f"{who} {verb} on the last contract"
