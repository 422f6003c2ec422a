import pytest

from referee import RefereeError
from referee.records.csv_sheet import write_csv
from referee.records.json_record import Record, write_record
from tests.helpers import hand, played, read_record

BLIND = {"name": "Blind", "who": "out", "points": -25, "times": 2}
RULES = {"extras": [BLIND, {"name": "Rummy", "who": "out", "times": 3}, {"name": "=Late", "points": 5}]}
FIRST = hand("Ann", Bob=10, Cat=-70)


def totals(*events):
    game = played(*events, rules=RULES)
    assert read_record(write_record(Record(game)).encode()).game == game
    return [player.total for player in game.players]


def rules(*extras):
    return {"type": "rules", "rules": {"extras": list(extras)}}


def correct(changed, **extras):
    return changed | {"type": "correct", "hand": 1, "extras": extras}


def test_several_stack_and_points_come_after_times():
    assert totals(FIRST | {"extras": {"ann": ["blind", "Rummy"], "Bob": ["=Late"]}}) == [-25, 65, 420]


def test_an_extra_keeps_its_worth_through_new_rules_and_corrections():
    blind, dearer = FIRST | {"extras": {"Ann": ["Blind"]}}, rules(BLIND | {"points": -100, "times": 1})
    assert totals(blind, dearer) == totals(blind, rules()) == [-25, 20, 140]
    assert totals(blind, dearer, blind) == [-125, 30, 210]
    assert totals(blind, rules(), correct(hand("Bob", Ann=5, Cat=-70), Bob=["Blind"])) == [10, -25, 140]
    assert totals(FIRST, dearer, correct(FIRST, Ann=["Blind"])) == [-100, 10, 70]
    assert totals(FIRST, correct(FIRST, Ann=["Blind"]), rules(), correct(FIRST, Ann=["Blind"]))[0] == -25
    assert totals(blind, correct(FIRST)) == [0, 10, 70]


@pytest.mark.parametrize(
    ("extras", "message"),
    [
        ({"Ann": ["Blnid"]}, "no extra called “Blnid”. Did you mean “Blind”"),
        ({"Ann": ["Exact cut"]}, "no extra called"),
        ({"Bob": ["Blind"]}, "for the player who went out, and Bob did not"),
        ({"Ann": ["Blind", "BLIND"]}, "twice"),
        ({"Zed": ["Blind"]}, "no player “Zed”"),
        ({"Ann": "Blind"}, "a list of names"),
        ({"Ann": [5]}, "must be text"),
    ],
)
def test_a_bad_claim_is_refused(extras, message):
    with pytest.raises(RefereeError, match=message):
        played(FIRST | {"extras": extras}, rules=RULES)


def test_a_name_must_be_in_the_rules_of_its_moment():
    with pytest.raises(RefereeError, match=r"Event 2 .*no extra"):
        played(rules(), FIRST | {"extras": {"Ann": ["Blind"]}}, rules(BLIND), rules=RULES)


def test_the_csv_names_extras_as_text():
    game = played(FIRST | {"extras": {"Ann": ["Blind"], "Bob": ["=Late"]}}, rules=RULES)
    ann, bob = write_csv(game).decode().splitlines()[1:3]
    assert ann.endswith(",-25,-25,Blind") and bob.endswith(',25,25,"\'=Late, Count times 2"')
