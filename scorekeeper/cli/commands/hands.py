"""Recording hands."""

from typing import Annotated

import typer

from scorekeeper.cli.desk import Desk, desk_of
from scorekeeper.cli.parameters import Everyone, Fouls, Seated
from scorekeeper.errors import BadUsage
from scorekeeper.session import events as ev
from scorekeeper.session import hand_checks
from scorekeeper.session.hand_checks import Typed
from scorekeeper.session.state import Session
from scorekeeper.session.table_checks import in_play
from scorekeeper.views import changes, table
from scorekeeper.views.screen import heading


def hand(
    context: typer.Context,
    names: Seated = None,
    foul: Fouls = None,
    before: Annotated[int | None, typer.Option(metavar="NUMBER", help="A forgotten hand, before this one.")] = None,
    everyone: Everyone = False,
) -> None:
    """Record a whole hand, in the order in which players went out.

    scorekeeper hand cy ana dee
    scorekeeper hand 314
    scorekeeper hand ben! cy ana
    """
    desk, typed = desk_of(context), Typed(names or (), foul or (), everyone=everyone)
    if everyone and before is None:
        raise BadUsage("--everyone goes with --before. For the next hand, use `join` and `leave`.")
    with desk.changing() as change:
        session = in_play(change.at_table())
        if before is None:
            event = hand_checks.play_hand(session, typed)
        else:
            event = hand_checks.insert_hand(session, typed, before)
        after = change.record(session, event)
    _warn_if_old(desk, session, change.now)
    warn_of_bankruptcy(desk, session, after, event)
    desk.reply_table(after, lambda width: changes.hand_saved(after, width, before))


def out(
    context: typer.Context,
    names: Seated = None,
    foul: Fouls = None,
    new: Annotated[bool, typer.Option("--new", help="This begins a hand, though the last has just closed.")] = False,
) -> None:
    """Record players as they go out; the hand closes by itself.

    scorekeeper out cy
    scorekeeper out ana dee
    """
    desk, typed = desk_of(context), Typed(names or (), foul or ())
    with desk.changing() as change:
        session = change.at_table()
        is_guarded = not (new or session.ended or desk.place == "replay")
        echoed = hand_checks.echoed_players(session, typed, change.now) if is_guarded else []
        if not echoed:
            event = hand_checks.go_out(in_play(session), typed)
            after = change.record(session, event) if event.steps else session
    if echoed:
        desk.reply_table(session, lambda _: changes.echo(session, echoed))
    else:
        _warn_if_old(desk, session, change.now)
        desk.reply_table(after, lambda width: changes.went_out(after, event.steps, width))


def redeal(context: typer.Context) -> None:
    """Drop a half-entered hand."""
    desk = desk_of(context)
    with desk.changing() as change:
        session = in_play(change.at_table())
        after = change.record(session, hand_checks.redeal(session))
    news = heading(f"Hand {len(after.hands) + 1} is dropped: deal it again.")
    desk.reply_table(after, lambda width: [news, *table.preparation(after, width)])


def _warn_if_old(desk: Desk, session: Session, now: float) -> None:
    if session.is_stale(now):
        desk.warn(
            f"This went into an old session: {session.label}, from {session.date}, was idle for over twelve hours. "
            "For a new evening, `undo` and then `start --again`."
        )


def warn_of_bankruptcy(desk: Desk, before: Session, after: Session, event: ev.Played | ev.Fixed) -> None:
    if number := hand_checks.misfit_bankruptcy(before, after, event):
        remedy = f"`fix {number} NAME...` enters it again" if number <= len(after.hands) else "`redeal` drops it"
        desk.warn(f"Bankruptcy in hand {number} no longer fits who won the hand before. Its order stands; {remedy}.")
