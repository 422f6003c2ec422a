"""How often a game's winners have won in its year."""

from collections import Counter
from datetime import UTC, date, datetime

from referee.base.cleaning import caseless
from referee.game.log import Log
from referee.game.reports.highlights import WinsInYear
from referee.store.database import Store

# SQLite reads the summaries itself, which is several times quicker than loading each.
_WINS_BY_NAME = """
    select json_extract(player.value, '$.name') as name, count(*) as wins
    from games, json_each(nullif(games.summary, ''), '$.players') as player
    where deleted = 0 and is_over = 1 and played between :new_year and :played
        and (played < :played or games.id <= :id) and json_extract(player.value, '$.place') = 1
        and json_extract(nullif(games.summary, ''), '$.scored')
    group by name
"""


def wins_in_year(store: Store, log: Log) -> WinsInYear | None:
    """Up to and including this game, from New Year in the host's time zone."""
    if not log.game.has_result:
        return None
    year = datetime.fromisoformat(log.played).astimezone().year
    new_year = datetime(year, 1, 1).astimezone(UTC).isoformat(timespec="milliseconds")
    wins = Counter[str]()
    with store.reading() as db:
        for row in db.query(_WINS_BY_NAME, {"new_year": new_year, "played": log.played, "id": log.id}):
            wins[caseless(row["name"])] += row["wins"]
    theirs = {player.id: wins[caseless(player.name)] for player in log.game.winners}
    return WinsInYear(year, year == date.today().year, theirs)
