import pytest

from referee.web.drawings.chart import race
from tests.helpers import hand, played


@pytest.mark.parametrize(("bonus", "labels"), [(-25, [0, 100, 200, 300]), (-100, [-100, 0, 100, 200, 300])])
def test_the_axis_goes_below_zero_only_as_far_as_a_total_does(bonus, labels):
    rules = {"progress": "together", "extras": [{"name": "Out", "who": "out", "points": bonus}]}
    chart = race(played(hand("Ann", Bob=10, Cat=-280) | {"extras": {"Ann": ["Out"]}}, rules=rules))
    assert [label for _, label in chart.y_ticks] == labels
    assert chart.lines[0].endswith(" 100.0,100.0")  # Ann has the lowest total, at the foot of the plot
