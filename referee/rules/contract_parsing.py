"""Read a contract as families write it.

The text is read from the left, a phrase at a time. Each phrase gives one or more melds of a kind, and the
first pattern in `_PHRASES` that matches is taken. Text that no pattern matches is never guessed at.
"""

import re
import unicodedata

from referee.base.cleaning import caseless
from referee.base.english import NUMBERS, quoted
from referee.base.errors import RefereeError
from referee.base.limits import MAX_MELDS
from referee.rules.contracts import LETTERS, LONGEST_RUN, Contract, Kind, Part

_LONGEST_TEXT = 200
_STRAIGHT_FLUSH = "straight flush"

# Each noun, with its kind and the size that it has if none is given.
_NOUNS: dict[str, tuple[Kind, int]] = {
    **dict.fromkeys(("set", "book", "group", "trio", "triple", "triplet"), ("set", 3)),
    **dict.fromkeys(("run", "sequence", "straight"), ("run", 4)),
    "pair": ("set", 2),
    "flush": ("suit", 5),
    _STRAIGHT_FLUSH: ("run", 5),
}
# What the cards may all be of, and the kind of meld that this makes them.
_ALIKE: dict[str, Kind] = {"kind": "set", "colour": "colour", "color": "colour", "suit": "suit"}

# Words are tried in reverse order, so that "fourteen" comes before "four", and "triplet" before "triple".
_NUMBER = r"\d{1,3}|" + "|".join(reversed(NUMBERS[1:]))
_NOUN = rf"(?P<noun>{'|'.join(sorted(_NOUNS, reverse=True))})(?:e?s)?"
# A number in front is a count of melds only if the phrase cannot be read without one: not in "3 of a kind".
_COUNT = rf"(?:(?P<count>{_NUMBER}|an?)(?!\d) ?[x×]? ?)??"
_JOINER = r"[+,/&;.]|and|plus|with"
# A plus means "or more" unless the next meld follows it, as in "set of 3 + run of 4".
_OR_MORE = rf" or (?:more|longer)| ?(?:\+|plus)(?= ?(?:$|{_JOINER}|cards?\b|(?:of|in|all)\b))"
_SIZE = rf"(?P<at_least>at least )?(?P<size>{_NUMBER})(?P<more>{_OR_MORE})?"
_END = rf"(?!\d)(?P<more_after>{_OR_MORE})?(?: ?(?:{_JOINER}))* ?"
_PHRASES = [
    re.compile(_COUNT + phrase + _END)
    for phrase in (
        # "set of 3", "runs of four or more cards"
        rf"{_NOUN} of {_SIZE}(?: cards)?(?: of a kind| in a row)?",
        # "s3", "r4+". In "s3+r4" the plus only joins the two.
        r"(?P<letter>[srcf])(?P<size>\d{1,3})(?P<more>\+(?![sr]))?",
        # "3 of a kind", "7 cards of one colour"
        rf"{_SIZE}(?: cards)? (?:all )?(?:of|in) (?:one|1|a|the same) (?P<alike>kind|colou?r|suit)s?",
        # "4 card run"
        rf"{_SIZE} cards? {_NOUN}",
        # "book"
        rf"{_NOUN}\b",
    )
]


def parse_contract(text: str, suited_runs: bool = False) -> Contract:
    """Read "S3 R4", or the same in words: "set of 3 + run of 4", "one book and one sequence".

    A straight flush is a run, and is refused unless the caller says that runs are suited.
    """
    parts, rest = _read_parts(text)
    if len(parts) > MAX_MELDS:
        raise RefereeError(f"A contract can have {MAX_MELDS} melds at most, not {len(parts)}.")
    if rest or not parts or len(text) > _LONGEST_TEXT:
        raise RefereeError(f"{quoted(text)} is not a contract. Write it like “2 sets of 3 + run of 4”.")
    if len(parts) > 1 and any(part.ignores_rank for part in parts):
        raise RefereeError("Cards of one colour or one suit must be the whole of their contract.")
    if names_straight_flush(text) and not suited_runs:
        raise RefereeError(
            "A straight flush is a run in one suit, so it needs rules with suited_runs = true."
        )
    return Contract(tuple(parts))


def names_straight_flush(text: str) -> bool:
    return _STRAIGHT_FLUSH in _tidy(text)


def unread_end(text: str) -> str:
    """The words that are not understood, in text that begins as a contract. Otherwise it is empty."""
    try:
        parts, rest = _read_parts(text)
    except RefereeError:
        return ""
    if not parts:
        return ""
    return rest.strip(" -‐–—:.")


def _read_parts(text: str) -> tuple[list[Part], str]:
    """The melds that the text begins with, and the rest of it."""
    tidy = _tidy(text)
    rest = "".join(unicodedata.normalize("NFD", letter)[0] for letter in tidy)  # "tríos" is "trios"
    parts: list[Part] = []
    while phrase := _first_phrase(rest):
        count = _number(phrase["count"] or "one")
        parts += [_part(phrase.groupdict(""))] * count
        rest = rest[phrase.end() :]
    return parts, tidy[len(tidy) - len(rest) :]


def _tidy(text: str) -> str:
    """The text in lower case, with no hyphens between its words, as in "4-card run"."""
    composed = unicodedata.normalize("NFC", caseless(text[:_LONGEST_TEXT]))
    return re.sub(r"(?<=\w) ?[-‐–—] ?(?=\w)", " ", composed)


def _first_phrase(text: str) -> re.Match[str] | None:
    for pattern in _PHRASES:
        if phrase := pattern.match(text):
            return phrase
    return None


def _part(words: dict[str, str]) -> Part:
    """The meld that one phrase describes, from the named groups of its pattern."""
    size = 0
    if "noun" in words:
        kind, size = _NOUNS[words["noun"]]
    elif "alike" in words:
        kind = _ALIKE[words["alike"]]
    else:
        kind = LETTERS[words["letter"].upper()]
    if "size" in words:
        size = _number(words["size"])
    if size < 2:
        raise RefereeError(f"A {kind} of {size} is impossible: a meld has at least 2 cards.")
    if kind == "run" and size > LONGEST_RUN:
        raise RefereeError(f"A run of {size} is impossible: the longest run has {LONGEST_RUN} cards.")
    return Part(kind, size, or_more=any(words.get(group) for group in ("at_least", "more", "more_after")))


def _number(word: str) -> int:
    if word.isdigit():
        return int(word)
    if word in ("a", "an"):
        return 1
    return NUMBERS.index(word)
