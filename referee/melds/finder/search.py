"""An exact search for ways to group a hand into a contract.

Runs are chosen first, suit by suit from the lowest card up; sets then take from the ranks with most cards
left. Wilds are only counted. For each position, `_reach` remembers every total of naturals and wilds that
the remaining melds could lay. `ways` follows those totals, so it meets no dead end.
The caller weeds out touching runs, which depend on how wilds are read, and runs whose suit is in doubt.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from referee.base.errors import RefereeError
from referee.cards.card import SUITS, Card
from referee.melds.finder.packed import ACE, NO_CARDS, NOTHING_MORE, PLACE, RankCounts, Total, Totals
from referee.melds.finder.positions import (
    DONE,
    Group,
    Move,
    Need,
    Needs,
    Pile,
    Position,
    Take,
    next_needs,
    simplified,
)
from referee.melds.finder.run_options import choices, fewest_wilds, lengths_apart, remembered_choices
from referee.melds.suits import mark_of, needs_own_suits
from referee.rules.contracts import Contract
from referee.rules.rule_set import Rules

# A second or two of work. Counting steps, not time, gives the same answer on every computer.
STEPS = 500_000
_STEPS_TO_VISIT = 4


class TooHard(RefereeError):
    """The search ran out of steps."""


class Budget:
    def __init__(self, share: float = 1) -> None:
        self.steps = int(STEPS * share)

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise TooHard(
                "These cards group in too many ways to try. Enter the melds in groups, with / between."
            )


class _Path(NamedTuple):
    position: Position
    laid: list[Group]
    to_lay: Total


class _Run(NamedTuple):
    """A run that a pile offers."""

    take: Take
    used: RankCounts
    left: tuple[Pile, ...]  # the rest of the pile, or nothing if no other run can use it


class Search:
    """With `skips`, a run may leave one of its own cards to a later meld, as limits on wilds can demand."""

    def __init__(
        self, cards: Sequence[Card], contract: Contract, rules: Rules, budget: Budget, skips: bool
    ) -> None:
        self.rules, self.budget, self.skips = rules, budget, skips
        self.limited, self.own_suits = rules.limits_wilds, needs_own_suits(rules)
        self.wilds = sum(rules.is_wild(card) for card in cards)
        self.start = _start(cards, contract, rules)
        self.totals: dict[Position, Totals] = {DONE: NOTHING_MORE}
        self.moves: dict[Position, list[Move]] = {}  # only where `ways` has been: all would be too many
        self.runs: dict[tuple[Pile, Need, bool], list[_Run]] = {}
        self.run_wilds = self._most_wilds_for_one_run()

    def ways(self) -> Iterator[list[Group]]:
        """Groupings with the most cards first, and of those, the fewest wilds."""
        if self.run_wilds < 0 or (self.own_suits and not self._wilds_go_round()):
            return
        for goal in self._reach(self.start).best_first():
            paths = [_Path(self.start, [], goal)]
            while paths:
                path = paths.pop()
                if path.position is DONE:
                    yield path.laid
                else:
                    paths += reversed([*self._onward(path)])

    def _onward(self, path: _Path) -> Iterator[_Path]:
        """The path after each move that still leads to its total."""
        if path.position not in self.moves:
            self.moves[path.position] = self._moves(path.position)
        moves, to_lay = self.moves[path.position], path.to_lay
        self.budget.spend(len(moves))
        for take, after in moves:
            possible = self.totals[after]
            if take is None:
                if possible.has(to_lay.naturals, to_lay.wilds):
                    yield _Path(after, path.laid, to_lay)
                continue
            naturals = to_lay.naturals - len(take.naturals)
            for wilds in take.wilds:
                if possible.has(naturals, to_lay.wilds - wilds):
                    group = Group(take.kind, take.suit, take.naturals, wilds)
                    yield _Path(after, [*path.laid, group], Total(naturals, to_lay.wilds - wilds))

    def _reach(self, position: Position) -> Totals:
        """Every total that the melds still to make could come to."""
        moves = self._moves(position)
        self.budget.spend(len(moves) + _STEPS_TO_VISIT)
        options = []
        for take, after in moves:
            rest = self.totals.get(after)
            if rest is None:
                rest = self._reach(after)
            if rest:
                options.append(rest.plus_meld(len(take.naturals), take.wilds) if take else rest)
        totals = self.totals[position] = Totals.union(options).within(self.wilds)
        return totals

    def _moves(self, position: Position) -> list[Move]:
        if position.for_runs:
            return self._run_moves(position)
        need, rest = position.needs[0], position.needs[1:]
        if need.kind == "set" and position.for_sets:
            return self._set_moves(position)
        if need.kind == "run" and not self.rules.adjacent_wilds:
            return []
        all_wild = Take(need.kind, None, (), self._wilds_for(0, need.fewest, need.most))
        return [Move(all_wild, simplified((), position.for_sets, rest))]

    def _set_moves(self, position: Position) -> list[Move]:
        """Make a set from the rank with most cards: no other rank could do better."""
        counts = position.for_sets.by_place()
        count = max(counts)
        place = counts.index(count)
        moves = []
        for need, rest in next_needs(position.needs).items():
            largest = min(count, need.most)
            sizes = [largest]
            if rest and self.rules.same_rank_sets:  # leave some for another set of this rank
                sizes += reversed(range(1 if self.limited else need.fewest, largest))
            for size in sizes:
                if wilds := self._wilds_for(size, need.fewest, need.most):
                    used = RankCounts.of([place] * (size if self.rules.same_rank_sets else count))
                    after = Position((), position.for_sets.without(used), rest) if rest else DONE
                    moves.append(Move(Take("set", None, (place,) * size, wilds), after))
        return moves

    def _run_moves(self, position: Position) -> list[Move]:
        """Make a run whose first natural is the lowest card left, or pass that card over."""
        pile, later = position.for_runs[0], position.for_runs[1:]
        moves = []
        for need, rest in next_needs(position.needs).items():
            key = pile, need, self.skips and bool(rest)
            if key not in self.runs:
                self.runs[key] = self._runs(*key)
            for run in self.runs[key]:
                for_sets = position.for_sets.without(run.used) if position.for_sets else NO_CARDS
                moves.append(Move(run.take, simplified(run.left + later, for_sets, rest)))
        passed = _piles(pile.suit, pile.counts.without_lowest_rank())
        return [*moves, Move(None, Position(passed + later, position.for_sets, position.needs))]

    def _runs(self, pile: Pile, need: Need, skips: bool) -> list[_Run]:
        places = pile.counts.ranks()
        if (
            pile.suit is not None and pile.suit not in SUITS
        ):  # a card with no suit can be trusted only as a run's one natural
            places = places[:1]
        elif pile.counts.by_place()[ACE] > 1:
            places += (ACE,)
        choose = choices if skips else remembered_choices
        found = choose(places, self.rules.ace, need.fewest, self.run_wilds, skips)
        self.budget.spend(2 ** len(places) // 4 if skips else len(found))
        runs = []
        for choice in found:
            fewest, most = choice.shortest, need.most
            if not self.rules.adjacent_wilds:
                lengths = lengths_apart(choice.naturals, self.rules.ace)
                fewest, most = max(fewest, lengths.start), min(most, lengths.stop - 1)
            if wilds := self._wilds_for(len(choice.naturals), fewest, most):
                left = () if self.own_suits else _piles(pile.suit, pile.counts.without(choice.counts))
                runs.append(_Run(Take("run", pile.suit, choice.naturals, wilds), choice.counts, left))
        return runs

    def _wilds_for(self, naturals: int, fewest: int, most: int) -> range:
        """Each number of wilds that brings this many naturals to between `fewest` and `most` cards."""
        limit = min(most - naturals, self.wilds)
        if self.limited:
            limit = min(limit, self.rules.most_wilds(naturals))
        return range(max(0, fewest - naturals), limit + 1)

    def _wilds_go_round(self) -> bool:
        """Are there enough for the runs and the sets, had each the pick of all the cards?"""
        runs = tuple(need for need in self.start.needs if need.kind == "run")
        sets = self.start.needs[len(runs) :]
        if not runs or not sets:
            return True
        apart = Position(self.start.for_runs, NO_CARDS, runs), Position((), self.start.for_sets, sets)
        totals = [self._reach(position) for position in apart]
        return all(totals) and sum(total.fewest_wilds() for total in totals) <= self.wilds

    def _most_wilds_for_one_run(self) -> int:
        """The wilds left when the other melds have the least they need; -1 if that shows there is no way."""
        suits = [pile.counts.ranks() for pile in self.start.for_runs]
        runs = [need for need in self.start.needs if need.kind == "run"]
        sets = self.start.needs[len(runs) :]
        if self.own_suits and runs:  # only one run can have the best suit, and one with none is all wilds
            in_each = [
                fewest_wilds([suit], self.rules.ace, runs[0].fewest) for suit in suits + [()] * len(runs)
            ]
            floors = sorted(in_each)[: len(runs)]
        else:
            floors = [fewest_wilds(suits, self.rules.ace, run.fewest) for run in runs]
        left = self.wilds - sum(floors)
        if runs and sets and left >= 0:
            totals = self._reach(Position((), self.start.for_sets, sets))
            left = left - totals.fewest_wilds() if totals else -1
        return left + max(floors, default=0) if left >= 0 else -1


def _start(cards: Sequence[Card], contract: Contract, rules: Rules) -> Position:
    naturals = [card for card in cards if card.rank in PLACE and not rules.is_wild(card)]
    suits: dict[str | None, list[int]] = {}
    for card in naturals:
        suits.setdefault(mark_of(card) if rules.suited_runs else None, []).append(PLACE[card.rank])
    for_runs = tuple(sorted(Pile(suit, RankCounts.of(places)) for suit, places in suits.items()))
    for_sets = RankCounts.of([PLACE[card.rank] for card in naturals])
    needs = _needs(contract, rules, len(cards))
    kinds = {need.kind for need in needs}
    return Position(for_runs if "run" in kinds else (), for_sets if "set" in kinds else NO_CARDS, needs)


def _needs(contract: Contract, rules: Rules, held: int) -> Needs:
    needs = []
    for part in contract.parts:
        longest = rules.longest_run if part.kind == "run" else held
        needs.append(Need(part.kind, part.size, longest if rules.may_grow(part) else part.size))
    return tuple(sorted(needs))


def _piles(suit: str | None, counts: RankCounts) -> tuple[Pile, ...]:
    return (Pile(suit, counts),) if counts else ()
