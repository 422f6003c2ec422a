"""Answer a question in a player's own words.

The question is read once. Up to three matches are then offered, drawn from these in order:

1. The table's own notes, if the question uses their words.
2. One answer about something particular that it names: a clause, some cards or a contract.
3. The table's extras, if it uses their names.
4. The points and rulings that the search found, one for each topic.
"""

from referee.game.state import Game, Player
from referee.laws.book import SITUATIONS
from referee.questions.about_cards import match_for_cards
from referee.questions.about_the_game import match_for_game
from referee.questions.about_the_rules import match_for_point
from referee.questions.card_question import RULINGS_ON_MELDS
from referee.questions.look_ups import match_for_clauses, match_for_contract
from referee.questions.match import Match
from referee.questions.own_rules import match_for_note, matches_for_extras, notes_about, notes_before
from referee.questions.points import THIS_GAME, answering, points, sentence_of, titles, topic_of
from referee.questions.question import Question, read_question
from referee.rules.rule_set import Rules

MOST_MATCHES = 3
# A point that says an act is legal overrides a ruling against it, if it has this share of the best likeness.
_SHARE_FOR_A_LEGAL_ACT = 0.55


def ask(text: str, rules: Rules) -> list[Match]:
    """Answer a question with at most three matches, best first, or with none if nothing covers it."""
    return matches(text, rules, None)


def matches(text: str, rules: Rules, game: Game | None, asker: Player | None = None) -> list[Match]:
    """Like `ask`, but it also answers from the game. `asker` is the player whose phone it is, if known."""
    question = read_question(text, rules, game, asker)
    by_search = _matches_for_leads(question, rules, game)
    particular = _particular_match(question, rules, game)

    if particular and particular.is_legal:
        by_search = [match for match in by_search if match.topic not in RULINGS_ON_MELDS]
    found = [particular] if particular else []
    if question.cards and question.cards.are_laid and by_search and by_search[0].topic in SITUATIONS:
        # The cards are on the table already, so what to do about them matters more than the verdict.
        found.insert(0, by_search.pop(0))
    found += matches_for_extras(question.text, rules, question.topic)
    found += by_search

    names = [player.name for player in game.players] if game else []
    asked_for = notes_about(question.text, rules, found[0].topic if found else None, names)
    ranked = [match_for_note(note) for note in asked_for]
    for match in found:
        ranked += [match_for_note(note) for note in notes_before(match, rules)]
        ranked.append(match)

    best = [match for place, match in enumerate(ranked) if match not in ranked[:place]][:MOST_MATCHES]
    # However many notes there are, they never crowd out the referee's own best answer.
    if found and found[0] not in best:
        best[-1] = found[0]
    return best


def title_of(topic: str) -> str:
    if topic in SITUATIONS:
        return SITUATIONS[topic].title
    return titles()[topic]


def _particular_match(question: Question, rules: Rules, game: Game | None) -> Match | None:
    if question.clauses:
        return match_for_clauses(*question.clauses, rules)
    about_cards = match_for_cards(question, rules, game)
    if about_cards or question.looks_up is None:
        return about_cards
    return match_for_contract(question.looks_up, rules)


def _matches_for_leads(question: Question, rules: Rules, game: Game | None) -> list[Match]:
    """A match for the best lead of each topic, without the rulings against something that the rules allow."""
    allowed = _rulings_ruled_out(question, rules)
    by_topic: dict[str, Match] = {}
    for lead in question.leads:
        if lead in allowed or len(by_topic) == MOST_MATCHES:
            continue
        if lead == "buying.allowed" and game and _names_someone_who_cannot_buy(question, game):
            lead = f"{THIS_GAME}.buys-left"
        if lead in SITUATIONS:
            by_topic[lead] = Match(lead, SITUATIONS[lead].title, player=question.offenders.get(lead))
        elif game and topic_of(lead) == THIS_GAME:
            if THIS_GAME not in by_topic:
                by_topic[THIS_GAME] = match_for_game(points()[lead], question, game)
        else:
            point = answering(points()[lead], rules, question.contract)
            if point.topic not in by_topic:
                by_topic[point.topic] = match_for_point(point, rules, question.contract, question.likeness)
    return list(by_topic.values())


def _names_someone_who_cannot_buy(question: Question, game: Game) -> bool:
    """The rule that allows buying would mislead such a player."""
    if game.over or not game.rules.buys_in(game.table_contract):
        return False
    return any(game.buys_left(player) == 0 for player in question.players)


def _rulings_ruled_out(question: Question, rules: Rules) -> tuple[str, ...]:
    """The rulings that the nearest point makes needless, by saying that what was done is legal."""
    nearest = next((lead for lead in question.leads if lead not in SITUATIONS), None)
    if not nearest or question.likeness[nearest] < _SHARE_FOR_A_LEGAL_ACT * max(question.likeness.values()):
        return ()
    sentence = sentence_of(points()[nearest], rules, question.contract)
    return sentence.allows if sentence else ()
