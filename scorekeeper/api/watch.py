"""Following the table from a front end that stays open."""

from contextlib import suppress

from scorekeeper.api.access import Access, Part
from scorekeeper.errors import ScorekeeperError
from scorekeeper.session.state import Session
from scorekeeper.storage.catalog import ROSTER_FILE, session_file


class Watch(Part):
    """Reads the session at the table again only when this or another process has changed its files."""

    def __init__(self, access: Access) -> None:
        super().__init__(access)
        self._session: Session | None = None
        self._seen: object = None

    def session(self) -> Session | None:
        """The session last played, open or not; None if there is none, or it cannot be read."""
        names = [ROSTER_FILE, session_file(self._session.number)] if self._session else [ROSTER_FILE]
        stamps = [self._access.folder.stamp(name) for name in names]
        if stamps != self._seen:
            self._seen, self._session = stamps, None
            with suppress(ScorekeeperError, OSError):
                self._session = self._access.store().current()
        return self._session
