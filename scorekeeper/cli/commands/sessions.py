"""Starting, ending and reopening a session."""

from collections.abc import Sequence

import typer

from scorekeeper.cli.arrivals import greet
from scorekeeper.cli.choosing_rules import for_new_session
from scorekeeper.cli.commands.line_up import warn_of_points
from scorekeeper.cli.desk import Desk, desk_of
from scorekeeper.cli.parameters import Again, Arriving, RulesOption, SessionArgument, SessionDate, SessionName, Settings
from scorekeeper.errors import Refusal
from scorekeeper.phrasing import counted, listing
from scorekeeper.rules.house import Rules
from scorekeeper.session import events as ev
from scorekeeper.session import table_checks
from scorekeeper.session.names import table_names
from scorekeeper.session.state import Session
from scorekeeper.storage.change import Change, unique_id
from scorekeeper.views import changes, table
from scorekeeper.views.screen import View, hint, line


def start(
    context: typer.Context,
    names: Arriving = None,
    rules: RulesOption = None,
    settings: Settings = None,
    name: SessionName = None,
    date: SessionDate = None,
    again: Again = False,
) -> None:
    """Start a session, with the names clockwise.

    scorekeeper start Ana Ben Cy Dee
    scorekeeper start Mary Jo, Ben, Cy --rules party --set twos=clears
    scorekeeper start --again
    """
    desk = desk_of(context)
    players, base = table_names(names or ()), None
    if again:
        last = desk.store().in_view()
        if last is None:
            raise Refusal("no-such-session", "There is no earlier session to repeat. Give the names, clockwise.")
        players, base = players or line_up(last), last.rules
    if not players:
        raise Refusal("missing-name", "Name the players clockwise, as in `start Ana Ben Cy Dee`.")
    begin(desk, players, for_new_session(desk, rules, settings, base), name, date)


def line_up(session: Session) -> list[str]:
    return session.named(session.seating.seats(session.present))


def begin(desk: Desk, names: Sequence[str], rules: Rules, name: str | None = None, date: str | None = None) -> None:
    table_checks.check_line_up(names)
    name, date = table_checks.checked_session_name(name) if name else None, desk.date(date or "today")
    chosen, greeting = greet(desk, names)
    with desk.changing(needs_session=False) as change:
        players = [ev.Player(number, *person) for number, person in enumerate(change.enrol(chosen), 1)]
        table_checks.check_line_up([player.name for player in players])
        ended = _ending_open_session(change)
        seats = [player.number for player in players]
        session = change.create(ev.Started(unique_id(), name, date, players, seats, rules.values, rules.notes))
        change.bring_to_table(session.number)
        change.catalog.latest = session.number
    warn_of_points(desk, session)
    tip = hint("After each hand, type `scorekeeper hand` and the names in the order in which they went out.")
    desk.reply_table(
        session, lambda width: [*ended, *greeting, *changes.started(session, width), *[tip] * (desk.place == "shell")]
    )


def _ending_open_session(change: Change) -> View:
    session = change.current()
    if not (session and session.is_open):
        return []
    won = f", won by {listing(session.winners)}" if session.winners else ""
    return [
        line(
            f"Ended {session.label}, which was still open: {counted(len(session.hands), 'hand')}{won}. "
            f"`resume {session.number}` reopens it."
        )
    ]


def end(context: typer.Context) -> None:
    """End the session, and name the winner."""
    desk = desk_of(context)
    with desk.changing() as change:
        session = table_checks.not_ended(change.at_table())
        after = change.record(session, ev.Ended()) if session.is_open else session
    desk.reply_table(after, lambda width: table.result(after, width))


def resume(context: typer.Context, session: SessionArgument = None) -> None:
    """Reopen a session; with none named, the last one played."""
    desk = desk_of(context)
    ended: View = []
    with desk.changing() as change:
        chosen = change.at_table() if session is None else change.pick(session)
        if chosen.reached_end:
            if chosen.at_table and not chosen.ended:
                raise table_checks.reached_end(chosen)
            desk.warn(table_checks.reached_end(chosen).message)
        if not chosen.is_open:
            ended = _ending_open_session(change)
            chosen = change.reopen(chosen)
    desk.reply_table(chosen, lambda width: [*ended, *table.recap(chosen, width)])
