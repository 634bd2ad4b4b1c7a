"""Points and places over a session."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from scorekeeper.rules.finishing import Hand
from scorekeeper.rules.house import Rules
from scorekeeper.rules.places import scores, tidy_points
from scorekeeper.session.events import Adjustment


class Standing(NamedTuple):
    """One player's row in a session's standings."""

    rank: int
    player: str
    points: float
    """A whole number, unless shared places or adjustments make it otherwise."""
    hands: int
    presidencies: int
    scums: int
    average_place: float | None


def standings(
    names: Mapping[int, str], hands: Sequence[Hand], rules: Rules, adjustments: Sequence[Adjustment] = ()
) -> list[Standing]:
    """A row for everyone, best first. A missed hand counts for nothing, and whoever has played none comes last."""
    places: dict[str, list[float]] = {name: [] for name in names.values()}
    totals: dict[str, float] = dict.fromkeys(places, 0)
    for name, place, score in zip(
        [names[player] for hand in hands for player in hand.order],
        chain.from_iterable([hand.mean_places for hand in hands]),
        chain.from_iterable(scores(rules, hands)),
        strict=True,
    ):
        places[name].append(place)
        totals[name] += score
    for adjustment in adjustments:
        totals[names[adjustment.player]] += adjustment.points
    scums = Counter(names[hand.order[-1]] for hand in hands)
    rows = [
        Standing(
            rank=0,
            player=name,
            points=tidy_points(totals[name]),
            hands=len(played),
            presidencies=played.count(1),
            scums=scums[name],
            average_place=sum(played) / len(played) if played else None,
        )
        for name, played in places.items()
    ]
    rows.sort(key=lambda row: (_merit(row), row.average_place or 0))
    merits = list(map(_merit, rows))
    return [Standing(1 + merits.index(merit), *row[1:]) for merit, row in zip(merits, rows, strict=True)]


def _merit(row: Standing) -> tuple[bool, float]:
    """Lower is better, and equal merits share a rank."""
    return not row.hands, -round(row.points, 5)
