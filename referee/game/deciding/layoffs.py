"""What the game in play has to say about a lay-off. The cards themselves are judged in `melds.layoffs`."""

from collections.abc import Sequence

from referee.game.state import Game, Player
from referee.melds.layoffs import kinds_in
from referee.rules.contracts import Contract
from referee.rules.rule_set import Rules


def contracts_on_the_table(game: Game) -> list[Contract]:
    """The contracts that a meld on the table could be part of: those being played, in their order."""
    numbers = {game.contract(player).number for player in game.seated}
    return [contract for contract in game.rules.contracts if contract.number in numbers]


def are_judged_alike(contracts: Sequence[Contract], rules: Rules) -> bool:
    """Would a lay-off get the same verdict, whichever of these contracts the meld is part of?

    It might not if one has settings of its own, such as other wilds, or another kind of meld.
    """
    first, *others = contracts
    return all(
        rules.for_contract(other) == rules.for_contract(first)
        and kinds_in(other, rules) == kinds_in(first, rules)
        for other in others
    )


def barred_from_laying_off(game: Game) -> list[Player]:
    """The players whose hand is the wrong size, who may not lay off until it is put right (law 3.4)."""
    return [player for player in game.seated if player.off]
