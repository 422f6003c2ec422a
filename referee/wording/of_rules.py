"""A rule set in players' words."""

from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import groupby, zip_longest
from typing import Any, assert_never

from referee.base.english import capital, figure, listing, plural, signed, uncapital
from referee.cards.card import JOKER, RANKS, Card, card_for, in_each_colour
from referee.rules import kinds
from referee.rules.additions import Extra, Note
from referee.rules.contracts import Contract, Kind
from referee.rules.files import DEFAULT, preset
from referee.rules.keys import CARD_KEYS
from referee.rules.rule_set import SETTINGS, Rules, Setting

# A number setting's value: one number, "any", None if it was left blank, or one for each contract.
_Amount = int | str | None | tuple[int | str, ...]
_MOST_GROUPS = 3  # with more groups of contracts than this, a plain list of the values is easier to read

_BY_VALUE = (*RANKS[1:], "A", JOKER)
# The settings that have sentences of their own, wherever rules are stated.
_ALWAYS_STATED = (
    *("name", "points", "contracts", "all_at_once", "contract", "wild", "suited_runs", "winner", "progress"),
    *("last_contract", "deal", "buys", "buy_cards", "decks", "jokers", "extras", "notes"),
)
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


def who_wins(rules: Rules) -> str:
    last = len(rules.contracts)
    if rules.together:
        ends = f"Everyone plays the same contract, and the game ends after hand {last}."
    elif rules.winner == "all-finish":
        out = ", going out on the last" if rules.must_go_out else ""
        return f"Play goes on until everyone has made all {last} contracts{out}. Fewest points wins."
    else:
        finishes = "goes out on" if rules.must_go_out else "makes"
        ends = f"The game ends when someone {finishes} contract {last}."
    wins = "Fewest points wins." if rules.points_decide else "Most contracts wins, then fewest points."
    return f"{ends} {wins}"


def card_costs(rules: Rules) -> str:
    """Such as "3–9 cost 5; 10–K cost 10; aces cost 15; 2s and jokers cost 50"."""
    costs: dict[int, list[str]] = {}
    cards = (card for card in _priced(rules) if card.rank != JOKER or rules.jokers != 0)
    for cost, same in groupby(cards, key=lambda card: -1 if _pips(card, rules) else rules.cost(card)):
        for in_order, group in groupby(same, key=lambda card: card.key in RANKS[1:]):
            span = [*group]
            names = [f"{span[0]}–{span[-1]}"] if in_order and span[2:] else [card.names for card in span]
            costs.setdefault(cost, []).extend(names)
    return "; ".join(
        f"{listing(names)} cost {'face value' if cost < 0 else cost}" for cost, names in sorted(costs.items())
    )


def _priced(*rule_sets: Rules) -> Iterator[Card]:
    """Each rank, or each colour of it where that decides the cost."""
    for rank in _BY_VALUE:
        split = any(rank in rules.priced_by_colour for rules in rule_sets)
        yield from in_each_colour(rank) if split else [Card(rank)]


def _pips(card: Card, rules: Rules) -> bool:
    return card.key == str(rules.cost(card)) and rules.points["3"] + 1 == rules.points["4"]


def wilds(rules: Rules) -> str:
    """With the contracts that have wilds of their own."""
    others: dict[str, list[int]] = {}
    for contract in rules.contracts:
        if (own := rules.for_contract(contract)).wild != rules.wild:
            others.setdefault(wild_cards(own), []).append(contract.number)
    if not others:
        return f"{wild_cards(rules)}."
    said = [f"In {numbered(numbers)}, {uncapital(words)}." for words, numbers in others.items()]
    if sum(map(len, others.values())) < len(rules.contracts):
        said.append(f"Otherwise {uncapital(wild_cards(rules))}.")
    return " ".join(said)


def wild_cards(rules: Rules) -> str:
    return statement("wild", rules)


def runs(rules: Rules) -> str:
    suited = rules.suited_runs
    others = [one.number for one in rules.contracts if rules.for_contract(one).suited_runs != suited]
    but = f", except in {numbered(others)}" if others else ""
    return f"Runs {'must be one suit' if suited else 'may mix suits'}{but}."


def numbered(contracts: Iterable[int]) -> str:
    numbers = [*contracts]
    return f"contract{'s' if numbers[1:] else ''} {listing(numbers)}"


def own_terms(contract: Contract, rules: Rules, keys: Container[str] = SETTINGS) -> list[str]:
    """A phrase for each way in which this contract's rules differ from the rest."""
    if contract.number not in rules.contract:
        return []
    own = rules.for_contract(contract)
    return [statement(key, own) for key in _changed(rules, own) if key in keys]


def exceptions(rules: Rules, keys: Container[str] = SETTINGS) -> list[str]:
    """A sentence for each group of contracts that have their own rules on these settings."""
    alike: dict[tuple[str, ...], list[int]] = {}
    for contract in rules.contracts:
        alike.setdefault(tuple(own_terms(contract, rules, keys)), []).append(contract.number)
    return [f"{_in_contracts(numbers, terms)}." for terms, numbers in alike.items() if terms]


def extra_worth(extra: Extra) -> str:
    """Such as "−25", "others ×2" or "−25, others ×2"."""
    points = [signed(extra.points)] if extra.points else []
    times = [f"others ×{extra.times}"] if extra.times > 1 else []
    return ", ".join(points + times) or "no points"


