"""An example of any type of event, made from the types of its fields, so that a new one needs no example."""

from dataclasses import fields
from types import NoneType
from typing import get_args, get_type_hints

from referee import parse_cards
from referee.cards.card import Cards
from referee.game import events as ev
from referee.rules.rule_set import Rules
from tests.helpers import hand, house, played

ANN, BOB, CAT = 0, 1, 2
RULES = {"extras": [{"name": "Tidy", "points": -5}]}

VALUES = {
    bool: True,
    int: 7,
    str: "A few words, with an é",
    Cards: tuple(parse_cards("K 7H JK")),
    Rules: house(**RULES, points={"A": 20}),
    ev.Name: "Zoë",
    ev.Time: "2024-01-07T12:00:00.000+00:00",
    ev.PlayerId: BOB,
    ev.NewId: None,
    ev.Clauses: ("3.2", "4"),
    ev.Results: {
        ANN: ev.Result(True, cards=tuple(parse_cards("K 7H JK")), missing=1),
        CAT: ev.Result(False, points=80),
    },
    ev.Totals: (("Zoë", 640), ("Bob", -5)),
    ev.Names: ("Zoë",),
    ev.Claims: frozenset({ev.Claim(CAT, "Tidy")}),
}


def example(kind):
    """An event with a value in every field, which can be the next in `game_before`."""
    annotations = get_type_hints(kind, include_extras=True)
    return kind(**{field.name: value_of(annotations[field.name]) for field in fields(kind)})


def value_of(annotation):
    if NoneType in get_args(annotation):
        annotation = get_args(annotation)[0]
    if annotation in VALUES:
        return VALUES[annotation]
    _, allowed = get_args(annotation)
    return max(allowed.low, 1)


def game_before(kind, *more):
    """A game that an event of this kind can follow: one hand, and then these other events."""
    if kind is ev.PastResult:
        return played({"type": "result", "totals": {"Ann": 1, "Bob": 2, "Cat": 3}})
    return played(hand("Ann", Bob=5, Cat=-100), *more, rules=RULES)
