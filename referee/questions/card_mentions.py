"""The cards that a question mentions, among its ordinary words."""

import re
from itertools import groupby

from referee.base.english import NUMBERS
from referee.base.errors import RefereeError
from referee.cards.card import COLOURS, JOKER, Card, Cards
from referee.cards.parsing import parse_cards
from referee.cards.spellings import ANY_RANK, PLURALS, RANK_WORDS, SUIT_WORDS, Piece, short_cards, spelt_out
from referee.questions.mentions import DESCRIBED_MELDS, without_contract_numbers
from referee.rules.rule_set import Rules
from referee.wording.of_cards import typical_wild

_WILD = re.compile(r"\bwild(?: ?card)?(s?)\b", re.IGNORECASE)
# The "a wild" of "is 2 a wild card" is not a card beside the 2.
_SAID_TO_BE_WILD = re.compile(
    r"(?<!\band)(?<!with)(?<!plus)(?<=\w) (?:a|an|as) wild(?: ?card)?\W*$", re.IGNORECASE
)
_MELD = "(?:legal |valid |good |proper )?(?:run|straight|sequence|set|book|meld|trio)"
# Such as "a run" or "two sets", whose "a" and "two" are not cards.
_SO_MANY_MELDS = re.compile(rf"\b(?:an? {_MELD}|(?i:two|three) {_MELD}s)\b(?: of \w+)?")
# Such as "three cards" or "4 of a kind", whose number is not a card.
_SO_MANY_THINGS = re.compile(
    r"\b\w+ (?:cards?|points?|pts|players|people|turns|times|hands|rounds|decks|packs|buys|of a kind)\b",
    re.IGNORECASE,
)
_ALL_IN_A_SUIT = re.compile(r",? (?:all |all in |all of |in )(hearts|spades|clubs|diamonds)\b", re.IGNORECASE)
# After a count in words, "7s" is a plural and not the seven of spades.
_COUNTED_DIGITS = re.compile(r"\b(two|three|four|five|six|seven|eight) ([2-9]|10)s\b", re.IGNORECASE)
# Unlike typed cards, a question never makes a range with "to", since it says "add a 9 to 5 6 7".
_RANGE = re.compile(rf"\b({ANY_RANK}) (?:through|thru) (?:the )?({ANY_RANK})\b", re.IGNORECASE)
_COLOUR_AFTER_RANK = re.compile(r"\b(\w+)-(red|black)\b", re.IGNORECASE)
_EMOJI_SELECTOR = "\ufe0f"  # phones put it after a suit symbol
_SUIT_LETTERS = str.maketrans("♠♥♦♣", "shdc")
_ARTICLES = ("a", "an")
_JOINING_WORDS = ("a", "an", "and", "of", "one", "pair", "plus", "the", "with")
_CARD_WORDS = {*_JOINING_WORDS, *RANK_WORDS, *PLURALS, *SUIT_WORDS, *COLOURS.values()}
# These spell cards or suits, such as the ace of spades, but count as that only in capitals.
_LOOK_LIKE_CARDS = ("at", "as", "ad", "ha", "ah", "ta", "t", "s", "h", "d", "c")
# Beside another card with its suit, "As" is the ace of spades after all.
_ACE_AMONG_SHORTHAND = re.compile(
    r"\ba[shd](?=,? (?:10|[2-9ajqk])[shdc]\b)|(?<=\b[2-9ajqk][shdc] )a[shd]\b(?! an? )", re.IGNORECASE
)


def cards_in(question: str, rules: Rules) -> list[Cards]:
    """Each stretch of the question that reads as cards. "Can I add a 9 to 5 6 7 8" has two."""
    text = without_contract_numbers(question).replace(_EMOJI_SELECTOR, "")
    for not_cards in (DESCRIBED_MELDS, _SO_MANY_MELDS, _SAID_TO_BE_WILD):
        text = not_cards.sub(" … ", text)
    text = _with_wilds_as_cards(text, rules)
    text = _SO_MANY_THINGS.sub(_without_its_number, text)
    text = _COLOUR_AFTER_RANK.sub(r"\2 \1", text)
    text = _ALL_IN_A_SUIT.sub(r" of \1", text)
    text = _COUNTED_DIGITS.sub(r"\1 \2's", text)
    text = re.sub(r"(?i)\b(both|a couple of|couple of)\b", "two", text)
    text = _RANGE.sub(spelt_out, text)
    text = _ACE_AMONG_SHORTHAND.sub(lambda found: found[0].upper(), text)
    words = re.findall(r"[^\s,.?!;:()/+&\-–]+", text)

    found = []
    for could_be_cards, stretch in groupby(words, _could_be_cards):
        cards = _read_cards(list(stretch)) if could_be_cards else ()
        if cards:
            found.append(cards)
    return found


