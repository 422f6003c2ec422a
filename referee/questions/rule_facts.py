"""What the sentences of the points may know about the rules in play.

A sentence's `when` tests the `facts`, and its braces are filled from the `phrases`.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from referee.base.english import figure, listing, plural, uncapital
from referee.cards.card import JOKER, RANKS, Card, card_for
from referee.game.state import Game, Player
from referee.rules.additions import Extra
from referee.rules.contracts import Contract
from referee.rules.rule_set import SETTINGS, Rules
from referee.wording import of_rules
from referee.wording.of_settings import numbered

# Properties of `Rules` that a condition may test, as it may any setting.
_PROPERTIES = ("together", "limits_wilds", "must_go_out", "points_decide")
_TWO_TO_TEN = RANKS[1:10]
_TEN_TO_KING = RANKS[9:]


class Terms(NamedTuple):
    facts: Mapping[str, object]
    phrases: Mapping[str, str]


def contract_in_play(game: Game | None, player: Player | None = None) -> Contract | None:
    """The player's contract, or with no player the one that everybody is on. None if there is no such one."""
    if not game or game.over:
        return None
    if player:
        return game.contract(player)
    contracts = [game.contract(seated) for seated in game.seated]
    numbers = {contract.number for contract in contracts}
    return contracts[0] if len(numbers) == 1 else None


def rules_in_contract(rules: Rules, contract: Contract | None) -> Rules:
    """The rules as if this contract's own settings held throughout, and no other contract had any."""
    if not contract:
        return rules
    return replace(rules.for_contract(contract), contract={})


@lru_cache(maxsize=64)
def terms_of(rules: Rules, number: int = 0) -> Terms:
    """The facts and phrases for the contract with this number or, for 0, for the game as a whole."""
    contracts = [rules.contracts[number - 1]] if number else list(rules.contracts)
    own = rules_in_contract(rules, contracts[0]) if number else rules
    facts = {
        **{key: getattr(own, key) for key in (*SETTINGS, *_PROPERTIES)},
        **_facts_of_the_game(rules),
        **_facts_of_contracts(own, contracts),
        "one_contract": bool(number),
        "at_once": bool(number) and rules.at_once(contracts[0]),
    }
    phrases = {**_phrases_of_the_game(rules), **_phrases_of_contracts(own, contracts), **_costs(own)}
    return Terms(facts, phrases)


def _facts_of_the_game(rules: Rules) -> dict[str, object]:
    """What holds whichever contract is in play."""
    return {
        "wilds_vary": _varies(rules.for_contract(contract).wild for contract in rules.contracts),
        "deal_varies": _varies(map(rules.deal_in, rules.contracts)),
        "ever_buying": rules.buying,
        "has_jokers": rules.jokers != 0,
        "takes_wilds": rules.swap_wilds in ("runs", "any"),
        "moves_wilds": rules.swap_wilds != "never",
        "any_ranks": of_rules.meld_sizes("colour", rules) or of_rules.meld_sizes("suit", rules),
        "unchecked": _unchecked_contracts(rules),
        "plain_contracts": of_rules.has_only_sets_and_runs(rules),
        "out_extras": _extras_for_going_out(rules, always=False),
        "always_extras": _extras_for_going_out(rules, always=True),
        "penalties": _penalties(rules),
        "has_sets": of_rules.meld_sizes("set", rules),
        "has_pairs": 2 in of_rules.meld_sizes("set", rules),
        "has_runs": of_rules.meld_sizes("run", rules),
    }


def _facts_of_contracts(rules: Rules, contracts: list[Contract]) -> dict[str, object]:
    """What holds in these contracts, which are either one or all."""
    with_buys = [contract for contract in contracts if rules.buys_in(contract)]
    has_wilds = any(rules.for_contract(contract).wild for contract in contracts)
    return {
        "wild": has_wilds,
        "wilds_kept": has_wilds and not rules.discard_wilds,
        "two_is_wild": "2" in rules.wild,
        "some_two_is_wild": rules.may_be_wild(Card("2")),
        "two_can_be_jack": "2" in rules.wild and _can_end_q_k_a_with_a_wild(rules),
        "own_suits": rules.suited_runs and not rules.same_suit_runs,
        "buying": with_buys,
        "any_buys": all(rules.buys_in(contract) == "any" for contract in contracts),
        "buys_vary": _varies(map(rules.buys_in, contracts)),
        "buy_cards_vary": _varies(map(rules.buy_cards_in, with_buys)),
    }


