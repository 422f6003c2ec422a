"""Where a run may lie, given the place of the ace."""

from functools import cache

from referee.cards.card import RANKS


@cache
def run_spans(ace: str, length: int) -> dict[int, tuple[str, ...]]:
    """The ranks of every run of this length, by the position where it starts.

    Position 0 is the low ace, 12 the king and 13 the high ace. Only a run that wraps goes on past that.
    """
    if ace == "wrap":
        starts = range(13 if length <= 13 else 0)
    else:
        lowest, highest = {"either": (0, 13), "high": (1, 13), "low": (0, 12)}[ace]
        last_start = highest - (length - 1)
        starts = range(lowest, last_start + 1)
    twice_round = RANKS * 2
    return {start: twice_round[start : start + length] for start in starts}