def _without_its_number(found: re.Match[str]) -> str:
    """Drop the number from "three cards", but keep the card in "king points"."""
    first = found[0].split()[0].lower()
    return "…" if first.isdigit() or first in NUMBERS else found[0]


def _with_wilds_as_cards(text: str, rules: Rules) -> str:
    """Replace "wild" and "wilds" with the name of a card that is wild under these rules."""
    wild = typical_wild(rules)
    if not wild:
        return text
    one = f"{wild.only_colour} {wild.rank}".lstrip()
    several = "jokers" if wild.rank == JOKER else f"{one}'s"
    return _WILD.sub(lambda found: several if found[1] else one, text)


def _could_be_cards(typed: str) -> bool:
    word = typed.lower().replace("’", "'")
    if word in _LOOK_LIKE_CARDS and not typed.isupper():
        return False
    if word in _CARD_WORDS:
        return True
    try:
        return bool(short_cards(Piece(typed, word.translate(_SUIT_LETTERS), False)))
    except RefereeError:
        return False


def _read_cards(stretch: list[str]) -> Cards:
    """The cards in some neighbouring words, or none if they cannot be read."""
    stretch = _without_loose_ends(stretch)
    words = [word for place, word in enumerate(stretch) if not _is_article(stretch, place)]
    # In "5 6 7 8 of hearts", the suit belongs to all of them.
    has_one_suit = words.count("of") == 1 and words[-2:-1] == ["of"] and words[-1].lower() in SUIT_WORDS
    try:
        cards = tuple(parse_cards(" ".join(words[:-2] if has_one_suit else words)))
    except RefereeError:
        return ()
    if not has_one_suit or not cards:
        return cards

    suit = SUIT_WORDS[words[-1].lower()]
    start = len(cards) - 1 if any(card.suit for card in cards) else 0  # unless the others have their own
    suited = [card if card.rank == JOKER else Card(card.rank, suit) for card in cards[start:]]
    return (*cards[:start], *suited)


def _without_loose_ends(stretch: list[str]) -> list[str]:
    """Drop the joining words at either end, which belong to the sentence around the cards."""
    words = list(stretch)
    while words and words[-1].lower() in _JOINING_WORDS and not _ends_in_ace(words):
        words.pop()
    while words and words[0].lower() in ("and", "of", "plus", "the", "with"):
        words.pop(0)
    return words


def _ends_in_ace(words: list[str]) -> bool:
    """Is the last word an ace, as in "j q k a", and not an article, as in "a 9 and a"?"""
    if words[-1] == "A":
        return True
    return words[-1] == "a" and len(words) > 2 and words[-2] != "and"


def _is_article(words: list[str], place: int) -> bool:
    """Is this the "a" of "a 9", "and a king" or "a 2, a 3, a 4", and not the ace of "a 2 3" or "k a 2"?"""
    if words[place] not in _ARTICLES or place == len(words) - 1:
        return False
    if place > 0 and words[place - 1] in ("and", "plus", "with"):
        return True
    # Someone who begins with an article goes on with them.
    return words[0].lower() in _ARTICLES and not _opens_with_ace(words)


def _opens_with_ace(words: list[str]) -> bool:
    """Is the opening "a" an ace? It is in "a a a", "a 2 3" and "a k q", but not in "a 2 and a 3"."""
    second = words[1].lower()
    if second == "a":
        return True
    return second in ("2", "k") and len(words) > 2 and words[2].lower() not in (*_ARTICLES, "and")
