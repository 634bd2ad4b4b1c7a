"""One self-contained HTML page, for a session, the league or the rules."""

from collections.abc import Sequence

from scorekeeper.league.records import divided, league_with_history
from scorekeeper.league.season import ALL_TIME, Season
from scorekeeper.rules.house import Rules
from scorekeeper.session.state import Session
from scorekeeper.views import graphs, rules_card, sentences
from scorekeeper.views.html import render

_CHARTED_RATINGS = 10
_CHARTED_DATES = 40
_SESSIONS_IN_FULL = 50


def of_session(session: Session, title: str | None = None) -> str:
    return render(
        "session.html",
        session=session,
        title=title or session.name,
        outcome=sentences.outcome(session),
        highlights=sentences.highlights(session),
        chart=graphs.race(session),
        colours=graphs.colours_at(session),
    )


def of_league(sessions: Sequence[Session], season: Season = ALL_TIME) -> str:
    played = [session for session in sessions if session.hands]
    totals, history = league_with_history(played, _CHARTED_DATES, season.retirements)
    regulars, *others = divided(totals.table(min_hands=season.min_hands))
    charted = [record.player for record in regulars[:_CHARTED_RATINGS]]
    return render(
        "league.html",
        title=season.heading,
        totals=totals,
        regulars=regulars,
        apart=[(title, records) for title, records in zip(sentences.APART, others, strict=True) if records],
        min_hands=season.min_hands,
        outcome=sentences.league_leader(regulars[0], season.is_over) if regulars else None,
        unfairness=sentences.unfairness(totals),
        chart=graphs.ratings(history, charted),
        colours=graphs.colours(charted),
        sessions=played[::-1],
        in_full=_SESSIONS_IN_FULL,
    )


def of_rules(rules: Rules, caption: str = "") -> str:
    """The card to lay on the table. Its type shrinks as the rules grow, so that it stays on one sheet."""
    sections = rules_card.sections(rules)
    length = sum(len(sentence) + 30 for _, sentences in sections for sentence in sentences)
    points = max(4.5, min(13, 13 * (1900 / length) ** 0.5))
    return render(
        "card.html", order=rules_card.card_order(rules), sections=sections, points=round(points, 1), caption=caption
    )
