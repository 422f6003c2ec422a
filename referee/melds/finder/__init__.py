"""Find the contract among cards that were entered in any order, or explain why it is not there.

A hand can have thirty cards and a dozen wilds, so trying every grouping is out of the question. The search
is exact all the same, and three ideas make it quick:

1. It works on counts. Equal cards are interchangeable and so are all wilds, so it needs to know only how
   many naturals there are of each rank and suit, and how many wilds.
2. It makes melds in one fixed order. Runs come first: the lowest card left either starts a run or is passed
   over. Then each set takes the rank that has most cards left. Many different beginnings arrive at the same
   *position* (the cards left and the melds still needed), and each position is worked out only once.
3. For each position it records only which *totals* are possible from there, such as "six naturals with one
   wild". The best total of the starting position says how many cards can go down. The search then walks
   forward along moves that can still reach that total, and so never meets a dead end. A position that
   plainly needs more wilds than are left is not worked out at all, which makes a miss quick.

Take `9 9 9 5 6 8 JK K` and a contract of a set of 3 and a run of 4. The lowest card, the 5, can start a run
as `5 6 _ 8` with the one wild, which leaves `9 9 9` for the set: six naturals and one wild. The run
`5 6 _ 8 9` is longer, but leaves two nines and no wild, so it reaches no total. The king is left over.

A few rules, such as the ban on touching runs, depend on what each wild stands for, which counts cannot
show. So each result is turned back into real cards and read as the checker would read it. If that fails,
the next best is tried.

The modules, in the order in which to read them:

- `grouping` runs the search and turns its result into real melds. It also finds a meld of one colour or suit.
- `search` is the search itself, and the budget of steps that keeps it from running too long.
- `positions` has the positions, and the moves between them.
- `run_options` lists the naturals of one suit that a run could be built around.
- `packed` keeps counts and totals in plain integers, for speed.
- `misses` explains a hand that cannot make the contract, `leftovers` explains cards that are left over, and
  `hints` has what those two share. They work by searching again, with a card added or a rule relaxed.
- `nearest` finds the grouping that a miss comes nearest to, with a gap for each card that is lacking.
"""

from collections.abc import Iterable

from referee.cards.card import Card, Cards
from referee.cards.parsing import limit_cards
from referee.melds.checker import check_melds, rules_to_judge
from referee.melds.colourings import judge_every_colouring
from referee.melds.faults import pack_faults
from referee.melds.finder.grouping import best_grouping
from referee.melds.finder.leftovers import spare_question, spare_words, whole_hand_fault
from referee.melds.finder.misses import explain_miss
from referee.melds.finder.search import Budget
from referee.melds.verdicts import Verdict, illegal_verdict
from referee.rules.contracts import Contract
from referee.rules.rule_set import Rules

__all__ = ["find_melds", "spare_question", "spare_words"]


def find_melds(hand: Iterable[Card], contract: Contract, rules: Rules, *, players: int = 4) -> Verdict:
    """Make the contract from some of these cards, leaving as few over as possible.

    Raise `RefereeError` if the search would take too long.
    """
    cards = tuple(hand)
    rules = rules_to_judge(contract, rules)
    limit_cards(len(cards))

    def is_certain(found: Verdict) -> bool:
        """Melds that were found under supposed colours must be legal whatever the real ones are."""
        return check_melds([meld.cards for meld in found.melds], contract, rules, players=players).legal

    return judge_every_colouring(
        [cards], rules, lambda coloured: _find(coloured[0], contract, rules, players), is_certain
    )


def _find(cards: Cards, contract: Contract, rules: Rules, players: int) -> Verdict:
    faults = pack_faults(cards, rules, players)
    if faults:
        return illegal_verdict(*faults)
    found = best_grouping(cards, contract, rules, Budget())
    if found is None:
        return illegal_verdict(*explain_miss(cards, contract, rules, players))
    if found.spare and rules.at_once(contract):
        return Verdict(False, found.melds, found.spare, (whole_hand_fault(found, contract, rules),))
    return Verdict(True, found.melds, found.spare)
