"""The rules of melding, written naively and sharing no code with the checker or the finder.

A reading here is a tuple: the kind of meld, then a set's rank or a run's places, then a run's suit.
"""

from functools import lru_cache
from itertools import combinations, pairwise, permutations, product

from referee.rules.contracts import Part

LADDER = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
COLOUR = {"S": "black", "C": "black", "H": "red", "D": "red"}
LINES = {"either": range(14), "low": range(13), "high": range(1, 14), "wrap": range(26)}


def is_wild(card, rules):
    return card.rank in rules.wild or f"{COLOUR.get(card.suit)} {card.rank}" in rules.wild


def is_a_run(row, start, rules):
    """Do the cards, in this order, make a run from this place? Suits are left out."""
    places = range(start, start + len(row))
    if any(place not in LINES[rules.ace] for place in places) or (rules.ace == "wrap" and len(row) > 13):
        return False
    if not rules.adjacent_wilds and any(is_wild(a, rules) and is_wild(b, rules) for a, b in pairwise(row)):
        return False
    return all(
        is_wild(card, rules) or card.rank == LADDER[at % 13] for card, at in zip(row, places, strict=True)
    )


def orders(cards, start, rules):
    """Every order of the cards that has each natural in a place of its own rank."""
    naturals = [card for card in cards if not is_wild(card, rules)]
    homes = [[at for at in range(len(cards)) if LADDER[(start + at) % 13] == card.rank] for card in naturals]
    for chosen in product(*homes):
        if len(set(chosen)) == len(chosen):
            wilds = [card for card in cards if is_wild(card, rules)]
            yield [naturals[chosen.index(at)] if at in chosen else wilds.pop() for at in range(len(cards))]


@lru_cache(maxsize=20_000)
def readings(cards, part, rules):
    """Every legal reading of the cards as this part of a contract."""
    naturals = [card for card in cards if not is_wild(card, rules)]
    wilds = len(cards) - len(naturals)
    if len(cards) < part.size or (len(cards) > part.size and not (rules.longer_melds or part.or_more)):
        return []
    if len(naturals) < rules.min_naturals:
        return []
    allowed = {
        "any": True,
        "half": 2 * wilds <= len(cards),
        "under-half": 2 * wilds < len(cards),
        "one": wilds <= 1,
        "none": not wilds,
    }
    if not allowed[rules.wild_limit] or any(card.rank == "JK" for card in naturals):
        return []
    if part.kind in ("colour", "suit"):
        seen = {COLOUR[card.suit] if part.kind == "colour" else card.suit for card in naturals}
        return [(part.kind, None, None)] if len(seen) < 2 else []
    if part.kind == "set":
        return [("set", rank, None) for rank in LADDER if all(card.rank == rank for card in naturals)]
    return run_readings(cards, naturals, rules)


def run_readings(cards, naturals, rules):
    suits = [None]
    if rules.suited_runs:
        suits = [suit for suit in "SHDC" if all(card.suit == suit for card in naturals)]
    if not suits:
        return []
    found = []
    held = {card.rank for card in naturals}
    for start in range(13):
        if not held.issubset((LADDER * 3)[start : start + len(cards)]):
            continue
        if any(is_a_run(order, start, rules) for order in orders(cards, start, rules)):
            places = list(range(start, start + len(cards)))
            if rules.ace == "wrap":
                places = [place % 13 for place in places]
            found += [("run", places, suit) for suit in suits]
    return found


def allowed_together(one, other, rules):
    kind, places, suit = one
    other_kind, other_places, other_suit = other
    if kind != other_kind:
        return True
    if kind == "set":
        return rules.same_rank_sets or places != other_places
    if rules.suited_runs and not rules.same_suit_runs and suit == other_suit:
        return False
    if rules.touching_runs or suit != other_suit or set(places) & set(other_places):
        return True
    turn = 13 if rules.ace == "wrap" else 99
    return (places[-1] + 1) % turn != other_places[0] and (other_places[-1] + 1) % turn != places[0]


def any_allowed(options, rules):
    """Given the readings of each meld, can one of each be laid together?"""
    return any(
        all(allowed_together(one, other, rules) for one, other in combinations(choice, 2))
        for choice in product(*options)
    )


def is_an_extra_meld(cards, rules):
    parts = [Part(kind, 3, or_more=True) for kind in ("set", "run")]
    return rules.extra_melds and any(readings(tuple(cards), part, rules) for part in parts)


def legal(groups, contract, rules):
    """In some order, are the first groups the contract, and the rest extra melds?"""
    size = len(contract.parts)
    for order in permutations(range(len(groups)), size):
        rest = [group for at, group in enumerate(groups) if at not in order]
        if not all(is_an_extra_meld(group, rules) for group in rest):
            continue
        options = [
            readings(tuple(groups[at]), part, rules) for at, part in zip(order, contract.parts, strict=True)
        ]
        if any_allowed(options, rules):
            return True
    return False


def fewest_spare(hand, contract, rules):
    """The fewest cards left over, or None if there is no way. Every subset is tried for every meld."""

    def spares(rest, parts, options):
        if not parts:
            if any_allowed(options, rules):
                yield len(rest)
            return
        for size in range(parts[0].size, len(rest) + 1):
            for group in set(combinations(rest, size)):
                found = readings(group, parts[0], rules)
                if found:
                    left = list(rest)
                    for card in group:
                        left.remove(card)
                    yield from spares(left, parts[1:], [*options, found])

    return min(spares(sorted(hand), contract.parts, []), default=None)


def can_add(row, start, cards, rules):
    """Can all the cards go on this run, one at a time, in some order? No wild leaves the run."""
    if not cards:
        suits = {card.suit for card in row if not is_wild(card, rules)}
        return len(suits) < 2 or not rules.suited_runs
    below = (start - 1) % 13 if rules.ace == "wrap" else start - 1
    for at, card in enumerate(cards):
        plays = [([*row, card], start), ([card, *row], below)]
        for place, wild in enumerate(row):
            if rules.swap_wilds == "slide" and is_wild(wild, rules) and not is_wild(card, rules):
                swapped = [*row[:place], card, *row[place + 1 :]]
                plays += [([*swapped, wild], start), ([wild, *swapped], below)]
        rest = cards[:at] + cards[at + 1 :]
        if any(is_a_run(*play, rules) and can_add(*play, rest, rules) for play in plays):
            return True
    return False
