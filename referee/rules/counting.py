"""What a hand costs, and the common schemes of card values."""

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


def count_hand(cards: Iterable[Card], rules: Rules, missing: int = 0) -> int:
    """The points for these cards, plus the charge for any that are missing (law 3.6)."""
    charge = rules.missing_card * whole_number(missing, "The number of missing cards", 0, MAX_CARDS)
    return sum(map(rules.cost, cards)) + charge


def parse_total(text: str) -> int:
    """Read "65", or a sum such as "5+10+50"."""
    typed = visible(text).strip()
    sum_ = ungrouped(unicodedata.normalize("NFKC", typed[:MAX_CHARACTERS]), separators=",")
    if len(typed) > MAX_CHARACTERS or not re.fullmatch(r"\d{1,9}( *\+[+ ]*\d{1,9})*[+ ]*", sum_):
        raise RefereeError(f"{quoted(text)} is not a total. Type a number, or a sum such as 5+10+50.")
    return whole_number(sum(map(int, re.findall(r"\d+", sum_))), "The total", 0, MAX_POINTS)


def can_total(points: int, rules: Rules) -> bool:
    """Could some hand cost exactly this much?"""
    totals, within = 1, (2 << points) - 1  # bit n is set when n can be made
    for value in set(rules.points.values()):
        while 0 < value <= points:
            totals = (totals | totals << value) & within
            value *= 2
    return bool(totals >> points)


class Scheme(NamedTuple):
    name: str
    detail: str
    points: Mapping[str, int]  # for every rank, but not the joker


_PIPS = {rank: int(rank) if rank.isdigit() else 10 for rank in RANKS}
_FIVES = {rank: 10 if cost == 10 else 5 for rank, cost in _PIPS.items()}

SCHEMES = (
    Scheme("Face value", "ace 15", _PIPS | {"A": 15}),
    Scheme("Face value", "ace 1", _PIPS | {"A": 1}),
    Scheme("5-10-15", "2–9, 10–K, ace", _FIVES | {"A": 15}),
    Scheme("5-10-20", "2–9, 10–K, ace", _FIVES | {"A": 20}),
)
