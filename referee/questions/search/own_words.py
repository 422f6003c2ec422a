"""Finding what a table has written for itself, such as a note or an extra, by its own words.

The model has never seen these texts, so each is compared with the question directly. Their likeness is the
weight of the terms that they share, against the weight of all their terms. A term weighs more the less the
shipped phrasings use it, because the game's own words turn up in questions about anything.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from math import sqrt
from typing import NamedTuple

from referee.base.cleaning import caseless
from referee.questions.search.model import load_model
from referee.questions.search.words import Reader, is_typo, load_glossary, split, stem

# Glossary entries that lump different things together: pizza is not coffee, nor a king a queen.
LUMPS = (
    *("elsewhere", "gadget", "othergame", "shanghai", "money", "floor"),
    *("number", "many", "figure", "ranks", "court", "suit"),
)
EMPTY_TERMS = re.compile(
    r"i|my|he|his|him|she|her|they|their|them|ther|is|was|wer|do|did|to|of|and|in|on|for|if|but|or|at|as"
    r"|with|by|about|what|who|when|wher|why|how|howmany|can|may|must|should|not|hav|get|ok|okay|any|anyon"
    r"|rul|hous|happen|someon|somebody|player|game|gam|then|than|from|too|still|through|use|up"
)

# What a term weighs: one of the table's own, one of the game's, or a common one.
OWN = 1.0
GAME = 0.6
COMMON = 0.3
MOST_USES_IF_OWN = 12  # in the shipped phrasings
MOST_USES_IF_GAME = 180
IN_THE_TEXT = 0.7  # what a shared term counts for in the text, beside 1 in the title

# Likenesses that rank above any that comes from shared terms.
IS_THE_TITLE = 3
QUOTES_THE_TITLE = 2

# The least likeness that will do, by the weight of the rarest term that is shared. A question that already
# has a topic needs more, since it has a good answer to lose.
LEAST_IF_COVERED = {OWN: 0.5, GAME: 0.65, COMMON: 0.8}
LEAST_IF_NOT_COVERED = {OWN: 0.35, GAME: 0.5, COMMON: 0.8}
LEAST_IF_DOUBTFUL = 0.9


class OwnText(NamedTuple):
    """Something that the table has written, with the topic that it belongs to, if any."""

    title: str
    text: str = ""
    topic: str = ""


def find_own_texts(
    question: str, texts: Sequence[OwnText], topic: str | None, names: Sequence[str] = ()
) -> list[int]:
    """The places in `texts` of those that the question is about, best first.

    `topic` is the question's, if it has one, and `names` are the players'.
    """
    likenesses = [_likeness(question, own, topic, names) for own in texts]
    places = [place for place, likeness in enumerate(likenesses) if likeness]
    return sorted(places, key=lambda place: -likenesses[place])


def _likeness(question: str, own: OwnText, topic: str | None, names: Sequence[str]) -> float:
    """How like the text the question is, or 0 if it is not like enough."""
    vocabulary = _vocabulary()
    title_words = _words(own.title)
    text_words = _words(own.text)
    # Either side may have the typos, so each is mended towards the other.
    question_words = vocabulary.mend(_words(question), towards=title_words + text_words)
    title_words = vocabulary.mend(title_words, towards=question_words)
    text_words = vocabulary.mend(text_words, towards=question_words)

    if caseless(question) == caseless(own.title) or (question_words and question_words == title_words):
        return IS_THE_TITLE
    if len(title_words) > 1 and _spaced_stems(title_words) in _spaced_stems(question_words):
        return QUOTES_THE_TITLE

    in_question = vocabulary.weigh(question_words, names)
    in_title = vocabulary.weigh(title_words, names)
    in_text = vocabulary.weigh(text_words, names)
    shared = {term: weight * IN_THE_TEXT for term, weight in in_question.items() if term in in_text}
    shared |= {term: weight for term, weight in in_question.items() if term in in_title}
    if not shared:
        return 0

    title_weight = sum(in_title.values()) or OWN
    likeness = sum(shared.values()) / sqrt(sum(in_question.values()) * title_weight)
    rarest = max(in_question[term] for term in shared)
    shared_with_title = len(shared.keys() & in_title)
    if likeness < _least_likeness(own, topic, rarest, shared_with_title):
        return 0
    return likeness


def _least_likeness(own: OwnText, topic: str | None, rarest: float, shared_with_title: int) -> float:
    if not topic:
        return LEAST_IF_NOT_COVERED[rarest]
    # Without one of the table's own words, one term in common or a different topic suggests a coincidence.
    has_other_topic = own.topic not in ("", topic)
    if rarest < OWN and (shared_with_title < 2 or has_other_topic):
        return LEAST_IF_DOUBTFUL
    return LEAST_IF_COVERED[rarest]


def _words(text: str) -> list[str]:
    """The words of a text. Unlike `split`, this keeps those in other scripts."""
    words = []
    for word in re.findall(r"[\w'’]+", caseless(text)):
        words += split(word) or [word]
    return words


def _spaced_stems(words: list[str]) -> str:
    """The stems with a space on each side, so that one such text is found in another only as whole words."""
    return f" {' '.join(map(stem, words))} "


class _Vocabulary:
    """The game's words, and how often the shipped phrasings use each of them."""

    def __init__(self) -> None:
        glossary = load_glossary()
        self._people = {stem(word) for word in glossary["name"]}
        kept = {term: synonyms for term, synonyms in glossary.items() if term not in LUMPS}
        kept["name"] = []  # a note about Grandma is not a note about everyone
        self._reader = Reader(kept, load_model().vocabulary, load_model().other_words)

    def weigh(self, words: list[str], names: Iterable[str]) -> dict[str, float]:
        """The weight of each term in these words. People's names are in many questions, so weigh little."""
        people = set(self._people)
        for name in names:
            people.update(stem(word) for word in _words(name))
        terms = [term for term in self._reader.terms(words) if not EMPTY_TERMS.fullmatch(term)]
        return {term: COMMON if term in people else self._weight(term) for term in terms}

    def _weight(self, term: str) -> float:
        times = load_model().uses(term) or load_model().uses(f"={term}")
        if times <= MOST_USES_IF_OWN:
            return OWN
        if times <= MOST_USES_IF_GAME:
            return GAME
        return COMMON

    def mend(self, words: list[str], towards: list[str]) -> list[str]:
        """The words, with each typo mended into one of `towards` if it can be, or else one of the game's."""
        return [self._mend_word(word, towards) for word in words]

    def _mend_word(self, word: str, towards: list[str]) -> str:
        if stem(word) in map(stem, towards) or self._reader.is_known(word):
            return word
        for meant in towards:
            if is_typo(word, meant) or is_typo(stem(word), stem(meant)):
                return meant
        return self._reader.mend(word) or word


@cache
def _vocabulary() -> _Vocabulary:
    return _Vocabulary()
