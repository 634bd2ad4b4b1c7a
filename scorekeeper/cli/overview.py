"""The program, run with no command."""

from scorekeeper.cli.desk import Desk
from scorekeeper.views import table
from scorekeeper.views.screen import hint


def overview(desk: Desk) -> None:
    """What `scorekeeper` shows with no command."""
    session = desk.keeper.current()
    if session and session.club and desk.keeper.is_club_night:
        from scorekeeper.views import club, objects

        night = desk.keeper.club.night()
        desk.reply(lambda: objects.table(session) | objects.night(night), lambda width: club.overview(night, width))
    elif session and session.is_open:
        tip = hint("`scorekeeper play` goes on with it; `scorekeeper hand NAME...` records a hand.")
        desk.reply_table(session, lambda width: [*table.recap(session, width), tip])
    else:
        desk.reply(lambda: {"session": None}, lambda _: table.welcome())
