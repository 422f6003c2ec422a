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
PACKAGE = f"pyodide@{VERSION}"
TARBALL = f"pyodide-{VERSION}.tgz"
_MOST_BYTES = 50_000_000
_BY_HAND = f"run “npm pack {PACKAGE}” on another computer, and pass its file as --pyodide {TARBALL}"
# The files that a phone needs, with their names on the site.
_WANTED = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "python_stdlib.zip": "python_stdlib.zip",
    "pyodide-lock.json": "pyodide-lock.json",
}
Progress = Callable[[str], None]  # prints a report of progress, and adds no line end


def runtime(tarball: Path | None, say: Progress) -> dict[str, bytes]:
    """The runtime's files by name, from this tarball, or else from the user's cache or npm."""
    data = read_file(tarball, _MOST_BYTES) if tarball else _from_cache_or_npm(say)
    if not _has_pinned_hash(data):
        raise RefereeError(f"That file is not {TARBALL}: its hash differs. “npm pack {PACKAGE}” gives it.")
    files = {}
    with tarfile.open(fileobj=io.BytesIO(data)) as archive:
        for source, name in _WANTED.items():
            if file := archive.extractfile(f"package/{source}"):
                files[name] = file.read()
    return files


def _has_pinned_hash(data: bytes) -> bool:
    return base64.b64encode(hashlib.sha512(data).digest()).decode() == SHA512


def _from_cache_or_npm(say: Progress) -> bytes:
    """The tarball's bytes. A download is kept in the cache for next time, if it can be."""
    path = platformdirs.user_cache_path("rummy-referee", appauthor=False) / TARBALL
    if path.is_file():
        data = read_file(path, _MOST_BYTES)
        if _has_pinned_hash(data):
            say(f"Using Pyodide {VERSION} from {path.parent}\n")
            return data
    data = _from_npm(say)
    if not _has_pinned_hash(data):
        raise RefereeError(f"npm gave a {TARBALL} with the wrong hash, so it was not used. Try again later.")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    except OSError as error:
        say(f"It cannot be kept in {path.parent}: {error.strerror}.\n")
    return data


def _from_npm(say: Progress) -> bytes:
    npm = shutil.which("npm")
    if not npm:
        raise RefereeError(
            f"The phone edition needs Pyodide, which comes from npm. Install Node.js, or {_BY_HAND}."
        )
    say(f"Downloading Pyodide {VERSION} (6 MB) with npm ")
    with TemporaryDirectory() as folder:
        command = [npm, "pack", PACKAGE, "--silent", "--ignore-scripts"]
        with subprocess.Popen(
            command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        ) as process:
            while _is_still_running(process):
                say(".")
        say("\n")
        if process.returncode or not Path(folder, TARBALL).exists():
            raise RefereeError(f"npm could not download {PACKAGE}. Check the connection, or {_BY_HAND}.")
        return Path(folder, TARBALL).read_bytes()


def _is_still_running(process: subprocess.Popen[bytes]) -> bool:
    """Wait up to half a second for the process to end."""
    try:
        process.wait(timeout=0.5)
    except subprocess.TimeoutExpired:
        return True
    return False
