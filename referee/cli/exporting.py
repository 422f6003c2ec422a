"""`export` and `restore`: getting games out of a host, and getting a host back."""

from contextlib import closing
from pathlib import Path

import click

from referee.base.english import plural
from referee.base.errors import RefereeError
from referee.cli.arguments import data_option, read_game_id
from referee.records.csv_sheet import write_csv
from referee.records.json_text import in_ascii
from referee.store.database import Store
from referee.store.exports import describe_damage, describe_unsaved, export_everything, export_record
from referee.store.games import Games
from referee.store.restoring import restore
from referee.store.safety import fsync


@click.command("restore")
@data_option
def restore_(data: Path) -> None:
    """Replace a damaged or missing database, saving all that can be saved."""
    done = restore(data.resolve())
    if done.backup:
        click.echo(f"Restored the backup from {done.backup.when}: {done.backup.path}")
    if done.salvage:
        read = f"Merged in the {plural(len(done.salvage.games), 'whole game')} of the damaged file."
        click.echo(f"{read} {done.salvage.left_out}".strip())
    elif done.set_aside:
        click.echo("Nothing could be read from the damaged file.")
    if done.set_aside:
        click.echo(f"The damaged file is kept as {done.set_aside}")
    click.echo(f"The app can start again, with {plural(done.games, 'game')}.")


@click.command()
@click.argument("game_id", metavar="[ID]", required=False)
@click.option("--all", "everything", is_flag=True, help="Every game, and in JSON the saved rules too.")
@click.option(
    "--format",
    "kind",
    default="json",
    show_default=True,
    type=click.Choice(["json", "csv"], case_sensitive=False),
)
@click.option(
    "--output",
    type=click.Path(path_type=Path),
    help="Write this file, for shells that re-encode what “>” takes.",
)
@data_option
def export(game_id: str | None, everything: bool, kind: str, output: Path | None, data: Path) -> None:
    """Write a game, or everything, to standard output."""
    if everything == (game_id is not None):
        raise RefereeError("Give either a game’s ID or --all.")
    id_ = 0 if game_id is None else read_game_id(game_id)
    # Opening a store would create one, and a mistyped folder would then seem to have lost its games.
    if not (data / "referee.db").exists() and not (data / "backups").exists():
        raise RefereeError(f"No games are kept in {data}.")
    lacking = ""
    with closing(Store(data)) as store:
        games = Games(store)
        if everything:
            contents = export_everything(games, kind)
            lacking = describe_damage(games)
            if unsaved := describe_unsaved(games):
                click.echo(unsaved, err=True)
        elif kind == "csv":
            contents = write_csv(games.load(id_).game)
        else:
            contents = export_record(games.load(id_))
    if output:
        _write(output, contents, data)
    elif kind == "json":
        click.echo(in_ascii(contents), nl=False)
    else:
        click.echo(contents, nl=False)
    if lacking:
        raise RefereeError(f"Not everything was written. {lacking}")


def _write(path: Path, contents: bytes, data: Path) -> None:
    """Write an export, but never over the store's own files. If it fails, an older file stays whole."""
    path = path.resolve()
    if path in (data.resolve() / "referee.db", data.resolve() / "secret") or path.is_dir():
        raise RefereeError(f"{path} is not a file to write over. Choose another name.")
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(contents)  # a device or a pipe
        else:
            fsync.write_file(path, contents)
    except OSError as error:
        raise RefereeError(f"Cannot write {path}: {error.strerror}.") from None
