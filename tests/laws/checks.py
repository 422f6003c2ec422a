"""Checks on the laws' two data files, for whatever the app would ignore or would fail on in play.

The app builds the laws without checking them. Each check here raises `Slip`, which names the place.
"""

import tomllib
from contextlib import contextmanager
from string import Formatter
from typing import NamedTuple

from referee.base.english import listing, quoted
from referee.laws.book import CLAUSES
from referee.laws.terms import IF_UNKNOWN, Count, Effect, Fact, Group, Link, Pick, Placeholder
from referee.laws.trees import END, START, read_situations


class Slip(Exception):
    """A mistake in a data file."""


class Replies(NamedTuple):
    answers: set[str]
    always: bool  # the game is never in doubt


# What the game can answer for each fact. test_paths.py holds this to what the game really answers.
REPLIES = {
    fact: replies
    for replies, facts in [
        (Replies({"yes"}, always=False), [Fact.DOWN, Fact.BEGUN]),
        (Replies({"no"}, always=False), [Fact.SCORED, Fact.FACE_UP, Fact.BOUGHT]),
        (Replies({"yes", "no"}, always=False), [Fact.OUT, Fact.SAVED, Fact.DISCARDED, Fact.DISCARD_OPTIONAL]),
        (Replies({"yes", "no"}, always=True), [Fact.ENDED, Fact.NONE_LEFT, Fact.BUYING, Fact.IN_GAME]),
        (Replies({"yes", "no"}, always=True), [Fact.REOPENABLE, Fact.NEXT_OVER, Fact.DEALER]),
        (Replies({"yes", "no"}, always=True), [Fact.DISCARD_WHEN_DOWN, Fact.DISCARD_WILDS, Fact.EXTRA_MELDS]),
        (Replies({"never", "runs", "any", "slide"}, always=True), [Fact.SWAP_WILDS]),
        (Replies({"unknown", "in-turn", "buyer", "last", "nobody"}, always=True), [Fact.CLAIM]),
        (Replies({"playing", "went-out", "over"}, always=True), [Fact.STAGE]),
        (Replies({"known", "unknown"}, always=True), [Fact.DEALT]),
        (Replies({"over", "short", "right"}, always=True), [Fact.SIZE, Fact.BANNER]),
    ]
    for fact in facts
}
TYPE_NAMES = {str: "text", bool: "true or false", int: "a whole number", list: "a list", dict: "a table"}


def check_laws(toml):
    for number, law in tomllib.loads(toml).items():
        with inside(f"Law {number}"):
            check_type(law, dict)
            check_table({key: law[key] for key in law if not key.isdigit()}, LAW_KEYS, required=["title"])
        for key in filter(str.isdigit, law):
            with inside(f"Law {number}, clause {key}"):
                check_table(law[key], CLAUSE_KEYS)


def check_rulings(toml, beside=None):
    """Check the entries, and return them built. They may lead to each other, or to those `beside` them."""
    for slug, entry in tomllib.loads(toml).items():
        check_entry(slug, entry)
    situations = read_situations(toml)
    everywhere = (beside or {}) | situations
    for situation in situations.values():
        for name, node in situation.nodes.items():
            with inside(f"Entry {situation.slug}, node {name}"):
                check_question(node)
                check_fact(node)
                check_ways_on(node, situation, everywhere)
    return situations


def check_entry(slug, entry):
    with inside(f"Entry {slug}"):
        check_type(entry, dict)
        nodes = {name: keys for name, keys in entry.items() if isinstance(keys, dict)}
        check_table({key: entry[key] for key in entry if key not in nodes}, ENTRY_KEYS, ["title", "group"])
        if START not in nodes or END in nodes:
            raise Slip(f"it needs a node called {quoted(START)}, and none called {quoted(END)}.")
    for name, keys in nodes.items():
        with inside(f"Entry {slug}, node {name}"):
            check_table(keys, NODE_KEYS)


def check_question(node):
    ways_to_answer = [way for way in (node.answers, node.count, node.pick) if way]
    ways_needed = 1 if node.ask or node.fact else 0
    if len(ways_to_answer) != ways_needed or (node.fact and not node.answers):
        raise Slip("“ask” goes with one of “answers”, “count” and “pick”, and “fact” with “answers”.")
    if node.answers and node.to != END:
        raise Slip("“to” is never followed, because each answer names the next node.")


