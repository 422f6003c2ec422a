"""The way to a ruling, in a game or with none open.

A ruling is reached by questions. Nothing is stored on the way: the answers so far are the `a`s of the URL.
"""

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from referee.base.errors import RefereeError
from referee.game.deciding.actions import ApplyRuling, ReopenHand
from referee.game.deciding.rulings import facts_in
from referee.laws.book import SITUATIONS
from referee.laws.facts import Facts
from referee.laws.walk import Question, opening_answers, walk, with_other_buys
from referee.web.context import (
    GAME,
    open_log,
)
from referee.web.forms.acting import act
from referee.web.forms.rule_choice import rules_in_play
from referee.web.responses import flash_refusal, go_to, page, to_table
from referee.wording.of_laws import sources

blueprint = Blueprint("rulings", __name__)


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
        sources=sources,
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
