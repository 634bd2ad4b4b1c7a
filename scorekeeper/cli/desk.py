"""What every command works with: the data folder, the screen, and the person if there is one."""

import datetime
import json
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from functools import cached_property
from pathlib import Path
from typing import Literal, TypeVar

import typer

from scorekeeper.errors import Refusal
from scorekeeper.session.state import Session
from scorekeeper.session.table_checks import checked_date
from scorekeeper.storage.change import Change, changing
from scorekeeper.storage.store import Store, default_home
from scorekeeper.storage.twins import Folder
from scorekeeper.views import objects, screen
from scorekeeper.views.objects import Json
from scorekeeper.views.screen import View

Item = TypeVar("Item")
NOTICEABLE_SECONDS = 0.4


class Desk:
    def __init__(self, home: str | None = None, place: Literal["shell", "prompt", "replay"] = "shell") -> None:
        self.home = home
        self.place = place
        self.as_json = False
        self.is_silent = False
        """For lines that run inside one `--json` command."""
        self.spare_lines = 1
        self.read_answer: Callable[[str], str] = input
        self.warnings: list[str] = []

    @cached_property
    def folder(self) -> Folder:
        home = self.home or os.environ.get("SCOREKEEPER_HOME")
        return Folder(path_of(home).absolute() if home else default_home(), self.warn)

    def store(self) -> Store:
        return Store(self.folder)

    def changing(self, needs_session: bool = True) -> AbstractContextManager[Change]:
        if needs_session and not self.folder.home.exists():
            # Refused here, a mistyped --home leaves no folder behind.
            self.store().at_table()
        return changing(self.folder)

    def date(self, text: str) -> str:
        return checked_date(text, datetime.date.fromtimestamp(time.time()))

    def file(self, name: str) -> Path:
        """A file to write or import."""
        if self.place == "replay":
            raise Refusal("not-here", "A replay keeps to its own throwaway storage. Run this line by itself.")
        return path_of(name)

    @property
    def can_ask(self) -> bool:
        is_watched = bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()
        return is_watched and self.place != "replay" and not (self.as_json or self.is_silent)

    def ask(self, question: str, default: bool) -> bool:
        while True:
            answer = self.read_answer(f"{question} [{'Y/n' if default else 'y/N'}] ").strip().lower()
            if answer in ("", "y", "yes", "n", "no"):
                return answer.startswith("y") if answer else default

    def warn(self, message: str) -> None:
        """Held until the command is over, so that it is printed last and outside the lock."""
        if message not in self.warnings:
            self.warnings.append(message)

    def show(self, view: Callable[[int], View]) -> None:
        """`view` is given the screen's width."""
        if not (self.as_json or self.is_silent):
            console = screen.console()
            screen.show(console, view(console.width), self.spare_lines)

    def reply(self, data: Callable[[], Json], view: Callable[[int], View]) -> None:
        if self.as_json and not self.is_silent:
            is_utf8 = (sys.stdout.encoding or "").lower().replace("-", "") == "utf8"
            screen.write(sys.stdout, json.dumps(data(), ensure_ascii=not is_utf8) + "\n")
        self.show(view)

    def reply_table(self, session: Session, view: Callable[[int], View]) -> None:
        self.reply(lambda: objects.table(session), view)

    def complain(self, message: str, style: str) -> None:
        screen.show(screen.console(stderr=True), [screen.line(message, style)])

    def tracked(self, items: Iterable[Item], doing: str, total: int | None = None) -> Iterator[Item]:
        """Shows progress on a terminal, once the work has gone on long enough to notice."""
        remaining, began, is_watched = iter(items), time.monotonic(), sys.stderr.isatty()
        for done, item in enumerate(remaining, 1):
            yield item
            if is_watched and time.monotonic() - began > NOTICEABLE_SECONDS:
                from rich.progress import Progress

                with Progress(console=screen.console(stderr=True), transient=True) as progress:
                    task = progress.add_task(doing, total=total, completed=done)
                    for later in remaining:
                        yield later
                        progress.advance(task)

    def sessions(self, store: Store) -> Iterator[Session]:
        numbers = list(store.catalog.numbers())
        return store.sessions(self.tracked(numbers, "Reading sessions", len(numbers)))


def path_of(name: str) -> Path:
    try:
        os.fsencode(name)
    except UnicodeEncodeError:
        # Back to the bytes that were typed, for a locale that cannot spell them.
        name = os.fsdecode(name.encode())
    return Path(os.path.expanduser(name))


def desk_of(context: typer.Context) -> Desk:
    assert isinstance(context.obj, Desk)
    return context.obj
