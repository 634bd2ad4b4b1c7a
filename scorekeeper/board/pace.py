"""A limit on how fast one device may ask for work."""

import threading
import time

_AT_ONCE, _EACH_SECOND = 200, 20
_MOST_DEVICES = 1000


class Pace:
    """A token bucket for each device. Any thread may call it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._allowances: dict[str, tuple[float, float]] = {}
        """Device → how many requests it has left, and as of when."""

    def allows(self, device: str) -> bool:
        with self._lock:
            now = time.monotonic()
            left, then = self._allowances.pop(device, (_AT_ONCE, now))
            left = min(_AT_ONCE, left + (now - then) * _EACH_SECOND)
            self._allowances[device] = left - (left >= 1), now
            if len(self._allowances) > _MOST_DEVICES:
                del self._allowances[next(iter(self._allowances))]
            return left >= 1
