"""The session cookie, and what it remembers: which player this phone belongs to in its last few games.

`session["players"]` is a list of `[game id, player id]`, oldest first. The player is None on a phone that
scores for everyone.
"""

from flask import Flask, Request, session
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface
from itsdangerous import BadSignature

from referee.game.log import Log
from referee.game.state import Player
from referee.store.game_rows import NoSuchGame
from referee.web.context import current_log, host

GAMES_REMEMBERED = 8


class TimelessSessions(SecureCookieSessionInterface):
    """Flask's signed cookie, without the check of its age.

    Flask would refuse a cookie that seems too old, or signed in the future. A host such as a Raspberry Pi
    has no clock of its own, so that would unpair every phone whenever its time jumped.
    """

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        serializer = self.get_signing_serializer(app)
        if serializer is None:
            return None
        cookie = request.cookies.get(self.get_cookie_name(app), "")
        try:
            return self.session_class(serializer.loads(cookie))
        except BadSignature:
            return self.session_class()


def my_player() -> Player | None:
    """The seated player whom this phone belongs to in the current game, if any."""
    log = current_log()
    mine = _owners(log).get(log.id)
    return next((player for player in log.game.seated if player.id == mine), None)


def has_said_whose() -> bool:
    """Has this phone said whose it is in the current game, or that it scores for everyone?"""
    log = current_log()
    return log.id in _owners(log)


def is_my_latest_game() -> bool:
    """Is the current game the last one in which this phone said whose it is?"""
    remembered = session.get("players")
    if not remembered:
        return False
    game_id, _ = remembered[-1]
    return bool(game_id == current_log().id)


def remember_owner(game_id: int, player: Player | None) -> None:
    """Remember whose phone this is in a game. With no player, it scores for everyone."""
    _remember(game_id, player.id if player else None)


def _remember(game_id: int, player_id: int | None) -> None:
    others = [pair for pair in session.get("players", []) if pair[0] != game_id]
    session["players"] = [*others, [game_id, player_id]][-GAMES_REMEMBERED:]


def carry_seat_to(game_id: int) -> None:
    """Make another game this phone's latest. It keeps its seat there, or else brings the one it has here."""
    log = current_log()
    owners = _owners(log)
    if game_id in owners:
        _remember(game_id, owners[game_id])
    elif log.id in owners:
        _carry_seat(log, owners[log.id], host().games.load(game_id))


def _carry_seat(earlier: Log, player_id: int | None, later: Log) -> None:
    """Give the phone to the player of the same name. If there is none, it is left to be asked."""
    name = next((player.name for player in earlier.game.players if player.id == player_id), None)
    if name is None:
        remember_owner(later.id, None)
    elif player := later.game.named(name):
        remember_owner(later.id, player)


def _owners(log: Log) -> dict[int, int | None]:
    """This phone's player in each game that it remembers, once it has followed any rematch to this one."""
    remembered = session.get("players", [])
    if remembered and log.id not in dict(remembered):
        game_id, player_id = remembered[-1]
        _follow_rematches(log, game_id, player_id)
    return dict(session.get("players", []))


def _follow_rematches(log: Log, game_id: int, player_id: int | None) -> None:
    """If `log` is a rematch of that game, give the phone to the player of the same name.

    It may be the rematch of a rematch, if the phone slept through a game.
    """
    try:
        earlier = host().games.load(game_id)
        rematch = earlier.rematch
        while rematch and rematch < log.id:
            rematch = host().games.load(rematch).rematch
    except NoSuchGame:
        return
    if rematch == log.id:
        _carry_seat(earlier, player_id, log)
