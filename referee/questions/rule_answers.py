"""Answers to rule questions: the passages of answers.toml that hold for the rules in play.

That file's first lines explain its entries. Its conditions test the facts from `_facts`, and the braces in
its texts are filled from `_phrases`.
"""

import tomllib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from referee.base.english import capital, figure, listing, plural
from referee.cards.card import card_for
from referee.game.state import Game, Player
from referee.laws.book import Passage, Source
from referee.rules.contracts import Contract, Kind
from referee.rules.files import DEFAULT, preset
from referee.rules.rule_set import SETTINGS, Rules
from referee.wording import of_rules
from referee.wording.of_cards import Example, example
from referee.wording.of_settings import numbered, stretches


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


_SOURCES = {"book": Source.BOOK, "common": Source.COMMON, "ours": Source.OURS, "house": Source.HOUSE}
# Properties of `Rules` that a condition may test, as it may any setting.
_PROPERTIES = ("buying", "together", "limits_wilds", "must_go_out", "wild_by_colour")


@dataclass(frozen=True)
class Answer:
    title: str
    passages: tuple[Passage, ...]
    examples: tuple[Example, ...]


@cache
def entries() -> dict[str, Any]:
    """The entries of answers.toml, by topic."""
    return tomllib.loads((Path(__file__).parent / "answers.toml").read_text(encoding="utf-8"))


def titles() -> dict[str, str]:
    """The title of each rule question, by topic."""
    return {topic: entry["title"] for topic, entry in entries().items()}


def answer(topic: str, rules: Rules, contract: Contract | None = None) -> Answer:
    """The answer for a topic under these rules. `contract` is the one in play, if there is just one.

    If that contract has its own rule on the topic, the answer gives that rule. Otherwise it gives the usual
    one, and then names the contracts that differ.
    """
    entry = entries()[topic]
    varies = entry.get("varies", ())
    if contract and of_rules.own_terms(contract, rules, varies):
        passages = [Passage(Source.HOUSE, f"Contract {contract.number} has its own rule on this.")]
        passages += _passages(entry["says"], rules_in_contract(rules, contract))
    else:
        passages = list(_passages(entry["says"], rules))
        # The phrase {wilds} already names the contracts that have wilds of their own.
        exceptions = of_rules.exceptions(rules, set(varies) - {"wild"})
        passages += [Passage(Source.HOUSE, text) for text in exceptions]
    return Answer(entry["title"], tuple(passages), _examples(entry.get("examples", ()), rules, contract))


def _examples(texts: Iterable[str], rules: Rules, contract: Contract | None) -> tuple[Example, ...]:
    if not contract and all(other.number in rules.contract for other in rules.contracts):
        # Every contract has rules of its own, so an example under the usual ones would never be played.
        contract = rules.contracts[0]
    own_rules = rules_in_contract(rules, contract)
    judged = [example(text, own_rules) for text in texts]
    return tuple(found for found in judged if found)


def _passages(says: list[dict[str, Any]], rules: Rules) -> Iterator[Passage]:
    """The passages of an entry that hold under these rules, with their braces filled in."""
    facts = _facts(rules)
    phrases = _phrases(rules)
    for passage in says:
        if not _is_met(passage.get("when", {}), facts):
            continue
        if "unless" in passage and _is_met(passage["unless"], facts):
            continue
        (source,) = passage.keys() - {"when", "unless", "follows"}
        text = passage[source].format_map(phrases)
        is_house_rule = any(facts[key] != _default_facts()[key] for key in passage.get("follows", ()))
        yield Passage(Source.HOUSE if is_house_rule else _SOURCES[source], text)


def _is_met(condition: Mapping[str, object], facts: Mapping[str, object]) -> bool:
    """Does every fact have the value that the condition wants? `true` accepts all but an empty or 0 one."""
    for key, wanted in condition.items():
        actual = bool(facts[key]) if isinstance(wanted, bool) else facts[key]
        if actual != wanted:
            return False
    return True


