"""The history and the league table."""

from enum import StrEnum
from typing import Annotated

import typer

from scorekeeper.api.access import words
from scorekeeper.api.records import column_named
from scorekeeper.cli.desk import desk_of
from scorekeeper.cli.parameters import BestEvenings, MinHands, SeasonPoints, Since, Until
from scorekeeper.errors import BadUsage
from scorekeeper.league.records import SORT_COLUMNS
from scorekeeper.views import league as views
from scorekeeper.views import objects
from scorekeeper.views.screen import View


class Period(StrEnum):
    year = "year"
    month = "month"


def history(
    context: typer.Context,
    player: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Only those that they played.")] = None,
    since: Since = None,
    until: Until = None,
    everything: Annotated[bool, typer.Option("--all", help="Every session, not just the latest.")] = False,
) -> None:
    desk, is_filtered = desk_of(context), bool(player or since or until)
    rows = [row._asdict() for row in desk.keeper.history(*words(player or ()), since=since, until=until)]

    def view(width: int) -> View:
        nights = desk.keeper.club.nights() if any(row["club"] for row in rows) else []
        return views.history(views.by_evening(rows, nights), everything, is_filtered, width)

    desk.reply(lambda: {"sessions": rows}, view)


def stats(
    context: typer.Context,
    names: Annotated[list[str] | None, typer.Argument(metavar="NAME")] = None,
    since: Since = None,
    until: Until = None,
    sort: Annotated[str | None, typer.Option(metavar="COLUMN", help=f"{', '.join(SORT_COLUMNS)}.")] = None,
    min_hands: MinHands = 0,
    by: Annotated[Period | None, typer.Option(help="Each year's champion, or each month's.")] = None,
    points: SeasonPoints = None,
    best: BestEvenings = None,
) -> None:
    desk, is_filtered = desk_of(context), bool(since or until or min_hands)
    player = " ".join(names) if names else None
    if by and player:
        raise BadUsage(f"--by {by} is for the whole league. Leave off the name, or the flag.")
    league, rows, career = desk.keeper.stats(
        player, since=since, until=until, sort=sort, min_hands=min_hands, points=points, best=best
    )
    if by:
        periods = desk.keeper.periods(by, since=since, until=until, points=points, best=best)
        desk.reply(
            lambda: objects.league(league, rows) | objects.champions(by, periods),
            lambda width: views.champions(by, periods, width),
        )
    elif career:
        desk.reply(lambda: objects.career(league, career), lambda width: views.career(league, career, width))
    else:
        column = column_named(sort) if sort else None
        desk.reply(
            lambda: objects.league(league, rows), lambda width: views.league(league, rows, is_filtered, width, column)
        )
