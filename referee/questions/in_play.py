"""Which contract a question is about, and the rules that hold for it."""

from dataclasses import replace

from referee.game.state import Game, Player
from referee.rules.contracts import Contract
from referee.rules.rule_set import Rules


def contract_in_play(game: Game | None, player: Player | None = None) -> Contract | None:
    """The player's contract, or with no player the one that everybody is on. None if there is no such one."""
    if not game or game.over:
        return None
    if player:
        return game.contract(player)
    contracts = [game.contract(seated) for seated in game.seated]
    numbers = {contract.number for contract in contracts}
    return contracts[0] if len(numbers) == 1 else None


def rules_in_contract(rules: Rules, contract: Contract | None) -> Rules:
    """The rules as if this contract's own settings held throughout, and no other contract had any."""
    if not contract:
        return rules
    return replace(rules.for_contract(contract), contract={})
