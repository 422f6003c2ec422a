"""Hands an action to the current game: for good, as a rehearsal, or by way of a preview."""

from collections.abc import Sequence
from contextlib import suppress

from flask import request
from flask.typing import ResponseReturnValue

from referee.game.deciding.actions import Action, Revise
from referee.game.deciding.decide import decide
from referee.game.events import Correct, Revision
from referee.game.log import Change
from referee.store.database import StoreError
from referee.store.game_rows import DamagedGame
from referee.web.context import current_log, fingerprint, host, load_log, seen
from referee.web.responses import follow_up, page, to_table
from referee.wording.of_revisions import changes, reach_of_new_rules

_GUARD_FIELDS = ("csrf_token", "token", "seen")


def act(action: Action, version: int | None = None, part: str = "") -> list[Change]:
    """Decide the action and store it. Return what it changed, which is nothing for a form sent again.

    A refusal is raised as a `RefereeError`. Either way, `current_log()` is then the game as it now stands.

    A form that asks for several actions names the `part` that each comes from, and gives the `version` of
    the game that this part showed.
    """
    version = seen() if version is None else version
    try:
        return host().games.act(current_log().id, action, version, fingerprint() + part)
    finally:
        # A failure to read the game again must not hide what became of the action.
        with suppress(StoreError, DamagedGame):
            load_log()


def rehearse(action: Action, version: int | None = None, part: str = "") -> list[Change]:
    """Return or raise what `act` would, but store nothing."""
    version = seen() if version is None else version
    return decide(current_log(), action, version, fingerprint() + part)


def has_been_acted_on() -> bool:
    """Is this a form that has been sent before, and whose main action was then stored?"""
    token = fingerprint()
    return current_log().since(seen(), lambda entry: entry.token == token) is not None


def preview_or_revise(
    event: Revision, title: str, details: Sequence[str], doubts: Sequence[str] = ()
) -> ResponseReturnValue:
    """Show what a correction or a change of rules would do to the scores or, once confirmed, save it.

    The preview carries the form in hidden fields, and sends it to the same view again: with `confirm` to
    save it, or with `change` to see the form. A refusal is raised.
    """
    if "confirm" in request.form:
        act(Revise(event, previewed=True))
        return to_table()

    log = current_log()
    revised = log.with_changes(rehearse(Revise(event)))
    preview = page(
        "layouts/preview.html",
        shows_news=True,
        title=title,
        details=details,
        doubts=doubts,
        changes=changes(log.game, revised.game),
        reach=reach_of_new_rules(log.game.rules, revised.game.rules),
        carried=[
            (name, value) for name, value in request.form.items(multi=True) if name not in _GUARD_FIELDS
        ],
        law_6=isinstance(event, Correct),
    )
    return follow_up(preview)
