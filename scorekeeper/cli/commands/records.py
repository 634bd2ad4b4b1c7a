"""The history and the league table."""

from enum import StrEnum
from typing import Annotated

import typer

from scorekeeper.api.access import words
from scorekeeper.cli.desk import desk_of
from scorekeeper.cli.parameters import MinHands, Since, Until
from scorekeeper.errors import BadUsage
from scorekeeper.league.records import SORT_COLUMNS
from scorekeeper.views import league as views
from scorekeeper.views import objects


class Period(StrEnum):
    year = "year"


def history(
    context: typer.Context,
    player: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Only those that they played.")] = None,
    since: Since = None,
    until: Until = None,
    everything: Annotated[bool, typer.Option("--all", help="Every session, not just the latest.")] = False,
) -> None:
    desk, is_filtered = desk_of(context), bool(player or since or until)
    rows = [row._asdict() for row in desk.keeper.history(*words(player or ()), since=since, until=until)]
    desk.reply(lambda: {"sessions": rows}, lambda width: views.history(rows, everything, is_filtered, width))


def stats(
    context: typer.Context,
    names: Annotated[list[str] | None, typer.Argument(metavar="NAME")] = None,
    since: Since = None,
    until: Until = None,
    sort: Annotated[str, typer.Option(metavar="COLUMN", help=f"{', '.join(SORT_COLUMNS)}.")] = "rating",
    min_hands: MinHands = 0,
    by: Annotated[Period | None, typer.Option(help="Each year's champion.")] = None,
) -> None:
    desk, is_filtered = desk_of(context), bool(since or until or min_hands)
    player = " ".join(names) if names else None
    league, rows, career = desk.keeper.stats(player, since=since, until=until, sort=sort, min_hands=min_hands)
    if by and career:
        raise BadUsage("--by year is for the whole league. Leave off the name, or the flag.")
    if by:
        years = desk.keeper.years(since=since, until=until)
        champions = [{"year": year, "champion": leaders[0].player} for year, leaders in years]
        desk.reply(lambda: objects.league(league, rows) | {"years": champions}, lambda width: views.years(years, width))
    elif career:
        desk.reply(lambda: objects.career(league, career), lambda width: views.career(league, career, width))
    else:
        desk.reply(lambda: objects.league(league, rows), lambda width: views.league(league, rows, is_filtered, width))
