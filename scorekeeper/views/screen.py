"""Putting text on a terminal. Nothing is read as markup, so whatever people typed stays text."""

import codecs
import io
import os
import sys
import unicodedata
from collections.abc import Iterable, Sequence
from typing import IO, AnyStr, Literal, NamedTuple

from rich.cells import cell_len
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from scorekeeper.spelling import is_control

View = list[RenderableType]
BLANK = Text()
_STAND_INS = dict(zip("♣♦♥♠▁▂▃▄▅▆▇█…’", "CDHS__..--##.'", strict=True))


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    """For a terminal that lacks a character: the nearest plain one, in as many cells."""
    assert isinstance(error, UnicodeEncodeError)
    replacements = []
    for character in error.object[error.start : error.end]:
        base = _STAND_INS.get(character) or unicodedata.normalize("NFD", character)[0]
        replacements.append(base if base.isascii() else "?" * cell_len(character))
    return "".join(replacements), error.end


codecs.register_error("stand-in", _stand_in)


def tolerate_any_encoding() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="stand-in")


def printable(text: str) -> str:
    encoding = sys.stdout.encoding or "utf-8"
    return text.encode(encoding, "stand-in").decode(encoding)


def line(text: str, style: str = "") -> Text:
    if not text.isprintable():
        text = "".join(ascii(c)[1:-1] if is_control(c) else c for c in text)
    # A path that is broken over lines cannot be copied.
    has_long_path = any(len(word) > 30 and word.count("/") + word.count("\\") > 1 for word in text.split())
    result = Text(text, style, no_wrap=has_long_path)
    if "`" in text:
        result.highlight_regex("`[^`]+`", "cyan")
    return result


def heading(text: str) -> Text:
    return line(text, "bold")


def hint(text: str) -> Text:
    return line(text, "dim")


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


def labelled(rows: Iterable[tuple[str, str | list[str]]], width: int) -> View:
    """Labels with their text hanging beside them, or after them where that would leave it too narrow."""
    rows = list(rows)
    label_width = max((cell_len(label) for label, _ in rows), default=0)
    if width - label_width < 30:
        return [
            Text.assemble(
                (f"{label}: " * bool(label), "bold"), line(text if isinstance(text, str) else ", ".join(text))
            )
            for label, text in rows
        ]
    grid = Table.grid()
    grid.add_column(style="bold", width=label_width + 2)
    grid.add_column(width=width - label_width - 2, overflow="fold")
    for label, text in rows:
        lines = [text] if isinstance(text, str) else packed(text, width - label_width - 2)
        grid.add_row(line(label), Text("\n").join(map(line, lines)))
    return [grid] if rows else []


class Column(NamedTuple):
    title: str
    short: str = ""
    justify: Literal["left", "right"] = "right"
    wraps: bool = False
    optional: bool = False


def columns(specs: Sequence[Column], rows: Sequence[Sequence[object]], width: int) -> Table:
    """A table that fits: by short titles, then by tighter gaps, then without optional columns, then by wrapping."""
    cells = [[value if isinstance(value, Text) else line(str(value)) for value in row] for row in rows]
    content = [max((row[index].cell_len for row in cells), default=0) for index in range(len(specs))]
    for short, gap in ((False, 2), (True, 2), (True, 1)):
        titles = [(spec.short or spec.title) if short else spec.title for spec in specs]
        widths = {index: max(len(title), content[index]) for index, title in enumerate(titles)}
        if sum(widths.values()) + gap * (len(widths) - 1) <= width:
            break

    def excess(wrapped_to: int) -> int:
        narrowed = (min(size, wrapped_to) if specs[index].wraps else size for index, size in widths.items())
        return sum(narrowed) + gap * (len(widths) - 1) - width

    for index in reversed(range(len(specs))):
        if specs[index].optional and excess(max(8, width // 5)) > 0:
            del widths[index]
    wrapped_to = next((size for size in range(width, 4, -1) if excess(size) <= 0), 4)
    table = Table(box=None, padding=(0, gap, 0, 0), pad_edge=False, header_style="bold")
    for index, size in widths.items():
        spec = specs[index]
        size = min(size, wrapped_to) if spec.wraps else size
        table.add_column(Text(titles[index]), justify=spec.justify, width=size, overflow="fold")
    for row in cells:
        table.add_row(*(row[index] for index in widths))
    return table


def console(stderr: bool = False) -> Console:
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def show(target: Console, view: View, spare_lines: int = 0) -> None:
    """Blank lines go first when a terminal would otherwise scroll the top away."""
    parts = []
    for part in view:
        with target.capture() as capture:
            target.print(part, soft_wrap=isinstance(part, Text) and bool(part.no_wrap))
        parts.append("".join(row.rstrip(" ") + "\n" for row in capture.get().splitlines()))
    overflow = sum(part.count("\n") for part in parts) + spare_lines - target.height
    if target.is_terminal and 0 < overflow <= parts.count("\n"):
        parts = [part for part in parts if part != "\n"]
    write(target.file, "".join(parts))


def write(stream: IO[AnyStr], content: AnyStr) -> None:
    try:
        stream.write(content)
        stream.flush()
    except BrokenPipeError:
        # The reader has seen enough, as `head` does. That is no failure: what was saved stays saved.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
