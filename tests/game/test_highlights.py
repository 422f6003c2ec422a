"""Highlights, against a count made here with a pencil's arithmetic."""

import random
from collections import Counter

import pytest

from referee.game.reports import highlights as facts
from referee.game.reports.highlights import highlights
from referee.wording import of_highlights
from tests.helpers import hand, played

CONTRACTS = 5
EXTRAS = [{"name": "Double", "who": "out", "times": 2}, {"name": "Fine", "points": 50}]
END = {"type": "end"}


def told(*events, **keys):
    return [one.text for one in of_highlights.best(played(*events, **keys))]


def some_hand(rng, seated):
    out = rng.choice([None, *seated, *seated, seated[0]])
    counts = {name: rng.choice([-1, 1]) * 10 * rng.randint(1, 9) for name in seated if name != out}
    extras = {out: ["Double"]} if out and rng.random() < 0.2 else {rng.choice(seated): ["Fine"]}
    return hand(out, **counts) | ({"extras": extras} if rng.random() < 0.4 else {})


def some_game(rng):
    """The game as entered, its rules, and the events that it should come to once corrected."""
    rules = {
        "contracts": ["S3"] * CONTRACTS,
        "extras": EXTRAS,
        "progress": rng.choice(["individual", "together"]),
        "winner": rng.choice(["first-finisher", "lowest-total", "all-finish"]),
    }
    seated, entered, true, corrections = ["Ann", "Bob", "Cat"], [], [], []
    for number in range(1, rng.randint(4, 20)):
        if played(*entered, rules=rules).over:
            break
        between = []
        if number == 3 and rng.random() < 0.3:
            between, seated = (
                [{"type": "join", "player": "Dee", "contract": 1, "points": 60}],
                [*seated, "Dee"],
            )
        elif number == 4 and rng.random() < 0.2:
            between, seated = [{"type": "leave", "player": "Cat"}], [one for one in seated if one != "Cat"]
        elif rng.random() < 0.1:
            between = [{"type": "adjust", "player": "Bob", "points": -40, "reason": "luck"}]
        right = written = some_hand(rng, seated)
        if number == 2:
            written = hand(None, **dict.fromkeys(seated, -500))
            corrections = [right | {"type": "correct", "hand": 2, "reason": "misheard", "sets_aside": True}]
        entered, true = [*entered, *between, written], [*true, *between, right]
    ending = [] if played(*entered, *corrections, rules=rules).over else [END]
    return played(*entered, *corrections, *ending, rules=rules), rules, true


def pencil(rules, events):
    """A line for each hand up to the finish, and each player's mark at the end. The lowest mark wins."""
    together, winner = rules["progress"] == "together", rules["winner"]
    by_points = winner == "lowest-total" or (together and winner == "all-finish")
    total, made, lines = dict.fromkeys(["Ann", "Bob", "Cat"], 0), Counter(), []

    def marks():
        return {name: (0 if by_points else -made[name], total[name]) for name in total}

    for event in events:
        if event["type"] == "join":
            total["Dee"] = 60
        elif event["type"] == "leave":
            del total["Cat"]
        elif event["type"] == "adjust":
            total["Bob"] -= 40
        else:
            extras, costs, makers, dealt = event.get("extras", {}), {}, set(), marks()
            for name in total:
                result = event["results"].get(name, {"points": 0, "made": True})
                makers |= {name} if result["made"] else set()
                if together or made[name] < CONTRACTS:
                    costs[name] = result["points"] * (2 if ["Double"] in extras.values() else 1)
                    costs[name] += 50 if extras.get(name) == ["Fine"] else 0
                    total[name], made[name] = total[name] + costs[name], made[name] + result["made"]
            lines.append({"out": event["out"], "costs": costs, "makers": makers, "marks": marks()})
            lines[-1]["dealt"] = dealt
        done = [made[name] == CONTRACTS for name in total]
        if len(lines) == CONTRACTS if together else all(done) if winner == "all-finish" else any(done):
            break
    return lines, marks()


def first(marks):
    return {name for name in marks if marks[name] == min(marks.values())}


