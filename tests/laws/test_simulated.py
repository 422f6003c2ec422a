from collections import Counter

from tests.laws.simulated import Table


def test_a_table_that_follows_the_rulings_ends_with_right_hands_and_charges():
    seen = Counter()
    for seed in range(200):
        table = Table(seed)
        table.play()
        seen += table.seen
    clauses = ["1.6", "2.1", "2.2", "2.3", "2.4", "2.5", "2.6", "3.3", "3.5", "3.6", "3.7", "3.8", "7.5"]
    clauses += ["9.1", "9.2", "9.3", "9.4", "9.5", "9.6"]
    plays = ["swap", "buys put right", "charged", "out with a discard", "out without a discard"]
    assert [name for name in clauses + plays if seen[name] < 5] == []
