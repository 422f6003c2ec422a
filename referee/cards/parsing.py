"""Read cards as people type or dictate them: "7h 7 JK", "three kings and a joker", "Kx3".

The text is split into pieces (see `spellings`), which are then read from left to right, one phrase at a
time. A phrase is a card, perhaps with an article, a suit, and a count before or after it.

Most of the work goes into words with two meanings. "A" is an ace or an article, "three" is a card or a
count, and "7s" is a spade or a plural. The words nearby usually decide. When they do not, the text is
refused with advice on how to write it, because a wrong guess would quietly change a score.
"""

import re
from dataclasses import replace

from referee.base.english import NUMBERS, quoted
from referee.base.errors import RefereeError
from referee.base.limits import MAX_CARDS, MAX_CHARACTERS
from referee.cards.card import AS_WRITTEN, JOKER, RANKS, Card
from referee.cards.spellings import (
    COLOUR_WORDS,
    PLURALS,
    RANK_WORDS,
    SUIT_WORDS,
    Piece,
    short_cards,
    split_into_pieces,
)

_ARTICLES = ("a", "an")
_LINKS = ("and", "plus", "with", "then")
_TIMES = ("x", "times")
_SHORTEST_RUN = 3
_EDGE = Piece("", "", after_pause=True)  # what lies before the first piece and after the last


def parse_cards(text: str) -> list[Card]:
    """Read text such as "7h, 7, joker" or "three kings". Anything unclear raises `RefereeError`."""
    limit_length(text)
    words = text.split()
    # Every export is in plain notation, which is much quicker to look up than to read.
    if len(words) <= MAX_CARDS and all(word in AS_WRITTEN for word in words):
        return [AS_WRITTEN[word] for word in words]
    return _Reader(text).read()


def parse_groups(text: str) -> list[list[Card]]:
    """Read melds with a `/` between them. Empty groups are left out."""
    limit_length(text)
    groups = [parse_cards(part) for part in re.split("[/／]", text)]
    limit_cards(sum(map(len, groups)))
    return [group for group in groups if group]


def is_grouped(text: str) -> bool:
    """Has the player divided the cards into melds?"""
    return "/" in text or "／" in text


def limit_cards(count: int) -> None:
    if count > MAX_CARDS:
        raise RefereeError(f"That is too many cards: the limit is {MAX_CARDS}.")


