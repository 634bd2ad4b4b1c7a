"""What every use case works with: the league's folder, the clock, and whoever is listening."""

import datetime
import os
import time
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import TypeVar

from scorekeeper.session.state import Session
from scorekeeper.session.table_checks import checked_date
from scorekeeper.storage.change import Change, changing
from scorekeeper.storage.store import Store, default_home
from scorekeeper.storage.twins import Folder

Item = TypeVar("Item")
FileName = str | os.PathLike[str]


class Listener:
    """Hears what happens on the way to a result. This one keeps the warnings, and can be asked nothing."""

    def __init__(self) -> None:
        self.warnings: list[str] = []
        self.saves = 0
        """How many changes have been committed."""

    def saved(self) -> None:
        """Called at the moment from which a change stands, whatever goes wrong next."""
        self.saves += 1

    def warn(self, message: str) -> None:
        if message not in self.warnings:
            self.warnings.append(message)

    @property
    def can_ask(self) -> bool:
        return False

    def ask(self, question: str, default: bool) -> bool:
        """A yes or a no. It is never called under the lock."""
        return default

    def tracked(self, items: Iterable[Item], doing: str, total: int | None = None) -> Iterator[Item]:
        """The items of a long job, so that its progress can be shown."""
        return iter(items)


class Access:
    """The way to one league's data."""

    def __init__(self, home: FileName | None, listener: Listener, mends: bool = True) -> None:
        home = home or os.environ.get("SCOREKEEPER_HOME")
        self.listener = listener
        self.folder = Folder(path_of(home).absolute() if home else default_home(), listener.warn, mends)
        self._joint: Change | None = None

    def store(self) -> Store:
        """The league as it is now."""
        return self._joint or Store(self.folder)

    @contextmanager
    def together(self) -> Iterator[None]:
        with self.changing() as change:
            change.is_one_step, self._joint = True, change
            try:
                yield
            finally:
                self._joint = None

    def changing(self, needs_session: bool = True) -> AbstractContextManager[Change]:
        if self._joint:
            return nullcontext(self._joint)
        if needs_session and not self.folder.home.exists():
            # Refused here, a mistyped --home leaves no folder behind.
            self.store().at_table()
        return changing(self.folder, self.listener.saved)

    def sessions(self, store: Store) -> Iterator[Session]:
        """Every session that can be read, one at a time."""
        numbers = list(store.catalog.numbers())
        return store.sessions(self.listener.tracked(numbers, "Reading sessions", len(numbers)))


class Part:
    """Some of the keeper's use cases."""

    def __init__(self, access: Access) -> None:
        self._access = access

    def _warn(self, message: str | None) -> None:
        if message:
            self._access.listener.warn(message)


def date_of(text: str | datetime.date) -> str:
    """A date as it is stored, by this machine's calendar."""
    return checked_date(str(text), datetime.date.fromtimestamp(time.time()))


def path_of(name: FileName) -> Path:
    """The path that someone means by a file's name."""
    name = os.fspath(name)
    try:
        os.fsencode(name)
    except UnicodeEncodeError:
        # Back to the bytes that were typed, for a locale that cannot spell them.
        name = os.fsdecode(name.encode())
    return Path(os.path.expanduser(name))


def words(given: str | int | Iterable[str | int]) -> list[str]:
    """One name or number, or several, as they would be typed."""
    return [str(given)] if isinstance(given, str | int) else [str(each) for each in given]
