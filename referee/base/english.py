"""Small pieces of English for messages."""

import json
from collections.abc import Iterable
from difflib import get_close_matches

# Each word is at the index of its number.
NUMBERS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven"),
    *("eight", "nine", "ten", "eleven", "twelve", "thirteen", "fourteen"),
)
ORDINALS = (
    *("zeroth", "first", "second", "third", "fourth", "fifth", "sixth", "seventh"),
    *("eighth", "ninth", "tenth", "eleventh", "twelfth", "thirteenth", "fourteenth"),
)
_LONGEST_INPUT = 60  # characters that are quoted, or compared with the words that may have been meant


def figure(number: int) -> str:
    """Write a number with a true minus sign, which is as wide as a plus and easier to see than a hyphen."""
    return str(number).replace("-", "−")


def signed(number: int) -> str:
    """Write "+5" or "−5"."""
    if number < 0:
        return figure(number)
    return f"+{number}"


def plural(count: int, noun: str) -> str:
    """Write "1 card" or "2 cards"."""
    if abs(count) == 1:
        return f"{figure(count)} {noun}"
    return f"{figure(count)} {noun}s"


def size_words(size: int) -> str:
    """Write a number of bytes as "256 kB", "5 MB" or "1 GB"."""
    for unit, power in (("GB", 30), ("MB", 20)):
        if size >= 2**power:
            return f"{size >> power} {unit}"
    return f"{size >> 10} kB"


def ordinal(number: int) -> str:
    """Write "1st", "2nd" or "11th"."""
    if number % 100 in (11, 12, 13):
        return f"{number}th"
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def listing(items: Iterable[object], last: str = "and") -> str:
    """Join as "a, b and c"."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def capital(text: str) -> str:
    """Make the first letter a capital. Unlike `str.capitalize`, this leaves the others as they are."""
    return text[:1].upper() + text[1:]


def uncapital(text: str) -> str:
    return text[:1].lower() + text[1:]


def quoted(piece: object) -> str:
    """Someone's input in quotation marks, cut short and made safe for a one-line message."""
    if piece is None or isinstance(piece, bool | list | dict):
        text = json.dumps(piece, ensure_ascii=False, default=str)  # as a file has it, not as Python shows it
    else:
        text = str(piece)
    if len(text) > _LONGEST_INPUT:
        text = f"{text[:_LONGEST_INPUT]}…"
    printable = "".join(char if char.isprintable() else " " for char in text)
    return f"“{printable}”"


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The choice that is spelt most like the word, if any is as like it as `cutoff`, from 0 to 1."""
    matches = get_close_matches(word[:_LONGEST_INPUT], list(choices), n=1, cutoff=cutoff)
    return matches[0] if matches else None


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A sentence to add to a refusal, with its leading space. It is empty if no choice is close."""
    by_lower = {choice.lower(): choice for choice in choices}
    meant = nearest(word.lower(), by_lower)
    if not meant:
        return ""
    return f" Did you mean {quoted(by_lower[meant])}?"
