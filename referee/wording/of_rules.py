"""A rule set in players' words."""

from collections.abc import Container, Iterable, Iterator
from itertools import groupby, zip_longest

from referee.base.english import capital, listing, plural, signed, uncapital
from referee.cards.card import JOKER, RANKS, Card, in_each_colour
from referee.rules import kinds
from referee.rules.additions import Extra, Note
from referee.rules.contracts import Contract, Kind
from referee.rules.files import DEFAULT, preset
from referee.rules.rule_set import SETTINGS, Rules
from referee.wording.of_settings import number_differences, numbered, statement

_BY_VALUE = (*RANKS[1:], "A", JOKER)
# The settings that have sentences of their own, wherever rules are stated.
_ALWAYS_STATED = (
    *("name", "points", "contracts", "all_at_once", "contract", "wild", "suited_runs", "winner", "progress"),
    *("last_contract", "deal", "buys", "buy_cards", "decks", "jokers", "extras", "notes"),
)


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
