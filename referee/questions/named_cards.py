"""The cards that a question names."""

import re
from contextlib import suppress
from itertools import groupby

from referee.base.errors import RefereeError
from referee.cards.card import COLOURS, Card, Cards
from referee.cards.parsing import parse_cards
from referee.cards.spellings import PLURALS, RANK_WORDS, SUIT_WORDS, Piece, short_cards
from referee.questions.named import without_contracts
from referee.rules.rule_set import Rules
from referee.wording.of_cards import typical_wild

_WILD = re.compile(r"\bwild(?: ?card)?(s?)\b", re.IGNORECASE)
_MELD = "(?:legal |valid |good |proper )?(?:run|straight|sequence|set|book|meld)"
_SO_MANY_MELDS = re.compile(rf"\b(?:an? {_MELD}|(?i:two|three) {_MELD}s)\b(?: of \w+)?")
_JOINING = ("a", "an", "and", "of", "one", "pair", "the")
_LOOK_LIKE_CARDS = ("at", "as", "ad", "ha", "ah", "ta", "t", "s", "h", "d", "c")


def cards_in(question: str, rules: Rules) -> list[Cards]:
    """Each stretch of the question that reads as cards."""
    text = _SO_MANY_MELDS.sub("meld", without_contracts(question)).replace("\ufe0f", "")
    if wild := typical_wild(rules):
        one = f"{wild.only_colour} {wild.rank}".lstrip()
        several = "jokers" if wild.rank == "JK" else f"{one}'s"
        text = _WILD.sub(lambda found: several if found[1] else one, text)
    text = re.sub(r"(?i)\b(\w+)-(red|black)\b", r"\2 \1", text)
    words = re.findall(r"[^\s,.?!;:()/\-–]+", text)
    found = (_read(list(stretch)) for is_cards, stretch in groupby(words, _could_be_cards) if is_cards)
    return [cards for cards in found if cards]


def _read(stretch: list[str]) -> Cards:
    while stretch and stretch[-1].lower() in _JOINING and not _ends_in_ace(stretch):
        stretch.pop()
    while stretch and stretch[0].lower() in ("and", "of", "the"):
        stretch.pop(0)
    words = [word for at, word in enumerate(stretch) if not _is_article(stretch, at)]
    try:
        cards = tuple(parse_cards(" ".join(words)))
    except RefereeError:
        return ()
    if words[-2:-1] == ["of"] and not any(card.suit for card in cards[:-1]):  # "5 6 7 8 of hearts"
        return tuple(card if card.rank == "JK" else Card(card.rank, cards[-1].suit) for card in cards)
    return cards


def _ends_in_ace(stretch: list[str]) -> bool:
    return stretch[-1] == "A" or (stretch[-1] == "a" and len(stretch) > 2 and stretch[-2] != "and")


def _is_article(stretch: list[str], at: int) -> bool:
    """The "a" of "a 9", "and a king" or "a 2, a 3, a 4", but not of "a 2 3 4" or "k a 2 3"."""
    if stretch[at] not in ("a", "an") or at == len(stretch) - 1:
        return False
    first, second, third, *_ = [*(word.lower() for word in stretch), "", ""]
    opens_with_ace = second == "a" or (second in ("2", "k") and third not in ("", "a", "an", "and"))
    return (first in ("a", "an") and not opens_with_ace) or (at > 0 and stretch[at - 1] == "and")


def _could_be_cards(typed: str) -> bool:
    word = typed.lower().replace("’", "'")
    if word in _LOOK_LIKE_CARDS and not typed.isupper():
        return False
    if word in (*_JOINING, *RANK_WORDS, *PLURALS, *SUIT_WORDS, *COLOURS.values()):
        return True
    with suppress(RefereeError):
        return bool(short_cards(Piece(typed, word.translate(str.maketrans("♠♥♦♣", "shdc")), False)))
    return False
