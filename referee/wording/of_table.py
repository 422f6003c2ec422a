"""The short lines of the table screen, the board and a player's page."""

from referee.base.english import ordinal, plural, signed
from referee.cards.card import Cards
from referee.game.reports.progress import on_last_contract
from referee.game.state import Game, Player
from referee.melds.examples import example_melds
from referee.wording.of_games import names, unplaced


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
        if row.out == player.id and not cell.points:
            return f"Out in hand {row.number}"  # a bare "Out" would seem to be about the hand in play
        has_missed = game.rules.going_down_matters and not cell.moves_on
        return f"{points}, missed" if has_missed else points
    if game.has_finished(player):
        return "Finished"
    if cell.moves_on and contract == cell.contract + 1:
        return f"{points}, moves up to {contract}"
    if not cell.moves_on and contract == cell.contract:
        return f"{points}, stays on {contract}"
    return f"{points}, now on {contract}"  # it has since been set by hand


def buys(game: Game, player: Player) -> str:
    """A player's buys in this hand: how many are left or, with no limit, how many they have had."""
    if not game.rules.buys_in(game.table_contract) or game.is_past_buying(player):
        return ""
    left = game.buys_left(player)
    if left is None:
        return plural(player.buys, "buy") if player.buys else "No buys yet"
    return f"{plural(left, 'buy')} left" if left else "No buys left"


def buys_in_brief(game: Game, player: Player) -> str:
    """The same as `buys`, but short enough for the Buy button."""
    if game.is_past_buying(player):
        return ""
    left = game.buys_left(player)
    if left is None:
        return f"×{player.buys}" if player.buys else ""
    return f"{left} left"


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


def example(game: Game, player: Player) -> tuple[Cards, ...]:
    """Melds that would make the player's contract, or nothing if there are none to show."""
    contract = game.contract(player)
    return example_melds(contract, game.rules.for_contract(contract), len(game.seated))


def what_comes_next(game: Game, player: Player) -> str:
    """The contract after the player's own, such as "Next: 2 sets of 4", or that theirs is the last."""
    number = game.contract(player).number
    if number < len(game.rules.contracts):
        return f"Next: {game.rules.contracts[number].phrase}"
    if game.must_go_out(player):
        return "This is the last contract: go out to finish"
    return "This is the last contract"


def place_and_gap(game: Game, player: Player) -> str:
    """A player's place and how far they are from the lead, such as "4th, 3 contracts behind Bob"."""
    if player.id not in game.places:
        return unplaced(player)
    if not game.scored:
        return "No hand has been scored yet"

    place = ordinal(game.places[player.id])
    if player not in game.leaders:
        return f"{place}, {_gap(game, game.leaders[0], player)} behind {names(game.leaders)}"
    if level := [other for other in game.leaders if other != player]:
        return f"{place}, level with {names(level)}"
    if game.runners_up:
        return f"{place}, {_gap(game, player, game.runners_up[0])} ahead of {names(game.runners_up)}"
    return place


def _gap(game: Game, ahead: Player, behind: Player) -> str:
    """The distance between two players, in whatever decides their order."""
    if not game.rules.points_decide and ahead.made > behind.made:
        return plural(ahead.made - behind.made, "contract")
    return plural(behind.total - ahead.total, "point")
