"""The checker and the finder against a brute force, over the settings that bear on melds.

Each test makes up its rules and cards from a seeded random generator, which Hypothesis supplies.
"""

from collections import Counter
from dataclasses import replace
from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from referee import check_melds, find_melds, load_rules, parse_contract
from referee.cards.card import RANKS, Card
from referee.melds.layoffs import lay_off
from referee.melds.readings import readings
from tests.melds import brute

# The pack is too large to run out of any card. The brute force hashes the rules for every subset that it
# tries, which is much quicker without their list of contracts.
BASE_RULES = replace(load_rules("dummy"), decks=12, contracts=())
WILD_RANKS = [["JK", "2"], ["JK", "2"], ["JK"], ["2"], ["JK", "A"], ["JK", "2", "7"]]
WILD_COLOURS = [["JK", "black 2"], ["JK", "red A"], ["JK", "red 3", "black 5"]]

seeds = st.randoms(use_true_random=True)


def random_rules(rng):
    if rng.random() < 0.2:
        return BASE_RULES
    return replace(
        BASE_RULES,
        wild=frozenset(rng.choice(WILD_RANKS + WILD_COLOURS)),
        min_naturals=rng.choice([0, 0, 1, 2]),
        wild_limit=rng.choice(["any", "any", "any", "any", "half", "under-half", "one", "none"]),
        ace=rng.choice(["either", "either", "high", "low", "wrap"]),
        suited_runs=rng.random() < 0.5,
        longer_melds=rng.random() < 0.6,
        same_rank_sets=rng.random() < 0.5,
        touching_runs=rng.random() < 0.4,
        adjacent_wilds=rng.random() < 0.5,
        same_suit_runs=rng.random() < 0.5,
        extra_melds=rng.random() < 0.5,
    )


def near_meld(rng, part):
    """A meld of about the right size, with some cards wild and some spoiled."""
    start, suit = rng.choice([0, 1, 2, 3, 4, 5, 6, 9, 10, 11, 12]), rng.choice("HHHSSD")
    cards = []
    for step in range(part.size + rng.choice([0, 0, 0, 0, 0, 1, 1, -1])):
        card = Card(RANKS[(start + (0 if part.kind == "set" else step)) % 13], suit)
        if part.kind != "run" and rng.random() < 0.2:
            card = Card(card.rank, rng.choice("HSDC"))
        luck = rng.random()
        spoiled = Card(rng.choice(RANKS), rng.choice("HSDC"))
        if luck < 0.25:
            cards.append(Card("JK"))
        elif luck < 0.32:
            cards.append(spoiled)
        else:
            cards.append(card)
    return cards


def random_table(rng):
    """Some groups of cards that nearly make a contract, perhaps with more melds; that contract; the rules."""
    shapes = ["S3", "R4", "S3 S3", "S3 R4", "R3 R3", "R3 R4+", "R4 R4", "S2 S4", "S2 S2 R3", "S2 R3 R3"]
    contract = parse_contract(rng.choice([*shapes, "R2 R3 R3", "S2 S2+ S3", "R7", "R2 R2 R2 R2", "C5", "F4"]))
    rules = random_rules(rng)
    parts = list(contract.parts)
    if rng.random() < (0.7 if rules.extra_melds else 0.1):
        parts += rng.choices([*parse_contract("S3 R3 R4").parts, *contract.parts], k=rng.choice([1, 1, 2]))
    return [near_meld(rng, part) for part in parts], contract, rules


def compare_finder(rng):
    groups, contract, rules = random_table(rng)
    hand = [card for group in groups for card in group]
    hand = (hand + near_meld(rng, rng.choice(contract.parts)))[: min(contract.size + rng.randrange(4), 10)]
    verdict = find_melds(hand, contract, rules)
    assert (len(verdict.spare) if verdict.legal else None) == brute.fewest_spare(hand, contract, rules)
    assert verdict.legal == (not verdict.faults)
    if verdict.legal:
        melds = [meld.cards for meld in verdict.melds]
        assert len(melds) == len(contract.parts) and check_melds(melds, contract, rules).legal
        assert Counter(card for cards in [*melds, verdict.spare] for card in cards) == Counter(hand)
    shuffled = find_melds(rng.sample(hand, len(hand)), contract, rules)
    assert (shuffled.legal, len(shuffled.spare)) == (verdict.legal, len(verdict.spare))


def compare_checker(rng):
    groups, contract, rules = random_table(rng)
    verdict = check_melds(groups, contract, rules)
    assert verdict.legal == brute.legal(groups, contract, rules) == (not verdict.faults)
    if verdict.legal:
        assert [sorted(meld.cards) for meld in verdict.melds] == [sorted(group) for group in groups]
        own = [meld.cards for meld in verdict.melds if not meld.is_extra]
        assert brute.legal(own, contract, replace(rules, extra_melds=False))
    mixed = [rng.sample(group, len(group)) for group in rng.sample(groups, len(groups))]
    shuffled = check_melds(mixed, contract, rules)
    assert shuffled.legal == verdict.legal
    assert sorted(fault.code for fault in shuffled.faults) == sorted(fault.code for fault in verdict.faults)


