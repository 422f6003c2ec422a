"""The cookie secret and the pairing codes, in a file that only its owner can read."""

import json
import re
import secrets
from dataclasses import asdict, astuple, dataclass
from pathlib import Path

from referee.store.database import StoreError
from referee.store.safety import fsync

_FILE_NAME = "secret"


@dataclass(frozen=True)
class Keys:
    secret: str  # signs the cookies
    token: str  # pairs a device that opens the QR link
    code: str  # pairs a device on which it is typed


def load_keys(folder: Path) -> Keys:
    """Return the keys kept in a folder. Missing or damaged ones are replaced, which unpairs every device."""
    return _read_keys(folder / _FILE_NAME) or new_keys(folder, secrets.token_hex(32))


def _read_keys(path: Path) -> Keys | None:
    try:
        keys = Keys(**json.loads(path.read_text(encoding="ascii")))
        is_sound = all(re.fullmatch(r"[\w-]{8,}", value, re.ASCII) for value in astuple(keys))
    except (FileNotFoundError, ValueError, TypeError, RecursionError):
        return None
    except OSError as error:
        raise StoreError(f"Cannot read {path}: {error.strerror}.") from None
    return keys if is_sound else None


def new_keys(folder: Path, secret: str) -> Keys:
    """Make and store new pairing codes to go with `secret`. Devices stay paired unless that is new too."""
    path = folder / _FILE_NAME
    keys = Keys(secret, token=secrets.token_urlsafe(16), code=f"{secrets.randbelow(10**8):08}")
    try:
        fsync.write_file(path, json.dumps(asdict(keys)).encode(), mode=0o600)
    except OSError as error:
        raise StoreError(f"Cannot write {path}: {error.strerror}.") from None
    return keys
