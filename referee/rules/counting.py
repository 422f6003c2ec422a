"""What cards cost: counting a hand, reading a typed total, and the common schemes of card values."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from referee.base.cleaning import ungrouped, visible, whole_number
from referee.base.english import quoted
from referee.base.errors import RefereeError
from referee.base.limits import MAX_CARDS, MAX_CHARACTERS, MAX_POINTS
from referee.cards.card import RANKS, Card
from referee.rules.rule_set import Rules


class Scheme(NamedTuple):
    """Card values that many families use. The rules form offers each as a place to start."""

    name: str
    detail: str
    points: Mapping[str, int]  # for every rank, but not the joker


_FACE_VALUES = {rank: int(rank) if rank.isdigit() else 10 for rank in RANKS}
_FIVES_AND_TENS = {rank: 5 if value < 10 else 10 for rank, value in _FACE_VALUES.items()}
SCHEMES = (
    Scheme("Face value", "ace 15", _FACE_VALUES | {"A": 15}),
    Scheme("Face value", "ace 1", _FACE_VALUES | {"A": 1}),
    Scheme("5-10-15", "2–9, 10–K, ace", _FIVES_AND_TENS | {"A": 15}),
    Scheme("5-10-20", "2–9, 10–K, ace", _FIVES_AND_TENS | {"A": 20}),
)

# Numbers with plus signs between them. A plus that is doubled or left at the end is forgiven.
_SUM = re.compile(r"\d{1,9}( *\+[+ ]*\d{1,9})*[+ ]*")


def count_hand(cards: Iterable[Card], rules: Rules, missing: int = 0) -> int:
    """The points for these cards, plus the charge for any that are missing (law 3.6)."""
    charge = rules.missing_card * whole_number(missing, "The number of missing cards", 0, MAX_CARDS)
    return sum(map(rules.cost, cards)) + charge


def parse_total(text: str) -> int:
    """Read "65", or a sum such as "5+10+50"."""
    typed = visible(text).strip()
    plain = unicodedata.normalize("NFKC", typed[:MAX_CHARACTERS])
    plain = ungrouped(plain, separators=",")  # "5 100" is more likely a forgotten plus than 5100
    if len(typed) > MAX_CHARACTERS or not _SUM.fullmatch(plain):
        raise RefereeError(f"{quoted(text)} is not a total. Type a number, or a sum such as 5+10+50.")
    total = sum(int(number) for number in re.findall(r"\d+", plain))
    return whole_number(total, "The total", 0, MAX_POINTS)


def can_total(points: int, rules: Rules) -> bool:
    """Whether some hand, of any size, could cost exactly this much.

    The totals that can be made are the bits of one integer: bit n is set when n can be made. Shifting it by
    a card's value adds that card to every total at once. Adding 1, 2, 4, 8… cards of a value in turn
    reaches any number of them in few steps.
    """
    totals = 1  # an empty hand costs 0
    up_to_points = (1 << (points + 1)) - 1
    for value in set(rules.card_values.values()):
        added = value
        while 0 < added <= points:
            totals |= totals << added
            totals &= up_to_points
            added *= 2
    return bool(totals >> points)
