"""One writer at a time. The system drops the lock when its holder dies, so a killed process blocks nobody."""

import errno
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from scorekeeper.errors import StorageTrouble

PATIENCE_SECONDS = 5.0

if sys.platform == "win32":
    import msvcrt

    def _open(home: Path) -> int:
        # Windows cannot lock a folder, but neither will it delete a file that is open.
        return os.open(home / "lock", os.O_RDWR | os.O_CREAT)

    def _take(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    def _open(home: Path) -> int:
        # The folder itself: a lock file could be deleted while it is held.
        return os.open(home, os.O_RDONLY)

    def _take(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


class Lock:
    """May be taken again by its holder. Waiting goes on for as long as holders show signs of life."""

    def __init__(self, home: Path) -> None:
        self.home = home
        self.is_held = False

    @contextmanager
    def held(self) -> Iterator[None]:
        if self.is_held:
            yield
            return
        descriptor = _open(self.home)
        try:
            self._wait(descriptor)
            self.is_held = True
            self.show_life()
            yield
        finally:
            self.is_held = False
            os.close(descriptor)

    def show_life(self) -> None:
        if self.is_held:
            with suppress(OSError):
                os.utime(self.home)

    def _wait(self, descriptor: int) -> None:
        last_sign, deadline = None, 0.0
        while True:
            try:
                return _take(descriptor)
            except OSError as error:
                if error.errno not in (errno.EAGAIN, errno.EACCES, errno.EDEADLK):
                    raise
            if (sign := self.home.stat().st_mtime_ns) != last_sign:
                last_sign, deadline = sign, time.monotonic() + PATIENCE_SECONDS
            if time.monotonic() > deadline:
                raise StorageTrouble(
                    "locked",
                    f"Another scorekeeper has held the lock on {self.home} for {PATIENCE_SECONDS:.0f} seconds "
                    "without doing anything. Close it, and try again.",
                )
            time.sleep(0.01)
