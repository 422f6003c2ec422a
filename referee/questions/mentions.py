"""The particular things that a question mentions: a contract, a clause, a player or some cards."""

import re
from itertools import groupby

from referee.base.cleaning import caseless
from referee.base.english import NUMBERS
from referee.base.errors import RefereeError
from referee.cards.card import COLOURS, JOKER, Card, Cards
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
# Such as "contract 7", "phase three" or "hand no. 2".
_NUMBERED_CONTRACT = re.compile(rf"\b{_CONTRACT} (?:number |no\.? ?|#)?([0-9]{{1,2}}|{'|'.join(NUMBERS)})\b")
# Such as "3rd round", "second phase" or "last contract".
_NTH_CONTRACT = re.compile(
    rf"\b(?:([0-9]{{1,2}})(?:st|nd|rd|th)|({'|'.join(_ORDINALS)})|last|final) {_CONTRACT}\b"
)

_CLAUSE_FORMS = (
    r"\b(?:law|clause) ?([0-9](?:\.[0-9])?)\b",
    r"\b(?:rule|section) ?([0-9](?:\.[0-9])?)(?:\W*$| say| mean| about)",  # not "house rule 2 wilds"
    r"(?<![0-9.$£€])([0-9]\.[0-9])(?!\.?[0-9])",  # a bare "4.6", but not a price or a date
)

_MAY_OR_WILL_AS_A_VERB = re.compile(r"(?<!does )\b(?:may|will) (?:be|have|not)\b")
# A name counts unless it follows an article, as in "a jack", or leads a pronoun, as in "may I".
_AS_A_NAME = r"(?<!\w)(?<!\ba )(?<!\ban )(?<!\bthe ){name}(?:'?s)?(?!\w)(?! (?:i|we|you)\b)"

_WILD = re.compile(r"\bwild(?: ?card)?(s?)\b", re.IGNORECASE)
_MELD = "(?:legal |valid |good |proper )?(?:run|straight|sequence|set|book|meld)"
# Such as "a run of 4" or "two sets", whose "a", "4" and "two" are not cards.
_SO_MANY_MELDS = re.compile(rf"\b(?:an? {_MELD}|(?i:two|three) {_MELD}s)\b(?: of \w+)?")
_COLOUR_AFTER_RANK = re.compile(r"\b(\w+)-(red|black)\b", re.IGNORECASE)
_EMOJI_SELECTOR = "\ufe0f"  # phones put it after a suit symbol
_SUIT_LETTERS = str.maketrans("♠♥♦♣", "shdc")
_ARTICLES = ("a", "an")
_JOINING_WORDS = ("a", "an", "and", "of", "one", "pair", "the")
_CARD_WORDS = {*_JOINING_WORDS, *RANK_WORDS, *PLURALS, *SUIT_WORDS, *COLOURS.values()}
# These spell cards or suits, such as the ace of spades, but count as that only in capitals.
_LOOK_LIKE_CARDS = ("at", "as", "ad", "ha", "ah", "ta", "t", "s", "h", "d", "c")


def contract_number_in(question: str, rules: Rules) -> int | None:
    """The number of the contract that the question mentions. The rules may have no such contract."""
    text = caseless(question)
    numbered = _NUMBERED_CONTRACT.search(text)
    if numbered:
        number = numbered[1]
        return int(number) if number.isdigit() else NUMBERS.index(number)

    nth = _NTH_CONTRACT.search(text)
    if not nth:
        return None
    digits, ordinal = nth.groups()
    if digits:
        return int(digits)
    if ordinal:
        return _ORDINALS.index(ordinal)
    return len(rules.contracts)


def listed_contract_in(question: str, rules: Rules) -> Contract | None:
    """The contract that the question mentions by number, if the rules have it."""
    number = contract_number_in(question, rules)
    if number is None or not 1 <= number <= len(rules.contracts):
        return None
    return rules.contracts[number - 1]


def without_contract_numbers(question: str) -> str:
    """The question with "contract 7" as plain "contract", so that the 7 is not taken for anything else."""
    return re.sub(_NUMBERED_CONTRACT.pattern, "contract", question, flags=re.IGNORECASE)


def clauses_in(question: str) -> tuple[str, list[Clause]] | None:
    """The number of the law or the clause that the question mentions, with the clauses that it stands for."""
    number = _clause_number_in(question)
    for law in LAWS:
        if law.number == number:
            return law.number, list(law.clauses)
    if number and "." in number and number in CLAUSES:
        return number, [CLAUSES[number]]
    return None


def _clause_number_in(question: str) -> str | None:
    text = re.sub(r"(?<=[0-9]) point (?=[0-9])", ".", caseless(question))  # as dictation writes it
    for form in _CLAUSE_FORMS:
        found = re.search(form, text)
        if found:
            return found[1]
    return None


def only_player_in(question: str, game: Game) -> Player | None:
    """The player that the question names, if it names just one.

    Even at a table with a Jack and a May, "a jack" and "may I" name nobody.
    """
    text = _MAY_OR_WILL_AS_A_VERB.sub("…", _plain(question))
    named = []
    # Long names go first and are blanked out, so that "Mary Ann" does not also name Ann.
    for player in sorted(game.seated, key=lambda player: -len(player.name)):
        pattern = _AS_A_NAME.format(name=re.escape(_plain(player.name)))
        text, times = re.subn(pattern, "…", text)
        if times:
            named.append(player)
    return named[0] if len(named) == 1 else None


def _plain(text: str) -> str:
    return caseless(text).replace("’", "'")


def cards_in(question: str, rules: Rules) -> list[Cards]:
    """Each stretch of the question that reads as cards. "Can I add a 9 to 5 6 7 8" has two."""
    text = _SO_MANY_MELDS.sub("meld", without_contract_numbers(question))
    text = text.replace(_EMOJI_SELECTOR, "")
    text = _with_wilds_as_cards(text, rules)
    text = _COLOUR_AFTER_RANK.sub(r"\2 \1", text)
    words = re.findall(r"[^\s,.?!;:()/\-–]+", text)

    found = []
    for could_be_cards, stretch in groupby(words, _could_be_cards):
        cards = _read_cards(list(stretch)) if could_be_cards else ()
        if cards:
            found.append(cards)
    return found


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
    try:
        cards = tuple(parse_cards(" ".join(words)))
    except RefereeError:
        return ()

    # In "5 6 7 8 of hearts", the suit belongs to all of them.
    ends_with_suit = len(words) > 1 and words[-2] == "of"
    if ends_with_suit and not any(card.suit for card in cards[:-1]):
        return tuple(card if card.rank == JOKER else Card(card.rank, cards[-1].suit) for card in cards)
    return cards


def _without_loose_ends(stretch: list[str]) -> list[str]:
    """Drop the joining words at either end, which belong to the sentence around the cards."""
    words = list(stretch)
    while words and words[-1].lower() in _JOINING_WORDS and not _ends_in_ace(words):
        words.pop()
    while words and words[0].lower() in ("and", "of", "the"):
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
    if place > 0 and words[place - 1] == "and":
        return True
    # Someone who begins with an article goes on with them.
    return words[0].lower() in _ARTICLES and not _opens_with_ace(words)


def _opens_with_ace(words: list[str]) -> bool:
    """Is the opening "a" an ace? It is in "a a a", "a 2 3" and "a k q", but not in "a 2 and a 3"."""
    second = words[1].lower()
    if second == "a":
        return True
    return second in ("2", "k") and len(words) > 2 and words[2].lower() not in (*_ARTICLES, "and")
