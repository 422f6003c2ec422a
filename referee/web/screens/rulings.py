"""Rulings and rule questions, in a game or with none open."""

from typing import get_args

from flask import Blueprint, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from referee.game.deciding.actions import ApplyRuling, ReopenHand
from referee.game.deciding.rulings import facts_in
from referee.game.events import Ruling
from referee.laws.book import LAWS, SITUATIONS
from referee.laws.facts import Facts
from referee.laws.terms import Group
from referee.laws.walk import Question, taken_as_read, walk, with_other_buys
from referee.questions.asking import match_for, matches
from referee.questions.in_play import contract_in_play, in_play
from referee.questions.match import Match
from referee.questions.rule_answers import answer, titles
from referee.rules.contracts import Contract, Kind
from referee.web.context import GAME, open_log, to_table
from referee.web.forms.acting import act, flashed_refusals, page, refusals
from referee.web.forms.decisions import DecisionForm
from referee.web.forms.fields import is_valid, sent
from referee.web.forms.rule_choice import on_offer, players_in_play, rules_in_play
from referee.wording.of_cards import shortest_meld
from referee.wording.of_rules import departures, meld_sizes

blueprint = Blueprint("rulings", __name__)
_ANSWERED = ", ".join(f"'{topic}'" for topic in titles() if topic != "how-to-play")
# The answers that depend most on the rules in play. With the laws, they fill one printed page.
_PRINTED = ("ace", "wild-limit", "swap-wild", "more-than-contract", "go-out")
_IN_THOSE = (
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
    rules, log, query = rules_in_play(), open_log(), request.args.get("q", "").strip()
    return page(
        "rulings/index.html",
        rules=rules,
        on_offer=on_offer,
        query=query,
        found=matches(query, rules, log.game if log else None) if query else [],
        groups={group: [one for one in SITUATIONS.values() if one.group is group] for group in Group},
        titles=titles(),
        offender=_offender,
    )


def _offender(match: Match) -> int | None:
    """The answer to a ruling's first question, if that is who, and the question has said."""
    return match.player if SITUATIONS[match.topic].who else None


@blueprint.get("/rulings/how-to-play")
@blueprint.get(f"{GAME}/rulings/how-to-play")
def how_to_play() -> ResponseReturnValue:
    rules = rules_in_play()
    contract = _contract() or rules.contracts[0]
    own = in_play(rules, contract)
    return page(
        "rulings/how_to_play.html",
        rules=rules,
        own=own,
        contract=contract,
        players=players_in_play(),
        pictures={kind: shortest_meld(kind, own) for kind in get_args(Kind) if meld_sizes(kind, rules)},
        on_offer=on_offer,
    )


@blueprint.get(f"/rulings/<any({_ANSWERED}):topic>")
@blueprint.get(f"{GAME}/rulings/<any({_ANSWERED}):topic>")
def explain(topic: str) -> ResponseReturnValue:
    rules = rules_in_play()
    return page("rulings/answer.html", rules=rules, match=match_for(topic, rules, contract=_contract()))


def _contract() -> Contract | None:
    log = open_log()
    return contract_in_play(log.game if log else None)


@blueprint.route(f"{GAME}/rulings/table-decides", methods=["GET", "POST"])
def table_decides() -> ResponseReturnValue:
    form = DecisionForm(sent())
    if is_valid(form):
        with refusals():
            act(Ruling(form.reason.value))
            return to_table()
    return page("rulings/table_decides.html", form=form, query=request.args.get("q", ""))


@blueprint.get("/rulings/laws")
@blueprint.get(f"{GAME}/rulings/laws")
def laws() -> ResponseReturnValue:
    rules = rules_in_play()
    return page(
        "rulings/laws.html",
        rules=rules,
        laws=LAWS,
        departures=departures(rules, stated=_IN_THOSE),
        answers=[answer(topic, rules) for topic in _PRINTED],
        players=players_in_play(),
    )


@blueprint.get("/rulings/<slug>")
@blueprint.get(f"{GAME}/rulings/<slug>")
def ask(slug: str) -> ResponseReturnValue:
    situation, facts = SITUATIONS.get(slug) or abort(404), _facts()
    known = taken_as_read(situation, facts)
    given = request.args.getlist("a") or known
    step = walk(situation, given, facts)
    return page(
        "rulings/question.html" if isinstance(step, Question) else "rulings/ruling.html",
        situation=situation,
        given=given,
        at_start=given in ([], known),
        step=step,
        other_buys=with_other_buys(situation, given, facts, step.assumed) if step.assumed else {},
        saved=facts.saved,
        rules=facts.rules,
    )


def _facts() -> Facts:
    log = open_log()
    return facts_in(log) if log else Facts(rules_in_play())


@blueprint.post(f"{GAME}/rulings/<slug>")
def apply(slug: str) -> ResponseReturnValue:
    if slug not in SITUATIONS:
        abort(404)
    given = request.form.getlist("a")
    with flashed_refusals():
        if "reopen" in request.form:
            act(ReopenHand())
            who = given[:1] if SITUATIONS[slug].who else []
            return redirect(url_for("rulings.ask", slug=slug, a=who), 303)
        act(ApplyRuling(slug, tuple(given), overruled="overrule" in request.form))
    return to_table()
