"""Any file that `import` is given → evenings."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any

from scorekeeper.errors import Refusal
from scorekeeper.sheets.cells import Row, cleaned, fault
from scorekeeper.sheets.files import decode
from scorekeeper.sheets.header import HEADER_SEARCH, Header, find_header
from scorekeeper.sheets.layouts import read_rows
from scorekeeper.sheets.notes import read_notes
from scorekeeper.sheets.tally import Hints, Reading, Tally

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
Track = Callable[[Iterable[Any]], Iterable[Any]]


def read_sheet(content: bytes, name: str, hints: Hints, track: Track = iter) -> Reading:
    tally = Tally(hints)
    if content.startswith(_OLD_EXCEL):
        raise Refusal("unreadable-file", f"{name} is an old or locked Excel file. Save it as a plain .xlsx, or as CSV.")
    if content.startswith(b"PK\x03\x04"):
        from scorekeeper.sheets.workbook import workbook_rows

        rows = workbook_rows(content, name, hints.sheet, tally.remarks)
        start = list(islice(rows, HEADER_SEARCH + 20))
        return _table(start, track(rows), tally) or read_notes(
            ((row.line, "\t".join(row.cells)) for row in chain(start, rows)), tally
        )
    if hints.sheet is not None:
        raise Refusal("no-such-sheet", f"{name} is not a workbook, so it has no sheets. Leave off --sheet.")
    text = decode(content, name)
    if re.match(r"\s*[{\[]\s*[\"{\[\]}]", text) or name.lower().endswith(".json"):
        from scorekeeper.sheets.archive import read_archive

        return read_archive(text, name)
    separator = _separator(text)
    rows = _rows(text, separator) if separator else iter(())
    start = list(islice(rows, HEADER_SEARCH + 20))
    return _table(start, track(rows), tally) or read_notes(track(enumerate(_lines(text), 1)), tally)


def _table(start: list[Row], rest: Iterable[Row], tally: Tally) -> Reading | None:
    header = find_header(start)
    if header is None:
        return None
    index = start.index(header.row)
    # A date that stands in a heading dates the rows below it.
    headings = [row for row in start[:index] if sum(map(bool, row.cells)) == 1 and "date" not in header.roles]
    rows: Iterator[Row] = chain(headings, start[index + 1 :], rest)
    while True:
        new_header: list[Row] = []
        layout = read_rows(header, _until_new_header(header, rows, new_header), tally)
        if not new_header:
            return tally.reading(layout)
        following = list(islice(rows, 20))
        header, rows = find_header(new_header + following), chain(following, rows)
        if header is None or header.row != new_header[0]:
            raise fault(new_header[0].line, "this looks like another header, but names no places or players. Mend it.")


def _until_new_header(header: Header, rows: Iterator[Row], new_header: list[Row]) -> Iterator[Row]:
    """Some sheets give each evening a header of its own, with its own line-up."""
    titles = [cell.lower() for cell in header.row.cells if cell]
    for row in rows:
        filled = [cell for cell in row.cells if cell]
        if filled[0].lower() != titles[0] or len(filled) < 3:
            yield row
        elif [cell.lower() for cell in filled] != titles:
            new_header.append(row)
            return


def _lines(text: str) -> Iterator[str]:
    return (match[0] for match in re.finditer(r"[^\n]*\n|[^\n]+", text))


def _rows(text: str, separator: str, strict: bool = True) -> Iterator[Row]:
    reader = csv.reader(_lines(text), delimiter=separator, skipinitialspace=True)
    line, has_odd_quote = 1, strict and text.count('"') % 2
    try:
        for cells in reader:
            if has_odd_quote and any("\n" in cell for cell in cells):
                raise fault(line, "a quotation mark opens here and is never closed. Close it, or remove it.")
            row = Row(line, list(map(cleaned, cells)))
            if any(row.cells) and "".join(row.cells).strip("-:= "):
                yield row
            line = reader.line_num + 1
    except csv.Error as error:
        if strict:
            raise fault(line, f"this cannot be read as a table ({error}). Look for a stray quotation mark.") from None


def _separator(text: str) -> str | None:
    """The one under which a header shows the most columns."""
    widths = {}
    for separator in ",;\t|":
        if header := find_header(list(islice(_rows(text[:200_000], separator, strict=False), HEADER_SEARCH + 20))):
            widths[separator] = len(header.results) + len(header.roles)
    return max(widths, key=widths.__getitem__, default=None)
