"""Bonuses, penalties and comments."""

from typing import Annotated

import typer

from scorekeeper.cli.desk import desk_of
from scorekeeper.cli.parameters import SessionOption, hand_number
from scorekeeper.views import changes

Name = Annotated[list[str], typer.Argument(metavar="NAME")]
Points = Annotated[str, typer.Argument(metavar="POINTS")]
Why = Annotated[str | None, typer.Option(metavar="TEXT", help="The reason, for the record.")]


def bonus(context: typer.Context, name: Name, points: Points, why: Why = None) -> None:
    desk = desk_of(context)
    _, after, event = desk.table(names=name).bonus(" ".join(name), points, why)
    desk.reply_table(after, lambda width: changes.adjusted(after, event, width))


def penalty(context: typer.Context, name: Name, points: Points, why: Why = None) -> None:
    desk = desk_of(context)
    _, after, event = desk.table(names=name).penalty(" ".join(name), points, why)
    desk.reply_table(after, lambda width: changes.adjusted(after, event, width))


def comment(
    context: typer.Context,
    text: Annotated[list[str], typer.Argument(metavar="TEXT")],
    hand: Annotated[str | None, typer.Option(metavar="NUMBER", parser=hand_number, help="Not the latest hand.")] = None,
    session: SessionOption = None,
) -> None:
    desk = desk_of(context)
    _, after, event = desk.table(session).comment(" ".join(text), hand)
    desk.reply_table(after, lambda _: changes.commented(event))
