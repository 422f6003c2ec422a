"""A game goes from one device to another, and back, as one game."""

import csv
import io
import json
from contextlib import ExitStack, closing

import pytest

from referee import RefereeError
from referee.game import events as ev
from referee.game.deciding.actions import EnterCount, SaveHand, UndoLast
from referee.game.draft import Out
from referee.game.log import Delete, SetCaption
from referee.records.everything import read_any
from referee.records.import_policy import Unsettled, keeping
from referee.store import lists, rule_sets
from referee.store.database import Store
from referee.store.exports import export_everything, export_record
from referee.store.games import Games
from referee.store.imports import import_file
from referee.wording.of_imports import outcome
from tests.helpers import hand, house, played, record
from tests.store.helpers import FIXTURES, load_fixture


class Device:
    """A store of its own. Unless told otherwise, it acts on its first game."""

    def __init__(self, store):
        self.games = Games(store)

    def act(self, *actions, id_=1):
        for action in actions:
            self.games.act(id_, action, self.games.load(id_).version)

    def play(self, *totals):
        """Play a hand for each total, in which Ann goes out and everyone else scores it."""
        for total in totals:
            others = self.games.load(1).game.seated[1:]
            counts = [EnterCount(player.id, ev.Result(False, points=total)) for player in others]
            self.act(Out(0), *counts, SaveHand())

    def undo(self):
        self.act(UndoLast())

    def file(self):
        return export_record(self.games.load(1))

    def everything(self, kind="json"):
        return export_everything(self.games, kind)

    def take(self, data, keep=None):
        return import_file(self.games, read_any(data), keeping(keep))

    @property
    def sheets(self):
        """Bob's points in each hand of each game."""
        games = [self.games.load(id_).game for id_ in lists.ids(self.games.store)]
        return [[row.cells[1].points for row in game.rows] for game in games]

    def stored(self):
        with self.games.store.reading() as db:
            return list(db.conn.iterdump())


@pytest.fixture
def device(tmp_path):
    with ExitStack() as stack:
        yield lambda name: Device(stack.enter_context(closing(Store(tmp_path / name))))


@pytest.fixture
def home(device):
    home = device("home")
    home.games.start(played().setup, "token")
    home.play(10, 20)
    return home


@pytest.fixture
def cabin(device, home):
    cabin = device("cabin")
    cabin.take(home.file())
    return cabin


def without_id(data):
    return json.dumps(
        {key: value for key, value in json.loads(data).items() if key not in ("id", "undone")}
    ).encode()


def unchanged_by(device, data):
    """Import a file, and return whether the database is just as it was."""
    before = device.stored()
    device.take(data)
    return device.stored() == before


def asks(device, data):
    """Expect an import to ask what to keep, and return whether the database is just as it was."""
    before = device.stored()
    with pytest.raises(Unsettled):
        device.take(data)
    return device.stored() == before


@pytest.mark.parametrize("as_written", [bytes, without_id])
def test_a_game_played_further_elsewhere_is_brought_up_to_date(home, cabin, as_written):
    cabin.play(30, 35)
    cabin.undo()
    cabin.play(40)
    home.take(as_written(cabin.file()))
    assert home.sheets == [[10, 20, 30, 40]] and unchanged_by(home, as_written(cabin.file()))
    home.play(50)
    cabin.take(as_written(home.file()))
    cabin.undo()
    assert cabin.sheets == [[10, 20, 30, 40]]


def test_newcomers_are_matched_by_name_though_their_ids_differ(home, cabin):
    home.act(ev.Join("Dee"), UndoLast(), ev.Join("Eve"))
    cabin.take(home.file())
    cabin.act(ev.Adjust(cabin.games.load(1).game.named("Eve").id, 5, "late"), ev.Join("Fay"))
    home.take(cabin.file())
    assert [(p.id, p.name, p.total) for p in home.games.load(1).game.players[3:]] == [
        (4, "Eve", 35),
        (5, "Fay", 35),
    ]