def extra_words(extra: Extra) -> str:
    """What it does, in a sentence that starts with its name."""
    who = "whoever goes out that way" if extra.who == "out" else "whoever is given it"
    does = [f"{who} scores {extra_worth(Extra('', points=extra.points))}"] if extra.points else []
    if extra.times > 1:
        times = {2: "doubled", 3: "tripled"}.get(extra.times, f"multiplied by {extra.times}")
        does.append(f"everyone else’s count is {times}" + ("" if does else " when someone goes out that way"))
    return f"“{extra.name}”: {', and '.join(does) or 'it goes on the sheet, and scores nothing'}."


def contract_words(contract: Contract, rules: Rules) -> str:
    terms = "; ".join(map(uncapital, own_terms(contract, rules)))
    return (
        contract.phrase
        + (", all at once" if rules.at_once(contract) else "")
        + (f" ({terms})" if terms else "")
    )


def only_sets_and_runs(rules: Rules) -> bool:
    return all(one.parts and not one.parts[0].ignores_rank for one in rules.contracts)


def meld_sizes(kind: Kind, rules: Rules) -> list[int]:
    return sorted({part.size for contract in rules.contracts for part in contract.parts if part.kind == kind})


def buys(rules: Rules, contract: Contract) -> str:
    allowed, extra = rules.buys_in(contract), rules.buy_cards_in(contract)
    if not allowed:
        return "No buys"
    count = plural(allowed, "buy") if isinstance(allowed, int) else "Any number of buys"
    return f"{count}, with {plural(extra, 'extra card') if extra else 'no extra card'}"


def departures(rules: Rules, stated: Iterable[str] = ()) -> list[str]:
    """How these rules differ from the default ones, apart from notes, `stated` and what is always stated."""
    keys = SETTINGS.keys() - {*_ALWAYS_STATED, *stated}
    found = [statement(key, rules) for key in _changed(preset(DEFAULT), rules) if key in keys]
    found += ["Buying is allowed"] if rules.buying else []
    return [*(f"{text}." for text in found), *exceptions(rules, keys), *map(extra_words, rules.extras)]


def _in_contracts(numbers: Iterable[int], terms: Iterable[str]) -> str:
    return f"In {numbered(numbers)}, {'; '.join(map(uncapital, terms))}"


def differences(old: Rules, new: Rules) -> list[str]:
    """A phrase for each thing that changed, which says what it now is."""
    return [phrase for key in _changed(old, new) for phrase in _differences(key, old, new)]


def _changed(old: Rules, new: Rules) -> list[str]:
    return [key for key in SETTINGS if getattr(old, key) != getattr(new, key)]


def _differences(key: str, old: Rules, new: Rules) -> list[str]:
    match SETTINGS[key].kind:
        case kinds.Points():
            alike: dict[tuple[int, int], list[str]] = {}
            for card in _priced(old, new):
                alike.setdefault((old.cost(card), new.cost(card)), []).append(card.names)
            return [
                capital(f"{listing(names)} cost {now}, not {was}")
                for (was, now), names in alike.items()
                if was != now
            ]
        case kinds.Contracts():
            altered = [now for was, now in zip_longest(old.contracts, new.contracts) if now and was != now]
            phrases = [f"Contract {now.number} is {_as_written(now)}" for now in altered]
            phrases = phrases if len(phrases) <= 3 else [f"{len(phrases)} contracts are different"]
            shorter = len(new.contracts) < len(old.contracts)
            return phrases + ([f"The last contract is number {len(new.contracts)}"] if shorter else [])
        case kinds.ForOneContract():
            return [
                _in_contracts([one.number], own_terms(one, new) or ["The usual rules apply"])
                for one in new.contracts
                if old.contract.get(one.number) != new.contract.get(one.number)
            ]
        case kinds.Extras():
            return _extra_differences(old.extras, new.extras)
        case kinds.Notes():
            return _note_differences(old.notes, new.notes)
        case kinds.Number() as kind:
            return number_differences(key, kind, old, new)
        case _:
            return [statement(key, new)]


def _as_written(contract: Contract) -> str:
    return f"“{contract.text}”" if contract.text else contract.phrase


def _extra_differences(old: tuple[Extra, ...], new: tuple[Extra, ...]) -> list[str]:
    names = {extra.name for extra in new}
    return [
        *(
            f"“{extra.name}” is worth {extra_worth(extra)}{', on going out' if extra.who == 'out' else ''}"
            for extra in new
            if extra not in old
        ),
        *(f"“{extra.name}” is dropped" for extra in old if extra.name not in names),
    ] or ["The bonuses and penalties are in a new order"]


def _note_differences(old: tuple[Note, ...], new: tuple[Note, ...]) -> list[str]:
    before, titles = ({note.title for note in notes} for notes in (old, new))
    return [
        *(
            f"Our rule “{note.title}” is {'reworded' if note.title in before else 'added'}"
            for note in new
            if note not in old
        ),
        *(f"Our rule “{note.title}” is dropped" for note in old if note.title not in titles),
    ] or ["Our own rules are in a new order"]


def statement(key: str, rules: Rules) -> str:
    """What one setting holds, as a sentence with no full stop: "An ace is only high", or "Decks: 3"."""
    if key == "wild":
        return f"{capital(_rank_words(rules.wild))} are wild" if rules.wild else "No cards are wild"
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
            words = _rank_words(value) or "none"
        case kinds.ContractNumbers():
            words = f"contract {listing(value)}" if value else "never"
        case kinds.Contracts() | kinds.ForOneContract() | kinds.Points() | kinds.Extras() | kinds.Notes():
            words = "your own" if value else "none"  # a whole table does not fit in a phrase
        case _:
            assert_never(kind)
    return f"{setting.label}: {words}"


def _rank_words(keys: frozenset[str]) -> str:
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
