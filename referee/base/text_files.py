"""Read the files that people give us, and turn their bytes into text."""

import codecs
import os
import re
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from referee.base.english import quoted
from referee.base.errors import RefereeError

_PIECE = 1024 * 1024
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def read_file(path: str | os.PathLike[str], limit: int) -> bytes:
    try:
        with Path(path).open("rb") as file:
            return read_up_to(file, limit)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or "that is not a file name"
        raise RefereeError(f"Cannot read {quoted(Path(path).name or path)}: {cause}.") from None


def read_up_to(file: BinaryIO, limit: int) -> bytes:
    """Read just past `limit`, to notice an oversized file. One read would reserve all that memory."""
    data = BytesIO()
    while piece := file.read(min(_PIECE, limit + 1 - data.tell())):
        data.write(piece)
    return data.getvalue()


def decode(data: bytes) -> str:
    """The text of a file in any encoding that Notepad or TextEdit writes, with plain line ends."""
    encodings = [name for mark, name in _MARKS.items() if data.startswith(mark)][:1]
    if not encodings and b"\0" in data[:2]:
        encodings = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    for encoding in encodings or ["utf-8", "cp1252"]:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" in text:
            break
        if text.startswith("{\\rtf"):
            raise RefereeError("This file is rich text. In TextEdit, choose Format, then Make Plain Text.")
        text = text.lstrip("\ufeff").rstrip("\x1a")
        if not text.strip():
            raise RefereeError("This file is empty.")
        return _unfenced(re.sub(r"\r+\n?", _line_ends, text))
    raise RefereeError("This is not a text file.")


def _line_ends(returns: re.Match[str]) -> str:
    return "\n" if returns[0].endswith("\n") else "\n" * len(returns[0])


def _unfenced(text: str) -> str:
    """A file that was copied from a chat may still have ``` above and below it."""
    return re.sub(r"(?m)^```\w* *$", "", text) if text.startswith("```") else text


def refuse_curly_quotes(text: str, line: int) -> None:
    """Name curly quotes, if they are on the line that could not be read."""
    if re.search("[“”‘’„]", "".join(text.split("\n", line)[line - 1 : line])):
        raise RefereeError(f'Line {line} has curly quotes (“ ”). Replace them with straight ones (").')
