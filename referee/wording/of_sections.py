"""Each section of the house rules form in a line: what is always worth saying, then what is unusual."""

from collections.abc import Iterator
from typing import assert_never

from referee.base.english import capital, listing, plural, uncapital
from referee.rules import kinds
from referee.rules.additions import EXACT_CUT, Extra
from referee.rules.rule_set import SETTINGS, Rules, Section
from referee.wording import of_rules

_USUAL = Rules()
_MOST_TITLES = 3
# Short phrases by setting and value. A switch that is not here uses its own words for being off.
_PHRASES: dict[str, dict[object, str]] = {
    "wild_limit": {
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
    "ace": {"high": "aces high", "low": "aces low", "wrap": "K-A-2 allowed"},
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
    """The line for one section. It reads only that section's settings, so the others may be unfinished."""
    return capital("; ".join(_section_phrases(section, rules)))


def _section_phrases(section: Section, rules: Rules) -> Iterator[str]:
    match section:
        case Section.NAME:
            yield rules.name
        case Section.CONTRACTS:
            yield from _contracts(rules)
        case Section.WILDS:
            yield of_rules.wild_cards(rules).removesuffix(" are wild")
            yield from _unusual(rules, "wild_limit", "adjacent_wilds", "discard_wilds", "swap_wilds")
            if rules.min_naturals:
                yield f"{plural(rules.min_naturals, 'natural card')} in each meld"
        case Section.POINTS:
            yield of_rules.card_costs(rules)
        case Section.MELDS:
            if rules.suited_runs:
                yield "runs are one suit"
                yield from _unusual(rules, "same_suit_runs")
            else:
                yield "runs may mix suits"
            yield from _unusual(
                rules, "touching_runs", "same_rank_sets", "longer_melds", "extra_melds", "ace"
            )
        case Section.WINNING:
            yield "all together" if rules.together else "at your own pace"
            yield _phrase(rules, "winner")
            if rules.must_go_out:
                yield "go out on the last contract"
        case Section.DEAL:
            yield from _deal(rules)
        case Section.TURNS:
            yield _phrase(rules, "lay_off_same_turn")
            yield _phrase(rules, "final_discard")
            yield from _unusual(rules, "discard_when_down")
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
    if rules.contract:
        yield f"special rules for no. {listing(rules.contract)}"


def _deal(rules: Rules) -> Iterator[str]:
    yield f"{_amount(rules.deal, 'card')} each"
    if rules.buys:
        extra = _amount(rules.buy_cards, "extra card") if rules.buy_cards else "no extra card"
        span = " a game" if rules.buys_per == "game" else ""
        yield f"{_amount(rules.buys, 'buy')}{span}, with {extra}"
    else:
        yield "no buying"
    if rules.decks:
        yield plural(rules.decks, "deck")
    if rules.jokers is not None:
        yield plural(rules.jokers, "joker")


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


def _extras(rules: Rules) -> Iterator[str]:
    extras = list(rules.extras)
    if rules.cut_bonus:
        extras.append(Extra(EXACT_CUT, points=rules.cut_bonus))
    for extra in extras:
        yield f"{extra.name} ({of_rules.extra_worth(extra)})"
    yield f"{rules.missing_card} points for a missing card"


def _note_titles(rules: Rules) -> list[str]:
    titles = [note.title for note in rules.notes]
    if len(titles) > _MOST_TITLES:
        named = titles[: _MOST_TITLES - 1]
        return [*named, f"and {len(titles) - len(named)} more"]
    return titles or ["none yet"]
