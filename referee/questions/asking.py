"""Answer a question in a player's own words."""

import re

from referee.base.cleaning import caseless
from referee.game.state import Game, Player
from referee.laws.book import SITUATIONS
from referee.questions import mentions
from referee.questions.card_questions import of_cards
from referee.questions.in_play import contract_in_play
from referee.questions.match import Match, joined
from referee.questions.own_rules import match_of, notes_about, notes_on, of_extras
from referee.questions.particulars import of_clause, of_contract, of_player
from referee.questions.rule_answers import answer, titles
from referee.questions.search import topics_for
from referee.rules.additions import Note
from referee.rules.contracts import Contract
from referee.rules.rule_set import Rules

MOST_MATCHES = 3
MOST_CHARACTERS = 300
_TELLS_OF_A_MELD = re.compile(r"\b(laid|layed|put|went|played|has|added|goes)\b")  # so the ruling leads
# How a question shows that the player it names may not be the one at fault.
_A_WITNESS = r"{name} (says?|said|noticed|thinks?|reckons|spotted)\b.*\b(i|my|s?he)\b|\b(and|but) i\b"
_WRONGED = (
    r"\b(on|onto|to|before|after|skipped|missed) {name}|{name}\W?s? (was skipped|got skipped|turn|go)\b"
)
_NOT_AT_FAULT = {
    **dict.fromkeys(("out-of-turn", "early-lay-off", "bad-meld"), _WRONGED),
    **dict.fromkeys(("misdeal", "wrong-hand"), r"{name} (only |has )?(dealt|gave|misdealt)"),
    "wrong-dealer": r"{name}\W?s (deal|turn)|{name} should",
    "miscount": r"\b(my|our)\b",
}


def ask(text: str, rules: Rules) -> list[Match]:
    """At most three matches, best first; none if nothing covers the question."""
    return matches(text, rules, None)


def matches(text: str, rules: Rules, game: Game | None) -> list[Match]:
    question = text[:MOST_CHARACTERS]
    names = [player.name for player in game.seated] if game else []
    topics = topics_for(question, names)
    best = "".join(topics[:1])
    players = mentions.players_in(question, game) if game else []
    player = players[0] if len(players) == 1 else None
    contract = mentions.listed_contract_in(question, rules) or contract_in_play(game, player)
    cards = list(of_cards(question, best, rules, game, player, contract))
    particular = [
        *of_clause(question, rules),
        *cards,
        *(of_player(question, game, player) if game and player else ()),
        *of_contract(question, topics, rules),
    ][:1]
    general = [match_for(topic, rules, _offender(question, topic, player), contract) for topic in topics]
    found = [*particular, *of_extras(question, rules, best), *general]
    if cards and topics[:1] == ["bad-meld"] and _TELLS_OF_A_MELD.search(caseless(question)):
        found = [general[0], *particular, *general[1:]]
    asked_for = notes_about(question, rules, found[0].topic if found else "", names)
    return _with_notes(found, general, asked_for, rules)


def _with_notes(found: list[Match], general: list[Match], asked_for: list[Note], rules: Rules) -> list[Match]:
    """Notes that the question names come first, and the others just before their topic's answer."""
    ranked = [*map(match_of, asked_for)]
    for match in found:
        settling = notes_on(match.topic, rules) if match in general else []
        ranked += [*(match_of(note) for note in settling if note not in asked_for), match]
    if found and found[0] not in ranked[:MOST_MATCHES]:
        ranked[MOST_MATCHES - 1] = found[0]
    return ranked[:MOST_MATCHES]


def title_of(topic: str) -> str:
    return SITUATIONS[topic].title if topic in SITUATIONS else titles()[topic]


def match_for(topic: str, rules: Rules, player: int | None = None, contract: Contract | None = None) -> Match:
    if topic in SITUATIONS:
        return Match(topic, SITUATIONS[topic].title, player=player)
    found = answer(topic, rules, contract)
    return Match(topic, found.title, joined(found.passages), found.passages, found.examples)


def _offender(question: str, topic: str, player: Player | None) -> int | None:
    if not player:
        return None
    doubt = f"{_A_WITNESS}|{_NOT_AT_FAULT.get(topic, _A_WITNESS)}".format(
        name=re.escape(caseless(player.name))
    )
    return None if re.search(doubt, caseless(question)) else player.id
