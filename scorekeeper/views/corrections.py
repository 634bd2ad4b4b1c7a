"""What `edit`, `undo` and `redo` just did."""

from scorekeeper.session import events as ev
from scorekeeper.session.state import Session
from scorekeeper.views import sentences, table
from scorekeeper.views.screen import View, heading
from scorekeeper.views.steps import edits, in_steps


def edited(session: Session, event: ev.Edited, width: int) -> View:
    moved = session.is_open and (event.seats or event.dealer)
    return [
        heading(f"{sentences.title_of(session)}: changed {edits(event)}."),
        *(table.preparation(session, width, with_seats=True) if moved else []),
    ]


def undone(before: Session, after: Session, width: int) -> View:
    return [heading(f"Took back {in_steps(before, len(before.done) - len(after.done))}."), *table.state(after, width)]


def redone(before: Session, after: Session, width: int) -> View:
    return [heading(f"Put back {in_steps(after, len(after.done) - len(before.done))}."), *table.state(after, width)]
