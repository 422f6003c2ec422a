"""The two packed types that the search is built on."""

from referee import parse_cards
from referee.melds.finder.packed import NOTHING_MORE, PLACE, RankCounts, Total, Totals


def counts(cards):
    return RankCounts.of(PLACE[card.rank] for card in parse_cards(cards))


def test_rank_counts():
    hand = counts("4 4 9 K K K A")
    assert hand.places() == tuple(PLACE[rank] for rank in "49KA")
    assert hand.without(counts("4 K")) == counts("4 9 K K A")
    assert hand.without_lowest_rank() == counts("9 K K K A")
    assert hand.commonest(2) == counts("4 4 K K K")
    assert not counts("A A").without_lowest_rank()


def test_totals():
    one_meld = Totals.union([NOTHING_MORE.plus_meld(2, range(1, 3)), NOTHING_MORE.plus_meld(3, range(1))])
    assert one_meld.best_first() == [Total(2, 2), Total(3, 0), Total(2, 1)]
    two_melds = one_meld.plus_meld(3, range(1, 2)).within(2)
    assert two_melds.best_first() == [Total(6, 1), Total(5, 2)]
    assert two_melds.has(5, 2) and not two_melds.has(5, 3) and not two_melds.has(-1, 2)
    assert two_melds.fewest_wilds() == 1
    assert not two_melds.within(0)
