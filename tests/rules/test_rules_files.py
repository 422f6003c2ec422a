from typing import get_args, get_type_hints

import pytest

from referee import RefereeError, load_rules, parse_contract
from referee.rules.files import parse_rules, preset_names, rules_file, rules_from
from referee.rules.kinds import Choice
from referee.rules.rule_set import SETTINGS, Rules
from referee.rules.settings import settings_of, stored_rules
from tests.helpers import house
from tests.largest import fullest_rules

SUNDAY = 'name = "Zoë’s rules"\nbased_on = "dummy"\nsuited_runs = true\n\n[points]\n2 = 20\njoker = 25\n'

# Beginnings of a dotted key that could pass for a comment or for the inside of a string.
DISGUISES = ['"#"', "'#'", '"="', r'"\"#"', "# '''\na", 'x = {y = """\n#"""", a', "x = {y = '\\', a"]


def test_a_file_changes_only_the_keys_it_names(tmp_path):
    (tmp_path / "sunday.toml").write_text(SUNDAY, encoding="utf-8")
    rules = load_rules(tmp_path / "sunday.toml")
    assert rules == load_rules(str(tmp_path / "sunday.toml"))
    assert (rules.name, rules.suited_runs, rules.deal) == ("Zoë’s rules", True, 13)
    assert [rules.points[rank] for rank in ("2", "JK", "A")] == [20, 25, 15]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_files_as_editors_save_them(encoding, line_end):
    assert parse_rules(SUNDAY.replace("\n", line_end).encode(encoding)) == parse_rules(SUNDAY.encode())


