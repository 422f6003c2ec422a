"""A drawing: boxes, icons and text, in pixels. Its colours are those of the light theme."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import Literal

from referee.game.state import Game, Player
from referee.web.drawings.icons import PATHS

GOLD, IVORY, MIST, FELT = "#f4bb3c", "#fffbef", "#c9dfd2", "#124d37"
INK, QUIET, LINE, WARM, RED = "#17231c", "#4c5c52", "#dfe2d2", "#fdf0cb", "#b3261e"
HUES = ("#2569c7", "#bd5008", "#8446c0", "#0b8074", "#c62e80", "#6b7a08", "#8a5a36", "#55657f")
LEADING = 1.28

Anchor = Literal["start", "middle", "end"]


@dataclass(frozen=True)
class Style:
    size: int
    colour: str
    anchor: Anchor = "start"
    bold: bool = False
    serif: bool = False


@dataclass(frozen=True)
class Shape:
    tag: Literal["rect", "path", "text"]
    attributes: dict[str, object]
    text: str = ""


@dataclass
class Drawing:
    width: int
    height: int = 0
    shapes: list[Shape] = field(default_factory=list)

    def box(
        self, x: float, y: float, width: float, height: float, fill: str, radius: float = 0, **more: object
    ) -> None:
        place = {"x": round(x), "y": round(y), "width": round(width), "height": round(height)}
        self.shapes.append(Shape("rect", {**place, "rx": radius, "fill": fill, **more}))

    def disc(self, x: float, y: float, radius: float, fill: str, **more: object) -> None:
        self.box(x - radius, y - radius, 2 * radius, 2 * radius, fill, radius, **more)

    def icon(self, name: str, x: float, y: float, size: int, colour: str) -> None:
        """Centred on the point."""
        transform = f"translate({x - size / 2:.0f} {y - size / 2:.0f}) scale({size / 24:.2f})"
        self.shapes.append(Shape("path", {"d": PATHS[name], "transform": transform, "stroke": colour}))

    def words(self, text: str, x: float, top: float, room: float, style: Style, most: int = 1) -> float:
        """At most `most` lines, shrunk if need be. Gives where they end."""
        lines, size = fit(text, room, range(style.size, style.size // 2, -1), most, style.bold)
        for at, line in enumerate(lines):
            self._line(line, x, top + (at + 0.5) * size * LEADING, size, style)
        return top + len(lines) * size * LEADING

    def label(self, text: str, x: float, middle: float, room: float, style: Style) -> None:
        """One line, centred on a height."""
        lines, size = fit(text, room, range(style.size, style.size // 2, -1), 1, style.bold)
        for line in lines:
            self._line(line, x, middle, size, style)

    def _line(self, text: str, x: float, middle: float, size: int, style: Style) -> None:
        attributes: dict[str, object] = {
            "x": round(x),
            "y": round(middle + 0.35 * size),
            "fill": style.colour,
            "text-anchor": style.anchor,
            "font-size": size,
            "font-weight": 700 if style.bold else None,
            "font-family": "ui-serif, Georgia, 'Noto Serif', serif" if style.serif else None,
        }
        self.shapes.append(
            Shape("text", attributes, re.sub("[\ufffe\uffff]", "", text))
        )  # not allowed in XML


def colour_of(game: Game, player: Player) -> str:
    return HUES[game.arrival(player) % len(HUES)]


def width(text: str, size: float, bold: bool = False) -> float:
    return sum(map(_ems, text)) * size * (1.14 if bold else 1)


def _ems(char: str) -> float:
    if unicodedata.category(char) in ("Mn", "Me", "Cf"):
        return 0
    if unicodedata.category(char) == "So":  # emoji
        return 1.25
    if unicodedata.east_asian_width(char) in "WF" or char in "MWmw@%…—ЖШЩЮжшщю":
        return 1.02
    if char in " iljI.,:;!'’·|":
        return 0.33
    return 0.43 if char in "frt-()" else 0.75 if char.isupper() else 0.63


def fit(text: str, room: float, sizes: range, most: int, bold: bool = False) -> tuple[list[str], int]:
    """Lines, at the first of `sizes` that needs at most `most`. Failing that, the last size, cut short."""
    for size in sizes:
        lines = _wrap(text, room, size, bold)
        if len(lines) <= most and all(width(line, size, bold) <= room for line in lines):
            return lines, size
    lines[most - 1 :] = [" ".join(lines[most - 1 :])] if lines[most - 1 :] else []
    return [_cut(line, room, size, bold) for line in lines], size


def _wrap(text: str, room: float, size: int, bold: bool) -> list[str]:
    """Lines break between words, and between characters that are written without spaces."""
    lines = [""]
    for word in text.split():
        is_unspaced = sum(unicodedata.east_asian_width(char) == "W" for char in word) > len(word) / 2
        pieces = list(word) if is_unspaced and width(word, size, bold) > room else [word]
        for at, piece in enumerate(pieces):
            longer = lines[-1] + (" " if lines[-1] and not at else "") + piece
            if lines[-1] and width(longer, size, bold) > room:
                lines.append(piece)
            else:
                lines[-1] = longer
    return lines if text.strip() else []


def _cut(line: str, room: float, size: int, bold: bool) -> str:
    if width(line, size, bold) <= room:
        return line
    while line and width(f"{line}…", size, bold) > room:
        line = line[:-1]
    return f"{line.rstrip()}…"
