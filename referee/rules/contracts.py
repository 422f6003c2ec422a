"""Contracts: the melds that a player must lay down, and the ranks that a run can span."""

from dataclasses import dataclass, field
from functools import cache
from itertools import groupby
from typing import Literal

from referee.base.english import capital
from referee.cards.card import RANKS

Kind = Literal["set", "run", "colour", "suit"]
LETTERS: dict[str, Kind] = {"S": "set", "R": "run", "C": "colour", "F": "suit"}  # F is for flush
_LETTER_OF = {kind: letter for letter, kind in LETTERS.items()}
LONGEST_RUN = 14  # from the low ace to the high one


@dataclass(frozen=True, slots=True, order=True)
class Part:
    """One meld of a contract. With `or_more` it may be longer, whatever the rules say."""

    kind: Kind
    size: int
    or_more: bool = False

    def __str__(self) -> str:
        plus = "+" if self.or_more else ""
        return f"{_LETTER_OF[self.kind]}{self.size}{plus}"

    @property
    def ignores_rank(self) -> bool:
        """Whether it takes any cards of one colour or suit. Such a meld is the whole of its contract."""
        return self.kind in ("colour", "suit")

    def words(self, count: int = 1) -> str:
        """Say "set of 3", or for a count of two, "2 sets of 3"."""
        size = f"{self.size} or more" if self.or_more else str(self.size)
        if self.ignores_rank:
            return f"{size} cards of one {self.kind}"
        if count > 1:
            return f"{count} {self.kind}s of {size}"
        return f"{self.kind} of {size}"


# What a meld beyond the contract may be, where the rules allow one.
SHORTEST_EXTRA = 3
EXTRA_PARTS = (Part("set", SHORTEST_EXTRA, or_more=True), Part("run", SHORTEST_EXTRA, or_more=True))


@dataclass(frozen=True)
class Contract:
    """The melds to lay down, or else the table's own text, which is shown and scored but never checked."""

    parts: tuple[Part, ...]
    number: int = field(default=0, compare=False)  # its place in a rule set's list, from 1; or 0 if in none
    text: str = ""

    def __str__(self) -> str:
        return self.text or " ".join(map(str, self.parts))

    @property
    def words(self) -> str:
        """The contract as it reads on its own: "Set of 3 + run of 4"."""
        return capital(self.text or self.phrase)

    @property
    def phrase(self) -> str:
        """The contract as it reads inside a sentence. The table's own text loses only its full stop."""
        if self.text:
            return self.text.rstrip(". ") or self.text
        return " + ".join(part.words(len(list(same))) for part, same in groupby(self.parts))

    @property
    def size(self) -> int:
        """The fewest cards that make it."""
        return sum(part.size for part in self.parts)


# A contract in a rules file or in the store: "S3 R4+", or {"text": "All evens"}.
Written = str | dict[str, str]


def write_contract(contract: Contract) -> Written:
    if contract.text:
        return {"text": contract.text}
    return str(contract)


def load_contract(written: Written, number: int = 0) -> Contract:
    """The contract that `write_contract` wrote. Nothing is checked, so no later limit can refuse it."""
    if isinstance(written, dict):
        return Contract((), number, written["text"])
    return Contract(tuple(map(_load_part, written.split())), number)


def _load_part(word: str) -> Part:
    size = int(word[1:].removesuffix("+"))
    return Part(LETTERS[word[0]], size, or_more=word.endswith("+"))


@cache
def run_spans(ace: str, length: int) -> dict[int, tuple[str, ...]]:
    """The ranks of every run of this length, by the position where it starts.

    Position 0 is the low ace, 12 the king and 13 the high ace. Only a run that wraps goes on past that.
    """
    if ace == "wrap":
        starts = range(13 if length <= 13 else 0)
    else:
        lowest, highest = {"either": (0, 13), "high": (1, 13), "low": (0, 12)}[ace]
        last_start = highest - (length - 1)
        starts = range(lowest, last_start + 1)
    twice_round = RANKS * 2
    return {start: twice_round[start : start + length] for start in starts}
