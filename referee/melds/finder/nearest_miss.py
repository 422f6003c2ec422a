"""How near a hand comes to a contract that it cannot make."""

from dataclasses import replace

from referee.base.english import NUMBERS, capital, listing
from referee.cards.card import RANKS, SUITS, Card, Cards, card_for, card_names
from referee.melds.colourings import as_natural
from referee.melds.faults import pack_faults
from referee.melds.finder.colour_or_suit import marks_for
from referee.melds.finder.dealing_out import best_grouping, restricts_wilds, unlimited
from referee.melds.finder.search import Budget, TooHard
from referee.melds.readings import naturals_in
from referee.melds.suits import MARK_NAMES, SUITS_OF
from referee.melds.verdicts import Fault
from referee.rules.contracts import Contract
from referee.rules.rule_set import Rules

_BLANK = Card("?")  # stands in for a card that the player lacks


def nearest_miss(cards: Cards, contract: Contract, rules: Rules, players: int) -> Fault:
    budget = Budget()
    try:
        short, nearest = _fewest_blanks(cards, contract, rules, budget)
        if short <= 1 and (helpful := _helpful(cards, contract, rules, players, budget)):
            return Fault("one-short", f"One card short: {listing(helpful, 'or')} would do it.")
    except TooHard:
        return Fault("short", "These cards cannot make the contract.")
    if short <= 1:
        return Fault("short", "No one card would do it.")
    at_least = "at least " if restricts_wilds(rules) or rules.at_once(contract) else ""
    amount = f"{at_least}{NUMBERS[short] if short < 11 else short}"
    return Fault("short", f"{capital(amount)} cards short. The nearest is {nearest}.")


def _fewest_blanks(cards: Cards, contract: Contract, rules: Rules, budget: Budget) -> tuple[int, str]:
    """How many more cards it takes with wilds unlimited, and how the melds would then look."""
    loose = replace(unlimited(rules), wild=rules.wild | {_BLANK.rank})
    for short in range(max(0, contract.size - len(cards)), contract.size + 1):
        if found := best_grouping(cards + (_BLANK,) * short, contract, loose, budget):
            return short, " / ".join(card_names(meld.cards) for meld in found.melds)
    raise TooHard


def _helpful(cards: Cards, contract: Contract, rules: Rules, players: int, budget: Budget) -> list[str]:
    """The names of the single cards, still in the pack, that would make the contract."""
    at_once = rules.at_once(contract)

    def helps(card: Card) -> bool:
        hand = (*cards, card)
        if pack_faults(hand, rules, players):
            return False
        found = best_grouping(hand, contract, rules, budget, any_will_do=not at_once)
        return found is not None and not (found.spare and at_once)

    wild = any(helps(card_for(key)) for key in sorted(rules.wild))
    if (part := contract.parts[0]).ignores_rank:
        marks = [mark for mark in marks_for(part.kind) if any(map(helps, _naturals_of(mark, rules)))]
        names = [f"a {MARK_NAMES[mark].removesuffix('s')}" for mark in marks]
        return [*names, "a wild"] if wild else names
    names = []
    suited = rules.suited_runs and any(part.kind == "run" for part in contract.parts)
    for rank in RANKS:
        natural = as_natural(Card(rank), rules)
        if rules.is_wild(natural):
            continue
        if helps(natural):
            names.append(natural.a_name)
        elif suited:
            in_suits = [Card(rank, suit) for suit in SUITS]
            names += [f"the {card.name}" for card in in_suits if not rules.is_wild(card) and helps(card)]
    if len(names) + len(rules.wild & set(RANKS)) == len(RANKS) and wild and not suited:
        return ["any card"]
    return [*names, "a wild"] if wild else names


def _naturals_of(mark: str, rules: Rules) -> list[Card]:
    cards = [Card(rank, suit) for rank in RANKS for suit in sorted(SUITS_OF[mark])]
    return naturals_in(cards, rules)
