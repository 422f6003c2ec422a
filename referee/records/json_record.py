"""Reads and writes the game record: a whole game, as JSON that a person could write."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass

from referee.base.cleaning import one_line, refuse_invisible, whole_number
from referee.base.dates import read_time
from referee.base.english import nearest, quoted
from referee.base.errors import RefereeError
from referee.base.limits import MAX_CAPTION
from referee.game.effects import with_figures
from referee.game.events import Event, Join, Setup
from referee.game.fold import fold, fold_more
from referee.game.log import Log
from referee.game.roster import Roster, history, roster_of
from referee.game.state import Game
from referee.game.verify import verify, verify_kind, verify_room, verify_setup
from referee.records.fields import Json, keys_of
from referee.records.json_events import (
    read_event,
    read_setup,
    write_event,
    write_setup,
)

FORMAT = 1
_MOST_UNDONE = 999_999_999
# An unknown key is ignored, unless it is nearly one of these. "note" is not listed, because the first
# release accepted a record with "notes".
_KEYS = ("format", "id", "started", "played", "undone", "rules", "players", "dealer", "start", "events")


@dataclass(frozen=True)
class Record:
    """A game, with what travels beside it from one device to another."""

    game: Game
    started: str | None = None  # ISO 8601 times
    played: str | None = None
    id: str | None = None  # stays with the game wherever it goes
    undone: int = 0  # how many events have ever been undone, which tells an undo from an earlier state
    caption: str = ""


def record_of(log: Log) -> Record:
    return Record(
        log.game, log.started, log.played, log.lasting_id, min(log.undone, _MOST_UNDONE), log.caption
    )


def record_from(value: object) -> Record:
    """Read a record from parsed JSON. One with any fault is refused whole."""
    record = keys_of(value, "A record")
    _refuse_misspelt_keys(record)
    verify_format(record)
    setup = read_setup(record)
    verify_setup(setup)
    if not isinstance(record.get("events"), list):
        raise RefereeError("A record needs “events”, a list.")
    game = _read_game(setup, record["events"])
    undone = whole_number(record.get("undone") or 0, "undone", 0, _MOST_UNDONE)
    started = _read_time(record, "started")
    played = game.dated or _read_time(record, "played")
    # Every export has "played". The first release could store an invisible name, and its games must travel.
    if not played:
        for player in game.players:
            refuse_invisible(player.name)
    return Record(game, started, played, read_id(record.get("id")), undone, _read_caption(record))


def _refuse_misspelt_keys(record: Json) -> None:
    unknown = [key for key in record if key not in _KEYS]
    for key in unknown[:20]:  # comparing is slow, and a file may have any number of keys
        meant = nearest(key, _KEYS, cutoff=0.75)
        if meant:
            raise RefereeError(f"A record has no key {quoted(key)}. Did you mean {quoted(meant)}?")


def _read_game(setup: Setup, items: list[object]) -> Game:
    """Check each event against the roster, and fold them all at the end.

    The scores are needed sooner only for a newcomer who takes the default figures.
    """
    roster = roster_of(setup)
    game = fold(setup)
    unfolded: list[Event] = []
    for number, item in enumerate(items, 1):
        try:
            event = read_event(item, roster)
            verify_room(number - 1, event)
            verify_kind(number - 1, roster, event)
            verify(roster, event)
        except RefereeError as error:
            raise RefereeError(f"Event {number}{_type_of(item)}: {error}") from None
        if isinstance(event, Join) and _takes_defaults(event, roster):
            game = fold_more(game, unfolded)
            unfolded = []
            event = with_figures(game, event)
        unfolded.append(event)
        roster = roster.with_event(event)
    return fold_more(game, unfolded)


def _takes_defaults(event: Join, roster: Roster) -> bool:
    is_newcomer = roster.named(event.player) is None
    return is_newcomer and (event.contract is None or event.points is None)


def verify_format(record: Json) -> None:
    if "format" not in record:
        raise RefereeError('This is not a game record: it has no "format".')
    if record["format"] not in (FORMAT, str(FORMAT)) or record["format"] is True:
        raise RefereeError(
            f"This record has format {quoted(record['format'])}; this version reads format {FORMAT}."
        )


def _type_of(item: object) -> str:
    """Such as " (hand)", for a message about an event that could not be read. It is empty if unsure."""
    tag = item.get("type") if isinstance(item, dict) else None
    if isinstance(tag, str) and re.fullmatch("[a-z]{1,12}", tag):
        return f" ({tag})"
    return ""


def _read_time(record: Json, key: str) -> str | None:
    if record.get(key) is None:
        return None
    return read_time(record[key], key)


def read_id(value: object) -> str | None:
    """The lasting id. A value of another shape is ignored, as the first release ignored this key."""
    if isinstance(value, str) and re.fullmatch(r"[\w-]{1,64}", value.strip(), re.ASCII):
        return value.strip()
    return None


def _read_caption(record: Json) -> str:
    """The caption, cut to fit. It is never refused, as the first release ignored this key."""
    try:
        return one_line(record.get("note"), "A note", MAX_CAPTION, cut=True)
    except RefereeError:
        return ""


def write_record(record: Record) -> str:
    """The record as JSON, with one line for each key and each event, so that a person can read it."""
    about = {
        "id": record.id,
        "note": record.caption,
        "started": record.started,
        "played": record.played,
        "undone": record.undone,
    }
    head = {
        "format": FORMAT,
        **{key: value for key, value in about.items() if value},
        **write_setup(record.game.setup),
    }
    lines = [f'  "{key}": {json.dumps(value, ensure_ascii=False)},\n' for key, value in head.items()]
    listed = ",".join(
        f"\n    {json.dumps(event, ensure_ascii=False)}"
        for event in write_events(record.game.setup, record.game.events)
    )
    return "{\n" + "".join(lines) + f'  "events": [{listed}\n  ]\n' + "}\n"


def write_events(setup: Setup, events: Sequence[Event]) -> list[Json]:
    return [write_event(event, roster) for roster, event in history(setup, events)]


def standings(game: Game) -> Json:
    """What `referee replay --json` prints."""
    return {
        "hands": game.hands,
        "over": game.over,
        "dealer": None if game.over else game.player(game.dealer).name,
        "winners": [player.name for player in game.leaders if game.over],
        "players": [
            {"name": p.name, "made": p.made, "total": p.total, "place": game.places.get(p.id)}
            for p in game.players
        ],
    }
