"""Each section of the house rules form in a line: what is always worth saying, then what is unusual."""

from collections.abc import Iterator
from typing import assert_never

from referee.base.english import capital, listing, plural, signed, uncapital
from referee.rules import kinds
from referee.rules.rule_set import SETTINGS, Rules, Section
from referee.wording import of_rules
from referee.wording.of_settings import rank_words

_USUAL = Rules()
_MOST_TITLES = 3
# Short phrases by setting and value. A switch that is not here uses its own words for being off.
_PHRASES: dict[str, dict[object, str]] = {
    "wild_limit": {
        "any": "any number in a meld",
        "half": "at most half a meld",
        "under-half": "under half a meld",
        "one": "one in a meld at most",
        "none": "none in a meld as it is laid",
    },
    "adjacent_wilds": {False: "never side by side"},
    "discard_wilds": {False: "never discarded"},
    "swap_wilds": {
        "runs": "swapped from runs",
        "any": "swapped from any meld",
        "slide": "they slide in runs",
    },
    "extra_melds": {True: "extra melds allowed"},
    "ace": {"either": "aces high or low", "high": "aces high", "low": "aces low", "wrap": "K-A-2 allowed"},
    "winner": {
        "first-finisher": "most contracts wins",
        "lowest-total": "fewest points wins",
        "all-finish": "fewest points wins, once all finish",
    },
    "discard_when_down": {True: "discards can be taken once down"},
    "lay_off_same_turn": {True: "lay off the same turn", False: "lay off a turn later"},
    "final_discard": {"optional": "last discard optional", "required": "last discard required"},
}


def summary(section: Section, rules: Rules) -> str:
    """The line for one section. The rules may be unfinished, and need not be playable."""
    return capital("; ".join(_section_phrases(section, rules)))


def _section_phrases(section: Section, rules: Rules) -> Iterator[str]:
    match section:
        case Section.NAME:
            yield rules.name
        case Section.CONTRACTS:
            yield from _contracts(rules)
        case Section.WILDS:
            yield _wilds(rules)
        case Section.POINTS:
            yield of_rules.card_costs(rules)
        case Section.SUITS:
            yield "runs are one suit" if rules.suited_runs else "runs may mix suits"
        case Section.LIMITS:
            yield _phrase(rules, "wild_limit")
            yield from _unusual(rules, "adjacent_wilds", "discard_wilds", "swap_wilds")
            if rules.min_naturals:
                yield f"{plural(rules.min_naturals, 'natural card')} in each meld"
        case Section.MELDS:
            yield _phrase(rules, "ace")
            if rules.suited_runs:
                yield from _unusual(rules, "same_suit_runs")
            yield from _unusual(rules, "touching_runs", "same_rank_sets", "longer_melds", "extra_melds")
        case Section.WINNING:
            yield "all together" if rules.together else "at your own pace"
            yield _phrase(rules, "winner")
        case Section.DEAL:
            yield from _deal(rules)
        case Section.TURNS:
            yield _phrase(rules, "lay_off_same_turn")
            yield _phrase(rules, "final_discard")
            yield from _unusual(rules, "discard_when_down")
            if rules.must_go_out:
                yield "go out on the last contract"
        case Section.PACK:
            yield from _pack(rules)
        case Section.EXTRAS:
            yield from _extras(rules)
        case Section.NOTES:
            yield from _note_titles(rules)
        case _:
            assert_never(section)


def _phrase(rules: Rules, key: str) -> str:
    kind = SETTINGS[key].kind
    if isinstance(kind, kinds.Switch) and key not in _PHRASES:
        return uncapital(kind.off)
    return _PHRASES[key][getattr(rules, key)]


def _unusual(rules: Rules, *keys: str) -> list[str]:
    """A phrase for each of these settings that does not have its default value."""
    return [_phrase(rules, key) for key in keys if getattr(rules, key) != getattr(_USUAL, key)]


def _contracts(rules: Rules) -> Iterator[str]:
    contracts = rules.contracts
    if not contracts:
        yield "none"
    elif len(contracts) == 1:
        yield contracts[0].phrase
    else:
        yield f"{len(contracts)}, from {contracts[0].phrase} to {contracts[-1].phrase}"
    if rules.all_at_once:
        yield f"no. {listing(rules.all_at_once)} all at once"
    if special := [number for number, own in rules.contract.items() if own.keys() != {"wild"}]:
        yield f"special rules for no. {listing(special)}"


def _wilds(rules: Rules) -> str:
    """Such as "jokers and 2s", or "jokers, and by hand: 3s, 4s, 5s"."""
    hands = [rules.for_contract(contract).wild for contract in rules.contracts] or [rules.wild]
    in_every_hand = frozenset.intersection(*hands)
    if len(set(hands)) == 1:
        return rank_words(in_every_hand) or "none"
    nothing = "no others" if in_every_hand else "none"
    in_turn = ", ".join(rank_words(wild - in_every_hand) or nothing for wild in hands)
    if in_every_hand:
        return f"{rank_words(in_every_hand)}, and by hand: {in_turn}"
    return f"by hand: {in_turn}"


def _deal(rules: Rules) -> Iterator[str]:
    yield f"{_amount(rules.deal, 'card')} each"
    if rules.buys:
        extra = _amount(rules.buy_cards, "extra card") if rules.buy_cards else "no extra card"
        span = " a game" if rules.buys_per == "game" else ""
        yield f"{_amount(rules.buys, 'buy')}{span}, with {extra}"
    else:
        yield "no buying"


def _pack(rules: Rules) -> Iterator[str]:
    yield plural(rules.decks, "deck") if rules.decks else "decks to suit the table"
    if rules.jokers is not None:
        yield plural(rules.jokers, "joker")
    if rules.cut_bonus:
        yield f"{signed(rules.cut_bonus)} for an exact cut"
    yield f"{rules.missing_card} points for a missing card"


def _amount(value: int | str | tuple[int | str, ...], noun: str) -> str:
    """Such as "1 buy", "9 to 16 cards" or "any number of buys"."""
    values = value if isinstance(value, tuple) else (value,)
    numbers = [number for number in values if isinstance(number, int)]
    if not numbers:
        return f"any number of {noun}s"
    if len(numbers) < len(values):
        return f"any number of {noun}s in some hands"
    if min(numbers) == max(numbers):
        return plural(numbers[0], noun)
    return f"{min(numbers)} to {max(numbers)} {noun}s"


def _extras(rules: Rules) -> list[str]:
    return [f"{extra.name} ({of_rules.extra_worth(extra)})" for extra in rules.extras] or ["none yet"]


def _note_titles(rules: Rules) -> list[str]:
    titles = [note.title for note in rules.notes]
    if len(titles) > _MOST_TITLES:
        named = titles[: _MOST_TITLES - 1]
        return [*named, f"and {len(titles) - len(named)} more"]
    return titles or ["none yet"]
