"""The geometry of the page's line chart. The template draws it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple
from unicodedata import east_asian_width

WIDTH, HEIGHT = 400, 290
LEFT, RIGHT, TOP, BOTTOM = 46, 270, 12, 264
_LABEL_GAP = 16.5
_LABEL_LENGTH = 11


class Line(NamedTuple):
    """One player's series."""

    name: str
    label: str
    label_y: float
    path: str
    dots: list[tuple[float, float]]


class Chart(NamedTuple):
    """Each tick is a position and its label."""

    lines: list[Line]
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]


def chart(
    series: Mapping[str, Sequence[float | None]], x_labels: Sequence[str], y_ticks: Mapping[float, str], x_count: int
) -> Chart:
    """`y_ticks` run from the top down. A None breaks a line."""
    top, *_, bottom = y_ticks
    steps = len(x_labels) - 1

    def x(index: int) -> float:
        return round(LEFT + 8 + (RIGHT - LEFT - 8) * (index / steps if steps else 1), 1)

    def y(value: float) -> float:
        return round(TOP + (BOTTOM - TOP) * (value - top) / (bottom - top), 1)

    ends = {name: y(next(value for value in reversed(values) if value is not None)) for name, values in series.items()}
    label_heights = _spread(ends)
    lines = []
    for name, values in series.items():
        points = [(index, x(index), y(value)) for index, value in enumerate(values) if value is not None]
        path = "".join(f"{'L' if i and values[i - 1] is not None else 'M'}{px},{py}" for i, px, py in points)
        lines.append(Line(name, _distinct_label(name, series), label_heights[name], path, [points[-1][1:]]))
    ticked = range(steps, -1, -max(1, -(-steps // (x_count - 1))))
    return Chart(lines, [(x(i), x_labels[i]) for i in ticked], [(y(value), text) for value, text in y_ticks.items()])


def _distinct_label(name: str, names: Iterable[str]) -> str:
    """Of two names that begin alike, it shows where they differ, so that colour alone need not tell them apart."""
    label = _label(name)
    twins = tuple(other for other in names if other != name and _label(other) == label)
    if not twins:
        return label
    shared = max(length for length in range(len(name) + 1) if any(twin.startswith(name[:length]) for twin in twins))
    half = _room(name) // 2
    start = max(name.rfind(" ", 0, shared) + 1, shared - half + 1)
    return f"{name[:half]}…{name[start : start + half]}"


def _room(name: str) -> int:
    return _LABEL_LENGTH // 2 + 1 if any(east_asian_width(letter) == "W" for letter in name) else _LABEL_LENGTH


def _label(name: str) -> str:
    """Cut short if it must be, at the end of a word where that leaves enough."""
    room = _room(name)
    if len(name) <= room:
        return name
    words = name[:room].rpartition(" ")[0]
    return (words if len(words) > room / 2 else name[: room - 1]) + "…"


def _spread(ends: Mapping[str, float]) -> dict[str, float]:
    """Each label by the end of its line, pushed apart where they would overlap."""
    names = sorted(ends, key=ends.__getitem__)
    heights, floor = {}, 0.0
    for index, name in enumerate(names):
        ceiling = BOTTOM - _LABEL_GAP * (len(names) - 1 - index)
        floor = heights[name] = min(max(ends[name], floor + _LABEL_GAP if index else 0), ceiling)
    return heights
