"""A few plain lines for a group chat."""

from collections.abc import Sequence

from scorekeeper.league.records import League, Record, divided
from scorekeeper.league.season import ALL_TIME, Season
from scorekeeper.phrasing import counted
from scorekeeper.session.state import Session
from scorekeeper.views import sentences

_MOST_PLAYERS = 20


def of_session(session: Session, title: str | None = None) -> str:
    lines = [
        f"{title or session.name or 'President'}, {session.date}: {counted(len(session.hands), 'hand')}",
        sentences.outcome(session),
        *(f"{row.rank}. {row.player}: {counted(row.points, 'point')}" for row in session.standings if row.hands),
        *(f"{label}: {text}" for label, text in (*sentences.highlights(session), *sentences.asides(session))),
    ]
    return "\n".join(lines) + "\n"


def _told(record: Record) -> str:
    rated = f"{record.rating:.0f}{' (provisional)' if record.provisional else ''}"
    return f"{record.player}: rated {rated}, won {record.sessions_won} of {record.sessions}"


def of_league(sessions: Sequence[Session], season: Season = ALL_TIME) -> str:
    totals = League(season.retirements)
    for session in sessions:
        totals.add(session)
    regulars, *others = divided(totals.table(min_hands=season.min_hands))
    lines = [f"{season.heading}: {counted(totals.sessions, 'session')}, {counted(totals.hands, 'hand')}"]
    lines += [sentences.league_leader(regulars[0], season.is_over)] if regulars and season.is_over else []
    lines += [f"{rank}. {_told(record)}" for rank, record in enumerate(regulars[:_MOST_PLAYERS], 1)]
    for title, records in zip(sentences.APART, others, strict=True):
        lines += [f"{title}:", *map(_told, records[:_MOST_PLAYERS])] if records else []
    return "\n".join([*lines, *filter(None, [sentences.unfairness(totals)])]) + "\n"
