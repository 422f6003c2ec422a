"""Write files, folders and SQLite's commits so that they outlast a power cut."""

import os
import secrets
import sqlite3
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any


def connect(path: Path, **options: Any) -> sqlite3.Connection:
    """Open a connection whose commits are on the disk by the time that they return.

    SQLite commits by removing its journal, and only `synchronous = extra` syncs that. macOS needs
    `fullfsync` too.
    """
    connection: sqlite3.Connection = sqlite3.connect(path, **options)
    # Text that is not UTF-8 must not fail a whole query. tables.py finds the row to be damaged.
    connection.text_factory = lambda data: data.decode(errors="replace")
    try:
        connection.executescript("pragma synchronous = extra; pragma fullfsync = on")
    except sqlite3.Error:
        connection.close()
        raise
    except UnicodeDecodeError:  # SQLite's complaint quotes a damaged byte of the schema
        connection.close()
        error = sqlite3.DatabaseError("malformed database schema")
        error.sqlite_errorcode = sqlite3.SQLITE_CORRUPT
        raise error from None
    return connection


def sync(descriptor: int) -> None:
    """Flush an open file or folder to the disk. On macOS, `os.fsync` stops at the drive's cache."""
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # not every file system has it
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def sync_folder(folder: Path) -> None:
    """Flush a folder's list of names to the disk. Until then, a file that is new in it can vanish."""
    with suppress(OSError):  # Windows cannot open a folder
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)


def make_folder(folder: Path) -> None:
    """Make a folder that only its owner can open, with any parents that it lacks."""
    missing = [one for one in (folder, *folder.parents) if not one.exists()]
    folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    for one in missing:
        sync_folder(one.parent)


def put_in_place(finished: Path, path: Path) -> None:
    """Move a file that is already synced to `path`, replacing in one step whatever is there."""
    finished.replace(path)
    sync_folder(path.parent)


def write_file(path: Path, contents: bytes, mode: int = 0o666) -> None:
    """Write a file whole or not at all, by writing it under another name and then moving it."""
    unfinished = path.with_name(f"{path.name}.{secrets.token_hex(4)}")
    try:
        with open(unfinished, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(contents)
            file.flush()
            sync(file.fileno())
        put_in_place(unfinished, path)
    finally:
        with suppress(OSError):
            unfinished.unlink()
