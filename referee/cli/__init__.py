"""The `referee` command.

Each command's docstring is its help. A command refuses by raising `RefereeError`, which `main` turns into one
line on standard error and exit status 2. Exit status 1 is an answer: "not legal", or "not covered".
"""

import io
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

import click

from referee.base.errors import OUT_OF_MEMORY, RefereeError
from referee.cli.exporting import export, restore_
from referee.cli.importing import import_
from referee.cli.judging import ask_, check, replay
from referee.cli.serving import serve, site


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="rummy-referee")
def cli() -> None:
    """A referee and scorekeeper for Dummy Rummy. With no command, it serves the app."""


for command in (serve, site, check, ask_, replay, import_, export, restore_):
    cli.add_command(command)


def main(arguments: list[str] | None = None) -> None:
    if arguments is None:
        arguments = sys.argv[1:]
    if _is_for_serve(arguments):
        arguments = ["serve", *arguments]
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # an old console cannot show every name
    try:
        cli.main(arguments, "referee", standalone_mode=False)
    except RefereeError as error:
        _refuse(str(error))
    except click.ClickException as error:
        _refuse(error.format_message())
    except MemoryError:
        _refuse(OUT_OF_MEMORY)
    except OSError as error:
        _stop_writing(error)
    except click.Abort:
        sys.exit(130)  # as a shell reports Ctrl+C


def _is_for_serve(arguments: list[str]) -> bool:
    """Whether the command was left out, as in `referee` or `referee --port 80`."""
    if not arguments:
        return True
    return arguments[0].startswith("-") and arguments[0] not in ("-h", "--help", "--version")


def _refuse(message: str) -> NoReturn:
    click.echo(" ".join(message.split()), err=True)
    sys.exit(2)


def _stop_writing(error: OSError) -> NoReturn:
    """Exit after the output has failed, as on a full disk.

    Python would try what is still buffered again on its way out, and print a second error. So both streams
    are pointed at nothing first.
    """
    with suppress(OSError):
        click.echo(f"Cannot write the output: {error.strerror}.", err=True)
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError), Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), stream.fileno())
    sys.exit(2)