@pytest.mark.parametrize("as_written", [bytes, without_id])
def test_an_earlier_state_changes_nothing_so_an_undone_hand_never_returns(home, cabin, as_written):
    earlier = as_written(home.file())
    home.undo()
    assert unchanged_by(home, earlier)
    home.play(25, 30)
    cabin.play(30)
    assert unchanged_by(home, earlier) and unchanged_by(cabin, earlier)


def test_an_undo_made_elsewhere_is_asked_about(home, cabin):
    cabin.undo()
    assert asks(home, cabin.file())
    home.take(cabin.file(), "file")
    assert home.sheets == [[10]] and unchanged_by(home, cabin.file())


def test_playing_on_from_a_hand_that_was_undone_here_is_asked_about(home, cabin, device):
    home.undo()
    cabin.play(30)
    third = device("third")
    third.take(home.file())
    assert asks(home, cabin.file()) and asks(third, cabin.file())


@pytest.mark.parametrize("as_written", [bytes, without_id])
@pytest.mark.parametrize(
    ("keep", "sheets"),
    [("here", [[10, 20, 30]]), ("file", [[10, 20, 40]]), ("both", [[10, 20, 30], [10, 20, 40]])],
)
def test_a_game_that_moved_on_in_both_places_is_the_users_choice(home, cabin, keep, sheets, as_written):
    home.play(30)
    cabin.play(40)
    assert asks(home, as_written(cabin.file()))
    for _ in range(2):
        home.take(as_written(cabin.file()), keep)
        assert home.sheets == sheets


def test_both_versions_travel_on_as_two_games(home, cabin, device):
    home.play(30)
    cabin.play(40)
    home.take(cabin.file(), "both")
    cabin.play(50)
    for _ in range(2):
        cabin.take(home.everything())
        home.take(cabin.everything())
        assert home.sheets == cabin.sheets[::-1] == [[10, 20, 30], [10, 20, 40, 50]]
    new = device("new")
    new.take(home.everything())
    assert new.sheets == home.sheets


def test_a_version_that_is_the_start_of_the_other_is_still_its_own_game(home, cabin, device):
    cabin.undo()
    home.take(cabin.file(), "both")
    new = device("new")
    new.take(home.everything())
    assert new.sheets == [[10, 20], [10]] and unchanged_by(new, home.everything())


def test_a_hand_being_counted_here_is_not_replaced_unasked(home, cabin):
    cabin.play(30)
    home.act(Out(1))
    assert asks(home, cabin.file())
    home.take(cabin.file(), "file")
    assert home.sheets == [[10, 20, 30]] and home.games.load(1).draft is None


def test_rules_of_one_name_do_not_multiply_as_files_go_back_and_forth(home, cabin):
    rule_sets.save(home.games.store, house(name="Sunday", deal=9), bool)
    rule_sets.save(cabin.games.store, house(name="Sunday", deal=11), bool)
    for _ in range(3):
        cabin.take(home.everything())
        home.take(cabin.everything())
    for one in (home, cabin):
        assert list(rule_sets.names(one.games.store).values()) == ["Sunday", "Sunday (2)"]


def test_a_deleted_game_is_said_to_be_brought_back(home):
    file = home.file()
    home.act(Delete())
    assert outcome(home.take(file).fates, []) == "1 game brought back."


def test_two_games_written_down_for_one_day_stay_two(device):
    home = device("home")
    for points in (5, 10):
        home.take(record(hand("Ann", Bob=points, Cat=5), started="2026-03-14"))
    assert home.sheets == [[5], [10]]


def test_released_games_find_each_other(device, tmp_path):
    for name in ("home", "cabin"):
        (tmp_path / name).mkdir()
        load_fixture(tmp_path / name, "version-1.sql")
    home, cabin = device("home"), device("cabin")
    assert unchanged_by(home, (FIXTURES / "format-1.json").read_bytes()) and unchanged_by(
        home, cabin.everything()
    )


