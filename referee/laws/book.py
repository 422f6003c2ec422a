"""The shipped laws: their text from laws.toml, and their question trees from rulings.toml."""

import tomllib
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple

from referee.laws.trees import read_situations
from referee.rules.rule_set import Rules


class Source(StrEnum):
    """Where a rule comes from."""

    BOOK = "The book"
    COMMON = "Common practice"
    OURS = "The app’s ruling"
    HOUSE = "Your rule"
    BOOK_AND_OURS = "The book, and the app’s ruling"


class Passage(NamedTuple):
    """Text that all comes from one source."""

    source: Source
    text: str


@dataclass(frozen=True)
class Clause:
    number: str  # such as "3.6"
    book: str = ""  # what the rule book says
    ours: str = ""  # the app's ruling, where the book is silent
    if_must_go_out: str = ""  # added where the last contract counts only by going out
    if_extra_melds: str = ""  # added to `ours` where extra melds are allowed

    @property
    def source(self) -> Source:
        if self.book and self.ours:
            return Source.BOOK_AND_OURS
        return Source.BOOK if self.book else Source.OURS

    def passages(self, rules: Rules) -> list[Passage]:
        """The clause's text under these rules, in pieces that each have one source."""
        passages = []
        if self.book:
            passages.append(Passage(Source.BOOK, self.book.format(missing_card=rules.missing_card)))
        if self.if_extra_melds and rules.extra_melds:
            passages.append(Passage(Source.OURS, f"{self.ours} {self.if_extra_melds}"))
        elif self.ours:
            passages.append(Passage(Source.OURS, self.ours))
        if self.if_must_go_out and rules.must_go_out:
            passages.append(Passage(Source.HOUSE, self.if_must_go_out))
        return passages


@dataclass(frozen=True)
class Law:
    number: str
    title: str
    preamble: str  # text that comes before the clauses and bears on them all; most laws have none
    clauses: tuple[Clause, ...]

    def only_source(self, rules: Rules) -> Source | None:
        """The source of every clause under these rules, or None if they differ."""
        sources = {passage.source for clause in self.clauses for passage in clause.passages(rules)}
        return sources.pop() if len(sources) == 1 else None


def _law(number: str, entry: dict[str, Any]) -> Law:
    """Build a law from its entry in laws.toml, where each numbered key is a clause."""
    clauses = [Clause(f"{number}.{key}", **texts) for key, texts in entry.items() if key.isdigit()]
    return Law(number, entry["title"], entry.get("preamble", ""), tuple(clauses))


def _read_shipped(name: str) -> str:
    return (Path(__file__).parent / name).read_text(encoding="utf-8")


LAWS = [_law(number, entry) for number, entry in tomllib.loads(_read_shipped("laws.toml")).items()]
# All that a ruling can cite. A preamble is cited by the bare number of its law.
CLAUSES = {clause.number: clause for law in LAWS for clause in law.clauses}
CLAUSES |= {law.number: Clause(law.number, book=law.preamble) for law in LAWS if law.preamble}
SITUATIONS = read_situations(_read_shipped("rulings.toml"))
