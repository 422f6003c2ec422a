"""The shipped laws have no slips, and the checks would find each kind that they could have."""

import pytest

from referee.laws.book import SITUATIONS
from referee.laws.terms import Effect
from tests.helpers import ROOT
from tests.laws.checks import Slip, check_laws, check_rulings

HEADING = 'title = "Spilled"\ngroup = "Melds"\n'
YES_NO = 'answers = { yes = ["", "end"], no = ["", "end"] }'


def load(entry):
    return check_rulings(f"[spill]\n{entry}", beside=SITUATIONS)["spill"]


def refusal(check, toml):
    with pytest.raises(Slip) as refused:
        check(toml)
    return str(refused.value)


def test_the_shipped_laws():
    check_laws((ROOT / "referee/laws/laws.toml").read_text(encoding="utf-8"))


def test_the_shipped_rulings():
    assert check_rulings((ROOT / "referee/laws/rulings.toml").read_text(encoding="utf-8")) == SITUATIONS


def test_words_become_types():
    situation = load(HEADING + 'start = { effects = ["not-down"], to = "miscount.start" }')
    assert situation.nodes["start"].effects[0] is Effect.NOT_DOWN


@pytest.mark.parametrize(
    ("node", "why"),
    [
        ('effects = ["redael"]', "unknown effect “redael”. Use redeal, reopen,"),
        (f'fact = "dwon", {YES_NO}', "unknown fact “dwon”"),
        ('ask = "?", count = "held"', "unknown count “held”"),
        ("set = { held = 0 }", "unknown count “held”"),
        ('ask = "?", pick = "dealer"', "unknown pick “dealer”"),
        ('link = "shete"', "unknown link “shete”"),
        ('effect = ["redeal"]', "unknown key “effect”"),
        ('clauses = ["4.9"]', "unknown clause “4.9”"),
        ('to = "nowhere"', "“nowhere” leads to no node"),
        ('to = "nowhere.start"', "“nowhere.start” leads to no node"),
        ('ask = "?", answers.no = ["No", "miscount.tidy"]', "“miscount.tidy” leads to no node"),
        ('ruling = "{Playr} is out"', "unknown placeholder “Playr”"),
        ('steps = ["{player.name}"]', "unknown placeholder “player.name”"),
        (f'ask = "Has {{}} drawn?", {YES_NO}', "unknown placeholder “”"),
        ('ask = "?", answers.no = ["{nxet}", "end"]', "unknown placeholder “nxet”"),
        ('ruling = "{holds:d}"', "must be alone in its braces"),
        ('ruling = "{Player is out"', "do not pair up"),
        (f'fact = "size", {YES_NO}', "the fact “size” never answers “no” or “yes”"),
        (f'fact = "dealt", ask = "?", {YES_NO}', "the fact “dealt” never answers “no” or “yes”"),
        (f'fact = "scored", {YES_NO}', "the fact “scored” never answers “yes”"),
        ('fact = "down", answers.yes = ["", "end"]', "the fact “down” also needs “no”"),
        ('fact = "out", ask = "?", answers.no = ["No", "end"]', "the fact “out” also needs “yes”"),
        ('fact = "out"', "“fact” with “answers”"),
        ('count = "holds"', "“ask” goes with one of"),
        (f'ask = "?", to = "start", {YES_NO}', "“to” is never followed"),
        ('ask = "?", answers.no = "end"', "should be a label and the next node"),
        ('steps = "Play on."', "“Play on.” should be a list"),
    ],
)
def test_a_bad_node_is_refused_by_name(node, why):
    said = refusal(load, f'{HEADING}start.to = "tidy"\ntidy = {{ {node} }}')
    assert said.startswith("Entry spill, node tidy: ") and why in said


@pytest.mark.parametrize(
    ("entry", "why"),
    [
        (HEADING + 'woh = "Who?"\nstart = {}', "unknown key “woh”"),
        (HEADING + 'who = "{Who}?"\nstart = {}', "unknown placeholder “Who”"),
        (HEADING + "begin = {}", "it needs a node called “start”"),
        ('title = "Spilled"\ngroup = "Spills"\nstart = {}', "unknown group “Spills”"),
        ('title = "Spilled"\nstart = {}', "it needs “group”"),
    ],
)
def test_a_bad_entry_is_refused_by_name(entry, why):
    assert refusal(load, entry).startswith(f"Entry spill: {why}")


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ('ntoe = "Hm."', "Law 8: unknown key “ntoe”"),
        ('1.our = "Hm."', "Law 8, clause 1: unknown key “our”"),
        ('1.book = "{player} pays."', "Law 8, clause 1: unknown placeholder “player”"),
    ],
)
def test_a_bad_law_is_refused_by_number(line, why):
    assert refusal(check_laws, f'[8]\ntitle = "Spills"\n{line}').startswith(why)
