"""The phrasings that the search learns from, each read as features."""

import re
import tomllib
from dataclasses import dataclass
from hashlib import sha256
from itertools import chain
from pathlib import Path
from typing import Any

from referee.questions.points import THIS_GAME, points, topic_of
from referee.questions.search.features import features_of
from referee.questions.search.model import Features
from referee.questions.search.ranking import NOT_COVERED
from referee.questions.search.words import Reader, count_words, load_glossary

PLAYERS = ("Ann", "Bob", "Cat", "Dee")  # the names in the phrasings about the game in play
_NOT_WORDS = re.compile(r"\{\w+\}|\(law [\d.]+\)")


@dataclass(frozen=True)
class Lessons:
    vocabulary: dict[str, int]
    other_words: list[str]
    subjects: list[str]  # for each phrasing: its point, its ruling, its whole topic, or NOT_COVERED
    features: list[Features]

    @property
    def fingerprint(self) -> str:
        """A mark that changes with anything that the model would learn."""
        return sha256(repr(self).encode()).hexdigest()[:16]


def phrasings() -> dict[str, list[str]]:
    """The ways in which players put each point, each ruling, and each topic as a whole."""
    found = {topic: table["phrasings"] for topic, table in (_load("slips") | _load("rule_questions")).items()}
    for point in points().values():
        sentences = () if point.topic == THIS_GAME else point.says
        found[point.id] = [*point.asked, *(_NOT_WORDS.sub("", sentence.text) for sentence in sentences)]
    return found


def read_lessons() -> Lessons:
    covered = phrasings()
    not_covered = _load("not_covered")["phrasings"]
    counts = count_words(chain(*covered.values()))
    vocabulary = {word: counts[word] for word in sorted(counts) if word.title() not in PLAYERS}
    other_words = sorted(count_words(not_covered).keys() - counts.keys())
    reader = Reader(load_glossary(), vocabulary, other_words)

    subjects = []
    features = []
    for subject, texts in {**covered, NOT_COVERED: not_covered}.items():
        names = PLAYERS if topic_of(subject) == THIS_GAME else ()
        subjects += [subject] * len(texts)
        features += [features_of(text, reader, names) for text in texts]
    return Lessons(vocabulary, other_words, subjects, features)


def _load(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / f"{name}.toml").read_text(encoding="utf-8"))
