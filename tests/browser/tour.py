"""A tour of every screen, with games that fill them. `test_tour.py` checks each screen that it reaches.

A screen with an address of its own goes in `PAGES`. One that only taps can reach goes in a leg, below.
"""

from tests.helpers import evening, hand, record

FOUR = ("Ann", "Bob", "Cat", "Dee")
NAMES = ("Grandma Rose", "Christopher", "Wilhelmina", "Bartholomew", "Jo", "Margaret", "Alexandra", "Tom")
EIGHT = (
    "Bartholomew Featherstonehaugh-Cholmondle",
    "Łukasz",
    "Grandma Wilhelmina",
    "Zoë",
    "美咲",
    "Αλέξανδρος",
    "ليلى",
    "Jo",
)
NOTED = [
    {"type": "adjust", "player": "Bob", "points": -50, "reason": "exact cut"},
    {**hand("Ann", Bob="K 7 7", Cat=-90, Dee=-120), "type": "correct", "hand": 1, "reason": "misheard"},
    {"type": "redeal", "reason": "A card flipped over in the deal", "clauses": ["4.1"]},
]
SHORT = {"type": "ruling", "reason": "Cat is 2 cards short", "clauses": ["3.2"], "player": "Cat", "off": -2}
OURS = {
    "name": "Liverpool Rummy",
    "based_on": "liverpool",
    "notes": [
        {"title": "Looking through the discards", "text": "Only Grandma may.", "topic": "take-discard"}
    ],
}

PAGES = {
    "home": "/",
    "new": "/new",
    "table": "/games/1",
    "table-over": "/games/2",
    "table-eight": "/games/3?invited",
    "share": "/games/2/share",
    "share-sheet": "/games/3/share?what=sheet",
    "board": "/games/1/board",
    "board-over": "/games/2/board",
    "board-eight": "/games/3/board",
    "summary": "/games/2/summary",
    "summary-eight": "/games/3/summary",
    "sheet-extras": "/games/4/sheet",
    "correct-extras": "/games/4/sheet/1",
    "correct": "/games/1/sheet/1?player=1",
    **{
        name: f"/games/1/{name}" for name in ("menu", "contracts", "sheet", "log", "adjust", "invite", "seat")
    },
    **{name: f"/games/1/{name}" for name in ("players", "end", "delete", "check", "rulings")},
    "note": "/games/2/note",
    "player": "/games/3/players/0",
    "overview": "/games/3/players/0/overview",
    "join": "/games/1/players/join",
    "game-rules": "/games/3/rules",
    "check-contracts": "/check",
    "keypad": "/games/1/check?player=0&edit=1&cards=9 9 JK 4 5 6 7",
    "keypad-suits": "/games/3/check?player=0&edit=1&cards=9H 9S JK 4D 5D",
    "legal": "/games/1/check?player=2&cards=K 9 K JK 10 K J 4",
    "illegal": "/check?contract=2&cards=9 9 5 / K A 2 3",
    "miss": "/check?rules=contract&contract=2&cards=KH KS 4C 5C 7C 9D AS",
    "too-many-cards": "/games/1/check?player=2&cards=K 9 K JK 10 K J 4 3 3 5 5 6 6 7",
    "split": "/check?contract=2&split=1&cards=9 9 9 4 5 6 7",
    "keypad-colours": "/check?rules=ten-phases&contract=8&edit=1&cards=3-red JK",
    "which-colour": "/check?rules=ten-phases&contract=8&cards=3H 4H 5H 9D KD JK 7",
    "layoff-contract": "/check/add?rules=ten-phases",
    "layoff-meld": "/check/add",
    "layoff": "/check/add?meld=JK 5 6 7&cards=4",
    "search": "/rulings?q=is ace high",
    "search-player": "/games/1/rulings?q=what does Bob need",
    "search-exceptions": "/rulings?rules=kalooki&q=how many cards do we deal",
    "search-ruling": "/games/1/rulings?q=Bob has too many cards",
    "search-nothing": "/games/1/rulings?q=who pays for the pizza",
    "table-decides": "/games/1/rulings/table-decides?q=who pays for the pizza",
    "make-rule": "/our-rule?q=who pays for the pizza",
    "make-rule-again": "/games/3/our-rule?q=can I look through the discards&topic=take-discard",
    "search-note": "/games/3/rulings?q=can I look through the discards",
    "answer": "/rulings/contracts",
    "how-to-play": "/rulings/how-to-play",
    "question": "/games/1/rulings/out-of-turn?a=1&a=no&a=2",
    "numbers": "/games/1/rulings/wrong-hand?a=2",
    "ruling": "/games/1/rulings/wrong-hand?a=2&a=0&a=11",
    "ruling-idle": "/games/1/rulings/wrong-draw?a=1&a=down&a=yes",
    "ruling-buys": "/games/3/rulings/wrong-hand?a=0&a=no&a=0&a=11",
    "ruling-saved": "/games/3/rulings/wrong-hand?a=0&a=yes",
    "laws": "/rulings/laws",
    "blank-sheet": "/print/sheet",
    "blank-cards": "/games/1/print/cards",
    "history": "/games",
    "deleted-games": "/games?deleted",
    "standings": "/standings",
    "standings-none": "/standings?year=1999",
    "standings-player": "/standings/player?name=Ann",
    "standings-long-name": f"/standings/player?name={EIGHT[0]}",
    "rename": "/standings/rename?name=Cat",
    "standings-share": "/standings/share",
    "past-result": "/games/9",
    "past-result-add": "/past-result",
    "past-result-correct": "/games/9/result",
    "import": "/import",
    "everything": "/everything",
    "rule-sets": "/rules",
    "rules-form": "/rules/edit?rules=kalooki",
    "pair": "/pair",
    "error": "/games/1/nowhere",
}


