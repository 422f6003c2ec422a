"""What to tell a player whose cards cannot make the contract.

If a suit that was not given could still make it, the player is asked for that. Otherwise they hear the
nearest miss: which single cards would do it, or how many they lack. Those are found by searching again with
cards added. Searching with one rule relaxed shows whether the player has probably forgotten that rule.
"""

from collections.abc import Callable
from dataclasses import replace

from referee.base.english import NUMBERS, capital, listing
from referee.cards.card import RANKS, SUITS, Card, Cards, card_for, card_names
from referee.melds.checker import check_melds
from referee.melds.colourings import natural_form
from referee.melds.faults import pack_faults
from referee.melds.finder.grouping import (
    Grouping,
    best_grouping,
    has_wild_restrictions,
    possible_marks,
    rules_with_free_wilds,
)
from referee.melds.finder.hints import (
    ACE_FAULTS,
    ace_hint,
    colour_or_suit_question,
    has_suited_runs,
    length_hints,
    runs_only,
    unmarked_cards,
    unsuited_cards,
)
from referee.melds.finder.nearest import (
    can_fill_with_wilds,
    cards_for_gaps,
    fill_with_wilds,
    group_with_gaps,
    with_gap_for,
)
from referee.melds.finder.search import Budget, TooHard
from referee.melds.readings import GAP, naturals_in, wilds_in
from referee.melds.suits import MARK_NAMES, POSSIBLE_SUITS, rules_without_suits, shared_suits
from referee.melds.verdicts import SUIT_NEEDED, Fault, Miss, Nearest, suit_question
from referee.rules.contracts import Contract, Kind
from referee.rules.rule_set import Rules


def explain_miss(cards: Cards, contract: Contract, rules: Rules, players: int) -> list[Fault]:
    """The faults of a hand that cannot make the contract, the most helpful first."""
    faults = _question_or_miss(cards, contract, rules, players)
    if faults[0].code == SUIT_NEEDED:
        return faults
    # The ace comes first, because "one card short" is no answer to a player who thinks K A 2 3 is a run.
    about_aces = [fault for fault in faults if fault.code in ACE_FAULTS]
    others = [fault for fault in faults if fault.code not in ACE_FAULTS]
    if about_aces:
        return about_aces + others
    hint = ace_hint(cards, 0, contract, rules)
    if hint:
        return [hint, *others]
    return others


def _question_or_miss(cards: Cards, contract: Contract, rules: Rules, players: int) -> list[Fault]:
    question = colour_or_suit_question(cards, len(cards), contract, rules)
    if question:
        return [question]
    part = contract.parts[0]
    if part.ignores_rank and unmarked_cards(cards, part.kind, rules):
        return [Fault("short", f"Whatever their {part.kind}s, these cards cannot make the contract.")]
    unsuited = unsuited_cards(cards, contract, rules)
    if not unsuited:
        return _miss_faults(cards, contract, rules, players)

    # Suits are worth asking for only if the ranks will do, and some suits would then make the runs.
    any_suit = rules_without_suits(rules)
    budget = Budget()
    try:
        found = best_grouping(cards, contract, any_suit, budget)
        could_make_runs = found and best_grouping(
            cards + _in_every_suit(unsuited), runs_only(contract), rules, budget
        )
    except TooHard:
        return [suit_question(unsuited)]
    if not found:
        return _miss_with_suits_unknown(cards, contract, rules, players)
    if not could_make_runs:
        return _miss_faults(cards, contract, rules, players)
    return [_question_about_suits(unsuited, found, contract, rules)]


def _miss_with_suits_unknown(cards: Cards, contract: Contract, rules: Rules, players: int) -> list[Fault]:
    """Go by the ranks alone, unless that would suggest a run of cards that are known to differ in suit."""
    miss, *forgotten = _miss_faults(cards, contract, rules_without_suits(rules), players)
    runs = [meld for meld in miss.nearest.melds if meld.kind == "run"] if isinstance(miss, Miss) else []
    if all(shared_suits(naturals_in(run.cards, rules)) for run in runs):
        return [miss.with_proviso("Each run must also be one suit."), *forgotten]
    miss, *forgotten = _miss_faults(cards, contract, rules, players)
    return [miss.with_proviso("The hand may be nearer once every card has its suit."), *forgotten]


def _in_every_suit(cards: list[Card]) -> Cards:
    """A copy of each card in every suit that it could be."""
    copies = []
    for card in cards:
        copies += [Card(card.rank, suit) for suit in sorted(shared_suits([card]))]
    return tuple(copies)


def _question_about_suits(unsuited: list[Card], found: Grouping, contract: Contract, rules: Rules) -> Fault:
    """Ask for the suits of these cards. `found` is how the hand groups if suits are ignored."""
    # One card too many for an exact set is a matter of length, whatever its suit.
    set_ranks = {meld.reading[0].rank for meld in found.sets}
    run_ranks = {card.rank for run in found.runs for card in run.cards}
    spare_ranks = {card.rank for card in found.spare}
    beyond_a_set = (spare_ranks & set_ranks) - run_ranks
    worth_asking = [card for card in unsuited if card.rank not in beyond_a_set]
    if not beyond_a_set or not worth_asking:
        return suit_question(unsuited)
    question = suit_question(worth_asking)
    sentences = [question.message, *length_hints(found.sets, found.spare, contract, rules)]
    return replace(question, message=" ".join(sentences))


