"""The manual's examples run, and it leaves nothing out."""

import doctest
import re
import shlex
from contextlib import suppress
from datetime import date

import pytest

import referee
from referee.cli import cli, main
from referee.game.events import TYPES
from referee.laws import book
from referee.laws.facts import Facts
from referee.laws.walk import walk
from referee.phone import pyodide
from referee.questions.asking import matches
from referee.records.spreadsheets.reading import Choices, Spreadsheet
from referee.rules.files import parse_rules, preset_names
from referee.rules.rule_set import SETTINGS
from tests.helpers import ROOT, hand, played, text
from tests.laws.checks import check_rulings

PAGES = {
    path.stem: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
}


def blocks(page, language):
    found = re.findall(rf"```{language}\n(.*?)```", PAGES[page], re.DOTALL)
    assert found
    return found


def test_python_examples():
    for block in blocks("reference", "pycon"):
        example = doctest.DocTestParser().get_doctest(block, {}, "reference", None, 0)
        assert doctest.DocTestRunner().run(example).failed == 0


def test_command_examples(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name, block in zip(["game.json", "result.json"], blocks("reference", "json"), strict=True):
        (tmp_path / name).write_text(block)
    for example in "".join(blocks("reference", "console")).split("$ referee ")[1:]:
        command, _, printed = example.partition("\n")
        with suppress(SystemExit):
            main(shlex.split(command))
        assert capsys.readouterr().out == printed


def test_the_example_rules_files():
    points, extras, notes = (parse_rules(block.encode()) for block in blocks("rules-files", "toml"))
    assert (points.points["JK"], extras.extras[0].times, notes.notes[0].topic) == (25, 2, "take-discard")


def test_the_example_contracts():
    section = PAGES["house-rules"].partition("## Contracts")[2].partition("## Extras")[0]
    read = [str(referee.parse_contract(text, suited_runs=True)) for text in re.findall("`(.+?)`", section)]
    assert read == [*["S3 R4"] * 3, *["R4+"] * 3, "R5", "C7", "C7", "F7", "F7"]


def test_the_example_spreadsheet():
    games = Spreadsheet(blocks("past-games", "csv")[0].encode(), Choices()).games(date.today())
    assert (len(games), games[1].result.totals) == (2, (("Rose", 515), ("Ida", 490)))


def test_the_example_questions():
    table = PAGES["questions"].partition("| You can ask about")[2].partition("\n\n")[0]
    game = played(hand("Ann", Bob=5, Cat=5))
    topics = [matches(question, game.rules, game)[0].topic for question in re.findall('"(.+?)"', table)]
    assert topics == [
        *("go-out", "go-out", "this-game", "this-game", "ace", "lay-off", "points"),
        *("contracts", "contracts", "wrong-hand", "out-of-turn"),
    ]


def test_every_button_that_the_manual_names_is_in_the_app():
    sources = [*ROOT.glob("templates/**/*.html"), *ROOT.glob("static/js/*.js"), *ROOT.glob("referee/**/*.py")]
    app = " ".join(" ".join(path.read_text(encoding="utf-8").split()) for path in sources)
    for name in ("table", "questions", "past-games", "house-rules", "rules-files"):
        bold = [" ".join(words.split()) for words in re.findall(r"\*\*([A-Z][^*]+)\*\*", PAGES[name])]
        assert [words for words in bold if words.removesuffix(" Grandma Rose") not in app] == []


def test_the_example_ruling():
    (situation,) = check_rulings(blocks("architecture", "toml")[0], beside=book.SITUATIONS).values()
    ruling = walk(situation, ["no"], Facts(referee.load_rules("dummy")))
    assert ruling.steps == ["The dealer: square up the stock."]


def test_typed_examples():
    examples = re.findall(r"^\| `(.+)` \| `(.+)` \|$", PAGES["questions"], re.MULTILINE)
    assert examples and [text(referee.parse_cards(typed)) for typed, _ in examples] == [
        read for _, read in examples
    ]


@pytest.mark.parametrize(
    ("page", "names"),
    [("rules-files", [*SETTINGS, "based_on"]), ("house-rules", preset_names()), ("reference", TYPES)],
)
def test_every_setting_preset_and_event_has_a_row(page, names):
    assert [name for name in names if f"\n| `{name}` |" not in PAGES[page]] == []


def test_every_command_option_and_export_is_documented():
    options = [option.opts[0] for command in cli.commands.values() for option in command.params]
    names = [*(f"referee {name}" for name in cli.commands), *(name for name in options if "--" in name)]
    assert [name for name in [*names, *referee.__all__] if name not in PAGES["reference"]] == []


def test_the_manual_names_the_pinned_pyodide():
    assert f"npm pack {pyodide.PACKAGE}" in PAGES["phone"]


def test_links_lead_somewhere():
    for name, page in PAGES.items():
        for target, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page):
            path = ROOT / ("" if name == "README" else "docs") / (target or f"{name}.md")
            assert path.exists(), target
            if anchor:
                headings = re.findall("^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
                assert anchor in [re.sub(r"[^\w-]", "", one.lower().replace(" ", "-")) for one in headings]