def check_fact(node):
    """The node must have a way on for all that the game can answer, and none that cannot be reached."""
    if node.fact is None:
        return
    possible, always = REPLIES[node.fact]
    if not always and not node.ask:
        possible = possible | {IF_UNKNOWN}
    table_is_asked = node.ask and not always  # and the table may give any answer
    never = sorted(node.answers.keys() - possible)
    if never and not table_is_asked:
        raise Slip(f"the fact {quoted(node.fact)} never answers {listing(map(quoted, never), 'or')}.")
    missing = sorted(possible - node.answers.keys())
    if missing:
        raise Slip(f"the fact {quoted(node.fact)} also needs {listing(map(quoted, missing))}.")


def check_ways_on(node, situation, everywhere):
    for to in {node.to, *(branch.to for branch in node.answers.values())} - {END}:
        try:
            situation.follow(to, everywhere)
        except KeyError:
            raise Slip(f"{quoted(to)} leads to no node.") from None


@contextmanager
def inside(place):
    """Put the place in front of any slip that is found."""
    try:
        yield
    except Slip as slip:
        raise Slip(f"{place}: {slip}") from None


def check_table(table, checks, required=()):
    """`checks` has the check for the value of each key that the table may have."""
    check_type(table, dict)
    for key, value in table.items():
        check_word(key, checks, "key")
        checks[key](value)
    missing = [key for key in required if key not in table]
    if missing:
        raise Slip(f"it needs {listing(map(quoted, missing))}.")


def check_type(value, kind):
    if type(value) is not kind:
        raise Slip(f"{quoted(value)} should be {TYPE_NAMES[kind]}.")


def check_word(value, known, what):
    check_type(value, str)
    if value not in known:
        hint = f"Use {listing(known, 'or')}." if known else "None can be used here."
        raise Slip(f"unknown {what} {quoted(value)}. {hint}")


def check_text(value, placeholders=()):
    check_type(value, str)
    try:
        pieces = list(Formatter().parse(value))
    except ValueError:
        raise Slip(f"the braces in {quoted(value)} do not pair up.") from None
    for _, name, style, conversion in pieces:
        if name is not None:
            check_word(name, placeholders, "placeholder")
        if style or conversion:
            raise Slip(f"the placeholder {quoted(name)} must be alone in its braces.")


def check_spoken(value):
    """Text that the walk fills in, so that it may have any placeholder."""
    check_text(value, list(Placeholder))


def check_counts(counts):
    check_type(counts, dict)
    for count, number in counts.items():
        one_of(Count)(count)
        check_type(number, int)


def check_answers(answers):
    check_type(answers, dict)
    for answer in answers.values():
        match answer:
            case [label, str()]:
                check_spoken(label)
            case _:
                raise Slip(f"the answer {quoted(answer)} should be a label and the next node.")


def one_of(terms):
    return lambda value: check_word(value, list(terms), terms.__name__.lower())


def list_of(check_item):
    def check_list(items):
        check_type(items, list)
        for item in items:
            check_item(item)

    return check_list


LAW_KEYS = {"title": check_text, "preamble": check_text}
CLAUSE_KEYS = {
    "book": lambda value: check_text(value, [Placeholder.MISSING_CARD]),
    "ours": check_text,
    "if_must_go_out": check_text,
    "if_extra_melds": check_text,
}
ENTRY_KEYS = {
    "title": check_text,
    "group": one_of(Group),
    "who": check_spoken,
    "who_is_out": lambda value: check_type(value, bool),
}
NODE_KEYS = {
    "ruling": check_spoken,
    "steps": list_of(check_spoken),
    "clauses": list_of(lambda number: check_word(number, CLAUSES, "clause")),
    "effects": list_of(one_of(Effect)),
    "link": one_of(Link),
    "set": check_counts,
    "ask": check_spoken,
    "fact": one_of(Fact),
    "answers": check_answers,
    "count": one_of(Count),
    "pick": one_of(Pick),
    "to": check_text,
}