def _miss_faults(cards: Cards, contract: Contract, rules: Rules, players: int) -> list[Fault]:
    return [_nearest_miss(cards, contract, rules, players), *_forgotten_rule(cards, contract, rules, players)]


def _forgotten_rule(cards: Cards, contract: Contract, rules: Rules, players: int) -> list[Fault]:
    """If every card would go down but for one rule, the faults that the checker finds in that grouping."""
    relaxations = [
        replace(rules, ace="wrap"),
        replace(rules, touching_runs=True, same_rank_sets=True, same_suit_runs=True),
        rules_with_free_wilds(rules),
        replace(rules, suited_runs=False),  # This is last, as it also mixes up runs that were each one suit.
    ]
    # This is only a hint, and a grouping that is so hard to find cannot be what the player meant.
    budget = Budget(share=0.04)
    for relaxed in relaxations:
        if relaxed == rules:
            continue
        try:
            found = best_grouping(cards, contract, relaxed, budget)
        except TooHard:
            return []
        if found and not found.spare:
            verdict = check_melds([meld.cards for meld in found.melds], contract, rules, players=players)
            # The player declared no groups, so a fault cannot point to one.
            return [replace(fault, group=None) for fault in verdict.faults if fault.code != SUIT_NEEDED]
    return []


def _nearest_miss(cards: Cards, contract: Contract, rules: Rules, players: int) -> Fault:
    """Name the single cards that would make the contract, or show how many more it would take."""
    no_details = Fault("short", "These cards cannot make the contract.")
    budget = Budget()
    wilds = wilds_in(cards, rules)
    try:
        with_gaps = group_with_gaps(cards, contract, rules, budget)
        if with_gaps is None:
            return no_details
        short = with_gaps.hand.count(GAP) - len(wilds)
        one_short = _one_short(cards, contract, rules, players, budget) if short <= 1 else None
    except TooHard:
        return no_details
    if one_short:
        return one_short

    melds, spare = fill_with_wilds(with_gaps, wilds, rules)
    wanted = cards_for_gaps(melds, contract, rules, players)
    nearest = Nearest(melds, spare, wanted=wanted, wilds_will_do=can_fill_with_wilds(melds, rules))
    if short <= 1:
        return Miss("short", "No one card would do it.", nearest=nearest)
    amount = NUMBERS[short] if short <= 10 else str(short)
    if has_wild_restrictions(rules) or rules.at_once(contract):  # The count took no notice of these rules.
        amount = f"at least {amount}"
    written = " / ".join(card_names(meld.cards) for meld in melds).replace(GAP.rank, "?")
    return Miss("short", f"{capital(amount)} cards short. The nearest is {written}.", nearest=nearest)


def _one_short(cards: Cards, contract: Contract, rules: Rules, players: int, budget: Budget) -> Miss | None:
    """The miss that names each single card, still in the pack, that would make the contract, if any would."""
    at_once = rules.at_once(contract)
    groupings: dict[Card, Grouping] = {}

    def is_helpful(card: Card) -> bool:
        hand = (*cards, card)
        if pack_faults(hand, rules, players):
            return False
        found = best_grouping(hand, contract, rules, budget, any_will_do=not at_once)
        if found is None or (found.spare and at_once):
            return False
        groupings[card] = found
        return True

    names = _helpful_cards(is_helpful, contract, rules)
    if not names:
        return None
    card = min(groupings, key=rules.is_wild)  # A natural card shows better what the gap is for.
    melds, spare = with_gap_for(card, groupings[card])
    message = f"One card short: {listing(names, 'or')} would do it."
    return Miss("one-short", message, nearest=Nearest(melds, spare, choices=tuple(groupings)))


def _helpful_cards(is_helpful: Callable[[Card], bool], contract: Contract, rules: Rules) -> list[str]:
    """The names of the cards that are helpful, with "a wild" last, or else just "any card"."""
    wild_helps = any(is_helpful(card_for(key)) for key in sorted(rules.wild))
    part = contract.parts[0]
    if part.ignores_rank:
        names = _helpful_marks(is_helpful, part.kind, rules)
    else:
        suited = has_suited_runs(contract, rules)
        names = _helpful_ranks(is_helpful, suited, rules)
        natural_ranks = set(RANKS) - rules.wild
        if wild_helps and not suited and len(names) == len(natural_ranks):
            return ["any card"]
    if wild_helps:
        names.append("a wild")
    return names


def _helpful_ranks(is_helpful: Callable[[Card], bool], suited: bool, rules: Rules) -> list[str]:
    """Names such as "a 7" if any suit would help, and "the 6 of hearts" if the suit matters."""
    names = []
    for rank in RANKS:
        natural = natural_form(Card(rank), rules)
        if rules.is_wild(natural):
            continue
        if is_helpful(natural):
            names.append(natural.a_name)
        elif suited:
            in_each_suit = naturals_in([Card(rank, suit) for suit in SUITS], rules)
            names += [f"the {card.name}" for card in in_each_suit if is_helpful(card)]
    return names


def _helpful_marks(is_helpful: Callable[[Card], bool], kind: Kind, rules: Rules) -> list[str]:
    """Names such as "a red card" or "a spade", for a meld of one colour or suit."""
    names = []
    for mark in possible_marks(kind):
        cards = [Card(rank, suit) for rank in RANKS for suit in sorted(POSSIBLE_SUITS[mark])]
        if any(is_helpful(card) for card in naturals_in(cards, rules)):
            names.append(f"a {MARK_NAMES[mark].removesuffix('s')}")
    return names
