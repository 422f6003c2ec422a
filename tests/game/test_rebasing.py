"""Two phones change the rules or a hand at once, and the later undoes nothing that it did not touch."""

from dataclasses import replace

from referee.game.deciding.rebasing import rebase_hand, rebase_rules
from referee.game.events import Claim, Correct, Hand, Result
from referee.rules.additions import Note
from referee.rules.files import preset, rules_from

KALOOKI = preset("kalooki")


def test_a_value_by_colour_stays_removed():
    sent = replace(KALOOKI, points={key: cost for key, cost in KALOOKI.points.items() if key != "red A"})
    now = replace(KALOOKI, points={**KALOOKI.points, "black Q": 40})
    assert rebase_rules(KALOOKI, sent, now).points == {**sent.points, "black Q": 40}


def test_notes_and_extras_from_both_phones_are_kept():
    mine, theirs = Note("Peeking", "Never."), Note("Tea", "The dealer makes it.")
    sent = replace(KALOOKI, notes=(mine,), extras=KALOOKI.extras[:1])
    rules = rebase_rules(KALOOKI, sent, replace(KALOOKI, notes=(theirs,)))
    assert (rules.notes, rules.extras) == ((mine, theirs), sent.extras)


def test_rules_for_different_contracts_are_both_kept():
    sent, now = (replace(KALOOKI, contract={number: {"ace": "low"}}) for number in (1, 2))
    assert rebase_rules(KALOOKI, sent, now).contract.keys() == {1, 2}


def test_a_contracts_own_rules_never_land_on_another_contract():
    before = rules_from({"contracts": ["S3", "R4"]})
    sent = replace(before, contract={2: {"ace": "low"}})
    rules = rebase_rules(before, sent, rules_from({"contracts": ["R4", "S3"], "deal": 9}))
    assert ([str(one) for one in rules.contracts if rules.for_contract(one).ace == "low"], rules.deal) == (
        ["R4"],
        9,
    )


def test_corrections_of_different_counts_and_extras_are_both_kept():
    old, mine, theirs = (Result(True, points=points) for points in (5, 10, 15))
    tea, cake = Claim(1, "Tea"), Claim(2, "Cake")
    before = Hand(0, {1: old, 2: old}, frozenset({tea}))
    sent = Correct(1, 0, {1: mine, 2: old})
    now = Hand(0, {1: old, 2: theirs}, frozenset({tea, cake}))
    assert rebase_hand(before, sent, now) == Hand(0, {1: mine, 2: theirs}, frozenset({cake}))


def test_a_count_is_dropped_if_its_player_turns_out_to_have_gone_out():
    old, new = Result(True, points=5), Result(True, points=10)
    now = Hand(1, {0: old, 2: old})
    assert rebase_hand(Hand(0, {1: old, 2: old}), Correct(1, 0, {1: new, 2: old}), now) == now
