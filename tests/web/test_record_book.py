"""The record book agrees with a count made here, from the totals alone."""

import re
from collections import Counter

import pytest

from tests.helpers import hand, record, store_record
from tests.spreadsheets import FAMILY, as_text, rows_of, sundays
from tests.web.client import words

GAMES = sundays(156)


@pytest.fixture
def years(client, referee, tmp_path):
    (tmp_path / "sundays.tsv").write_text(as_text(rows_of(GAMES)))
    referee("import", tmp_path / "sundays.tsv", "--data", tmp_path)
    return client


def winners(totals):
    return [name for name in totals if totals[name] == min(totals.values())]


def test_the_champions_the_best_game_and_the_longest_run(years):
    page = years.read("/standings")
    for year in (2023, 2024, 2025):
        wins = Counter(name for day, totals in GAMES if day.year == year for name in winners(totals))
        (champion, most), (_, fewer) = wins.most_common(2)
        assert most > fewer and f"{year} {champion}, with {most} wins" in page

    day, totals = min(GAMES, key=lambda game: min(game[1].values()))
    assert f"Dummy Rummy {winners(totals)[0]} won with {min(totals.values())} points, in {day.year}" in page

    runs = {}
    for name in FAMILY:
        form = "".join("W" if name in winners(totals) else " " for _, totals in GAMES if name in totals)
        runs[name] = max(map(len, form.split()))
    holders, length = re.search(
        r"Longest run of wins (.*?)(?: each)? won (\d+) games in a row", page
    ).groups()
    assert int(length) == max(runs.values())
    assert set(re.split(", | and ", holders)) == {name for name in FAMILY if runs[name] == int(length)}


def test_a_players_record_against_each_other_player(years):
    page = years.read("/standings/player?name=Rose")
    for other in FAMILY[1:]:
        gaps = [totals[other] - totals["Rose"] for _, totals in GAMES if {"Rose", other} <= totals.keys()]
        level = f", level {gaps.count(0)}" if 0 in gaps else ""
        line = f"{other} Ahead {sum(gap > 0 for gap in gaps)} , behind {sum(gap < 0 for gap in gaps)} {level}"
        assert line.strip() in page


def test_totals_are_compared_only_over_whole_games_under_the_same_rules(client, tmp_path):
    def store(total, rules):
        store_record(tmp_path, record({"type": "result", "totals": {"Ann": total, "Bob": 900}}, rules=rules))

    store(500, "dummy")
    store(400, {"name": "Dummy Rummy", "notes": [{"title": "Snacks", "text": "The winner brings them."}]})
    store(300, {"name": "Dummy Rummy", "points": {"2": 20}})
    store(200, "liverpool")
    store_record(tmp_path, record(hand("Ann", Bob=5, Cat=5), {"type": "end"}))
    page = client.read("/standings")
    assert "Best game of Dummy Rummy Ann won with 400" in page
    assert "Best game of Dummy Rummy, with other settings Ann won with 300" in page
    assert "Best game of Liverpool Rummy Ann won with 200" in page


def test_the_standings_can_be_shared_for_the_chosen_year(years):
    headline = re.search(r"\w+ is the champion", years.read("/standings?year=2024"))[0]
    assert f"Standings · 2024 · all rules 🏆 {headline}!" in years.read("/standings/share?year=2024")
    assert headline in words(years.get("/standings/picture.svg?year=2024"))
    assert "No finished game matches" in years.read("/standings/share?year=1999")