def test_everything_merges_once_and_leaves_deleted_games_deleted(home, device):
    home.take(record(hand("Ann", Bob=5, Cat=5)))
    rule_sets.save(home.games.store, house(name="Sunday", deal=9), bool)
    cabin = device("cabin")
    rule_sets.save(cabin.games.store, house(name="sunday", deal=11), bool)
    assert cabin.take(home.everything()).rule_sets == ["Sunday (2)"]
    assert cabin.sheets == [[10, 20], [5]] and unchanged_by(cabin, home.everything())
    cabin.act(Delete())
    home.play(30)
    assert unchanged_by(cabin, home.everything()) and len(json.loads(cabin.everything())["games"]) == 1
    cabin.take(home.file())
    assert cabin.sheets == [[10, 20, 30], [5]]


def test_everything_is_all_or_nothing(home, cabin):
    home.take(record(hand("Ann", Bob=5, Cat=5)))
    home.play(30)
    cabin.play(40)
    file = json.loads(home.everything())
    file["games"].reverse()
    assert asks(cabin, json.dumps(file).encode())
    file["games"][1]["events"][0]["out"] = "Nobody"
    with pytest.raises(RefereeError, match=r"Game 2: Event 1 \(hand\): There is no player"):
        cabin.take(json.dumps(file).encode(), "file")
    assert cabin.sheets == [[10, 20, 40]]


def test_one_sheet_of_all_games(home):
    home.take(record(hand("Ann", Bob=5, Cat=5), started="2026-03-14T12:00Z"))
    rows = list(csv.DictReader(io.StringIO(home.everything("csv").decode("utf-8-sig"))))
    assert [(row["Game"], row["Points"]) for row in rows if row["Player"] == "Bob" and row["Hand"]] == [
        ("1", "10"),
        ("1", "20"),
        ("2", "5"),
    ]
    assert rows[-1]["Date"] == "2026-03-14"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b'{"format": 1, "games": [%s, %s]}' % (record(id="a"), record(id="a")), "2 games with the id"),
        (b'{"format": 2, "games": []}', "reads format 1"),
        (b'{"format": 1, "games": {}}', "must be a list"),
        (b'{"format": 1, "games": [], "rulesets": []}', "Did you mean “rule_sets”"),
        (b'{"format": 1, "games": [], "rule_sets": [{"deal": 0}]}', "Rule set 1: deal"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(data, message):
    with pytest.raises(RefereeError, match=message):
        read_any(data)


def test_a_note_travels_with_its_game_and_fills_a_blank(home, cabin, device):
    cabin.act(SetCaption("Christmas at Rose’s"))
    played_at = home.games.load(1).played
    for one, said in [(home, "1 game brought up to date."), (device("new"), "1 game added.")]:
        assert outcome(one.take(cabin.everything()).fates, []) == said
        assert (one.games.load(1).caption, one.games.load(1).played) == ("Christmas at Rose’s", played_at)
        before = one.stored()
        one.take(cabin.everything())
        assert one.stored() == before


@pytest.mark.parametrize("newer", ["Easter", ""])
def test_an_old_file_never_brings_back_an_old_note(home, newer):
    home.act(SetCaption("Eatser"))
    old = home.file()
    home.act(SetCaption(newer))
    home.take(old, "file")
    assert home.games.load(1).caption == newer


def test_of_two_notes_the_one_here_stays_unless_the_file_is_chosen(home, cabin):
    home.act(SetCaption("Ours"))
    cabin.act(SetCaption("Theirs"))
    assert home.take(cabin.file()).captions_not_taken == {1: "Theirs"}
    assert home.games.load(1).caption == "Ours"
    home.take(cabin.file(), "file")
    assert home.games.load(1).caption == "Theirs"


@pytest.mark.parametrize(
    ("keys", "note"),
    [
        ({"note": " Two\nlines "}, "Two lines"),
        ({"note": "x" * 500}, "x" * 79 + "…"),
        ({"note": ["a list"]}, ""),
        ({"note": "\ud800"}, ""),
        ({"notes": "another key"}, ""),
    ],
)
def test_no_record_is_refused_for_its_note(keys, note):
    assert read_any(record(**keys)).caption == note
