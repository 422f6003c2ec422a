"""The game record: a whole game as JSON that a person could write."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from referee.base.cleaning import one_line, refuse_invisible, whole_number
from referee.base.english import nearest, quoted
from referee.base.errors import RefereeError
from referee.base.limits import MAX_GAME_NOTE
from referee.game.events import Adjust, Event, Join, Setup
from referee.game.fold import Finishes, extended, follow_roster, new_game, with_figures
from referee.game.log import Log
from referee.game.state import Game
from referee.game.verify import verify, verify_room, verify_setup
from referee.records.fields import Json, keys_of
from referee.records.json_events import (
    finder,
    read_event,
    read_setup,
    write_event,
    write_setup,
)
from referee.records.json_text import parse_json
from referee.records.times import read_time

FORMAT = 1
_MOST_UNDONE = 999_999_999
# A near miss of one of these is refused. “note” is left out: the first release let “notes” pass.
_KEYS = ("format", "id", "started", "played", "undone", "rules", "players", "dealer", "start", "events")


@dataclass(frozen=True)
class Record:
    game: Game
    started: str | None = None  # ISO 8601 times
    played: str | None = None
    id: str | None = None  # stays with the game wherever it goes
    undone: int = 0  # how many events have ever been undone, which tells an undo from an earlier state
    note: str = ""


def record_of(log: Log) -> Record:
    return Record(log.game, log.started, log.played, log.lasting_id, min(log.undone, _MOST_UNDONE), log.note)


def read_record(data: bytes) -> Record:
    return record_from(parse_json(data))


def record_from(value: object) -> Record:
    record = keys_of(value, "A record")
    for key in [key for key in record if key not in _KEYS][:20]:
        if meant := nearest(key, _KEYS, cutoff=0.75):
            raise RefereeError(f"A record has no key {quoted(key)}. Did you mean {quoted(meant)}?")
    verify_format(record)
    setup = read_setup(record)
    verify_setup(setup)
    if not isinstance(record.get("events"), list):
        raise RefereeError("A record needs “events”, a list.")
    game = _game(setup, record["events"])
    undone = whole_number(record.get("undone") or 0, "undone", 0, _MOST_UNDONE)
    started, played = (read_time(record.get(key), key) for key in ("started", "played"))
    if not played:  # an export has this key, and a game that was stored with such a name must still travel
        for player in game.players:
            refuse_invisible(player.name)
    return Record(game, started, played, _id(record), undone, _note(record))


def _game(setup: Setup, items: list[object]) -> Game:
    """Events are checked against the roster. Scores catch up only for a newcomer who needs them."""
    roster = scored = new_game(setup)
    unscored: list[Event] = []
    known: Finishes = {}
    for number, item in enumerate(items, 1):
        try:
            find = finder({player.name: player.id for player in roster.players})
            event = read_event(item, find, roster.rules.together)
            verify_room(number - 1, event)
            verify(roster, event)
        except RefereeError as error:
            raise RefereeError(f"Event {number}{_type_of(item)}: {error}") from None
        if isinstance(event, Adjust) and keys_of(item, "An event").get("cut") is None:
            event = replace(event, cut=_reads_as_cut(event, roster))
        if (
            isinstance(event, Join)
            and None in (event.contract, event.points)
            and not roster.named(event.player)
        ):
            scored, unscored = extended(scored, unscored, known), []
            event = with_figures(scored, event)
        unscored.append(event)
        roster = follow_roster(roster, event)
    return extended(scored, unscored, known)


def verify_format(record: Json) -> None:
    if "format" not in record:
        raise RefereeError('This is not a game record: it has no "format".')
    if record["format"] not in (FORMAT, str(FORMAT)) or record["format"] is True:
        raise RefereeError(
            f"This record has format {quoted(record['format'])}; this version reads format {FORMAT}."
        )


def _reads_as_cut(event: Adjust, game: Game) -> bool:
    """What a record means if it does not say. The first release had only this way to mark a cut."""
    return event.reason == "exact cut" and event.points == game.rules.cut_bonus != 0


def _type_of(item: object) -> str:
    kind = item.get("type") if isinstance(item, dict) else None
    return f" ({kind})" if isinstance(kind, str) and re.fullmatch("[a-z]{1,12}", kind) else ""


def _id(record: Json) -> str | None:
    """The first release ignored this key, so a value of another shape is ignored still."""
    text = value.strip() if isinstance(value := record.get("id"), str) else ""
    return text if re.fullmatch(r"[\w-]{1,64}", text, re.ASCII) else None


def _note(record: Json) -> str:
    """The first release ignored this key too, so what is not text is ignored, and a long note is cut."""
    try:
        return one_line(record.get("note"), "A note", MAX_GAME_NOTE, cut=True)
    except RefereeError:
        return ""


def write_record(record: Record) -> str:
    """One line for each key and each event."""
    about = {key: getattr(record, key) for key in ("id", "note", "started", "played", "undone")}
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


def write_events(setup: Setup, events: Iterable[Event]) -> list[Json]:
    game, written = new_game(setup), []
    for event in events:
        written.append(write_event(event, {player.id: player.name for player in game.players}.__getitem__))
        if isinstance(event, Adjust) and _reads_as_cut(event, game):
            written[-1]["cut"] = event.cut
        game = follow_roster(game, event)
    return written


def standings(game: Game) -> Json:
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
