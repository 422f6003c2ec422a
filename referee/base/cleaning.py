"""Clean the names, lines of text and numbers that people type or save.

`clean_name` reads a name, `one_line` any other short text, and `whole_number` a number. Each returns the
value as it should be stored, or refuses it in a sentence. Two names are compared in their `caseless` form.
"""

import re
import unicodedata
from functools import lru_cache

from referee.base.english import quoted
from referee.base.errors import RefereeError
from referee.base.limits import MAX_CHARACTERS, MAX_NAME, MAX_POINTS

# Control characters, zero-width spaces, and the marks that turn the direction of the text around them.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
# Half of a surrogate pair. JSON can spell one, but it cannot be stored or printed.
_SURROGATE = re.compile("[\ud800-\udfff]")
# Characters that draw nothing although their category says that they do: Hangul's fillers, blank braille,
# and what Unicode reserves for more of their kind.
_FILLERS = re.compile("[\u115f\u1160\u2065\u2800\u3164\uffa0\ufff0-\ufffc\U0001d159\U000e0000-\U000e0fff]")
# Unicode's categories for controls, formatting, accents and spaces.
_NO_INK = ("Cc", "Cf", "Mc", "Me", "Mn", "Zl", "Zp", "Zs")

# Normalising a run of accents takes time that grows with the square of its length. So each function here
# normalises only as much of its text as could be of use.
_MOST_PARTS = 4  # that Unicode composes into one character
_LONGEST_NUMBER = 20  # characters, which is more than any number that is accepted


def clean_name(value: object) -> str:
    """Return a name that someone is giving now, tidied. It is empty if the name was left blank.

    A name that is too long, or that cannot be seen, is refused. To look up a name that may already be
    stored, use `one_line`, because earlier releases let invisible names in.
    """
    return refuse_invisible(one_line(value, "A name", MAX_NAME))


def one_line(value: object, what: str, limit: int, cut: bool = False) -> str:
    """Return the text as one line, with single spaces, composed accents and no control characters.

    Text of more than `limit` characters is refused, in a message that calls it `what`. With `cut`, it is
    shortened instead.
    """
    if not isinstance(value, str) or _SURROGATE.search(value):
        raise RefereeError(f"{what} must be text, not {quoted(value)}.")
    text = _single_spaced(value)  # this comes first, because tabs and line ends are controls too
    text = _single_spaced(_CONTROLS.sub("", text))
    could_fit = _MOST_PARTS * limit
    text = unicodedata.normalize("NFC", text[:could_fit]) + text[could_fit:]
    if len(text) > limit:
        if not cut:
            raise RefereeError(
                f"{what} can have {limit} characters at most, and {quoted(text)} has {len(text)}."
            )
        text = f"{text[: limit - 1]}…"
    if not visible(text).strip():
        return ""
    return text


def _single_spaced(text: str) -> str:
    return " ".join(text.split())


def refuse_invisible(name: str) -> str:
    """Return the name, unless it has characters and none of them can be seen."""
    if name and is_invisible(name):
        raise RefereeError("A name needs a letter or sign that can be seen.")
    return name


def is_invisible(text: str) -> bool:
    """Whether the text is empty, or has only spaces, fillers, and accents with no letter to sit on."""
    return all(unicodedata.category(char) in _NO_INK for char in _FILLERS.sub("", text))


def visible(text: str) -> str:
    """The text without zero-width characters and emoji selectors."""
    if text.isascii():
        return text
    return "".join(c for c in text if unicodedata.category(c) != "Cf" and not "\ufe00" <= c <= "\ufe0f")


def caseless(name: str) -> str:
    """The form in which two names are compared, which ignores letter case, spacing and width.

    Text that is far longer than any name or keyword is cut short.
    """
    if len(name) > MAX_CHARACTERS:
        name = _single_spaced(visible(name))[:MAX_CHARACTERS]
    return _caseless(name)


@lru_cache(512)  # a fold asks for the same few names at every hand
def _caseless(name: str) -> str:
    return _single_spaced(unicodedata.normalize("NFKC", visible(name)).casefold())


def whole_number(value: object, what: str, low: int, high: int) -> int:
    """Return the number in typed text or in a value from a file, if it is from `low` to `high`.

    Anything else is refused, in a message that calls it `what`.
    """
    number = value
    if isinstance(value, str):
        text = _plain_digits(value)
        if not text:
            raise RefereeError(f"{what} is blank. It must be a whole number from {low} to {high:,}.")
        if re.fullmatch(r"[+-]?\d{1,9}", text):
            number = int(text)
        elif high >= MAX_POINTS:  # so wide a range would only distract
            raise RefereeError(f"{what} must be a whole number, not {quoted(value)}.")
    elif isinstance(value, float) and value.is_integer():
        number = int(value)
    if isinstance(number, int) and not isinstance(number, bool) and low <= number <= high:
        return number
    wanted = f"{what} must be a whole number from {low:,} to {high:,}"
    if isinstance(value, int) and abs(value) > 10**18:  # Python may refuse to write out its digits
        raise RefereeError(f"{wanted}, not so large a number.")
    raise RefereeError(f"{wanted}, not {quoted(value)}.")


def _plain_digits(typed: str) -> str:
    """A typed number as `int` reads it, whatever digits, minus sign and grouping the keyboard gave."""
    text = unicodedata.normalize("NFKC", typed.strip()[:_LONGEST_NUMBER])
    return ungrouped(text.strip().replace("−", "-"))


def ungrouped(text: str, separators: str = ", ") -> str:
    """Write each number such as 1,215 as 1215. One that could be a fraction, such as 0,215, is left alone."""
    grouped = rf"(?<![\d.,])([1-9]\d?)[{separators}](\d{{3}})(?![\d.,])"
    return re.sub(grouped, r"\1\2", text)


def yes_or_no(value: object, what: str) -> bool:
    """Read true or false, or yes or no. A refusal calls it `what`."""
    word = caseless(str(value))
    if word not in ("true", "false", "yes", "no"):
        raise RefereeError(f"{what} is true or false, not {quoted(value)}.")
    return word in ("true", "yes")
