"""Cleans the text and the numbers that people type or save."""

import re
import unicodedata
from functools import lru_cache

from referee.base.english import quoted
from referee.base.errors import RefereeError
from referee.base.limits import MAX_CHARACTERS, MAX_POINTS

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
# Hangul's fillers, blank braille, and what Unicode keeps for more of their kind.
_FILLERS = re.compile("[\u115f\u1160\u2065\u2800\u3164\uffa0\ufff0-\ufffc\U0001d159\U000e0000-\U000e0fff]")
_NO_INK = ("Cc", "Cf", "Mc", "Me", "Mn", "Zl", "Zp", "Zs")
_MOST_PARTS = 4  # that Unicode composes into one character


def one_line(value: object, what: str, limit: int, cut: bool = False) -> str:
    """Tidy a name or a reason: one line, with no control characters. If too long, it is refused or `cut`."""
    if not isinstance(value, str) or re.search("[\ud800-\udfff]", value):
        raise RefereeError(f"{what} must be text, not {quoted(value)}.")
    text = " ".join(_CONTROLS.sub("", " ".join(value.split())).split())
    could_fit = _MOST_PARTS * limit  # normalising takes the square of the length of a run of accents
    text = unicodedata.normalize("NFC", text[:could_fit]) + text[could_fit:]
    if len(text) > limit and cut:
        text = f"{text[: limit - 1]}…"
    if len(text) > limit:
        raise RefereeError(f"{what} can have {limit} characters at most, and {quoted(text)} has {len(text)}.")
    return text if visible(text).strip() else ""


def refuse_invisible(name: str) -> str:
    if name and is_invisible(name):
        raise RefereeError("A name needs a letter or sign that can be seen.")
    return name


def visible(text: str) -> str:
    """Drop zero-width characters and emoji selectors."""
    if text.isascii():
        return text
    return "".join(c for c in text if unicodedata.category(c) != "Cf" and not "\ufe00" <= c <= "\ufe0f")


def is_invisible(text: str) -> bool:
    """Has it only spaces, fillers, and accents with no letter to sit on?"""
    return all(unicodedata.category(char) in _NO_INK for char in _FILLERS.sub("", text))


def caseless(name: str) -> str:
    """The form in which two names are compared. What is longer than any name or keyword is cut."""
    return _caseless(
        name if len(name) <= MAX_CHARACTERS else " ".join(visible(name).split())[:MAX_CHARACTERS]
    )


@lru_cache(512)  # a fold asks for the same few names at every hand
def _caseless(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", visible(name)).casefold().split())


_LONGEST = 20  # characters, which is more than any number that is read


def ungrouped(text: str, separators: str = ", ") -> str:
    """Write 1,215 as 1215."""
    grouped = rf"(?<![\d.,])[1-9]\d?[{separators}]\d{{3}}(?![\d.,])"
    return re.sub(grouped, lambda number: re.sub(r"\D", "", number[0]), text)


def whole_number(value: object, what: str, low: int, high: int) -> int:
    """Read `value`, or say why it cannot be `what`."""
    number = value
    if isinstance(value, str):
        text = unicodedata.normalize("NFKC", value.strip()[:_LONGEST]).strip().replace("−", "-")
        text = ungrouped(text)
        if not text:
            raise RefereeError(f"{what} is blank. It must be a whole number from {low} to {high:,}.")
        number = int(text) if re.fullmatch(r"[+-]?\d{1,9}", text) else None
    elif isinstance(value, float) and value.is_integer():
        number = int(value)
    if isinstance(number, int) and not isinstance(number, bool) and low <= number <= high:
        return number
    if number is None and isinstance(value, str) and high >= MAX_POINTS:  # the range would only distract
        raise RefereeError(f"{what} must be a whole number, not {quoted(value)}.")
    shown = "so large a number" if isinstance(value, int) and abs(value) > 10**18 else quoted(value)
    raise RefereeError(f"{what} must be a whole number from {low:,} to {high:,}, not {shown}.")
