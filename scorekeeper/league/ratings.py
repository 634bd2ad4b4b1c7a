"""Bradley-Terry strengths from head-to-head results, on an Elo-like scale."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping

AVERAGE = 1500
PROVISIONAL_HANDS = 20
PRIOR_GAMES = 2.0
"""Everyone is credited with this many wins and as many losses against an average player."""

HeadToHead = Mapping[tuple[str, str], int]
"""(a, b) → the hands in which a finished above b."""


def ratings(wins: HeadToHead, players: Iterable[str]) -> dict[str, float]:
    """400 points are odds of ten to one of finishing above the other player."""
    strength = dict.fromkeys(players, 1.0)
    results = Counter(wins)
    opponents: dict[str, list[tuple[str, int, int]]] = {player: [] for player in strength}
    for a, b in sorted({*results, *(pair[::-1] for pair in results)}):
        opponents[a].append((b, results[a, b], results[b, a]))
    for _ in range(1000):
        previous = dict(strength)
        for player in sorted(strength):
            strength[player] = _refit(strength[player], opponents[player], strength)
        _recentre(strength)
        if all(abs(strength[player] / previous[player] - 1) < 1e-7 for player in strength):
            break
    return {player: AVERAGE + 400 * math.log10(value) for player, value in strength.items()}


def _refit(own: float, opponents: list[tuple[str, int, int]], strength: Mapping[str, float]) -> float:
    """One step of Newman's iteration, which reaches the same maximum as Zermelo's in far fewer steps."""
    gains = losses = PRIOR_GAMES / (own + 1)
    for opponent, won, lost in opponents:
        other = strength[opponent]
        gains += won * other / (own + other)
        losses += lost / (own + other)
    return gains / losses


def _recentre(strength: dict[str, float]) -> None:
    """Only the prior fixes the common level, and so weakly that it would take thousands of steps to settle."""
    if strength:
        scale = sum(1 / (value + 1) for value in strength.values()) / sum(v / (v + 1) for v in strength.values())
        strength.update((player, value * scale) for player, value in strength.items())
