"""Rows and columns that fit the screen.

They are laid out here from Rich's text and cell widths, since `rich.table` draws too slowly for the live prompt.
"""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import Literal, NamedTuple

from rich.cells import cell_len
from rich.text import Text

from scorekeeper.views.screen import View, line, wrapped


class Column(NamedTuple):
    """`short` is its title where room is short. An `optional` one is dropped before any other `wraps`."""

    title: str
    short: str = ""
    justify: Literal["left", "right"] = "right"
    wraps: bool = False
    optional: bool = False


def packed(items: Sequence[str], width: int, separator: str = ", ") -> list[str]:
    """Lines that break only between items."""
    lines = list(items[:1])
    for item in items[1:]:
        if cell_len(lines[-1] + separator + item) < width:
            lines[-1] += separator + item
        else:
            lines[-1] += separator.rstrip()
            lines.append(item)
    return lines


def _wrapped(text: Text, width: int) -> list[Text]:
    return [text] if text.cell_len <= width else wrapped(text, width)


def _grid(rows: Iterable[Sequence[list[Text]]], widths: Sequence[int], rights: Sequence[bool], gap: int) -> Text:
    """Each cell is its lines, which already fit."""
    grid = Text(no_wrap=True)
    for row in rows:
        for parts in zip_longest(*row, fillvalue=Text()):
            grid.append("\n" if grid else "")
            for index, part in enumerate(parts):
                padding = " " * (widths[index] - part.cell_len)
                before, after = (padding, "") if rights[index] else ("", padding)
                grid.append(" " * gap + before if index else before)
                grid.append_text(part)
                grid.append(after if index < len(parts) - 1 else "")
    return grid


def labelled(rows: Iterable[tuple[str, str | list[str]]], width: int) -> View:
    """Labels with their text hanging beside them, or after them where that would leave it too narrow."""
    rows = list(rows)
    label_width = max((cell_len(label) for label, _ in rows), default=0)
    room = width - label_width - 2
    if room < 28:
        flat = [(label and f"{label}: ", text if isinstance(text, str) else ", ".join(text)) for label, text in rows]
        return [Text.assemble(line(label, "bold"), line(text)) for label, text in flat]

    def body(text: str | list[str]) -> list[Text]:
        lines = [text] if isinstance(text, str) else packed(text, room)
        return [part for row in lines for part in _wrapped(line(row), room)]

    cells = [([line(label, "bold")], body(text)) for label, text in rows]
    return [_grid(cells, (label_width, room), (False, False), 2)] if rows else []


def columns(specs: Sequence[Column], rows: Sequence[Sequence[object]], width: int) -> Text:
    """A table that fits: by short titles, then by tighter gaps, then without optional columns, then by wrapping."""
    cells = [[value if isinstance(value, Text) else line(str(value)) for value in row] for row in rows]
    content = [max((row[index].cell_len for row in cells), default=0) for index in range(len(specs))]

    def excess(wrapped_to: int) -> int:
        narrowed = (min(size, wrapped_to) if specs[index].wraps else size for index, size in widths.items())
        return sum(narrowed) + gap * (len(widths) - 1) - width

    for short, gap in ((False, 2), (True, 2), (True, 1)):  # noqa: B007
        titles = [line((spec.short or spec.title) if short else spec.title, "bold") for spec in specs]
        widths = {index: max(title.cell_len, content[index]) for index, title in enumerate(titles)}
        if excess(max(16, width // 3)) <= 0:
            break
    for index in reversed(range(len(specs))):
        if specs[index].optional and excess(max(8, width // 5)) > 0:
            del widths[index]
    wrapped_to = next((size for size in range(width, 4, -1) if excess(size) <= 0), 4)
    widths = {index: min(size, wrapped_to) if specs[index].wraps else size for index, size in widths.items()}
    lines = ([_wrapped(row[index], size) for index, size in widths.items()] for row in (titles, *cells))
    return _grid(lines, list(widths.values()), [specs[index].justify == "right" for index in widths], gap)
