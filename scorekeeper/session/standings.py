"""Points and places over a session."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from scorekeeper.rules.finishing import Hand
from scorekeeper.rules.house import Rules
from scorekeeper.rules.places import points


class Standing(NamedTuple):
    rank: int
    player: str
    points: int
    hands: int
    presidencies: int
    scums: int
    average_place: float | None


def standings(names: Mapping[int, str], hands: Sequence[Hand], rules: Rules) -> list[Standing]:
    """A row for everyone, best first. A missed hand counts for nothing."""
    results: dict[str, list[tuple[int, int, int]]] = {name: [] for name in names.values()}
    for hand in hands:
        size = len(hand.order)
        for place, (player, score) in enumerate(zip(hand.order, points(rules, size), strict=True), 1):
            results[names[player]].append((place, size, score))
    rows = [
        Standing(
            rank=0,
            player=name,
            points=sum(score for _, _, score in played),
            hands=len(played),
            presidencies=sum(place == 1 for place, _, _ in played),
            scums=sum(place == size for place, size, _ in played),
            average_place=sum(place for place, _, _ in played) / len(played) if played else None,
        )
        for name, played in results.items()
    ]
    rows.sort(key=lambda row: (-row.points, not row.hands, row.average_place or 0))
    return [row._replace(rank=1 + sum(other.points > row.points for other in rows)) for row in rows]
