import pytest

from referee.laws.book import CLAUSES
from referee.wording.of_laws import sources
from tests.helpers import house


@pytest.mark.parametrize(
    ("numbers", "said"),
    [
        ("4.1", "The book: law 4.1."),
        ("9.1", "The app’s ruling: law 9.1."),
        ("1.1 1.2 1.6", "The book: laws 1.1 and 1.2. The app’s ruling: law 1.6."),
        ("3.4 9.1", "The book: law 3.4. The app’s ruling: law 9.1, and part of 3.4."),
        ("7.2", "The app’s ruling: law 7.2. Your rule: part of 7.2."),
    ],
)
def test_each_source_is_named_once_and_no_guess_passes_for_the_book(numbers, said):
    assert sources([CLAUSES[number] for number in numbers.split()], house(last_contract="out")) == said
