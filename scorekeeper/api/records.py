"""The history, the league table and one player's record."""

import datetime
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from scorekeeper.api.access import Part, date_of
from scorekeeper.api.boundary import offered
from scorekeeper.errors import BadUsage, Refusal
from scorekeeper.phrasing import listing, quoted
from scorekeeper.rules.house import bare
from scorekeeper.session.state import Session
from scorekeeper.spelling import did_you_mean
from scorekeeper.storage.store import Store
from scorekeeper.views import objects

if TYPE_CHECKING:
    from scorekeeper.league.records import Career, League, Record

Day = str | int | datetime.date | None
"""A date, a month such as `2026-03`, or a year."""
_OTHER_COLUMN_NAMES = {
    "name": "player", "won": "sessions_won", "wins": "sessions_won", "average": "average_place",
    "place": "average_place", "president": "presidencies", "scum": "scums",
}  # fmt: skip


class Summary(NamedTuple):
    """One row of the history."""

    id: int
    name: str | None
    date: str
    open: bool
    players: list[str]
    hands: int
    winners: list[str]


class Stats(NamedTuple):
    """What the sessions of a period add up to."""

    league: "League"
    players: "list[Record]"
    """The league table's rows, in the order asked for."""
    career: "Career | None" = None
    """The record of the player who was named."""


class Year(NamedTuple):
    year: int
    leaders: "list[Record]"
    """Its regulars, with the champion first."""


@offered
class Records(Part):
    """The keeper's use cases that look across sessions."""

    def history(
        self, *players: str | None, player: str | None = None, since: Day = None, until: Day = None
    ) -> list[Summary]:
        """The sessions that all these players played, oldest first."""
        store = self._access.store()
        sessions = self._in_period(store, since, until)
        names = {store.catalog.roster.pick(typed).name for typed in (*players, player) if typed is not None}
        rows = [Summary(**objects.summary(session)) for session in sessions if names <= session.numbers.keys()]
        return sorted(rows, key=lambda row: (row.date, row.id))

    def stats(
        self,
        player: str | None = None,
        *,
        since: Day = None,
        until: Day = None,
        sort: str = "rating",
        min_hands: int = 0,
    ) -> Stats:
        """The league table, and for a `player` their record in depth."""
        from scorekeeper.league.records import Career, League

        column, store = _column(sort), self._access.store()
        league = League(store.catalog.roster.retirements if since is None and until is None else None)
        career = None if player is None else Career(store.catalog.roster.pick(player).name)
        for session in self._in_period(store, since, until):
            league.add(session)
            if career:
                career.add(session)
        return Stats(league, league.table(column, min_hands), career)

    def years(self, *, since: Day = None, until: Day = None) -> list[Year]:
        """Each year that has hands, rated by itself, oldest first."""
        from scorekeeper.league.records import League

        leagues: dict[int, League] = {}
        for session in self._in_period(self._access.store(), since, until):
            leagues.setdefault(int(session.date[:4]), League()).add(session)
        return [Year(year, leagues[year].leaders) for year in sorted(leagues) if leagues[year].hands]

    def _in_period(self, store: Store, since: Day, until: Day) -> Iterable[Session]:
        from scorekeeper.league.records import in_period

        return in_period(self._access.sessions(store), *period(since, until))


def _column(typed: str) -> str:
    from scorekeeper.league.records import SORT_COLUMNS

    column = ({bare(column): column for column in SORT_COLUMNS} | _OTHER_COLUMN_NAMES).get(bare(typed))
    if column is None:
        hint = did_you_mean(typed, SORT_COLUMNS)
        raise BadUsage(f"There is no column {quoted(typed)}.{hint} Sort by {listing(SORT_COLUMNS, 'or')}.")
    return column


def period(since: Day, until: Day) -> tuple[str, str]:
    """Bounds to compare dates with as text. A year or a month stands for all its days."""

    def bound(text: str, rest: str) -> str:
        missing = 2 - text.count("-") if text[:4].isdigit() and len(text) <= 7 else 0
        first_day = date_of(text + "-01" * missing)
        return first_day[: 10 - 3 * missing] + rest * missing

    first = "" if since is None else bound(str(since), "-01")
    last = "9999-99" if until is None else bound(str(until), "-31")
    if first > last:
        raise Refusal("bad-date", f"--since {since} is after --until {until}. Swap them.")
    return first, last
