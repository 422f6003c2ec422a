"""Read the files that people give us, and turn their bytes into text."""

import os
import re
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

import charset_normalizer

from referee.base.english import quoted
from referee.base.errors import RefereeError

_PIECE = 1024 * 1024  # bytes
_ENCODINGS = "ascii utf_8 utf_16 utf_16_le utf_16_be utf_32 utf_32_le utf_32_be cp1252"


def read_file(path: str | os.PathLike[str], limit: int) -> bytes:
    """Read the file at this path as `read_up_to` does, or say why it cannot be read."""
    try:
        with Path(path).open("rb") as file:
            return read_up_to(file, limit)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or "that is not a file name"
        raise RefereeError(f"Cannot read {quoted(Path(path).name or path)}: {cause}.") from None


def read_up_to(file: BinaryIO, limit: int) -> bytes:
    """Read at most one byte more than `limit`, which lets the caller notice a file that is too large.

    It is read in pieces, because a single read would reserve that much memory even for a small file.
    """
    data = BytesIO()
    while piece := file.read(min(_PIECE, limit + 1 - data.tell())):
        data.write(piece)
    return data.getvalue()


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
