"""Parse the JSON of a record, and say what is wrong with a file that cannot be parsed."""

import json
import re
import zlib
from dataclasses import dataclass
from typing import Any

from referee.base.english import quoted
from referee.base.errors import RefereeError
from referee.base.limits import MAX_DEPTH
from referee.base.text_files import decode, refuse_curly_quotes

_TOO_DEEP = f"This record is nested more than {MAX_DEPTH} levels deep."

# An object with any of these keys was meant as one of our files, so its mistakes are worth naming.
_OUR_KEYS = {"format", "events", "rule_sets"}
# So was text that opens an object near its top. The brace that opens rich text has a backslash after it.
_OPENS_AN_OBJECT = re.compile(r"^[ \t]*\{(?!\\)", re.MULTILINE)
_TOP = 1000  # characters


class NotOurJson(RefereeError):
    """The file is of another kind altogether, and not one of ours with a mistake in it."""

    def __init__(self) -> None:
        super().__init__("This is not a game record. Use the JSON file from “Download the game record”.")


@dataclass(frozen=True, slots=True)
class PackedRecord:
    """A game's record, kept compressed until it is wanted. Parsed JSON takes many times its file's size."""

    id: object  # as the record gives it, unchecked
    packed: bytes

    @classmethod
    def of(cls, value: object) -> "PackedRecord":
        if isinstance(value, PackedRecord):
            return value
        id_ = value.get("id") if isinstance(value, dict) else None
        return cls(id_, zlib.compress(json.dumps(value, default=cls.unpack).encode(), level=1))

    def unpack(self) -> Any:
        value = json.loads(zlib.decompress(self.packed))
        _verify_depth(value)
        return value


def parse_json(data: bytes) -> dict[str, Any]:
    """Return the object in a game record or a backup. Its contents are not checked.

    The records in a backup's list of games may be packed. Everything else is plain.
    """
    text = decode(data)
    if text is None:
        raise NotOurJson
    try:
        value = json.loads(text, object_pairs_hook=_make_object)
    except json.JSONDecodeError as error:
        if not _OPENS_AN_OBJECT.search(text[:_TOP]):
            raise NotOurJson from None
        refuse_curly_quotes(text, error.lineno)
        place = f"line {error.lineno}, column {error.colno}"
        raise RefereeError(f"This is not valid JSON: {_cause(error)}, {place}.") from None
    except RecursionError:
        raise RefereeError(_TOO_DEEP) from None
    except ValueError:  # Python refuses to convert a number of thousands of digits
        raise RefereeError("This record holds too long a number.") from None
    if isinstance(value, PackedRecord):
        value = value.unpack()
    if not isinstance(value, dict) or _OUR_KEYS.isdisjoint(key.strip().lower() for key in value):
        raise NotOurJson
    _verify_depth(value)
    return value


def _make_object(pairs: list[tuple[str, Any]]) -> dict[str, Any] | PackedRecord:
    """Build a JSON object, and pack it at once if it is a record.

    Left to itself, `json` would silently keep the last of two equal keys.
    """
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise RefereeError(f"This record gives {quoted(key)} twice in one object.")
        found[key] = value
    if "format" in found and isinstance(found.get("events"), list):
        return PackedRecord.of(found)
    return found


def _cause(error: json.JSONDecodeError) -> str:
    """The parser's message, or plainer words for the slips that are commonest in a file written by hand."""
    before = error.doc[: error.pos]
    rest = error.doc[error.pos :]
    if rest.startswith(("//", "/*", "#")):
        return "it cannot have comments"
    if rest.startswith(("}", "]")) and before.rstrip().endswith(","):
        return "there is a comma too many before the bracket"
    return error.msg


def _verify_depth(value: object) -> None:
    """Refuse deep nesting, so that nothing which later reads or quotes a value can run out of stack."""
    level = [value]
    for _ in range(MAX_DEPTH):
        below: list[object] = []
        for item in level:
            if isinstance(item, dict):
                below += item.values()
            elif isinstance(item, list):
                below += item
        level = below
    if level:
        raise RefereeError(_TOO_DEEP)


def in_ascii(written: bytes) -> bytes:
    """The same JSON with escapes for all that is not ASCII, so that no shell can garble it."""

    def escape(found: re.Match[str]) -> str:
        return json.dumps(found[0]).strip('"')

    return re.sub(r"[^\x00-\x7f]+", escape, written.decode()).encode()
