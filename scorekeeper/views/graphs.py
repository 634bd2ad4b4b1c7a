"""What the pages' charts show: the race for points, and ratings over time."""

import math
from collections.abc import Iterable, Mapping, Sequence

from scorekeeper.phrasing import figure
from scorekeeper.rules.places import scores
from scorekeeper.session.state import Session
from scorekeeper.views.chart import Chart, chart

COLOURS = 16
"""How many `base.css` has. No more lines than this are drawn."""
_MOST_STEPS = 100

Series = Mapping[str, Sequence[float | None]]


def colours(players: Iterable[str]) -> dict[str, int]:
    return dict(zip(players, range(COLOURS), strict=False))


def colours_at(session: Session) -> dict[str, int]:
    """They go by player number, so that they stay as the standings change."""
    return colours(sorted((row.player for row in session.standings[:COLOURS]), key=session.numbers.__getitem__))


def _ticks(series: Series, least_step: int) -> dict[float, str]:
    """Round numbers that take in every value, from the top down."""
    values = [value for line in series.values() for value in line if value is not None]
    low, high = min(values), max(values)
    steps = (size * 10**power for power in range(12) for size in (1, 2, 5))
    step = next(step for step in steps if step >= least_step and high - low <= 5 * step)
    bottom = math.floor(low / step) * step
    return {tick: figure(tick) for tick in range(max(math.ceil(high / step) * step, bottom + step), bottom - 1, -step)}


def running_points(session: Session) -> Series:
    """Each player's total before the first hand and after every one. It is None until they are about to play."""
    gains: dict[str, dict[int, float]] = {row.player: {} for row in session.standings if row.hands}
    for number, (hand, points) in enumerate(zip(session.hands, scores(session.rules, session.hands), strict=True), 1):
        for name, gain in zip(session.named(hand.order), points, strict=True):
            gains[name].setdefault(number - 1, 0)
            gains[name][number] = gain
    for player, amount, _, after_hands in session.adjustments:
        if own := gains.get(session.names[player]):
            own[after_hands] = own.get(after_hands, 0) + amount
    series = {}
    for name, own in gains.items():
        line: list[float | None] = [None] * min(own)
        total = 0.0
        for number in range(len(line), len(session.hands) + 1):
            total += own.get(number, 0)
            line.append(total)
        series[name] = line
    return series


def race(session: Session) -> Chart | None:
    if not session.hands:
        return None
    last, charted = len(session.hands), colours_at(session)
    drawn = range(last, -1, -math.ceil(last / _MOST_STEPS))[::-1]
    series = {name: [line[at] for at in drawn] for name, line in running_points(session).items() if name in charted}
    return chart(series, [str(number or "") for number in drawn], _ticks(series, 1), 9)


def ratings(history: Sequence[tuple[str, Mapping[str, float]]], players: Sequence[str]) -> Chart | None:
    if not players:
        return None
    series = {name: [rated.get(name) for _, rated in history] for name in players}
    return chart(series, [date for date, _ in history], _ticks(series, 10), 2)
