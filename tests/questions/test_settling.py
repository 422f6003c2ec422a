"""The shares in docs/figures.md must not fall far. Never teach the search these questions."""

import pytest

from tests.questions.settling import by_answer, by_topic

FLOORS = [
    (by_answer, "held-out-answers", {"settled": 0.9, "ruling first": 0.92, "nothing": 0.85}),
    (by_topic, "held-out-questions", {"topic first": 0.905, "topic in three": 0.95, "nothing": 0.905}),
    (by_answer, "answers", {"settled": 0.88, "ruling first": 0.88, "nothing": 1}),
]


@pytest.mark.parametrize(("measure", "name", "floors"), FLOORS, ids=[name for _, name, _ in FLOORS])
def test_the_first_answer_is_right_often_enough(measure, name, floors):
    shares = {label: sum(results) / len(results) for label, results in measure(name).items()}
    assert {label: shares[label] for label in floors if shares[label] < floors[label]} == {}
