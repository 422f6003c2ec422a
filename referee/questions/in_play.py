"""Which contract a question is about, and the rules that hold for it."""

from dataclasses import replace

from referee.game.state import Game, Player
from referee.rules.contracts import Contract
from referee.rules.rule_set import Rules


def contract_in_play(game: Game | None, player: Player | None = None) -> Contract | None:
    """The player's, or else the one that everybody is on."""
    if not game or game.over:
        return None
    first, *others = map(game.contract, [player] if player else game.seated)
    return first if all(other.number == first.number for other in others) else None


def in_play(rules: Rules, contract: Contract | None) -> Rules:
    """As if that contract's own settings held throughout."""
    return replace(rules.for_contract(contract), contract={}) if contract else rules
