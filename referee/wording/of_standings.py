"""The standings and the record book, in words."""

from dataclasses import dataclass

from referee.base.english import listing, plural
from referee.game.reports.record_book import RecordBook
from referee.game.reports.standings import Figures
from referee.wording.of_results import as_message, keep_direction

_MOST_RULES = 3  # whose best games are told


@dataclass(frozen=True)
class RecordLine:
    icon: str
    title: str
    text: str
    game_id: int | None = None  # the game that it is about
    year: int | None = None  # or the year


def _headline(everyone: list[Figures], is_closed: bool) -> str:
    """Who is first. `is_closed` is for a year that is over."""
    first = [player.name for player in everyone if player.rank == 1]
    if len(first) > 1:
        return f"{listing(first)} share the {'title' if is_closed else 'lead'}"
    return f"{first[0]} {'is the champion' if is_closed else 'leads'}"


def _margin(everyone: list[Figures], games: int) -> str:
    """Such as "12 wins each · 30 games in all"."""
    first = [player for player in everyone if player.rank == 1]
    return f"{_wins(first)} · {plural(games, 'game')} in all"


def _wins(players: list[Figures]) -> str:
    wins = plural(players[0].wins, "win")
    return f"{wins} each" if len(players) > 1 else wins


def _names(players: list[Figures]) -> str:
    return listing(player.name for player in players)


def _champions(book: RecordBook, this_year: int) -> list[RecordLine]:
    lines = []
    for year, players in book.champions().items():
        title = f"Leading in {year}" if year == this_year else f"Champion of {year}"
        lines.append(RecordLine("cup", title, f"{_names(players)}, with {_wins(players)}", year=year))
    return lines


def _records(book: RecordBook) -> list[RecordLine]:
    """The best game under each of the most played rules, and the longest run of wins."""
    lines = []
    best_games = book.best_games()[:_MOST_RULES]
    for at, best in enumerate(best_games):
        title = f"Best game of {best.rules}"
        if any(earlier.rules == best.rules for earlier in best_games[:at]):
            title += ", with other settings"
        text = f"{listing(best.names)} won with {plural(best.total, 'point')}, in {best.year}"
        lines.append(RecordLine("star", title, text, best.game_id))
    if runs := book.longest_runs():
        each = " each" if len(runs) > 1 else ""
        text = f"{_names(runs)}{each} won {runs[0].longest_run} games in a row"
        lines.append(RecordLine("rise", "Longest run of wins", text))
    return lines


def share_of_games(player: Figures) -> str:
    """Such as "40% of 30 games"."""
    return f"{player.win_rate:.0%} of {plural(player.games, 'game')}"


@dataclass(frozen=True)
class Poster:
    """Everything that the standings say, for their page, their picture and their message."""

    scope: str  # which games they count, such as "2024 · all rules"
    headline: str
    margin: str
    everyone: list[Figures]
    champions: list[RecordLine]
    records: list[RecordLine]

    def for_a_chat(self) -> str:
        paragraphs = [
            [f"Standings · {self.scope}"],
            [f"🏆 {self.headline}!", self.margin],
            [
                f"{one.rank}. {keep_direction(one.name)}: {plural(one.wins, 'win')} ({share_of_games(one)})"
                for one in self.everyone
            ],
            [f"• {line.title}: {line.text}" for line in (*self.champions, *self.records)],
        ]
        return as_message(paragraphs)


def poster(book: RecordBook, year: int | None, rules: str | None, this_year: int) -> Poster | None:
    """Put a record book into words, unless it has no games. `year` and `rules` are what it was kept to."""
    everyone = book.standings.ranked()
    if not everyone:
        return None
    return Poster(
        scope=f"{year or 'all years'} · {rules or 'all rules'}",
        headline=_headline(everyone, is_closed=year is not None and year < this_year),
        margin=_margin(everyone, book.standings.games),
        everyone=everyone,
        champions=[] if year else _champions(book, this_year),
        records=_records(book),
    )
