"""The words for cards: split typed or dictated text into pieces, and read a piece that is in shorthand.

Nothing here looks at how pieces combine into phrases such as "three kings". That is the job of `parsing`.
"""

import re
import unicodedata
from dataclasses import dataclass

from referee.base.cleaning import visible
from referee.base.english import NUMBERS, quoted
from referee.base.errors import RefereeError
from referee.cards.card import AS_WRITTEN, JOKER, RANKS, SUITS, Card

RANK_WORDS = {
    **{NUMBERS[number]: str(number) for number in range(2, 11)},
    "ace": "A",
    "deuce": "2",
    "trey": "3",
    "jack": "J",
    "knave": "J",
    "queen": "Q",
    "king": "K",
    "joker": JOKER,
}
# "7s" is not among the plurals, because it is the seven of spades.
PLURALS = {
    **{("sixes" if word == "six" else f"{word}s"): rank for word, rank in RANK_WORDS.items()},
    **{f"{word}'s": rank for word, rank in RANK_WORDS.items()},
    **{f"{rank.lower()}'s": rank for rank in (*RANKS, JOKER)},
    "jks": JOKER,
}
SUIT_WORDS = {
    word: suit for suit, name in SUITS.items() for word in (name, name.removesuffix("s"), suit.lower())
}
COLOUR_WORDS = ("red", "black")

# In shorthand, T is a ten and a star is a joker.
_RANK = "10|[2-9atjqk]"
_OTHER_RANKS = {"t": "10", "*": JOKER}
_PLAIN_SYMBOLS = str.maketrans("♠♤♥♡❤♦♢♣♧×★’‘ʼ", "sshhhddccx*'''")

_COUNT_OR_RANGE = re.compile(r"\b\w+ ?\(\d+\)|\b\w{1,3}\.{2,}\w+")  # such as "K(3)" or "4..7"
_COLOUR_AFTER = re.compile(rf"(?i)\b({_RANK})[-‐–](red|black)\b")  # such as "A-red"
ANY_RANK = "|".join([*RANK_WORDS, *RANKS])
# Dictation writes "to" for "two", so that word makes a range only before a suit: "4 to 7 of clubs".
_RANGE = re.compile(rf"(?i)\b({ANY_RANK}) (?:through|thru|to(?= (?:the )?\w+ of )) (?:the )?({ANY_RANK})\b")
_I_HAVE = re.compile(r"(?i)^\s*i(?: have|['’]ve)(?: got)? ")
_QUOTATION_MARK = re.compile(r"(?i)(?<!\w)['’‘]|['’‘](?!s\b)")  # any but the apostrophe of "7's"


def _picture_table() -> dict[int, str]:
    """A table for `str.translate` that spells out Unicode's playing cards, such as 🂡."""
    table = dict.fromkeys(map(ord, "🂿🃏🃟"), " JK ")
    for suit, ace in zip("SHDC", "🂡🂱🃁🃑", strict=True):
        # Unicode has a knight between the jack and the queen.
        for offset, rank in enumerate((*RANKS[:-2], "knight", "Q", "K")):
            if rank != "knight":
                table[ord(ace) + offset] = f" {rank}{suit} "
    return table


_PICTURES = _picture_table()


@dataclass(frozen=True)
class Piece:
    """One word of the text, together with any colour that stood before it."""

    typed: str  # as the player wrote it, for quoting in a refusal
    word: str  # in lower case, with suit symbols as letters, and without the colour
    after_pause: bool  # whether punctuation came before it
    colour: str = ""


def split_into_pieces(text: str) -> list[Piece]:
    """Split the text at spaces and punctuation. "red ace" is one piece, and "Kx3" is three."""
    words = []
    for gap, typed in re.findall(r"([\s,]*)([^\s,]*)", _tidy(text)):
        if typed:
            words.append(Piece(typed, typed.lower().translate(_PLAIN_SYMBOLS), after_pause="," in gap))
    pieces = []
    for piece in _join_colours(words):
        pieces += _split_times(piece)
    return pieces


