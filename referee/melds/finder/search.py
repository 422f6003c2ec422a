"""The exact search for ways to make a contract of sets and runs. The package's docstring has the idea.

It has two passes. `_work_out` visits every position that the hand has enough wilds to reach and to leave,
and records the totals that are possible from each. `ways` then follows those totals from the start, and
yields the melds on each path.

The caller must still read each result, to weed out runs that touch and runs whose suit is in doubt.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from referee.base.errors import RefereeError
from referee.cards.card import SUITS, Card
from referee.melds.finder.packed import ACE, NO_CARDS, NO_TOTALS, NOTHING_MORE, RankCounts, Total, Totals
from referee.melds.finder.positions import (
    DONE,
    Move,
    Need,
    Pile,
    Plan,
    Position,
    Take,
    next_needs,
    simplest_position,
    starting_position,
)
from referee.melds.finder.run_options import (
    cached_run_options,
    fewest_wilds_for_run,
    lengths_with_wilds_apart,
    run_options,
)
from referee.melds.readings import wilds_in
from referee.melds.suits import has_own_suit_rule
from referee.rules.contracts import Contract
from referee.rules.rule_set import Rules

# This is a second or two of work. Counting steps, and not time, gives the same answer on every computer.
STEPS = 500_000
_STEPS_PER_POSITION = 4


class TooHard(RefereeError):
    """The search ran out of steps."""


class Budget:
    """The steps that are left. Several searches may share one budget."""

    def __init__(self, share: float = 1) -> None:
        self.steps = int(STEPS * share)

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise TooHard(
                "These cards group in too many ways to try. Enter the melds in groups, with / between."
            )


class _Path(NamedTuple):
    """A grouping that is partly made."""

    position: Position
    laid: list[Plan]
    to_lay: Total  # what the remaining melds must come to


class _Run(NamedTuple):
    """A run that a pile offers."""

    take: Take
    used: RankCounts
    left: tuple[Pile, ...]  # the rest of the pile, or nothing if no other run can use it


class Search:
    """One search of one hand.

    A run normally takes every card of its pile that it passes. With `skips` it may use a wild and leave the
    real card to a later meld. That is far slower, and helps only where the rules restrict wilds.
    """

    def __init__(
        self, cards: Sequence[Card], contract: Contract, rules: Rules, budget: Budget, skips: bool
    ) -> None:
        self.rules = rules
        self.budget = budget
        self.skips = skips
        self.limits_wilds = rules.limits_wilds
        self.own_suits = has_own_suit_rule(rules)
        self.wilds = len(wilds_in(cards, rules))
        self.start = starting_position(cards, contract, rules)

        self.totals: dict[Position, Totals] = {DONE: NOTHING_MORE}
        self.wilds_tried = {DONE: self.wilds}  # the most wilds that each position's totals allow for
        # Moves are kept only for positions on a path, since those of all positions would be too many.
        self.moves: dict[Position, list[Move]] = {}
        self.runs: dict[tuple[Pile, Need, bool], list[_Run]] = {}
        self.wilds_for_sets = self._fewest_wilds_for_sets()
        self.wilds_for_one_run = self._most_wilds_for_one_run()

    def ways(self) -> Iterator[list[Plan]]:
        """Yield the groupings: those with most cards first, and of those, the ones with fewest wilds."""
        if self.wilds_for_one_run < 0:
            return
        for goal in self._work_out(self.start, self.wilds).best_first():
            stack = [_Path(self.start, [], goal)]
            while stack:
                path = stack.pop()
                if path.position is DONE:
                    yield path.laid
                else:
                    stack += reversed(list(self._continuations(path)))

    def _continuations(self, path: _Path) -> Iterator[_Path]:
        """The path after each move from which its goal can still be reached."""
        if path.position not in self.moves:
            self.moves[path.position] = self._moves(path.position)
        moves = self.moves[path.position]
        self.budget.spend(len(moves))
        to_lay = path.to_lay
        for take, after in moves:
            possible = self.totals.get(after, NO_TOTALS)
            if take is None:
                if possible.has(to_lay.naturals, to_lay.wilds):
                    yield _Path(after, path.laid, to_lay)
                continue
            naturals_left = to_lay.naturals - len(take.naturals)
            for wilds in take.wilds:
                wilds_left = to_lay.wilds - wilds
                if possible.has(naturals_left, wilds_left):
                    plan = Plan(take.kind, take.suit, take.naturals, wilds)
                    yield _Path(after, [*path.laid, plan], Total(naturals_left, wilds_left))

    def _work_out(self, position: Position, wilds: int) -> Totals:
        """Return the totals that the melds still needed at this position could come to with these wilds.

        They are recorded, and are worked out again only if the position is later reached with more wilds.
        """
        if self.wilds_tried.get(position, -1) >= wilds:
            return self.totals[position]
        if position.for_runs and self._fewest_wilds(position) > wilds:
            return NO_TOTALS
        moves = self._moves(position)
        self.budget.spend(len(moves) + _STEPS_PER_POSITION)
        by_move = []
        for take, after in moves:
            if take is None:
                by_move.append(self._work_out(after, wilds))
            elif take.wilds.start <= wilds:
                rest = self._work_out(after, wilds - take.wilds.start)
                by_move.append(rest.plus_meld(len(take.naturals), take.wilds))
        totals = Totals.union(by_move).within(wilds)
        self.totals[position] = totals
        self.wilds_tried[position] = wilds
        return totals

    def _moves(self, position: Position) -> list[Move]:
        if position.for_runs:
            return self._run_moves(position)
        need = position.needs[0]
        if need.kind == "set" and position.for_sets:
            return self._set_moves(position)
        # No naturals are left for this meld, so it must be made of wilds alone.
        if need.kind == "run" and not self.rules.adjacent_wilds:
            return []
        take = Take(need.kind, None, (), self._wild_counts(0, need.fewest, need.most))
        return [Move(take, simplest_position((), position.for_sets, position.needs[1:]))]

    def _set_moves(self, position: Position) -> list[Move]:
        """Make a set from the rank with most cards, since no other rank could do better."""
        counts = position.for_sets.by_place()
        count = max(counts)
        place = counts.index(count)
        moves = []
        for need, rest in next_needs(position.needs).items():
            largest = min(count, need.most)
            sizes = [largest]
            if rest and self.rules.same_rank_sets:
                # Leave some for another set of this rank. Going below a full set only moves a wild from
                # that set to this one, which is no gain unless wilds are limited.
                smallest = 1 if self.limits_wilds else need.fewest
                sizes += reversed(range(smallest, largest))
            for size in sizes:
                wilds = self._wild_counts(size, need.fewest, need.most)
                if not wilds:
                    continue
                after = DONE
                if rest:
                    # If sets may not share a rank, the cards that this one leaves are of no more use.
                    gone = size if self.rules.same_rank_sets else count
                    after = Position((), position.for_sets.without(RankCounts.of([place] * gone)), rest)
                moves.append(Move(Take("set", None, (place,) * size, wilds), after))
        return moves

    def _run_moves(self, position: Position) -> list[Move]:
        """Make a run that includes the lowest card of the first pile, or pass that card over."""
        pile = position.for_runs[0]
        later_piles = position.for_runs[1:]
        moves = []
        for need, rest in next_needs(position.needs).items():
            skips = self.skips and bool(rest)  # The last meld has no other to leave a card to.
            key = (pile, need, skips)
            if key not in self.runs:
                self.runs[key] = self._runs_from(pile, need, skips)
            for run in self.runs[key]:
                for_sets = position.for_sets.without(run.used) if position.for_sets else NO_CARDS
                moves.append(Move(run.take, simplest_position(run.left + later_piles, for_sets, rest)))
        passed = _pile_if_any(pile.suit, pile.counts.without_lowest_rank())
        moves.append(Move(None, Position(passed + later_piles, position.for_sets, position.needs)))
        return moves

    def _runs_from(self, pile: Pile, need: Need, skips: bool) -> list[_Run]:
        """The legal runs for this need that include the pile's lowest card."""
        places = pile.counts.places()
        if pile.suit is not None and pile.suit not in SUITS:
            places = places[:1]  # A card whose suit was not given is safe only as a run's one natural.
        elif pile.counts.by_place()[ACE] > 1:
            places += (ACE,)
        if skips:
            options = run_options(places, self.rules.ace, need.fewest, self.wilds_for_one_run, True)
            self.budget.spend(2 ** len(places) // 4)  # Any subset of the cards may have been tried.
        else:
            options = cached_run_options(places, self.rules.ace, need.fewest, self.wilds_for_one_run, False)
            self.budget.spend(len(options))

        runs = []
        for option in options:
            fewest = option.shortest
            most = need.most
            if not self.rules.adjacent_wilds:
                lengths = lengths_with_wilds_apart(option.naturals, self.rules.ace)
                fewest = max(fewest, lengths.start)
                most = min(most, lengths.stop - 1)
            wilds = self._wild_counts(len(option.naturals), fewest, most)
            if wilds:
                left = () if self.own_suits else _pile_if_any(pile.suit, pile.counts.without(option.counts))
                runs.append(_Run(Take("run", pile.suit, option.naturals, wilds), option.counts, left))
        return runs

    def _wild_counts(self, naturals: int, fewest: int, most: int) -> range:
        """Each legal number of wilds that brings this many naturals to between `fewest` and `most` cards."""
        limit = min(most - naturals, self.wilds)
        if self.limits_wilds:
            limit = min(limit, self.rules.most_wilds(naturals))
        return range(max(0, fewest - naturals), limit + 1)

    # The methods below only save time. They judge each meld as if it had the pick of all the cards, which
    # is cheap, and is enough to rule out many hands and most runs.

    def _fewest_wilds(self, position: Position) -> int:
        """The fewest wilds that could do, at a position where a run is still to be made."""
        return sum(self._fewest_wilds_for_each_run(position)) + self.wilds_for_sets

    def _most_wilds_for_one_run(self) -> int:
        """The wilds that are left if every other meld has the fewest that it needs, or -1 if too few."""
        left = self.wilds - self._fewest_wilds(self.start)
        if left < 0:
            return -1
        return left + max(self._fewest_wilds_for_each_run(self.start), default=0)

    def _fewest_wilds_for_each_run(self, position: Position) -> list[int]:
        sizes = [need.fewest for need in position.needs if need.kind == "run"]
        piles = [pile.counts for pile in position.for_runs]
        ace = self.rules.ace
        adjacent = self.rules.adjacent_wilds
        if not self.own_suits or not sizes:
            piles = piles or [NO_CARDS]
            return [
                min([fewest_wilds_for_run(pile, ace, size, adjacent) for pile in piles]) for size in sizes
            ]
        # Only one run can have the best suit. The empty piles are for runs that are made of wilds alone.
        piles += [NO_CARDS] * len(sizes)
        by_suit = [fewest_wilds_for_run(pile, ace, sizes[0], adjacent) for pile in piles]
        return sorted(by_suit)[: len(sizes)]

    def _fewest_wilds_for_sets(self) -> int:
        """The wilds that the sets need if no run takes a card from them, or one too many if none will do."""
        needs = tuple(need for need in self.start.needs if need.kind == "set")
        if not needs:
            return 0
        totals = self._work_out(Position((), self.start.for_sets, needs), self.wilds)
        return totals.fewest_wilds() if totals else self.wilds + 1


def _pile_if_any(suit: str | None, counts: RankCounts) -> tuple[Pile, ...]:
    """A tuple of this one pile, or an empty tuple if it has no cards."""
    return (Pile(suit, counts),) if counts else ()
