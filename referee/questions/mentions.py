"""The particular things that a question mentions: a contract, a clause, players or cards."""

import re
from contextlib import suppress
from itertools import groupby

from referee.base.cleaning import caseless
from referee.base.english import NUMBERS
from referee.base.errors import RefereeError
from referee.cards.card import COLOURS, Card, Cards
from referee.cards.parsing import parse_cards
from referee.cards.spellings import PLURALS, RANK_WORDS, SUIT_WORDS, Piece, short_cards
from referee.game.state import Game, Player
from referee.laws.book import CLAUSES, LAWS, Clause
from referee.rules.contracts import Contract
from referee.rules.rule_set import Rules
from referee.wording.of_cards import typical_wild

_ORDINALS = (
    *("zeroth", "first", "second", "third", "fourth", "fifth", "sixth", "seventh"),
    *("eighth", "ninth", "tenth", "eleventh", "twelfth", "thirteenth", "fourteenth"),
)
_CONTRACT = "(?:contract|phase|round|hand|level)"
_NUMBERED = re.compile(rf"\b{_CONTRACT} (?:number |no\.? ?|#)?([0-9]{{1,2}}|{'|'.join(NUMBERS)})\b")
_NTH = re.compile(rf"\b(?:([0-9]{{1,2}})(?:st|nd|rd|th)|({'|'.join(_ORDINALS)})|last|final) {_CONTRACT}\b")
_CLAUSE_FORMS = (
    r"\b(?:law|clause) ?([0-9](?:\.[0-9])?)\b",
    r"\b(?:rule|section) ?([0-9](?:\.[0-9])?)(?:\W*$| say| mean| about)",  # not "house rule 2 wilds"
    r"(?<![0-9.$£€])([0-9]\.[0-9])(?!\.?[0-9])",
)
_NOT_A_NAME = re.compile(r"(?<!does )\b(?:may|will) (?:be|have|not)\b")


def contract_in(question: str, rules: Rules) -> int | None:
    """Its number, which may be past the last."""
    text = caseless(question)
    if found := _NUMBERED.search(text):
        return int(found[1]) if found[1].isdigit() else NUMBERS.index(found[1])
    if found := _NTH.search(text):
        digits, word = found.groups()
        return int(digits) if digits else _ORDINALS.index(word) if word else len(rules.contracts)
    return None


def listed_contract_in(question: str, rules: Rules) -> Contract | None:
    number = contract_in(question, rules) or 0
    return rules.contracts[number - 1] if 1 <= number <= len(rules.contracts) else None


def clauses_in(question: str) -> tuple[str, list[Clause]] | None:
    """The number of a law or of one clause, with the clauses that it stands for."""
    text = re.sub(r"(?<=[0-9]) point (?=[0-9])", ".", caseless(question))
    found = next(filter(None, (re.search(form, text) for form in _CLAUSE_FORMS)), None)
    if not found:
        return None
    if "." in found[1]:
        return (found[1], [CLAUSES[found[1]]]) if found[1] in CLAUSES else None
    return next(((law.number, list(law.clauses)) for law in LAWS if law.number == found[1]), None)


def players_in(question: str, game: Game) -> list[Player]:
    """Not "a jack", nor the "may" of "may I", even at a table with a Jack and a May."""
    text, found = _NOT_A_NAME.sub("…", caseless(question).replace("’", "'")), []
    for player in sorted(game.seated, key=lambda player: -len(player.name)):
        name = re.escape(caseless(player.name).replace("’", "'"))
        text, times = re.subn(
            rf"(?<!\w)(?<!\ba )(?<!\ban )(?<!\bthe ){name}(?:'?s)?(?!\w)(?! (?:i|we|you)\b)", "…", text
        )
        found += [player] if times else []
    return found


def without_contracts(question: str) -> str:
    """So that the number in "contract 7" is not taken for a card."""
    return re.sub(_NUMBERED.pattern, "contract", question, flags=re.IGNORECASE)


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