def with_suits_hidden(rng, groups):
    """The groups with a suit or two hidden, perhaps leaving the colour, and all that they could then be."""
    places = [(at, place) for at, group in enumerate(groups) for place, card in enumerate(group) if card.suit]
    # The ranks that can be wild in one colour are the likeliest to be hidden.
    places.sort(key=lambda at: rng.random() - (groups[at[0]][at[1]].rank in "A235") / 2)
    entered = [list(group) for group in groups]
    could_be = [[[card] for card in group] for group in groups]
    for at, place in places[: rng.choice([1, 2])]:
        card = groups[at][place]
        colour = rng.choice(["", brute.COLOUR[card.suit]])
        entered[at][place] = Card(card.rank, only_colour=colour)
        could_be[at][place] = [Card(card.rank, suit) for suit in "SHDC" if colour in ("", brute.COLOUR[suit])]
    return entered, list(product(*(product(*group) for group in could_be)))


def compare_questions(rng):
    groups, contract, rules = random_table(rng)
    entered, truths = with_suits_hidden(rng, groups)
    outcomes = {brute.legal(truth, contract, rules) for truth in truths}
    verdict = check_melds(entered, contract, rules)
    if not verdict.undecided:
        assert outcomes == {verdict.legal}
    elif rules.touching_runs:  # whether runs touch is judged only once they have their suits
        assert outcomes == {True, False}


def compare_finder_questions(rng):
    groups, contract, rules = random_table(rng)
    (hand,), truths = with_suits_hidden(rng, [[card for group in groups for card in group][:8]])
    spares = [brute.fewest_spare(truth, contract, rules) for (truth,) in truths]
    verdict = find_melds(hand, contract, rules)
    if verdict.legal:
        assert None not in spares and len(verdict.spare) >= max(spares)
        assert check_melds([meld.cards for meld in verdict.melds], contract, rules).legal
    elif not verdict.undecided:
        assert set(spares) == {None}


def compare_lay_offs(rng):
    rules = replace(random_rules(rng), swap_wilds=rng.choice(["never", "slide", "slide"]))
    start, size = rng.randrange(13), rng.choice([3, 4, 5, 11, 12])

    def card_at(place, wild):
        return Card("JK") if rng.random() < wild else Card(RANKS[place % 13], rng.choice("H" * 40 + "S"))

    laid = tuple(card_at(start + step, 0.25) for step in range(size))
    for meld in list(readings(laid, "run", rules))[:2]:
        near = [meld.start + step for step, card in enumerate(meld.cards) if card.rank == "JK"]
        near += [meld.start - 2, meld.start - 1, meld.start + size, meld.start + size + 1]
        cards = tuple(card_at(place, 0.2) for place in rng.sample(near, rng.choice([1, 1, 2, 3])))
        verdict = lay_off(meld, cards, rules, 4)
        assert verdict.legal == brute.can_add(meld.cards, meld.start, cards, rules) == (not verdict.faults)
        assert all(brute.is_a_run(way.cards, way.start, rules) for way in verdict.melds)
        assert all(Counter(way.cards) == Counter(laid + cards) for way in verdict.melds)


@given(seeds)
@settings(max_examples=400)
def test_the_finder_matches_brute_force_in_any_order_and_the_checker_accepts_its_melds(rng):
    compare_finder(rng)


@given(seeds)
@settings(max_examples=1000)
def test_the_checker_matches_brute_force_in_any_order(rng):
    compare_checker(rng)


@given(seeds)
@settings(max_examples=100)
def test_the_finder_uses_every_card_of_a_long_legal_run(rng):
    rules, contract = random_rules(rng), parse_contract("R10+")
    run = near_meld(rng, parse_contract("R13").parts[0])
    assert brute.legal([run], contract, rules) == check_melds([run], contract, rules).legal
    found = find_melds(run, contract, rules)
    assert brute.legal([run], contract, rules) == (found.legal and not found.spare)


@given(seeds)
@settings(max_examples=400)
def test_the_checker_asks_for_a_suit_only_when_the_verdict_hangs_on_it(rng):
    compare_questions(rng)


@given(seeds)
@settings(max_examples=100)
def test_the_finder_never_guesses_a_suit(rng):
    compare_finder_questions(rng)


@given(seeds)
@settings(max_examples=500)
def test_lay_offs_match_brute_force(rng):
    compare_lay_offs(rng)
