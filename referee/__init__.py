"""A referee for Dummy Rummy and its relatives. The names exported here are the public interface."""

from referee.base.errors import RefereeError
from referee.cards.parsing import parse_cards
from referee.melds.checker import check_melds
from referee.melds.finder import find_melds
from referee.questions.asking import ask
from referee.rules.contract_parsing import parse_contract
from referee.rules.counting import count_hand
from referee.rules.files import load_rules

__all__ = [
    "RefereeError",
    "ask",
    "check_melds",
    "count_hand",
    "find_melds",
    "load_rules",
    "parse_cards",
    "parse_contract",
]
