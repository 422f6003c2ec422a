"""A rule set in players' words: what it says, and how it departs from the default."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from referee.base.english import listing, plural, signed, uncapital
from referee.cards.card import JOKER, RANKS, Card, in_each_colour
from referee.rules.additions import Extra
from referee.rules.contracts import EXTRA_PARTS, LETTERS, Contract, Kind
from referee.rules.files import DEFAULT, preset
from referee.rules.keys import ANY_WILD
from referee.rules.rule_set import SETTINGS, Rules
from referee.wording.of_settings import changed_settings, numbered, statement, stretches

_TWO_TO_KING = RANKS[1:]
_FACE_VALUE = -1  # stands in for a cost, and sorts before every real one

# The settings that have sentences of their own, wherever rules are stated.
_ALWAYS_STATED = (
    *("name", "points", "contracts", "all_at_once", "contract", "wild", "suited_runs", "winner", "progress"),
    *("last_contract", "deal", "buys", "buy_cards", "decks", "jokers", "extras", "notes"),
)

# Said beside a verdict on a contract that goes down all at once.
WHOLE_HAND = "This contract must be the whole hand, after the draw. There is no discard."


def who_wins(rules: Rules) -> str:
    """Two sentences: when the game ends, and who wins it."""
    last = len(rules.contracts)
    if rules.together:
        ends = f"Everyone plays the same contract, and the game ends after hand {last}."
    elif rules.winner == "all-finish":
        going_out = ", going out on the last" if rules.must_go_out else ""
        return f"Play goes on until everyone has made all {last} contracts{going_out}. Fewest points wins."
    elif rules.must_go_out:
        ends = f"The game ends when someone goes out on contract {last}."
    else:
        ends = f"The game ends when someone makes contract {last}."

    if rules.points_decide:
        return f"{ends} Fewest points wins."
    return f"{ends} Most contracts wins, then fewest points."


def card_costs(rules: Rules, ranks: Container[str] = (*RANKS, JOKER)) -> str:
    """What cards cost, cheapest first: "3–9 cost 5; 10–K cost 10; aces cost 15; 2s and jokers cost 50"."""
    if ANY_WILD in rules.points and rules.wilds_change:
        at_face = card_costs(replace(rules, wild=frozenset(), contract={}), ranks)
        return f"{at_face}; but a rank that is wild in that hand costs {rules.points[ANY_WILD]}"

    cards = [card for card in priced_cards(rules) if card.rank in ranks]
    if rules.jokers == 0:
        cards = [card for card in cards if card.rank != JOKER]

    names_by_cost: dict[int, list[str]] = {}
    for cost, neighbours in groupby(cards, key=lambda card: _cost_or_face_value(card, rules)):
        names_by_cost.setdefault(cost, []).extend(_names_with_ranges(neighbours))

    phrases = []
    for cost, names in sorted(names_by_cost.items()):
        price = "face value" if cost == _FACE_VALUE else cost
        phrases.append(f"{listing(names)} cost {price}")
    return "; ".join(phrases)


def priced_cards(*rule_sets: Rules) -> Iterator[Card]:
    """One card of each rank, from the 2 up, or one of each colour where the colour decides the cost."""
    by_colour = {rank for rules in rule_sets for rank in rules.priced_by_colour}
    for rank in (*_TWO_TO_KING, "A", JOKER):
        if rank in by_colour:
            yield from in_each_colour(rank)
        else:
            yield Card(rank)


def _cost_or_face_value(card: Card, rules: Rules) -> int:
    cost = rules.cost(card)
    # A 5 costs 5 under many schemes. That is its face value only if costs rise with the ranks.
    costs_rise = rules.points["3"] + 1 == rules.points["4"]
    if costs_rise and card.key == str(cost):
        return _FACE_VALUE
    return cost


def _names_with_ranges(neighbours: Iterable[Card]) -> Iterator[str]:
    """Name the cards, writing three or more whole ranks in a row as a range, such as "3–9"."""
    for can_be_range, group in groupby(neighbours, key=lambda card: card.key in _TWO_TO_KING):
        cards = list(group)
        if can_be_range and len(cards) > 2:
            yield f"{cards[0]}–{cards[-1]}"
        else:
            yield from (card.names for card in cards)


def wild_cards(rules: Rules) -> str:
    """Such as "Jokers and 2s are wild". It leaves out any wilds that a contract has of its own."""
    return statement("wild", rules)


def wilds(rules: Rules) -> str:
    """Which cards are wild, in whole sentences, naming the contracts that have wilds of their own."""
    contracts_by_wilds: dict[str, list[int]] = {}
    for contract in rules.contracts:
        own = rules.for_contract(contract)
        if own.wild != rules.wild:
            contracts_by_wilds.setdefault(wild_cards(own), []).append(contract.number)
    if not contracts_by_wilds:
        return f"{wild_cards(rules)}."

    sentences = [f"{in_contracts(numbers, [words])}." for words, numbers in contracts_by_wilds.items()]
    named = sum(len(numbers) for numbers in contracts_by_wilds.values())
    if named < len(rules.contracts):
        sentences.append(f"Otherwise {uncapital(wild_cards(rules))}.")
    return " ".join(sentences)


def runs(rules: Rules) -> str:
    """Whether a run must be one suit, naming any contracts where the opposite holds."""
    rule = "Runs must be one suit" if rules.suited_runs else "Runs may mix suits"
    opposite = [
        contract.number
        for contract in rules.contracts
        if rules.for_contract(contract).suited_runs != rules.suited_runs
    ]
    if opposite:
        return f"{rule}, except in {numbered(opposite)}."
    return f"{rule}."


def buys(rules: Rules, contract: Contract) -> str:
    """The buying in one contract's hand, such as "3 buys, with 1 extra card"."""
    allowed = rules.buys_in(contract)
    if not allowed:
        return "No buys"
    extra_cards = rules.buy_cards_in(contract)
    how_many = plural(allowed, "buy") if isinstance(allowed, int) else "Any number of buys"
    if rules.buys_per == "game" and isinstance(allowed, int):
        how_many += " for the whole game"
    taken = plural(extra_cards, "extra card") if extra_cards else "no extra card"
    return f"{how_many}, with {taken}"


