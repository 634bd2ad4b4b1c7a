"""Limits on a workbook. A few kilobytes can unpack to millions of cells or styles, and take minutes to open."""

import re
from zipfile import ZipFile

from scorekeeper.errors import Refusal
from scorekeeper.exchange.files import check_size

MAX_EMPTY_CELLS = 300_000
MAX_FORMATS = 70_000
"""Styles, names and the like. Excel itself stops at 65,490 styles."""
MAX_ROWS = 1_048_576
"""Excel's own, as is the next."""
MAX_COLUMNS = 16_384
MAX_AREA = 50_000_000
"""The cells from column A to each row's last, filled or not."""
_TAGS_IN_A_CELL = 8
_LOADED_WHOLE = re.compile(r"styles\.xml|workbook\.xml|\.rels$|Content_Types|docProps/.*xml|chartsheets/")
_EMPTY = re.compile(rb"/>|<(?:\w+:)?(?:c|row|si|t)\b[^<>]*></")
_END_OF_ROW = re.compile(rb"</(?:\w+:)?(?:row|si)>")


def too_large(name: str, what: str) -> Refusal:
    remedy = "Copy the scores into a new workbook, or save them as CSV."
    return Refusal("limit", f"{name} is over the limit of {what}. {remedy}")


def check_parts(parts: ZipFile, name: str) -> None:
    """Refuses, from its XML as text, a workbook that could not be opened quickly."""
    check_size(name, sum(part.file_size for part in parts.infolist()), " unpacked")
    formats = empty_cells = 0
    for part in parts.namelist():
        if _LOADED_WHOLE.search(part):
            xml = parts.read(part)
            formats += xml.count(b"<") - xml.count(b"</")
            if formats > MAX_FORMATS:
                raise too_large(name, f"{MAX_FORMATS:,} styles and names")
        elif "sheets/" in part or "sharedStrings" in part:
            xml = parts.read(part)
            empty_cells += _EMPTY.subn(b"", xml, MAX_EMPTY_CELLS + 1)[1]
            if empty_cells > MAX_EMPTY_CELLS:
                raise too_large(name, f"{MAX_EMPTY_CELLS:,} cells that are formatted but empty")
            if max(row.count(b"<") for row in _END_OF_ROW.split(xml)) > MAX_COLUMNS * _TAGS_IN_A_CELL:
                raise too_large(name, f"{MAX_COLUMNS:,} cells in a row")


class Extent:
    """Counts the rows and cells that reading a workbook goes through, since gaps are filled in with empty ones."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._rows = self._cells = 0

    def add_row(self, number: int, cells: int) -> None:
        self._rows += 1
        # A sheet is gone through to find its header, and again to read it; so may be a few before it.
        if number > MAX_ROWS or self._rows > 4 * MAX_ROWS:
            raise too_large(self._name, f"{MAX_ROWS:,} rows")
        self.add_cells(cells)

    def add_cells(self, cells: int) -> None:
        self._cells += cells
        if self._cells > MAX_AREA:
            raise too_large(self._name, f"{MAX_AREA:,} cells, counting the empty ones before a row's last")
