"""Get Pyodide, the build of Python for browsers. Its makers publish it on npm."""

import base64
import hashlib
import io
import shutil
import subprocess
import tarfile
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import platformdirs

from referee.base.errors import RefereeError
from referee.base.text_files import read_file

# Snapshots use a private interface, so try the phone edition before changing these.
VERSION = "314.0.8"
SHA512 = "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
PACKAGE, TARBALL = f"pyodide@{VERSION}", f"pyodide-{VERSION}.tgz"
_MOST_BYTES = 50_000_000
_BY_HAND = f"run “npm pack {PACKAGE}” on another computer, and pass its file as --pyodide {TARBALL}"
# Some hosts do not know that .mjs is JavaScript.
_WANTED = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    **{name: name for name in ("pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")},
}
Progress = Callable[[str], None]


def runtime(tarball: Path | None, say: Progress) -> dict[str, bytes]:
    """The runtime's files by name, from this tarball, or else from the user's cache or npm."""
    data = read_file(tarball, _MOST_BYTES) if tarball else _cached(say)
    if not _is_pinned(data):
        raise RefereeError(f"That file is not {TARBALL}: its hash differs. “npm pack {PACKAGE}” gives it.")
    with tarfile.open(fileobj=io.BytesIO(data)) as archive:
        found = {name: archive.extractfile(f"package/{source}") for source, name in _WANTED.items()}
        return {name: file.read() for name, file in found.items() if file}


def _is_pinned(data: bytes) -> bool:
    return base64.b64encode(hashlib.sha512(data).digest()).decode() == SHA512


def _cached(say: Progress) -> bytes:
    path = platformdirs.user_cache_path("rummy-referee", appauthor=False) / TARBALL
    if path.is_file() and _is_pinned(data := read_file(path, _MOST_BYTES)):
        say(f"Using Pyodide {VERSION} from {path.parent}\n")
        return data
    if not _is_pinned(data := _from_npm(say)):
        raise RefereeError(f"npm gave a {TARBALL} with the wrong hash, so it was not used. Try again later.")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    except OSError as error:
        say(f"It cannot be kept in {path.parent}: {error.strerror}.\n")
    return data


def _from_npm(say: Progress) -> bytes:
    if not (npm := shutil.which("npm")):
        raise RefereeError(
            f"The phone edition needs Pyodide, which comes from npm. Install Node.js, or {_BY_HAND}."
        )
    say(f"Downloading Pyodide {VERSION} (6 MB) with npm ")
    with TemporaryDirectory() as folder:
        command = [npm, "pack", PACKAGE, "--silent", "--ignore-scripts"]
        with subprocess.Popen(
            command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        ) as process:
            while _still_running(process):
                say(".")
        say("\n")
        if process.returncode or not Path(folder, TARBALL).exists():
            raise RefereeError(f"npm could not download {PACKAGE}. Check the connection, or {_BY_HAND}.")
        return Path(folder, TARBALL).read_bytes()


def _still_running(process: subprocess.Popen[bytes]) -> bool:
    try:
        process.wait(timeout=0.5)
    except subprocess.TimeoutExpired:
        return True
    return False
