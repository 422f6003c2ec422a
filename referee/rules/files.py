"""Load a rule set from a shipped preset or a table's own TOML file, and write one as a file."""

import os
import re
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import tomli_w

from referee.base.cleaning import caseless
from referee.base.english import did_you_mean, listing, quoted
from referee.base.errors import RefereeError
from referee.base.limits import MAX_RULES_BYTES
from referee.base.text_files import decode, read_file, refuse_curly_quotes
from referee.rules.keys import tidy_keys
from referee.rules.rule_set import SETTINGS, Rules
from referee.rules.settings import build_rules, settings_of

DEFAULT = "dummy"
_PRESETS = Path(__file__).parent / "presets"
_FILE_KEYS = (*SETTINGS, "based_on", "about")

_NOT_RULES = (
    "Only a rules file in plain text can be loaded. "
    "Use a TOML file from “Download” under “House rules”, or enter the rules there."
)
_TOO_MUCH = "The rules file is nested too deeply, or holds too long a number."

# Text with such a line near its top was meant as a rules file, so its mistakes are worth naming.
# The line gives a key a value, or is a heading, or begins with the name of a setting.
_LINE_OF_RULES = re.compile(
    rf'^[ \t]*(?:[\w"-]+[ \t]*=|\[\[?[a-z]|(?:{"|".join(_FILE_KEYS)})[ :])', re.IGNORECASE | re.MULTILINE
)
_TOP = 4000  # characters

_BOOLEAN = re.compile(r"^([\w \t-]+=[ \t]*)(true|false)\b", re.IGNORECASE | re.MULTILINE)
_MOST_DOTS = 10  # in one key; no real one has more than two
# A string that is never closed matches too, so that no text is searched twice.
_STRING_OR_COMMENT = re.compile(
    "|".join(
        (
            r'"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{0,5}',
            r"'''(?:[^']|'(?!''))*+'{0,5}",
            r'"(?:[^"\\\n]|\\.)*+"?',
            r"'[^'\n]*'?",
            r"#.*",
        )
    )
)


def load_rules(source: str | os.PathLike[str] = DEFAULT) -> Rules:
    """Load a preset by name, or a TOML file by path."""
    if isinstance(source, str) and _is_meant_as_preset(source):
        return preset(source)
    return parse_rules(read_file(source, MAX_RULES_BYTES))


def _is_meant_as_preset(source: str) -> bool:
    """A word that names no file counts too, so that a misspelt preset is answered with the list of them."""
    if caseless(source) in preset_names():
        return True
    # Unlike Path.exists, this never raises for a name that the system rejects.
    is_path = re.search(r"[./\\]", source) or os.path.exists(source)  # noqa: PTH110
    return not is_path


@cache
def preset_names() -> tuple[str, ...]:
    """The default preset, and then the others in alphabetical order."""
    others = {path.stem for path in _PRESETS.glob("*.toml")} - {DEFAULT}
    return (DEFAULT, *sorted(others))


def preset(name: object) -> Rules:
    """The shipped preset of this name. The name may come from a stranger, so it is never used as a path."""
    key = re.sub("[ _]", "-", caseless(str(name)))
    names = preset_names()
    if key not in names:
        raise RefereeError(
            f"There is no preset {quoted(name)}.{did_you_mean(key, names)} The presets are {listing(names)}."
        )
    return _preset(key)


def preset_summary(name: str) -> str:
    """The line that tells a preset from the others. It is empty for any other name."""
    if name not in preset_names():
        return ""
    return str(_preset_file(name)["about"])


@cache
def _preset_file(name: str) -> Mapping[str, object]:
    return tomllib.loads((_PRESETS / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def _preset(name: str) -> Rules:
    settings = {key: value for key, value in _preset_file(name).items() if key != "about"}
    if name == DEFAULT:  # every other rule set is based on this one
        return build_rules(settings, Rules())
    return rules_from(settings)


def rules_from(settings: Mapping[str, object]) -> Rules:
    """The rule set that the keys of a rules file describe."""
    # The name is not inherited: rules that have none must not pass for the preset that they are based on.
    tidy = {"name": "", **tidy_keys(dict(settings), _FILE_KEYS)}
    tidy.pop("about", None)  # it is not a setting, but a copy of a preset's file has it
    base = preset(tidy.pop("based_on", DEFAULT))
    return build_rules(tidy, base)


def parse_rules(data: bytes) -> Rules:
    """The rule set in the bytes of a rules file."""
    if len(data) > MAX_RULES_BYTES:
        raise RefereeError(f"A rules file can be {MAX_RULES_BYTES // 1024} kB at most.")
    text = decode(data)
    if text is None:
        raise RefereeError(_NOT_RULES)
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    settings = _parse_toml(text)
    if not settings:
        raise RefereeError("The rules file has no settings in it.")
    try:
        return rules_from(settings)
    except (RecursionError, ValueError):  # raised by quoting such a value in a message
        raise RefereeError(_TOO_MUCH) from None


def _parse_toml(text: str) -> dict[str, object]:
    if _has_long_dotted_key(text):
        raise RefereeError(_TOO_MUCH)
    # TOML knows true and false only in lower case.
    text = _BOOLEAN.sub(lambda found: found[1] + found[2].lower(), text)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        if not _LINE_OF_RULES.search(text[:_TOP]):
            raise RefereeError(_NOT_RULES) from None
        refuse_curly_quotes(text, _line_of(error, text))
        # The message may quote a key of any length, so cut all but its start and the place that it names.
        cause = re.sub(r"^(.{80}).+( \(at )", r"\1…\2", str(error))
        raise RefereeError(f"The rules file is not valid TOML: {cause}.") from None
    except (RecursionError, ValueError):
        raise RefereeError(_TOO_MUCH) from None


def _has_long_dotted_key(text: str) -> bool:
    """Such a key must not reach tomllib, whose work grows with the square of its length."""
    bare = _STRING_OR_COMMENT.sub("", text)
    return any(piece.count(".") > _MOST_DOTS for piece in re.split("[,=\n]", bare))


def _line_of(error: tomllib.TOMLDecodeError, text: str) -> int:
    """The line that an error is on. Its message names one, unless the error is at the very end."""
    found = re.search(r"at line (\d+)", str(error))
    if found:
        return int(found[1])
    return text.count("\n") + 1


def rules_file(rules: Rules) -> str:
    """The text of a rules file that gives every setting."""
    return tomli_w.dumps(settings_of(rules))
