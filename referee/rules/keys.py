"""Read the keys of a rules file as people type them: the names of settings, and the names of cards."""

import re
from collections.abc import Collection

from referee.base.cleaning import caseless
from referee.base.english import did_you_mean, listing, quoted
from referee.base.errors import RefereeError
from referee.cards.card import JOKER, RANKS, Card, in_each_colour
from referee.cards.parsing import parse_cards
from referee.cards.spellings import PLURALS, RANK_WORDS

# Every card that a rule can name, in the order that files list them: each rank, then each colour of it.
CARD_KEYS = (*(card.key for rank in RANKS for card in (Card(rank), *in_each_colour(rank))), JOKER)
ANY_WILD = "wild"  # among the card values, the key for whatever is wild in the hand, other than a joker


def tidy_keys(table: object, known: Collection[str], where: str = "") -> dict[str, object]:
    """Return the table with its keys spelt as in `known`, forgiving letter case, spaces and hyphens.

    Any other key is refused. Messages call the table `where`, which is empty for the file as a whole.
    """
    if not isinstance(table, dict):
        raise RefereeError(f"{where} must be a table of {listing(known)}, not {quoted(table)}.")
    tidy: dict[str, object] = {}
    for typed, value in table.items():
        key = re.sub("[ -]", "_", caseless(typed))
        if key not in known:
            hint = did_you_mean(key, known)
            if not where:
                raise RefereeError(f"There is no setting {quoted(typed)}.{hint}")
            hint = hint or f" It takes {listing(known)}; other settings go above it."
            raise RefereeError(f"{where} has no key {quoted(typed)}.{hint}")
        if key in tidy:
            raise RefereeError(f"{key} is set twice.")
        tidy[key] = value
    return tidy


def card_key(value: object, setting: str) -> str:
    """The one of `CARD_KEYS` that a person means by "k", "jokers", "red ace" or "A-red"."""
    typed = caseless(str(value))
    typed = re.sub(r"^(\w+)[ _-](red|black)$", r"\2 \1", typed)  # the colour goes first
    colour, _, name = re.sub("[_-]", " ", typed).rpartition(" ")
    rank = (RANK_WORDS | PLURALS).get(name, name.upper())
    key = f"{colour} {rank}".lstrip()
    is_negative = typed.startswith("-")  # "-2" must not pass for a 2
    if key not in CARD_KEYS or is_negative:
        raise RefereeError(
            f"In {setting}, {quoted(value)} is not A, 2 to 10, J, Q, K or joker.{_hint(typed)}"
        )
    return key


def _hint(typed: str) -> str:
    """A sentence on what to write in place of something that names no card of `CARD_KEYS`."""
    if any(RANK_WORDS.get(word) == JOKER for word in typed.split()):
        return " All jokers count alike."
    try:
        cards = parse_cards(typed)
    except RefereeError:
        cards = []
    if len(cards) == 1:
        return f" A rule can name a rank, or one colour of it, such as {quoted(cards[0].key)}."
    return did_you_mean(typed, RANK_WORDS)


def written_key(key: str) -> str:
    """One of `CARD_KEYS` as a rules file spells it."""
    return "joker" if key == JOKER else key
