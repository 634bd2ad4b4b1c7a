"""What every command works with: the keeper, and a console."""

import time
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from scorekeeper.api.access import Access, Item, date_of, path_of
from scorekeeper.api.keeper import Scorekeeper
from scorekeeper.api.referee import Referee
from scorekeeper.api.table import Table
from scorekeeper.cli.console import Console, Place, with_progress
from scorekeeper.errors import Refusal
from scorekeeper.session.state import Session
from scorekeeper.views import sentences

if TYPE_CHECKING:
    from scorekeeper.api.conversation import Conversation
    from scorekeeper.board.server import Board
    from scorekeeper.storage.change import Change
    from scorekeeper.storage.store import Store
    from scorekeeper.storage.twins import Folder

NOTICEABLE_SECONDS = 0.4


class Desk(Console):
    """A console, with the keeper that reports to it."""

    def __init__(self, home: str | None = None, place: Place = "shell") -> None:
        super().__init__(place)
        self.home = home
        self.own_session: int | None = None
        """The session that the prompt stays with, whatever other terminals start."""
        self.own_table: int | None = None
        """The table of a club night that this command is for: the one that it names, else the prompt's."""
        self.talk: Conversation | None = None
        """The prompt's, once it has taken a line."""
        self.takes_offers = False
        """For `--yes`."""
        self._kept_stale: int | None = None
        self.board: Board | None = None

    @cached_property
    def keeper(self) -> Scorekeeper:
        return Scorekeeper(self.home, listener=self)

    @contextmanager
    def for_table(self, table: int | None) -> Iterator[None]:
        """With None, it stays as it is."""
        outside = self.own_table
        self.own_table = outside if table is None else table
        try:
            yield
        finally:
            self.own_table = outside

    def table(self, session: str | None = None, names: Iterable[str] = ()) -> Table:
        """The table that a command is about: the one named, else the one last played, or the one with these players."""
        if session is not None:
            return self.keeper.table(session)
        table = self.keeper.table_for(*names, table=self.own_table)
        if self.own_session not in (None, table.number):
            if not self.keeper.is_club_night:
                raise self._displaced(table.session)
            self.own_session = None
        return table

    def table_for_rules(self) -> Table:
        """As `table`. In a club night any will do, since its tables share their rules."""
        return self.keeper.table_to_join(table=self.own_table) if self.keeper.is_club_night else self.table()

    def table_to_show(self, session: str | None) -> Table:
        """The one that is named, else the prompt's own, else the open one, else the latest."""
        named = self.or_own(session)
        return self.table() if named is None and self.keeper.is_club_night else self.keeper.table(named)

    def table_for_a_hand(self, names: Iterable[str] = ()) -> Table:
        """As `table`. If it has been idle for twelve hours, a terminal first asks whether this is a new evening."""
        table = self.table(names=names)
        session = table.session if self.can_ask else None
        is_stale = session and session.is_open and not session.club and session.is_stale(time.time())
        if session and is_stale and session.number != self._kept_stale:
            if not self.ask(sentences.new_evening_question(session), default=True):
                self._kept_stale = session.number
                return table
            table = self.keeper.start(*session.named(sorted(session.present)), rules=session.rules)
            self.stay_with(table.session)
            self.warn(f"Ended {session.label}, and started session {table.number} with the same table and rules.")
        return table

    def _displaced(self, other: Session) -> Refusal:
        own = self.keeper.table(self.own_session).session
        return Refusal(
            "no-open-session",
            f"This prompt is with {own.label}, which ended when another terminal opened {other.label}. "
            f"`resume {own.number}` goes on with this table and ends that one; `resume {other.number}` moves to it.",
        )

    def stay_with(self, session: Session | None) -> None:
        if self.place == "prompt" and session:
            self.own_session = None if session.club and self.keeper.is_club_night else session.number

    def or_own(self, session: str | None) -> str | None:
        """The session that was named; else the prompt's, if another has taken its place; else None."""
        if session is None and self.own_table is not None:
            return str(self.table().number)
        if session is None and self.own_session and not self.keeper.is_club_night:
            current = self.keeper.current()
            return str(self.own_session) if current and current.number != self.own_session else None
        return session

    def session_in_mind(self) -> Session | None:
        """The one whose players a line at the prompt names."""
        own = self.or_own(None)
        return self.keeper.table(own).session if own else self.keeper.current()

    def referee(self, rules: str | None, settings: list[str] | None) -> Referee:
        return self.keeper.referee(rules, settings, session=self.or_own(None))

    def check_not_replaying(self) -> None:
        if self.place == "replay":
            raise Refusal("not-here", "A replay keeps to its own throwaway storage. Run this line by itself.")

    def file(self, name: str) -> Path:
        """A file to write or import."""
        self.check_not_replaying()
        return path_of(name)

    def stop_board(self) -> None:
        if self.board:
            self.board.stop()
            self.board = None

    def tracked(self, items: Iterable[Item], doing: str, total: int | None = None) -> Iterator[Item]:
        return with_progress(items, doing, total, NOTICEABLE_SECONDS)

    # The rest is for callers written against 1.0.0. Commands go through the keeper.

    @cached_property
    def access(self) -> Access:
        return Access(self.home, self)

    @property
    def folder(self) -> "Folder":
        return self.access.folder

    def store(self) -> "Store":
        return self.access.store()

    def changing(self, needs_session: bool = True) -> "AbstractContextManager[Change]":
        return self.access.changing(needs_session)

    def sessions(self, store: "Store") -> Iterator[Session]:
        return self.access.sessions(store)

    def date(self, text: str) -> str:
        return date_of(text)


def desk_of(context: typer.Context) -> Desk:
    """The desk that `runner.py` gave this command."""
    assert isinstance(context.obj, Desk)
    return context.obj
