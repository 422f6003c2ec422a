"""Answers that look something up by its number: a clause of the laws, or a contract."""

from referee.base.english import plural
from referee.laws.book import LAWS, SITUATIONS, Clause, Passage
from referee.questions.match import Match, match_from_passages
from referee.rules.rule_set import Rules
from referee.wording import of_rules


def match_for_clauses(number: str, clauses: list[Clause], rules: Rules) -> Match:
    """The text of a law or of one clause."""
    passages = []
    for clause in clauses:
        prefix = f"{clause.number}. " if len(clauses) > 1 else ""
        passages += [Passage(source, prefix + text) for source, text in clause.passages(rules)]
    law = next(law for law in LAWS if law.number == number[0])
    return match_from_passages(_topic_of_clause(clauses[0]), f"Law {number}: {law.title}", passages)


def _topic_of_clause(clause: Clause) -> str:
    """The first ruling that relies on the clause. Every match needs a topic, so the rest count as manners."""
    for topic, situation in SITUATIONS.items():
        if any(clause.number in node.clauses for node in situation.nodes.values()):
            return topic
    return "manners"


def match_for_contract(number: int, rules: Rules) -> Match:
    title = f"Contract {number}"
    if not 1 <= number <= len(rules.contracts):
        return Match("contracts", title, f"These rules have {plural(len(rules.contracts), 'contract')}.")

    contract = rules.contracts[number - 1]
    sentences = [f"{title} is {of_rules.contract_words(contract, rules)}."]
    if any(part.ignores_rank for part in contract.parts):
        sentences.append("The cards may be of any ranks.")
    if contract.text:
        sentences.append("It is in your own words, so only the table can judge it.")
    if rules.must_go_out and number == len(rules.contracts):
        sentences.append("It counts only by going out.")
    sentences.append(f"Each player is dealt {rules.deal_in(contract)} cards.")
    if rules.buying:
        sentences.append(f"{of_rules.buys(rules, contract)}.")
    return Match("contracts", title, " ".join(sentences), contract=contract)
