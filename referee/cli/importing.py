"""`import`, for a backup, a database, a game record or a spreadsheet."""

from contextlib import closing
from datetime import date
from pathlib import Path
from typing import get_args

import click

from referee.base.dates import read_day
from referee.base.english import quoted
from referee.base.errors import RefereeError
from referee.cli.arguments import data_option, read_game_id, read_input, rules_option
from referee.records.everything import Everything
from referee.records.import_policy import Choose, Clash, Fate, Keep, Unsettled, keeping
from referee.records.json_text import NotOurJson
from referee.records.spreadsheets.cells import DateOrder
from referee.records.spreadsheets.games import Layout
from referee.records.spreadsheets.reading import Choices, OpenQuestion, Spreadsheet
from referee.rules.files import load_rules
from referee.rules.rule_set import Rules
from referee.store import lists, past_results
from referee.store.database import Store
from referee.store.database_files import read_games_file
from referee.store.games import Games
from referee.store.imports import import_file
from referee.wording import of_imports

_FLAG_FOR = {"tab": "--tab NAME", "rows": "--rows games, hands or running", "dates": "--dates dmy or mdy"}


@click.command("import")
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
    given = read_input(file)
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
            raise RefereeError(_ask_what_to_keep(unsettled.clashes, choose)) from None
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
            by_game[read_game_id(game)] = keep
        else:
            for_the_rest = keep
    return keeping(for_the_rest, by_game)


def _import_sheet(given: bytes, choices: Choices, rules: Rules, undated: date, data: Path) -> None:
    """Import a spreadsheet. There is no preview here, so standard error says how it was read."""
    sheet = Spreadsheet(given, choices, _known_names(data))
    try:
        games = sheet.games(date.today())
    except OpenQuestion as question:
        raise RefereeError(f"{question} Say which with {_FLAG_FOR[question.about]}.") from None
    with closing(Store(data)) as store:
        with store.reading() as db:
            twin = past_results.near_twin(db, games, past_results.recognise(db, games, undated), undated)
        done = past_results.import_sheet(store, games, rules, undated)
    for id_ in done.ids:
        click.echo(f"/games/{id_}")
    click.echo(f"{of_imports.outcome(done.fates, [])} {of_imports.how_read(sheet, undated)}", err=True)
    if twin:
        click.echo(of_imports.near_twin(twin.day), err=True)


def _ask_what_to_keep(clashes: list[Clash], choose: Choose) -> str:
    """Name everything that a further answer could change, and say how to choose."""
    clashes = [clash for clash in clashes if not clash.has_moved_on or choose(clash) is None]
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


def _known_names(data: Path) -> dict[str, str]:
    """A folder with no games is left alone, in case the sheet is then refused."""
    if not (data / "referee.db").exists():
        return {}
    with closing(Store(data)) as store:
        Games(store)  # this makes again any summaries that an upgrade has left blank
        return lists.present_names(store)