def _can_end_q_k_a_with_a_wild(rules: Rules) -> bool:
    """Are Q K A and one wild a run, in which the wild can only be the jack?"""
    all_natural = not any(card_for(key).rank in ("Q", "K", "A") for key in rules.wild)
    return all_natural and rules.ace in ("either", "high") and rules.most_wilds(naturals=3) > 0


def _varies(values: Iterable[object]) -> bool:
    return len(set(values)) > 1


def _extras_for_going_out(rules: Rules, always: bool) -> list[str]:
    """The name and the worth of each, either of those that come by themselves or of those that do not."""
    return [_with_worth(extra) for extra in rules.extras if extra.who == "out" and extra.always == always]


def _penalties(rules: Rules) -> list[str]:
    """The name and the worth of each extra that adds points to whoever is given it."""
    return [_with_worth(extra) for extra in rules.extras if extra.who == "anyone" and extra.points > 0]


def _with_worth(extra: Extra) -> str:
    return f"“{extra.name}” ({of_rules.extra_worth(extra)})"


def _unchecked_contracts(rules: Rules) -> list[int]:
    """The numbers of the contracts that are in the table's own words."""
    return [contract.number for contract in rules.contracts if contract.text]


def _phrases_of_the_game(rules: Rules) -> dict[str, str]:
    return {
        "first_contract": rules.contracts[0].phrase,
        "last_contract": rules.contracts[-1].phrase,
        "last_number": str(len(rules.contracts)),
        "contract_count": plural(len(rules.contracts), "contract"),
        "at_once_contracts": numbered(rules.all_at_once),
        "unchecked": numbered(_unchecked_contracts(rules)),
        "deals": listing(map(rules.deal_in, rules.contracts)),
        "buys_by_hand": of_rules.by_hand(map(rules.buys_in, rules.contracts)),
        "buy_cards_by_hand": of_rules.by_hand(map(rules.buy_cards_in, rules.contracts)),
        "small_pack": str(rules.pack(4)),
        "small_pack_size": str(rules.pack(4).size),
        "middle_pack": str(rules.pack(6)),
        "large_pack": str(rules.pack(8)),
        "jokers": plural(rules.pack(4).jokers, "joker"),
        "set_sizes": listing(of_rules.meld_sizes("set", rules), "or"),
        "shortest_run": str(min(of_rules.meld_sizes("run", rules), default=0)),
        "out_extras": listing(_extras_for_going_out(rules, always=False), "or"),
        "always_extras": listing(_extras_for_going_out(rules, always=True)),
        "penalties": listing(_penalties(rules)),
        "cut_bonus": figure(rules.cut_bonus),
        "missing_card": plural(rules.missing_card, "point"),
    }


def _phrases_of_contracts(rules: Rules, contracts: list[Contract]) -> dict[str, str]:
    """Phrases for things that may change with the contract. A fact says whether they do."""
    buying = next((contract for contract in contracts if rules.buys_in(contract)), contracts[0])
    buys = rules.buys_in(buying)
    buy_cards = rules.buy_cards_in(buying)
    return {
        "deal": str(rules.deal_in(contracts[0])),
        "buys": plural(buys, "buy") if isinstance(buys, int) else "any number of buys",
        "buy_cards": plural(buy_cards, "extra card") if buy_cards else "no extra card",
        "wild_cards": of_rules.wild_cards(rules),
        "wild_cards_within": uncapital(of_rules.wild_cards(rules)),
        "naturals": plural(rules.min_naturals, "natural card"),
    }


def _costs(rules: Rules) -> dict[str, str]:
    wild_ranks = {card_for(key).rank for key in rules.wild}
    return {
        "costs": of_rules.card_costs(rules),
        "number_costs": of_rules.card_costs(rules, _TWO_TO_TEN),
        "picture_costs": of_rules.card_costs(rules, _TEN_TO_KING),
        "ace_costs": of_rules.card_costs(rules, ["A"]),
        "wild_costs": of_rules.card_costs(rules, {*wild_ranks, "2", JOKER}),
    }
