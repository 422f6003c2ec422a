"""The options and arguments that several commands share."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from referee.base.cleaning import whole_number
from referee.base.limits import MAX_FILE_BYTES
from referee.base.text_files import read_file, read_up_to
from referee.rules.files import DEFAULT
from referee.store.database import default_folder

data_option: Callable[[Any], Any] = click.option(
    "--data", type=click.Path(path_type=Path), default=default_folder, help="The folder where games are kept."
)
rules_option: Callable[[Any], Any] = click.option(
    "--rules", "source", default=DEFAULT, show_default=True, help="A preset's name, or a rules file."
)


def read_input(file: str) -> bytes:
    """Read the file at this path or, for "-", standard input."""
    if file == "-":
        return read_up_to(sys.stdin.buffer, MAX_FILE_BYTES, "The input")
    return read_file(file, MAX_FILE_BYTES)


def read_game_id(text: str) -> int:
    """It may be the path that `import` printed."""
    return whole_number(text.removeprefix("/games/"), "The game’s ID", 1, 999_999_999)
