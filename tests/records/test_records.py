import csv
import io
import json

import pytest

from referee import RefereeError
from referee.records.csv_sheet import write_csv
from referee.records.json_record import Record, write_record
from tests.helpers import hand, played, read_record, record

GOOD = hand("Ann", Bob=5, Cat=5)


def with_bob(**result):
    return {**GOOD, "results": {**GOOD["results"], "Bob": result}}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (record(GOOD, hand("Ann", Bob=5)), r"Event 2 \(hand\): There is no count for Cat"),
        (record(hand("Anne", Bob=5, Cat=5)), "Event 1.*no player “Anne”. Did you mean “Ann”"),
        (record(hand("Ann", Ann=5, Bob=5, Cat=5)), "Ann went out"),
        (record(with_bob(points=5)), "For “Bob”: “made” is missing"),
        (record(with_bob(made=True)), "either “cards” or “points”"),
        (record(with_bob(made="no", points=5)), "true or false"),
        (record(with_bob(made=True, cards="K 11")), "“11” is not a card"),
        (record(with_bob(made=True, points=5, mising=1)), "Did you mean “missing”"),
        (record(with_bob(made=True, points=1e99)), "whole number"),
        (record(with_bob(made=True, points=float("nan"))), "whole number"),
        (record({**GOOD, "type": "correct", "hand": 1}), "Hand 1 has not been scored"),
        (record({"type": "leave", "player": "Cat"}, GOOD), "Event 2.*Cat was not at the table"),
        (record({"type": "join", "player": "ANN"}), "already a player"),
        (record({"type": "dance"}), "no event type “dance”"),
        (record(*[{"type": "rules", "rules": "dummy"}] * 51), "Event 51.*50 times"),
        (record(7), "Event 1: An event must be an object"),
        (record(*[hand(None, Ann=-5, Bob=-5, Cat=-5)] * 501), "Event 501.*500 hands"),
        (record(players=list("ABCDEFGHI")), "2 to 8 players"),
        (record(players=["A" * 41, "B"]), "40 characters"),
        (record(players=["\ud800", "B"]), "must be text"),
        (record(rules="referee/rules/presets/dummy.toml"), "no preset"),
        *((record(started=time), "started must be a date") for time in ("14/03/2026", "0001-01-01", 7, "")),
        (record(played="1969-12-31T00:00Z"), "played must be a date"),
        (record(format=2), "this version reads format 1"),
        (record(deeler="Bob"), "Did you mean “dealer”"),
        (b'{"format": 1, "format": 1}', "twice"),
        ("{“format”: 1}".encode(), "curly quotes"),
        (record(x=json.loads("[" * 11 + "1" + "]" * 11)), "nested"),
        (b"[" * 100_000, "nested"),
        (b"\0" * 4096, "not a game record"),
        (b'// Sunday\n{\n"format": 1,\n"players": [],\n"events": []}', "cannot have comments, line 1"),
        (b'{"format": 1,\n}', "comma"),
        (b"9" * 5000, "too long a number"),
        (b'{"format": 1,\n"players": ["A", "B"],,', "not valid JSON.*line 2"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_record_is_refused_in_one_line(data, message):
    with pytest.raises(RefereeError, match=message) as refusal:
        read_record(data)
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_records_as_editors_save_them(encoding):
    text = '{"Format": 1,\r\n"players": ["Zoë", "Bob"], "events": [{"TYPE": "Leave", "player": "zoë "}]}'
    assert read_record(text.encode(encoding)).game.named("Zoë").left


def test_csv_keeps_accents_and_never_holds_a_formula():
    names = ["Zoë", "=1+1", '@a,"b"']
    bonus = {"type": "adjust", "player": "=1+1", "points": -50, "reason": "+cut"}
    data = write_csv(played(hand("Zoë", **{"=1+1": "K 7", names[2]: -70}), bonus, players=names))
    assert data.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
    assert [(row["Player"], row["Made"], row["Cards"], row["Points"]) for row in rows[:-3]] == [
        ("Zoë", "yes", "", "0"),
        ("'=1+1", "yes", "K 7", "15"),
        ('\'@a,"b"', "no", "", "70"),
        ("'=1+1", "", "", "-50"),
    ]
    assert [(row["Total"], row["Note"]) for row in rows[-3:]] == [
        ("0", "Place 2"),
        ("-35", "Place 1"),
        ("70", "Place 3"),
    ]


@pytest.mark.parametrize(
    ("rules", "keys", "cut"),
    [
        ("liverpool", {"points": -50, "reason": "exact cut"}, True),
        ("liverpool", {"points": 5, "reason": "exact cut"}, False),
        ("dummy", {"points": -50, "reason": "exact cut"}, False),
        ("liverpool", {"points": -50, "reason": "exact cut", "cut": False}, False),
        ("liverpool", {"points": -25, "cut": True}, True),
    ],
)
def test_what_counts_as_a_cut_survives_an_export(rules, keys, cut):
    game = played({"type": "adjust", "player": "Bob", **keys}, rules=rules)
    assert game.events[0].cut == bool(game.cut) == cut
    assert read_record(write_record(Record(game)).encode()).game == game


@pytest.mark.parametrize("time", ["1970-01-01T00:05Z", "1971-01-01T00:00+05:00", "2999-12-31T23:00-05:00"])
def test_a_time_that_was_read_can_be_read_again(time):
    read = read_record(record(started=time))
    assert read.started.endswith("+00:00") and read_record(write_record(read).encode()) == read


def cells(game, delimiter=","):
    return [*csv.reader(io.StringIO(write_csv(game).decode("utf-8-sig")), delimiter=delimiter)]


@pytest.mark.parametrize(
    ("cards", "cell"), [("5 A", "A 5"), ("2 10 A", "A 2 10"), ("K A", "K A"), ("A", "A")]
)
def test_cards_are_never_a_time(cards, cell):
    assert cells(played(hand("Ann", Bob=cards, Cat=5)))[2][6] == cell


@pytest.mark.parametrize("name", ["May 5", "1/2", "3-4", "5 pm", "5 A", "12:30", "007", "1e5", "50%", "1.5"])
def test_a_name_is_never_a_date_or_another_number(name):
    names = [name, "May", "Mark 2", "Pat 2", "Player 1", "7"]
    assert [row[1] for row in cells(played(players=names))[1:]] == [f"'{name}", *names[1:]]


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("name", ["Al;=1+1;", 'Al;"=1+1";', "Al; @x", "Al,=1+1", "Al\t=1+1", "Al;1/2;"])
def test_a_name_stays_text_whatever_the_separator(name, delimiter):
    rules = {"extras": [{"name": name, "points": 5}]}
    game = played(hand(name, Bob=5) | {"extras": {"Bob": [name]}}, players=[name, "Bob"], rules=rules)
    risky = [
        cell
        for row in cells(game, delimiter)
        for cell in row
        if cell.strip('" ').startswith(("=", "@", "1/"))
    ]
    assert risky == []


@pytest.mark.parametrize(
    "name", ["\u3164", "\u2800 \u2800", "\u0301\u0323", "\uffa0\u200d", "\u034f"], ids=ascii
)
def test_a_name_that_cannot_be_seen_is_refused_unless_it_was_stored(name):
    for keys in ({"players": [name, "Bob"]}, {"events": [{"type": "join", "player": name}]}):
        with pytest.raises(RefereeError, match="can be seen"):
            played(**keys)
    with pytest.raises(RefereeError, match="Extra 1 needs a name"):
        played(rules={"extras": [{"name": name}]})
    assert played(players=[name, "Bob"], played="2026-03-14").named(name)
    assert played(players=[f"{name}é", "🂡"]).named("🂡")


def test_spaces_around_an_id_are_dropped():
    assert read_record(record(id=" abc ")) == read_record(record(id="abc"))


def test_made_may_be_left_out_where_all_move_on_together():
    counts = {"type": "hand", "out": "Ann", "results": {"Bob": {"points": 5}, "Cat": {"cards": "K"}}}
    game = read_record(record(counts, rules="contract")).game
    assert [(player.made, player.total) for player in game.players] == [(1, 0), (0, 5), (0, 10)]
