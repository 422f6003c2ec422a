"""What an import did, in words."""

from collections.abc import Mapping, Sequence
from datetime import date

from referee.base.dates import day_words
from referee.base.english import listing, plural, quoted
from referee.game.state import Game
from referee.records.import_policy import Fate
from referee.records.spreadsheets.games import Layout
from referee.records.spreadsheets.reading import Spreadsheet
from referee.wording.of_games import after_hands, headline, totals

_FATES = {
    Fate.ADDED: "added",
    Fate.MENDED: "mended",
    Fate.UPDATED: "brought up to date",
    Fate.RESTORED: "brought back",
    Fate.KNOWN: "already here",
    Fate.KEPT: "kept as played here",
    Fate.DELETED: "deleted here, and left so",
}
LAYOUTS: dict[Layout, str] = {
    "games": "a whole game",
    "hands": "the points of one hand",
    "running": "the running totals so far",
}


def outcome(fates: Mapping[Fate, int], rule_sets: Sequence[str]) -> str:
    """Say how many games met each fate, and which rule sets were added."""
    counts = [f"{plural(fates[fate], 'game')} {_FATES[fate]}" for fate in Fate if fates.get(fate)]
    games = "; ".join(counts) or "No game was added"
    if not rule_sets:
        return f"{games}."
    return f"{games}. Rules added: {listing(map(quoted, rule_sets))}."


def so_far(game: Game, being_counted: bool = False) -> str:
    """Say who leads a game and give its totals, which is enough to tell two versions of it apart."""
    state = f"{headline(game)}{after_hands(game.hands)} ({totals(game)})"
    if being_counted:
        return f"{state}, and another hand is being counted"
    return state


def near_twin(day: date) -> str:
    return (
        f"These players already have a game on {day_words(day)}, with other totals. "
        "If the sheet has since changed that game, delete the old one."
    )


def how_read(sheet: Spreadsheet, undated: date) -> str:
    """Say how a spreadsheet's rows and columns were taken, for someone who has seen no preview."""
    players = [quoted(column.player) for column in sheet.columns if column.role == "player"]
    sentences = [f"The players are {listing(players)}."]
    if sheet.layout:
        sentences.append(f"Each row is {LAYOUTS[sheet.layout]}.")
    unused = [quoted(column.heading) for column in sheet.columns if column.role == "other" and column.heading]
    if unused:
        sentences.append(f"Left out: {listing(unused)}.")
    if not sheet.has_dates:
        sentences.append(f"The sheet has no dates, so {day_words(undated)} is used.")
    return " ".join([*sentences, *sheet.doubts])
