"""The way to a ruling, in a game or with none open.

A ruling is reached by questions. Nothing is stored on the way: the answers so far are the `a`s of the URL,
and `asked` is the version of the game in which they were given.
"""

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from referee.base.errors import RefereeError
from referee.game.deciding.actions import ApplyRuling, ReopenHand
from referee.game.deciding.revisiting import revisit, visit
from referee.laws.book import SITUATIONS
from referee.laws.facts import Facts
from referee.laws.walk import Question, opening_answers, with_other_buys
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
    given = request.args.getlist("a")
    asked = request.args.get("asked", type=int)
    if log:
        found = revisit(situation, given, log, asked)
    else:
        found = visit(situation, given, Facts(rules_in_play()))
    facts, answers, step = found.facts, found.answers, found.step
    if not found.fate:
        asked = log.version if log else None
    return page(
        "rulings/question.html" if isinstance(step, Question) else "rulings/ruling.html",
        situation=situation,
        answers=answers,
        asked=asked,
        fate=found.fate,
        at_start=answers in ([], opening_answers(situation, facts)),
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
