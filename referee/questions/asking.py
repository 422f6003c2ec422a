"""Answer a question in a player's own words.

Up to three matches are offered, drawn from these in order:

1. The table's own notes, if the question uses their words.
2. One answer about something particular that it mentions: a clause, some cards, a player or a contract.
3. The table's extras, if it uses their names.
4. The answer or ruling for each topic that the search finds, each after any notes that settle that topic.
"""

import re

from referee.base.cleaning import caseless
from referee.game.state import Game, Player
from referee.laws.book import SITUATIONS
from referee.questions.card_questions import match_for_cards
from referee.questions.match import Match, match_from_passages
from referee.questions.mentions import listed_contract_in, only_player_in
from referee.questions.own_rules import match_for_note, matches_for_extras, notes_about, notes_on
from referee.questions.particulars import match_for_clause, match_for_contract, match_for_player
from referee.questions.rule_answers import answer, contract_in_play, titles
from referee.questions.search import topics_for
from referee.rules.additions import Note
from referee.rules.contracts import Contract
from referee.rules.rule_set import Rules

MOST_MATCHES = 3
MOST_CHARACTERS = 300
_TELLS_OF_A_MELD = re.compile(r"\b(laid|layed|put|went|played|has|added|goes)\b")

# A question may name a player who is not the one at fault. These patterns recognise that, with {name} for the
# player. A witness is never at fault, and the other signs depend on the topic.
_A_WITNESS = r"{name} (says?|said|noticed|thinks?|reckons|spotted)\b.*\b(i|my|s?he)\b|\b(and|but) i\b"
_WRONGED = (
    r"\b(on|onto|to|before|after|skipped|missed) {name}|{name}\W?s? (was skipped|got skipped|turn|go)\b"
)
_THE_DEALER = r"{name} (only |has )?(dealt|gave|misdealt)"
_NOT_AT_FAULT = {
    "out-of-turn": _WRONGED,
    "early-lay-off": _WRONGED,
    "bad-meld": _WRONGED,
    "misdeal": _THE_DEALER,
    "wrong-hand": _THE_DEALER,
    "wrong-dealer": r"{name}\W?s (deal|turn)|{name} should",
    "miscount": r"\b(my|our)\b",
}


def ask(text: str, rules: Rules) -> list[Match]:
    """Answer a question with at most three matches, best first, or with none if nothing covers it."""
    return matches(text, rules, None)


def matches(text: str, rules: Rules, game: Game | None) -> list[Match]:
    """Like `ask`, but with a game it also knows the players and the contract that they are on."""
    question = text[:MOST_CHARACTERS]
    names = [player.name for player in game.seated] if game else []
    topics = topics_for(question, names)
    best_topic = topics[0] if topics else None
    player = only_player_in(question, game) if game else None
    contract = listed_contract_in(question, rules) or contract_in_play(game, player)

    for_cards = match_for_cards(question, best_topic, rules, game, player, contract)
    particular = (
        match_for_clause(question, rules)
        or for_cards
        or match_for_player(question, game, player)
        or match_for_contract(question, best_topic, rules)
    )
    for_topics = [match_for(topic, rules, _offender(question, topic, player), contract) for topic in topics]

    found = [particular] if particular else []
    if for_cards and best_topic == "bad-meld" and _TELLS_OF_A_MELD.search(caseless(question)):
        # The cards are already on the table, so what to do about them matters more than the verdict.
        found = [for_topics[0], *found, *for_topics[1:]]
    else:
        found += matches_for_extras(question, rules, best_topic)
        found += for_topics

    asked_for = notes_about(question, rules, found[0].topic if found else None, names)
    return _with_notes(found, for_topics, asked_for, rules)


def _with_notes(
    found: list[Match], for_topics: list[Match], asked_for: list[Note], rules: Rules
) -> list[Match]:
    """The best few matches, once the table's notes have been put among them.

    The notes that were asked for come first, and any others go just before the answer for their topic.
    """
    ranked = [match_for_note(note) for note in asked_for]
    for match in found:
        if match in for_topics:
            ranked += [match_for_note(note) for note in notes_on(match.topic, rules) if note not in asked_for]
        ranked.append(match)

    best = ranked[:MOST_MATCHES]
    # However many notes there are, they never crowd out the referee's own best answer.
    if found and found[0] not in best:
        best[-1] = found[0]
    return best


def title_of(topic: str) -> str:
    if topic in SITUATIONS:
        return SITUATIONS[topic].title
    return titles()[topic]


def match_for(topic: str, rules: Rules, player: int | None = None, contract: Contract | None = None) -> Match:
    """The match for a topic: a ruling about `player`, or else the answer while `contract` is in play."""
    if topic in SITUATIONS:
        return Match(topic, SITUATIONS[topic].title, player=player)
    found = answer(topic, rules, contract)
    return match_from_passages(topic, found.title, found.passages, found.examples)


def _offender(question: str, topic: str, player: Player | None) -> int | None:
    """The id of the player that the question names, unless it suggests that they are not the one at fault."""
    if not player:
        return None
    doubts = [_A_WITNESS]
    if topic in _NOT_AT_FAULT:
        doubts.append(_NOT_AT_FAULT[topic])
    name = re.escape(caseless(player.name))
    if any(re.search(doubt.format(name=name), caseless(question)) for doubt in doubts):
        return None
    return player.id
