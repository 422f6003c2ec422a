"""Ranking the topics for a question, with a model that learns from the phrasings on first use.

A text becomes features: its terms, its pairs of terms, and its mood, which is whether it asks about a rule or
tells of a slip. The model scores each topic from those. It also learns from questions that no topic covers,
as if they were one more topic, and if that one comes first then nothing is offered.
"""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import pairwise
from sys import intern

from referee.base.english import NUMBERS
from referee.questions.search.model import Features, Model
from referee.questions.search.words import Reader, load_glossary, load_not_covered, load_phrasings

NOT_COVERED = ""  # the label of the questions that no topic covers
MOST_TOPICS = 3
LEAST_SCORE = 0.05
LEAST_SCORE_IF_VAGUE = 0.2  # for a question with none of the GAME_TERMS
FAR_BEHIND = 0.4  # a topic that scores this much less than the best is not offered

# How much each kind of feature counts, beside 1 for a main term.
SMALL_SIZE = 0.6
PAIR_SIZE = 0.5
NEAR_SIZE = 0.45
MOOD_SIZE = 0.8
REACH = 5  # main terms fewer than this many places apart are near

# These two match terms, which are glossary keys or else stems. Any term that is not small is a main term.
GAME_TERMS = re.compile(
    r"card|hand|stock|pil|draw|discard|deal|dealer|misdeal|redeal|turn|outofturn|set|run|meld|contract|round"
    r"|godown|layoff|lay|goout|wild|deuce|ace|court|ranks|suit|buy|points|scor|count|miscount|play|player"
    r"|undo|faceup|toomany|short|slow|advice|leave|join|tie|advance"
)
SMALL_TERMS = re.compile(r"i|my|is|do|to|of|and|in|on|for|if|but|or|at|as|with|card|what|can|ther|they|\?")

# The 5 of "round 5" is not a card, and the topic is the same whichever round it is.
# Phase 10 is the name of a game.
NUMBERED_CONTRACT = re.compile(
    rf"\b(?!phase (?:10|ten)\b)(?:contract|phase|round|level|((?:in|on|for|of|is) )hand)"
    rf" (?:\d+|{'|'.join(NUMBERS)})\b(?! (cards?|times)\b)"
)

OPENS_A_QUESTION = re.compile(r"(can|could|may|must|do|does|is|are|am|how|what|whats|when|which|should)\b")
SUPPOSES_A_SLIP = re.compile("what (if|happens)")
PAST_TENSE = re.compile(
    r"\b(\w{2,}[^e ]ed|drew|took|threw|went|laid|dealt|gave|saw|found|forgot|fell|bought|did|didnt|was|wasnt"
    r"|hasnt|hadnt|never|said|wrote|had)\b(?<!allowed)(?<!supposed)"
)
ASKING_WORD = re.compile(r"\b(can|do|does|how|ok|allowed)\b")


def topics_for(question: str, names: Iterable[str] = ()) -> list[str]:
    """At most three topic ids, best first, or none if nothing covers the question.

    `names` are the players at the table, so that a Jack or a May is read as a person.
    """
    return trained_ranker().topics_for(question, names)


@cache
def trained_ranker() -> "Ranker":
    """The one ranker. Training takes a second or two, so it waits for the first question."""
    return Ranker(load_phrasings())


class Ranker:
    """Learns the topics from their phrasings, and then ranks them for any question."""

    def __init__(self, phrasings: Mapping[str, list[str]]) -> None:
        not_covered = load_not_covered()
        self.reader = Reader(load_glossary(), phrasings, not_covered)
        examples = []
        for topic, texts in {**phrasings, NOT_COVERED: not_covered}.items():
            examples += [(topic, self._features(text)) for text in texts]
        self.model = Model(examples)

    def topics_for(self, question: str, names: Iterable[str] = ()) -> list[str]:
        features = self._features(question, names)
        scores = self.model.scores(features)
        ranked = sorted(scores, key=lambda topic: -scores[topic])
        best_score = scores[ranked[0]]

        is_about_the_game = any(GAME_TERMS.fullmatch(feature) for feature in features)
        least_score = LEAST_SCORE if is_about_the_game else LEAST_SCORE_IF_VAGUE
        if ranked[0] == NOT_COVERED or best_score < least_score:
            return []
        ranked.remove(NOT_COVERED)
        close = [topic for topic in ranked if scores[topic] > best_score - FAR_BEHIND]
        return close[:MOST_TOPICS]

    def _features(self, text: str, names: Iterable[str] = ()) -> Features:
        """The text's terms, its mood, its neighbouring pairs of terms, and its main terms that are near."""
        sentence = " ".join(self.reader.words(text, names))
        sentence = NUMBERED_CONTRACT.sub(r"\1contract nth", sentence)
        terms = [term for term in self.reader.terms(sentence.split()) if term != "name"]
        if not terms:
            return {}
        main_terms = [term for term in terms if not SMALL_TERMS.fullmatch(term)]
        mood = _mood(sentence)

        features = dict.fromkeys(terms, SMALL_SIZE) | dict.fromkeys(main_terms, 1.0)
        features[f"({mood})"] = MOOD_SIZE
        for first, second in pairwise(terms):
            # What was not done is often all that tells two slips apart.
            features[f"{first} {second}"] = 1.0 if first == "didnt" else PAIR_SIZE
        for place, term in enumerate(main_terms):
            features[f"({mood}) {term}"] = PAIR_SIZE
            for other in main_terms[place + 1 : place + REACH]:
                features["+".join(sorted([term, other]))] = NEAR_SIZE
        # Thousands of texts share these keys, so one copy of each saves memory.
        return {intern(key): size for key, size in features.items()}


def _mood(sentence: str) -> str:
    """Whether the sentence asks about a rule, tells what happened, or is too bare to say."""
    if OPENS_A_QUESTION.match(sentence) and not SUPPOSES_A_SLIP.match(sentence):
        return "asks"
    if PAST_TENSE.search(sentence):
        return "tells"
    if ASKING_WORD.search(sentence):
        return "asks"
    return "bare"
