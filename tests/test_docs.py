"""The manual's examples run, and it leaves nothing out."""

import doctest
import re
import shlex
from contextlib import suppress

import pytest

import referee
from referee.cli import cli, main
from referee.game.events import TYPES
from referee.laws import book
from referee.laws.facts import Facts
from referee.laws.walk import walk
from referee.phone import pyodide
from referee.rules.files import parse_rules, preset_names
from referee.rules.rule_set import SETTINGS
from tests.helpers import ROOT, text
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
    (tmp_path / "game.json").write_text(blocks("reference", "json")[0])
    for example in "".join(blocks("reference", "console")).split("$ referee ")[1:]:
        command, _, printed = example.partition("\n")
        with suppress(SystemExit):
            main(shlex.split(command))
        assert capsys.readouterr().out == printed


def test_the_example_rules_file():
    assert parse_rules(blocks("house-rules", "toml")[0].encode()).points["JK"] == 25


def test_the_example_ruling():
    (situation,) = check_rulings(blocks("architecture", "toml")[0], beside=book.SITUATIONS).values()
    ruling = walk(situation, ["no"], Facts(referee.load_rules("dummy")))
    assert ruling.steps == ["The dealer: square up the stock."]


def test_typed_examples():
    examples = re.findall(r"^\| `(.+)` \| `(.+)` \|$", PAGES["table"], re.MULTILINE)
    assert examples and [text(referee.parse_cards(typed)) for typed, _ in examples] == [
        read for _, read in examples
    ]


@pytest.mark.parametrize(
    ("page", "names"), [("house-rules", [*SETTINGS, "based_on", *preset_names()]), ("reference", TYPES)]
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
        for target in re.findall(r"\]\(([\w./-]+)\)", page):
            assert (ROOT / ("" if name == "README" else "docs") / target).exists(), target
