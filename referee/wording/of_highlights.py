"""The highlights of a finished game, in words."""

from dataclasses import dataclass
from typing import assert_never

from referee.base.english import listing, ordinal, plural
from referee.game.reports import highlights as facts
from referee.game.state import Game, Player
from referee.wording.of_games import names

MOST_HIGHLIGHTS = 3
_ORDINALS = dict(enumerate(("second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"), 2))


@dataclass(frozen=True)
class HighlightLine:
    """A highlight, ready to show. Its text also makes sense without the title."""

    icon: str
    title: str
    text: str


def best(game: Game, year: facts.WinsInYear | None = None) -> list[HighlightLine]:
    """The best few highlights. If a winner has already won in that `year`, the last of them says so."""
    highlights = [_describe(game, highlight) for highlight in facts.highlights(game)]
    another_win = _another_win(game, year) if year else None
    if another_win:
        return [*highlights[: MOST_HIGHLIGHTS - 1], another_win]
    return highlights[:MOST_HIGHLIGHTS]


def _another_win(game: Game, year: facts.WinsInYear) -> HighlightLine | None:
    repeats = []
    for id_, wins in year.wins.items():
        if wins > 1:
            nth = _ORDINALS.get(wins, ordinal(wins))
            repeats.append(f"{game.player(id_).name}’s {nth} win")
    if not repeats:
        return None
    when = "this year" if year.is_this_year else f"of {year.year}"
    return HighlightLine("cup", "Another one", f"{listing(repeats)} {when}")


def _describe(game: Game, highlight: facts.Highlight) -> HighlightLine:
    match highlight:
        case facts.Comeback(player, gap, unit, hand):
            text = f"{player.name} was {plural(gap, unit)} behind after hand {hand}"
            return HighlightLine("rise", "The comeback", text)
        case facts.LedFrom(player, hand=1):
            return HighlightLine("flag", "Start to finish", f"{player.name} led after every hand")
        case facts.LedFrom(player, hand) if hand == game.hands:
            return HighlightLine("flag", "Just in time", f"{player.name} went ahead on the last hand")
        case facts.LedFrom(player, hand):
            return HighlightLine(
                "flag", "The turning point", f"{player.name} led from hand {hand} to the end"
            )
        case facts.MostOuts(players, times):
            text = f"{_each_of(players)} went out in {_share_of_hands(game, times)}"
            return HighlightLine("star", "Most times out", text)
        case facts.NeverMissed(players):
            return HighlightLine("tick", "Never missed", f"{names(players)} made the contract in every hand")
        case facts.Streak(players, hands):
            return HighlightLine("rise", "On a roll", f"{_each_of(players)} went out {hands} hands in a row")
        case facts.CostliestHand(player, points, hand):
            text = f"{player.name} took {plural(points, 'point')} in hand {hand}"
            return HighlightLine("cards", "Costliest hand", text)
        case _:
            assert_never(highlight)


def _each_of(players: list[Player]) -> str:
    """Such as "Ann", or "Ann and Bob each"."""
    return f"{names(players)} each" if len(players) > 1 else names(players)


def _share_of_hands(game: Game, times: int) -> str:
    """Such as "4 of 9 hands" or "both hands"."""
    if times != game.hands:
        share = f"{times} of {game.hands}"
    elif times == 2:
        share = "both"
    else:
        share = f"all {times}"
    return f"{share} hands scored here" if game.began_on_paper else f"{share} hands"
