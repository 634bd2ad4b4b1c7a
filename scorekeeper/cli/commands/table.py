"""Looking at a session."""

import typer

from scorekeeper.cli.desk import desk_of
from scorekeeper.cli.parameters import SessionArgument
from scorekeeper.views import table


def next_hand(context: typer.Context) -> None:
    desk = desk_of(context)
    session = desk.table().unended()
    desk.reply_table(session, lambda width: table.recap(session, width))


def standings(context: typer.Context, session: SessionArgument = None) -> None:
    desk = desk_of(context)
    shown = desk.table_to_show(session).session
    desk.reply_table(shown, lambda width: table.full_standings(shown, width))


def show(context: typer.Context, session: SessionArgument = None) -> None:
    desk = desk_of(context)
    shown = desk.table_to_show(session).session
    desk.reply_table(shown, lambda width: table.hand_by_hand(shown, width))
