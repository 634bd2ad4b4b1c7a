"""`POST tell`: a line from the scorer's page."""

import threading
from typing import NamedTuple

from flask import Request

from scorekeeper.api.access import FileName
from scorekeeper.api.scorer import Scorer
from scorekeeper.board.feed import Contexts, Feed
from scorekeeper.errors import Refusal
from scorekeeper.talk.reading import read_line
from scorekeeper.talk.scene import Scene
from scorekeeper.views.objects import Json


class Unfit(Refusal):
    """A request that is turned away unread, with this HTTP status."""

    def __init__(self, status: int, code: str, message: str) -> None:
        super().__init__(code, message)
        self.status = status


class Told(NamedTuple):
    line: str
    version: str
    speaker: str | None
    table: int | None
    page: str


def told_in(request: Request) -> Told:
    """Another site's page can send a form to any address, but not JSON, and not under our own origin."""
    origin, site = request.headers.get("Origin"), request.headers.get("Sec-Fetch-Site")
    if origin not in (None, request.host_url.rstrip("/")) or site not in (None, "same-origin"):
        raise Unfit(403, "forbidden", "Only the scorer's own page may record.")
    if request.mimetype != "application/json":
        raise Unfit(415, "usage", "Send the line as application/json.")
    version = request.headers.get("If-Match", "").strip()
    if version in ("", "*"):
        raise Unfit(428, "needs-version", "Send If-Match, with the ETag of table.json.")
    try:
        body = request.get_json(silent=True)
    except RecursionError:
        body = None
    given = {"speaker": None, "page": None, "table": request.args.get("table", type=int)}
    match given | body if isinstance(body, dict) else None:
        case {"line": str(line), "speaker": str() | None as speaker, "page": str() | None as page, "table": table}:
            if table is None or type(table) is int:
                return Told(line, version.strip('"'), speaker, table, (page or "")[:40])
    raise Unfit(400, "usage", 'Send {"line": TEXT}, with "speaker": NAME and "table": NUMBER if they are needed.')


class Teller:
    """Any thread may call it. Lines are taken one at a time."""

    def __init__(self, home: FileName, feed: Feed) -> None:
        self._scorer, self._feed = Scorer(home), feed
        self._telling, self._contexts = threading.Lock(), Contexts()
        # Loading the grammar and the templates now spares the first tap the wait.
        read_line("i thikn smoeone won", Scene(None))
        feed.pad(None, at_once=True)

    def tell(self, told: Told) -> tuple[Json, str]:
        """The reply, and the table's version after it. A page also gets its buttons, drawn afresh."""
        whose = f"{told.page} {told.table} {'' if told.page else told.speaker}"
        with self._telling:
            context = self._contexts.take(whose)
            try:
                reply, context = self._scorer.tell(told.line, told.version, context, told.speaker, told.table)
            finally:
                self._contexts.keep(whose, context)
            data: Json = {"outcome": reply.outcome, "commands": reply.commands, "text": reply.text}
            if told.page:
                data["pad"], data["pad_version"] = self._feed.pad(told.table, at_once=True)
            return data, self._feed.version(told.table)
