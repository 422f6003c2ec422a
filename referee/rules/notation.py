"""Read cards as people type or dictate them."""

import re
from dataclasses import replace

from referee.rules.cards import JOKER, RANKS, Card
from referee.rules.errors import RefereeError
from referee.rules.vocabulary import PLURALS, RANK_WORDS, SUIT_WORDS, Piece, pieces, short_cards
from referee.rules.words import NUMBERS, quoted

MAX_CARDS = 200
MAX_CHARACTERS = 2000
_LINKS = ("and", "plus", "with", "then")
_END = Piece("", "", after_pause=True)


def parse_cards(text: str) -> list[Card]:
    """Read text such as "7h, 7, joker" or "three kings". Anything unclear raises `RefereeError`."""
    _limit_length(text)
    return _Reader(text).read()


def parse_groups(text: str) -> list[list[Card]]:
    """Read melds with a `/` between them."""
    _limit_length(text)
    groups = [cards for part in re.split("[/／]", text) if (cards := parse_cards(part))]
    limit_cards(sum(map(len, groups)))
    return groups


def is_grouped(text: str) -> bool:
    return "/" in text or "／" in text


def limit_cards(count: int) -> None:
    if count > MAX_CARDS:
        raise RefereeError(f"That is too many cards: the limit is {MAX_CARDS}.")


def _limit_length(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise RefereeError(f"That is too many characters: the limit is {MAX_CHARACTERS:,}.")


def _number(word: str) -> int | None:
    if word in NUMBERS:
        return NUMBERS.index(word)
    return int(word[:9]) if re.fullmatch("[1-9][0-9]*", word) else None


class _Reader:
    """Takes one phrase at a time: "three kings", "a 7 of hearts", "Kx3"."""

    def __init__(self, text: str) -> None:
        self.pieces = [part for piece in pieces(text) for part in self._split_times(piece)]
        self.at = 0
        self.cards: list[Card] = []
        self.suits_lead = self.peek().word in SUIT_WORDS  # "♥ 7 ♠ K"

    @staticmethod
    def _split_times(piece: Piece) -> list[Piece]:
        found = re.fullmatch(r"(.*)x(\d+)|(\d+)x(.+)", piece.word)
        words = re.split("(x)(?!.*x)" if found and found[2] else "(x)", piece.word, maxsplit=1)
        return [Piece(piece.typed, word, False) for word in words if word] if found else [piece]

    def peek(self, ahead: int = 0) -> Piece:
        return self.pieces[self.at + ahead] if 0 <= self.at + ahead < len(self.pieces) else _END

    def shown(self, count: int) -> str:
        return quoted(" ".join(dict.fromkeys(self.peek(ahead).typed for ahead in range(count))).strip())

    def read(self) -> list[Card]:
        while self.at < len(self.pieces):
            if self.peek().word in (*_LINKS, "the") or self._is_article():
                self.at += 1
                continue
            count = self._count()
            cards = self._suited(counted=count is not None)
            count = self._times(cards) if count is None else count
            limit_cards(len(self.cards) + len(cards) * count)
            self.cards += cards * count
        return self.cards

    def _is_article(self) -> bool:
        """Tell the "a" of "a king" from the ace of "A K Q"."""
        before, piece, after = self.peek(-1), self.peek(), self.peek(1)
        if piece.word not in ("a", "an") or after.after_pause:
            return False
        if piece.word == "an" or after.word == "pair":
            return True
        spelled = after.word in RANK_WORDS
        if not spelled and not short_cards(after):
            return False
        if self.peek(2).word == "of" or (before.word in _LINKS and (spelled or piece.typed == "a")):
            return True
        if spelled:
            if piece.typed == "A" and before is not _END and short_cards(before):
                return False
            listed = piece.typed == "a" and (piece.after_pause or before is _END) and self._ends_phrase(2)
            if listed or not self._has_shorthand():
                return True
        elif after.word not in RANKS or self.peek(2).word not in _LINKS:
            return False
        raise RefereeError(
            f"{self.shown(2)} could be one card, or an ace and another. Write “ace”, or drop it."
        )

    def _ends_phrase(self, ahead: int) -> bool:
        return self.peek(ahead).after_pause or self.peek(ahead).word in _LINKS

    def _has_shorthand(self) -> bool:
        """Is any card written like `K` or `7`, and not as part of a spoken phrase?"""
        words = ["", *(piece.word for piece in self.pieces), ""]
        return any(
            piece.word != "a"
            and before not in ("a", "an")
            and after not in (*PLURALS, "of")
            and short_cards(piece)
            for before, piece, after in zip(words, self.pieces, words[2:], strict=False)
        )

    def _count(self) -> int | None:
        """Take a count that stands before its card."""
        word, after, third = self.peek().word, self.peek(1), self.peek(2).word
        number = _number(word)
        if word == "pair" and after.word:
            self.at += 2 if after.word == "of" else 1
            return 2
        if not number or after.after_pause:
            return None
        if after.word == "x" and third and not _number(third):
            self.at += 2
            return number
        if after.word == "x" and word in RANKS and third in RANKS and word != third:
            raise RefereeError(f"In {self.shown(3)}, which is the count? Write it like “three sevens”.")
        if word in NUMBERS and word != "one" and after.word[:-1].upper() in RANKS and after.typed[-1] == "s":
            raise RefereeError(f"{self.shown(2)} could be a count or a spade. Write it like “three sevens”.")
        if after.word in PLURALS or word == "one" or (word == "1" and after.word in RANK_WORDS):
            self.at += 1
            return number
        return None

    def _suited(self, counted: bool) -> list[Card]:
        """Take a card, with a suit that stands apart from it."""
        suit = ""
        if self.suits_lead and self.peek().word in SUIT_WORDS and self.peek(1).word:
            suit = SUIT_WORDS[self.peek().word]
            self.at += 1
        piece = self.peek()
        cards = self._cards(counted)
        self.at += 1
        link = self.peek().word == "of"
        if self.peek(link).word in SUIT_WORDS and not self.suits_lead:
            suit = SUIT_WORDS[self.peek(link).word]
            self.at += link + 1
        elif link:
            raise RefereeError(f"{self.shown(2)} does not name a suit.")
        if suit and (len(cards) > 1 or cards[0].suit or cards[0].rank == JOKER):
            raise RefereeError(f"{quoted(piece.typed)} cannot take the suit written beside it.")
        return [replace(cards[0], suit=suit)] if suit else cards

    def _cards(self, counted: bool) -> list[Card]:
        piece = self.peek()
        if piece.word in RANK_WORDS:
            return [Card(RANK_WORDS[piece.word])]
        if piece.word in PLURALS:
            if not counted:
                raise RefereeError(f"Say how many {quoted(piece.typed)}, as in “three kings”.")
            return [Card(PLURALS[piece.word])]
        if piece.word in ("wild", "wilds"):
            raise RefereeError(f"Say which card {quoted(piece.typed)} is, such as a joker or a 2.")
        if cards := short_cards(piece):
            return cards
        typed = piece.typed or self.peek(-1).typed
        raise RefereeError(f"{quoted(typed)} is not a card. Use A, 2 to 10, J, Q, K or joker.")

    def _times(self, cards: list[Card]) -> int:
        """Take a count that follows its card."""
        count = _number(self.peek(1).word)
        if self.peek().word not in ("x", "times") or not count or len(cards) > 1:
            return 1
        self.at += 2
        return count
