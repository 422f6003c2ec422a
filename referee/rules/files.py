"""Rules files: the shipped presets, and a table's own."""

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
from referee.base.file_kinds import Kind, binary_kind, text_kind
from referee.base.limits import MAX_RULES_BYTES
from referee.base.text_files import decode, read_file, refuse_curly_quotes
from referee.rules.keys import tidy_keys
from referee.rules.rule_set import SETTINGS, Rules
from referee.rules.settings import build_rules, settings_of

DEFAULT = "dummy"
_TOO_MUCH = "The rules file is nested too deeply, or holds too long a number."
_PRESETS = Path(__file__).parent / "presets"
_MOST_DOTS = 10  # in one key; no real one has more than two
# TOML's strings and comments. One that is never closed matches too, so that no text is searched twice.
_NOT_KEYS = re.compile(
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
    if isinstance(source, str):
        looks_like_path = re.search(r"[./\\]", source) or os.path.exists(source)  # noqa: PTH110
        if caseless(source) in preset_names() or not looks_like_path:
            return preset(source)
    return parse_rules(read_file(source, MAX_RULES_BYTES))


@cache
def preset_names() -> tuple[str, ...]:
    return tuple(sorted((path.stem for path in _PRESETS.glob("*.toml")), key=lambda n: (n != DEFAULT, n)))


def preset(name: object) -> Rules:
    """A shipped preset. The name is never used as a path."""
    key, names = re.sub("[ _]", "-", caseless(str(name))), preset_names()
    if key not in names:
        raise RefereeError(
            f"There is no preset {quoted(name)}.{did_you_mean(key, names)} The presets are {listing(names)}."
        )
    return _preset(key)


def about(name: str) -> str:
    """The line that tells a preset from the others; nothing for any other name."""
    return str(_preset_file(name)["about"]) if name in preset_names() else ""


@cache
def _preset_file(name: str) -> Mapping[str, object]:
    return tomllib.loads((_PRESETS / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def _preset(name: str) -> Rules:
    settings = {key: value for key, value in _preset_file(name).items() if key != "about"}
    return build_rules(settings, Rules()) if name == DEFAULT else rules_from(settings)


def rules_from(settings: Mapping[str, object]) -> Rules:
    """The rule set that the keys of a rules file describe."""
    tidy = {"name": "", **tidy_keys(dict(settings), [*SETTINGS, "based_on", "about"])}
    tidy.pop("about", None)  # not a setting, but a copy of a preset's file has it
    base = preset(tidy.pop("based_on", DEFAULT))
    return build_rules(tidy, base)


def parse_rules(data: bytes) -> Rules:
    _refuse(binary_kind(data))
    if len(data) > MAX_RULES_BYTES:
        _refuse(text_kind(data[:MAX_RULES_BYTES].decode("utf-8-sig", "ignore")))
        raise RefereeError(f"A rules file can be {MAX_RULES_BYTES // 1024} kB at most.")
    text = decode(data).replace("\xa0", " ")
    if any(part.count(".") > _MOST_DOTS for part in re.split("[,=\n]", _NOT_KEYS.sub("", text))):
        _refuse(text_kind(text))
        raise RefereeError(_TOO_MUCH)  # tomllib's work grows with the square of a dotted key's length
    # TOML knows true and false only in lower case.
    text = re.sub(r"(?im)^([\w \t-]+=[ \t]*)(true|false)\b", lambda m: m[1] + m[2].lower(), text)
    try:
        settings = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        _refuse(text_kind(text))
        line = re.search(r"at line (\d+)", str(error))
        refuse_curly_quotes(text, int(line[1]) if line else text.count("\n") + 1)
        cause = re.sub(r"^(.{80}).+( \(at )", r"\1…\2", str(error))  # it may quote a key of any length
        raise RefereeError(f"The rules file is not valid TOML: {cause}.") from None
    except (RecursionError, ValueError):
        raise RefereeError(_TOO_MUCH) from None
    if not settings:
        raise RefereeError("The rules file has no settings in it.")
    try:
        return rules_from(settings)
    except (RecursionError, ValueError):  # from showing such a value in a message
        raise RefereeError(_TOO_MUCH) from None


def _refuse(kind: Kind | None) -> None:
    if kind in (None, Kind.RULES):
        return
    if kind is Kind.RECORD:
        instead = "Use “Import games” for it, or “referee import”."
    else:
        instead = "Use a TOML file from “Download” under “House rules”, or enter the rules there."
    raise RefereeError(f"This seems to be {kind}, not a rules file. {instead}")


def rules_file(rules: Rules) -> str:
    return tomli_w.dumps(settings_of(rules))
