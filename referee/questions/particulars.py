"""Answers about a particular clause, player or contract. Each is None unless the question asks for it."""

import re

from referee.base.cleaning import caseless
from referee.base.english import plural
from referee.game.state import Game, Player
from referee.laws.book import LAWS, SITUATIONS, Clause, Passage
from referee.questions.match import Match, match_from_passages
from referee.questions.mentions import clauses_in, contract_number_in
from referee.questions.search.own_words import OwnText, find_own_texts
from referee.rules.contracts import Contract
from referee.rules.rule_set import Rules
from referee.wording import of_rules

_LOOKS_SOMETHING_UP = re.compile(r"\W*(what|whats|which|where|how many|how much|is \w+ down)\b")
_FACT_ABOUT_A_PLAYER = re.compile(
    r"\b(needs?|contract|phase|level|on|going for|score|total|points|buys|down)\W*( \w+){0,4}\W*$"
)
_TOPIC_OF_FACT = {"score": "points", "total": "points", "points": "points", "buys": "buying"}
_ABOUT_A_SLIP = re.compile(r"\b(wrong|if|happens|do we do|should)\b")
_WHAT_IS_IT = re.compile(r"\W*what\W*(is|s) (the |in )?(\w+ ){1,2}\w+\W*$")
_ONLY_BY_GOING_OUT = "It counts only by going out."


def match_for_clause(question: str, rules: Rules) -> Match | None:
    """The text of the law or the clause whose number the question gives."""
    mentioned = clauses_in(question)
    if not mentioned:
        return None
    number, clauses = mentioned

    passages = []
    for clause in clauses:
        prefix = f"{clause.number}. " if len(clauses) > 1 else ""
        passages += [Passage(source, prefix + text) for source, text in clause.passages(rules)]
    law = next(law for law in LAWS if law.number == number[0])
    return match_from_passages(_topic_of_clause(clauses[0]), f"Law {number}: {law.title}", tuple(passages))


def _topic_of_clause(clause: Clause) -> str:
    """The first ruling that relies on the clause. Every match needs a topic, so the rest count as manners."""
    for topic, situation in SITUATIONS.items():
        if any(clause.number in node.clauses for node in situation.nodes.values()):
            return topic
    return "manners"


def match_for_player(question: str, game: Game | None, player: Player | None) -> Match | None:
    """Where the named player stands, for a question such as "what does Bob need" or "Bob's score"."""
    if not game or not player:
        return None
    text = caseless(question)
    fact = _FACT_ABOUT_A_PLAYER.search(text)
    is_look_up = _LOOKS_SOMETHING_UP.match(text) or len(text.split()) <= 3
    if not fact or not is_look_up or _ABOUT_A_SLIP.search(text):
        return None
    topic = _TOPIC_OF_FACT.get(fact[1], "contracts")
    contract = None if game.over else game.contract(player)
    return Match(topic, player.name, _position_words(game, player), contract=contract)


def _position_words(game: Game, player: Player) -> str:
    sentences = []
    if game.has_finished(player):
        sentences.append(f"{player.name} has finished.")
    if not game.over:
        contract = game.contract(player)
        verb = "is marked as down, with" if player.down else "needs"
        words = of_rules.contract_words(contract, game.rules)
        sentences.append(f"{player.name} {verb} contract {contract.number}: {words}.")
        if _needs_going_out(contract, game.rules) and not game.has_finished(player):
            sentences.append(_ONLY_BY_GOING_OUT)
    sentences.append(f"{player.name} has {plural(player.total, 'point')}.")
    buys_left = game.buys_left(player)
    if game.rules.buying and buys_left is not None:
        sentences.append(f"Buys left in this hand: {buys_left}.")
    return " ".join(sentences)


def _needs_going_out(contract: Contract, rules: Rules) -> bool:
    return rules.must_go_out and contract.number == len(rules.contracts)


def match_for_contract(question: str, topic: str | None, rules: Rules) -> Match | None:
    """What a contract is, for a question that gives its number or uses its words."""
    number = contract_number_in(question, rules)
    if number is None:
        contract = _contract_described_in(question, topic, rules)
        return _explain_contract(contract, rules) if contract else None
    if not _is_about_the_contract(question, topic):
        return None
    if not 1 <= number <= len(rules.contracts):
        text = f"These rules have {plural(len(rules.contracts), 'contract')}."
        return Match("contracts", f"Contract {number}", text)
    return _explain_contract(rules.contracts[number - 1], rules)


def _is_about_the_contract(question: str, topic: str | None) -> bool:
    """Is the contract itself the subject? In "what is wild in contract 3" it is not."""
    text = caseless(question)
    if topic == "contracts" or (topic is None and "contract" in text):
        return True
    return len(text.split()) <= 2 or bool(_WHAT_IS_IT.match(text))


def _contract_described_in(question: str, topic: str | None, rules: Rules) -> Contract | None:
    """A contract that is neither sets nor runs, if the question uses its words."""
    unusual = [contract for contract in rules.contracts if contract.text or contract.parts[0].ignores_rank]
    texts = [OwnText(contract.phrase, topic="contracts") for contract in unusual]
    places = find_own_texts(question, texts, topic)
    return unusual[places[0]] if places else None


def _explain_contract(contract: Contract, rules: Rules) -> Match:
    title = f"Contract {contract.number}"
    sentences = [f"{title} is {of_rules.contract_words(contract, rules)}."]
    if any(part.ignores_rank for part in contract.parts):
        sentences.append("The cards may be of any ranks.")
    if contract.text:
        sentences.append("It is in your own words, so only the table can judge it.")
    if _needs_going_out(contract, rules):
        sentences.append(_ONLY_BY_GOING_OUT)
    sentences.append(f"Each player is dealt {rules.deal_in(contract)} cards.")
    if rules.buying:
        sentences.append(f"{of_rules.buys(rules, contract)}.")
    return Match("contracts", title, " ".join(sentences), contract=contract)
