"""Arriving and leaving."""

from typing import Annotated

import typer

from scorekeeper.cli.desk import desk_of
from scorekeeper.cli.parameters import Arriving, Seated
from scorekeeper.views import changes

MidHand = Annotated[bool, typer.Option("--mid-hand", help="The cards are dealt, though nobody is out yet.")]


def join(
    context: typer.Context,
    names: Arriving = None,
    after: Annotated[str | None, typer.Option(metavar="NAME", help="Sit on this player's left.")] = None,
    mid_hand: MidHand = False,
) -> None:
    desk = desk_of(context)
    table = desk.keeper.table_to_join(after, desk.own_table) if desk.keeper.is_club_night else desk.table()
    _, joined, event, remarks = table.join(*names or (), after=after, mid_hand=mid_hand)
    desk.reply_table(joined, lambda width: [*changes.remarks(remarks), *changes.joined(joined, event, width)])


def leave(context: typer.Context, names: Seated = None, mid_hand: MidHand = False) -> None:
    desk = desk_of(context)
    _, after, event = desk.table(names=names or ()).leave(*names or (), mid_hand=mid_hand)
    desk.reply_table(after, lambda width: changes.left(after, event, width))
