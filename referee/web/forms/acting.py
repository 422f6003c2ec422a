"""Hand a form's action to the game, and show its refusal."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from flask import flash, g, render_template, request
from flask.typing import ResponseReturnValue
from wtforms import Form

from referee.base.errors import RefereeError
from referee.game.deciding.actions import Action, Revise
from referee.game.deciding.decide import decide
from referee.game.events import Correct, Revision
from referee.game.log import Change
from referee.game.refusals import Conflict, NoSuchPlayer
from referee.game.state import Game
from referee.store.database import StoreError
from referee.store.game_rows import DamagedGame, NoSuchGame
from referee.web.context import current_log, fingerprint, host, open_log, seen, to_table
from referee.wording.of_log import explain
from referee.wording.of_revisions import changes

_STATUSES = {Conflict: 409, StoreError: 503, DamagedGame: 422, NoSuchGame: 404, NoSuchPlayer: 404}


def act(action: Action) -> list[Change]:
    """Afterwards the request sees the game as it now stands, saved or not."""
    games, id_ = host().games, current_log().id
    try:
        return games.act(id_, action, seen(), fingerprint())
    finally:
        with suppress(StoreError, DamagedGame):
            g.log = games.load(id_)


def rehearse(action: Action) -> list[Change]:
    """What `act` would do or refuse, with nothing stored."""
    return decide(current_log(), action, seen(), fingerprint())


def overtaken() -> Game | None:
    """The game as the sender's page showed it, if their form has just been refused for being behind."""
    return current_log().as_of(seen()).game if isinstance(g.get("refusal"), Conflict) else None


def status_of(error: RefereeError) -> int:
    return next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 422)


def message_of(error: RefereeError) -> str:
    log = open_log()
    return explain(log, error) if log else str(error)


@contextmanager
def refusals() -> Iterator[None]:
    """Catch a refusal, for `page` to show above the form as it was filled in."""
    try:
        yield
    except RefereeError as error:
        g.refusal = error
        if isinstance(error, Conflict):
            g.caught_up = True  # the sender has now been told the news


@contextmanager
def flashed_refusals() -> Iterator[None]:
    """Catch the refusal of a one-tap action, to show on the next page."""
    try:
        yield
    except StoreError:
        raise
    except RefereeError as error:
        flash(message_of(error), "problem")


def follow_up(template: str, **values: object) -> ResponseReturnValue:
    """A question about the form that was sent. Back returns from it to that form."""
    g.is_next_screen = True
    return page(template, **values)


def page(template: str, **values: object) -> ResponseReturnValue:
    if refusal := g.get("refusal"):
        return render_template(template, problem=message_of(refusal), **values), status_of(refusal)
    form = values.get("form")
    return render_template(template, problem=None, **values), 422 if isinstance(
        form, Form
    ) and form.errors else 200


_NOT_CARRIED = ("csrf_token", "token", "seen")


def revise(
    event: Revision, title: str, details: Sequence[str], doubts: Sequence[str] = ()
) -> ResponseReturnValue:
    """The preview carries the form in hidden fields, to be sent again with `confirm` or `change`."""
    if "confirm" in request.form:
        act(Revise(event, previewed=True))
        return to_table()
    log = current_log()
    after = log.after(rehearse(Revise(event)))
    g.caught_up = True
    return follow_up(
        "layouts/preview.html",
        title=title,
        details=details,
        doubts=doubts,
        changes=changes(log.game, after.game),
        carried=[item for item in request.form.items(multi=True) if item[0] not in _NOT_CARRIED],
        law_6=isinstance(event, Correct),
    )
