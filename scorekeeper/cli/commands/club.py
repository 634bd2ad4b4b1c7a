"""A club night."""

from enum import StrEnum
from typing import Annotated

import typer

from scorekeeper.api.club import Drawn
from scorekeeper.cli.desk import Desk, desk_of
from scorekeeper.cli.parameters import Again, RulesOption, SessionDate, Settings
from scorekeeper.views import changes, club, objects
from scorekeeper.views.screen import View, hint

Tables = Annotated[int | None, typer.Option(metavar="N", help="How many; else about five players to each.")]
Seed = Annotated[int | None, typer.Option(metavar="N", help="The same number gives the same draw.")]


class Seating(StrEnum):
    mixed = "mixed"
    standing = "standing"


def show_night(context: typer.Context) -> None:
    if not context.invoked_subcommand:
        desk = desk_of(context)
        night = desk.keeper.club.night()
        desk.reply(lambda: objects.night(night), lambda width: club.overview(night, width))


def start(
    context: typer.Context,
    names: Annotated[list[str] | None, typer.Argument(metavar="NAME...", help="Whole names, in any order.")] = None,
    tables: Tables = None,
    rules: RulesOption = None,
    settings: Settings = None,
    name: Annotated[str | None, typer.Option(metavar="TEXT", help="The night's name.")] = None,
    date: SessionDate = None,
    again: Again = False,
    seed: Seed = None,
) -> None:
    desk = desk_of(context)
    drawn = desk.keeper.club.start(
        *names or (), tables=tables, rules=rules, options=settings, name=name, date=date, again=again, seed=seed
    )
    _show_draw(desk, drawn, "Record each hand by its names. `club next` draws again, and `club end` names the winner.")


def next_round(
    context: typer.Context,
    by: Annotated[Seating, typer.Option(help="New faces, or the leaders together.")] = Seating.mixed,
    top: Annotated[int | None, typer.Option(metavar="N", help="Keep the night's best N.")] = None,
    top_each: Annotated[int | None, typer.Option(metavar="N", help="Keep each table's best N.")] = None,
    tables: Tables = None,
    seed: Seed = None,
    joining: Annotated[list[str] | None, typer.Option("--with", metavar="NAME", help="Someone who has come.")] = None,
    leaving: Annotated[list[str] | None, typer.Option("--without", metavar="NAME", help="Someone who goes.")] = None,
) -> None:
    desk = desk_of(context)
    drawn = desk.keeper.club.next(
        by=by, top=top, top_each=top_each, tables=tables, seed=seed, joining=joining or (), leaving=leaving or ()
    )
    _show_draw(desk, drawn, "`club undo` takes this draw back.")


def undo(context: typer.Context) -> None:
    desk = desk_of(context)
    night, remarks, _ = desk.keeper.club.undo()
    desk.stay_with(desk.keeper.current())
    desk.reply(
        lambda: objects.night(night),
        lambda width: [*changes.remarks(remarks), *(club.overview(night, width) if night else [])],
    )


def end(context: typer.Context) -> None:
    desk = desk_of(context)
    night = desk.keeper.club.end()
    desk.reply(lambda: objects.night(night), lambda width: club.overview(night, width))


def _show_draw(desk: Desk, drawn: Drawn, tip: str) -> None:
    night, remarks, ended = drawn
    assert night
    desk.stay_with(night.sessions[-1])

    def view(width: int) -> View:
        return [*club.made_way(ended), *changes.remarks(remarks), *club.draw(night, width), hint(tip)]

    desk.reply(lambda: objects.night(night), view)
