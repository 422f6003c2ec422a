import pytest

from referee import RefereeError
from referee.base.cleaning import whole_number
from referee.rules.counting import parse_total


@pytest.mark.parametrize(("typed", "number"), [("1,215", 1215), ("−12 000", -12000), ("1\u202f215", 1215)])
def test_thousands_may_be_grouped(typed, number):
    assert whole_number(typed, "The total", -99_999, 99_999) == number


@pytest.mark.parametrize("typed", ["1,21", "1.215", "1,2150", "0,215", ",215"])
def test_what_could_be_a_fraction_is_refused(typed):
    with pytest.raises(RefereeError, match="whole number"):
        whole_number(typed, "The total", 0, 99_999)


def test_a_sum_may_group_its_thousands():
    assert parse_total("1,215+5") == 1220
