"""The highlights of a finished game, in words."""

from dataclasses import dataclass
from typing import assert_never

from referee.base.english import listing, ordinal, plural
from referee.game.reports import highlights as facts
from referee.game.state import Game
from referee.wording.of_games import names

MOST = 3
_ORDINALS = dict(enumerate(("second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"), 2))


@dataclass(frozen=True)
class Told:
    icon: str
    title: str
    text: str  # makes sense without the title


def best(game: Game, year: facts.WinsInYear | None = None) -> list[Told]:
    told = [_told(game, one) for one in facts.highlights(game)]
    wins = _wins(game, year) if year else None
    return [*told[: MOST - 1], wins] if wins else told[:MOST]


def _wins(game: Game, year: facts.WinsInYear) -> Told | None:
    again = [
        f"{game.player(id_).name}’s {_ORDINALS.get(wins, ordinal(wins))} win"
        for id_, wins in year.wins.items()
        if wins > 1
    ]
    when = "this year" if year.is_this_year else f"of {year.year}"
    return Told("cup", "Another one", f"{listing(again)} {when}") if again else None


def _told(game: Game, highlight: facts.Highlight) -> Told:
    match highlight:
        case facts.Comeback(player, gap, unit, hand):
            return Told(
                "rise", "The comeback", f"{player.name} was {plural(gap, unit)} behind after hand {hand}"
            )
        case facts.LedFrom(player, 1):
            return Told("flag", "Start to finish", f"{player.name} led after every hand")
        case facts.LedFrom(player, hand) if hand == game.hands:
            return Told("flag", "Just in time", f"{player.name} went ahead on the last hand")
        case facts.LedFrom(player, hand):
            return Told("flag", "The turning point", f"{player.name} led from hand {hand} to the end")
        case facts.MostOuts(players, times):
            each = " each" if players[1:] else ""
            return Told(
                "star", "Most times out", f"{names(players)}{each} went out in {_of_hands(game, times)}"
            )
        case facts.NeverMissed(players):
            return Told("tick", "Never missed", f"{names(players)} made the contract in every hand")
        case facts.Streak(players, run):
            each = " each" if players[1:] else ""
            return Told("rise", "On a roll", f"{names(players)}{each} went out {run} hands in a row")
        case facts.CostliestHand(player, points, hand):
            return Told(
                "cards", "Costliest hand", f"{player.name} took {plural(points, 'point')} in hand {hand}"
            )
        case _:
            assert_never(highlight)


def _of_hands(game: Game, times: int) -> str:
    every = "both" if times == 2 else f"all {times}"
    share = every if times == game.hands else f"{times} of {game.hands}"
    return f"{share} hands{' scored here' if game.began_on_paper else ''}"
