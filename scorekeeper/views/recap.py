"""A few plain lines for a group chat."""

from collections.abc import Sequence

from scorekeeper.league.records import League
from scorekeeper.phrasing import counted
from scorekeeper.session.state import Session
from scorekeeper.views import sentences

_MOST_PLAYERS = 20


def of_session(session: Session) -> str:
    lines = [
        f"{session.name or 'President'}, {session.date}: {counted(len(session.hands), 'hand')}",
        sentences.outcome(session),
        *(f"{row.rank}. {row.player}: {counted(row.points, 'point')}" for row in session.standings if row.hands),
        *(f"{label}: {text}" for label, text in (*sentences.highlights(session), *sentences.asides(session))),
    ]
    return "\n".join(lines) + "\n"


def of_league(sessions: Sequence[Session]) -> str:
    totals = League()
    for session in sessions:
        totals.add(session)
    lines = [f"The President league: {counted(totals.sessions, 'session')}, {counted(totals.hands, 'hand')}"]
    for rank, record in enumerate(sorted(totals.table(), key=lambda record: not record.regular)[:_MOST_PLAYERS], 1):
        rated = f"{record.rating:.0f}{' (provisional)' if record.provisional else ''}"
        lines.append(f"{rank}. {record.player}: rated {rated}, won {record.sessions_won} of {record.sessions}")
    return "\n".join([*lines, *filter(None, [sentences.unfairness(totals)])]) + "\n"
