"""What a place in the finishing order is called, and what it scores."""

from functools import cache

from scorekeeper.rules.house import Rules

MIN_PLAYERS = 3
MAX_PLAYERS = 16
PRESIDENT, VICE_PRESIDENT, CITIZEN, VICE_SCUM, SCUM = range(5)


@cache
def tiers(players: int) -> tuple[int, ...]:
    """Which of the five titles each place holds."""
    if players <= 3:
        return (PRESIDENT, CITIZEN, SCUM)[:players]
    return (PRESIDENT, VICE_PRESIDENT, *[CITIZEN] * (players - 4), VICE_SCUM, SCUM)


def titles(rules: Rules, players: int) -> list[str]:
    names = rules.title_names
    return [names[tier] for tier in tiers(players)]


def points(rules: Rules, players: int) -> tuple[int, ...]:
    return _points(rules.get("points"), players)


@cache
def _points(scheme: str, players: int) -> tuple[int, ...]:
    if scheme == "place":
        return tuple(range(players - 1, -1, -1))
    if scheme == "zero-sum":
        half = players // 2
        return tuple(score for score in range(half, -half - 1, -1) if score or players % 2)
    listed = [int(score) for score in scheme.split(",")]
    return tuple((listed + [0] * players)[:players])


def points_misfit(rules: Rules, players: int) -> str | None:
    """A warning, if the list of points was made for a table of another size."""
    if rules.get("points") in ("place", "zero-sum"):
        return None
    places = rules.get("points").count(",") + 1
    if places > players:
        problem = "the end of the list is never used"
    elif places < players - 1:
        problem = f"the last {players - places} all score 0"
    else:
        return None
    return f"{rules.setting('points')} does not fit {players} players: {problem}. `rules set points=place` fits any."