def _facts(rules: Rules) -> dict[str, object]:
    """What `when`, `unless` and `follows` may name: every setting, and some things that follow from them."""
    wilds_by_contract = [rules.for_contract(contract).wild for contract in rules.contracts]
    two_is_wild = all("2" in wilds for wilds in wilds_by_contract)
    return {
        **{key: getattr(rules, key) for key in (*SETTINGS, *_PROPERTIES)},
        "wild": frozenset().union(*wilds_by_contract),
        "wilds_vary": len(set(wilds_by_contract)) > 1,
        "wilds_kept": any(wilds_by_contract) and not rules.discard_wilds,
        "takes_wilds": rules.swap_wilds in ("runs", "any"),
        "own_suits": rules.suited_runs and not rules.same_suit_runs,
        "any_ranks": bool(of_rules.meld_sizes("colour", rules) or of_rules.meld_sizes("suit", rules)),
        "unchecked": _unchecked_contracts(rules),
        "plain_contracts": of_rules.has_only_sets_and_runs(rules),
        "out_extras": any(extra.who == "out" for extra in rules.extras),
        "multiplies": any(extra.times > 1 for extra in rules.extras),
        "has_sets": _sizes("set", rules),
        "has_runs": _sizes("run", rules),
        "two_is_wild": two_is_wild,
        "two_can_be_jack": two_is_wild and _can_end_q_k_a_with_a_wild(rules),
        "usual_points": rules.points == preset(DEFAULT).points and rules.jokers != 0,
    }


@cache
def _default_facts() -> dict[str, object]:
    return _facts(preset(DEFAULT))


def _can_end_q_k_a_with_a_wild(rules: Rules) -> bool:
    """Are Q K A and one wild a run, in which the wild can only be the jack?"""
    all_natural = not any(card_for(key).rank in ("Q", "K", "A") for key in rules.wild)
    return all_natural and rules.ace in ("either", "high") and rules.most_wilds(naturals=3) > 0


def _unchecked_contracts(rules: Rules) -> list[int]:
    """The numbers of the contracts that are in the table's own words."""
    return [contract.number for contract in rules.contracts if contract.text]


def _phrases(rules: Rules) -> dict[str, str]:
    """What a passage may have in braces."""
    contracts = [
        f"No. {contract.number}: {of_rules.contract_words(contract, rules)}." for contract in rules.contracts
    ]
    return {
        "who_wins": of_rules.who_wins(rules),
        "wilds": of_rules.wilds(rules),
        "costs": capital(of_rules.card_costs(rules)),
        "contracts": " ".join(contracts),
        "deal": _deal_words(rules),
        "buys": _buys_words(rules),
        "at_once": numbered(rules.all_at_once),
        "small_pack": str(rules.pack(4)),
        "middle_pack": str(rules.pack(6)),
        "large_pack": str(rules.pack(8)),
        "set_sizes": _sizes("set", rules),
        "run_sizes": _sizes("run", rules),
        "naturals": plural(rules.min_naturals, "natural card"),
        "unchecked": numbered(_unchecked_contracts(rules)),
        "extras": " ".join(of_rules.extra_words(extra) for extra in rules.extras),
        "out_extras": " ".join(of_rules.extra_words(extra) for extra in rules.extras if extra.who == "out"),
        "cut_bonus": figure(rules.cut_bonus),
    }


def _sizes(kind: Kind, rules: Rules) -> str:
    return listing(of_rules.meld_sizes(kind, rules), "or")


def _deal_words(rules: Rules) -> str:
    deals = [rules.deal_in(contract) for contract in rules.contracts]
    if len(set(deals)) == 1:
        return f"{deals[0]} cards are dealt to each."
    return f"Hand by hand, each is dealt {listing(deals)} cards."


def _buys_words(rules: Rules) -> str:
    """The buying in each hand, with neighbouring hands together where it is the same."""
    buys = [of_rules.buys(rules, contract) for contract in rules.contracts]
    if len(set(buys)) == 1:
        return f"{buys[0]}."
    sentences = []
    for words, hands in stretches(buys):
        which = f"Hands {hands[0]} to {hands[-1]}" if len(hands) > 1 else f"Hand {hands[0]}"
        sentences.append(f"{which}: {words.lower()}.")
    return " ".join(sentences)
