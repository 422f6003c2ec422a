"""A canvas for the pictures that players share: boxes, icons and text, placed in pixels.

A `Drawing` only collects shapes, and templates/sharing/picture.svg writes them out. SVG does not wrap text,
and the font is whatever the viewer's device has, so text is wrapped and shrunk here, by widths that allow
for a wide font. The colours are those of the light theme.
"""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import Literal

from referee.game.state import Game, Player
from referee.web.drawings.icons import PATHS

GOLD = "#f4bb3c"
IVORY = "#fffbef"
MIST = "#c9dfd2"
FELT = "#124d37"
INK = "#17231c"
QUIET = "#4c5c52"
LINE = "#dfe2d2"
WARM = "#fdf0cb"
RED = "#b3261e"
HUES = ("#2569c7", "#bd5008", "#8446c0", "#0b8074", "#c62e80", "#6b7a08", "#8a5a36", "#55657f")

LEADING = 1.28  # the height of a line, in ems
_NOT_IN_XML = re.compile("[\ufffe\uffff]")


@dataclass(frozen=True)
class Style:
    size: int
    colour: str
    anchor: Literal["start", "middle", "end"] = "start"
    bold: bool = False
    serif: bool = False


@dataclass(frozen=True)
class Shape:
    tag: Literal["rect", "path", "text"]
    attributes: dict[str, object]
    text: str = ""


@dataclass
class Drawing:
    """Shapes are painted in the order that they are added. Set `height` once they are all in."""

    width: int
    height: int = 0
    shapes: list[Shape] = field(default_factory=list)

    def box(
        self, x: float, y: float, width: float, height: float, fill: str, radius: float = 0, **more: object
    ) -> None:
        """Add a rectangle by its top left corner. `more` are further SVG attributes."""
        place = {"x": round(x), "y": round(y), "width": round(width), "height": round(height)}
        self.shapes.append(Shape("rect", {**place, "rx": radius, "fill": fill, **more}))

    def disc(self, x: float, y: float, radius: float, fill: str, **more: object) -> None:
        self.box(x - radius, y - radius, 2 * radius, 2 * radius, fill, radius, **more)

    def icon(self, name: str, x: float, y: float, size: int, colour: str) -> None:
        """Add an icon, centred on the point."""
        transform = f"translate({x - size / 2:.0f} {y - size / 2:.0f}) scale({size / 24:.2f})"
        self.shapes.append(Shape("path", {"d": PATHS[name], "transform": transform, "stroke": colour}))

    def paragraph(self, text: str, x: float, top: float, room: float, style: Style, most: int = 1) -> float:
        """Add text that is at most `room` wide and `most` lines long, and return the height where it ends."""
        lines, size = _fit(text, room, style, most)
        for at, line in enumerate(lines):
            self._line(line, x, top + (at + 0.5) * size * LEADING, size, style)
        return top + len(lines) * size * LEADING

    def label(self, text: str, x: float, middle: float, room: float, style: Style) -> None:
        """Add one line of text that is at most `room` wide, centred on the height `middle`."""
        lines, size = _fit(text, room, style, most=1)
        if lines:
            self._line(lines[0], x, middle, size, style)

    def _line(self, text: str, x: float, middle: float, size: int, style: Style) -> None:
        attributes: dict[str, object] = {
            "x": round(x),
            "y": round(middle + 0.35 * size),  # SVG places text by its baseline.
            "fill": style.colour,
            "text-anchor": style.anchor,
            "font-size": size,
            "font-weight": 700 if style.bold else None,
            "font-family": "ui-serif, Georgia, 'Noto Serif', serif" if style.serif else None,
        }
        self.shapes.append(Shape("text", attributes, _NOT_IN_XML.sub("", text)))


def colour_of(game: Game, player: Player) -> str:
    return HUES[game.arrival(player) % len(HUES)]


def text_width(text: str, size: float, bold: bool = False) -> float:
    """How wide the text would be in a wide font."""
    width = sum(map(_ems, text)) * size
    return width * 1.14 if bold else width


def _ems(char: str) -> float:
    category = unicodedata.category(char)
    if category in ("Mn", "Me", "Cf"):  # accents and joiners
        return 0
    if category == "So":  # emoji
        return 1.25
    if unicodedata.east_asian_width(char) in "WF" or char in "MWmw@%…—ЖШЩЮжшщю":
        return 1.02
    if char in " iljI.,:;!'’·|":
        return 0.33
    if char in "frt-()":
        return 0.43
    return 0.75 if char.isupper() else 0.63


def _fit(text: str, room: float, style: Style, most: int) -> tuple[list[str], int]:
    """The text in at most `most` lines, and the largest size at which it fits them.

    It shrinks to about half the style's size. What still does not fit is cut short with an ellipsis.
    """
    for size in range(style.size, style.size // 2, -1):
        lines = _wrap(text, room, size, style.bold)
        if len(lines) <= most and all(text_width(line, size, style.bold) <= room for line in lines):
            return lines, size
    if len(lines) > most:
        last_line = " ".join(lines[most - 1 :])
        lines = [*lines[: most - 1], last_line]
    return [_cut(line, room, size, style.bold) for line in lines], size


def _wrap(text: str, room: float, size: int, bold: bool) -> list[str]:
    """Break the text into lines between words, or between characters that are written without spaces."""
    lines: list[str] = []
    for word in text.split():
        pieces = [word]
        if _is_unspaced(word) and text_width(word, size, bold) > room:
            pieces = list(word)
        gap = " "
        for piece in pieces:
            if lines and text_width(lines[-1] + gap + piece, size, bold) <= room:
                lines[-1] += gap + piece
            else:
                lines.append(piece)
            gap = ""
    return lines


def _is_unspaced(word: str) -> bool:
    """Is it mostly in a script that puts no spaces between words, such as Chinese?"""
    wide = [char for char in word if unicodedata.east_asian_width(char) == "W"]
    return len(wide) > len(word) / 2


def _cut(line: str, room: float, size: int, bold: bool) -> str:
    if text_width(line, size, bold) <= room:
        return line
    while line and text_width(f"{line}…", size, bold) > room:
        line = line[:-1]
    return f"{line.rstrip()}…"
