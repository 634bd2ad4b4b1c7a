"""A season by evenings: points for each evening's winner, runner-up and so on."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from scorekeeper.club.night import nights_among
from scorekeeper.rules.places import tidy_points
from scorekeeper.session.state import Session


class Scoring(NamedTuple):
    by_place: Sequence[float]
    """Places beyond these earn nothing."""
    best: int | None = None
    """How many of each player's evenings count."""


class SeasonPoints:
    """Takes sessions one at a time. An evening counts once it is over, and a club night counts as one."""

    def __init__(self, scoring: Scoring) -> None:
        self.scoring = scoring
        self._evenings: list[dict[str, float]] = []
        self._club_tables: list[Session] = []

    def add(self, session: Session) -> None:
        if session.club:
            self._club_tables.append(session)
        elif not session.is_open:
            winners = session.winners
            ranks = {row.player: 0 if row.player in winners else row.rank for row in session.standings if row.hands}
            self._evenings.append(self._earned(ranks))

    def totals(self) -> dict[str, float]:
        evenings = list(self._evenings)
        for night in nights_among(self._club_tables):
            played = {
                session.names[each] for session in night.sessions for hand in session.hands for each in hand.order
            }
            if not night.is_open:
                evenings.append(self._earned({row.player: row.rank for row in night.standings if row.player in played}))
        earned: dict[str, list[float]] = {}
        for evening in evenings:
            for player, points in evening.items():
                earned.setdefault(player, []).append(points)
        return {
            name: tidy_points(sum(sorted(each, reverse=True)[: self.scoring.best])) for name, each in earned.items()
        }

    def _earned(self, ranks: dict[str, int]) -> dict[str, float]:
        """Those of equal rank share the mean of their places' points."""
        earned: dict[str, float] = {}
        for _, group in groupby(sorted(ranks, key=ranks.__getitem__), ranks.__getitem__):
            tied = list(group)
            shared = sum(self.scoring.by_place[len(earned) : len(earned) + len(tied)])
            earned |= dict.fromkeys(tied, shared / len(tied))
        return earned
