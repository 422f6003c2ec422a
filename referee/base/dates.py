"""Times as they are stored, and the days that they fall on. Nothing here asks what time it is now.

A time is stored as ISO 8601 text in UTC, so that sorting the texts sorts the times. A day is always that of
this device's time zone.
"""

from datetime import UTC, date, datetime, time

from referee.base.english import quoted
from referee.base.errors import RefereeError

FIRST_YEAR = 1970  # a computer with no clock of its own dates its games so
_LAST_YEAR = 3000


def timestamp(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="milliseconds")


def local_day(stamp: str) -> date:
    return datetime.fromisoformat(stamp).astimezone().date()


def time_on(day: date, now: str) -> str:
    """Return a time to stand for a whole day. Noon falls on the same day in nearly every time zone.

    It is never later than `now`, or it would be listed above a game that is started this morning.
    """
    return min(timestamp(datetime.combine(day, time(12))), now)


def day_words(day: date) -> str:
    """Write "7 January 2024"."""
    return f"{day.day} {day:%B %Y}"


def read_time(value: object, what: str) -> str:
    """Read an ISO 8601 date or time into the form that is stored. A refusal calls it `what`."""
    try:
        moment = datetime.fromisoformat(str(value).strip()).astimezone(UTC)
    except (ValueError, OverflowError, OSError):
        moment = None
    if moment is None or not FIRST_YEAR <= moment.year <= _LAST_YEAR:
        raise RefereeError(
            f"{what} must be a date such as 2026-03-14 or 2026-03-14T19:30Z, not {quoted(value)}."
        )
    return timestamp(moment)


def read_day(text: str, today: date) -> date:
    """Read the day on which a game was played, as a browser's date field sends it."""
    if not text.strip():
        raise RefereeError("Give the date of the game.")
    try:
        day = date.fromisoformat(text.strip())
    except ValueError:
        raise RefereeError(f"{quoted(text)} is not a date such as 2026-03-14.") from None
    verify_day(day, today)
    return day


def verify_day(day: date, today: date) -> None:
    if day > today:
        raise RefereeError(f"{day_words(day)} has not come yet.")
    if day.year < FIRST_YEAR:
        raise RefereeError(f"A game can be dated from {FIRST_YEAR} on, not {day.year}.")