def limit_length(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise RefereeError(f"That is too many characters: the limit is {MAX_CHARACTERS:,}.")


class _Reader:
    """A cursor over the pieces of one text. Only `read` and the `_take_` methods move it."""

    def __init__(self, text: str) -> None:
        self.pieces = split_into_pieces(text)
        self.at = 0
        self._shorthand_found: bool | None = None  # None until `_has_shorthand` has looked

    def read(self) -> list[Card]:
        found: list[Card] = []
        singles_from = 0  # no card from this place on came with a count
        while self.at < len(self.pieces):
            if self._peek().word in (*_LINKS, "the") or self._is_article():
                self.at += 1
                continue
            count = self._take_count_before()
            is_counted = count is not None or self._peek(1).word in _TIMES
            cards = self._take_cards(is_counted)
            if count is None:
                count = self._take_count_after(cards)
            limit_cards(len(found) + len(cards) * count)
            found += cards * count
            if is_counted:
                singles_from = len(found)
            elif self._peek(-2).word == "of":
                found[singles_from:] = _with_run_in_suit(found[singles_from:])
        return found

    def _peek(self, ahead: int = 0) -> Piece:
        at = self.at + ahead
        if 0 <= at < len(self.pieces):
            return self.pieces[at]
        return _EDGE

    def _quote(self, count: int) -> str:
        """The next few pieces as they were typed, for a refusal."""
        # All the pieces of "3x7" were typed as that one word, which should be quoted once.
        typed = dict.fromkeys(self._peek(ahead).typed for ahead in range(count))
        return quoted(" ".join(typed).strip())

    def _is_phrase_boundary(self, ahead: int = 0) -> bool:
        """Is there a pause, a link such as "and", or an edge of the text just before this piece?"""
        before = self._peek(ahead - 1)
        piece = self._peek(ahead)
        return piece.after_pause or before is _EDGE or before.word in _LINKS or piece.word in _LINKS

    def _is_two_word_phrase(self) -> bool:
        return self._is_phrase_boundary() and self._is_phrase_boundary(2)

    def _is_article(self) -> bool:
        """Is the next piece the "a" of "a king", and not the ace of "A K Q"?"""
        piece = self._peek()
        after = self._peek(1)
        if piece.word not in _ARTICLES or piece.colour or after.after_pause:
            return False
        if after.colour:  # "a red 7" is one card, but "A 10-black" is two
            return piece.typed != "A" or (after.word in RANK_WORDS and not self._has_shorthand())
        if piece.word == "an" or after.word == "pair":
            return True
        if self._peek(2).word == "of" and after.word != "a":  # "a 7 of clubs"
            return True
        if after.word in RANK_WORDS:
            return self._is_article_before_word()
        if after.word.isdigit():
            return self._is_article_before_digits()
        return False

    def _is_article_before_word(self) -> bool:
        """Decide about "a king" or "A joker". If it could be one card or two, refuse it."""
        before = self._peek(-1)
        piece = self._peek()
        if piece.typed == "A" and before is not _EDGE and short_cards(before):  # "Q K A joker"
            return False
        if piece.typed == "a" and self._is_two_word_phrase():  # "7, 7, a joker"
            return True
        if before.word in _LINKS:  # "THREE KINGS AND A JOKER"
            return True
        another_phrase_follows = (
            self._is_phrase_boundary(2) or self._peek(2).word in _ARTICLES or self._peek(3).word in PLURALS
        )
        if another_phrase_follows and not self._has_shorthand():  # "A king, a queen" or "a king two queens"
            return True
        raise RefereeError(
            f"{self._quote(2)} could be one card, or an ace and another. Write “ace”, or drop it."
        )

    def _is_article_before_digits(self) -> bool:
        """Decide about "a 7". It is one card only as a whole phrase, in a text that reads like speech."""
        if not self._is_two_word_phrase():  # "a 2 3 4"
            return False
        is_first = self._peek(-1) is _EDGE
        if self._peek().typed != "a" and not is_first:  # only the start of a sentence explains a capital
            return False
        spoken_words = (*_LINKS, *RANK_WORDS, *PLURALS, "an")
        others = self.pieces[: self.at] + self.pieces[self.at + 2 :]
        return any(other.word in spoken_words or other.typed == "a" for other in others)

    def _has_shorthand(self) -> bool:
        """Is any card written like `K` or `7`, and not as part of a spoken phrase?"""
        if self._shorthand_found is None:
            aheads = range(-self.at, len(self.pieces) - self.at)
            self._shorthand_found = any(map(self._is_shorthand, aheads))
        return self._shorthand_found

    def _is_shorthand(self, ahead: int) -> bool:
        piece = self._peek(ahead)
        if piece.word == "a" or self._peek(ahead - 1).word in _ARTICLES:  # "a 7"
            return False
        after = self._peek(ahead + 1)
        if after.word in PLURALS or after.word == "of":  # "3 kings" or "7 of clubs"
            return False
        return bool(short_cards(piece))

    def _take_count_before(self) -> int | None:
        """Take a count that stands before its card, as in "three kings", "3x K" or "pair of 7s"."""
        piece = self._peek()
        after = self._peek(1)
        if piece.word == "pair" and after.word:
            self._take_pair()
            return 2
        number = _number(piece.word)
        if not number or after.after_pause or piece.colour:
            return None
        third = self._peek(2)
        if after.word in _TIMES and third.word and not _number(third.word):
            self.at += 2
            return number
        self._refuse_unclear_count(number)
        if after.word in PLURALS or piece.word == "one" or (piece.word == "1" and after.word in RANK_WORDS):
            self.at += 1
            return number
        return None

    def _take_pair(self) -> None:
        """Take "pair" or "pair of". After those, "7s" can only be a plural, so it is respelled as one."""
        self.at += 1
        if self._peek().word == "of":
            self.at += 1
        piece = self._peek()
        if _is_spade_or_plural(piece):
            self.pieces[self.at] = replace(piece, word=f"{piece.word[:-1]}'s")
            self._shorthand_found = None  # That piece may have been the only shorthand.

    def _refuse_unclear_count(self, number: int) -> None:
        """Refuse the next piece, which is this number, if it could as well be a count as a card."""
        first, second, third = (self._peek(ahead).word for ahead in range(3))
        if second in _TIMES and first.isdigit() == third.isdigit() and first != third:  # "3x7"
            raise RefereeError(f"In {self._quote(3)}, which is the count? Write it like “three sevens”.")
        if number > 1 and _is_spade_or_plural(self._peek(1)):
            # In "7 7 7 4s" or "3 4s 5s" the cards around the digit show that it is a card too.
            suited_card_follows = re.fullmatch(r"\w+[shdc]|jk", third)
            if first in NUMBERS or (self._is_phrase_boundary() and not suited_card_follows):
                raise RefereeError(
                    f"{self._quote(2)} could be a count or a spade. Write it like “three sevens”."
                )
        if (first, second, third) == ("one", "two", "three"):
            raise RefereeError("“one” is not a card. Say “ace”.")

    def _take_count_after(self, cards: list[Card]) -> int:
        """Take a count that follows a single card, as in "K x 3". Without one, the count is 1."""
        count = _number(self._peek(1).word)
        if self._peek().word not in _TIMES or not count or len(cards) > 1:
            return 1
        self.at += 2
        return count

    def _take_cards(self, is_counted: bool) -> list[Card]:
        """Take one piece's cards, with any suit that stands beside it: "♥ 7", "7 ♥" or "7 of hearts"."""
        suit = ""
        if self._peek().word in SUIT_WORDS and not self._peek(1).after_pause:
            suit = self._take_suit()

        piece = self._peek()
        cards = self._cards_in_piece(is_counted)
        self.at += 1
        can_take_suit = len(cards) == 1 and not cards[0].suit and cards[0].rank != JOKER

        after = self._peek()
        if after.word == "of":
            if self._peek(1).word not in SUIT_WORDS:
                raise RefereeError(f"{self._quote(2)} does not name a suit.")
            self.at += 1
            suit = self._take_suit()
        elif can_take_suit and not suit and after.word in SUIT_WORDS and not after.after_pause:
            suit = self._take_suit()

        if suit:
            if not can_take_suit:
                raise RefereeError(f"{quoted(piece.typed)} cannot take the suit written beside it.")
            cards = [replace(cards[0], suit=suit)]
        if piece.colour:
            cards = [_with_colour(cards, piece)]
        return cards

    def _take_suit(self) -> str:
        suit = SUIT_WORDS[self._peek().word]
        self.at += 1
        return suit

    def _cards_in_piece(self, is_counted: bool) -> list[Card]:
        """The cards that the next piece names. A plural names one card, and needs a count."""
        piece = self._peek()
        if piece.word in RANK_WORDS:
            return [Card(RANK_WORDS[piece.word])]
        if piece.word in PLURALS:
            if not is_counted:
                raise RefereeError(f"Say how many {quoted(piece.typed)}, as in “three kings”.")
            return [Card(PLURALS[piece.word])]
        if piece.word in ("wild", "wilds"):
            raise RefereeError(f"Say which card {quoted(piece.typed)} is, such as a joker or a 2.")
        if piece.word in COLOUR_WORDS:
            raise RefereeError(f"Say which card is {quoted(piece.typed)}, as in “red ace”.")
        cards = short_cards(piece)
        if cards:
            return cards
        # If the text ended where a card was due, its last word is the one to name.
        typed = piece.typed or self._peek(-1).typed
        raise RefereeError(f"{quoted(typed)} is not a card. Use A, 2 to 10, J, Q, K or joker.")


def _with_run_in_suit(cards: list[Card]) -> list[Card]:
    """Give the last card's suit to a run of three or more that leads up to it, as in "5 6 7 of hearts".

    A joker may fill a gap. A card that follows one of its own rank may belong to a set, so it is left alone.
    """
    *others, last = cards
    run = [last]
    while others and len(run) < len(RANKS):
        card = others[-1]
        wanted = Card(RANKS[RANKS.index(last.rank) - len(run)])
        if card.rank != JOKER and (card != wanted or others[-2:-1] == [card]):
            break
        run.insert(0, card if card.rank == JOKER else replace(card, suit=last.suit))
        others.pop()
    return others + run if len(run) >= _SHORTEST_RUN else cards


def _number(word: str) -> int | None:
    """The number in a word such as "three" or "3". Nine digits are enough to be refused as too many."""
    if word in NUMBERS:
        return NUMBERS.index(word)
    if re.fullmatch("[1-9][0-9]*", word):
        return int(word[:9])
    return None


def _with_colour(cards: list[Card], piece: Piece) -> Card:
    """The piece's one card, in the colour that was written beside it."""
    card = cards[0]
    if len(cards) > 1 or card.colour not in ("", piece.colour):
        raise RefereeError(f"{quoted(piece.typed)} cannot take the colour written beside it.")
    if card.suit or card.rank == JOKER:  # A suit already says the colour, and a joker's never matters.
        return card
    return Card(card.rank, only_colour=piece.colour)


def _is_spade_or_plural(piece: Piece) -> bool:
    """Could this be "sevens" as well as the seven of spades?"""
    return piece.typed.endswith("s") and piece.word[:-1].upper() in RANKS
