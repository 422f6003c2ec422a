"""Rename a player in every game, in one transaction."""

from dataclasses import dataclass
from hashlib import sha256

from sqlite_utils import Database

from referee.base.cleaning import caseless
from referee.base.english import plural, quoted
from referee.base.errors import RefereeError
from referee.game.deciding.actions import EditPlayer
from referee.game.deciding.decide import decide
from referee.game.refusals import Conflict
from referee.store.game_rows import append
from referee.store.games import Games
from referee.store.lists import Listed, read_listed


class InOneGame(RefereeError):
    def __init__(self, old: str, new: str, games: list[Listed]) -> None:
        super().__init__(
            f"{old} and {new} both played in {plural(len(games), 'game')}, so they cannot share a name. "
            "Nothing was changed."
        )
        self.games = games


@dataclass(frozen=True)
class Plan:
    old: str
    new: str
    renamed: list[Listed]
    joined: list[Listed]  # the games of someone who has the new name already

    @property
    def digest(self) -> str:
        """Changes if a preview would have shown other games."""
        ids = [sorted(game.id for game in games) for games in (self.renamed, self.joined)]
        return sha256(ascii((caseless(self.old), self.new, ids)).encode()).hexdigest()[:16]


def preview(games: Games, old: str, new: str) -> Plan:
    with games.store.reading() as db:
        return _plan(db, old, new)


def rename(games: Games, old: str, new: str, previewed: str, token: str) -> bool:
    """Carry out the plan whose digest is `previewed`. False if this form has done so before."""
    with games.store.writing() as db:
        if db.table("events").count_where("token = ?", [token]):
            return False
        plan = _plan(db, old, new)
        if plan.digest != previewed:
            raise Conflict("The games have changed since this page was shown, so nobody was renamed.")
        for game in plan.renamed:
            log = games.read(db, game.id)
            if player := log.game.named(old):
                append(db, log, decide(log, EditPlayer(player.id, name=plan.new), log.version), token)
        return True


def _plan(db: Database, old: str, new: str) -> Plan:
    everything = list(read_listed(db, "all"))
    theirs = [(game, player.name) for game in everything if (player := game.summary.named(old))]
    if not theirs:
        raise Conflict(f"No game has a player called {quoted(old)} now, so nobody was renamed.")
    others = [(game, player.name) for game in everything if (player := game.summary.named(new))]
    if caseless(old) == caseless(new):
        others = []
    elif others:
        new = others[0][1]  # as it is spelt already
    if shared := [game for game, _ in others if game.summary.named(old)]:
        raise InOneGame(old, new, shared)
    if not (renamed := [game for game, name in theirs if name != new]):
        raise RefereeError("That is their name already. Change it, or go back.")
    return Plan(old, new, renamed, [game for game, _ in others])
