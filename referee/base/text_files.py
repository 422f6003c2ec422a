"""Read the files that people give us, and turn their bytes into text."""

import os
import re
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

import charset_normalizer

from referee.base.english import quoted, size_words
from referee.base.errors import RefereeError

_PIECE = 1024 * 1024  # bytes
_ENCODINGS = "ascii utf_8 utf_16 utf_16_le utf_16_be utf_32 utf_32_le utf_32_be cp1252"


def read_file(path: str | os.PathLike[str], limit: int) -> bytes:
    """Read the file at this path, or say why it cannot be read. One of over `limit` bytes is not opened."""
    name = quoted(Path(path).name or path)
    try:
        _refuse_past(limit, Path(path).stat().st_size, name)
        with Path(path).open("rb") as file:
            return read_up_to(file, limit, name)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or "that is not a file name"
        raise RefereeError(f"Cannot read {name}: {cause}.") from None


def read_up_to(file: BinaryIO, limit: int, name: str) -> bytes:
    """Read something whose size may not be known, such as a pipe, and refuse it once it passes `limit`.

    It is read in pieces, because a single read would reserve that much memory even for a small file.
    """
    data = BytesIO()
    while piece := file.read(_PIECE):
        data.write(piece)
        _refuse_past(limit, data.tell(), name)
    return data.getvalue()


def _refuse_past(limit: int, size: int, name: str) -> None:
    if size > limit:
        raise RefereeError(f"{name} is too large: it can be {size_words(limit)} at most.")


def decode(data: bytes) -> str | None:
    """The text of a file, with plain line ends, or None if it is not text. An empty file is refused."""
    # The library ranks the possible readings by how much they look like prose, which a name such as ★Ann★
    # does not. So no reading is rejected for its looks, and UTF-8, which the app itself writes, comes first.
    readings = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS.split(), threshold=float("inf"))
    best = max(readings, key=lambda reading: reading.encoding == "utf_8", default=None)
    if best is None:
        return None
    # Some tools leave a second byte-order mark at the start, or DOS's end-of-file mark at the end.
    text = str(best).lstrip("\ufeff").rstrip("\x1a")
    if not text.strip():
        raise RefereeError("This file is empty.")
    return re.sub(r"\r+\n?", _plain_line_ends, text)


def _plain_line_ends(returns: re.Match[str]) -> str:
    """Carriage returns before a line feed are all one line end. Without a line feed, each is one."""
    if returns[0].endswith("\n"):
        return "\n"
    return "\n" * len(returns[0])


def refuse_curly_quotes(text: str, line: int) -> None:
    """Blame curly quotes, if the line that could not be parsed has any. Lines count from 1."""
    lines = text.split("\n", line)
    if line <= len(lines) and re.search("[“”‘’„]", lines[line - 1]):
        raise RefereeError(f'Line {line} has curly quotes (“ ”). Replace them with straight ones (").')
