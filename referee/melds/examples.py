"""Cards that make a contract, to show a player what they are collecting."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import cycle, islice

from referee.cards.card import RANKS, Card, Cards
from referee.melds.checker import check_melds
from referee.rules.contracts import Contract, Part, run_spans
from referee.rules.rule_set import Rules

# Ranks in an order that nobody could mistake for a run.
_SCATTERED_RANKS = ("9", "K", "5", "J", "7", "Q", "4", "8", "6", "10", "3", "A", "2")
_SUITS = "HSDC"


@lru_cache(maxsize=64)
def example_melds(contract: Contract, rules: Rules, players: int) -> tuple[Cards, ...]:
    """Return a meld for each part of the contract, which the checker accepts under the contract's own rules.

    No card stands in for another. If the contract cannot be made that way, or is free text, return nothing.
    """
    melds: list[Cards] = []
    for count, part in enumerate(contract.parts, start=1):
        so_far = Contract(contract.parts[:count])
        for meld in _plainest_first(part, melds, rules):
            if check_melds([*melds, meld], so_far, rules, players=players).legal:
                melds.append(meld)
                break
        else:
            return ()
    return tuple(melds)


def _plainest_first(part: Part, earlier: Sequence[Cards], rules: Rules) -> list[Cards]:
    """Return melds to try: first those with the fewest wilds, then those least like the earlier melds."""
    ranks_used = {card.rank for meld in earlier for card in meld}
    suits_used = [meld[0].suit for meld in earlier]

    def drawbacks(meld: Cards) -> tuple[int, bool, int, int]:
        wilds = sum(rules.is_wild(card) for card in meld)
        repeats = sum(card.rank in ranks_used for card in meld)
        # Side by side, 4 5 6 7 and 8 9 10 J would look like one run.
        carries_on = bool(earlier) and RANKS[RANKS.index(meld[0].rank) - 1] == earlier[-1][-1].rank
        return wilds, carries_on, repeats, suits_used.count(meld[0].suit)

    melds = []
    for ranks in _ranks_for(part, rules):
        for suits in _suits_for(part, rules):
            melds.append(tuple(Card(rank, suit) for rank, suit in zip(ranks, cycle(suits))))
    return sorted(melds, key=drawbacks)


def _ranks_for(part: Part, rules: Rules) -> Iterator[Sequence[str]]:
    if part.kind == "set":
        for rank in _SCATTERED_RANKS:
            yield [rank] * part.size
    elif part.kind == "run":
        spans = run_spans(rules.ace, part.size)
        for start in sorted(spans, key=lambda start: abs(start - RANKS.index("4"))):
            yield spans[start]
    else:
        natural_ranks = [rank for rank in _SCATTERED_RANKS if rank not in rules.wild]
        yield list(islice(cycle(natural_ranks), part.size))


def _suits_for(part: Part, rules: Rules) -> list[str]:
    """Return patterns of suits to repeat along a meld. Suits are mixed wherever the rules allow it."""
    if part.kind == "colour":
        return ["HD", "SC"]
    if part.kind == "suit" or (part.kind == "run" and rules.suited_runs):
        return list(_SUITS)
    return [_SUITS[at:] + _SUITS[:at] for at in range(len(_SUITS))]
