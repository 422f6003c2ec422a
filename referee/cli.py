"""The `referee` command.

Each command's docstring is its help. A command refuses by raising `RefereeError`, which `main` turns into one
line on standard error and exit status 2. Exit status 1 is an answer: "not legal", or "not covered".
"""

import io
import json
import os
import re
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import date
from pathlib import Path
from typing import Any, NoReturn, get_args

import click
import segno
from click.core import ParameterSource

from referee.base.cleaning import whole_number
from referee.base.dates import read_day
from referee.base.english import capital, plural, quoted
from referee.base.errors import OUT_OF_MEMORY, RefereeError
from referee.base.limits import MAX_FILE_BYTES
from referee.base.text_files import read_file, read_up_to
from referee.cards.card import write_cards
from referee.cards.parsing import is_grouped, parse_cards, parse_groups
from referee.game.state import Game
from referee.melds.checker import check_melds
from referee.melds.finder import find_melds, spare_words
from referee.melds.verdicts import Verdict
from referee.phone.site import write_site
from referee.questions.asking import matches
from referee.records.csv_sheet import write_csv
from referee.records.everything import Everything, read_any
from referee.records.import_policy import Choose, Clash, Fate, Keep, Unsettled, keeping
from referee.records.json_record import standings
from referee.records.json_text import NotOurJson, in_ascii
from referee.records.spreadsheets.cells import DateOrder
from referee.records.spreadsheets.games import Layout
from referee.records.spreadsheets.reading import Choices, OpenQuestion, Spreadsheet
from referee.rules.contract_parsing import parse_contract
from referee.rules.contracts import Contract
from referee.rules.files import DEFAULT, load_rules
from referee.rules.rule_set import Rules
from referee.store import past_results
from referee.store.database import Store, default_folder
from referee.store.database_files import read_games_file
from referee.store.exports import describe_damage, describe_unsaved, export_everything, export_record
from referee.store.games import Games
from referee.store.imports import import_file
from referee.store.keys import new_keys
from referee.store.restoring import restore
from referee.store.safety import fsync
from referee.web import create_app, server
from referee.web.access.pairing import invitation, spaced
from referee.wording import of_games, of_imports

data_option: Callable[[Any], Any] = click.option(
    "--data", type=click.Path(path_type=Path), default=default_folder, help="The folder where games are kept."
)
rules_option: Callable[[Any], Any] = click.option(
    "--rules", "source", default=DEFAULT, show_default=True, help="A preset's name, or a rules file."
)
_FLAG_FOR = {"tab": "--tab NAME", "rows": "--rows games, hands or running", "dates": "--dates dmy or mdy"}


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="rummy-referee")
def cli() -> None:
    """A referee and scorekeeper for Dummy Rummy. With no command, it serves the app."""


@cli.command()
@click.option("--host", default=server.EVERYWHERE, show_default=True, help="The address to listen on.")
@click.option("--port", default=8108, show_default=True, type=click.IntRange(0, 65535))
@data_option
@click.option("--always-pair", is_flag=True, help="Make this computer pair too, as behind a proxy.")
@click.option("--new-code", is_flag=True, help="Renew the pairing code, which unpairs every device.")
def serve(host: str, port: int, data: Path, always_pair: bool, new_code: bool) -> None:
    """Serve the app on the home network."""
    with server.listen(host, port) as listener:
        port = listener.getsockname()[1]  # asking for port 0 lets the system choose
        folder = data.resolve()
        address, *others = server.addresses(host, port)
        app = create_app(folder, always_pair=always_pair, address=address)
        state = app.extensions["referee"]
        if new_code:
            state.keys = new_keys(folder, state.keys.secret)
        link = invitation(address, state.keys)
        click.echo("Rummy Referee is running. On a phone on the same Wi-Fi, scan this:\n")
        _print_qr_code(link)
        click.echo(f"\nOr open {address} and type the code {spaced(state.keys.code)}.")
        click.echo(f"The QR code's link: {link}")
        if others:
            click.echo(f"If that address fails, try {' or '.join(others)}.")
        if host == server.EVERYWHERE:
            click.echo(f"On this computer: http://localhost:{port}")
        click.echo(f"Games are kept in {folder}\nPress Ctrl+C to stop.")
        if warning := describe_damage(state.games):
            click.echo(warning, err=True)
        server.serve(app, listener)


def _print_qr_code(link: str) -> None:
    """Print it light on dark, so that it scans whatever the terminal's own colours are."""
    drawing = io.StringIO()
    segno.make_qr(link).terminal(drawing, compact=True, border=2)
    for line in drawing.getvalue().splitlines():
        click.secho(line, fg="bright_white", bg="black")


