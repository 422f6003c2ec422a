"""Make a write outlast a power cut."""

import os
import secrets
import sqlite3
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any


def connect(path: Path, **options: Any) -> sqlite3.Connection:
    """Removing the journal is the commit, and only `extra` syncs that. macOS needs `fullfsync` too."""
    connection: sqlite3.Connection = sqlite3.connect(path, **options)
    connection.text_factory = lambda data: data.decode(errors="replace")  # tables.py finds the damage
    try:
        connection.executescript("pragma synchronous = extra; pragma fullfsync = on")
    except sqlite3.Error:
        connection.close()
        raise
    except UnicodeDecodeError:  # SQLite's complaint quotes a spoilt byte of the schema
        connection.close()
        error = sqlite3.DatabaseError("malformed database schema")
        error.sqlite_errorcode = sqlite3.SQLITE_CORRUPT
        raise error from None
    return connection


def sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # not every file system has it
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def sync_folder(folder: Path) -> None:
    """A new name is safe only once its folder is synced. Windows cannot open one."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)


def make_folder(folder: Path) -> None:
    missing = [one for one in (folder, *folder.parents) if not one.exists()]
    folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    for one in missing:
        sync_folder(one.parent)


def put_in_place(finished: Path, path: Path) -> None:
    finished.replace(path)
    sync_folder(path.parent)


def write_file(path: Path, contents: bytes, mode: int = 0o666) -> None:
    """Whole, or not at all."""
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
