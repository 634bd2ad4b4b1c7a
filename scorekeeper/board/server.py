"""Serving the board from a thread of this process."""

import errno
import logging
import os
import secrets
import socket
import threading
from typing import Any

from waitress import wasyncore
from waitress.server import create_server

from scorekeeper.api.access import FileName
from scorekeeper.api.spectator import Spectator
from scorekeeper.board.feed import Feed
from scorekeeper.board.routes import application
from scorekeeper.errors import Refusal

LOOPBACK, EVERY_ADDRESS = "127.0.0.1", "0.0.0.0"
# Sixteen of these are 80 bits, and can be typed with a TV's remote: none is a capital, or looks like another.
_KEY_LETTERS, _KEY_LENGTH = "abcdefghijkmnpqrstuvwxyz23456789", 16
_LIMITS: dict[str, Any] = {
    "max_request_header_size": 32 * 1024,
    "max_request_body_size": 4 * 1024,
    "connection_limit": 200,
    "channel_timeout": 10,
    "cleanup_interval": 5,
    "threads": 8,
}


def _listening(address: str, port: int) -> socket.socket:
    try:
        return socket.create_server((address, port))
    except OSError as error:
        is_taken = error.errno == errno.EADDRINUSE
        cause = "is in use by another program" if is_taken else f"cannot be used ({os.strerror(error.errno or 0)})"
        remedy = "Choose another, or leave off --port to take any free one."
        raise Refusal("bad-port", f"Port {port} {cause}. {remedy}") from None


class Board:
    """It serves from when it is made until `stop`. Port 0 is any free one."""

    def __init__(self, home: FileName, port: int = 0, is_shared: bool = False, key: str | None = None) -> None:
        self.is_shared = is_shared
        self.key = key or "".join(secrets.choice(_KEY_LETTERS) for _ in range(_KEY_LENGTH))
        app = application(Feed(Spectator(home)), self.key)
        listening = _listening(EVERY_ADDRESS if is_shared else LOOPBACK, port)
        self.port: int = listening.getsockname()[1]
        # Its notices, such as that requests are queueing, would be written over the prompt.
        logging.getLogger("waitress").addHandler(logging.NullHandler())
        self._connections: dict[int, Any] = {}
        self._server: Any = create_server(app, self._connections, sockets=[listening], ident=None, **_LIMITS)
        self._thread = threading.Thread(target=self._server.run, name="board", daemon=True)
        self._thread.start()

    def url(self, address: str = LOOPBACK) -> str:
        return f"http://{address}:{self.port}/{self.key}/"

    def stop(self) -> None:
        """The port is free again when this returns."""
        self._server.task_dispatcher.shutdown(timeout=1)
        # Only the server's own thread may close what it is listening to. With nothing left, it ends.
        self._server.trigger.pull_trigger(lambda: wasyncore.close_all(self._connections))
        self._thread.join(timeout=2)
