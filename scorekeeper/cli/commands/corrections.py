"""Putting the record straight."""

from collections.abc import Callable
from typing import Annotated

import typer

from scorekeeper.cli.commands.hands import warn_of_bankruptcy
from scorekeeper.cli.desk import Desk, desk_of
from scorekeeper.cli.parameters import (
    Everyone,
    Fouls,
    Seated,
    SessionArgument,
    SessionDate,
    SessionName,
    SessionOption,
    complete_seated,
)
from scorekeeper.errors import BadUsage
from scorekeeper.session import hand_checks, table_checks
from scorekeeper.session.events import Event
from scorekeeper.session.state import Session
from scorekeeper.storage.change import Change
from scorekeeper.views import changes
from scorekeeper.views.screen import View


def _target(change: Change, session: str | None) -> Session:
    return change.at_table() if session is None else change.pick(session)


def _step(
    desk: Desk,
    session: str | None,
    goes_first: Callable[[Session, Session], bool],
    check: Callable[[Session], Event],
    view: Callable[[Session, Session, int], View],
) -> None:
    with desk.changing() as change:
        before = _target(change, session)
        corrected = change.readable(change.catalog.aside) if session is None else None
        if corrected and goes_first(corrected, before):
            before = corrected
        after = change.record(before, check(before))
    desk.reply_table(after, lambda width: view(before, after, width))


def undo(context: typer.Context, session: SessionOption = None) -> None:
    """Take back the last change; again for the one before."""
    _step(desk_of(context), session, table_checks.undoes_first, table_checks.undo, changes.undone)


def redo(context: typer.Context, session: SessionOption = None) -> None:
    """Put back what undo took."""
    _step(desk_of(context), session, table_checks.redoes_first, table_checks.redo, changes.redone)


def fix(
    context: typer.Context,
    number: Annotated[int, typer.Argument(metavar="NUMBER", help="The hand.")],
    names: Seated = None,
    foul: Fouls = None,
    session: SessionOption = None,
    as_given: Annotated[bool, typer.Option("--as-given", help="This is the finishing order: demote nobody.")] = False,
    everyone: Everyone = False,
    delete: Annotated[bool, typer.Option("--delete", help="Remove the hand.")] = False,
) -> None:
    """Enter a hand again, or delete it.

    scorekeeper fix 2 ana cy dee
    scorekeeper fix 2 --delete
    """
    desk = desk_of(context)
    if delete and (names or foul or as_given or everyone):
        raise BadUsage("--delete takes only the hand's number. Leave it off to enter the hand again.")
    with desk.changing() as change:
        before = _target(change, session)
        typed = hand_checks.Typed(names or (), foul or (), as_given, everyone)
        event = hand_checks.delete_hand(before, number) if delete else hand_checks.fix_hand(before, number, typed)
        after = change.record(before, event)
    warn_of_bankruptcy(desk, before, after, event)
    desk.reply_table(after, lambda width: changes.fixed(before, after, event, width))


def edit(
    context: typer.Context,
    session: SessionArgument = None,
    name: SessionName = None,
    date: SessionDate = None,
    seats: Annotated[str | None, typer.Option(metavar="NAMES", help="Everyone, clockwise, with commas.")] = None,
    dealer: Annotated[
        str | None, typer.Option(metavar="NAME", help="Who deals next.", autocompletion=complete_seated)
    ] = None,
) -> None:
    """Change a session's name, date, seats or dealer.

    scorekeeper edit --name "Boxing Day"
    scorekeeper edit --seats ana,cy,ben,dee --dealer cy
    """
    desk = desk_of(context)
    if (name, date, seats, dealer) == (None,) * 4:
        raise BadUsage("Say what to change: --name, --date, --seats or --dealer.")
    with desk.changing() as change:
        before = _target(change, session)
        event = table_checks.edit(before, name, None if date is None else desk.date(date), seats, dealer)
        after = change.record(before, event)
    desk.reply_table(after, lambda width: changes.edited(after, event, width))
