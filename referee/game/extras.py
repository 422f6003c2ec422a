"""Extras in a hand: which are on offer, who has them, and what they do to the counts."""

from collections.abc import Collection, Mapping
from math import prod

from referee.base.cleaning import caseless
from referee.game import events as ev
from referee.rules.additions import EXACT_CUT, Extra
from referee.rules.rule_set import Rules

HandExtras = Mapping[ev.PlayerId, tuple[Extra, ...]]  # the extras that each player has in one hand


def on_offer(rules: Rules, earlier: HandExtras | None = None) -> dict[str, Extra]:
    """The extras that a hand can have, by caseless name.

    When a hand is corrected, those that it had `earlier` stay on offer, at the worth that they had then.
    """
    extras = []
    if rules.cut_bonus:
        extras.append(Extra(EXACT_CUT, points=rules.cut_bonus))
    extras.extend(rules.extras)
    for theirs in (earlier or {}).values():
        extras.extend(theirs)
    return {caseless(extra.name): extra for extra in extras}


def extras_for(claims: Collection[ev.Claim], rules: Rules, earlier: HandExtras | None = None) -> HandExtras:
    """Look up the extra that each claim names. It must be on offer."""
    if not claims:
        return {}
    offer = on_offer(rules, earlier)
    extras: dict[ev.PlayerId, tuple[Extra, ...]] = {}
    for player, name in sorted(claims):
        extras[player] = (*extras.get(player, ()), offer[caseless(name)])
    return extras


def claims_in(extras: HandExtras) -> ev.Claims:
    return frozenset(ev.Claim(player, extra.name) for player, theirs in extras.items() for extra in theirs)


def times_for(player: ev.PlayerId, extras: HandExtras) -> int:
    """What the other players' extras multiply this one's count by."""
    return prod(extra.times for other, theirs in extras.items() if other != player for extra in theirs)


def with_extras(count: int, player: ev.PlayerId, extras: HandExtras) -> int:
    """A player's points for a hand: their count, multiplied by the others' extras, plus their own."""
    if not extras:
        return count
    return count * times_for(player, extras) + sum(extra.points for extra in extras.get(player, ()))
