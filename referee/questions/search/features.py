"""What the model sees of a text: its terms, its pairs of terms, its plain words, and its mood.

The mood is whether it asks about a rule or tells of a slip.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from referee.base.english import NUMBERS, ORDINALS
from referee.questions.search.model import Features
from referee.questions.search.words import SOMEONE, Reader, stem

# How much each kind of feature counts, beside 1 for a main term.
SMALL_SIZE = 0.6
PAIR_SIZE = 0.5
NEAR_SIZE = 0.45
MOOD_SIZE = 0.8
WORD_SIZE = 0.5
STRANGE_SIZE = 3  # for a text in which every word is strange
REACH = 5  # main terms fewer than this many places apart are near

# Terms are glossary keys or else stems. Any term that is not small is a main term.
SMALL_TERMS = re.compile(r"i|my|is|do|to|of|and|in|on|for|if|but|or|at|as|with|card|what|can|ther|they|\?")

# The 5 of "round 5" is not a card, and the topic is the same whichever round it is.
# Phase 10 is the name of a game.
NUMBERED_CONTRACT = re.compile(
    rf"\b(?!phase (?:10|ten)\b)(?:contract|phase|round|level|((?:in|on|for|of|is) )hand)"
    rf" (?:\d+|{'|'.join(NUMBERS)})\b(?! (cards?|times)\b)"
    rf"|\b(?:{'|'.join(ORDINALS[2:])}) (?:contract|phase|round|level|hand|one)\b"
)

OPENS_A_QUESTION = re.compile(r"(can|could|may|must|do|does|is|are|am|how|what|whats|when|which|should)\b")
SUPPOSES_A_SLIP = re.compile("what (if|happens)")
PAST_TENSE = re.compile(
    r"\b(\w{2,}[^e ]ed|drew|took|threw|went|laid|dealt|gave|saw|found|forgot|fell|bought|did|didnt|was|wasnt"
    r"|hasnt|hadnt|never|said|wrote|had)\b(?<!allowed)(?<!supposed)"
)
ASKING_WORD = re.compile(r"\b(can|do|does|how|ok|allowed)\b")


def features_of(text: str, reader: Reader, names: Sequence[str] = ()) -> Features:
    """`names` are the players at the table, so that a Jack or a May is read as a person."""
    sentence = NUMBERED_CONTRACT.sub(r"\1contract nth", " ".join(reader.words(text, names)))
    words = sentence.split()
    terms = [term for term in reader.terms(words) if term != "name"]
    if not terms:
        return {}
    main_terms = [term for term in terms if not SMALL_TERMS.fullmatch(term)]
    mood = _mood(sentence)

    # The glossary lumps ranks and numbers together, so the words themselves count too.
    features = {f"={stem(word)}": WORD_SIZE for word in words if not reader.is_a_person(word)}
    features |= dict.fromkeys(terms, SMALL_SIZE) | dict.fromkeys(main_terms, 1.0)
    features[f"({mood})"] = MOOD_SIZE
    if any(map(reader.is_a_person, words)):
        features["(someone)"] = SMALL_SIZE
    for first, second in pairwise(terms):
        # What was not done is often all that tells two slips apart.
        features[f"{first} {second}"] = 1.0 if first == "didnt" else PAIR_SIZE
    for place, term in enumerate(main_terms):
        features[f"({mood}) {term}"] = PAIR_SIZE
        for other in main_terms[place + 1 : place + REACH]:
            features["+".join(sorted([term, other]))] = NEAR_SIZE

    # One strange word is likely to be a name. Several suggest another subject, or another language.
    strange = sum(word == SOMEONE or not reader.is_known(word) for word in words)
    if strange > 1:
        features["(strange)"] = STRANGE_SIZE * (strange - 1) / len(words)
    return features


def _mood(sentence: str) -> str:
    """Whether the sentence asks about a rule, tells what happened, or is too bare to say."""
    if OPENS_A_QUESTION.match(sentence) and not SUPPOSES_A_SLIP.match(sentence):
        return "asks"
    if PAST_TENSE.search(sentence):
        return "tells"
    if ASKING_WORD.search(sentence):
        return "asks"
    return "bare"
