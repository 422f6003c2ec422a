"""Answers about a particular clause, player or contract. Each yields a match, or nothing."""

import re
from collections.abc import Iterator

from referee.base.cleaning import caseless
from referee.base.english import plural
from referee.game.state import Game, Player
from referee.laws.book import LAWS, SITUATIONS, Passage
from referee.questions import mentions
from referee.questions.match import Match, joined
from referee.questions.search.own_words import Written, asked_about
from referee.rules.contracts import Contract
from referee.rules.rule_set import Rules
from referee.wording import of_rules

_LOOKING_UP = re.compile(r"\W*(what|whats|which|where|how many|how much|is \w+ down)\b")
_OF_A_PLAYER = re.compile(
    r"\b(needs?|contract|phase|level|on|going for|score|total|points|buys|down)\W*( \w+){0,4}\W*$"
)
_TOPIC_OF = {"score": "points", "total": "points", "points": "points", "buys": "buying"}
_OF_A_SLIP = re.compile(r"\b(wrong|if|happens|do we do|should)\b")
_WHAT_IS = re.compile(r"\W*what\W*(is|s) (the |in )?(\w+ ){1,2}\w+\W*$")


def of_clause(question: str, rules: Rules) -> Iterator[Match]:
    if not (found := mentions.clauses_in(question)):
        return
    number, clauses = found
    passages = tuple(
        Passage(source, f"{clause.number}. {text}" if clauses[1:] else text)
        for clause in clauses
        for source, text in clause.passages(rules)
    )
    citing = (
        slug
        for slug, one in SITUATIONS.items()
        for node in one.nodes.values()
        if clauses[0].number in node.clauses
    )
    title = next(law.title for law in LAWS if law.number == number[0])
    yield Match(next(citing, "manners"), f"Law {number}: {title}", joined(passages), passages)


def of_player(question: str, game: Game, player: Player) -> Iterator[Match]:
    text = caseless(question)
    wants, is_look_up = _OF_A_PLAYER.search(text), _LOOKING_UP.match(text) or len(text.split()) <= 3
    if wants and is_look_up and not _OF_A_SLIP.search(text):
        topic, contract = _TOPIC_OF.get(wants[1], "contracts"), None if game.over else game.contract(player)
        yield Match(topic, player.name, " ".join(_position(game, player)), contract=contract)


def _position(game: Game, player: Player) -> Iterator[str]:
    contract, name = game.contract(player), player.name
    if game.has_finished(player):
        yield f"{name} has finished."
    if not game.over:
        words = f"contract {contract.number}: {of_rules.contract_words(contract, game.rules)}."
        yield f"{name} is marked as down, with {words}" if player.down else f"{name} needs {words}"
        yield from _needs_going_out(contract, game.rules) if not game.has_finished(player) else ()
    yield f"{name} has {plural(player.total, 'point')}."
    if game.rules.buying and (left := game.buys_left(player)) is not None:
        yield f"Buys left in this hand: {left}."


def _needs_going_out(contract: Contract, rules: Rules) -> list[str]:
    is_last = contract.number == len(rules.contracts)
    return ["It counts only by going out."] if is_last and rules.must_go_out else []


def of_contract(question: str, topics: list[str], rules: Rules) -> Iterator[Match]:
    number, text = mentions.contract_in(question, rules), caseless(question)
    is_about_it = "contracts" in topics[:1] or (not topics and "contract" in text)
    if number is None:
        number = _described(question, "".join(topics[:1]), rules)
    elif not (is_about_it or len(text.split()) <= 2 or _WHAT_IS.match(text)):
        return
    if number is None:
        return
    title = f"Contract {number}"
    if not 1 <= number <= len(rules.contracts):
        yield Match("contracts", title, f"These rules have {plural(len(rules.contracts), 'contract')}.")
        return
    contract = rules.contracts[number - 1]
    lines = [
        f"{title} is {of_rules.contract_words(contract, rules)}.",
        *(["The cards may be of any ranks."] if any(part.ignores_rank for part in contract.parts) else []),
        *(["It is in your own words, so only the table can judge it."] if contract.text else []),
        *_needs_going_out(contract, rules),
        f"Each player is dealt {rules.deal_in(contract)} cards.",
        *([f"{of_rules.buys(rules, contract)}."] if rules.buying else []),
    ]
    yield Match("contracts", title, " ".join(lines), contract=contract)


def _described(question: str, topic: str, rules: Rules) -> int | None:
    """The number of a contract that is neither sets nor runs, if the question uses its words."""
    odd = [one for one in rules.contracts if one.text or one.parts[0].ignores_rank]
    found = asked_about(question, [Written(one.phrase, topic="contracts") for one in odd], topic)
    return odd[found[0]].number if found else None
