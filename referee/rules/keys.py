"""The keys of a rules file, as people type them."""

import re
from collections.abc import Collection

from referee.base.cleaning import caseless
from referee.base.english import did_you_mean, listing, quoted
from referee.base.errors import RefereeError
from referee.cards.card import JOKER, RANKS, Card, in_each_colour
from referee.cards.parsing import parse_cards
from referee.cards.spellings import PLURALS, RANK_WORDS

# Every card that a rule can name, in the order that files list them.
CARD_KEYS = (*(card.key for rank in RANKS for card in (Card(rank), *in_each_colour(rank))), JOKER)


def tidy_keys(table: object, known: Collection[str], where: str = "") -> dict[str, object]:
    """Forgive letter case, spaces and hyphens in keys, and refuse unknown ones."""
    if not isinstance(table, dict):
        raise RefereeError(f"{where} must be a table of {listing(known)}, not {quoted(table)}.")
    tidy: dict[str, object] = {}
    for typed, value in table.items():
        key = re.sub("[ -]", "_", caseless(typed))
        if key not in known and where:
            hint = did_you_mean(key, known) or f" It takes {listing(known)}; other settings go above it."
            raise RefereeError(f"{where} has no key {quoted(typed)}.{hint}")
        if key not in known:
            raise RefereeError(f"There is no setting {quoted(typed)}.{did_you_mean(key, known)}")
        if key in tidy:
            raise RefereeError(f"{key} is set twice.")
        tidy[key] = value
    return tidy


def card_key(value: object, setting: str) -> str:
    """Read "K", "joker" or "red ace"."""
    word = re.sub(r"^(\w+)[ _-](red|black)$", r"\2 \1", caseless(str(value)))
    colour, _, name = re.sub("[_-]", " ", word).rpartition(" ")
    key = f"{colour} {(RANK_WORDS | PLURALS).get(name, name.upper())}".lstrip()
    if key in CARD_KEYS and not word.startswith("-"):
        return key
    raise RefereeError(f"In {setting}, {quoted(value)} is not A, 2 to 10, J, Q, K or joker.{_hint(word)}")


def _hint(word: str) -> str:
    if JOKER in map(RANK_WORDS.get, word.split()):
        return " All jokers count alike."
    try:
        (card,) = parse_cards(word)
    except (RefereeError, ValueError):
        return did_you_mean(word, RANK_WORDS)
    return f" A rule can name a rank, or one colour of it, such as {quoted(card.key)}."


def written_key(key: str) -> str:
    return "joker" if key == JOKER else key
