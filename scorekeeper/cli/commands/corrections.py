"""Putting the record straight."""

from typing import Annotated

import typer

from scorekeeper.cli.desk import desk_of
from scorekeeper.cli.parameters import Everyone, Fouls, Seated, SessionArgument, SessionDate, SessionName, SessionOption
from scorekeeper.errors import BadUsage
from scorekeeper.views import changes


def undo(context: typer.Context, session: SessionOption = None) -> None:
    desk = desk_of(context)
    before, after, _ = (desk.keeper if session is None else desk.table(session)).undo()
    desk.reply_table(after, lambda width: changes.undone(before, after, width))


def redo(context: typer.Context, session: SessionOption = None) -> None:
    desk = desk_of(context)
    before, after, _ = (desk.keeper if session is None else desk.table(session)).redo()
    desk.reply_table(after, lambda width: changes.redone(before, after, width))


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
    desk = desk_of(context)
    before, after, event = desk.table(session).fix(
        number, *names or (), fouls=foul or (), as_given=as_given, everyone=everyone, delete=delete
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
    _, after, event = desk.table(session).edit(name=name, date=date, seats=seats, dealer=dealer)
    desk.reply_table(after, lambda width: changes.edited(after, event, width))
