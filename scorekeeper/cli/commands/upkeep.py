"""Deleting, restoring and checking."""

from typing import Annotated

import typer

from scorekeeper.cli.desk import desk_of
from scorekeeper.cli.parameters import complete_sessions
from scorekeeper.errors import Refusal, StorageTrouble
from scorekeeper.league.evenings import evening_of
from scorekeeper.league.reconcile import reconcile
from scorekeeper.phrasing import counted, listing
from scorekeeper.session.state import Session
from scorekeeper.session.table_checks import doubled_player
from scorekeeper.storage.change import Change
from scorekeeper.storage.envelope import FORMAT
from scorekeeper.storage.store import recency
from scorekeeper.views.screen import View, heading, line

Sessions = Annotated[list[str], typer.Argument(metavar="SESSION...", autocompletion=complete_sessions)]


def _described(number: int, session: Session | None) -> str:
    return (
        f"{session.label} of {session.date}, {counted(len(session.hands), 'hand')}"
        if session
        else f"session {number}, which cannot be read"
    )


def delete(context: typer.Context, sessions: Sessions) -> None:
    """Take sessions out of the history; restore brings them back."""
    desk = desk_of(context)
    with desk.changing() as change:
        numbers = list(dict.fromkeys(map(change.number_of, sessions)))
        news = [f"Deleted {_described(number, change.readable(number))}." for number in numbers]
        desk.warnings.clear()
        change.catalog.deleted += numbers
        if change.catalog.latest in numbers:
            change.find_latest()
    news.append(f"`restore {' '.join(map(str, numbers))}` takes that back.")
    desk.reply(lambda: {"deleted": numbers}, lambda _: list(map(line, news)))


def restore(context: typer.Context, sessions: Sessions) -> None:
    """Bring deleted sessions back."""
    desk = desk_of(context)
    with desk.changing() as change:
        restored = [change.session(n) for n in dict.fromkeys(change.number_of(s, deleted=True) for s in sessions)]
        _check_restorable(change, restored)
        change.catalog.latest = max(map(recency, filter(None, [*restored, change.readable(change.catalog.latest)])))[1]
        numbers = [session.number for session in restored]
        change.catalog.deleted = [number for number in change.catalog.deleted if number not in numbers]
    desk.reply(
        lambda: {"restored": numbers}, lambda _: [line(f"Restored {_described(s.number, s)}.") for s in restored]
    )


def _check_restorable(change: Change, restored: list[Session]) -> None:
    for session in restored:
        if name := doubled_player(session):
            raise Refusal("merge-conflict", f"Since a merge, {name} is twice in {session.label}. `players unmerge`.")
    dates, uids = {session.date for session in restored}, {session.uid for session in restored}
    stored = {live.number: evening_of(live) for live in change.sessions() if live.date in dates or live.uid in uids}
    for session, match in zip(restored, reconcile(list(map(evening_of, restored)), stored), strict=True):
        twin = stored.get(match.number or 0)
        if twin and (twin.uid == session.uid or (match.standing == "known" and twin.origin != "played")):
            raise Refusal(
                "already-imported",
                f"Session {session.number} has since been imported as session {match.number}. Delete that one first.",
            )


def doctor(
    context: typer.Context, repair: Annotated[bool, typer.Option("--repair", help="Mend what can be mended.")] = False
) -> None:
    """Show where the data lives, and check all of it."""
    from scorekeeper.storage.doctor import Checkup

    desk = desk_of(context)
    checkup = Checkup(desk.folder, repair, lambda numbers: desk.tracked(numbers, "Checking sessions", len(numbers)))
    facts = {
        "home": str(desk.folder.home),
        "format": FORMAT,
        "ok": not checkup.problems,
        **{key: getattr(checkup, key) for key in ("sessions", "hands", "deleted", "problems", "repaired", "notes")},
    }
    home = line(str(desk.folder.home))
    home.no_wrap = True
    deleted = f" Deleted, and restorable: {listing(checkup.deleted)}." if checkup.deleted else ""
    view: View = [
        heading("The data lives in"),
        home,
        line(f"{counted(checkup.sessions, 'session')}, {counted(checkup.hands, 'hand')}, format {FORMAT}.{deleted}"),
        *(line(f"Repaired: {text}", "green") for text in checkup.repaired),
        *(line(f"Note: {text}") for text in checkup.notes),
        *(line(f"Problem: {text}", "red") for text in checkup.problems),
    ]
    if checkup.problems:
        desk.show(lambda _: view)
        remedy = "`doctor --repair` mends what it can." if checkup.can_repair else "That cannot be mended from here."
        raise StorageTrouble("damaged", f"Found {counted(len(checkup.problems), 'problem')}. {remedy}", facts)
    desk.reply(lambda: facts, lambda _: [*view, line("Everything is in order.")])
