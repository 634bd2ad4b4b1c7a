"""A night, as its sessions show it."""

from collections.abc import Iterable
from functools import cached_property
from itertools import groupby

from scorekeeper.club.standings import ClubStanding, across_cuts
from scorekeeper.session.events import ClubTable
from scorekeeper.session.state import Session


def place_of(session: Session) -> ClubTable:
    """For a session that is known to be a club night's."""
    assert session.club
    return session.club


class Night:
    """`rounds` are its sessions, oldest round first, and each round's by their tables' numbers."""

    def __init__(self, sessions: Iterable[Session]) -> None:
        self.sessions = sorted(sessions, key=lambda each: (place_of(each).round, place_of(each).table))
        self.rounds = [list(tables) for _, tables in groupby(self.sessions, lambda each: place_of(each).round)]
        latest = place_of(self.sessions[-1])
        self.id, self.uid, self.name, self.round = latest.night, latest.uid, latest.name, latest.round
        self.date = self.sessions[0].date

    def __repr__(self) -> str:
        return f"<Night {self.id}, round {self.round}>"

    @property
    def tables(self) -> dict[int, Session]:
        """Those of the latest round, by number."""
        return {place_of(session).table: session for session in self.rounds[-1]}

    @property
    def is_open(self) -> bool:
        return all(session.at_table for session in self.rounds[-1])

    @property
    def is_final(self) -> bool:
        return len(self.rounds[-1]) == 1 and len(self.stages) > 1

    @property
    def hands(self) -> int:
        return sum(len(session.hands) for session in self.sessions)

    @property
    def playing(self) -> dict[str, int]:
        """Everyone with a seat in the latest round → their table."""
        return {name: number for number, session in self.tables.items() for name in session.line_up}

    @property
    def stages(self) -> list[list[Session]]:
        """The sessions from each cut to the next."""
        stages: list[list[Session]] = []
        for tables in self.rounds:
            if not stages or place_of(tables[0]).draw.is_a_cut:
                stages.append([])
            stages[-1] += tables
        return stages

    @cached_property
    def standings(self) -> list[ClubStanding]:
        """Best first. Once the night is over, a last cut after which nothing was played does not count."""
        stages = self.stages
        while not self.is_open and stages[1:] and not any(session.hands for session in stages[-1]):
            stages.pop()
        return across_cuts(stages, self.playing)

    @property
    def winners(self) -> list[str]:
        """Who wins if play stops now."""
        return [row.player for row in self.standings if row.rank == 1 and row.hands]


def nights_among(sessions: Iterable[Session]) -> list[Night]:
    """Oldest first."""
    grouped: dict[str, list[Session]] = {}
    for session in sessions:
        if session.club:
            grouped.setdefault(session.club.uid, []).append(session)
    return sorted(map(Night, grouped.values()), key=lambda night: (night.date, night.id))
