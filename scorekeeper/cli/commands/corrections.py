"""Putting the record straight."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from scorekeeper.api.keeper import Scorekeeper
from scorekeeper.api.table import Table
from scorekeeper.cli.desk import Desk, desk_of
from scorekeeper.cli.parameters import (
    Everyone,
    Fouls,
    Seated,
    SessionArgument,
    SessionDate,
    SessionName,
    SessionOption,
    hand_number,
)
from scorekeeper.errors import BadUsage
from scorekeeper.views import changes, corrections

Steps = Annotated[int, typer.Argument(metavar="COUNT", min=1, help="How many changes.")]


@contextmanager
def _stepping(desk: Desk, session: str | None) -> Iterator[Scorekeeper | Table]:
    """With no session in question, the keeper finds the latest change, wherever it was."""
    if desk.or_own(session):
        yield desk.table(session)
        return
    yield desk.keeper
    if desk.own_session:
        # The step may have taken a session's start with it.
        desk.stay_with(desk.keeper.current())


def undo(context: typer.Context, session: SessionOption = None, count: Steps = 1) -> None:
    desk = desk_of(context)
    with _stepping(desk, session) as stepper:
        before, after, _ = stepper.undo(count)
    desk.reply_table(after, lambda width: corrections.undone(before, after, width))


def redo(context: typer.Context, session: SessionOption = None, count: Steps = 1) -> None:
    desk = desk_of(context)
    with _stepping(desk, session) as stepper:
        before, after, _ = stepper.redo(count)
    desk.reply_table(after, lambda width: corrections.redone(before, after, width))


def fix(
    context: typer.Context,
    number: Annotated[str, typer.Argument(metavar="NUMBER", parser=hand_number, help="The hand, or last.")],
    names: Seated = None,
    foul: Fouls = None,
    session: SessionOption = None,
    as_given: Annotated[bool, typer.Option("--as-given", help="This is the finishing order: demote nobody.")] = False,
    everyone: Everyone = False,
    delete: Annotated[bool, typer.Option("--delete", help="Remove the hand.")] = False,
    swap: Annotated[bool, typer.Option("--swap", help="Exchange the places of the two who are named.")] = False,
) -> None:
    desk = desk_of(context)
    before, after, event = desk.table(session, [*(names or ()), *(foul or ())]).fix(
        number, *names or (), fouls=foul or (), as_given=as_given, everyone=everyone, delete=delete, swap=swap
    )
    desk.reply_table(after, lambda width: changes.fixed(before, after, event, width))


def edit(
    context: typer.Context,
    session: SessionArgument = None,
    name: SessionName = None,
    date: SessionDate = None,
    seats: Annotated[str | None, typer.Option(metavar="NAMES", help="Everyone, clockwise, with commas.")] = None,
    dealer: Annotated[str | None, typer.Option(metavar="NAME", help="Who deals next.")] = None,
) -> None:
    desk = desk_of(context)
    if (name, date, seats, dealer) == (None, None, None, None):
        raise BadUsage("Say what to change: --name, --date, --seats or --dealer.")
    _, after, event = desk.table(session, filter(None, (seats, dealer))).edit(
        name=name, date=date, seats=seats, dealer=dealer
    )
    desk.reply_table(after, lambda width: corrections.edited(after, event, width))
