"""Arriving and leaving."""

from typing import Annotated

import typer

from scorekeeper.cli.arrivals import greet
from scorekeeper.cli.desk import Desk, desk_of
from scorekeeper.cli.parameters import Arriving, Seated, complete_seated
from scorekeeper.rules.places import points_misfit
from scorekeeper.session import table_checks
from scorekeeper.session.names import whole_names
from scorekeeper.session.state import Session
from scorekeeper.views import changes

MidHand = Annotated[bool, typer.Option("--mid-hand", help="The cards are dealt, though nobody is out yet.")]


def warn_of_points(desk: Desk, session: Session) -> None:
    if warning := points_misfit(session.rules, len(session.present)):
        desk.warn(warning)


def join(
    context: typer.Context,
    names: Arriving = None,
    after: Annotated[
        str | None, typer.Option(metavar="NAME", help="Sit on this player's left.", autocompletion=complete_seated)
    ] = None,
    mid_hand: MidHand = False,
) -> None:
    """Someone arrives, or comes back.

    scorekeeper join Fay --after ben
    """
    desk = desk_of(context)
    session = table_checks.in_play(desk.store().at_table())
    chosen, greeting = greet(desk, whole_names(names or ()), session.named(session.present))
    with desk.changing() as change:
        session = table_checks.in_play(change.at_table())
        event = table_checks.join(session, change.enrol(chosen), after, mid_hand)
        joined = change.record(session, event)
    warn_of_points(desk, joined)
    if after is not None and joined.seating.is_by_rank:
        desk.warn("Seats go by rank here, so --after changes nothing. `edit --seats` overrules that for one hand.")
    desk.reply_table(joined, lambda width: [*greeting, *changes.joined(joined, event, width)])


def leave(context: typer.Context, names: Seated = None, mid_hand: MidHand = False) -> None:
    """Someone leaves or sits out, and keeps their points.

    scorekeeper leave ben
    """
    desk = desk_of(context)
    with desk.changing() as change:
        session = table_checks.in_play(change.at_table())
        event = table_checks.leave(session, names or (), mid_hand)
        after = change.record(session, event)
    warn_of_points(desk, after)
    desk.reply_table(after, lambda width: changes.left(after, event, width))
