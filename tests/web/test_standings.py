import random
import re
import time
from collections import defaultdict
from datetime import UTC, datetime, timedelta

import pytest

from tests.helpers import hand, record, store_record
from tests.web.client import words

END = {"type": "end"}
ROW = re.compile(r"(\d+) (\w+) (\d+) wins? (\d+)% of (\d+) games? Avg place ([\d.]+)")
RULES = {"liverpool": "Liverpool Rummy", "dummy": "Dummy Rummy"}
NEW_YEAR = datetime(2026, 1, 1, 5, tzinfo=UTC)  # midnight, five hours west


def table_of(client, **query):
    rows = ROW.findall(words(client.get("/standings", query_string=query)))
    return [
        (name.title(), int(rank), int(games), int(wins), int(rate), float(average))
        for rank, name, wins, rate, games, average in rows
    ]


@pytest.fixture
def five_hours_west(monkeypatch):
    if not hasattr(time, "tzset"):
        pytest.skip("The time zone cannot be set here.")
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "WEST+5")
        time.tzset()
        yield
    time.tzset()


def random_game(rng):
    """A record's events and keys, and each remaining player's points. Nobody makes a contract."""
    names = rng.sample(["Ann", "Bob", "Cat", "Dee", "Eve"], rng.randint(3, 5))
    names = [rng.choice([name, name.upper()]) for name in names]
    points = {name: rng.choice([70, 80, 90]) for name in names}
    events = [hand(None, **{name: -count for name, count in points.items()})]
    if rng.random() < 0.3:
        events.append({"type": "leave", "player": names[0]})
        del points[names[0]]
    return events, names, points


def counted_by_hand(results):
    places = defaultdict(list)
    for points in results:
        for name, total in points.items():
            places[name.title()].append(sorted(points.values()).index(total) + 1)
    merit = {
        name: (got.count(1), got.count(1) / len(got), -sum(got) / len(got)) for name, got in places.items()
    }
    rows = []
    for name, (wins, rate, average) in merit.items():
        rank = 1 + sum(other > merit[name] for other in merit.values())
        rows.append((name, rank, len(places[name]), wins, round(rate * 100), round(-average, 1)))
    return sorted(rows, key=lambda row: (row[1], row[0]))


def test_the_figures_match_a_separate_count(client, tmp_path, five_hours_west):
    rng, results = random.Random(1), []
    for number in range(1, 61):
        events, names, points = random_game(rng)
        rules, minutes = rng.choice(list(RULES)), rng.choice([-400, -200, -1, 0, 200])
        fate = rng.choice(["finished"] * 4 + ["unfinished", "deleted"])
        events += [END] if fate != "unfinished" else []
        played = (NEW_YEAR + timedelta(minutes=minutes)).isoformat()
        store_record(tmp_path, record(*events, players=names, rules=rules, played=played, id=f"g{number}"))
        if fate == "deleted":
            client.post(f"/games/{number}/delete", client.guard(f"/games/{number}/delete"))
        elif fate == "finished":
            results.append((2025 if minutes < 0 else 2026, RULES[rules], points))
    assert any(list(points.values()).count(min(points.values())) > 1 for *_, points in results)
    for year in ("", 2025, 2026):
        for under in ("", *RULES.values()):
            chosen = [points for when, name, points in results if year in ("", when) and under in ("", name)]
            assert chosen and table_of(client, year=year, under=under) == counted_by_hand(chosen)


def test_a_game_begun_on_paper_and_ended_at_once_counts(client, tmp_path):
    store_record(tmp_path, record(END, start={"Bob": {"contract": 5, "points": 120}}))
    assert table_of(client) == [("Bob", 1, 1, 1, 100, 1), ("Ann", 2, 1, 0, 0, 2), ("Cat", 2, 1, 0, 0, 2)]
    assert "Bob wins" in client.read("/games")
    for path in ("/", "/games", "/games/1", "/games/1/delete", "/standings/player?name=Bob"):
        assert "0 hands" not in client.read(path)


def test_a_game_ended_with_nothing_scored_has_no_winner(table):
    table.post("/games/1/end")
    assert "Ended with nothing scored" in table.read("/games")
    assert "begin with your first finished game" in table.read("/standings")


@pytest.mark.parametrize("screen", ["", "/board", "/summary", "/share", "/share?what=sheet"])
def test_nobody_comes_first_in_a_game_ended_with_nothing_scored(table, screen):
    table.post("/games/1/end")
    page = table.get(f"/games/1{screen}").text
    assert "Ended with nothing scored" in page
    assert [sign for sign in ("i-cup", "🏆", "1st", ' won"', "1. Ann", '"number">1<') if sign in page] == []


@pytest.mark.parametrize(("rules", "held_up"), [("dummy", True), ("liverpool", False)])
def test_nobody_is_held_up_where_all_move_on_together(client, tmp_path, rules, held_up):
    store_record(tmp_path, record(*[hand("Ann", Bob=-70, Cat=5)] * 2, END, rules=rules))
    page = client.read("/standings/player?name=bob")
    assert "70 points a hand" in page
    assert ("Hardest contract: 2 sets of 3" in page) == ("2 extra hands a game" in page) == held_up


def test_a_players_page_has_their_form_and_games_latest_first(client, tmp_path):
    for day in range(1, 23):
        scores = hand("Ann", Bob=5, Cat=10) if day == 22 else hand("Bob", Ann=10, Cat=5)
        keys = {"started": f"2025-03-{day:02}T12:00Z", "note": f"Night {day}."}
        store_record(tmp_path, record(scores, END, rules="dummy" if day % 2 else "liverpool", **keys))
    first, second = (client.read(f"/standings/player?name=Ann&page={number}") for number in (1, 2))
    assert "2nd of 3" in first and "latest first 1st 3rd 3rd 3rd 3rd" in first
    assert re.findall(r"Night (\d+)", first + second) == [str(day) for day in range(22, 0, -1)]
    assert "a hand" not in first
    assert "a hand" in client.read("/standings/player?name=Ann&under=Dummy Rummy")


@pytest.mark.parametrize("query", ["?year=soon", "?year=1999&under=Whist", "/player?name=Zed", "/rename"])
def test_an_odd_address_shows_the_standings(client, tmp_path, query):
    store_record(tmp_path, record(hand("Ann", Bob=5, Cat=5), END))
    response = client.get(f"/standings{query}")
    assert (response.status_code, response.request.path) == (200, "/standings")


def test_names_and_notes_stay_text(client, tmp_path):
    odd = '<b x="1">&/?#'
    store_record(tmp_path, record(END, players=[odd, "Bob"], start={"Bob": {"points": 5}}, note=odd))
    for path in ("/", "/games", "/games/1/note", "/standings", "/standings/player", "/standings/rename"):
        page = client.get(path, query_string={"name": odd})
        assert page.request.path == path and "<b x=" not in page.text and "&lt;b x=" in page.text
