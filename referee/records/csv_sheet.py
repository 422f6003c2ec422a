"""A game as CSV: one line for each player in each hand."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from referee.base.english import capital
from referee.cards.card import Cards, write_cards
from referee.game.events import PlayerId
from referee.game.extras import times_for
from referee.game.reports.sheet import BetweenHands, sheet_lines
from referee.game.state import Game, Player, Row

COLUMNS = (
    "Hand",
    "Player",
    "Contract",
    "Made",
    "Went out",
    "Dealt",
    "Cards",
    "Missing",
    "Points",
    "Total",
    "Note",
)
_FORMULA = re.compile(r'[\s"]*[-=+@－＝＋＠]')
_MONTH = (
    "jan(?:uary?)?|feb(?:ruary?)?|mar(?:ch)?|apr(?:il)?|ma[iy]|jun[ei]?|jul[iy]?|aug(?:ust)?"
    "|sep(?:tember|t)?|o[ck]t(?:ober)?|nov(?:ember)?|de[cz](?:ember)?"
)
# It has a digit, and otherwise only months, signs, and the letters of a time or an exponent.
_DATE_OR_NUMBER = re.compile(
    rf'(?=.*\d)(?:(?:{_MONTH}|[ap]m?|[etz])(?![a-z])|[\d\s".,:/%$£€()+-])++', re.IGNORECASE
)


Line = dict[str, object]  # by column; a column that is left out is blank


def write_csv(game: Game) -> bytes:
    return _encode(COLUMNS, _lines(game))


def write_csv_of_all(games: Iterable[tuple[int, str, Game]]) -> bytes:
    """One sheet for many games, each given with its number and its date."""
    lines = []
    for number, date, game in games:
        lines += [{"Game": number, "Date": date, **line} for line in _lines(game)]
    return _encode(("Game", "Date", *COLUMNS), lines)


def _encode(columns: Sequence[str], lines: Iterable[Line]) -> bytes:
    """Write UTF-8 with a byte-order mark, which is how spreadsheets know to keep accents."""
    text = io.StringIO()
    writer = csv.DictWriter(text, columns)
    writer.writeheader()
    writer.writerows(lines)
    return text.getvalue().encode("utf-8-sig")


def _lines(game: Game) -> Iterator[Line]:
    for line in sheet_lines(game):
        if isinstance(line, BetweenHands):
            yield from _lines_between_hands(game, line)
        else:
            yield from _lines_of_hand(game, line)
    for player in game.players:
        yield {"Player": _as_text(player.name), "Total": player.total, "Note": _place(game, player)}


def _lines_between_hands(game: Game, between: BetweenHands) -> Iterator[Line]:
    remark = capital(between.label)
    if not between.counted:
        remark += ", not counted"
    for id_, points in between.points.items():
        yield {"Player": _as_text(game.player(id_).name), "Points": points, "Note": remark}


def _lines_of_hand(game: Game, row: Row) -> Iterator[Line]:
    for id_, cell in row.cells.items():
        yield {
            "Hand": row.number,
            "Player": _as_text(game.player(id_).name),
            "Contract": cell.contract,
            "Made": _yes_or_no(cell.result.made),
            "Went out": _yes_or_no(row.out == id_),
            "Dealt": _yes_or_no(row.dealer == id_),
            "Cards": _cards(cell.result.cards or ()),
            "Missing": cell.result.missing,
            "Points": cell.points,
            "Total": cell.total,
            "Note": _as_text(_remarks(row, id_)),
        }


def _yes_or_no(flag: bool) -> str:
    return "yes" if flag else "no"


def _place(game: Game, player: Player) -> str:
    if player.id in game.places:
        return f"Place {game.places[player.id]}"
    return "Left" if player.left else "Joined after the finish"


def _remarks(row: Row, id_: PlayerId) -> str:
    remarks = []
    if not row.counted:
        remarks.append("Not counted")
    elif row.corrected:
        remarks.append("Corrected")
    remarks += [extra.name for extra in row.extras.get(id_, ())]
    times = times_for(id_, row.extras)
    if times > 1:
        remarks.append(f"Count times {times}")
    return ", ".join(remarks)


def _cards(cards: Cards) -> str:
    """Write the cards out. A spreadsheet would read "5 A" as five in the morning, so that ace goes first."""
    text = write_cards(cards)
    if re.fullmatch(r"[\d ]+ A", text):
        return f"A {text.removesuffix(' A')}"
    return text


def _as_text(words: str) -> str:
    """Put an apostrophe before what a spreadsheet would run as a formula, or turn into a date or a number.

    In many countries a spreadsheet starts a new cell at each semicolon, so each such part is looked at.
    """
    parts = re.split(r"(?<=[;\t])", words)
    return "".join(f"'{part}" if _would_be_misread(part) else part for part in parts)


def _would_be_misread(part: str) -> bool:
    cell = part.rstrip(";\t")
    if re.fullmatch("[1-9][0-9]{0,8}", cell):
        return False  # a plain number is shown just as it was typed
    return bool(_FORMULA.match(cell) or _DATE_OR_NUMBER.fullmatch(cell))
