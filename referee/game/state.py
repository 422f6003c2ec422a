"""A game as it stands. Everything here is derived from the setup and the events."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from referee.base.cleaning import caseless
from referee.game.events import Adjust, Event, Hand, PlayerId, Result, Ruling, Setup
from referee.game.extras import Given, claims_in
from referee.game.refusals import NoSuchPlayer
from referee.rules.contracts import Contract
from referee.rules.rule_set import Rules


@dataclass(frozen=True, slots=True)
class Player:
    id: PlayerId
    name: str
    made: int = 0
    total: int = 0
    start: int = 0  # the total they began with
    left: bool = False
    placed: bool = True  # the opposite of `left`, unless their leaving or arriving was set aside
    # These last only for the deal in play.
    down: bool = False
    buys: int = 0
    off: int = 0  # cards too many, or if negative too few


@dataclass(frozen=True, slots=True)
class Cell:
    """One player's line in one hand of the score sheet."""

    contract: int
    result: Result
    points: int  # with any extras
    total: int
    moves_on: bool


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    dealer: PlayerId
    out: PlayerId | None
    cells: Mapping[PlayerId, Cell]
    counted: bool
    corrected: bool
    extras: Given
    cut_apart: bool  # its cut bonus was given as an adjustment

    @property
    def hand(self) -> Hand:
        results = {id_: cell.result for id_, cell in self.cells.items() if id_ != self.out}
        return Hand(self.out, results, claims_in(self.extras))


@dataclass(frozen=True)
class Game:
    setup: Setup
    rules: Rules
    players: tuple[Player, ...]  # in seat order, with those who left
    dealer: PlayerId
    events: tuple[Event, ...] = ()
    set_aside: frozenset[int] = frozenset()  # places in `events`: kept and shown, but not counted
    rows: tuple[Row, ...] = ()
    stage: int = 0  # contracts behind the whole table, when all move on together
    rule_changes: int = 0
    early_finishes: int = 0  # corrections that ended the game sooner
    finished: bool = False
    ended: bool = False
    face_up: Ruling | None = None
    cut: Adjust | None = None  # the cut bonus, if it has been given in this hand as an adjustment

    @property
    def over(self) -> bool:
        return self.finished or self.ended

    @property
    def hands(self) -> int:
        return sum(row.counted for row in self.rows)

    @property
    def has_result(self) -> bool:
        return self.over and self.scored

    @property
    def began_on_paper(self) -> bool:
        founders = [player for player in self.players if player.id < len(self.setup.players)]
        return any(one.start for one in founders) or any(one.contract > 1 for one in self.setup.starts)

    @property
    def scored(self) -> bool:
        """Has anything been played, here or on paper? If not, ending the game gives nobody a win."""
        return bool(
            self.hands
            or self.stage
            or any(player.start or player.total or player.made for player in self.players)
        )

    @property
    def hand_number(self) -> int:
        return len(self.rows) + 1

    @property
    def seated(self) -> list[Player]:
        return [player for player in self.players if not player.left]

    @property
    def contenders(self) -> list[Player]:
        """The players who get a place."""
        return [player for player in self.players if player.placed] or self.seated

    def player(self, id_: int) -> Player:
        for player in self.players:
            if player.id == id_:
                return player
        raise NoSuchPlayer(id_)

    def named(self, name: str) -> Player | None:
        key = caseless(name)
        return next((player for player in self.players if caseless(player.name) == key), None)

    def stage_of(self, player: Player) -> int:
        """The number of their contract, or one past the last if they have finished."""
        return self.contract(player).number + self.has_finished(player)

    def arrival(self, player: Player) -> int:
        """How many came to the game before them."""
        return sum(other.id < player.id for other in self.players)

    def seat_of(self, player: Player) -> int | None:
        return None if player.left else self.seated.index(player) + 1

    def after(self, id_: int) -> Player:
        """The next player still at the table."""
        at = self.players.index(self.player(id_)) + 1
        return next(player for player in self.players[at:] + self.players[:at] if not player.left)

    def contract(self, player: Player) -> Contract:
        contracts = self.rules.contracts
        return contracts[min(self.stage if self.rules.together else player.made, len(contracts) - 1)]

    @property
    def table_contract(self) -> Contract:
        """The contract that sets this hand's deal and buys, which are the same for all."""
        return self.contract(self.players[0])

    def has_finished(self, player: Player) -> bool:
        return not self.rules.together and player.made >= len(self.rules.contracts)

    def must_go_out(self, player: Player) -> bool:
        """Is laying down not enough to make their contract?"""
        return self.rules.must_go_out and player.made == len(self.rules.contracts) - 1

    def received(self, player: Player) -> int:
        """Cards dealt, plus cards gained by buying."""
        contract = self.table_contract
        return self.rules.deal_in(contract) + player.buys * (1 + self.rules.buy_cards_in(contract))

    def buys_left(self, player: Player) -> int | None:
        """None if there is no limit."""
        allowed = self.rules.buys_in(self.table_contract)
        if player.down and not self.rules.discard_when_down:
            return 0
        return max(0, allowed - player.buys) if isinstance(allowed, int) else None

    @cached_property
    def places(self) -> dict[PlayerId, int]:
        """Equal players share a place. Those who left have none."""
        marks = {p.id: (0 if self.rules.points_decide else -p.made, p.total) for p in self.contenders}
        return {id_: 1 + sum(other < mark for other in marks.values()) for id_, mark in marks.items()}

    @property
    def ranked(self) -> list[Player]:
        return sorted(self.players, key=lambda player: self.places.get(player.id, 99))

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
