"""A check of every file, and the repairs that can be made."""

import re
from collections.abc import Callable, Iterable
from contextlib import nullcontext

from scorekeeper.errors import StorageTrouble
from scorekeeper.league.roster import Member
from scorekeeper.session.state import Session
from scorekeeper.storage import disk
from scorekeeper.storage.catalog import ROSTER_FILE, Catalog, session_file
from scorekeeper.storage.change import stage
from scorekeeper.storage.envelope import FORMAT, Copy
from scorekeeper.storage.store import Store, open_database, recency, ruined_session
from scorekeeper.storage.twins import Findings, Folder


class Checkup:
    """Checks the folder as soon as it is made, and then holds what it found."""

    def __init__(self, folder: Folder, repair: bool, track: Callable[[list[int]], Iterable[int]]) -> None:
        self.folder = folder
        self.repair = repair
        self.track = track
        self.sessions = self.hands = 0
        self.deleted: list[int] = []
        self.problems: list[str] = []
        self.repaired: list[str] = []
        self.notes: list[str] = []
        self.can_repair = False
        self.format = FORMAT
        with folder.lock.held() if folder.home.exists() else nullcontext():
            self._run()

    def _run(self) -> None:
        names = (re.fullmatch(r"session-(\d+)", path.stem) for path in self.folder.listing("session-*.json"))
        on_disk = sorted({int(name[1]) for name in names if name})
        try:
            findings = self._check_copies(ROSTER_FILE)
        except StorageTrouble as newer:
            self.problems.append(newer.message)
            return
        is_lost = findings.best is None and bool(on_disk or not findings.is_absent)
        store = Store(self.folder, Catalog(open_database(self.folder, ROSTER_FILE, findings.best)))
        if is_lost:
            store.catalog.issued = max(on_disk, default=0)
            self._report(
                f"Both copies of {ROSTER_FILE}.json are damaged or missing.",
                f"{ROSTER_FILE}.json was rebuilt from the sessions. Renames, merges, deletions and saved rules "
                "could not be recovered.",
            )
        self._check_sessions(store, on_disk, is_lost)
        if self.repair and (is_lost or store.catalog.is_changed):
            for path in self.folder.paths(ROSTER_FILE) if is_lost else ():
                if path.exists():
                    self.folder.set_aside(path)
            store.catalog.write()
            with disk.committing(self.folder.notify) as commit:
                stage(store.catalog.database, commit)
        self._check_leftovers()

    def _report(self, problem: str, repaired: str) -> None:
        """A fault that `--repair` mends."""
        self.can_repair = not self.repair
        (self.repaired if self.repair else self.problems).append(repaired if self.repair else problem)

    def _check_copies(self, name: str) -> Findings:
        findings = self.folder.inspect(name)
        for path, fault in findings.faults.items() if findings.best else ():
            assert findings.best
            if fault == "out of date" and not self.repair:
                self.notes.append(f"{path} is a step behind its twin, and catches up when it is next read.")
            else:
                mended = self.folder.heal(name, findings.best, path, fault) if self.repair else ""
                self._report(f"{path} is {fault}; its twin is good.", mended)
        return findings

    def _check_sessions(self, store: Store, on_disk: list[int], rebuilding: bool) -> None:
        catalog = store.catalog
        self.deleted = sorted(catalog.deleted)
        latest: list[tuple[str, int]] = []
        last_played = 0.0
        for number in self.track(sorted({*catalog.numbers(with_deleted=True), *on_disk})):
            self.folder.lock.show_life()
            copy = self._copy_of(number, catalog)
            if copy is None:
                continue
            database = open_database(self.folder, session_file(number), copy)
            if rebuilding:
                catalog.batches += {event["batch"] for event in database.table("events") if "batch" in event}
            session = store.fold(number, database)
            is_listed = catalog.was_issued(number)
            if number in catalog.deleted or not (is_listed or self._adopt(session, catalog)):
                continue
            self.sessions += 1
            self.hands += len(session.hands)
            latest.append(recency(session))
            for player in session.players.values():
                if player.id not in catalog.roster.members:
                    twin = catalog.roster.find(player.name)
                    catalog.roster.members[player.id] = Member(player.id, player.name, twin and twin.id)
            if (rebuilding or not is_listed) and not session.ended and session.log[-1].at > last_played:
                catalog.current, last_played = number, session.log[-1].at
        if catalog.is_changed:
            catalog.latest = max(latest, default=("", None))[1]

    def _copy_of(self, number: int, catalog: Catalog) -> Copy | None:
        try:
            if not catalog.was_issued(number):
                return self.folder.inspect(session_file(number)).best
            copy = self._check_copies(session_file(number)).best
        except StorageTrouble as newer:
            self.problems.append(newer.message)
            return None
        if copy is None and number in catalog.deleted:
            self.notes.append(f"Deleted session {number} is unreadable, and cannot be restored.")
        elif copy is None:
            self.problems.append(ruined_session(self.folder, number).message)
        return copy

    def _adopt(self, session: Session, catalog: Catalog) -> bool:
        """A file that the roster doesn't list was played in, if the roster is from an older backup."""
        number = session.number
        if len(session.log) == 1:
            self.notes.append(f"{session_file(number)}.json is from a command that was cut off, and is ignored.")
            return False
        self._report(f"Session {number} is on disk but not in the roster.", f"Session {number} is in the roster again.")
        catalog.skipped = [n for n in (*catalog.skipped, *range(catalog.issued + 1, number)) if n != number]
        catalog.issued = max(catalog.issued, number)
        return True

    def _check_leftovers(self) -> None:
        for path in self.folder.listing("*.tmp"):
            if self.repair:
                path.unlink()
                self.repaired.append(f"{path}, left by a write that was cut off, was removed.")
            else:
                self.notes.append(f"{path} was left by a write that was cut off, and does no harm.")
        if kept := list((self.folder.home / "damaged").glob("*")):
            self.notes.append(f"Damaged files kept in {self.folder.home / 'damaged'}: {len(kept)}.")
