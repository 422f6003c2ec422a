"""Question trees: the way from something that went wrong to its ruling.

Each entry in rulings.toml is a `Situation`, and each table in an entry is a `Node`. Reading them checks
nothing. The tests check the shipped file, and refuse whatever the walk could not follow.
"""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from referee.laws.terms import Count, Effect, Fact, Group, Link, Pick

START = "start"  # the node where every walk begins
END = "end"  # no node has this name: going there ends the walk


class Branch(NamedTuple):
    """One answer to a node's question."""

    label: str
    to: str


@dataclass(frozen=True)
class Node:
    """One point in a question tree."""

    # What it adds to the ruling.
    ruling: str = ""  # a sentence of the headline
    steps: tuple[str, ...] = ()
    clauses: tuple[str, ...] = ()
    effects: tuple[Effect, ...] = ()
    link: Link | None = None
    set: Mapping[Count, int] = field(default_factory=dict)  # numbers that need no asking

    # Its question, which takes one of `answers`, a number of cards (`count`) or a player (`pick`).
    ask: str = ""
    fact: Fact | None = None  # lets the game choose among `answers`, where it is certain
    answers: Mapping[str, Branch] = field(default_factory=dict)
    count: Count | None = None
    pick: Pick | None = None

    to: str = END  # the next node, unless an answer names it


@dataclass(frozen=True)
class Situation:
    """Something that can go wrong, with its question tree."""

    slug: str  # the id of its topic
    title: str
    group: Group
    nodes: Mapping[str, Node]
    who: str = ""  # a question that comes first, and asks which player it is about
    who_is_out: bool = False  # it is about whoever went out, if the game knows

    def follow(self, to: str, others: Mapping[str, "Situation"]) -> tuple["Situation", Node]:
        """The node that `to` names, with its tree: "node" is in this one, and "entry.node" in another."""
        if "." not in to:
            return self, self.nodes[to]
        slug, name = to.split(".", 1)
        return others[slug], others[slug].nodes[name]


def read_situations(toml: str) -> dict[str, Situation]:
    """Build the trees in the text of rulings.toml, by their slugs."""
    return {slug: _situation(slug, entry) for slug, entry in tomllib.loads(toml).items()}


def _situation(slug: str, entry: dict[str, Any]) -> Situation:
    nodes = {name: _node(value) for name, value in entry.items() if isinstance(value, dict)}
    heading = {key: value for key, value in entry.items() if key not in nodes}
    group = Group(heading.pop("group"))
    return Situation(slug, group=group, nodes=nodes, **heading)


def _node(keys: dict[str, Any]) -> Node:
    return Node(
        ruling=keys.get("ruling", ""),
        steps=tuple(keys.get("steps", ())),
        clauses=tuple(keys.get("clauses", ())),
        effects=tuple(map(Effect, keys.get("effects", ()))),
        link=Link(keys["link"]) if "link" in keys else None,
        set={Count(count): number for count, number in keys.get("set", {}).items()},
        ask=keys.get("ask", ""),
        fact=Fact(keys["fact"]) if "fact" in keys else None,
        answers={key: Branch(label, to) for key, (label, to) in keys.get("answers", {}).items()},
        count=Count(keys["count"]) if "count" in keys else None,
        pick=Pick(keys["pick"]) if "pick" in keys else None,
        to=keys.get("to", END),
    )
