"""A question, read once: what it asks, and whom and which cards it names. Answers never read its text."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from referee.base.cleaning import caseless
from referee.game.state import Game, Player
from referee.laws.book import SITUATIONS, Clause
from referee.questions import mentions
from referee.questions.card_mentions import cards_in
from referee.questions.card_question import CardQuestion, read_card_question
from referee.questions.points import topic_of
from referee.questions.rule_facts import contract_in_play, rules_in_contract
from referee.questions.search import search
from referee.rules.contracts import Contract
from referee.rules.rule_set import Rules

MOST_CHARACTERS = 300

# These words only name the game. Left in, they would be taken for the call of "Rummy".
_IN_THIS_GAME = re.compile(r"(?i) (?:in|at) (?:(?:liverpool|shanghai|progressive) )?rummy\b(?! 500)")
_THE_ASKER = re.compile(r"\b(i|im|ive|me|my|mine)\b")
_WHO = re.compile(r"\b(who|whos|anyone|anybody)\b")
_WHAT_IS_IT = re.compile(r"\W*what\W*(is|s) (the |in )?(\w+ ){1,2}\w+\W*$")

# A question may name a player who is not the one at fault. These patterns recognise that, with {name} for the
# player. A witness is never at fault, and the other signs depend on the topic.
_A_WITNESS = (
    r"{name} (just )?(says?|said|noticed|thinks?|reckons|spotted|caught|saw|accus\w+|claims?|told|called)\b"
    r".*\b(i|me|my|s?he|him|someone)\b|\b(and|but) i\b|^\W*i (?!think|saw|caught|noticed|reckon|believe)"
)
_WRONGED = (
    r"\b(on|onto|to|before|after|skipped|missed) {name}|{name}\W?s? (was skipped|got skipped|turn|go)\b"
)
_THE_DEALER = r"{name} (only |has )?(dealt|gave|misdealt)"
_NOT_AT_FAULT = {
    "out-of-turn": _WRONGED,
    "early-lay-off": _WRONGED,
    "late-lay-down": _WRONGED,
    "bad-meld": _WRONGED,
    "wrong-swap": r"from {name}|{name}\W?s (run|set|meld|joker|wild)",
    "misdeal": _THE_DEALER,
    "wrong-hand": _THE_DEALER,
    "wrong-dealer": r"{name}\W?s (deal|turn)|{name} should",
    "miscount": r"\b(my|our)\b",
}


@dataclass(frozen=True)
class Question:
    text: str  # as typed, only for comparing with the table's own notes and extras
    leads: tuple[str, ...]  # the ids of the points and rulings that it may be asking for, best first
    likeness: Mapping[str, float]  # to each point
    players: tuple[Player, ...]  # those that it names, and the asker if it says "I" and their seat is known
    offenders: Mapping[str, int]  # for each ruling among the leads, the id of the player said to be at fault
    contract: Contract | None  # the one whose rules apply: the one that it names, or else the one in play
    looks_up: int | None  # the number of the contract that it asks to be told. There may be no such contract
    hand_number: int | None
    place: int | None
    clauses: tuple[str, list[Clause]] | None
    cards: CardQuestion | None

    @property
    def topic(self) -> str | None:
        return topic_of(self.leads[0]) if self.leads else None


def read_question(
    typed: str, rules: Rules, game: Game | None = None, asker: Player | None = None
) -> Question:
    """`asker` is the player whose phone it is, if that is known."""
    typed = _IN_THIS_GAME.sub("", typed[:MOST_CHARACTERS])
    text = caseless(typed)
    named = mentions.players_in(text, game) if game else []
    found = search(typed, [player.name for player in game.players] if game else [], is_in_a_game=bool(game))
    lead = found.leads[0] if found.leads else ""

    players = list(named)
    if asker and asker not in players and _THE_ASKER.search(text):
        players.append(asker)
    number = mentions.contract_number_in(text, rules)
    numbered = rules.contracts[number - 1] if number and number <= len(rules.contracts) else None
    described = mentions.described_contract_in(text, rules)
    contract = numbered or contract_in_play(game, players[0] if len(players) == 1 else None)
    stretches = cards_in(typed, rules_in_contract(rules, contract))

    return Question(
        typed,
        found.leads,
        found.likeness,
        tuple(players),
        _offenders(text, found.leads, named),
        contract,
        _contract_looked_up(text, lead, number, described, named),
        mentions.number_in(text),
        mentions.place_in(text),
        mentions.clauses_in(text),
        read_card_question(text, stretches, lead, numbered, described, rules_in_contract(rules, contract)),
    )


def _offenders(text: str, leads: tuple[str, ...], named: list[Player]) -> dict[str, int]:
    """The one player who is named, for each ruling, unless the text suggests that they are not at fault."""
    if len(named) != 1 or named[0].left:
        return {}
    name = re.escape(caseless(named[0].name))
    offenders: dict[str, int] = {}
    for ruling in (lead for lead in leads if lead in SITUATIONS):
        doubts = [_A_WITNESS, _NOT_AT_FAULT.get(ruling, _A_WITNESS)]
        if not any(re.search(doubt.format(name=name), text) for doubt in doubts):
            offenders[ruling] = named[0].id
    return offenders


def _contract_looked_up(
    text: str, lead: str, number: int | None, described: Contract | None, named: list[Player]
) -> int | None:
    """The contract that is itself the subject. In "what is wild in contract 3", none is."""
    is_about_players = named or _WHO.search(text)
    wants_a_contract = not is_about_players and lead in (
        *("contracts.numbered", "contracts.list", "contracts.meaning", "contracts.one-colour"),
        *("this-game.contract", "this-game.next-contract"),
    )
    if number is None and described and described.number and wants_a_contract:
        number = described.number
    if number is None:
        return None
    is_bare = len(text.split()) <= 2 or (_WHAT_IS_IT.match(text) and "wild" not in text)
    if not (wants_a_contract or is_bare or (not lead and "contract" in text)):
        return None
    return number + 1 if "after" in text.split() else number
