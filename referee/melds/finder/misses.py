"""What to tell a player whose cards cannot make the contract."""

from contextlib import suppress
from dataclasses import replace

from referee.base.english import NUMBERS, capital, listing
from referee.cards.card import RANKS, SUITS, Card, Cards, card_for, card_names
from referee.melds.checker import check_melds
from referee.melds.colourings import as_natural
from referee.melds.faults import pack_faults
from referee.melds.finder.grouping import (
    best_grouping,
    marks_for,
    restricts_wilds,
    unlimited,
    unmarked,
)
from referee.melds.finder.hints import ACE_FAULTS, ace_faults, mark_to_ask, too_long, without_suits
from referee.melds.finder.search import Budget, TooHard
from referee.melds.readings import naturals_in
from referee.melds.suits import MARK_NAMES, SUITS_OF, in_any_suit, shared_suits
from referee.melds.verdicts import SUIT_NEEDED, Fault, suit_needed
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


def why_not(cards: Cards, contract: Contract, rules: Rules, players: int) -> list[Fault]:
    """The ace comes first: "one card short" is no answer to a player who thinks K A 2 3 is a run."""
    faults = _misses(cards, contract, rules, players)
    if faults[0].code == SUIT_NEEDED:
        return faults
    aces = [fault for fault in faults if fault.code in ACE_FAULTS] or ace_faults(cards, 0, contract, rules)
    return aces + [fault for fault in faults if fault not in aces]


def _misses(cards: Cards, contract: Contract, rules: Rules, players: int) -> list[Fault]:
    if question := mark_to_ask(cards, len(cards), contract, rules):
        return [question]
    if (part := contract.parts[0]).ignores_rank and unmarked(cards, part.kind, rules):
        return [Fault("short", f"Whatever their {part.kind}s, these cards cannot make the contract.")]
    unsuited = without_suits(cards, contract, rules)
    if not unsuited:
        return _miss_and_rule(cards, contract, rules, players)
    # Suits are worth asking for only if the ranks will do, and some suits would then make the runs.
    any_suit = in_any_suit(rules)
    runs = Contract(tuple(part for part in contract.parts if part.kind == "run"))
    every_suit = cards + tuple(
        Card(card.rank, suit) for card in unsuited for suit in sorted(shared_suits([card]))
    )
    budget = Budget()
    with suppress(TooHard):
        if not (found := best_grouping(cards, contract, any_suit, budget)):
            miss, *broken = _miss_and_rule(cards, contract, any_suit, players)
            return [replace(miss, message=f"{miss.message} Each run must also be one suit."), *broken]
        if not best_grouping(every_suit, runs, rules, budget):
            return _miss_and_rule(cards, contract, rules, players)
        # One card too many for an exact set is a matter of length, whatever its suit.
        sets = [meld for meld in found.melds if meld.kind == "set"]
        in_runs = {card.rank for meld in found.melds if meld.kind == "run" for card in meld.cards}
        extra = {card.rank for card in found.spare} & {meld.reading[0].rank for meld in sets} - in_runs
        if extra and (asked := [card for card in unsuited if card.rank not in extra]):
            words = [suit_needed(asked).message, *too_long(sets, found.spare, contract, rules)]
            return [replace(suit_needed(asked), message=" ".join(words))]
    return [suit_needed(unsuited)]


def _miss_and_rule(cards: Cards, contract: Contract, rules: Rules, players: int) -> list[Fault]:
    return [nearest_miss(cards, contract, rules, players), *_rule_in_the_way(cards, contract, rules, players)]


def _rule_in_the_way(cards: Cards, contract: Contract, rules: Rules, players: int) -> list[Fault]:
    """If every card would go down but for one rule, the player has likely forgotten it."""
    relaxed = [
        replace(rules, ace="wrap"),
        replace(rules, touching_runs=True, same_rank_sets=True, same_suit_runs=True),
        unlimited(rules),
        replace(rules, suited_runs=False),  # last, as it would also mix up runs that were each in one suit
    ]
    budget = Budget(share=0.1)  # this is only a hint, and a grouping so hard to find is not what they meant
    with suppress(TooHard):
        for other in relaxed:
            found = other != rules and best_grouping(cards, contract, other, budget)
            if found and not found.spare:
                verdict = check_melds([meld.cards for meld in found.melds], contract, rules, players=players)
                return [replace(fault, group=None) for fault in verdict.faults if fault.code != SUIT_NEEDED]
    return []
