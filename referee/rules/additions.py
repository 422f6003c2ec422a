"""What a table adds to the game: extras, which are its own bonuses and penalties, and notes.

A note is a house rule in words. It may name the topic that it settles, so the ids of the topics are here too.
"""

import re
from dataclasses import dataclass
from typing import Literal

from referee.base.cleaning import caseless, is_invisible, one_line, whole_number, yes_or_no
from referee.base.english import did_you_mean, quoted
from referee.base.errors import RefereeError
from referee.base.limits import MAX_NAME, MAX_NOTE_TEXT, MAX_NOTE_TITLE
from referee.rules.keys import tidy_keys

MOST_POINTS = 1000  # for an extra, either way
MOST_TIMES = 10
EXACT_CUT = "Exact cut"  # the name of the extra that a cut bonus is offered as

# The topics for something that went wrong. Each is an entry in laws/rulings.toml.
RULINGS = (
    *("out-of-turn", "wrong-hand", "forgot-to-draw", "forgot-to-discard", "too-many-drawn", "two-discards"),
    *("take-back", "whose-turn", "bad-meld", "wrong-contract", "early-lay-off", "out-short"),
    *("exposed-in-deal", "misdeal", "wrong-dealer", "face-up-in-pack", "faulty-pack", "stray-card"),
    *("cards-seen", "stock-ran-out", "discard-wanted", "wrong-draw", "wrong-discard", "wrong-swap"),
    *("late-lay-down", "false-out", "miscount", "wrong-score"),
)
# The topics for how the game is played. Their points are in questions/topics/.
ANSWERS = (
    *("how-to-play", "set-up", "who-starts", "turn", "take-discard", "discarding", "buying", "contracts"),
    *("set", "run", "ace", "wilds", "wild-limit", "swap-wild", "go-down", "more-than-contract"),
    *("split-meld", "rearrange", "lay-off", "go-out", "advance", "points", "winner", "manners"),
    "join-or-leave",
)
TOPICS = (*RULINGS, *ANSWERS)


@dataclass(frozen=True)
class Extra:
    """A bonus or penalty that a player can be given when a hand is scored."""

    name: str
    who: Literal["anyone", "out"] = "anyone"  # "out" is only the player who went out
    points: int = 0
    times: int = 1  # multiplies every other player's count
    always: bool = False  # whoever goes out has it, with no tap


@dataclass(frozen=True)
class Note:
    """One of the table's own rules, in words. It changes no score and no verdict."""

    title: str
    text: str
    topic: str = ""  # the one that it settles, if any


def read_extra(value: object, what: str = "An extra") -> Extra:
    """Read an extra from its keys in a rules file. Messages call it `what` until its name is known."""
    keys = tidy_keys(value, ("name", "who", "points", "times", "always"), what)
    name = _required_text(keys, "name", what, MAX_NAME)
    who = caseless(str(keys.get("who", "anyone")))
    if who not in ("anyone", "out"):
        raise RefereeError(f"For {quoted(name)}, who is “out” or “anyone”, not {quoted(keys['who'])}.")
    points = whole_number(keys.get("points", 0), f"For {quoted(name)}, points", -MOST_POINTS, MOST_POINTS)
    times = whole_number(keys.get("times", 1), f"For {quoted(name)}, times", 1, MOST_TIMES)
    always = yes_or_no(keys.get("always", False), f"For {quoted(name)}, always")
    if who == "out":
        return Extra(name, "out", points, times, always)
    if always:
        raise RefereeError(f"{quoted(name)} is always given to whoever goes out, so who must be “out”.")
    if times > 1:
        raise RefereeError(f"{quoted(name)} multiplies the others’ counts, so who must be “out”.")
    return Extra(name, "anyone", points)


def read_note(value: object, what: str = "A note") -> Note:
    """Read a note from its keys in a rules file. Messages call it `what`."""
    keys = tidy_keys(value, ("title", "text", "topic"), what)
    title = _required_text(keys, "title", what, MAX_NOTE_TITLE)
    text = _required_text(keys, "text", what, MAX_NOTE_TEXT)
    topic = re.sub("[ _]", "-", caseless(str(keys.get("topic") or "")))
    if topic and topic not in TOPICS:
        raise RefereeError(f"There is no topic {quoted(keys['topic'])}.{did_you_mean(topic, TOPICS)}")
    return Note(title, text, topic)


def _required_text(keys: dict[str, object], key: str, what: str, limit: int) -> str:
    text = one_line(keys.get(key, ""), f"{what}’s {key}", limit)
    if is_invisible(text):
        article = "some" if key == "text" else "a"
        raise RefereeError(f"{what} needs {article} {key}.")
    return text
