"""Two pieces of HTML that pages repeat so often that template macros would be their main cost."""

from collections.abc import Iterable
from functools import lru_cache

from markupsafe import Markup, escape

from referee.game.events import PlayerId
from referee.game.state import Player, Row
from referee.rules.contracts import Part


@lru_cache(maxsize=128)
def shape(part: Part) -> Markup:
    """A meld as small cards: the pips of a set are level, and those of a run climb."""
    width, cards = 13 * part.size + 3, range(part.size)
    heights = [11 if part.kind == "set" else round(16 - 10 * at / (part.size - 1), 1) for at in cards]
    faces = "".join(f'<rect x="{13 * at + 1}" y="1" width="14" height="20" rx="3"/>' for at in cards)
    pips = "".join(f"M{13 * at + 7.5} {height}h0" for at, height in enumerate(heights))
    return Markup(
        f'<svg viewBox="0 0 {width} 22" width="{width}" height="22">{faces}'
        f'<path class="{part.kind}" d="{pips}"/></svg>'
    )


def sheet_cells(row: Row, players: Iterable[Player], url: str | None) -> Markup:
    """One hand across the score sheet. With `url`, each cell leads to the hand's correction."""
    link = f"{escape(url)}/{row.number}" if url else ""
    return Markup("".join([f"<td>{_cell(row, player.id, link)}</td>" for player in players]))


def _cell(row: Row, id_: PlayerId, link: str) -> str:
    if not (cell := row.cells.get(id_)):
        return ""
    points = '<span class="out">Out</span>' if row.out == id_ else f"<span>{cell.points}</span>"
    dealt = '<span class="dealt">D</span> ' * (row.dealer == id_)
    inner = f"<i>{cell.contract}{'✓' if cell.result.made else '✗'}</i> {points} {dealt}<b>{cell.total}</b>"
    return (
        f'<a class="cell" href="{link}?player={id_}">{inner}</a>'
        if link
        else f'<div class="cell">{inner}</div>'
    )
