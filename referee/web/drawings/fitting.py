"""Fit text to a width without knowing the font, by allowing for a wide one."""

import unicodedata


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
