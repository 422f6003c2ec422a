"""Read a contract as families write it."""

import re
from contextlib import suppress

from referee.base.cleaning import caseless
from referee.base.english import NUMBERS, quoted
from referee.base.errors import RefereeError
from referee.base.limits import MAX_MELDS
from referee.rules.contracts import LETTERS, LONGEST_RUN, Contract, Kind, Part

# Each noun, with its kind and the size that it has if none is given.
_NOUNS: dict[str, tuple[Kind, int]] = {
    **dict.fromkeys(("set", "book", "group", "trio", "triple", "triplet"), ("set", 3)),
    **dict.fromkeys(("run", "sequence", "straight"), ("run", 4)),
    "pair": ("set", 2),
    "flush": ("suit", 5),
}
_NUMBER = r"\d{1,3}|" + "|".join(NUMBERS[:0:-1])
_COUNT = rf"(?:(?P<count>{_NUMBER}|an?)(?!\d) ?[x×]? ?)??"
_SIZE = rf"(?P<size>{_NUMBER})(?P<more> or more)?"
_NOUN = rf"(?P<noun>{'|'.join(sorted(_NOUNS, reverse=True))})(?:e?s)?"
_BETWEEN = r"(?!\d)(?: ?(?:[+,/&;.]|and|plus|with))* ?"
_PHRASES = [
    re.compile(_COUNT + phrase + _BETWEEN)
    for phrase in (
        rf"{_NOUN} of {_SIZE}(?: cards)?(?: of a kind| in a row)?",
        r"(?P<letter>[srcf])(?P<size>\d{1,3})(?P<more>\+(?![sr]))?",
        rf"{_SIZE}(?: cards)? (?:all )?(?:of|in) (?:one|1|a|the same) (?P<alike>kind|colou?r|suit)s?",
        rf"{_SIZE} cards? {_NOUN}",
        rf"{_NOUN}\b",
    )
]
_ALIKE: dict[str, Kind] = {"kind": "set", "colour": "colour", "color": "colour", "suit": "suit"}


def parse_contract(text: str) -> Contract:
    """Read "S3 R4", or the same in words: "set of 3 + run of 4", "one book and one sequence"."""
    parts, rest = _read(text)
    if len(parts) > MAX_MELDS:
        raise RefereeError(f"A contract can have {MAX_MELDS} melds at most, not {len(parts)}.")
    if rest or not parts or len(text) > 200:
        raise RefereeError(f"{quoted(text)} is not a contract. Write it like “2 sets of 3 + run of 4”.")
    if len(parts) > 1 and any(part.ignores_rank for part in parts):
        raise RefereeError("Cards of one colour or one suit must be the whole of their contract.")
    return Contract(tuple(parts))


def unread_end(text: str) -> str:
    """What is left over, if the text only begins as a contract."""
    with suppress(RefereeError):
        parts, rest = _read(text)
        return rest.strip(" -‐–—:.") if parts else ""
    return ""


def _read(text: str) -> tuple[list[Part], str]:
    """The melds that the text begins with, and the rest of it."""
    rest = re.sub(r"(?<=\w) ?[-‐–—] ?(?=\w)", " ", caseless(text[:200]))
    parts: list[Part] = []
    while found := next(filter(None, (phrase.match(rest) for phrase in _PHRASES)), None):
        parts += [_part(found.groupdict())] * _number(found["count"] or "a")
        rest = rest[found.end() :]
    return parts, rest


def _part(found: dict[str, str | None]) -> Part:
    if noun := found.get("noun"):
        kind, size = _NOUNS[noun]
    else:
        kind, size = _ALIKE.get(found.get("alike") or "") or LETTERS[str(found["letter"]).upper()], 0
    size = _number(given) if (given := found.get("size")) else size
    if size < 2 or (kind == "run" and size > LONGEST_RUN):
        limit = "a meld has at least 2" if size < 2 else f"the longest run has {LONGEST_RUN}"
        raise RefereeError(f"A {kind} of {size} is impossible: {limit} cards.")
    return Part(kind, size, bool(found.get("more")))


def _number(word: str) -> int:
    return int(word) if word.isdigit() else NUMBERS.index("one" if word in ("a", "an") else word)
