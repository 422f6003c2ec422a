"""What the table has added to the game, as matches: its notes and its extras."""

from collections.abc import Sequence

from referee.laws.book import Passage, Source
from referee.questions.match import Match, match_from_passages
from referee.questions.mentions import without_contract_numbers
from referee.questions.search.own_words import OwnText, find_own_texts
from referee.rules.additions import Note
from referee.rules.rule_set import Rules
from referee.wording.of_rules import extra_words

NO_TOPIC = "note"  # the topic of the match for a note that settles none
_SCORING_TOPICS = ("points", "go-out")


def match_for_note(note: Note) -> Match:
    return Match(note.topic or NO_TOPIC, note.title, note.text, note=note)


def notes_on(topic: str, rules: Rules) -> list[Note]:
    """The notes that settle a topic, newest first."""
    return [note for note in reversed(rules.notes) if note.topic == topic]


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

    found = []
    for place in find_own_texts(question, [OwnText(extra.name) for extra in rules.extras], topic):
        extra = rules.extras[place]
        passage = Passage(Source.HOUSE, extra_words(extra))
        found.append(match_from_passages("points", extra.name, (passage,)))
    return found
