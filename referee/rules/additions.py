"""What a table adds to the game: its own bonuses and penalties, and its own rules in words."""

import re
from dataclasses import dataclass
from typing import Literal

from referee.base.cleaning import caseless, is_invisible, one_line, whole_number
from referee.base.english import did_you_mean, quoted
from referee.base.errors import RefereeError
from referee.base.limits import MAX_NAME, MAX_NOTE_TEXT, MAX_NOTE_TITLE
from referee.rules.keys import tidy_keys

RULINGS = (
    *("out-of-turn", "wrong-hand", "forgot-to-draw", "forgot-to-discard", "too-many-drawn", "two-discards"),
    *("take-back", "whose-turn", "bad-meld", "wrong-contract", "early-lay-off", "out-short"),
    *("exposed-in-deal", "misdeal", "wrong-dealer", "face-up-in-pack", "faulty-pack", "stray-card"),
    *("cards-seen", "stock-ran-out", "discard-wanted", "miscount", "wrong-score"),
)
ANSWERS = (
    *("how-to-play", "set-up", "who-starts", "turn", "take-discard", "discarding", "buying", "contracts"),
    *("set", "run", "ace", "wilds", "wild-limit", "swap-wild", "go-down", "more-than-contract"),
    *("split-meld", "rearrange", "lay-off", "go-out", "advance", "points", "winner", "manners"),
    "join-or-leave",
)
TOPICS = (*RULINGS, *ANSWERS)


MOST_POINTS, MOST_TIMES = 1000, 10
EXACT_CUT = "Exact cut"  # the extra that a cut bonus is offered as


@dataclass(frozen=True)
class Extra:
    name: str
    who: Literal["anyone", "out"] = "anyone"
    points: int = 0
    times: int = 1  # multiplies every other player's count


@dataclass(frozen=True)
class Note:
    title: str
    text: str
    topic: str = ""  # the one that it settles, if any


def read_extra(value: object, what: str = "An extra") -> Extra:
    keys = tidy_keys(value, ("name", "who", "points", "times"), what)
    name = _words(keys, "name", what, MAX_NAME)
    who = caseless(str(keys.get("who", "anyone")))
    if who not in ("anyone", "out"):
        raise RefereeError(f"For {quoted(name)}, who is “out” or “anyone”, not {quoted(keys['who'])}.")
    points = whole_number(keys.get("points", 0), f"For {quoted(name)}, points", -MOST_POINTS, MOST_POINTS)
    times = whole_number(keys.get("times", 1), f"For {quoted(name)}, times", 1, MOST_TIMES)
    if times > 1 and who != "out":
        raise RefereeError(f"{quoted(name)} multiplies the others’ counts, so who must be “out”.")
    return Extra(name, "out" if who == "out" else "anyone", points, times)


def read_note(value: object, what: str = "A note") -> Note:
    keys = tidy_keys(value, ("title", "text", "topic"), what)
    title, text = _words(keys, "title", what, MAX_NOTE_TITLE), _words(keys, "text", what, MAX_NOTE_TEXT)
    topic = re.sub("[ _]", "-", caseless(str(keys.get("topic") or "")))
    if topic and topic not in TOPICS:
        raise RefereeError(f"There is no topic {quoted(keys['topic'])}.{did_you_mean(topic, TOPICS)}")
    return Note(title, text, topic)


def _words(keys: dict[str, object], key: str, what: str, limit: int) -> str:
    if not is_invisible(text := one_line(keys.get(key, ""), f"{what}’s {key}", limit)):
        return text
    raise RefereeError(f"{what} needs {'some' if key == 'text' else 'a'} {key}.")
