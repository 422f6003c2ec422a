"""“Ask the referee”: answers to rule questions, and rulings, in a game or with none open.

A ruling is reached by questions. Nothing is stored on the way: the answers so far are the `a`s of the URL.
"""

from typing import get_args

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from referee.base.errors import RefereeError
from referee.game.deciding.actions import ApplyRuling, ReopenHand
from referee.game.deciding.rulings import facts_in
from referee.game.events import Ruling
from referee.laws.book import LAWS, SITUATIONS
from referee.laws.facts import Facts
from referee.laws.terms import Group
from referee.laws.trees import Situation
from referee.laws.walk import Question, opening_answers, walk, with_other_buys
from referee.questions.asking import match_for, matches
from referee.questions.match import Match
from referee.questions.rule_answers import answer, contract_in_play, rules_in_contract, titles
from referee.rules.contracts import Kind
from referee.web.context import (
    GAME,
    open_game,
    open_log,
)
from referee.web.forms.acting import act
from referee.web.forms.decisions import DecisionForm
from referee.web.forms.fields import is_valid, posted_data
from referee.web.forms.rule_choice import on_offer, players_in_play, rules_in_play
from referee.web.responses import flash_refusal, go_to, page, to_table
from referee.wording.of_cards import shortest_meld
from referee.wording.of_rules import departures, meld_sizes

blueprint = Blueprint("rulings", __name__)

# The topics that `explain` serves, as arguments for the URL converter `any`.
_ANSWER_TOPICS = ", ".join(f"'{topic}'" for topic in titles() if topic != "how-to-play")
# The answers that depend most on the rules in play. With the laws, they fill one printed page.
_PRINTED_TOPICS = ("ace", "wild-limit", "swap-wild", "more-than-contract", "go-out")
# The settings that those answers state, which the page need not list again.
_PRINTED_SETTINGS = (
    "ace",
    "wild_limit",
    "min_naturals",
    "adjacent_wilds",
    "swap_wilds",
    "longer_melds",
    "final_discard",
)


@blueprint.get("/rulings")
@blueprint.get(f"{GAME}/rulings")
def index() -> ResponseReturnValue:
    rules = rules_in_play()
    query = request.args.get("q", "").strip()
    groups: dict[Group, list[Situation]] = {group: [] for group in Group}
    for situation in SITUATIONS.values():
        groups[situation.group].append(situation)
    return page(
        "rulings/index.html",
        rules=rules,
        on_offer=on_offer,
        query=query,
        found=matches(query, rules, open_game()) if query else [],
        groups=groups,
        titles=titles(),
        offender=_offender,
    )


def _offender(match: Match) -> int | None:
    """The player whom the question named, if the ruling starts by asking who it was. That answers it."""
    return match.player if SITUATIONS[match.topic].who else None


@blueprint.get("/rulings/how-to-play")
@blueprint.get(f"{GAME}/rulings/how-to-play")
def how_to_play() -> ResponseReturnValue:
    rules = rules_in_play()
    contract = contract_in_play(open_game()) or rules.contracts[0]
    hand_rules = rules_in_contract(rules, contract)
    return page(
        "rulings/how_to_play.html",
        rules=rules,
        own=hand_rules,
        contract=contract,
        players=players_in_play(),
        pictures={
            kind: shortest_meld(kind, hand_rules) for kind in get_args(Kind) if meld_sizes(kind, rules)
        },
        on_offer=on_offer,
    )


@blueprint.get(f"/rulings/<any({_ANSWER_TOPICS}):topic>")
@blueprint.get(f"{GAME}/rulings/<any({_ANSWER_TOPICS}):topic>")
def explain(topic: str) -> ResponseReturnValue:
    rules = rules_in_play()
    return page(
        "rulings/answer.html",
        rules=rules,
        match=match_for(topic, rules, contract=contract_in_play(open_game())),
    )


@blueprint.route(f"{GAME}/rulings/table-decides", methods=["GET", "POST"])
def table_decides() -> ResponseReturnValue:
    form = DecisionForm(posted_data())
    query = request.args.get("q", "")
    if not is_valid(form):
        return page("rulings/table_decides.html", form=form, query=query)
    try:
        act(Ruling(form.reason.value))
    except RefereeError as refusal:
        return page("rulings/table_decides.html", refusal, form=form, query=query)
    return to_table()


@blueprint.get("/rulings/laws")
@blueprint.get(f"{GAME}/rulings/laws")
def laws() -> ResponseReturnValue:
    rules = rules_in_play()
    return page(
        "rulings/laws.html",
        rules=rules,
        laws=LAWS,
        departures=departures(rules, stated=_PRINTED_SETTINGS),
        answers=[answer(topic, rules) for topic in _PRINTED_TOPICS],
        players=players_in_play(),
    )


@blueprint.get("/rulings/<slug>")
@blueprint.get(f"{GAME}/rulings/<slug>")
def ask(slug: str) -> ResponseReturnValue:
    """Show the next question on the way to a ruling, or the ruling itself."""
    if slug not in SITUATIONS:
        abort(404)
    situation = SITUATIONS[slug]
    log = open_log()
    facts = facts_in(log) if log else Facts(rules_in_play())
    known = opening_answers(situation, facts)
    answers = request.args.getlist("a") or known
    step = walk(situation, answers, facts)
    return page(
        "rulings/question.html" if isinstance(step, Question) else "rulings/ruling.html",
        situation=situation,
        answers=answers,
        at_start=answers in ([], known),
        step=step,
        other_buys=with_other_buys(situation, answers, facts, step.assumed) if step.assumed else {},
        saved=facts.saved,
        rules=facts.rules,
    )


@blueprint.post(f"{GAME}/rulings/<slug>")
def apply(slug: str) -> ResponseReturnValue:
    """Apply or overrule a ruling. With `reopen`, take back the saved hand and ask again."""
    if slug not in SITUATIONS:
        abort(404)
    answers = request.form.getlist("a")
    try:
        if "reopen" in request.form:
            act(ReopenHand())
            who = answers[:1] if SITUATIONS[slug].who else []
            return go_to("rulings.ask", slug=slug, a=who)
        act(ApplyRuling(slug, tuple(answers), overruled="overrule" in request.form))
    except RefereeError as refusal:
        flash_refusal(refusal)
    return to_table()
