"""Two phones change the rules at once, and the later one undoes nothing that it did not touch."""

from dataclasses import replace

from referee.game.deciding.rebasing import rebased_rules
from referee.rules.additions import Note
from referee.rules.files import preset, rules_from

KALOOKI = preset("kalooki")


def test_a_value_by_colour_stays_removed():
    sent = replace(KALOOKI, points={key: cost for key, cost in KALOOKI.points.items() if key != "red A"})
    now = replace(KALOOKI, points={**KALOOKI.points, "black Q": 40})
    assert rebased_rules(KALOOKI, sent, now).points == {**sent.points, "black Q": 40}


def test_notes_and_extras_from_both_phones_are_kept():
    mine, theirs = Note("Peeking", "Never."), Note("Tea", "The dealer makes it.")
    sent = replace(KALOOKI, notes=(mine,), extras=KALOOKI.extras[:1])
    rules = rebased_rules(KALOOKI, sent, replace(KALOOKI, notes=(theirs,)))
    assert (rules.notes, rules.extras) == ((mine, theirs), sent.extras)


def test_rules_for_different_contracts_are_both_kept():
    sent, now = (replace(KALOOKI, contract={number: {"ace": "low"}}) for number in (1, 2))
    assert rebased_rules(KALOOKI, sent, now).contract.keys() == {1, 2}


def test_a_contracts_own_rules_never_land_on_another_contract():
    shown = rules_from({"contracts": ["S3", "R4"]})
    sent = replace(shown, contract={2: {"ace": "low"}})
    rules = rebased_rules(shown, sent, rules_from({"contracts": ["R4", "S3"], "deal": 9}))
    assert ([str(one) for one in rules.contracts if rules.for_contract(one).ace == "low"], rules.deal) == (
        ["R4"],
        9,
    )
