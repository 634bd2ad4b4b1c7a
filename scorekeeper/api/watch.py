"""Following the table from a front end that stays open."""

import threading

from scorekeeper.api.access import Access, Part
from scorekeeper.api.boundary import offered
from scorekeeper.api.nights import night_of
from scorekeeper.club.night import Night
from scorekeeper.errors import Refusal, StorageTrouble
from scorekeeper.session.state import Session
from scorekeeper.storage.catalog import ROSTER_FILE, session_file


@offered
class Watch(Part):
    """Reads the session at the table again only when this or another process has changed its files."""

    def __init__(self, access: Access) -> None:
        super().__init__(access)
        self.is_unreadable = False
        """Whether the last reading failed."""
        self._session: Session | None = None
        self._night: Night | None = None
        self._files = [ROSTER_FILE]
        self._seen: dict[str, object] = {}
        self._reading = threading.Lock()

    @property
    def has_changed(self) -> bool:
        return self._stamps() != self._seen

    def session(self) -> Session | None:
        """The session last played, open or not; None if there is none, or it cannot be read."""
        return self._now()[0]

    def now(self) -> tuple[Session | None, Night | None]:
        """That session; and the club night that was last played, unless another session has been since."""
        return self._now()

    def _now(self) -> tuple[Session | None, Night | None]:
        with self._reading:
            if self.has_changed:
                self._seen, self._session, self._night, self.is_unreadable = self._stamps(), None, None, False
                try:
                    self._session = self._read()
                except (StorageTrouble, OSError):
                    self.is_unreadable = True
                except Refusal:
                    self._files = [ROSTER_FILE]
            return self._session, self._night

    def _stamps(self) -> dict[str, object]:
        return {name: self._access.folder.stamp(name) for name in self._files}

    def _read(self) -> Session:
        store = self._access.store()
        number = store.number_at_table()
        self._files = [ROSTER_FILE, *map(session_file, store.catalog.tables or [number])]
        self._seen = self._stamps() | {ROSTER_FILE: self._seen[ROSTER_FILE]}
        session = store.session(number)
        if session.club and store.catalog.current is None:
            self._night = night_of(store, session)
            earlier = [session_file(each.number) for each in self._night.sessions]
            self._seen = {name: self._access.folder.stamp(name) for name in earlier} | self._seen
            self._files = list(self._seen)
        return session
