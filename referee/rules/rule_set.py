"""A rule set: every setting, and what follows from them.

Each setting is declared once, as a field of `Rules`. The reader of rules files, the rules form and the words
for a change of rules all work from those declarations, which `SETTINGS` lists.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from types import MappingProxyType
from typing import Any, Literal, NamedTuple, TypeVar

from referee.base.english import plural
from referee.base.errors import RefereeError
from referee.cards.card import JOKER, RANKS, Card, card_for, in_each_colour
from referee.rules import kinds
from referee.rules.additions import Extra, Note
from referee.rules.contracts import LONGEST_RUN, Contract, Part
from referee.rules.keys import ANY_WILD
from referee.rules.kinds import Choice, Number, Switch

T = TypeVar("T")


class Section(StrEnum):
    """The parts of the rules form, in order."""

    NAME = "Name"
    CONTRACTS = "Contracts"
    WILDS = "Wild cards"
    POINTS = "Card values"
    WINNING = "Moving on and winning"
    DEAL = "The deal and buying"
    EXTRAS = "Bonuses and penalties"
    SUITS = "Suits in a run"
    LIMITS = "Limits on wilds"
    MELDS = "Sets and runs"
    TURNS = "Going down and going out"
    PACK = "The pack and the cut"
    NOTES = "Your own rules"


# The form opens on what families most often change. These sections wait under More.
UNDER_MORE = (Section.LIMITS, Section.MELDS, Section.TURNS, Section.PACK, Section.NOTES)


class Setting(NamedTuple):
    section: Section
    label: str
    kind: kinds.Kind


def setting(default: T, section: Section, label: str, kind: kinds.Kind) -> T:
    """Declare a field of `Rules`.

    The default is what a game that was stored without this key means, so it must never change.
    """
    is_hashable = not isinstance(default, Mapping)
    declared = {"setting": Setting(section, label, kind)}
    return field(default_factory=lambda: default, hash=is_hashable, metadata=declared)


class Pack(NamedTuple):
    decks: int
    jokers: int

    @property
    def size(self) -> int:
        return 52 * self.decks + self.jokers

    def __str__(self) -> str:
        jokers = plural(self.jokers, "joker") if self.jokers else "no jokers"
        return f"{plural(self.decks, 'deck')} and {jokers}"


# The kinds of the settings that one contract may have of its own.
OF_MELDS: dict[str, Switch | Choice | Number | kinds.Ranks] = {
    "wild": kinds.Ranks(),
    "wild_limit": Choice(
        {
            "any": "Any number",
            "half": "No more than natural cards",
            "under-half": "Fewer than natural cards",
            "one": "One at most",
            "none": "None",
        }
    ),
    "min_naturals": Number(0, 14),
    "adjacent_wilds": Switch(off="No wilds side by side in a run"),
    "suited_runs": Switch(off="A run may mix suits"),
    "ace": Choice(
        {"either": "High or low", "high": "High only", "low": "Low only", "wrap": "Anywhere, even K-A-2"}
    ),
}


@dataclass(frozen=True)
class Rules:
    """One field for each key of a rules file; docs/rules-files.md explains them."""

    name: str = setting("House rules", Section.NAME, "Name of these rules", kinds.Name())

    contracts: tuple[Contract, ...] = setting((), Section.CONTRACTS, "Contracts", kinds.Contracts())
    all_at_once: tuple[int, ...] = setting(
        (), Section.CONTRACTS, "Whole hand at once, with no discard", kinds.ContractNumbers()
    )
    contract: Mapping[int, Mapping[str, Any]] = setting(
        MappingProxyType({}), Section.CONTRACTS, "Rules for one contract", kinds.ForOneContract(OF_MELDS)
    )

    wild: frozenset[str] = setting(frozenset({JOKER, "2"}), Section.WILDS, "Wild cards", OF_MELDS["wild"])
    wild_limit: Literal["any", "half", "under-half", "one", "none"] = setting(
        "any", Section.LIMITS, "Wilds in a meld, when first laid", OF_MELDS["wild_limit"]
    )
    min_naturals: int = setting(
        0, Section.LIMITS, "Natural cards that each meld needs", OF_MELDS["min_naturals"]
    )
    adjacent_wilds: bool = setting(
        True, Section.LIMITS, "Wilds may be side by side in a run", OF_MELDS["adjacent_wilds"]
    )
    discard_wilds: bool = setting(
        True, Section.LIMITS, "A wild may be discarded", Switch(off="No discarding a wild")
    )
    swap_wilds: Literal["never", "runs", "any", "slide"] = setting(
        "never",
        Section.LIMITS,
        "Swapping the real card for a wild",
        Choice(
            {
                "never": "Never",
                "runs": "In runs only",
                "any": "In any meld",
                "slide": "In runs, and the wild slides to an end",
            }
        ),
    )

    points: Mapping[str, int] = setting(MappingProxyType({}), Section.POINTS, "Card values", kinds.Points())

    suited_runs: bool = setting(False, Section.SUITS, "A run must be all one suit", OF_MELDS["suited_runs"])
    same_suit_runs: bool = setting(
        True, Section.MELDS, "Two runs may be in the same suit", Switch(off="No two runs in one suit")
    )
    touching_runs: bool = setting(
        True, Section.MELDS, "One run may start right after another ends", Switch(off="No touching runs")
    )
    same_rank_sets: bool = setting(
        True, Section.MELDS, "Two sets may be of the same rank", Switch(off="No two sets of one rank")
    )
    longer_melds: bool = setting(
        True, Section.MELDS, "A meld may be longer than the contract asks", Switch(off="No longer melds")
    )
    extra_melds: bool = setting(
        False, Section.MELDS, "Extra sets and runs of three or more may be laid", Switch(off="No extra melds")
    )
    ace: Literal["either", "high", "low", "wrap"] = setting(
        "either", Section.MELDS, "An ace in a run", OF_MELDS["ace"]
    )

    progress: Literal["individual", "together"] = setting(
        "individual",
        Section.WINNING,
        "Moving on",
        Choice(
            {
                "individual": "Only when you make your contract",
                "together": "Everyone together, after each hand",
            }
        ),
    )
    winner: Literal["first-finisher", "lowest-total", "all-finish"] = setting(
        "first-finisher",
        Section.WINNING,
        "Who wins",
        Choice(
            {
                "first-finisher": "First to finish: most contracts, then fewest points",
                "lowest-total": "Fewest points, once someone finishes",
                "all-finish": "Fewest points, once everyone has finished",
            }
        ),
    )
    last_contract: Literal["made", "out"] = setting(
        "made",
        Section.TURNS,
        "Finishing the last contract",
        Choice({"made": "Lay it down", "out": "Go out on it"}),
    )

    deal: int | tuple[int, ...] = setting(
        13, Section.DEAL, "Cards dealt to each player", Number(1, 200, per_contract="Cards dealt")
    )
    buys: int | Literal["any"] | tuple[int | Literal["any"], ...] = setting(
        0, Section.DEAL, "Buys for each player", Number(0, 99, or_any=True, per_contract="Buys")
    )
    buys_per: Literal["hand", "game"] = setting(
        "hand", Section.DEAL, "Those buys are for", Choice({"hand": "Each hand", "game": "The whole game"})
    )
    buy_cards: int | tuple[int, ...] = setting(
        3, Section.DEAL, "Extra cards taken with a buy", Number(0, 20, per_contract="Extra cards")
    )
    decks: int | None = setting(
        None, Section.PACK, "Decks", Number(1, 12, blank="one for every two players, at least two")
    )
    jokers: int | None = setting(None, Section.PACK, "Jokers", Number(0, 48, blank="two a deck"))

    lay_off_same_turn: bool = setting(
        True,
        Section.TURNS,
        "You may lay off in the turn you go down",
        Switch(off="No lay-offs in the turn you go down"),
    )
    discard_when_down: bool = setting(
        False,
        Section.TURNS,
        "You may take or buy a discard once down",
        Switch(off="No taking or buying a discard once down"),
    )
    final_discard: Literal["optional", "required"] = setting(
        "optional",
        Section.TURNS,
        "Going out",
        Choice({"optional": "With or without a discard", "required": "Only with a discard"}),
    )

    extras: tuple[Extra, ...] = setting((), Section.EXTRAS, "Extras", kinds.Extras())
    cut_bonus: int = setting(0, Section.PACK, "Points for an exact cut", Number(-1000, 1000))
    missing_card: int = setting(10, Section.PACK, "Points for each missing card", Number(0, 1000))

    notes: tuple[Note, ...] = setting((), Section.NOTES, "Notes", kinds.Notes())

    def for_contract(self, contract: Contract) -> "Rules":
        """These rules, with any settings that this contract has of its own laid over them."""
        own = self.contract.get(contract.number)
        if not own:
            return self
        return replace(self, **own)

    def is_wild(self, card: Card) -> bool:
        """Whether the card is surely wild. One with no colour is so only if its whole rank is."""
        return card.rank in self.wild or card.key in self.wild

    def may_be_wild(self, card: Card) -> bool:
        """Whether the card is wild in one colour only, and its colour was not given."""
        return not card.colour and any(one.key in self.wild for one in in_each_colour(card.rank))

    def cost(self, card: Card) -> int:
        """What the card counts against its holder. A wild's value beats its colour's, and that its rank's."""
        if ANY_WILD in self.points and card.rank != JOKER and self.is_wild(card):
            return self.points[ANY_WILD]
        return self.points.get(card.key, self.points[card.rank])

    @property
    def card_values(self) -> dict[str, int]:
        """What each rank costs with these wilds, and each colour that the rules name, by card key."""
        values = dict(self.points)
        if values.pop(ANY_WILD, None) is not None:
            values = {key: self.cost(card_for(key)) for key in (*values, *self.wild)}
        return values

    @property
    def priced_by_colour(self) -> list[str]:
        """The ranks whose colour decides what they cost."""
        values = self.card_values
        by_colour = [card_for(key) for key in values if key not in (*RANKS, JOKER)]
        ranks = {card.rank for card in by_colour if values[card.key] != values[card.rank]}
        return [rank for rank in RANKS if rank in ranks]

    @property
    def wild_by_colour(self) -> list[str]:
        """The ranks whose colour decides whether they are wild."""
        return [rank for rank in RANKS if self.may_be_wild(Card(rank))]

    @property
    def wilds_change(self) -> bool:
        """Whether any hand has wilds of its own."""
        return any("wild" in own for own in self.contract.values())

    @property
    def must_go_out(self) -> bool:
        """Whether the last contract counts only for the player who goes out on it."""
        return self.last_contract == "out" and not self.together

    @property
    def together(self) -> bool:
        """Whether everyone moves on to the next contract after each hand, whether they made it or not."""
        return self.progress == "together"

    @property
    def going_down_matters(self) -> bool:
        """Whether a score depends on who went down. It does not if all move on together and points decide."""
        return not (self.together and self.points_decide)

    @property
    def points_decide(self) -> bool:
        """Whether points alone decide the places."""
        return self.winner == "lowest-total" or (self.winner == "all-finish" and self.together)

    @property
    def longest_run(self) -> int:
        """A run has an ace at both ends only where an ace may be either high or low."""
        return LONGEST_RUN if self.ace == "either" else len(RANKS)

    @property
    def limits_wilds(self) -> bool:
        return self.min_naturals > 0 or self.wild_limit != "any"

    @property
    def buying(self) -> bool:
        """Whether any hand has buying."""
        return any(self.buys_in(contract) for contract in self.contracts)

    def pack(self, players: int) -> Pack:
        """The pack for a table of this size."""
        decks = self.decks or max(2, (players + 1) // 2)
        jokers = 2 * decks if self.jokers is None else self.jokers
        return Pack(decks, jokers)

    def verify_deal(self, players: int) -> None:
        """Refuse a deal that would not leave one card to turn up and one to draw."""
        most = max(map(self.deal_in, self.contracts))
        pack = self.pack(players)
        if most * players + 2 > pack.size:
            raise RefereeError(
                f"A deal of {most} cards each to {players} players is too large for a pack of {pack.size}."
            )

    def deal_in(self, contract: Contract) -> int:
        return _value_for(contract, self.deal)

    def buys_in(self, contract: Contract) -> int | str:
        """How many buys each player has in a hand of this contract: a number, or "any"."""
        if isinstance(self.buys, tuple):
            return self.buys[contract.number - 1]
        return self.buys

    def buy_cards_in(self, contract: Contract) -> int:
        return _value_for(contract, self.buy_cards)

    def at_once(self, contract: Contract) -> bool:
        """Whether this contract must use the whole hand, with no discard.

        One that was typed has no number. It must only if every listed contract with the same melds must.
        """
        if not self.all_at_once:
            return False
        numbers = [listed.number for listed in self.contracts if listed == contract]
        if contract.number in numbers:
            return contract.number in self.all_at_once
        return bool(numbers) and all(number in self.all_at_once for number in numbers)

    def allows_melds_after(self, contract: Contract) -> bool:
        """Whether a player who is down on this contract may lay new melds."""
        return self.extra_melds and not self.at_once(contract)

    def can_grow(self, part: Part) -> bool:
        """Whether this meld may be laid with more cards than the contract asks for."""
        return self.longer_melds or part.or_more

    def most_wilds(self, naturals: int) -> int:
        """How many wilds may be laid with this many natural cards. It is -1 if those are too few."""
        if naturals < self.min_naturals:
            return -1
        limits = {"any": 999, "half": naturals, "under-half": naturals - 1, "one": 1, "none": 0}
        return limits[self.wild_limit]


SETTINGS: dict[str, Setting] = {one.name: one.metadata["setting"] for one in fields(Rules)}
# The numbers that may be a list, with one for each contract.
PER_CONTRACT = {
    key: kind for key, (_, _, kind) in SETTINGS.items() if isinstance(kind, Number) and kind.per_contract
}


def _value_for(contract: Contract, value: int | tuple[int, ...]) -> int:
    """This contract's value of a setting that is either one number, or a list with one for each contract."""
    if isinstance(value, tuple):
        return value[contract.number - 1]
    return value