@cli.command()
@rules_option
@click.option("--contract", "asked", required=True, help='A number, or melds such as "S3 R4".')
@click.option(
    "--players", default=4, show_default=True, type=click.IntRange(2, 8), help="For the size of the pack."
)
@click.argument("cards", nargs=-1, required=True)
def check(source: str, asked: str, players: int, cards: tuple[str, ...]) -> None:
    """Judge melds with a / between them, or find the melds in loose cards."""
    rules = load_rules(source)
    contract = _read_contract(asked, rules)
    rules = rules.for_contract(contract)
    text = " ".join(cards)
    if is_grouped(text):
        verdict = check_melds(parse_groups(text), contract, rules, players=players)
        heading = "Legal"
    else:
        verdict = find_melds(parse_cards(text), contract, rules, players=players)
        heading = "Legal, arranged like this"
    if not verdict.legal:
        heading = "Cannot tell yet" if verdict.undecided else "Not legal"
    click.echo(f"{heading}: {contract.phrase}")
    _print_details(verdict, contract, rules)
    if not verdict.legal or verdict.spare:
        sys.exit(1)


def _read_contract(asked: str, rules: Rules) -> Contract:
    """The listed contract with this number, or else the melds that the text describes."""
    if re.fullmatch(r"\s*[+-]?\d+\s*", asked):
        number = whole_number(asked, "The contract", 1, len(rules.contracts))
        return rules.contracts[number - 1]
    return parse_contract(asked, rules.suited_runs)


def _print_details(verdict: Verdict, contract: Contract, rules: Rules) -> None:
    for meld in verdict.melds:
        cards = []
        for card, stands_for in zip(meld.cards, meld.reading, strict=True):
            if rules.is_wild(card) and not meld.ignores_rank:
                cards.append(f"{card} (as {stands_for})")
            else:
                cards.append(str(card))
        click.echo(f"  {capital(meld.kind)}: {' '.join(cards)}")
    for fault in verdict.faults:
        culprits = f" [{write_cards(fault.cards)}]" if fault.cards else ""
        click.echo(f"  {fault.message}{culprits}")
    if verdict.legal and verdict.spare:
        click.echo(f"  {spare_words(verdict.spare, contract, rules, verdict.melds)}")


@cli.command("ask")
@rules_option
@click.option("--game", "file", metavar="FILE", help="Answer for the game in this record, under its rules.")
@click.argument("words", metavar="TEXT", nargs=-1, required=True)
def ask_(source: str, file: str | None, words: tuple[str, ...]) -> None:
    """Answer a question about the rules or a game, or name the ruling for what went wrong."""
    if (
        file is not None
        and click.get_current_context().get_parameter_source("source") != ParameterSource.DEFAULT
    ):
        raise RefereeError("A game has its own rules, so give --game or --rules, not both.")
    game = None if file is None else _read_one_game(file)
    found = matches(" ".join(words), game.rules if game else load_rules(source), game)
    if not found:
        click.echo("The rules don’t cover that. It is for the table to decide.")
        sys.exit(1)
    for match in found:
        mark = " (your own rule)" if match.note else ""
        text = match.text or f"The app asks what happened, and rules: /rulings/{match.topic}"
        click.echo(f"{match.title} [{match.topic}]{mark}")
        click.echo(f"  {text}")


def _read_input(file: str) -> bytes:
    """Read the file at this path or, for "-", standard input."""
    if file == "-":
        return read_up_to(sys.stdin.buffer, MAX_FILE_BYTES, "The input")
    return read_file(file, MAX_FILE_BYTES)


def _read_one_game(file: str) -> Game:
    record = read_any(_read_input(file))
    if isinstance(record, Everything):
        raise RefereeError("This is a backup, not one game. Use “referee import” for it.")
    return record.game


@cli.command()
@click.argument("file")
@click.option("--json", "as_json", is_flag=True, help="Print the standings as JSON.")
def replay(file: str, as_json: bool) -> None:
    """Print a game record's standings, storing nothing."""
    game = _read_one_game(file)
    if as_json:
        click.echo(json.dumps(standings(game)))
        return
    dealer = "" if game.over else f" {game.player(game.dealer).name} deals next."
    click.echo(f"{of_games.headline(game)}{of_games.after_hands(game.hands)}.{dealer}")
    for player in game.ranked:
        place = f"{game.places[player.id]}." if player.id in game.places else f"{of_games.unplaced(player)}:"
        points = plural(player.total, "point").replace("−", "-")  # an old console would lose the sign
        contracts = "" if game.is_past_result else f"{plural(player.made, 'contract')}, "
        click.echo(f"{place} {player.name}: {contracts}{points}")


