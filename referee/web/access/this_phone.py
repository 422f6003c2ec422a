"""Whose phone this is. The cookie holds the answer for the last few games."""

from contextlib import suppress

from flask import Flask, Request, session
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface
from itsdangerous import BadSignature

from referee.game.log import Log
from referee.game.state import Player
from referee.store.game_rows import NoSuchGame
from referee.web.context import current_log, host

GAMES_REMEMBERED = 8


def my_player() -> Player | None:
    log = current_log()
    mine = _answers(log).get(log.id)
    return next((player for player in log.game.seated if player.id == mine), None)


def has_said() -> bool:
    return current_log().id in _answers(current_log())


def was_last_here() -> bool:
    return any(game_id == current_log().id for game_id, _ in session.get("players", [])[-1:])


def belongs_to(game_id: int, player: Player | None) -> None:
    """With no player, the phone scores for all."""
    earlier = [answer for answer in session.get("players", []) if answer[0] != game_id]
    session["players"] = [*earlier, [game_id, player and player.id]][-GAMES_REMEMBERED:]


def _answers(log: Log) -> dict[int, int | None]:
    answers = dict(session.get("players", []))
    if answers and log.id not in answers:
        with suppress(NoSuchGame):
            _follow_rematches(log, *session["players"][-1])
    return dict(session.get("players", []))


def _follow_rematches(log: Log, game_id: int, player_id: int | None) -> None:
    """A phone keeps its player from one game to its rematch, even if it slept through one."""
    earlier = later = host().games.load(game_id)
    while later.rematch and later.rematch < log.id:
        later = host().games.load(later.rematch)
    if later.rematch == log.id:
        name = next((player.name for player in earlier.game.players if player.id == player_id), None)
        belongs_to(log.id, log.game.named(name) if name else None)


class TimelessSessions(SecureCookieSessionInterface):
    """Flask would refuse a cookie that seems too old, or signed in the future."""

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        if not (serializer := self.get_signing_serializer(app)):
            return None
        try:
            return self.session_class(serializer.loads(request.cookies.get(self.get_cookie_name(app), "")))
        except BadSignature:
            return self.session_class()
