"""What a question is answered with."""

from dataclasses import dataclass, field

from referee.laws.book import Passage
from referee.rules.additions import Note
from referee.rules.contracts import Contract
from referee.wording.of_cards import Example


@dataclass(frozen=True)
class Match:
    """An answer, a ruling to walk through, or one of the table's own rules.

    Only `topic`, `title` and `text` are public. The rest is for the screens.
    """

    topic: str
    title: str
    text: str = ""  # empty for a ruling, which has questions of its own
    passages: tuple[Passage, ...] = field(default=(), repr=False)
    examples: tuple[Example, ...] = field(default=(), repr=False)
    contract: Contract | None = field(default=None, repr=False)
    player: int | None = field(default=None, repr=False)  # whom a ruling is about
    note: Note | None = field(default=None, repr=False)  # if it is one of the table's own rules


def match_from_passages(
    topic: str, title: str, passages: tuple[Passage, ...], examples: tuple[Example, ...] = ()
) -> Match:
    """A match whose text is its passages, one after another."""
    text = " ".join(passage.text for passage in passages)
    return Match(topic, title, text, passages, examples)
