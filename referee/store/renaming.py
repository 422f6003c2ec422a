"""Rename a player in every game: first a preview, and then all of it in one transaction."""

from dataclasses import dataclass
from hashlib import sha256
from typing import NamedTuple

from sqlite_utils import Database

from referee.base.cleaning import caseless
from referee.base.english import plural, quoted
from referee.base.errors import RefereeError
from referee.game.deciding.table_rules import allowed
from referee.game.events import Rename
from referee.game.refusals import Conflict
from referee.store.game_rows import UNREADABLE, append, read_log
from referee.store.games import Games
from referee.store.lists import Listed, read_listed


class InOneGame(RefereeError):
    """The new name belongs to someone who played in the same games."""

    def __init__(self, old: str, new: str, games: list[Listed]) -> None:
        super().__init__(
            f"{old} and {new} both played in {plural(len(games), 'game')}, so they cannot share a name. "
            "Nothing was changed."
        )
        self.games = games


@dataclass(frozen=True)
class Plan:
    """What a renaming would do."""

    old: str
    new: str
    renamed: list[Listed]  # the games that would change and that count for the player in the standings
    uncounted: list[Listed]  # those that would change too, such as unfinished and deleted games
    joined: list[Listed]  # the counted games of someone who has the new name already
    joins: bool  # someone has the new name already

    @property
    def digest(self) -> str:
        """A short text that stands for this plan, so that a form can say which one it showed."""
        ids = [sorted(game.id for game in games) for games in (self.renamed, self.uncounted, self.joined)]
        return sha256(ascii((caseless(self.old), self.new, ids)).encode()).hexdigest()[:16]


def preview(games: Games, old: str, new: str) -> Plan:
    with games.store.reading() as db:
        return _plan(db, old, new)


def rename(games: Games, old: str, new: str, previewed: str, token: str) -> bool:
    """Rename a player, provided that the plan still has the digest `previewed`.

    Return False, and do nothing, if the form with this token has been sent before.
    """
    with games.store.writing() as db:
        if db.table("events").count_where("token = ?", [token]):
            return False
        plan = _plan(db, old, new)
        if plan.digest != previewed:
            raise Conflict("The games have changed since this page was shown, so nobody was renamed.")
        for game in (*plan.renamed, *plan.uncounted):
            try:
                log = read_log(db, game.id)
            except UNREADABLE:
                continue  # one game that cannot be opened must not hold up all the others
            player = log.game.named(old)
            if player:
                append(db, log, allowed(log, log.version, Rename(player.id, plan.new)), token)
        return True


def _plan(db: Database, old: str, new: str) -> Plan:
    all_games = list(read_listed(db, "all"))
    theirs = _appearances(all_games, old)
    if not theirs:
        raise Conflict(f"No game has a player called {quoted(old)} now, so nobody was renamed.")

    # If only the letter case changes, whoever has the new name is the same person.
    namesakes = [] if caseless(old) == caseless(new) else _appearances(all_games, new)
    if namesakes:
        new = namesakes[0].spelling  # as in their latest game
    together = [appearance.game for appearance in namesakes if appearance.game.summary.named(old)]
    if together:
        raise InOneGame(old, new, together)

    changing = [appearance for appearance in theirs if appearance.spelling != new]
    if not changing:
        raise RefereeError("That is their name already. Change it, or go back.")
    # A deleted game may be brought back. It is left alone only if it has both names, as two players.
    deleted = [
        appearance.game
        for appearance in _appearances(list(read_listed(db, "deleted")), old)
        if appearance.spelling != new
        and (caseless(old) == caseless(new) or not appearance.game.summary.named(new))
    ]
    return Plan(
        old,
        new,
        renamed=[appearance.game for appearance in changing if appearance.counts],
        uncounted=[appearance.game for appearance in changing if not appearance.counts] + deleted,
        joined=[appearance.game for appearance in namesakes if appearance.counts],
        joins=bool(namesakes),
    )


class _Appearance(NamedTuple):
    game: Listed
    spelling: str  # of the player's name in that game
    counts: bool  # for them, in the standings


def _appearances(games: list[Listed], name: str) -> list[_Appearance]:
    found = []
    for game in games:
        player = game.summary.named(name)
        if player:
            found.append(_Appearance(game, player.name, game.summary.has_result and bool(player.place)))
    return found