def store_games(server):
    """Store the games that the tour visits. `PAGES` knows them by their ids, which count from 1."""
    server.store(record(*evening(6), *NOTED, SHORT, players=FOUR, started="2026-03-14T19:30Z"))
    ending = hand("Ann", Bob=-80, Cat=15, Dee=-95)
    server.store(record(*evening(24), *NOTED, ending, players=FOUR, started="2026-02-28T19:30Z"))
    server.store(record(*evening(4, EIGHT), players=EIGHT, rules=OURS))
    doubled = hand("Ann", Bob="A-red 9", Cat=-95) | {"extras": {"Ann": ["Down and out"], "Cat": ["Penalty"]}}
    server.store(record(doubled, hand("Bob", Ann=12, Cat=31), rules="kalooki"))
    # Finished games, begun on paper, for the standings.
    for number, players in enumerate([FOUR, FOUR[::-1], ("Ann", "Bobby", "Dee"), EIGHT]):
        start = {name: {"points": 120 + 45 * seat} for seat, name in enumerate(players)}
        about = {"started": f"2025-12-2{number}T19:30Z", "note": "" if number else "Christmas at Rose’s"}
        server.store(record({"type": "end"}, players=players, start=start, rules="liverpool", **about))
    result = {"type": "result", "totals": {"Ann": 1215, "Grandma Rose": 980, "Cat": 1040}, "winners": ["Ann"]}
    server.store(record(result, players=list(result["totals"]), played="2024-01-07T12:00Z"))


# Each leg of the tour is a generator: it brings the phone to one screen after another, and yields the name
# of each. Legs run as separate tests, so each starts from the games as they were stored.


def pages_of_a_game(phone):
    for name, path in PAGES.items():
        if path.startswith("/games/"):
            phone.open(path)
            yield name


def pages_outside_a_game(phone):
    for name, path in PAGES.items():
        if not path.startswith("/games/"):
            phone.open(path)
            yield name


def previews_and_refusals(phone):
    phone.open("/standings/rename?name=Bobby")
    for name, new in [("rename-refused", "Ann"), ("rename-preview", "Bob")]:
        phone.page.get_by_label("New name").fill(new)
        phone.go("See what changes")
        yield name
    phone.open("/rules/edit?rules=frustration")
    phone.unfold("Wild cards")
    phone.go("3s, then 4s, and so on")
    phone.unfold_more()
    phone.unfold("Your own rules")
    phone.go("Add a rule")
    phone.type("What it is about", "Peeking")
    phone.go("Save these rules")
    yield "rules-form-refused"
    phone.open("/games/1/sheet/1?player=1")
    phone.cards("A")
    phone.go("See what changes")
    yield "preview"


def spreadsheet_previews(phone):
    phone.open("/import")
    phone.page.get_by_label("Or paste cells").fill("Date,Gran,Bob,Dealer\n3/4/24,640,580,B\n5/6/24,515,690,G")
    phone.go("Import")
    yield "sheet-question"
    with phone.next_screen():
        phone.page.get_by_label("3 April 2024").check()
    yield "sheet-preview"


def scoring_screens(phone):
    phone.open("/games/1")
    phone.begin_scoring("Ann")
    phone.enter("K 7 7 JK")
    yield "count"
    phone.back()
    phone.sees("is not in yet")
    yield "table-unsent"
    phone.go("See the count")
    phone.finish_count(made=False)
    phone.tap("Total", "5", "+", "7", "0")
    yield "total"
    phone.finish_count(made=False)
    phone.tap("Bob")
    yield "doubt"
    phone.go("It is right")
    yield "still-short"
    phone.go("Yes: add 20")
    yield "hand"
    phone.go("Table", "Menu", "Players, seats and dealer", "Say which seat is yours", "Dee")
    yield "table-mine"
    phone.go("Cancel scoring", "Menu", "Players, seats and dealer")
    phone.go("This is Dee’s phone", "None: I score for all")
    phone.open("/games/4")
    phone.begin_scoring("Ann")
    phone.tap("Cards", "red ace", "black ace")
    yield "count-colours"
    phone.tap("More", exact=False)
    phone.page.get_by_label("Bob’s cards, typed or dictated").fill("A-red A-black A")
    yield "typing"
    phone.finish_count(made=True)
    phone.tap("Bob")
    yield "which-colour"
    phone.go("Red")
    phone.go("Down and out", exact=False)
    phone.unfold("Penalty")
    yield "hand-extras"


LEGS = [pages_of_a_game, pages_outside_a_game, previews_and_refusals, spreadsheet_previews, scoring_screens]
