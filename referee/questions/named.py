"""The particular things that a question names: a contract, a clause or a player."""

import re

from referee.base.cleaning import caseless
from referee.base.english import NUMBERS
from referee.game.state import Game, Player
from referee.laws.book import CLAUSES, LAWS, Clause
from referee.rules.contracts import Contract
from referee.rules.rule_set import Rules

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
