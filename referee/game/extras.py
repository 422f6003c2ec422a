"""Extras in a hand: which are on offer, who has them, and what they do to the counts."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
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


def always_given(rules: Rules) -> tuple[Extra, ...]:
    """The extras that whoever goes out has without claiming them."""
    return tuple(extra for extra in rules.extras if extra.always)


def extras_for(
    out: ev.PlayerId | None, claims: Collection[ev.Claim], offer: Iterable[Extra], always: tuple[Extra, ...]
) -> HandExtras:
    """The extras in a hand: those claimed from the `offer`, and the `always` ones for whoever is out.

    Only those that came without a claim keep their `always`. A claim to one of them adds nothing.
    """
    by_name = {caseless(extra.name): extra for extra in offer}
    given = {caseless(extra.name) for extra in always}
    extras = {out: always} if always and out is not None else {}
    for player, name in sorted(claims):
        if caseless(name) not in given:
            extras[player] = (*extras.get(player, ()), replace(by_name[caseless(name)], always=False))
    return extras


def extras_in_new_hand(out: ev.PlayerId | None, claims: Collection[ev.Claim], rules: Rules) -> HandExtras:
    return extras_for(out, claims, on_offer(rules).values(), always_given(rules))


def claims_in(extras: HandExtras) -> ev.Claims:
    return frozenset(
        ev.Claim(player, extra.name)
        for player, theirs in extras.items()
        for extra in theirs
        if not extra.always
    )


def times_for(player: ev.PlayerId, extras: HandExtras) -> int:
    """What the other players' extras multiply this one's count by."""
    return prod(extra.times for other, theirs in extras.items() if other != player for extra in theirs)


def with_extras(count: int, player: ev.PlayerId, extras: HandExtras) -> int:
    """A player's points for a hand: their count, multiplied by the others' extras, plus their own."""
    if not extras:
        return count
    return count * times_for(player, extras) + sum(extra.points for extra in extras.get(player, ()))