@cli.command("import")
@click.argument("file")
@click.option(
    "--keep",
    "answers",
    multiple=True,
    metavar="[ID=]here|file|both",
    help="For a game that has moved on in both places. With an ID, it is for that game alone.",
)
@rules_option
@click.option(
    "--rows",
    type=click.Choice(get_args(Layout), case_sensitive=False),
    help="Whether a sheet’s rows are games, hands or running totals.",
)
@click.option(
    "--dates",
    type=click.Choice(get_args(DateOrder), case_sensitive=False),
    help="Whether the day or the month comes first in a sheet’s dates.",
)
@click.option("--tab", metavar="NAME", help="Which tab of a workbook to import.")
@click.option("--played", metavar="DATE", help="The date for a sheet that has none. [default: today]")
@data_option
def import_(
    file: str,
    answers: tuple[str, ...],
    source: str,
    rows: Layout | None,
    dates: DateOrder | None,
    tab: str | None,
    played: str | None,
    data: Path,
) -> None:
    """Store a backup, a database, a game record or a score sheet, and print each game's path."""
    choose = _read_answers(answers)
    given = _read_input(file)
    try:
        contents = read_games_file(given)
    except NotOurJson:
        undated = date.today() if played is None else read_day(played, date.today())
        _import_sheet(given, Choices(tab, rows, dates), load_rules(source), undated, data)
        return
    del given  # it may be very large
    with closing(Store(data)) as store:
        try:
            done = import_file(Games(store), contents, choose)
        except Unsettled as unsettled:
            raise RefereeError(_ask_what_to_keep(unsettled.clashes)) from None
    for id_ in done.ids:
        click.echo(f"/games/{id_}")
    if isinstance(contents, Everything) or done.fates[Fate.UPDATED]:
        click.echo(of_imports.outcome(done.fates, done.rule_sets), err=True)
    if isinstance(contents, Everything) and contents.left_out:
        click.echo(contents.left_out, err=True)
    for id_, caption in done.captions_not_taken.items():
        advice = f"To take the file’s, which is {quoted(caption)}, import it with --keep {id_}=file."
        click.echo(f"Game {id_} keeps the note that it has here. {advice}", err=True)


def _read_answers(answers: tuple[str, ...]) -> Choose:
    for_the_rest: Keep | None = None
    by_game: dict[int, Keep] = {}
    for answer in answers:
        game, _, word = answer.lower().rpartition("=")
        keep = next((keep for keep in get_args(Keep) if keep == word), None)
        if keep is None:
            raise RefereeError(f"--keep takes here, file or both, not {quoted(word)}.")
        if game:
            by_game[_read_game_id(game)] = keep
        else:
            for_the_rest = keep
    return keeping(for_the_rest, by_game)


def _read_game_id(text: str) -> int:
    """It may be the path that `import` printed."""
    return whole_number(text.removeprefix("/games/"), "The game’s ID", 1, 999_999_999)


def _import_sheet(given: bytes, choices: Choices, rules: Rules, undated: date, data: Path) -> None:
    """Import a spreadsheet. There is no preview here, so standard error says how it was read."""
    sheet = Spreadsheet(given, choices)
    try:
        games = sheet.games(date.today())
    except OpenQuestion as question:
        raise RefereeError(f"{question} Say which with {_FLAG_FOR[question.about]}.") from None
    with closing(Store(data)) as store:
        Games(store)  # after an upgrade, this makes again the summaries by which games are recognised
        if names := past_results.names_used_before(store, games):
            sheet = sheet.renamed(names)
            games = sheet.games(date.today())
        twin = past_results.near_twin(store, games, undated)
        done = past_results.import_sheet(store, games, rules, undated)
    for id_ in done.ids:
        click.echo(f"/games/{id_}")
    click.echo(f"{of_imports.outcome(done.fates, [])} {of_imports.how_read(sheet, undated)}", err=True)
    if twin:
        click.echo(of_imports.near_twin(twin.day), err=True)


def _ask_what_to_keep(clashes: list[Clash]) -> str:
    """Name everything that an answer could change, and say how to choose."""
    sentences = []
    for clash in clashes:
        here, there = clash.log, clash.record
        if clash.has_moved_on:
            sentences.append(
                f"Game {here.id} has moved on in both places. "
                f"Here: {of_imports.so_far(here.game, here.draft is not None)}. "
                f"In the file: {of_imports.so_far(there.game)}."
            )
        if here.caption and there.caption and here.caption != there.caption:
            notes = f"{quoted(here.caption)} here, and {quoted(there.caption)} in the file"
            sentences.append(f"The note of game {here.id} is {notes}.")
    advice = (
        f"Choose for all with --keep here, file or both, or for one with --keep {clashes[0].log.id}=file."
    )
    return " ".join([*sentences, "Nothing was changed.", advice])


@cli.command("restore")
@data_option
def restore_(data: Path) -> None:
    """Replace a damaged or missing database, saving all that can be saved."""
    done = restore(data.resolve())
    if done.backup:
        click.echo(f"Restored the backup from {done.backup.when}: {done.backup.path}")
    if done.is_salvaged:
        click.echo("Added whatever could still be read from the damaged file.")
    if done.set_aside:
        click.echo(f"The damaged file is kept as {done.set_aside}")
    click.echo(f"The app can start again, with {plural(done.games, 'game')}.")


@cli.command()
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
    id_ = 0 if game_id is None else _read_game_id(game_id)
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


@cli.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--pyodide", "tarball", type=click.Path(path_type=Path), help="Pyodide's tarball, in place of npm."
)
def site(folder: Path, tarball: Path | None) -> None:
    """Write the phone edition into a folder, for any HTTPS host of static files."""
    write_site(folder, tarball, say=lambda text: click.echo(text, nl=False))
    click.echo(
        f"The phone edition is in {folder.resolve()}. Publish that folder over HTTPS, and open it on a phone."
    )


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
