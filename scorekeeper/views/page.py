"""One self-contained HTML page, for a session or for the league."""

from collections.abc import Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined

from scorekeeper.league.records import league_with_history
from scorekeeper.phrasing import counted, figure, listing, ordinal
from scorekeeper.rules.house import Rules
from scorekeeper.rules.options import COMMON_HOUSE_RULES
from scorekeeper.session.state import Session
from scorekeeper.views import chart, rules_card, sentences

_CHARTED_PLAYERS = 16
_CHARTED_RATINGS = 10
_CHARTED_DATES = 40
_SESSIONS_IN_FULL = 50


def _render(template: str, **values: object) -> str:
    environment = Environment(
        loader=PackageLoader("scorekeeper.views"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    helpers = {"counted": counted, "listing": listing, "order_of": sentences.finishing_order, "frame": chart}
    environment.globals.update(helpers, house_rules=_house_rules, figure=figure, asides=sentences.asides)
    return environment.get_template(template).render(values)


def _house_rules(rules: Rules) -> list[str]:
    keys = dict.fromkeys([*rules.departures, "passing", *COMMON_HOUSE_RULES, "swap", "points", "winner"])
    return [*map(rules.sentence, keys), *(f"{power.name}: {power.sentence}" for power in rules.powers), *rules.notes]


def _places(session: Session) -> chart.Chart | None:
    if not session.hands:
        return None
    orders = [dict(zip(session.named(hand.order), hand.mean_places, strict=True)) for hand in session.hands]
    players = [row.player for row in session.standings if row.hands][:_CHARTED_PLAYERS]
    series = {name: [order.get(name) for order in orders] for name in players}
    places = {float(place): ordinal(place) for place in range(1, max(map(len, orders)) + 1)}
    return chart.chart(series, [str(number) for number in range(1, len(orders) + 1)], places, 12)


def of_session(session: Session) -> str:
    return _render(
        "session.html",
        session=session,
        outcome=sentences.outcome(session),
        highlights=sentences.highlights(session),
        chart=_places(session),
    )


def _ratings(history: list[tuple[str, dict[str, float]]], players: list[str]) -> chart.Chart | None:
    if not players:
        return None
    series = {name: [ratings.get(name) for _, ratings in history] for name in players}
    values = [value for line in series.values() for value in line if value is not None]
    step = next((step for step in (10, 25, 50, 100, 250) if max(values) - min(values) <= 6 * step), 500)
    ticks = range(int(max(values) // step + 1) * step, int(min(values) // step) * step - 1, -step)
    return chart.chart(series, [date for date, _ in history], {float(tick): str(tick) for tick in ticks}, 4)


def of_league(sessions: Sequence[Session]) -> str:
    played = [session for session in sessions if session.hands]
    totals, history = league_with_history(played, _CHARTED_DATES)
    records = sorted(totals.table(), key=lambda record: not record.regular)
    charted = sorted(records, key=lambda record: (record is not records[0], -record.hands))[:_CHARTED_RATINGS]
    return _render(
        "league.html",
        totals=totals,
        records=records,
        leader=records[0] if records else None,
        unfairness=sentences.unfairness(totals),
        chart=_ratings(history, [record.player for record in records if record in charted]),
        sessions=played[::-1],
        in_full=_SESSIONS_IN_FULL,
    )


def of_rules(rules: Rules) -> str:
    """The card to lay on the table. Its type shrinks as the rules grow, so that it stays on one sheet."""
    sections = rules_card.sections(rules)
    length = sum(len(sentence) + 30 for _, sentences in sections for sentence in sentences)
    points = max(4.5, min(13, 13 * (1900 / length) ** 0.5))
    return _render("card.html", order=rules_card.card_order(rules), sections=sections, points=round(points, 1))
