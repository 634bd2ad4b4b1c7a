"""Looking at a session."""

import typer

from scorekeeper.cli.desk import Desk, desk_of
from scorekeeper.cli.parameters import SessionArgument
from scorekeeper.views import table
from scorekeeper.views.screen import hint


def overview(desk: Desk) -> None:
    """What `scorekeeper` shows with no command."""
    session = desk.keeper.current()
    if session and session.is_open:
        tip = hint("`scorekeeper play` goes on with it; `scorekeeper hand NAME...` records a hand.")
        desk.reply_table(session, lambda width: [*table.recap(session, width), tip])
    else:
        desk.reply(lambda: {"session": None}, lambda _: table.welcome())


def next_hand(context: typer.Context) -> None:
    desk = desk_of(context)
    session = desk.table().unended()
    desk.reply_table(session, lambda width: table.recap(session, width))


def standings(context: typer.Context, session: SessionArgument = None) -> None:
    desk = desk_of(context)
    shown = desk.keeper.table(desk.or_own(session)).session
    desk.reply_table(shown, lambda width: table.full_standings(shown, width))


def show(context: typer.Context, session: SessionArgument = None) -> None:
    desk = desk_of(context)
    shown = desk.keeper.table(desk.or_own(session)).session
    desk.reply_table(shown, lambda width: table.hand_by_hand(shown, width))
