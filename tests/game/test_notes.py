import pytest

from referee.game.deciding.actions import MakeRule, Revise
from referee.game.deciding.decide import decide
from referee.game.events import SetRules
from referee.game.log import Log
from referee.game.refusals import Conflict
from referee.rules.additions import Note
from tests.helpers import house, played

TEA = MakeRule(Note("Tea", "The loser makes it."))
NEW_VALUES = Revise(SetRules(house(name="Dummy Rummy", points={"A": 1})), previewed=True)


def after(*actions):
    """Each comes from a page that showed the game as it began."""
    log = Log(1, played())
    for action in actions:
        log = log.with_changes(decide(log, action, seen=0))
    return log


def test_a_note_keeps_a_change_of_rules_that_its_page_never_saw():
    rules = after(NEW_VALUES, TEA).game.rules
    assert rules.points["A"] == 1 and rules.notes == (TEA.note,)


def test_a_change_of_rules_never_writes_over_a_note_that_its_page_never_saw():
    with pytest.raises(Conflict):
        after(TEA, NEW_VALUES)
