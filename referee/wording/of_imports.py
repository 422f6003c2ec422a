"""What an import did, in words."""

from collections.abc import Mapping, Sequence

from referee.base.english import figure, listing, plural, quoted
from referee.game.state import Game
from referee.records.import_policy import Fate
from referee.wording.of_games import after_hands, headline

_FATES = {
    Fate.ADDED: "added",
    Fate.UPDATED: "brought up to date",
    Fate.RESTORED: "brought back",
    Fate.KNOWN: "already here",
    Fate.OTHER_CAPTION: "already here with another note, which is kept",
    Fate.KEPT: "kept as played here",
    Fate.DELETED: "deleted here, and left so",
}


def outcome(fates: Mapping[Fate, int], rule_sets: Sequence[str]) -> str:
    """Say how many games met each fate, and which rule sets were added."""
    counts = [f"{plural(fates[fate], 'game')} {_FATES[fate]}" for fate in Fate if fates.get(fate)]
    games = "; ".join(counts) or "The file has no games"
    if not rule_sets:
        return f"{games}."
    return f"{games}. Rules added: {listing(map(quoted, rule_sets))}."


def so_far(game: Game, being_counted: bool = False) -> str:
    """Say who leads a game and give its totals, which is enough to tell two versions of it apart."""
    totals = ", ".join(f"{player.name} {figure(player.total)}" for player in game.players)
    state = f"{headline(game)}{after_hands(game.hands)} ({totals})"
    if being_counted:
        return f"{state}, and another hand is being counted"
    return state