def by_hand(amounts: Iterable[int | str]) -> str:
    """An amount for each hand, such as "3 in hands 1 to 8 and 4 in hands 9 and 10"."""
    words = [{0: "none", "any": "any number"}.get(amount, str(amount)) for amount in amounts]
    phrases = []
    for amount, hands in stretches(words):
        which = f"{hands[0]} to {hands[-1]}" if len(hands) > 2 else listing(hands)
        phrases.append(f"{amount} in {'hands' if len(hands) > 1 else 'hand'} {which}")
    return listing(phrases)


def contract_words(contract: Contract, rules: Rules) -> str:
    """A contract with all that is special about it, to go inside a sentence."""
    words = contract.phrase
    if rules.at_once(contract):
        words += ", all at once"
    terms = own_terms(contract, rules)
    if terms:
        words += f" ({joined_phrases(terms)})"
    return words


def own_terms(contract: Contract, rules: Rules, keys: Container[str] = SETTINGS) -> list[str]:
    """A phrase for each of the settings in `keys` on which this contract differs from the rest."""
    if contract.number not in rules.contract:
        return []
    own = rules.for_contract(contract)
    return [statement(key, own) for key in changed_settings(rules, own) if key in keys]


def exceptions(rules: Rules, keys: Container[str] = SETTINGS) -> list[str]:
    """A sentence for each group of contracts that have the same rules of their own on these settings."""
    contracts_by_terms: dict[tuple[str, ...], list[int]] = {}
    for contract in rules.contracts:
        terms = tuple(own_terms(contract, rules, keys))
        if terms:
            contracts_by_terms.setdefault(terms, []).append(contract.number)
    return [f"{in_contracts(numbers, terms)}." for terms, numbers in contracts_by_terms.items()]


def in_contracts(numbers: Iterable[int], phrases: Iterable[str]) -> str:
    return f"In {numbered(numbers)}, {joined_phrases(phrases)}"


def joined_phrases(phrases: Iterable[str]) -> str:
    """Join phrases that could each begin a sentence, so that together they can continue one."""
    return "; ".join(uncapital(phrase) for phrase in phrases)


def has_only_sets_and_runs(rules: Rules) -> bool:
    """Is no contract in the table's own words, or for cards of one colour or one suit?"""
    return all(contract.parts and not contract.parts[0].ignores_rank for contract in rules.contracts)


def meld_sizes(kind: Kind, rules: Rules) -> list[int]:
    """The sizes in which the contracts ask for this kind of meld, smallest first."""
    sizes: set[int] = set()
    for contract in rules.contracts:
        sizes.update(part.size for part in contract.parts if part.kind == kind)
    return sorted(sizes)


def meld_kinds(rules: Rules) -> list[Kind]:
    """The kinds of meld that can be laid, for a contract or as extra melds."""
    extras = [part.kind for part in EXTRA_PARTS if rules.extra_melds]
    return [kind for kind in LETTERS.values() if kind in extras or meld_sizes(kind, rules)]


def extra_worth(extra: Extra) -> str:
    """Such as "−25", "others ×2" or "−25, others ×2"."""
    effects = []
    if extra.points:
        effects.append(signed(extra.points))
    if extra.times > 1:
        effects.append(f"others ×{extra.times}")
    return ", ".join(effects) or "no points"


def extra_words(extra: Extra) -> str:
    """What an extra does, in a sentence that starts with its name."""
    that_way = "" if extra.always else " that way"
    effects = []
    if extra.points:
        who = f"whoever goes out{that_way}" if extra.who == "out" else "whoever is given it"
        effects.append(f"{who} scores {signed(extra.points)}")
    if extra.times > 1:
        multiplied = {2: "doubled", 3: "tripled"}.get(extra.times, f"multiplied by {extra.times}")
        when = "" if extra.points else f" when someone goes out{that_way}"
        effects.append(f"everyone else’s count is {multiplied}{when}")
    does = ", and ".join(effects) or "it goes on the sheet, and scores nothing"
    return f"“{extra.name}”: {does}."


def departures(rules: Rules, stated: Iterable[str] = ()) -> list[str]:
    """A sentence for each way in which these rules differ from the default ones.

    It leaves out notes, what every statement of the rules covers, and the settings named in `stated`.
    """
    keys = SETTINGS.keys() - {*_ALWAYS_STATED, *stated}
    changed = [key for key in changed_settings(preset(DEFAULT), rules) if key in keys]
    sentences = [f"{statement(key, rules)}." for key in changed]
    if rules.buying:
        sentences.append("Buying is allowed.")
    sentences += exceptions(rules, keys)
    sentences += [extra_words(extra) for extra in rules.extras]
    return sentences
