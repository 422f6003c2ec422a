"""What the table has added to the game, as matches: its notes and its extras.

A note is stored with at most a topic. Which points or rulings it settles is worked out from its words.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from referee.base.cleaning import caseless
from referee.laws.book import SITUATIONS, Passage, Source
from referee.questions.match import Match, match_from_passages
from referee.questions.mentions import without_contract_numbers
from referee.questions.points import THIS_GAME, points, topic_of, topics
from referee.questions.search import search
from referee.questions.search.own_words import OwnText, find_own_texts
from referee.rules.additions import Extra, Note
from referee.rules.rule_set import Rules
from referee.wording.of_rules import extra_words

NO_TOPIC = "note"  # the topic of the match for a note that settles none
_SCORING_TOPICS = ("points", "go-out")

# How like a point a note must be to settle it: when it names the point's topic, and when it names none.
_LIKENESS_IN_ITS_TOPIC = 0.3
_LIKENESS_ANYWHERE = 0.45
# The share of a note's best likeness that another point needs, to be settled too, or to be touched on.
_SHARE_TO_SETTLE = 0.9
_SHARE_TO_TOUCH = 0.65


class Reach(NamedTuple):
    """The ids of the points and rulings that a note has to do with."""

    settles: frozenset[str]  # it takes the place of these
    touches: frozenset[str]  # it comes before these, which include those that it settles


def match_for_note(note: Note) -> Match:
    return Match(note.topic or NO_TOPIC, note.title, note.text, note=note)


@lru_cache(maxsize=256)
def reach_of(note: Note) -> Reach:
    if note.topic in SITUATIONS:
        return Reach(frozenset(), frozenset([note.topic]))
    by_title = _likeness(note.title, note.topic)
    by_all = _likeness(f"{note.title}. {note.text}", note.topic)
    # A title such as "Jokers" or "Winner" says too little to settle anything, unless the text bears it out.
    borne_out = {id_: max(alike, (alike + by_title.get(id_, 0)) / 2) for id_, alike in by_all.items()}

    least = _LIKENESS_IN_ITS_TOPIC if note.topic else _LIKENESS_ANYWHERE
    settles = _likeliest(borne_out, least, _SHARE_TO_SETTLE)
    touches = _likeliest(borne_out, least, _SHARE_TO_TOUCH) or _likeliest(by_title, least, _SHARE_TO_TOUCH)
    if note.topic and not touches:
        touches = frozenset(point.id for point in topics()[note.topic].points)
    return Reach(settles, touches)


def _likeness(text: str, topic: str) -> dict[str, float]:
    """How like the text each point of the topic is or, with no topic, each of its leads."""
    found = search(text)
    if topic:
        return {id_: alike for id_, alike in found.likeness.items() if topic_of(id_) == topic}
    return {id_: found.likeness[id_] for id_ in found.leads if topic_of(id_) != THIS_GAME}


def _likeliest(likeness: dict[str, float], least: float, share: float) -> frozenset[str]:
    best = max(likeness.values(), default=0)
    if best < least:
        return frozenset()
    return frozenset(id_ for id_, alike in likeness.items() if alike >= share * best)


def is_plainly_about(title: str, topic: str) -> bool:
    """Would a note with this title find its own way to the topic?"""
    return topic in map(topic_of, reach_of(Note(title, "")).touches)


def notes_settling(point: str, rules: Rules) -> list[Note]:
    """The notes that take the place of a point, newest first."""
    return [note for note in reversed(rules.notes) if point in reach_of(note).settles]


def notes_touching(lead: str, rules: Rules) -> list[Note]:
    """The notes that bear on a point or a ruling, newest first."""
    return [note for note in reversed(rules.notes) if lead in reach_of(note).touches]


def notes_on(topic: str, rules: Rules) -> list[Note]:
    """The notes that bear on anything in a topic, newest first."""
    return [note for note in reversed(rules.notes) if topic in map(topic_of, reach_of(note).touches)]


def notes_beside(topic_ids: Sequence[str], rules: Rules) -> list[Note]:
    """The notes to show beside a verdict or a ruling on these topics, each once.

    A ruling also gets the notes on the points that it enforces.
    """
    if not rules.notes:
        return []
    found = [note for topic in topic_ids for note in notes_on(topic, rules)]
    for point in points().values():
        if not point.rulings.isdisjoint(topic_ids):
            found += notes_touching(point.id, rules)
    return list(dict.fromkeys(found))


def notes_before(match: Match, rules: Rules) -> list[Note]:
    """The notes that go ahead of a match. One on some other point of its topic does not."""
    if match.note:
        return []
    return notes_touching(match.point, rules) if match.point else notes_on(match.topic, rules)


def notes_about(question: str, rules: Rules, topic: str | None, names: Sequence[str] = ()) -> list[Note]:
    """The notes whose words the question uses, best first, and among equals the newest.

    `topic` is the one that the question would otherwise get, and `names` are the players'.
    """
    notes = list(reversed(rules.notes))
    texts = [OwnText(note.title, note.text, note.topic) for note in notes]
    return [notes[place] for place in find_own_texts(question, texts, topic, names)]


def matches_for_extras(question: str, rules: Rules, topic: str | None) -> list[Match]:
    """A match for each extra that the question names, best first."""
    if topic and topic not in _SCORING_TOPICS:
        # A question about wilds "in round 2" does not ask for an extra called "Out in round 2".
        question = without_contract_numbers(question)

    extras = [extra for extra in rules.extras if _asks_worth_of(extra, question)]
    if not extras:
        places = find_own_texts(question, [_text_of(extra, question) for extra in rules.extras], topic)
        extras = [rules.extras[place] for place in places]
    return [
        match_from_passages("points", extra.name, [Passage(Source.HOUSE, extra_words(extra))])
        for extra in extras
    ]


def _asks_worth_of(extra: Extra, question: str) -> bool:
    """This finds an extra even if its name is one of the game's own words, such as "Peeking"."""
    name = re.escape(caseless(extra.name))
    asking = rf"\b(penalty|bonus) for {name}\W*$|\b(does|is|the) {name} (cost|worth|penalty|bonus)\b"
    return re.search(asking, caseless(question)) is not None


def _text_of(extra: Extra, question: str) -> OwnText:
    """What an extra does counts only once it is named, or each question about points would find them all."""
    is_named = re.search(rf"\b{re.escape(caseless(extra.name))}\b", caseless(question))
    return OwnText(extra.name, extra_words(extra) if is_named else "")
