"""The way in: one league, its tables and its rules."""

import datetime
import os
import re
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from scorekeeper.api import warnings
from scorekeeper.api.access import Access, FileName, Listener, date_of, path_of, words
from scorekeeper.api.arrivals import welcome
from scorekeeper.api.records import Records
from scorekeeper.api.referee import Options, Referee, RulesName, rules_in_force, starting_rules
from scorekeeper.api.results import Opening, Saved, SavedRules
from scorekeeper.api.table import Table
from scorekeeper.api.transfer import Transfer
from scorekeeper.api.upkeep import Upkeep
from scorekeeper.errors import Refusal
from scorekeeper.phrasing import counted, listing, quoted
from scorekeeper.rules.house import Rules, read_options
from scorekeeper.rules.presets import find_preset, has_preset_points
from scorekeeper.session import events as ev
from scorekeeper.session import table_checks
from scorekeeper.session.names import as_typed, table_names
from scorekeeper.session.state import Session
from scorekeeper.spelling import MAX_NAME, checked_text
from scorekeeper.storage.change import unique_id
from scorekeeper.storage.store import Store

if TYPE_CHECKING:
    from scorekeeper.api.players import Players
    from scorekeeper.api.watch import Watch


class Scorekeeper(Records, Transfer, Upkeep):
    """The league in a folder. With none given, it is the one that the command line uses."""

    def __init__(self, home: FileName | None = None, *, listener: Listener | None = None) -> None:
        super().__init__(Access(home, listener or Listener()))

    def __repr__(self) -> str:
        return f"Scorekeeper({str(self.home)!r})"

    @cached_property
    def players(self) -> "Players":
        from scorekeeper.api.players import Players

        return Players(self._access)

    @property
    def home(self) -> Path:
        return self._access.folder.home

    @property
    def warnings(self) -> list[str]:
        """What the command line would have printed as warnings. They gather here until you clear the list."""
        return self._access.listener.warnings

    def start(
        self,
        *names: str,
        rules: RulesName | None = None,
        options: Options | None = None,
        name: str | None = None,
        date: str | datetime.date | None = None,
        again: bool = False,
    ) -> Table:
        """Start a session, with the names clockwise, which ends any other. `again` repeats the last table and rules."""
        players, base = table_names(words(names)), None
        if again:
            last = self.in_view()
            if last is None:
                raise Refusal("no-such-session", "There is no earlier session to repeat. Give the names, clockwise.")
            players, base = players or last.line_up, last.rules
        if not players:
            raise Refusal("missing-name", "Name the players clockwise, as in `start Ana Ben Cy Dee`.")
        options = read_options(options or ())
        agreed = starting_rules(self._access, rules, options, base)
        table_checks.check_line_up(players)
        name, day = table_checks.checked_session_name(name) if name else None, date_of(date or "today")
        arrivals = welcome(self._access, players)
        with self._access.changing(needs_session=False) as change:
            seated = [ev.Player(number, *person) for number, person in enumerate(change.enrol(arrivals.names), 1)]
            table_checks.check_line_up([player.name for player in seated])
            ended, seats = change.open_session(), [player.number for player in seated]
            session = change.create(ev.starting(unique_id(), name, day, seated, seats, agreed))
            change.bring_to_table(session.number)
            change.catalog.latest = session.number
        is_chosen = "points" in options or not has_preset_points(agreed)
        self._warn(warnings.misfit_points(session) if is_chosen else None)
        remarks = arrivals.remarks if is_chosen else [*arrivals.remarks, *warnings.unpaid_places(None, session)]
        return Table(self._access, session.number, Opening(session, ended, remarks))

    def table(self, session: int | str | None = None) -> Table:
        """The session with this number or name, or `last`. With none given: the open one, else the latest."""
        return Table(self._access, self._access.store().shown(None if session is None else str(session)).number)

    def last_played(self) -> Table:
        """The session last started or resumed, open or not. An import of a later evening does not change that."""
        return Table(self._access, self._access.store().number_at_table())

    def current(self) -> Session | None:
        """As `last_played`, to look at; or None."""
        return self._access.store().current()

    def in_view(self) -> Session | None:
        """As `table()`, to look at; or None."""
        return self._access.store().in_view()

    def watch(self) -> "Watch":
        """For a screen that shows the table, and looks often."""
        from scorekeeper.api.watch import Watch

        return Watch(self._access)

    def together(self) -> AbstractContextManager[None]:
        """All the changes to one table in this block are saved as one, at its end, or none is. It holds the lock."""
        return self._access.together()

    def undo(self, count: int = 1) -> Saved[ev.Undone]:
        """Take back the latest changes, even if they were corrections to an earlier session."""
        store = self._access.store()
        _check_undo_is_meant_for_a_session(store)
        return self._corrected_or_last(store, table_checks.undoes_first, ev.Undone(), count).undo(count)

    def redo(self, count: int = 1) -> Saved[ev.Redone]:
        """Put back what `undo` took, in whichever session."""
        return self._corrected_or_last(self._access.store(), table_checks.redoes_first, ev.Redone(), count).redo(count)

    def _corrected_or_last(
        self, store: Store, goes_first: Callable[[Session, Session], bool], step: ev.Undone | ev.Redone, count: int
    ) -> Table:
        """The session that the steps belong to. They must all be in one, since a change is to one session."""
        last, corrected = store.at_table(), store.readable(store.catalog.aside)
        if corrected is None or corrected.number == last.number:
            return Table(self._access, last.number)
        is_corrected = goes_first(corrected, last)
        for taken in range(1, count):
            moving = corrected if is_corrected else last
            if not (moving.undone if isinstance(step, ev.Redone) else moving.done[1:]):
                break
            moved = moving.after(step, 0)
            corrected, last = (moved, last) if is_corrected else (corrected, moved)
            if goes_first(corrected, last) != is_corrected:
                cause = f"Only the first {counted(taken, 'step')} of those would be in {moving.label}."
                raise Refusal("not-here", f"{cause} Take them first, and then the rest.")
        return Table(self._access, corrected.number if is_corrected else last.number)

    def referee(
        self, rules: RulesName | None = None, options: Options | None = None, *, session: int | str | None = None
    ) -> Referee:
        """For rulings and questions under any rules. With none named, they are the session's, else `classic`."""
        return Referee(self._access, rules_in_force(self._access, rules, options, session))

    def saved_rules(self) -> dict[str, Rules]:
        return self._access.store().catalog.saved_rules

    def save_rules(self, name: FileName, rules: RulesName | None = None, options: Options | None = None) -> SavedRules:
        """Keep the rules that `referee` would use: by name, or as a file if the name ends in `.toml`."""
        chosen, name = rules_in_force(self._access, rules, options), os.fspath(name)
        if is_rules_file(name):
            from scorekeeper.sheets import rules_file

            replaced = path_of(name).exists()
            rules_file.save(chosen.rules, path_of(name))
            self._access.listener.saved()
            return SavedRules(name, chosen.rules, chosen.source, replaced)
        if re.search(r"\.([a-z]{2,4}|[A-Z]{3,4})$|\\|^[./~]*/", name):
            remedy = "`rules save NAME.toml` writes a file for --rules, and `rules card -o NAME.html` a page to print."
            raise Refusal(
                "bad-name", f"{quoted(name)} looks like a file, but not one that rules are saved as. {remedy}"
            )
        name = checked_text(name, "name", MAX_NAME)
        if find_preset(name):
            raise Refusal("name-taken", f"{name} is a built-in preset. Choose another name.")
        with self._access.changing(needs_session=False) as change:
            replaced = change.catalog.save_rules(name, chosen.rules)
        return SavedRules(name, chosen.rules, chosen.source, replaced)


def _check_undo_is_meant_for_a_session(store: Store) -> None:
    """After a deletion or a retirement, `undo` is meant for that, and must not take back something else."""
    catalog = store.catalog
    changes = [
        (member.retired_at, f"retired {member.name}. `players unretire {as_typed(member.name)}` takes it back")
        for member in catalog.roster.members.values()
        if member.retired_after
    ]
    if numbers := [number for number in catalog.last_deleted if number in catalog.deleted]:
        remedy = f"`restore {' '.join(map(str, numbers))}` brings it back"
        changes.append((catalog.last_deleted_at, f"deleted session {listing(numbers)}. {remedy}"))
    if not changes:
        return
    at, change = max(changes)
    others = list(filter(None, map(store.readable, (catalog.current, catalog.latest, catalog.aside))))
    if all(session.log[-1].at <= at for session in others):
        other = f" `undo --session {others[0].number}` takes back that one's last change." if others else ""
        raise Refusal("nothing-to-undo", f"The last change {change}.{other}")


def is_rules_file(name: str) -> bool:
    return name.lower().endswith(".toml")
