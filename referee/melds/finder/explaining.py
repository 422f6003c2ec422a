"""What to tell a player whose cards do not all go down."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from referee.base.english import capital
from referee.cards.card import JOKER, Card, Cards, card_names
from referee.melds.checker import check_melds
from referee.melds.colourings import in_doubt, natural_and_wild, which_colour
from referee.melds.finder.colour_or_suit import largest_meld, unmarked
from referee.melds.finder.corners import ACE_FAULTS, ace_in_the_way
from referee.melds.finder.dealing_out import best_grouping, unlimited
from referee.melds.finder.nearest_miss import nearest_miss
from referee.melds.finder.search import Budget, TooHard
from referee.melds.readings import Meld, naturals_in
from referee.melds.room import additions
from referee.melds.suits import in_any_suit, shared_suits, strays
from referee.melds.verdicts import SUIT_NEEDED, Fault, mark_needed, suit_needed, the
from referee.rules.contracts import Contract
from referee.rules.rule_set import Rules


def spare_words(spare: Cards, contract: Contract, rules: Rules, melds: Sequence[Meld] = ()) -> str:
    """What to say about the cards that a legal grouping leaves over. Given its melds, this says why."""
    cards = f"{capital(the(spare))} {'is' if len(spare) == 1 else 'are'}"
    if len(spare) > len(set(spare)) or len(spare) > 4:
        cards = f"{len(spare)} cards ({card_names(spare)}) are"
    if question := spare_question(spare, contract, rules, melds):
        return f"{cards} left over so far. {question.message}"
    words = f"{cards} left over, and must go back to the hand (law 5.1)."
    return " ".join([words, *_why_spare(melds, spare, contract, rules)])


def spare_question(spare: Cards, contract: Contract, rules: Rules, melds: Sequence[Meld]) -> Fault | None:
    """What to ask, if a suit or colour that was not given might leave fewer cards over."""
    if doubtful := _wild_would_go_down(melds, spare, contract, rules):
        return which_colour(doubtful, rules)
    if unsuited := _worth_asking(melds, spare, contract, rules):
        return suit_needed(unsuited)
    return _mark_to_ask(_hand(melds, spare), len(spare), contract, rules)


def _hand(melds: Sequence[Meld], spare: Cards) -> Cards:
    return (*(card for meld in melds for card in meld.cards), *spare)


def _spare_in_any_suit(melds: Sequence[Meld], spare: Cards, contract: Contract, rules: Rules) -> list[str]:
    """The ranks left over if suits are ignored. No choice of suits could leave fewer."""
    with suppress(TooHard):
        if melds and (found := best_grouping(_hand(melds, spare), contract, in_any_suit(rules), Budget())):
            return [card.rank for card in found.spare]
    return []


def _wild_would_go_down(melds: Sequence[Meld], spare: Cards, contract: Contract, rules: Rules) -> Cards:
    """The cards that may be wild, if fewer would be left over should they be."""
    hand = _hand(melds, spare)
    if doubtful := in_doubt(hand, rules):
        wild = tuple(natural_and_wild(card.rank, rules)[1] if card in doubtful else card for card in hand)
        with suppress(TooHard):
            if (found := best_grouping(wild, contract, rules, Budget())) and len(found.spare) < len(spare):
                return doubtful
    return ()


def _mark_to_ask(hand: Cards, left_over: int, contract: Contract, rules: Rules) -> Fault | None:
    """For a meld of one colour or suit: the question, if its answer could leave fewer cards over."""
    part = contract.parts[0]
    if not part.ignores_rank:
        return None
    hoped = tuple(hand[at] for at in largest_meld(hand, part, rules, hoping=True))
    if len(hand) - len(hoped) >= (min(1, left_over) if rules.at_once(contract) else left_over):
        return None
    asked = unmarked(hoped, part.kind, rules)
    return mark_needed(asked, part.kind) if asked else None


def _worth_asking(melds: Sequence[Meld], spare: Cards, contract: Contract, rules: Rules) -> list[Card]:
    """The spare cards that a suit might find a place for."""
    if not (unsuited := _unsuited(spare, contract, rules)):
        return []
    anyway = _spare_in_any_suit(melds, spare, contract, rules)
    if len(anyway) >= len(spare):
        return []
    beyond_a_set = {meld.reading[0].rank for meld in melds if meld.kind == "set"}.intersection(anyway)
    return [card for card in unsuited if card.rank not in beyond_a_set]


def _why_spare(melds: Sequence[Meld], spare: Cards, contract: Contract, rules: Rules) -> list[str]:
    """The rules that keep out cards which look as if they belong."""
    hand = _hand(melds, spare)
    aces = _ace_faults(hand, len(hand) - len(spare), contract, rules) if melds else []
    return [*_too_long(melds, spare, contract, rules), *(fault.message for fault in aces)]


def _too_long(melds: Sequence[Meld], spare: Cards, contract: Contract, rules: Rules) -> list[str]:
    def belongs(card: Card, meld: Meld) -> bool:
        if meld.ignores_rank:
            return rules.is_wild(card) or not strays([card], meld.suit or "")
        suits = {card.suit, meld.suit or ""} - {""}
        ranks = [other.rank for other in additions(meld, rules)]
        return rules.is_wild(card) or (card.rank in ranks and len(suits) < 2)

    exact = {(part.kind, part.size) for part in contract.parts if not rules.may_grow(part)}
    return [
        f"The {meld.words} must have exactly {len(meld.cards)} cards when first laid."
        for meld in melds
        if (meld.kind, len(meld.cards)) in exact and any(belongs(card, meld) for card in spare)
    ]


def _ace_faults(cards: Cards, placed: int, contract: Contract, rules: Rules) -> list[Fault]:
    """The fault of a run that passes the ace: in one suit, or else in the suits that were not given."""
    with suppress(TooHard):
        for lenient in [rules, in_any_suit(rules)] if _unsuited(cards, contract, rules) else [rules]:
            if fault := ace_in_the_way(cards, placed, contract, lenient):
                return [fault]
    return []


def _unsuited(cards: Cards, contract: Contract, rules: Rules) -> list[Card]:
    if not rules.suited_runs or all(part.kind != "run" for part in contract.parts):
        return []
    return [card for card in naturals_in(cards, rules) if not card.suit and card.rank != JOKER]


def why_not(cards: Cards, contract: Contract, rules: Rules, players: int) -> list[Fault]:
    """The ace comes first: "one card short" is no answer to a player who thinks K A 2 3 is a run."""
    faults = _misses(cards, contract, rules, players)
    if faults[0].code == SUIT_NEEDED:
        return faults
    aces = [fault for fault in faults if fault.code in ACE_FAULTS] or _ace_faults(cards, 0, contract, rules)
    return aces + [fault for fault in faults if fault not in aces]


def _misses(cards: Cards, contract: Contract, rules: Rules, players: int) -> list[Fault]:
    if question := _mark_to_ask(cards, len(cards), contract, rules):
        return [question]
    if (part := contract.parts[0]).ignores_rank and unmarked(cards, part.kind, rules):
        return [Fault("short", f"Whatever their {part.kind}s, these cards cannot make the contract.")]
    unsuited = _unsuited(cards, contract, rules)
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
            words = [suit_needed(asked).message, *_too_long(sets, found.spare, contract, rules)]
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


def not_whole_hand(melds: Sequence[Meld], spare: Cards, contract: Contract, rules: Rules) -> Fault:
    if question := _mark_to_ask(_hand(melds, spare), len(spare), contract, rules):
        return question
    unsuited = _unsuited(_hand(melds, spare), contract, rules)
    if unsuited and not _spare_in_any_suit(melds, spare, contract, rules):
        return suit_needed(unsuited)
    words = f"This contract must use the whole hand at once, and there is no place for {the(spare)}."
    return Fault("not-whole-hand", " ".join([words, *_why_spare(melds, spare, contract, rules)]), spare)
