"""Ranking the topics for a question, with a model that learns from the phrasings on first use."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from itertools import pairwise
from sys import intern
from typing import Any

from referee.base.english import NUMBERS
from referee.questions.search.model import Features, Model
from referee.questions.search.words import Reader

NOT_COVERED = ""
MOST_TOPICS = 3
LEAST_SCORE = 0.05
LEAST_SCORE_IF_VAGUE = 0.2  # for a question with none of the GAME_TERMS
FAR_BEHIND = 0.4

# How much each kind of feature counts, beside 1 for a main term.
SMALL_SIZE = 0.6
PAIR_SIZE = 0.5
NEAR_SIZE = 0.45
MOOD_SIZE = 0.8
REACH = 5  # main terms fewer than this many places apart are near

# These two match terms: glossary keys, or else stems.
GAME_TERMS = re.compile(
    r"card|hand|stock|pil|draw|discard|deal|dealer|misdeal|redeal|turn|outofturn|set|run|meld|contract|round"
    r"|godown|layoff|lay|goout|wild|deuce|ace|court|ranks|suit|buy|points|scor|count|miscount|play|player"
    r"|undo|faceup|toomany|short|slow|advice|leave|join|tie|advance"
)
SMALL_TERMS = re.compile(r"i|my|is|do|to|of|and|in|on|for|if|but|or|at|as|with|card|what|can|ther|they|\?")

# The 5 of "round 5" is not a card, and the topic is the same whichever round it is.
# Phase 10 is the name of a game.
NUMBERED = re.compile(
    rf"\b(?!phase (?:10|ten)\b)(?:contract|phase|round|level|((?:in|on|for|of|is) )hand)"
    rf" (?:\d+|{'|'.join(NUMBERS)})\b(?! (cards?|times)\b)"
)

ASKS_A_RULE = re.compile(r"^(can|could|may|must|do|does|is|are|am|how|what|whats|when|which|should)\b")
TELLS_A_SLIP = re.compile(
    r"\b(\w{2,}[^e ]ed|drew|took|threw|went|laid|dealt|gave|saw|found|forgot|fell|bought|did|didnt|was|wasnt"
    r"|hasnt|hadnt|never|said|wrote|had)\b(?<!allowed)(?<!supposed)"
)


class Finder:
    def __init__(self, phrasings: Mapping[str, list[str]]) -> None:
        others = shipped("not_covered")["phrasings"]
        self.reader = Reader(
            shipped("glossary"), [text for each in phrasings.values() for text in each], others
        )
        examples = {**phrasings, NOT_COVERED: others}
        self.model = Model([(topic, self._features(text)) for topic in examples for text in examples[topic]])

    def topics_for(self, question: str, names: Iterable[str] = ()) -> list[str]:
        features = self._features(question, names)
        scores = self.model.scores(features)
        least = LEAST_SCORE if any(map(GAME_TERMS.fullmatch, features)) else LEAST_SCORE_IF_VAGUE
        ranked = sorted(scores, key=lambda topic: -scores[topic])
        best = scores[ranked[0]]
        if ranked[0] == NOT_COVERED or best < least:
            return []
        close = [topic for topic in ranked if topic != NOT_COVERED and scores[topic] > best - FAR_BEHIND]
        return close[:MOST_TOPICS]

    def _features(self, text: str, names: Iterable[str] = ()) -> Features:
        """The terms, their pairs, and whether the text asks about a rule or tells of a slip."""
        words = NUMBERED.sub(r"\1contract nth", " ".join(self.reader.words(text, names))).split()
        terms = [term for term in self.reader.terms(words) if term != "name"]
        if not terms:
            return {}
        main = [term for term in terms if not SMALL_TERMS.fullmatch(term)]
        mood = _mood(" ".join(words))
        features = dict.fromkeys(terms, SMALL_SIZE) | dict.fromkeys(main, 1.0)
        features[f"({mood})"] = MOOD_SIZE
        for first, second in pairwise(terms):
            # What was not done is often all that tells two slips apart.
            features[f"{first} {second}"] = 1.0 if first == "didnt" else PAIR_SIZE
        for place, term in enumerate(main):
            features[f"({mood}) {term}"] = PAIR_SIZE
            for other in main[place + 1 : place + REACH]:
                features["+".join(sorted([term, other]))] = NEAR_SIZE
        return {intern(key): size for key, size in features.items()}  # thousands of texts share these


def _mood(text: str) -> str:
    """Whether the text asks about a rule, tells what happened, or is too bare to say."""
    if ASKS_A_RULE.search(text) and not re.match("what (if|happens)", text):
        return "asks"
    if TELLS_A_SLIP.search(text):
        return "tells"
    return "asks" if re.search(r"\b(can|do|does|how|ok|allowed)\b", text) else "bare"


def shipped(name: str) -> dict[str, Any]:
    return tomllib.loads((files(__package__) / f"{name}.toml").read_text(encoding="utf-8"))


def shipped_phrasings() -> dict[str, list[str]]:
    tables = shipped("slips") | shipped("rule_questions")
    return {topic: table["phrasings"] for topic, table in tables.items()}


@cache
def _finder() -> Finder:
    return Finder(shipped_phrasings())


def topics_for(question: str, names: Iterable[str] = ()) -> list[str]:
    """At most three topic ids, best first, or none if nothing covers the question.

    `names` are the players at the table, so that a Jack or a May is read as a person.
    """
    return _finder().topics_for(question, names)
