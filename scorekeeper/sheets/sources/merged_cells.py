"""Cells that are merged in a workbook have the value of the first."""

import re
from typing import NamedTuple

from openpyxl.utils import range_boundaries

from scorekeeper.sheets.column_titles import is_result

_MERGE = re.compile(rb"""<(?:\w+:)?mergeCell ref=["']([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})""")


class _Merge(NamedTuple):
    columns: range
    last_line: int


class MergedCells:
    """Is given a sheet's rows from the top down."""

    def __init__(self, xml: bytes, most_columns: int) -> None:
        self._starting: dict[int, list[_Merge]] = {}
        for match in _MERGE.finditer(xml):
            left, top, right, bottom = (edge or 1 for edge in range_boundaries(match[1].decode()))
            self._starting.setdefault(top, []).append(_Merge(range(left - 1, min(right, most_columns)), bottom))
        self._carried: dict[int, tuple[str, int]] = {}
        """Column → its value, and the last line that has it."""

    @property
    def width(self) -> int:
        return len(self._carried)

    def fill(self, line: int, cells: list[str]) -> list[str]:
        """A result spreads across as well as down. A title or a name stays in its first column, as one is meant."""
        for columns, last_line in self._starting.get(line, ()):
            if value := cells[columns.start] if columns.start < len(cells) else "":
                self._carried.update(dict.fromkeys(columns if is_result(value) else columns[:1], (value, last_line)))
        self._carried = {column: carried for column, carried in self._carried.items() if carried[1] >= line}
        for column, (value, _) in self._carried.items():
            cells += [""] * (column + 1 - len(cells))
            cells[column] = value
        return cells
