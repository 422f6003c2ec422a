"""The points: one sentence for each thing that a table may argue about, under the rules in play.

They are data, in the files of the `topics` folder. A table such as `[ace]` is a topic, with its `title`, and
`[ace.high-or-low]` is one of its points. A point has these keys:

- `says` lists its sentences. The first whose `when` holds is the one that is said. A sentence stands under
  its source: `book`, `common`, `ours` or `house`. It names its own subject, has 30 words at most, and reads
  true however the question was put, so it never opens with a yes or a no. `allows` lists rulings that are not
  offered beside it, because what was done is legal.
- `when` must hold for the point to be said at all. `rule_facts` has the facts that it may test.
- `otherwise` is the point that answers when this one has nothing to say. It is the topic's first if absent.
- `enforced_by` lists any other rulings that hang on the point, so that they show the table's notes on it.
- `examples` are melds, which the checker judges under the rules in play. In them, * is a wild.
- `asked` has the ways in which players ask it. They are model-written, and the search learns from them.
"""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from referee.base.english import uncapital
from referee.laws.book import Passage, Source
from referee.questions.rule_facts import Terms, rules_in_contract, terms_of
from referee.rules.additions import ANSWERS
from referee.rules.contracts import Contract
from referee.rules.files import DEFAULT, preset
from referee.rules.rule_set import Rules
from referee.wording.of_cards import Example, example
from referee.wording.of_settings import numbered

THIS_GAME = "this-game"  # the topic whose points are worked out from the game in play
_SOURCES = {"book": Source.BOOK, "common": Source.COMMON, "ours": Source.OURS, "house": Source.HOUSE}


@dataclass(frozen=True)
class Sentence:
    source: Source
    text: str  # with braces still to fill
    when: Mapping[str, object]
    allows: tuple[str, ...]


@dataclass(frozen=True)
class Point:
    id: str  # such as "ace.high-or-low"
    says: tuple[Sentence, ...]
    when: Mapping[str, object]
    otherwise: str
    enforced_by: tuple[str, ...]
    examples: tuple[str, ...]
    asked: tuple[str, ...]

    @property
    def topic(self) -> str:
        return topic_of(self.id)

    @property
    def rulings(self) -> set[str]:
        """The rulings that hang on this point, under any rules."""
        return {*self.enforced_by, *(ruling for sentence in self.says for ruling in sentence.allows)}


@dataclass(frozen=True)
class Topic:
    title: str
    points: tuple[Point, ...]


def topic_of(lead: str) -> str:
    """The topic of a point's id. A ruling's id is a topic already."""
    return lead.partition(".")[0]


@cache
def topics() -> dict[str, Topic]:
    tables: dict[str, Any] = {}
    for path in (Path(__file__).parent / "topics").glob("*.toml"):
        tables |= tomllib.loads(path.read_text(encoding="utf-8"))
    return {topic: _read_topic(topic, tables[topic]) for topic in (*ANSWERS, THIS_GAME)}


@cache
def points() -> dict[str, Point]:
    return {point.id: point for topic in topics().values() for point in topic.points}


def titles() -> dict[str, str]:
    """The title of each topic that is about the rules."""
    return {id_: topic.title for id_, topic in topics().items() if id_ != THIS_GAME}


def _read_topic(topic: str, table: dict[str, Any]) -> Topic:
    entries = {f"{topic}.{name}": entry for name, entry in table.items() if name != "title"}
    first = next(iter(entries))
    return Topic(table["title"], tuple(_read_point(id_, entry, first) for id_, entry in entries.items()))


def _read_point(id_: str, entry: dict[str, Any], first: str) -> Point:
    return Point(
        id_,
        says=tuple(map(_read_sentence, entry.get("says", ()))),
        when=entry.get("when", {}),
        otherwise=entry.get("otherwise", first),
        enforced_by=tuple(entry.get("enforced_by", ())),
        examples=tuple(entry.get("examples", ())),
        asked=tuple(entry["asked"]),
    )


def _read_sentence(entry: dict[str, Any]) -> Sentence:
    (source,) = entry.keys() - {"when", "allows"}
    return Sentence(_SOURCES[source], entry[source], entry.get("when", {}), tuple(entry.get("allows", ())))


def sentence_of(point: Point, rules: Rules, contract: Contract | None) -> Sentence | None:
    """The point's sentence under these rules, or None if they leave it nothing to say."""
    return _choose(point, terms_of(rules, contract.number if contract else 0))


def answering(point: Point, rules: Rules, contract: Contract | None) -> Point:
    """The point itself or, if it has nothing to say under these rules, the one that answers for it."""
    while not sentence_of(point, rules, contract):
        point = points()[point.otherwise]
    return point


def say(point: Point, rules: Rules, contract: Contract | None = None) -> list[Passage]:
    """The point's sentence, or nothing. `contract` is the one that is in play, if there is just one.

    With no such contract, those that differ are named in the sentence, and each gets a sentence after it.
    """
    usual = _passage(point, terms_of(rules))
    if contract:
        own = _passage(point, terms_of(rules, contract.number))
        if own and own != usual:
            return [_in_contracts([contract.number], own)]
        return [own] if own else []
    if not usual:
        return []

    numbers_by_passage: dict[Passage, list[int]] = {}
    for each in rules.contracts:
        own = _passage(point, terms_of(rules, each.number))
        if own and own != usual:
            numbers_by_passage.setdefault(own, []).append(each.number)
    exceptions = [_in_contracts(numbers, own) for own, numbers in numbers_by_passage.items()]
    differing = sorted(number for numbers in numbers_by_passage.values() for number in numbers)
    # If no contract has the usual sentence, that is one which sums them all up.
    if differing and any(_passage(point, terms_of(rules, each.number)) == usual for each in rules.contracts):
        usual = Passage(Source.HOUSE, f"{usual.text.removesuffix('.')}, except in {numbered(differing)}.")
    return [usual, *exceptions]


def _in_contracts(numbers: list[int], passage: Passage) -> Passage:
    return Passage(Source.HOUSE, f"In {numbered(numbers)}, {uncapital(passage.text)}")


def _passage(point: Point, terms: Terms) -> Passage | None:
    sentence = _choose(point, terms)
    if not sentence:
        return None
    text = sentence.text.format_map(terms.phrases)
    # A sentence of the book's becomes the table's own rule once it has the table's own figures in it.
    standard = terms_of(preset(DEFAULT))
    is_changed = text != sentence.text.format_map(standard.phrases)
    return Passage(Source.HOUSE if is_changed else sentence.source, text)


def _choose(point: Point, terms: Terms) -> Sentence | None:
    if not _holds(point.when, terms.facts):
        return None
    return next((sentence for sentence in point.says if _holds(sentence.when, terms.facts)), None)


def _holds(condition: Mapping[str, object], facts: Mapping[str, object]) -> bool:
    """Does every fact have the value that the condition wants? `true` accepts all but an empty or 0 one."""
    for key, wanted in condition.items():
        actual = bool(facts[key]) if isinstance(wanted, bool) else facts[key]
        if actual != wanted:
            return False
    return True


def examples_of(point: Point, rules: Rules, contract: Contract | None) -> tuple[Example, ...]:
    if not contract and all(other.number in rules.contract for other in rules.contracts):
        # Every contract has rules of its own, so an example under the usual ones would never be played.
        contract = rules.contracts[0]
    own_rules = rules_in_contract(rules, contract)
    judged = [example(text, own_rules) for text in point.examples]
    return tuple(found for found in judged if found)
