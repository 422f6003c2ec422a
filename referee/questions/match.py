"""What a question is answered with."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from referee.laws.book import Passage
from referee.rules.additions import Note
from referee.rules.contracts import Contract
from referee.wording.of_cards import Example


@dataclass(frozen=True)
class Match:
    """An answer, a ruling to walk through, or one of the table's own rules.

    Only `topic`, `title` and `text` are public. The first sentence of the text is the answer, and the rest
    explains. The other fields are for the screens.
    """

    topic: str
    title: str
    text: str = ""  # empty for a ruling, which has questions of its own
    passages: tuple[Passage, ...] = field(default=(), repr=False)  # the answer, if it has sources
    rest: tuple[Passage, ...] = field(default=(), repr=False)  # the other points of the topic
    point: str = field(default="", repr=False)  # the id of the point that leads
    examples: tuple[Example, ...] = field(default=(), repr=False)
    contract: Contract | None = field(default=None, repr=False)  # to be drawn
    player: int | None = field(default=None, repr=False)  # whom a ruling is about
    is_legal: bool | None = field(default=None, repr=False)  # for a certain verdict on some cards
    note: Note | None = field(default=None, repr=False)  # if it is one of the table's own rules

    @property
    def answer(self) -> str:
        return self.passages[0].text if self.passages else re.split(r"(?<=\.) (?=[A-Z0-9])", self.text)[0]

    @property
    def explanation(self) -> str:
        return self.text.removeprefix(self.answer).strip()


def match_from_passages(topic: str, title: str, passages: Sequence[Passage]) -> Match:
    """A match whose text is its passages, one after another."""
    return Match(topic, title, " ".join(passage.text for passage in passages), tuple(passages))