def counted_apart(rules, events):
    lines, final = pencil(rules, events)
    winners, outs, found = first(final), [line["out"] for line in lines], {}
    everyone = {name for line in lines for name in line["marks"]}

    def note(kind, figures, least):
        holders = {name for name in figures if figures[name] == max(figures.values())}
        if max(figures.values()) >= least and len(holders) <= 2 and len(holders) < len(final):
            found[kind] = (holders, max(figures.values()))

    note(facts.MostOuts, {name: outs.count(name) for name in everyone}, 2)
    ticks = {name: "".join("x" if out == name else " " for out in outs) for name in everyone}
    note(facts.Streak, {name: max(map(len, ticks[name].split(" "))) for name in everyone}, 3)
    hands_made = {name: sum(name in line["makers"] for line in lines) for name in everyone}
    if rules["progress"] == "individual" or rules["winner"] == "first-finisher":  # or else nobody is asked
        note(facts.NeverMissed, hands_made, max(3, len(lines)))
    costs = sorted(
        (cost, at, name) for at, line in enumerate(lines, 1) for name, cost in line["costs"].items()
    )
    if costs[-1][0] > costs[-2][0]:
        found[facts.CostliestHand] = costs[-1]
    measure, least = (0, 2) if rules["winner"] == "first-finisher" else (1, 50)
    gaps = [
        (line["marks"][name][measure] - mark[measure], at)
        for at, line in enumerate(lines[:-1], 1)
        for name in winners & set(line["marks"])
        for rival, mark in line["marks"].items()
        if rival in final
    ]
    if gaps and max(gaps)[0] >= least:
        found[facts.Comeback] = max(gaps)
    behind = [at for at, line in enumerate(lines, 1) if first(line["marks"]) != winners]
    if len(winners) == 1 and len(lines) >= 3 and len(lines) not in behind:
        since = max(behind, default=0)
        if since == 0 or first(lines[since]["dealt"]) != winners:
            found[facts.LedFrom] = (winners, since + 1)
    return found


def figures_in(highlight, game):
    match highlight:
        case facts.MostOuts(players, figure) | facts.Streak(players, figure):
            return {player.name for player in players}, figure
        case facts.NeverMissed(players):
            return {player.name for player in players}, game.hands
        case facts.CostliestHand(player, points, number):
            return points, number, player.name
        case facts.Comeback(_, gap, _, number):
            return gap, number
        case facts.LedFrom(player, number):
            return {player.name}, number


def test_every_highlight_matches_a_separate_count():
    met = Counter()
    for seed in range(200):
        game, rules, events = some_game(random.Random(seed))
        found = {type(one): figures_in(one, game) for one in highlights(game)}
        assert found == counted_apart(rules, events), seed
        met.update([*found, *(["set aside"] if game.hands < len(game.rows) else [])])
    assert len(met) == 7 and min(met.values()) >= 5


def test_a_comeback_is_told_first():
    hands = [
        hand("Bob", Ann=-120, Cat=-10),
        hand("Ann", Bob=-90, Cat=-70),
        hand("Ann", Bob=-60, Cat=-80),
        END,
    ]
    assert told(*hands, rules="liverpool") == [
        "Ann was 120 points behind after hand 1",
        "Ann went out in 2 of 3 hands",
        "Ann took 120 points in hand 1",
    ]


@pytest.mark.parametrize("later_hands", [1, 2])
@pytest.mark.parametrize(
    "between",
    [
        {"type": "leave", "player": "Ann"},
        {"type": "adjust", "player": "Ann", "points": 100, "reason": "peeking"},
        {"type": "adjust", "player": "Bob", "points": -100, "reason": "luck"},
    ],
)
def test_a_lead_that_came_between_hands_is_not_told(between, later_hands):
    others = {"Cat": 10} if between["type"] == "leave" else {"Ann": 5, "Cat": 10}
    hands = [*[hand("Ann", Bob=10, Cat=20)] * 2, between, *[hand("Bob", **others)] * later_hands, END]
    game = played(*hands)
    assert [player.name for player in game.winners] == ["Bob"]
    assert facts.LedFrom not in map(type, highlights(game))


def test_overtaking_someone_who_stayed_is_told_although_the_leader_left():
    hands = [*[hand("Ann", Bob=20, Cat=10)] * 2, {"type": "leave", "player": "Ann"}, hand("Bob", Cat=30), END]
    assert told(*hands)[0] == "Bob went ahead on the last hand"


def test_a_game_begun_on_paper_claims_nothing_of_the_hands_on_paper():
    hands = [*[hand("Ann", Bob=-10, Cat=-10)] * 3, END]
    assert told(*hands)[0] == "Ann led after every hand"
    assert told(*hands, start={"Bob": {"contract": 1, "points": 40}}) == [
        "Ann went out in all 3 hands scored here",
        "Ann went out 3 hands in a row",
    ]


def test_a_game_in_play_or_of_one_hand_has_none():
    one = hand("Ann", Bob=-10, Cat=-20)
    assert told(one, one, one) == told(one, END) == told(END) == []
