"""Deleting, restoring and checking."""

from typing import Annotated

import typer

from scorekeeper.cli.desk import desk_of
from scorekeeper.errors import StorageTrouble
from scorekeeper.phrasing import counted
from scorekeeper.views import objects, upkeep

Sessions = Annotated[list[str], typer.Argument(metavar="SESSION...")]


def delete(context: typer.Context, sessions: Sessions) -> None:
    desk = desk_of(context)
    deleted = desk.keeper.delete(*sessions)
    desk.reply(lambda: {"deleted": list(deleted)}, lambda _: upkeep.deleted(deleted))


def restore(context: typer.Context, sessions: Sessions) -> None:
    desk = desk_of(context)
    restored = desk.keeper.restore(*sessions)
    desk.reply(lambda: {"restored": [session.number for session in restored]}, lambda _: upkeep.restored(restored))


def doctor(
    context: typer.Context, repair: Annotated[bool, typer.Option("--repair", help="Mend what can be mended.")] = False
) -> None:
    desk = desk_of(context)
    checkup = desk.keeper.doctor(repair=repair)
    if checkup.problems:
        desk.show(lambda _: upkeep.findings(checkup))
        remedy = "`doctor --repair` mends what it can." if checkup.can_repair else "`--repair` cannot mend that."
        found = f"Found {counted(len(checkup.problems), 'problem')}. {remedy}"
        raise StorageTrouble("damaged", found, objects.checkup(checkup))
    desk.reply(lambda: objects.checkup(checkup), lambda _: upkeep.findings(checkup))
