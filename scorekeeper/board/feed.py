"""What the board shows now. It is worked out once for each change, however many pages are open."""

import threading
import time
import zlib
from typing import NamedTuple

from scorekeeper.api.spectator import Spectator
from scorekeeper.errors import StorageTrouble
from scorekeeper.spelling import MAX_TEXT
from scorekeeper.talk.context import Context
from scorekeeper.views import board_page, objects

_PROMPT_FIRST_SECONDS = 0.1
_MOST_PAGES = 300


class Showing(NamedTuple):
    """`table` is the table object, or None while the league cannot be read."""

    table: objects.Json | None
    panels: str
    version: str


class Feed:
    """Any thread may call it."""

    def __init__(self, spectator: Spectator) -> None:
        self._spectator = spectator
        self._looking, self._asking = threading.Lock(), threading.Lock()
        self._showing = self._read()
        self._contexts: dict[str, Context] = {}
        """For each page that has asked something, the longest idle first."""

    def showing(self) -> Showing:
        with self._looking:
            if self._spectator.watch.has_changed:
                # Threads take turns, so drawing the page now would hold up the reply at the prompt.
                time.sleep(_PROMPT_FIRST_SECONDS)
                self._showing = self._read()
            return self._showing

    def table(self) -> objects.Json:
        if (table := self.showing().table) is None:
            raise StorageTrouble("read-failed", board_page.UNREADABLE)
        return table

    def answer(self, question: str, page: str = "") -> objects.Json:
        """Questions from one `page` may lean on each other."""
        with self._asking:
            if not (page and question.strip()) or len(question) > MAX_TEXT:
                referee = self._spectator.referee()
                return objects.answer(referee.ask(question), referee.source)
            given, source, context = self._spectator.enquire(question, self._contexts.pop(page, Context()))
            self._contexts[page] = context
            if len(self._contexts) > _MOST_PAGES:
                del self._contexts[next(iter(self._contexts))]
            return objects.answer(given, source)

    def _read(self) -> Showing:
        watch = self._spectator.watch
        session = watch.session()
        table = None if watch.is_unreadable else objects.table_or_none(session)
        panels = board_page.panels(session, watch.is_unreadable)
        return Showing(table, panels, f'"{zlib.crc32(panels.encode()):08x}"')
