"""The lines of the score sheet: the hands, and every other change to a total."""

from collections.abc import Mapping
from dataclasses import dataclass

from referee.game import events as ev
from referee.game.fold import follow_roster, new_game
from referee.game.state import Game, Row


@dataclass(frozen=True)
class Extra:
    label: str
    points: Mapping[ev.PlayerId, int]


def sheet_lines(game: Game) -> list[Row | Extra]:
    lines: list[Row | Extra] = []
    if any(start != ev.Start() for start in game.setup.starts):
        carried = {ev.PlayerId(id_): start.points for id_, start in enumerate(game.setup.starts)}
        lines.append(Extra("carried", carried))
    rows, roster = iter(game.rows), new_game(game.setup)
    for event in game.events:
        if isinstance(event, ev.Hand):
            lines.append(next(rows))
        elif isinstance(event, ev.Adjust):
            lines.append(Extra("bonus" if event.points < 0 else "penalty", {event.player: event.points}))
        elif isinstance(event, ev.Join | ev.Rename):
            roster = follow_roster(roster, event)
            if (
                isinstance(event, ev.Join)
                and event.points is not None
                and (player := roster.named(event.player))
            ):
                lines.append(Extra("joined on", {player.id: event.points}))
    return lines
