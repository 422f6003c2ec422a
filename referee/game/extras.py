"""Extras in a hand: which are on offer, what they were worth when given, and what they do to the counts."""

from collections.abc import Iterable, Mapping, Sequence
from math import prod

from referee.base.cleaning import caseless
from referee.game import events as ev
from referee.rules.additions import EXACT_CUT, Extra
from referee.rules.rule_set import Rules

Given = Mapping[ev.PlayerId, tuple[Extra, ...]]


def on_offer(rules: Rules, earlier: Given | None = None) -> dict[str, Extra]:
    """By caseless name. One that the hand had `earlier` keeps that worth."""
    cut = [Extra(EXACT_CUT, points=rules.cut_bonus)] if rules.cut_bonus else []
    kept = [extra for extras in (earlier or {}).values() for extra in extras]
    return {caseless(extra.name): extra for extra in (*cut, *rules.extras, *kept)}


def given(claims: Iterable[ev.Claim], rules: Rules, earlier: Given | None = None) -> Given:
    found: dict[ev.PlayerId, tuple[Extra, ...]] = {}
    offer = on_offer(rules, earlier) if claims else {}
    for player, name in sorted(claims):
        found[player] = (*found.get(player, ()), offer[caseless(name)])
    return found


def given_in_each_hand(setup: ev.Setup, events: Sequence[ev.Event]) -> list[Given]:
    """As last corrected. Unlike card values, extras go by the rules of their own moment."""
    rules, hands = setup.rules, list[Given]()
    for event in events:
        if isinstance(event, ev.SetRules):
            rules = event.rules
        elif isinstance(event, ev.Hand):
            hands.append(given(event.extras, rules))
        elif isinstance(event, ev.Correct):
            hands[event.hand - 1] = given(event.extras, rules, hands[event.hand - 1])
    return hands


def claims_in(extras: Given) -> frozenset[ev.Claim]:
    return frozenset(ev.Claim(player, extra.name) for player, theirs in extras.items() for extra in theirs)


def times_for(player: ev.PlayerId, extras: Given) -> int:
    """What the other players' extras multiply this one's count by."""
    return prod(extra.times for other, theirs in extras.items() if other != player for extra in theirs)


def with_extras(count: int, player: ev.PlayerId, extras: Given) -> int:
    if not extras:
        return count
    return count * times_for(player, extras) + sum(extra.points for extra in extras.get(player, ()))
