"""Answers about the rules: a point, followed by the rest of its topic."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from referee.laws.book import Passage, Source
from referee.questions.match import Match, match_from_passages
from referee.questions.own_rules import match_for_note, notes_on, notes_settling, reach_of
from referee.questions.points import Point, examples_of, say, topics
from referee.rules.contracts import Contract
from referee.rules.rule_set import Rules


def match_for_point(
    point: Point, rules: Rules, contract: Contract | None, likeness: Mapping[str, float]
) -> Match:
    """The point, or the table's note in its place. The topic's other points follow, likeliest first."""
    notes = notes_settling(point.id, rules)
    if notes:
        return match_for_note(notes[0])

    topic = topics()[point.topic]
    others = sorted(_untouched(point.topic, rules), key=lambda other: -likeness.get(other.id, 0))
    own = tuple(say(point, rules, contract))
    rest = tuple(
        Passage(Source.HOUSE, f"“{note.title}”: {note.text}") for note in notes_on(point.topic, rules)
    )
    rest += tuple(passage for passage in passages_of(others, rules, contract) if passage not in own)
    # The checker knows nothing of notes, so its examples could contradict one.
    examples = () if notes_on(point.topic, rules) else examples_of(point, rules, contract)
    match = match_from_passages(point.topic, topic.title, own + rest)
    return replace(match, passages=own, rest=rest, point=point.id, examples=examples)


def match_for_topic(topic: str, rules: Rules, contract: Contract | None = None) -> Match:
    """The whole of a topic, without the points that the table's notes may contradict."""
    standing = _untouched(topic, rules)
    match = match_from_passages(topic, topics()[topic].title, passages_of(standing, rules, contract))
    if notes_on(topic, rules):
        return match
    examples = [one for point in standing for one in examples_of(point, rules, contract)]
    return replace(match, examples=tuple(dict.fromkeys(examples)))


def _untouched(topic: str, rules: Rules) -> list[Point]:
    """The topic's points, less those that a note is plainly about, or nearly so."""
    reaches = [reach for reach in map(reach_of, rules.notes) if reach.settles]
    return [point for point in topics()[topic].points if not any(point.id in one.touches for one in reaches)]


def passages_of(points: Iterable[Point], rules: Rules, contract: Contract | None = None) -> list[Passage]:
    """What the points say, each thing once, without those that the table's notes have settled."""
    standing = [point for point in points if not notes_settling(point.id, rules)]
    return list(dict.fromkeys(passage for point in standing for passage in say(point, rules, contract)))
