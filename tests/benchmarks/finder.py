"""The meld finder in processor time, beside a request for a bare Flask page through Flask's test client."""

import gc
import random
from itertools import product
from statistics import median, quantiles
from time import process_time

from flask import Flask

from referee import find_melds, load_rules
from referee.cards.card import JOKER, RANKS, SUITS, Card
from referee.rules.files import preset_names

AT_FULL_HAND_ONLY = ("frustration-14", "ten-phases", "kalooki", "continental", "carioca")
ALSO_AT_THIRTY_CARDS = [name for name in preset_names() if name not in AT_FULL_HAND_ONLY]
ANY_BUYS = 10  # where there is no limit


def pack_of(rules, players):
    pack = rules.pack(players)
    return [Card(rank, suit) for rank in RANKS for suit in SUITS] * pack.decks + [Card(JOKER)] * pack.jokers


def seconds(job, *arguments, **keywords):
    start = process_time()
    job(*arguments, **keywords)
    return process_time() - start


def ordinary_hands(rng):
    app = Flask("bare")
    app.add_url_rule("/", view_func=lambda: "<p>Hello</p>")
    client, rules = app.test_client(), load_rules("dummy")
    bare, times = [], []
    for _ in range(500):
        bare += [seconds(client.get, "/") for _ in range(6)]
        hand = rng.sample(pack_of(rules, 4), 14)
        times += [seconds(find_melds, hand, contract, rules) for contract in rules.contracts]
    page, middle, slow = median(bare), median(times), quantiles(times, n=100)[98]
    print(f"Bare page, test client: {page * 1e6:.0f} µs")
    print(
        f"14 cards, verdict and nearest miss: median {middle * 1e6:.0f} µs ({middle / page:.2f} pages), "
        f"99th percentile {slow * 1e6:.0f} µs ({slow / page:.1f} pages)"
    )


def large_hands(rng):
    for name in ALSO_AT_THIRTY_CARDS:
        rules, times = load_rules(name), []
        players = 4 if len(rules.wild) > 1 else 12  # a pack that holds twelve wilds
        pack = pack_of(rules, players)
        wilds = [card for card in pack if rules.is_wild(card)]
        naturals = [card for card in pack if not rules.is_wild(card)]
        for count in [*range(13)] * 10:
            hand = rng.sample(wilds, count) + rng.sample(naturals, 30 - count)
            for contract in rules.contracts:
                taken = seconds(find_melds, hand, contract, rules, players=players)
                times.append((taken, str(contract), count))
        worst, contract, count = max(times)
        print(f"30 cards, {name}: worst {worst * 1e3:.0f} ms ({contract}, {count} wilds)")


def largest_hand(rules, contract):
    """The deal, every buy, and the draw."""
    deal, extra, buys = rules.deal_in(contract), rules.buy_cards_in(contract), rules.buys_in(contract)
    return deal + (ANY_BUYS if buys == "any" else buys) * (1 + extra) + 1


def full_hands(rng):
    """With each number of wilds in the pack. Half the hands lack a suit, so that more of them miss."""
    for name in (*AT_FULL_HAND_ONLY, *ALSO_AT_THIRTY_CARDS):
        rules, times = load_rules(name), []
        for contract, players in product(rules.contracts, (4, 8)):
            pack, size = pack_of(rules, players), largest_hand(rules, contract)
            wilds = [card for card in pack if rules.is_wild(card)]
            for count, suits in [*product(range(min(len(wilds), size) + 1), ("SHDC", "SHD"))] * 2:
                naturals = [card for card in pack if not rules.is_wild(card) and card.suit in suits]
                hand = rng.sample(wilds, count) + rng.sample(naturals, min(size - count, len(naturals)))
                taken = seconds(find_melds, hand, contract, rules, players=players)
                times.append((taken, str(contract), len(hand), count))
        worst, contract, size, count = max(times)
        print(
            f"{len(times)} full hands, {name}: worst {worst * 1e3:.0f} ms "
            f"({contract}, {size} cards, {count} wilds)"
        )


def main():
    gc.freeze()  # as the server does
    rng = random.Random(1)
    ordinary_hands(rng)
    large_hands(rng)
    full_hands(rng)
