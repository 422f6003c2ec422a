"""The session cookie, and what it remembers: which player this phone belongs to in its last few games.

`session["players"]` is a list of `[game id, player id]`, oldest first. The player is None on a phone that
scores for everyone, and UNASKED on the one that started the game, until it says. `session["phone"]` tells a
seated phone from the others.
"""

import secrets

from flask import Flask, Request, session
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface
from itsdangerous import BadSignature

from referee.game.log import Log
from referee.game.state import Player
from referee.store.game_rows import NoSuchGame
from referee.web.access.seats import taken_seats
from referee.web.context import current_log, host

GAMES_REMEMBERED = 8
UNASKED = -1  # no player has this id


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


def is_new_here() -> bool:
    """Has this phone neither started the current game, nor said whose it is there?"""
    log = current_log()
    return log.id not in _owners(log)


def has_gained_company() -> bool:
    """Did this phone start the game without being asked its seat, and has another phone since taken one?"""
    log = current_log()
    return _owners(log).get(log.id) == UNASKED and bool(seats_of_other_phones())


def seats_of_other_phones() -> set[int]:
    """The ids of the players whom other phones belong to in the current game."""
    return taken_seats().by_others(current_log().id, session.get("phone", ""))


def announce_seat() -> None:
    """Let the other phones know which seat this one has in the current game, if any."""
    game_id = current_log().id
    if player := my_player():
        taken_seats().take(game_id, session.setdefault("phone", secrets.token_urlsafe(9)), player.id)
    else:
        taken_seats().give_up(game_id, session.get("phone", ""))


def is_my_latest_game() -> bool:
    """Is the current game the last one that this phone started, joined or followed the table to?"""
    remembered = session.get("players")
    if not remembered:
        return False
    game_id, _ = remembered[-1]
    return bool(game_id == current_log().id)


def has_come_back_from(game_id: int) -> bool:
    """Has this phone taken part in that game since it last took part in the current one?"""
    return game_id in dict(session.get("players", [])) and not is_my_latest_game()


def remember_owner(game_id: int, player: Player | None) -> None:
    """Remember whose phone this is in a game. With no player, it scores for everyone."""
    _remember(game_id, player.id if player else None)


def remember_starting(game_id: int) -> None:
    """Remember that this phone started a game. It may be the only phone, so it is not asked its seat yet."""
    _remember(game_id, UNASKED)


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
        _remember(later.id, UNASKED if player_id == UNASKED else None)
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
