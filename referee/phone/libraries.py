"""Find the installed libraries that the app needs on a phone, with their source and their licences."""

import re
from importlib.metadata import Distribution, PackageNotFoundError, distribution
from pathlib import PurePath

# These serve a host, a library's own command line, or time zones by name, which no date here has.
_NOT_NEEDED = {"waitress", "ifaddr", "pip", "tabulate", "click-default-group", "colorama", "tzdata"}
_UNUSED_FILES = ("sqlite_utils/cli.py", "werkzeug/debug/")  # a command line and a debugger


def needed(name: str = "rummy-referee") -> dict[str, Distribution]:
    """Every library that this one requires, directly or through another, in order of name."""
    found: dict[str, Distribution] = {}
    for requirement in distribution(name).requires or ():
        # A requirement reads like "flask>=3.1", or with a condition, "pytest; extra == 'test'".
        wanted = re.split(r"[^\w.-]", requirement)[0].lower()
        is_optional = re.search(r"\bextra\b", requirement)
        if wanted in _NOT_NEEDED or is_optional:
            continue
        try:
            found |= {wanted: distribution(wanted), **needed(wanted)}
        except PackageNotFoundError:
            if ";" not in requirement:  # one with a condition may be for another Python or another system
                raise
    return dict(sorted(found.items()))


def sources(library: Distribution) -> dict[str, bytes]:
    """The library's Python files, by path. It must work from these alone: a phone gets no compiled code."""
    found = {}
    for file in library.files or ():
        is_script = file.parts[0] == ".."  # installed beside Python, and not among the packages
        if file.suffix == ".py" and not is_script and not file.as_posix().startswith(_UNUSED_FILES):
            found[file.as_posix()] = file.read_binary()
    return found


def notice(library: Distribution) -> str:
    """The library's name and version, then its licence files, or else the licence that it names."""
    licences = [file.read_text(encoding="utf-8") for file in library.files or () if _is_licence(file)]
    if not licences:
        licences = library.metadata.get_all("License-Expression") or library.metadata.get_all("License") or []
    return "\n\n".join([f"{library.name} {library.version}", *licences]).strip()


def _is_licence(file: PurePath) -> bool:
    is_metadata = file.parts[0].endswith(".dist-info")
    return is_metadata and file.name.upper().startswith(("LICENCE", "LICENSE", "COPYING", "NOTICE"))
