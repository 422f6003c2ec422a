"""The lines of the score sheet: the hands, and every other change to a total."""

from collections.abc import Mapping
from dataclasses import dataclass

from referee.game import events as ev
from referee.game.state import Game, Row
from referee.rules.text import folded


@dataclass(frozen=True)
class Extra:
    label: str
    points: Mapping[ev.PlayerId, int]


def sheet_lines(game: Game) -> list[Row | Extra]:
    lines: list[Row | Extra] = []
    if any(start != ev.Start() for start in game.setup.starts):
        carried = {ev.PlayerId(id_): start.points for id_, start in enumerate(game.setup.starts)}
        lines.append(Extra("carried", carried))
    rows, ids = (
        iter(game.rows),
        {folded(name): ev.PlayerId(id_) for id_, name in enumerate(game.setup.players)},
    )
    for event in game.events:
        match event:
            case ev.Hand():
                lines.append(next(rows))
            case ev.Adjust(player, points):
                lines.append(Extra("bonus" if points < 0 else "penalty", {player: points}))
            case ev.Rename(player, name):
                ids = {known: id_ for known, id_ in ids.items() if id_ != player} | {folded(name): player}
            case ev.Join(name, _, total):
                player = ids.setdefault(folded(name), ev.PlayerId(len(ids)))
                if total is not None:
                    lines.append(Extra("joined on", {player: total}))
    return lines