def test_letter_case_is_forgiven():
    shouted = b'BASED_ON = "Shanghai"\nAce = "HIGH"\nSuited-Runs = False\n[POINTS]\nJoker = 9\nk = 1'
    assert parse_rules(shouted) == house(
        based_on="shanghai", ace="high", suited_runs=False, points={"joker": 9, "K": 1}
    )


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ("name = “Sunday”", "Line 1 has curly quotes"),
        ("{\\rtf1\\ansi", "Only a rules file in plain text"),
        ("suited_run = true", "“suited_run”. Did you mean “suited_runs”"),
        ('ace = "hihg"', "“hihg”. Did you mean “high”"),
        ('based_on = "../presets/dummy"', "no preset"),
        ("[points]\njokr = 5", "Did you mean “joker”"),
        ("[points]\nK = 5\ndeal = 9", "deal is under"),
        ('contracts = ["S3", "R15"]', "Contract 2: A run of 15 is impossible"),
        ('contracts = ["R14"]\nace = "low"', "the longest run has 13"),
        ('contracts = ["S12"]\ndecks = 1\nwild = []', "impossible"),
        ("min_naturals = 4\nlonger_melds = false", "needs 4 natural"),
        ('contracts = ["S3 S3 S3 S3 S3 S3 S3"]', "6 melds at most"),
        (f"contracts = {['S3'] * 51}", "1 to 50 contracts"),
        ("deal = 60", "too large for a pack of 108"),
        ("deal = true", "deal must be a whole number"),
        ("deal = [10, 11]", "only when progress"),
        ('deal = [10, 11]\nprogress = "together"', "2 values, but there are 12"),
        ("all_at_once = [13]", "the last is 12"),
        ("[points]\nAS = 15", "joker. A rule can name a rank, or one colour of it, such as “black A”.$"),
        ("[points]\nxyz = 15", "or joker.$"),
        ('wild = ["red joker"]', "All jokers count alike"),
        ("zzz = 1", "no setting “zzz”.$"),
        ('[points]\n"red A" = 1\n"A-red" = 2', "one card two values"),
        ('contracts = [{ text = " " }]', "Contract 1: Its text is blank"),
        ('contract = ["S3"]', "The list of contracts is “contracts”"),
        ("[contract.13]\nace = 'low'", "contract 13, but the last is 12"),
        ("[contract.2]\ndeal = 9", r"\[contract.2\] has no key “deal”"),
        ("[contract.2]\nwild = []", "only when everyone moves on together"),
        ('contracts = ["R13"]\n[contract.1]\nwild_limit = "none"', "allow no run of 13"),
        ('contracts = ["R12"]\nwild = ["5", "6"]\nadjacent_wilds = false', "allow no run of 12"),
        ('contracts = ["5 runs"]\nsuited_runs = true\nsame_suit_runs = false', "a suit of their own"),
        ('contracts = ["F40"]\ndecks = 2', "allow no 40 cards of one suit"),
        ('[extras]\nname = "Blind"', "double brackets"),
        ("[[extras]]\npoints = 5", "Extra 1 needs a name"),
        ('[[extras]]\nname = "Blind"\ntimes = 2', "who must be “out”"),
        ('[[extras]]\nname = "Blind"\n[[extras]]\nname = "blind"', "2 extras called “blind”"),
        ('cut_bonus = -50\n[[extras]]\nname = "exact cut"', "The cut bonus is already"),
        ('[[extras]]\nname = "Blind"\ndeal = 9', "other settings go above it"),
        ('[[extras]]\nname = "Blind"\n' * 13, "12 extras at most"),
        ('[[notes]]\ntitle = "Aces"', "Note 1 needs some text"),
        (f'[[notes]]\ntitle = "Aces"\ntext = "{"x" * 401}"', "400 characters at most"),
        ('[[notes]]\ntitle = "Aces"\ntext = "High"\ntopic = "aces"', "Did you mean “ace”"),
        ("deal = " + "[" * 5000, "nested too deeply"),
        ("deal = 0x" + "f" * 5000, "so large a number"),
        ("ace = 0x" + "f" * 5000, "too long a number"),
        ("a." * 30_000 + "a = 1", "nested too deeply"),
        *((start + ".a" * 30_000 + " = 1", "nested too deeply") for start in DISGUISES),
        ("[" + "a." * 30_000 + "a]", "nested too deeply"),
        (f"[{'a' * 5000}]\n" * 2, r"Cannot declare .{1,80}… \(at line 2"),
        ("#" * 270_000, "256 kB"),
        ("# deal = 9", "no settings"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_file_is_refused_in_one_line(toml, message):
    with pytest.raises(RefereeError, match=message) as refusal:
        parse_rules(toml.encode())
    assert "\n" not in str(refusal.value)


def test_unknown_presets_and_missing_files_are_named():
    with pytest.raises(RefereeError, match="Did you mean “liverpool”"):
        load_rules("liverpol")
    with pytest.raises(RefereeError, match=r"Cannot read “gone\.toml”"):
        load_rules("gone.toml")


@pytest.mark.parametrize("name", preset_names())
def test_a_downloaded_rule_set_loads_the_same(name):
    assert parse_rules(rules_file(load_rules(name)).encode()) == load_rules(name)


def test_a_familys_additions_survive_a_file_and_the_store():
    rules = house(
        based_on="shanghai",
        contracts=["C7", {"text": "Three pairs, or JK"}, "F5+"],
        buys=1,
        wild=["black twos", "red 3", "black 3", "joker"],
        points={"red A": 1},
        contract={"3": {"wild": ["red K"], "ace": "low"}},
        extras=[{"name": 'Say "blind"', "who": "out", "times": 2}],
        notes=[
            {"title": "Tea", "text": "Loser <b>makes</b> it"},
            {"title": "A", "text": "B", "topic": "ace"},
        ],
    )
    assert rules.wild == {"black 2", "3", "JK"}
    assert parse_rules(rules_file(rules).encode()) == rules == stored_rules(settings_of(rules))


def test_settings_for_one_contract_follow_its_number():
    rules = load_rules("carioca")
    ninth, tenth = (rules.for_contract(contract) for contract in rules.contracts[8:])
    assert [(one.suited_runs, one.wild_limit) for one in (ninth, tenth)] == [(False, "one"), (True, "none")]
    assert rules.for_contract(parse_contract("R13")) == rules
    assert house(based_on="carioca", contracts=["S3"] * 10).contract == {}
    assert house(based_on="carioca", deal=13).contract == rules.contract


def test_the_pack_for_each_table():
    assert [house().pack(players).size for players in range(2, 9)] == [108, 108, 108, 162, 162, 216, 216]
    assert str(house(decks=3, jokers=1).pack(8)) == "3 decks and 1 joker"


@pytest.mark.parametrize("name", preset_names())
def test_stored_rules_load_the_same(name):
    rules, loaded = load_rules(name), stored_rules(settings_of(load_rules(name)))
    assert loaded == rules and [one.number for one in loaded.contracts] == [
        *range(1, len(rules.contracts) + 1)
    ]


def test_each_choice_has_a_label_for_every_value_of_its_type():
    hints = get_type_hints(Rules)
    labelled = {key: tuple(kind.labels) for key, (_, _, kind) in SETTINGS.items() if isinstance(kind, Choice)}
    assert labelled and labelled == {key: get_args(hints[key]) for key in labelled}


@pytest.mark.parametrize("letter", [chr(0x20000), ".", '"', "\\", "#", "'"])
def test_the_fullest_rules_file_loads_again(letter):
    rules = rules_from(fullest_rules(lambda length: letter * length))
    assert parse_rules(rules_file(rules).encode()) == rules


@pytest.mark.parametrize(
    ("line", "piece"),
    [
        ('ace = ["high"]', '["high"]'),
        ("deal = {a = 1}", '{"a": 1}'),
        ("deal = true", "true"),
        ('contracts = [["S3", "R4"]]', '["S3", "R4"]'),
    ],
)
def test_a_value_of_the_wrong_shape_is_not_quoted_as_python(line, piece):
    with pytest.raises(RefereeError) as refusal:
        parse_rules(line.encode())
    assert f"“{piece}”" in str(refusal.value)
