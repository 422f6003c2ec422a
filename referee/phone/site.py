"""Write the phone edition: a folder of static files, with every path relative.

It holds Pyodide, the app and its libraries as two zips, the worker's scripts, and a few plain pages. sw.js
lists them all with their hashes. A browser notices a new release only by a change in that file.
"""

import hashlib
import json
from pathlib import Path
from string import Template

from referee.base.errors import RefereeError
from referee.phone import addresses, libraries, pyodide
from referee.phone.packing import Files, gzipped, slim_runtime, zipped
from referee.web import assets_folder

MARKER = ".rummy-referee"  # lists the files that were written, which are all that a later build removes
_HERE = Path(__file__).parent
# The site serves the first two by themselves. The rest teach the search, which a phone gets ready taught.
_LEFT_OUT = (
    "phone/worker",
    "phone/pages",
    "questions/search/not_covered.toml",
    "questions/search/rule_questions.toml",
    "questions/search/slips.toml",
)


def write_site(folder: Path, tarball: Path | None, say: pyodide.Progress) -> None:
    """Write the site into a folder that is new, is empty, or holds an earlier build."""
    try:
        if folder.exists() and not (folder / MARKER).is_file() and any(folder.iterdir()):
            raise RefereeError(
                f"{folder} holds other files, so it was left alone. Name a new or empty folder."
            )
        runtime = pyodide.runtime(tarball, say)
        say("Packing the app\n")
        _replace(folder, site_files(runtime))
    except OSError as error:
        raise RefereeError(f"The site cannot be written in {folder}: {error.strerror}.") from None


def site_files(runtime: Files) -> Files:
    """Every file of the site by its path, given those of Pyodide."""
    scripts = _read_folder(_HERE / "worker")
    # A worker's imports are not checked as they load, so their folders are named for what they hold.
    folders = {"runtime": f"pyodide-{pyodide.VERSION}", "worker": f"worker-{_hash(zipped(scripts))[:12]}"}
    pages = {}
    for name, template in _read_folder(_HERE / "pages").items():
        pages[name] = Template(template.decode()).safe_substitute(folders)
    service_worker = Template(pages.pop("sw.js"))

    library_files: dict[str, bytes] = {}
    for library in libraries.needed().values():
        library_files |= libraries.sources(library)
        pages["NOTICES.txt"] += f"\n\n{'-' * 80}\n{libraries.notice(library)}"

    files = {name: text.encode() for name, text in pages.items()}
    files |= _inside(folders["worker"], scripts)
    files |= _inside("static", _read_folder(assets_folder() / "static"))
    large = {
        **_inside(folders["runtime"], slim_runtime(runtime)),
        "libraries.zip": zipped(library_files),
        "referee.zip": zipped(_app_files()),
    }

    packed = {name: gzipped(data) for name, data in large.items()}
    release = _describe_release(files | large, packed, folders["runtime"])
    files |= {f"{name}.gz": data for name, data in packed.items()}
    files["sw.js"] = service_worker.substitute(release=release).encode()
    files[".nojekyll"] = b""  # tells GitHub Pages to serve the files as they are
    return files


def _describe_release(files: Files, packed: Files, runtime_folder: str) -> str:
    """The JSON that lists the files to install, each with its hash when unpacked and its size to download."""
    listed = {
        name: {"hash": _hash(data), "size": len(packed.get(name, data)), "isPacked": name in packed}
        for name, data in sorted(files.items())
    }
    release = {"runtime": runtime_folder, "addresses": addresses.pattern(), "files": listed}
    return json.dumps({"id": _hash(json.dumps(release).encode())[:12], **release})


def _app_files() -> Files:
    """The package as a wheel lays it out, less what a phone does not run."""
    package = _read_folder(_HERE.parent)
    files = {name: package[name] for name in package if not name.startswith(_LEFT_OUT)}
    files |= _inside("templates", _read_folder(assets_folder() / "templates"))
    # The worker serves the static files. The app reads one only to see whether it has changed.
    for name, data in _read_folder(assets_folder() / "static").items():
        files[f"static/{name}"] = _hash(data).encode()
    return _inside("referee", files)


def _read_folder(folder: Path) -> Files:
    """The files at any depth in a folder, by their paths within it, without hidden files and bytecode."""
    files = {}
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder)
        is_hidden = any(part.startswith((".", "__pycache__")) for part in name.parts)
        if path.is_file() and not is_hidden:
            files[name.as_posix()] = path.read_bytes()
    return files


def _inside(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": data for name, data in files.items()}


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _replace(folder: Path, files: Files) -> None:
    """Write the files, and remove those of an earlier build that this one does not have."""
    folder.mkdir(parents=True, exist_ok=True)
    marker = folder / MARKER
    earlier = marker.read_text(encoding="utf-8").splitlines() if marker.exists() else []
    # The marker is written first, so that a build that stops halfway can be run again.
    marker.write_text("\n".join(sorted({*earlier, *files})), encoding="utf-8")
    for name, data in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    for name in earlier:
        if name not in files:
            _remove(folder / name, within=folder)
    marker.write_text("\n".join(sorted(files)), encoding="utf-8")


def _remove(path: Path, within: Path) -> None:
    """Remove a file, and its folder if that leaves it empty. A path that leads outside is left alone."""
    if path.is_file() and within.resolve() in path.resolve().parents:
        path.unlink()
        if not any(path.parent.iterdir()):
            path.parent.rmdir()
