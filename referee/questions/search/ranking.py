"""Ranking the points and rulings that a question may be asking for.

The model scores every topic and every point. It has also learnt questions that nothing covers, as if they
were one more topic, and if that one comes first then nothing is offered.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from referee.questions.points import THIS_GAME, topic_of
from referee.questions.search.features import features_of
from referee.questions.search.model import load_model
from referee.questions.search.words import Reader, load_glossary
from referee.rules.additions import RULINGS

NOT_COVERED = "(not covered)"

# A point's likeness to a question is mostly its own score, and partly its topic's.
POINT_SHARE = 0.73
TOPIC_SHARE = 0.27
RULING_SHARE = 1.1  # a ruling is a topic with no points
GAME_SWING = 0.08  # a fact of the game in play gains this in a game, and loses it outside one

LEAST_LIKENESS = 0.22
FAR_BEHIND = 0.3  # a lead that is this much less like the question than the best is not offered


@dataclass(frozen=True)
class Found:
    leads: tuple[str, ...]  # the ids of points and rulings, best first; none if nothing covers the question
    likeness: Mapping[str, float]  # for every point and ruling: about 1 if it fits, and about 0 if not


def search(question: str, names: Sequence[str] = (), is_in_a_game: bool = False) -> Found:
    """`names` are the players at the table, so that a Jack or a May is read as a person."""
    features = features_of(question, _reader(), names)
    scores = load_model().scores(features)

    likeness = {ruling: RULING_SHARE * scores[ruling] for ruling in RULINGS}
    for point in (label for label in scores if label != topic_of(label)):
        likeness[point] = POINT_SHARE * scores[point] + TOPIC_SHARE * scores[topic_of(point)]
        if topic_of(point) == THIS_GAME:
            likeness[point] += GAME_SWING if is_in_a_game else -GAME_SWING

    best = max(likeness.values())
    if not features or best < scores[NOT_COVERED]:
        return Found((), likeness)
    least = max(LEAST_LIKENESS, best - FAR_BEHIND)
    leads = [lead for lead in likeness if likeness[lead] >= least]
    return Found(tuple(sorted(leads, key=lambda lead: -likeness[lead])), likeness)


@cache
def _reader() -> Reader:
    return Reader(load_glossary(), load_model().vocabulary, load_model().other_words)
