"""What the table has added to the game, as matches: its notes and its extras."""

from collections.abc import Sequence

from referee.laws.book import Passage, Source
from referee.questions.match import Match
from referee.questions.mentions import without_contracts
from referee.questions.search.own_words import Written, asked_about
from referee.rules.additions import Note
from referee.rules.rule_set import Rules
from referee.wording.of_rules import extra_words

NO_TOPIC = "note"
_OF_SCORING = ("", "points", "go-out")


def match_of(note: Note) -> Match:
    return Match(note.topic or NO_TOPIC, note.title, note.text, note=note)


def notes_on(topic: str, rules: Rules) -> list[Note]:
    """Newest first."""
    return [note for note in reversed(rules.notes) if note.topic == topic]


def notes_about(question: str, rules: Rules, topic: str, names: Sequence[str] = ()) -> list[Note]:
    """By their own words, best first. `topic` is the one that the question would otherwise get."""
    notes = rules.notes[::-1]
    written = [Written(note.title, note.text, note.topic) for note in notes]
    return [notes[at] for at in asked_about(question, written, topic, names)]


def of_extras(question: str, rules: Rules, topic: str) -> list[Match]:
    if topic not in _OF_SCORING:  # "round 2" alone does not ask for "Out in round 2"
        question = without_contracts(question)
    named = asked_about(question, [Written(extra.name) for extra in rules.extras], topic)
    return [
        Match("points", extra.name, extra_words(extra), (Passage(Source.HOUSE, extra_words(extra)),))
        for extra in (rules.extras[at] for at in named)
    ]