def _tidy(text: str) -> str:
    """The text with pictures spelled out, each colour before its card, and a comma for every pause."""
    text = visible(text).replace("´", "'")
    text = unicodedata.normalize("NFKC", text).translate(_PICTURES)
    unclear = _COUNT_OR_RANGE.search(text)
    if unclear:
        raise RefereeError(f"{quoted(unclear[0])} could be a count, a range or two cards. Write each card.")
    text = _COLOUR_AFTER.sub(r"\2 \1", _I_HAVE.sub("", text))
    text = _RANGE.sub(spelt_out, text)
    text = "".join("," if _is_separator(char) else char for char in text)
    return _QUOTATION_MARK.sub(",", text)


def spelt_out(found: re.Match[str]) -> str:
    """Write "eight through jack" as "8 9 10 J". A range that does not rise is left as it is."""
    low, high = (RANK_WORDS.get(word.lower(), word.upper()) for word in found.groups())
    if JOKER in (low, high):
        return found[0]
    last = len(RANKS) if high == "A" else RANKS.index(high)
    ranks = [*RANKS, "A"][RANKS.index(low) : last + 1]
    return " ".join(ranks) if len(ranks) > 1 else found[0]


def _is_separator(char: str) -> bool:
    # A star is a joker and an apostrophe makes a plural. A question mark may stand for an unknown card,
    # so it is kept in order to be refused.
    is_punctuation = unicodedata.category(char).startswith("P") and char not in "*?'’‘"
    return is_punctuation or char in "+|~=<>−→"


def _join_colours(words: list[Piece]) -> list[Piece]:
    """Make one piece of a colour and the word after it, as in "red ace"."""
    pieces: list[Piece] = []
    for piece in words:
        follows_colour = pieces and pieces[-1].word in COLOUR_WORDS and not piece.after_pause
        if follows_colour and piece.word not in COLOUR_WORDS:
            colour = pieces.pop()
            piece = Piece(f"{colour.typed} {piece.typed}", piece.word, colour.after_pause, colour.word)
        pieces.append(piece)
    return pieces


def _split_times(piece: Piece) -> list[Piece]:
    """Make three pieces of "Kx3", and two of "3x" or "x3". The first of them keeps any colour."""
    if "x" not in piece.word:
        return [piece]
    found = re.fullmatch(r"(.*)(x)(\d+)", piece.word) or re.fullmatch(r"(\d+)(x)(.*)", piece.word)
    if not found:
        return [piece]
    first, *others = [word for word in found.groups() if word]
    pieces = [Piece(piece.typed, first, after_pause=False, colour=piece.colour)]
    pieces += [Piece(piece.typed, word, after_pause=False) for word in others]
    return pieces


def short_cards(piece: Piece) -> list[Card] | None:
    """Read shorthand: `7h`, `h7`, `JK`, `*`, or several cards run together, such as `10JQ`.

    Return None if the piece is not shorthand, and refuse it if it could be read in two ways.
    """
    word = piece.word
    if word.isascii() and word.upper() in AS_WRITTEN:
        return [AS_WRITTEN[word.upper()]]
    if re.fullmatch(rf"({_RANK})\*[2-8]|[2-8]\*({_RANK})", word):
        raise RefereeError(f"{quoted(piece.typed)} could be a count or a joker. Write Kx3, or K * 3.")

    if re.fullmatch(rf"(jk|\*|({_RANK})[shdc])+", word):  # each suit follows its rank: "7h7dJK"
        return [_short_card(rank, suit) for rank, suit in re.findall(rf"(jk|\*|{_RANK})([shdc]?)", word)]
    if re.fullmatch(rf"(jk|\*|[shdc]({_RANK}))+", word):  # each suit leads its rank: "h7h8"
        return [_short_card(rank, suit) for suit, rank in re.findall(rf"([shdc]?)(jk|\*|{_RANK})", word)]
    if re.fullmatch(rf"(\*|{_RANK})+", word):  # there are no suits: "456"
        if "jk" in word:
            raise RefereeError(
                f"In {quoted(piece.typed)}, JK could be a joker, or a jack and a king. Add spaces."
            )
        return [_short_card(rank, "") for rank in re.findall(rf"\*|{_RANK}", word)]
    return None


def _short_card(rank: str, suit: str) -> Card:
    return Card(_OTHER_RANKS.get(rank, rank.upper()), suit.upper())
