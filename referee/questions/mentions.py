"""The particular things that a question mentions: a contract, a hand, a place, a clause or some players."""

import re
import unicodedata

from referee.base.cleaning import caseless
from referee.base.english import NUMBERS, ORDINALS
from referee.base.errors import RefereeError
from referee.game.state import Game, Player
from referee.laws.book import CLAUSES, LAWS, Clause
from referee.rules.contract_parsing import parse_contract
from referee.rules.contracts import Contract
from referee.rules.rule_set import Rules

_NUMBER = rf"(?:[0-9]{{1,2}}|{'|'.join(NUMBERS)})"
_ORDINAL = rf"(?:[0-9]{{1,2}}(?:st|nd|rd|th)|{'|'.join(ORDINALS)}|opening)"
_CONTRACT = "(?:contract|phase|round|hand|level|deal)"
# Such as "contract 7", "hand no. 2", "number five", "3rd round" or "the ninth one". Not "deal 13 cards".
_NUMBERED_CONTRACT = re.compile(
    rf"\b(?:(?:contract|phase|round|level|(?<!my )hand) (?:number |no\.? ?|#)?|number )"
    rf"({_NUMBER})\b(?! cards)|\b({_ORDINAL}) (?:{_CONTRACT}|one)\b",
    re.IGNORECASE,
)
# Plain "last hand" is the one just played.
_LAST_CONTRACT = re.compile(rf"\b(?:the last|final) (?:{_CONTRACT}|one)\b|\blast (?:contract|phase|level)\b")
_MELD = "(?:run|straight|sequence|set|book)"
_SO_MANY_MELDS = rf"(?:(?:an?|one|two|three|four|five) |[2-5] (?=\w+s\b))?{_MELD}s? of {_NUMBER}\b"
# Such as "two runs of four" or "a set of 3 and a run of 7".
DESCRIBED_MELDS = re.compile(rf"\b{_SO_MANY_MELDS}(?: (?:and|plus|\+) {_SO_MANY_MELDS})*", re.IGNORECASE)

_CLAUSE_FORMS = (
    r"\b(?:law|clause) ?([0-9](?:\.[0-9])?)\b",
    r"\b(?:rule|section) ?([0-9](?:\.[0-9])?)(?:\W*$| say| mean| about)",  # not "house rule 2 wilds"
    r"(?<![0-9.$£€])([0-9]\.[0-9])(?!\.?[0-9])",  # a bare "4.6", but not a price or a date
)

_MAY_OR_WILL_AS_A_VERB = re.compile(r"(?<!does )\b(?:may|will) (?:be|have|not)\b")
# A name counts unless it follows an article, as in "a jack", or leads a pronoun, as in "may I".
_AS_A_NAME = r"(?<!\w)(?<!\ba )(?<!\ban )(?<!\bthe ){name}(?:'?s)?(?!\w)(?! (?:i|we|you)\b)"
_ORDINARY_WORDS = {"the", "and", "big", "little", "old", "young", "great"}  # as in Big Jim or The Boss


def number_in(text: str) -> int | None:
    """The number of the contract or the hand that is mentioned. The game may have no such one."""
    found = _NUMBERED_CONTRACT.search(text)
    return _value_of(found[1] or found[2]) if found else None


def contract_number_in(text: str, rules: Rules) -> int | None:
    """Like `number_in`, but it also knows "the last contract"."""
    number = number_in(text)
    if number is None and _LAST_CONTRACT.search(text):
        return len(rules.contracts)
    return number


def place_in(text: str) -> int | None:
    """The 2 of "who is second"."""
    found = re.search(rf"\b{_ORDINAL}\b", text)
    return _value_of(found[0]) if found else None


def _value_of(word: str) -> int:
    if word in NUMBERS:
        return NUMBERS.index(word)
    if word in ORDINALS:
        return ORDINALS.index(word)
    return 1 if word == "opening" else int(word.rstrip("stndrh"))


def without_contract_numbers(text: str) -> str:
    """The text with "contract 7" as plain "contract", so that the 7 is not taken for anything else."""
    return _NUMBERED_CONTRACT.sub("contract", text)


def described_contract_in(text: str, rules: Rules) -> Contract | None:
    """The melds that the text spells out. If the rules have such a contract, it is that one."""
    found = DESCRIBED_MELDS.search(text)
    if not found:
        return None
    try:
        described = parse_contract(found[0])
    except RefereeError:
        return None
    return next((one for one in rules.contracts if _sizes(one) == _sizes(described)), described)


def _sizes(contract: Contract) -> list[tuple[str, int]]:
    return sorted((part.kind, part.size) for part in contract.parts)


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


def players_in(text: str, game: Game) -> list[Player]:
    """The players that it names. Even with a Jack and a May at the table, "a jack" and "may I" do not."""
    text = _MAY_OR_WILL_AS_A_VERB.sub("…", _plain(text))
    named = []
    # Long names go first and are blanked out, so that "Mary Ann" does not also name Ann.
    for player in sorted(game.players, key=lambda player: -len(player.name)):
        pattern = _AS_A_NAME.format(name=re.escape(_plain(player.name)))
        text, times = re.subn(pattern, "…", text)
        if times:
            named.append(player)
    text = _without_accents(text)
    for player in game.players:
        patterns = [_AS_A_NAME.format(name=re.escape(word)) for word in _short_names(player, game)]
        if any(re.search(pattern, text) for pattern in patterns):
            named.append(player)
    return [player for player in game.players if player in named]


def _short_names(player: Player, game: Game) -> set[str]:
    """The words of a name that could mean nobody else, such as the Rose of Grandma Rose, or Zoe for Zoë."""
    others = {word for other in game.players if other != player for word in _words_of(other)}
    return {word for word in _words_of(player) if len(word) > 2} - others - _ORDINARY_WORDS


def _words_of(player: Player) -> list[str]:
    return _without_accents(_plain(player.name)).split()


def _without_accents(text: str) -> str:
    return "".join(char for char in unicodedata.normalize("NFD", text) if not unicodedata.combining(char))


def _plain(text: str) -> str:
    return caseless(text).replace("’", "'")
