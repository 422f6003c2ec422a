"""The cookie secret and the pairing codes, in a file that only its owner can read."""

import json
import re
import secrets
from dataclasses import asdict, astuple, dataclass
from pathlib import Path

from referee.store.database import StoreError
from referee.store.safety import fsync


@dataclass(frozen=True)
class Keys:
    secret: str
    token: str  # for the QR link
    code: str  # for typing


def load_keys(folder: Path) -> Keys:
    """A file that holds anything else is replaced, which unpairs every device."""
    try:
        keys = Keys(**json.loads((folder / "secret").read_text(encoding="ascii")))
        if all(re.fullmatch(r"[\w-]{8,}", value, re.ASCII) for value in astuple(keys)):
            return keys
    except (FileNotFoundError, ValueError, TypeError, RecursionError):
        pass
    except OSError as error:
        raise StoreError(f"Cannot read {folder / 'secret'}: {error.strerror}.") from None
    return new_keys(folder, secrets.token_hex(32))


def new_keys(folder: Path, secret: str) -> Keys:
    keys = Keys(secret, secrets.token_urlsafe(16), f"{secrets.randbelow(10**8):08}")
    try:
        fsync.write_file(folder / "secret", json.dumps(asdict(keys)).encode(), mode=0o600)
    except OSError as error:
        raise StoreError(f"Cannot write {folder / 'secret'}: {error.strerror}.") from None
    return keys
