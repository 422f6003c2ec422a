"""A game as it stands. Everything here is derived from the setup and the events."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from referee.game.events import Adjust, Event, Hand, PlayerId, Result, Ruling, Setup
from referee.game.extras import HandExtras, claims_in
from referee.game.roster import Person, Roster, Seating, roster_of
from referee.rules.contracts import Contract
from referee.rules.rule_set import Rules


@dataclass(frozen=True, slots=True)
class Player(Person):
    made: int = 0  # contracts, including any that they were let off
    total: int = 0
    start: int = 0  # the total they began with
    placed: bool = (
        True  # they get a place: the opposite of `left`, unless their coming or going was set aside
    )
    earlier_buys: int = 0  # in the hands that have been scored
    # These last only for the deal in play.
    down: bool = False
    buys: int = 0
    off: int = 0  # cards too many, or if negative too few


@dataclass(frozen=True, slots=True)
class Cell:
    """One player's line in one hand of the score sheet."""

    contract: int  # its number
    result: Result
    points: int  # with any extras
    total: int  # after this hand
    moves_on: bool  # to the next contract


@dataclass(frozen=True, slots=True)
class Row:
    """One hand on the score sheet."""

    number: int
    dealer: PlayerId
    out: PlayerId | None
    cells: Mapping[PlayerId, Cell]
    counted: bool  # false for a hand that came after the finish
    corrected: bool
    extras: HandExtras
    cut_apart: bool  # its cut bonus was given as an adjustment

    @property
    def hand(self) -> Hand:
        """The hand as an event, with its corrections."""
        results = {id_: cell.result for id_, cell in self.cells.items() if id_ != self.out}
        return Hand(self.out, results, claims_in(self.extras))


@dataclass(frozen=True)
class Game(Seating[Player]):
    setup: Setup
    rules: Rules
    players: tuple[Player, ...]  # in seat order, with those who left
    dealer: PlayerId
    events: tuple[Event, ...] = ()
    set_aside: frozenset[int] = frozenset()  # indexes of events that are shown, but not counted
    rows: tuple[Row, ...] = ()
    stage: int = 0  # contracts behind the whole table, when all move on together
    finished: bool = False  # by play
    ended: bool = False  # early, by the table
    is_past_result: bool = False  # it has totals, but no hands or contracts
    named_winners: frozenset[PlayerId] = frozenset()  # of a past result that the lowest total did not win
    dated: str | None = None  # the time that the table gave it, if it did
    face_up: Ruling | None = None  # the ruling that left cards face up on the stock, while they are there
    cut: Adjust | None = None  # the cut bonus, if it has been given in this hand as an adjustment
    # Work that the fold need not do again: where the game had finished before each marked revision.
    earlier_finishes: Mapping[int, int] = field(default_factory=dict, compare=False)

    @cached_property
    def roster(self) -> Roster:
        return roster_of(self.setup, self.events)

    @property
    def over(self) -> bool:
        return self.finished or self.ended

    @property
    def hands(self) -> int:
        """How many hands have been counted."""
        return sum(row.counted for row in self.rows)

    @property
    def has_result(self) -> bool:
        return self.over and self.scored

    @property
    def began_on_paper(self) -> bool:
        if self.is_past_result:
            return False
        for id_, start in enumerate(self.setup.starts):
            if start.contract > 1 or self.player(id_).start:
                return True
        return False

    @property
    def scored(self) -> bool:
        """Whether anything has been played, here or on paper. If not, ending the game gives nobody a win."""
        if self.hands or self.stage or self.is_past_result:
            return True
        return any(player.start or player.total or player.made for player in self.players)

    @property
    def hand_number(self) -> int:
        """The number of the hand in play."""
        return len(self.rows) + 1

    @property
    def contenders(self) -> list[Player]:
        """The players who get a place."""
        return [player for player in self.players if player.placed] or self.seated

    def stage_of(self, player: Player) -> int:
        """The number of their contract, or one past the last if they have finished."""
        number = self.contract(player).number
        return number + 1 if self.has_finished(player) else number

    def arrival(self, player: Player) -> int:
        """How many came to the game before them."""
        return sum(other.id < player.id for other in self.players)

    def seat_of(self, player: Player) -> int | None:
        return None if player.left else self.seated.index(player) + 1

    def player_after(self, id_: int) -> Player:
        """The next seated player after this one, going round the table."""
        at = self.players.index(self.player(id_)) + 1
        return next(player for player in self.players[at:] + self.players[:at] if not player.left)

    def contract(self, player: Player) -> Contract:
        """The contract that the player is on. One who has finished stays on the last."""
        contracts = self.rules.contracts
        behind = self.stage if self.rules.together else player.made
        return contracts[min(behind, len(contracts) - 1)]

    @property
    def table_contract(self) -> Contract:
        """The contract that sets this hand's deal and buys, which are the same for all."""
        return self.contract(self.players[0])

    def rules_in(self, row: Row) -> Rules:
        """The rules by which a scored hand was counted."""
        return self.rules_at(next(iter(row.cells.values())).contract - 1)

    def has_finished(self, player: Player) -> bool:
        return not self.rules.together and player.made >= len(self.rules.contracts)

    def must_go_out(self, player: Player) -> bool:
        """Whether they must go out to make their contract, as some rules ask on the last one."""
        return self.rules.must_go_out and player.made == len(self.rules.contracts) - 1

    @property
    def cards_a_buy(self) -> int:
        """How many cards one buy adds to a hand in this deal: the discard, and those from the stock."""
        return 1 + self.rules.buy_cards_in(self.table_contract)

    def received(self, player: Player) -> int:
        """Cards dealt, plus cards gained by buying."""
        return self.rules.deal_in(self.table_contract) + player.buys * self.cards_a_buy

    def most_buys(self, player: Player) -> int | None:
        """How many buys they may make in the whole of this deal, or None if there is no limit."""
        allowed = self.rules.buys_in(self.table_contract)
        if not isinstance(allowed, int):
            return None
        if self.rules.buys_per == "game":
            return max(0, allowed - player.earlier_buys)
        return allowed

    def is_past_buying(self, player: Player) -> bool:
        """Are they down, under rules that then allow them no discard?"""
        return player.down and not self.rules.discard_when_down

    def buys_left(self, player: Player) -> int | None:
        """How many more times they may buy in this deal, or None if there is no limit."""
        if self.is_past_buying(player):
            return 0
        most = self.most_buys(player)
        return None if most is None else max(0, most - player.buys)

    @cached_property
    def places(self) -> dict[PlayerId, int]:
        """Each contender's place, from 1. Players who are level share one."""
        keys = {player.id: self._order_key(player) for player in self.contenders}
        in_order = sorted(keys.values())
        return {id_: in_order.index(key) + 1 for id_, key in keys.items()}

    def _order_key(self, player: Player) -> tuple[int, ...]:
        if self.named_winners:
            return (0,) if player.id in self.named_winners else (1, player.total)
        if self.rules.points_decide:
            return (player.total,)
        return (-player.made, player.total)

    @property
    def ranked(self) -> list[Player]:
        """Everyone in order of place, with those who have none at the end."""
        last = len(self.players) + 1
        return sorted(self.players, key=lambda player: self.places.get(player.id, last))

    @property
    def leaders(self) -> list[Player]:
        return [player for player in self.contenders if self.places[player.id] == 1]

    @property
    def runners_up(self) -> list[Player]:
        """Whoever comes next after the leaders."""
        return [player for player in self.contenders if self.places[player.id] == len(self.leaders) + 1]

    @property
    def winners(self) -> list[Player]:
        return self.leaders if self.has_result else []
