"""Scoring a hand: saying who went out, and then one screen with a row for everyone else's count.

The screen is a single form. Its main button stores every row that has been edited, and saves the hand. A
request with `store` stores only the rows that it names, which is how `static/js/hand_sync.js` sends each row
as it is left. The answers to a doubt, and the extras, are other buttons of the same form.
"""

from urllib.parse import parse_qsl

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from referee.base.errors import RefereeError
from referee.game.deciding.actions import EnterCount, SaveHand
from referee.game.deciding.doubts import question, with_reds
from referee.game.deciding.stale import hand_began, is_another_hand
from referee.game.draft import Cancel, Give, Out
from referee.game.log import Log
from referee.game.refusals import Conflict
from referee.web.access.this_phone import my_player
from referee.web.context import GAME, current_game, current_log, is_poll, seen, to_player_id
from referee.web.forms.acting import act, has_been_acted_on, rehearse
from referee.web.forms.counts import DraftCountForm
from referee.web.forms.unsent import unsent_count
from referee.web.responses import flash_refusal, go_to, message_of, page, status_of, to_table

blueprint = Blueprint("scoring", __name__, url_prefix=GAME)

_OTHER_BUTTONS = {"store", "answer", "give", "take"}


@blueprint.post("/out")
def out() -> ResponseReturnValue:
    who = request.form.get("out")
    try:
        act(Out(None if who == "nobody" else to_player_id(who)))
    except RefereeError as refusal:
        flash_refusal(refusal)
        return to_table()
    return go_to("scoring.hand")


@blueprint.post("/resume")
def resume() -> ResponseReturnValue:
    try:
        act(Cancel())
    except RefereeError as refusal:
        flash_refusal(refusal)
    return to_table()


@blueprint.get("/hand")
def hand() -> ResponseReturnValue:
    if not current_log().draft and not is_poll():
        return to_table()
    return _hand_page([])


@blueprint.post("/hand")
def take_hand() -> ResponseReturnValue:
    if has_been_acted_on():
        return go_to("scoring.hand")
    formdata = _with_answer(request.form)
    rows = [DraftCountForm(formdata, current_log(), player) for player in current_game().seated]
    if _OTHER_BUTTONS.isdisjoint(formdata):
        return _save(rows, formdata)

    wanted = formdata.getlist("store")
    unstored = []
    for row in rows:
        if not row.is_edited:
            continue
        if "all" in wanted or str(row.player.id) in wanted:
            if _store(row, formdata):
                continue
        elif str(row.player.id) == formdata.get("open"):
            row.clear_errors()  # it is still being entered
        elif row.is_readable:
            row.question = question(row.game, row.player, row.result, asked=False, sure=False)
        unstored.append(row)
    try:
        _give_or_take_extra()
    except RefereeError as refusal:
        return _hand_page(unstored, refusal)
    return _hand_page(unstored)


@blueprint.get("/unsent")
def unsent() -> ResponseReturnValue:
    """The notice of a count that a phone has kept, for its table screen. It is empty if there is no need."""
    count = unsent_count(current_log(), seen(), to_player_id(request.args.get("player")), request.args)
    return page("scoring/_unsent.html", count=count) if count else ""


def _with_answer(posted: "MultiDict[str, str]") -> "MultiDict[str, str]":
    """The form, with whatever the answer to a doubt changes. An answer also stores its row."""
    formdata = posted.copy()
    answer = dict(parse_qsl(posted.get("answer", ""), keep_blank_values=True))
    if "player" in answer:
        player = answer.pop("player")
        formdata.add("store", player)
        for name, value in answer.items():
            formdata[f"p{player}-{name}"] = value
    return formdata


def _store(row: DraftCountForm, formdata: "MultiDict[str, str]") -> bool:
    """Store an edited count, and return True. Otherwise the row is given its question or its refusal."""
    if not row.is_readable:
        return False
    part = f"p{row.player.id}"
    action = EnterCount(row.player.id, row.result, shown=seen())
    row.asked = f"{part}-asked" in formdata
    doubt = question(row.game, row.player, row.result, row.asked, sure=f"{part}-sure" in formdata)
    try:
        # A count that would be refused, or would change nothing, is not worth a question.
        if doubt and rehearse(action, row.version, part):
            row.question = doubt
            return False
        act(action, row.version, part)
    except RefereeError as refusal:
        row.refusal = refusal
        return False
    return True


def _save(rows: list[DraftCountForm], formdata: "MultiDict[str, str]") -> ResponseReturnValue:
    unstored = []
    for row in rows:
        if row.is_edited and not _store(row, formdata):
            unstored.append(row)
        elif row.is_blank and row.is_posted and row.was.data:
            row.validate()  # its count has been erased, and a blank must not be saved as the old count
            unstored.append(row)
    if unstored:
        return _hand_page(unstored)

    on_page = {row.player.id: row.result for row in rows if row.is_posted and not row.is_blank}
    try:
        act(SaveHand(on_page))
    except RefereeError as refusal:
        flash_refusal(refusal)
        return go_to("scoring.hand")
    return to_table()


def _give_or_take_extra() -> None:
    """An extra's button has the player's id, a space, and the extra's name."""
    for button in ("give", "take"):
        if button in request.form:
            player, _, name = request.form[button].partition(" ")
            act(Give(to_player_id(player), name, taken_back=button == "take"))


def _draft_key(log: Log) -> str | None:
    """The name under which a browser keeps its edits to this hand."""
    return f"{log.id}-{hand_began(log)}" if log.draft else None


def _hand_page(unstored: list[DraftCountForm], refusal: RefereeError | None = None) -> ResponseReturnValue:
    """The screen as the hand now stands, but with these rows as they were sent.

    If the hand is over, it has no rows. It says so, and tells of any count that came too late.
    """
    log = current_log()
    too_late = False
    if request.method == "POST" or is_poll():
        oldest = min([seen(), *(row.version for row in unstored)])
        too_late = is_another_hand(log, oldest)

    rows = {}
    late = []
    if too_late:
        late = [unsent_count(log, seen(), row.player.id, request.form) for row in unstored]
    else:
        counters = log.draft.counters(log.game) if log.draft else []
        rows = {player.id: DraftCountForm(None, log, player) for player in counters}
        for row in unstored:
            rows[row.player.id] = row
            if isinstance(row.refusal, Conflict) and not row.has_rival:
                row.version = log.version  # the sender is being told, so the same count is taken next time

    response = page(
        "scoring/hand.html",
        refusal,
        shows_news=not too_late,
        rows=list(rows.values()),
        too_late=too_late,
        late=late,
        draft_key=None if too_late else _draft_key(log),
        me=my_player(),
        message_of=message_of,
        with_reds=with_reds,
    )
    for row in unstored:
        if row.refusal:
            response.status_code = status_of(row.refusal)
        elif row.errors:
            response.status_code = 422
    return response
