"""Starting a session and showing it, for `start`, `play` and the prompt's first questions."""

from scorekeeper.api.table import Table
from scorekeeper.cli.desk import Desk
from scorekeeper.views import changes
from scorekeeper.views.screen import View, hint


def show_start(desk: Desk, table: Table) -> None:
    assert table.opening
    session, ended, remarks = table.opening
    desk.stay_with(session)

    def view(width: int) -> View:
        lines = [*changes.made_way(ended), *changes.remarks(remarks), *changes.started(session, width)]
        if desk.place == "shell":
            lines.append(hint("After each hand, type `scorekeeper hand` and the names, first out first."))
        return lines

    desk.reply_table(session, view)
