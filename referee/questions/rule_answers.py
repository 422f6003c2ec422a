"""Answers to rule questions: the passages of answers.toml that hold for the rules in play."""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any

from referee.base.english import capital, figure, listing, plural
from referee.cards.card import card_for
from referee.laws.book import Passage, Source
from referee.questions.in_play import in_play
from referee.rules.contracts import Contract, Kind
from referee.rules.files import DEFAULT, preset
from referee.rules.rule_set import SETTINGS, Rules
from referee.wording import of_rules
from referee.wording.of_cards import Example, example
from referee.wording.of_settings import numbered

_SOURCES = {"book": Source.BOOK, "common": Source.COMMON, "ours": Source.OURS, "house": Source.HOUSE}
_DERIVED = ("buying", "together", "limits_wilds", "must_go_out", "wild_by_colour")


@dataclass(frozen=True)
class Answer:
    title: str
    passages: tuple[Passage, ...]
    examples: tuple[Example, ...]


@cache
def _entries() -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "answers.toml").read_text(encoding="utf-8"))


def titles() -> dict[str, str]:
    return {topic: entry["title"] for topic, entry in _entries().items()}


def answer(topic: str, rules: Rules, contract: Contract | None = None) -> Answer:
    """`contract` is the one in play, if there is just one."""
    entry = _entries()[topic]
    varies = entry.get("varies", ())
    if contract and of_rules.own_terms(contract, rules, varies):
        own = Passage(Source.HOUSE, f"Contract {contract.number} has its own rule on this.")
        passages = [own, *_passages(entry["says"], in_play(rules, contract))]
    else:
        others = of_rules.exceptions(rules, set(varies) - {"wild"})  # {wilds} names those itself
        passages = [*_passages(entry["says"], rules), *(Passage(Source.HOUSE, text) for text in others)]
    # If no contract is played by the plain rules, an example needs one that is real.
    is_real = any(one.number not in rules.contract for one in rules.contracts)
    judge = in_play(rules, contract or (None if is_real else rules.contracts[0]))
    examples = (example(text, judge) for text in entry.get("examples", ()))
    return Answer(entry["title"], tuple(passages), tuple(filter(None, examples)))


def _passages(says: list[dict[str, Any]], rules: Rules) -> Iterator[Passage]:
    facts, usual, phrases = _facts(rules), _usual_facts(), _phrases(rules)
    for said in says:
        if _holds(said.get("when", {}), facts) and not ("unless" in said and _holds(said["unless"], facts)):
            (key,) = said.keys() - {"when", "unless", "follows"}
            changed = any(facts[fact] != usual[fact] for fact in said.get("follows", ()))
            yield Passage(Source.HOUSE if changed else _SOURCES[key], said[key].format_map(phrases))


def _holds(wanted: Mapping[str, object], facts: Mapping[str, object]) -> bool:
    """`true` stands for any value that is not nothing."""
    return all(
        value == (bool(facts[key]) if isinstance(value, bool) else facts[key])
        for key, value in wanted.items()
    )


def _facts(rules: Rules) -> dict[str, object]:
    wilds = [rules.for_contract(contract).wild for contract in rules.contracts]
    two_is_wild = all("2" in wild for wild in wilds)
    any_ranks = any(part.ignores_rank for contract in rules.contracts for part in contract.parts)
    return {
        **{key: getattr(rules, key) for key in (*SETTINGS, *_DERIVED)},
        "wild": frozenset().union(*wilds),
        "wilds_vary": len(set(wilds)) > 1,
        "wilds_kept": any(wilds) and not rules.discard_wilds,
        "takes_wilds": rules.swap_wilds in ("runs", "any"),
        "own_suits": rules.suited_runs and not rules.same_suit_runs,
        "any_ranks": any_ranks,
        "unchecked": _unchecked(rules),
        "plain_contracts": of_rules.only_sets_and_runs(rules),
        "out_extras": any(extra.who == "out" for extra in rules.extras),
        "multiplies": any(extra.times > 1 for extra in rules.extras),
        "has_sets": _sizes("set", rules),
        "has_runs": _sizes("run", rules),
        "two_is_wild": two_is_wild,
        "two_can_be_jack": two_is_wild and _two_can_be_jack(rules),
        "usual_points": rules.points == preset(DEFAULT).points and rules.jokers != 0,
    }


@cache
def _usual_facts() -> dict[str, object]:
    return _facts(preset(DEFAULT))


def _two_can_be_jack(rules: Rules) -> bool:
    others_are_natural = not any(card_for(key).rank in ("Q", "K", "A") for key in rules.wild)
    return others_are_natural and rules.ace in ("either", "high") and rules.most_wilds(naturals=3) > 0


def _unchecked(rules: Rules) -> list[int]:
    return [contract.number for contract in rules.contracts if contract.text]


def _phrases(rules: Rules) -> dict[str, object]:
    contracts = rules.contracts
    return {
        "who_wins": of_rules.who_wins(rules),
        "wilds": of_rules.wilds(rules),
        "costs": capital(of_rules.card_costs(rules)),
        "contracts": " ".join(
            f"No. {one.number}: {of_rules.contract_words(one, rules)}." for one in contracts
        ),
        "deal": _deal([rules.deal_in(one) for one in contracts]),
        "buys": _by_hand([of_rules.buys(rules, one) for one in contracts]),
        "at_once": numbered(rules.all_at_once),
        "small_pack": rules.pack(4),
        "middle_pack": rules.pack(6),
        "large_pack": rules.pack(8),
        "set_sizes": _sizes("set", rules),
        "run_sizes": _sizes("run", rules),
        "naturals": plural(rules.min_naturals, "natural card"),
        "unchecked": numbered(_unchecked(rules)),
        "extras": " ".join(map(of_rules.extra_words, rules.extras)),
        "out_extras": " ".join(of_rules.extra_words(one) for one in rules.extras if one.who == "out"),
        "cut_bonus": figure(rules.cut_bonus),
    }


def _sizes(kind: Kind, rules: Rules) -> str:
    return listing(of_rules.meld_sizes(kind, rules), "or")


def _deal(sizes: list[int]) -> str:
    if len(set(sizes)) == 1:
        return f"{sizes[0]} cards are dealt to each."
    return f"Hand by hand, each is dealt {listing(sizes)} cards."


def _by_hand(values: list[str]) -> str:
    """Say a value for each hand, with equal neighbours together."""
    if len(set(values)) == 1:
        return f"{values[0]}."
    spans = [[*span] for _, span in groupby(range(1, len(values) + 1), key=lambda hand: values[hand - 1])]
    hands = [f"Hands {span[0]} to {span[-1]}" if span[1:] else f"Hand {span[0]}" for span in spans]
    return " ".join(
        f"{name}: {values[span[0] - 1].lower()}." for name, span in zip(hands, spans, strict=True)
    )
