"""Show what a change would do to the scores, before it is saved."""

from collections.abc import Sequence

from flask import g, request
from flask.typing import ResponseReturnValue

from referee.game.deciding.actions import Revise
from referee.game.events import Correct, Revision
from referee.web.actions import act, follow_up, rehearse
from referee.web.context import current_log, to_table
from referee.wording.of_revisions import changes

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
