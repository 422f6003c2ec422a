"""Finding what a table has written for itself, a note or an extra, by its own words."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from math import sqrt
from typing import NamedTuple

from referee.base.cleaning import caseless
from referee.questions.search.ranking import shipped, shipped_phrasings
from referee.questions.search.words import Reader, is_slip, split, stem

# Glossary entries that lump different things together: pizza is not coffee, nor a king a queen.
LUMPS = (
    *("elsewhere", "gadget", "othergame", "shanghai", "money", "floor"),
    *("number", "many", "figure", "ranks", "court", "suit"),
)
EMPTY = re.compile(
    r"i|my|he|his|him|she|her|they|their|them|ther|is|was|wer|do|did|to|of|and|in|on|for|if|but|or|at|as"
    r"|with|by|about|what|who|when|wher|why|how|howmany|can|may|must|should|not|hav|get|ok|okay|any|anyon"
    r"|rul|hous|happen|someon|somebody|player|game|gam|then|than|from|too|still|through|use|up"
)

# What a term weighs. The game's own words turn up in questions about anything.
OWN, GAME, COMMON = 1.0, 0.6, 0.3
MOST_USES_IF_OWN, MOST_USES_IF_GAME = 3, 60  # in the shipped phrasings
IN_THE_TEXT = 0.7  # beside 1 for a term of the title

# The least likeness that will do, by the weight of the rarest term that is shared.
IF_COVERED = {OWN: 0.5, GAME: 0.65, COMMON: 0.8}
IF_NOT_COVERED = {OWN: 0.35, GAME: 0.5, COMMON: 0.8}
IF_DOUBTFUL = 0.9  # with none of the table's own words, and either one term in common or another topic


class Written(NamedTuple):
    title: str
    text: str = ""
    topic: str = ""


class _Terms:
    def __init__(self) -> None:
        glossary = shipped("glossary")
        self.people = {stem(word) for word in glossary["name"]}
        phrasings = [text for each in shipped_phrasings().values() for text in each]
        kept = {term: words for term, words in glossary.items() if term not in LUMPS}
        kept["name"] = []
        self.reader = Reader(kept, phrasings, shipped("not_covered")["phrasings"])
        self.uses = Counter(term for text in phrasings for term in self.reader.terms(split(text)))

    def weighed(self, words: list[str], names: Iterable[str]) -> dict[str, float]:
        people = self.people | {stem(word) for name in names for word in _words(name)}
        terms = (term for term in self.reader.terms(words) if not EMPTY.fullmatch(term))
        return {term: COMMON if term in people else self._weight(term) for term in terms}

    def _weight(self, term: str) -> float:
        uses = self.uses[term]
        return OWN if uses <= MOST_USES_IF_OWN else GAME if uses <= MOST_USES_IF_GAME else COMMON

    def mended(self, word: str, theirs: list[str]) -> str:
        """A typo for one of the table's words, or else for one of the game's."""
        if stem(word) in map(stem, theirs) or stem(word) in self.reader.stems:
            return word
        slips = (other for other in theirs if is_slip(word, other) or is_slip(stem(word), stem(other)))
        return next(slips, "") or self.reader.mended(word) or word


@cache
def _terms() -> _Terms:
    return _Terms()


def _words(text: str) -> list[str]:
    """In any script."""
    return [part for word in re.findall(r"[\w'’]+", caseless(text)) for part in split(word) or [word]]


def asked_about(
    question: str, written: Sequence[Written], topic: str, names: Sequence[str] = ()
) -> list[int]:
    """The places of those that the question is about, best first. `topic` is the question's, if any."""
    likeness = [_likeness(question, one, topic, names) for one in written]
    return sorted((at for at in range(len(written)) if likeness[at]), key=lambda at: -likeness[at])


def _likeness(question: str, written: Written, topic: str, names: Sequence[str]) -> float:
    """0 if too little."""
    terms, title, text = _terms(), _words(written.title), _words(written.text)
    words = [terms.mended(word, title + text) for word in _words(question)]
    title, text = (
        [terms.mended(word, words) for word in one] for one in (title, text)
    )  # theirs has typos too
    if caseless(question) == caseless(written.title) or (words and words == title):
        return 3
    if title[1:] and _joined(title) in _joined(words):
        return 2
    asked, in_title, in_text = (terms.weighed(one, names) for one in (words, title, text))
    shared = {term: asked[term] * IN_THE_TEXT for term in asked if term in in_text}
    shared |= {term: asked[term] for term in asked if term in in_title}
    if not shared:
        return 0
    likeness = sum(shared.values()) / sqrt(sum(asked.values()) * (sum(in_title.values()) or OWN))
    rarest = max(asked[term] for term in shared)
    least = (IF_COVERED if topic else IF_NOT_COVERED)[rarest]
    if topic and rarest < OWN and (len(shared.keys() & in_title) < 2 or written.topic not in ("", topic)):
        least = IF_DOUBTFUL
    return likeness if likeness >= least else 0


def _joined(words: list[str]) -> str:
    return f" {' '.join(map(stem, words))} "
