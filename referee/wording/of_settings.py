"""One setting in words: what it holds, or how its number has changed.

The words follow from a setting's label and kind, so a new setting needs nothing here. Put a value into a
sentence through this module, never with `str`: it may be a tuple, a set or None.
"""

from collections.abc import Iterable, Sequence
from typing import Any, assert_never

from referee.base.english import capital, figure, listing, plural, uncapital
from referee.cards.card import JOKER, card_for
from referee.rules import kinds
from referee.rules.keys import CARD_KEYS
from referee.rules.rule_set import SETTINGS, Rules, Setting

# A number setting's value: one number, "any", None if it was left blank, or one for each contract.
_Amount = int | str | None | tuple[int | str, ...]
_MOST_GROUPS = 3  # with more groups of contracts than this, a plain list of the values is easier to read

_WILD_LIMITS = {
    "any": "A meld may have any number of wilds",
    "half": "A meld is laid with no more wilds than natural cards",
    "under-half": "A meld is laid with fewer wilds than natural cards",
    "one": "A meld is laid with one wild at most",
    "none": "A meld is laid with no wilds",
}
_ACES = {
    "either": "An ace is high or low",
    "high": "An ace is only high",
    "low": "An ace is only low",
    "wrap": "A run may pass through the ace",
}


def changed_settings(old: Rules, new: Rules) -> list[str]:
    """The keys of the settings that differ, in the order of the rules form."""
    return [key for key in SETTINGS if getattr(old, key) != getattr(new, key)]


def numbered(contracts: Iterable[int]) -> str:
    """Such as "contract 7" or "contracts 2 and 5"."""
    numbers = list(contracts)
    noun = "contracts" if len(numbers) > 1 else "contract"
    return f"{noun} {listing(numbers)}"


def statement(key: str, rules: Rules) -> str:
    """What one setting holds, as a sentence with no full stop: "An ace is only high", or "Decks: 3"."""
    if key == "wild":
        return f"{capital(rank_words(rules.wild))} are wild" if rules.wild else "No cards are wild"
    if key == "wild_limit":
        return _WILD_LIMITS[rules.wild_limit]
    if key == "ace":
        return _ACES[rules.ace]
    if key == "min_naturals":
        return f"Each meld needs {plural(rules.min_naturals, 'natural card')}"
    return _labelled(SETTINGS[key], getattr(rules, key))


def _labelled(setting: Setting, value: Any) -> str:
    """A value after its setting's label. There is no catch-all case, so mypy asks for a new kind's words."""
    kind = setting.kind
    match kind:
        case kinds.Switch():
            return setting.label if value else kind.off
        case kinds.Name():
            words = value
        case kinds.Choice():
            words = uncapital(kind.labels[value])
        case kinds.Number():
            words = _amount_words(kind, value)
        case kinds.Ranks():
            words = rank_words(value) or "none"
        case kinds.ContractNumbers():
            words = f"contract {listing(value)}" if value else "never"
        case kinds.Contracts() | kinds.ForOneContract() | kinds.Points() | kinds.Extras() | kinds.Notes():
            words = "your own" if value else "none"  # a whole table does not fit in a phrase
        case _:
            assert_never(kind)
    return f"{setting.label}: {words}"


def rank_words(keys: frozenset[str]) -> str:
    """Such as "jokers and red 2s"."""
    jokers_first = sorted(CARD_KEYS, key=lambda key: key != JOKER)
    return listing(card_for(key).names for key in jokers_first if key in keys)


def _amount_words(kind: kinds.Number, amount: _Amount) -> str:
    """Such as "13", "any", or "10 (contracts 1 to 3) and 12 (contracts 4 to 7)"."""
    if amount is None:
        return kind.blank
    if isinstance(amount, int):
        return figure(amount)
    if isinstance(amount, str):
        return amount

    values = [_amount_words(kind, value) for value in amount]
    groups = stretches(values)
    if len(groups) == 1:
        return values[0]
    if len(groups) > _MOST_GROUPS:
        return f"{listing(values)} in turn"
    return listing(f"{value} ({_contract_range(numbers)})" for value, numbers in groups)


def stretches(values: Sequence[str]) -> list[tuple[str, list[int]]]:
    """Group equal neighbours among one value for each contract, and give each group its contract numbers."""
    groups: list[tuple[str, list[int]]] = []
    for number, value in enumerate(values, 1):
        if groups and groups[-1][0] == value:
            groups[-1][1].append(number)
        else:
            groups.append((value, [number]))
    return groups


def _contract_range(numbers: list[int]) -> str:
    if len(numbers) > 2:
        return f"contracts {numbers[0]} to {numbers[-1]}"
    return numbered(numbers)


def number_differences(key: str, kind: kinds.Number, old: Rules, new: Rules) -> list[str]:
    """Phrases for a number that changed, such as "Decks: 3, not 2".

    If it changed for only some of the contracts, the phrases name those and leave out the rest.
    """
    label = SETTINGS[key].label
    was, now = getattr(old, key), getattr(new, key)
    in_full = f"{statement(key, new)}, not {_amount_words(kind, was)}"
    if not isinstance(was, tuple) and not isinstance(now, tuple):
        return [in_full]

    changed_alike: dict[tuple[str, str], list[int]] = {}
    for contract in new.contracts:
        before = _amount_in_contract(kind, was, contract.number)
        after = _amount_in_contract(kind, now, contract.number)
        if before != after:
            changed_alike.setdefault((before, after), []).append(contract.number)

    changed = sum(len(numbers) for numbers in changed_alike.values())
    if changed == len(new.contracts) or len(changed_alike) > _MOST_GROUPS:
        return [in_full]

    phrases = []
    for (before, after), numbers in changed_alike.items():
        phrase = f"{label}: {after} in {numbered(numbers)}"
        phrases.append(f"{phrase}, not {before}" if before else phrase)
    return phrases


def _amount_in_contract(kind: kinds.Number, amount: _Amount, number: int) -> str:
    """The amount for one contract, or nothing if the list of amounts ends before that contract."""
    if not isinstance(amount, tuple):
        return _amount_words(kind, amount)
    if number > len(amount):
        return ""
    return _amount_words(kind, amount[number - 1])
