"""“Ask the referee”: answers to questions, how to play, and the laws, in a game or with none open."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from referee.base.errors import RefereeError
from referee.game.events import Ruling
from referee.laws.book import LAWS, SITUATIONS
from referee.laws.terms import Group
from referee.laws.trees import Situation
from referee.questions.about_the_rules import match_for_topic, passages_of
from referee.questions.asking import matches
from referee.questions.match import Match
from referee.questions.points import points, titles
from referee.questions.rule_facts import contract_in_play, rules_in_contract
from referee.rules.additions import ANSWERS
from referee.web.access.this_phone import my_player
from referee.web.context import GAME, open_game
from referee.web.forms.acting import act
from referee.web.forms.decisions import DecisionForm
from referee.web.forms.fields import is_valid, posted_data
from referee.web.forms.rule_choice import players_in_play, rules_in_play
from referee.web.responses import page, to_table
from referee.wording.of_cards import shortest_meld
from referee.wording.of_rules import departures, meld_kinds

blueprint = Blueprint("asking", __name__)

# The topics that `explain` serves, as arguments for the URL converter `any`.
_ANSWER_TOPICS = ", ".join(f"'{topic}'" for topic in ANSWERS if topic != "how-to-play")
# The points that depend most on the rules in play, which are printed with the laws.
_PRINTED_POINTS = (
    *("ace.high-or-low", "ace.round-the-corner", "wild-limit.most", "wild-limit.naturals"),
    *("wild-limit.side-by-side", "swap-wild.allowed", "swap-wild.afterwards", "more-than-contract.longer"),
    *("more-than-contract.extra-melds", "go-out.final-discard"),
)
# The settings that those points state, which the page need not list again.
_PRINTED_SETTINGS = (
    "ace",
    "wild_limit",
    "min_naturals",
    "adjacent_wilds",
    "swap_wilds",
    "longer_melds",
    "extra_melds",
    "final_discard",
)


@blueprint.get("/rulings")
@blueprint.get(f"{GAME}/rulings")
def index() -> ResponseReturnValue:
    rules = rules_in_play()
    game = open_game()
    asker = my_player() if game else None
    query = request.args.get("q", "").strip()
    groups: dict[Group, list[Situation]] = {group: [] for group in Group}
    for situation in SITUATIONS.values():
        groups[situation.group].append(situation)
    return page(
        "asking/index.html",
        rules=rules,
        query=query,
        found=matches(query, rules, game, asker) if query else [],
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
        "asking/how_to_play.html",
        rules=rules,
        own=hand_rules,
        contract=contract,
        players=players_in_play(),
        pictures={kind: shortest_meld(kind, hand_rules) for kind in meld_kinds(rules)},
    )


@blueprint.get(f"/rulings/<any({_ANSWER_TOPICS}):topic>")
@blueprint.get(f"{GAME}/rulings/<any({_ANSWER_TOPICS}):topic>")
def explain(topic: str) -> ResponseReturnValue:
    rules = rules_in_play()
    return page(
        "asking/answer.html",
        rules=rules,
        match=match_for_topic(topic, rules, contract_in_play(open_game())),
    )


@blueprint.route(f"{GAME}/rulings/table-decides", methods=["GET", "POST"])
def table_decides() -> ResponseReturnValue:
    form = DecisionForm(posted_data())
    query = request.args.get("q", "")
    if not is_valid(form):
        return page("asking/table_decides.html", form=form, query=query)
    try:
        act(Ruling(form.reason.value))
    except RefereeError as refusal:
        return page("asking/table_decides.html", refusal, form=form, query=query)
    return to_table()


@blueprint.get("/rulings/laws")
@blueprint.get(f"{GAME}/rulings/laws")
def laws() -> ResponseReturnValue:
    rules = rules_in_play()
    return page(
        "asking/laws.html",
        rules=rules,
        laws=LAWS,
        departures=departures(rules, stated=_PRINTED_SETTINGS),
        answers=passages_of([points()[id_] for id_ in _PRINTED_POINTS], rules),
        players=players_in_play(),
    )
