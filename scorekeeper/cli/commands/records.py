"""The history and the league table."""

from typing import Annotated

import typer

from scorekeeper.cli.desk import Desk, desk_of
from scorekeeper.cli.parameters import complete_known
from scorekeeper.errors import BadUsage, Refusal
from scorekeeper.league.records import SORT_COLUMNS, Career, League, in_period
from scorekeeper.league.roster import pick_name
from scorekeeper.phrasing import listing, quoted
from scorekeeper.rules.house import bare
from scorekeeper.spelling import did_you_mean
from scorekeeper.storage.store import Store
from scorekeeper.views import league as league_views
from scorekeeper.views import objects

Since = Annotated[str | None, typer.Option(metavar="DATE", help="From this date, month or year.")]
Until = Annotated[str | None, typer.Option(metavar="DATE", help="Up to and including this one.")]
_COLUMN_NAMES = {bare(column): column for column in SORT_COLUMNS} | {
    "name": "player", "won": "sessions_won", "wins": "sessions_won", "average": "average_place",
    "place": "average_place", "president": "presidencies", "scum": "scums",
}  # fmt: skip


def _period(desk: Desk, since: str | None, until: str | None) -> tuple[str, str]:
    """Bounds to compare dates with as text. A year or a month stands for all its days."""

    def bound(text: str, rest: str) -> str:
        missing = 2 - text.count("-") if text[:4].isdigit() and len(text) <= 7 else 0
        first_day = desk.date(text + "-01" * missing)
        return first_day[: 10 - 3 * missing] + rest * missing

    first, last = "" if since is None else bound(since, "-01"), "9999-99" if until is None else bound(until, "-31")
    if first > last:
        raise Refusal("bad-date", f"--since {since} is after --until {until}. Swap them.")
    return first, last


def _player(store: Store, typed: str) -> str:
    member = store.catalog.roster.find(typed)
    return member.name if member else pick_name(typed, store.catalog.roster.people)


def history(
    context: typer.Context,
    player: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only this player's.", autocompletion=complete_known)
    ] = None,
    since: Since = None,
    until: Until = None,
    everything: Annotated[bool, typer.Option("--all", help="Every session, not just the latest.")] = False,
) -> None:
    """The sessions, oldest first.

    scorekeeper history --player ana --since 2026
    """
    desk = desk_of(context)
    store, period = desk.store(), _period(desk, since, until)
    name = None if player is None else _player(store, player)
    rows = [objects.summary(s) for s in in_period(desk.sessions(store), *period) if name is None or name in s.numbers]
    rows.sort(key=lambda row: (row["date"], row["id"]))
    is_filtered = bool(player or since or until)
    desk.reply(lambda: {"sessions": rows}, lambda width: league_views.history(rows, everything, is_filtered, width))


def stats(
    context: typer.Context,
    names: Annotated[list[str] | None, typer.Argument(metavar="NAME", autocompletion=complete_known)] = None,
    since: Since = None,
    until: Until = None,
    sort: Annotated[str, typer.Option(metavar="COLUMN", help=f"{', '.join(SORT_COLUMNS)}.")] = "rating",
    min_hands: Annotated[int, typer.Option(metavar="N", min=0, help="Leave out those with fewer hands.")] = 0,
) -> None:
    """The league table, or one player's record.

    scorekeeper stats --since 2026 --sort presidencies
    scorekeeper stats ana
    """
    desk = desk_of(context)
    column = _COLUMN_NAMES.get(bare(sort))
    if column is None:
        hint = did_you_mean(sort, SORT_COLUMNS)
        raise BadUsage(f"There is no column {quoted(sort)}.{hint} Sort by {listing(SORT_COLUMNS, 'or')}.")
    store, league = desk.store(), League()
    career = Career(_player(store, " ".join(names))) if names else None
    for session in in_period(desk.sessions(store), *_period(desk, since, until)):
        league.add(session)
        if career:
            career.add(session)
    if career:
        desk.reply(
            lambda: league_views.career_object(league, career), lambda width: league_views.career(league, career, width)
        )
    else:
        rows = league.table(column, min_hands)
        desk.reply(
            lambda: league_views.league_object(league, rows),
            lambda width: league_views.league(league, rows, bool(since or until or min_hands), width),
        )
