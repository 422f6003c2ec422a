"""What a change of rules did, in players' words."""

from dataclasses import replace
from itertools import zip_longest

from referee.base.english import capital, listing
from referee.rules import kinds
from referee.rules.additions import Extra, Note
from referee.rules.contracts import Contract
from referee.rules.keys import ANY_WILD
from referee.rules.rule_set import SETTINGS, Rules
from referee.wording.of_rules import extra_worth, in_contracts, own_terms, priced_cards
from referee.wording.of_settings import changed_settings, number_differences, statement

_MOST_CONTRACTS_NAMED = 3  # when more than this many change, they are only counted


def differences(old: Rules, new: Rules) -> list[str]:
    """A phrase for each thing that changed, which says what it has become."""
    phrases = []
    for key in changed_settings(old, new):
        phrases += _setting_differences(key, old, new)
    return phrases


def _setting_differences(key: str, old: Rules, new: Rules) -> list[str]:
    kind = SETTINGS[key].kind
    match kind:
        case kinds.Points():
            return _cost_differences(old, new)
        case kinds.Contracts():
            return _contract_differences(old.contracts, new.contracts)
        case kinds.ForOneContract():
            return _own_term_differences(old, new)
        case kinds.Extras():
            return _extra_differences(old.extras, new.extras)
        case kinds.Notes():
            return _note_differences(old.notes, new.notes)
        case kinds.Number():
            return number_differences(key, kind, old, new)
        case _:
            return [statement(key, new)]


def _cost_differences(old: Rules, new: Rules) -> list[str]:
    phrases = []
    if ANY_WILD in new.points and old.points.get(ANY_WILD) != new.points[ANY_WILD]:
        phrases.append(f"A wild other than a joker costs {new.points[ANY_WILD]}")
    elif ANY_WILD in old.points and ANY_WILD not in new.points:
        phrases.append("A wild costs what its rank does")

    old, new = (replace(rules, wild=frozenset()) for rules in (old, new))
    changed_alike: dict[tuple[int, int], list[str]] = {}
    for card in priced_cards(old, new):
        was, now = old.cost(card), new.cost(card)
        if was != now:
            changed_alike.setdefault((was, now), []).append(card.names)
    for (was, now), names in changed_alike.items():
        phrases.append(capital(f"{listing(names)} cost {now}, not {was}"))
    return phrases


def _contract_differences(old: tuple[Contract, ...], new: tuple[Contract, ...]) -> list[str]:
    altered = [now for was, now in zip_longest(old, new) if now and was != now]
    if len(altered) > _MOST_CONTRACTS_NAMED:
        phrases = [f"{len(altered)} contracts are different"]
    else:
        phrases = [f"Contract {contract.number} is {_as_written(contract)}" for contract in altered]
    if len(new) < len(old):
        phrases.append(f"The last contract is number {len(new)}")
    return phrases


def _as_written(contract: Contract) -> str:
    return f"“{contract.text}”" if contract.text else contract.phrase


def _own_term_differences(old: Rules, new: Rules) -> list[str]:
    phrases = []
    for contract in new.contracts:
        if old.contract.get(contract.number) != new.contract.get(contract.number):
            terms = own_terms(contract, new) or ["The usual rules apply"]
            phrases.append(in_contracts([contract.number], terms))
    return phrases


def _extra_differences(old: tuple[Extra, ...], new: tuple[Extra, ...]) -> list[str]:
    phrases = []
    for extra in new:
        if extra not in old:
            when = ", on going out" if extra.who == "out" else ""
            if extra.always:
                when = ", whenever someone goes out"
            verb = "gives" if extra.times > 1 else "is worth"
            phrases.append(f"“{extra.name}” {verb} {extra_worth(extra)}{when}")
    kept = {extra.name for extra in new}
    phrases += [f"“{extra.name}” is dropped" for extra in old if extra.name not in kept]
    return phrases or ["The bonuses and penalties are in a new order"]


def _note_differences(old: tuple[Note, ...], new: tuple[Note, ...]) -> list[str]:
    phrases = []
    earlier = {note.title for note in old}
    for note in new:
        if note not in old:
            change = "reworded" if note.title in earlier else "added"
            phrases.append(f"Your rule “{note.title}” is {change}")
    kept = {note.title for note in new}
    phrases += [f"Your rule “{note.title}” is dropped" for note in old if note.title not in kept]
    return phrases or ["Your own rules are in a new order"]
