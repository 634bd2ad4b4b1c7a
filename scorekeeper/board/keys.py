"""The secret parts of the board's two addresses. They are kept for twelve hours, for open pages."""

import json
import os
import secrets
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

FILE = "board.json"
_KEPT_SECONDS = 12 * 3600
# Sixteen of these are 80 bits, and can be typed with a TV's remote: none is a capital, or looks like another.
_LETTERS, _LENGTH = "abcdefghijkmnpqrstuvwxyz23456789", 16


class Keys(NamedTuple):
    """Each is drawn by itself, so neither says anything about the other."""

    watching: str
    scoring: str
    port: int = 0


def new_keys() -> Keys:
    watching, scoring = ("".join(secrets.choice(_LETTERS) for _ in range(_LENGTH)) for _ in range(2))
    return Keys(watching, scoring)


def kept_keys(home: Path) -> Keys | None:
    """None if there are none, or they are old or damaged."""
    try:
        keys = Keys(**json.loads((home / FILE).read_bytes()))
        is_recent = time.time() - (home / FILE).stat().st_mtime < _KEPT_SECONDS
        are_whole = all(len(key) == _LENGTH and set(key) <= set(_LETTERS) for key in keys[:2])
        return keys if is_recent and are_whole and keys.port in range(65536) else None
    except (OSError, ValueError, TypeError):
        return None


def keep(home: Path, keys: Keys) -> None:
    """In a file that only its owner can read. Where the folder is missing or read-only, they are just not kept."""
    with suppress(OSError):
        if kept_keys(home) == keys:
            os.utime(home / FILE)
            return
        descriptor, name = tempfile.mkstemp(prefix=FILE, dir=home)
        with open(descriptor, "w") as file:
            json.dump(keys._asdict(), file)
        os.replace(name, home / FILE)
