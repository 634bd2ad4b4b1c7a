"""One person, one record."""

from typing import Annotated

import typer

from scorekeeper.cli.desk import desk_of
from scorekeeper.session.names import as_typed
from scorekeeper.views import changes, league

WholeName = Annotated[list[str], typer.Argument(metavar="NAME")]


def players(context: typer.Context) -> None:
    if not context.invoked_subcommand:
        desk = desk_of(context)
        rows = [row._asdict() for row in desk.keeper.players.attendance()]
        desk.reply(lambda: {"players": rows}, lambda width: league.players(rows, width))


def rename(context: typer.Context, old: str, new: str) -> None:
    desk = desk_of(context)
    old, new = desk.keeper.players.rename(old, new)
    desk.say({"old": old, "new": new}, f"{old} is now {new}, in every session. Renaming again takes it back.")


def nickname(
    context: typer.Context,
    name: str,
    nickname: str,
    remove: Annotated[bool, typer.Option("--remove", help="Take the nickname away.")] = False,
) -> None:
    desk = desk_of(context)
    name, nickname = desk.keeper.players.nickname(name, nickname, remove=remove)
    news = (
        f"{nickname} no longer means {name}." if remove else f"{nickname} now means {name}, wherever a name is typed."
    )
    desk.say({"player": name, "nickname": nickname, "removed": remove}, news)


def merge(context: typer.Context, source: Annotated[str, typer.Argument(metavar="FROM")], into: str) -> None:
    desk = desk_of(context)
    source, into = desk.keeper.players.merge(source, into)
    desk.say(
        {"from": source, "into": into},
        f"{source} now counts as {into}. `players unmerge {as_typed(source)}` takes it back.",
    )


def unmerge(context: typer.Context, name: str) -> None:
    desk = desk_of(context)
    parted, other = desk.keeper.players.unmerge(name)
    desk.say({"player": parted, "from": other}, f"{parted} and {other} are two players again.")


def retire(context: typer.Context, name: WholeName) -> None:
    desk = desk_of(context)
    player = desk.keeper.players.retire(" ".join(name))
    desk.say(
        {"retired": player},
        f"{player} has retired, and is listed apart until they play again. Their hands and championships stay.",
        f"`players unretire {as_typed(player)}` takes it back.",
    )


def unretire(context: typer.Context, name: WholeName) -> None:
    desk = desk_of(context)
    player = desk.keeper.players.unretire(" ".join(name))
    desk.say({"unretired": player}, f"{player} is no longer retired.")


def remove(context: typer.Context, name: WholeName) -> None:
    desk = desk_of(context)
    player, table = desk.keeper.players.remove(" ".join(name))
    desk.reply(lambda: {"removed": player}, lambda width: changes.removed(player, table, width))
