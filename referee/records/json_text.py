"""JSON as people save it."""

import json
import re
from typing import Any

from referee.base.english import quoted
from referee.base.errors import RefereeError
from referee.base.file_kinds import binary_kind, text_kind
from referee.base.limits import MAX_DEPTH, MAX_FILE_BYTES
from referee.base.text_files import decode, refuse_curly_quotes
from referee.records.json_events import Json
from referee.records.wrong_files import not_a_record, refuse_other_json


def parse_json(data: bytes) -> object:
    if kind := binary_kind(data):
        raise not_a_record(kind)
    if len(data) > MAX_FILE_BYTES:
        raise RefereeError("A game record or a file of everything can be 1 GB at most.")
    text = decode(data)
    too_deep = RefereeError(f"This record is nested more than {MAX_DEPTH} levels deep.")
    try:
        value = json.loads(text, object_pairs_hook=_no_repeats)
    except json.JSONDecodeError as error:
        raise _unreadable(text, error) from None
    except RecursionError:
        raise too_deep from None
    except ValueError:
        raise RefereeError("This record holds too long a number.") from None
    refuse_other_json(value)
    level = [value]
    for _ in range(MAX_DEPTH):
        nested = [
            item.values() if isinstance(item, dict) else item
            for item in level
            if isinstance(item, dict | list)
        ]
        level = [inner for items in nested for inner in items]
    if level:
        raise too_deep
    return value


def _unreadable(text: str, error: json.JSONDecodeError) -> RefereeError:
    is_meant_as_json = re.search(r'(?m)^[ \t]*\{\s{0,80}["“]', text) or text.lstrip().startswith("{")
    if not is_meant_as_json and (kind := text_kind(text)):
        return not_a_record(kind)
    refuse_curly_quotes(text, error.lineno)
    cause, rest = error.msg, text[error.pos :]
    if rest.startswith(("//", "/*", "#")):
        cause = "it cannot have comments"
    elif rest.startswith(("}", "]")) and text[: error.pos].rstrip().endswith(","):
        cause = "there is a comma too many before the bracket"
    return RefereeError(f"This is not valid JSON: {cause}, line {error.lineno}, column {error.colno}.")


def _no_repeats(pairs: list[tuple[str, Any]]) -> Json:
    data: Json = {}
    for key, value in pairs:
        if key in data:
            raise RefereeError(f"This record gives {quoted(key)} twice in one object.")
        data[key] = value
    return data


def in_ascii(written: bytes) -> bytes:
    """The same JSON with escapes, which no shell's idea of an encoding can garble."""
    return re.sub(r"[^\x00-\x7f]+", lambda found: json.dumps(found[0])[1:-1], written.decode()).encode()
