"""Any file that `import` is given → evenings."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from scorekeeper.errors import Refusal
from scorekeeper.exchange.files import decoded
from scorekeeper.exchange.reading import Reading
from scorekeeper.sheets import dates
from scorekeeper.sheets.blocks import Blocks, without_columns
from scorekeeper.sheets.cells import Row, cleaned, fault, number
from scorekeeper.sheets.header import HEADER_SEARCH, Header, find_header
from scorekeeper.sheets.tally import Hints, Tally
from scorekeeper.sheets.text_results import read_notes

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
Track = Callable[[Iterable[Any]], Iterable[Any]]


def read_sheet(content: bytes, name: str, hints: Hints, track: Track = iter) -> Reading:
    tally = Tally(hints)
    if content.startswith(_OLD_EXCEL):
        raise Refusal("unreadable-file", f"{name} is an old or locked Excel file. Save it as a plain .xlsx, or as CSV.")
    if content.startswith(b"PK\x03\x04"):
        from scorekeeper.sheets.workbook import workbook_rows

        rows = workbook_rows(content, name, hints.sheet, tally.remarks)
        rows = without_columns(rows, hints.ignore, tally) if hints.ignore else rows
        start = list(islice(rows, HEADER_SEARCH + 20))
        return Blocks(tally).read(start, track(rows)) or read_notes(
            ((row.line, "\t".join(row.cells)) for row in chain(start, rows)), tally
        )
    if hints.sheet is not None:
        raise Refusal("no-such-sheet", f"{name} is not a workbook, so it has no sheets. Leave off --sheet.")
    text, encoding = decoded(content, name, hints.encoding)
    return _read_text(text, name, tally, track)._replace(encoding=encoding)


def _read_text(text: str, name: str, tally: Tally, track: Track) -> Reading:
    if re.match(r"\s*[{\[]\s*[\"{\[\]}]", text) or name.lower().endswith(".json"):
        from scorekeeper.exchange.archive_reader import read_archive
        from scorekeeper.sheets.bg_stats import is_bg_stats, read_bg_stats

        return read_bg_stats(text, tally) if is_bg_stats(text) else read_archive(text, name)
    separator = _separator(text)
    rows = _rows(text, separator, tally) if separator else iter(())
    rows = without_columns(rows, tally.hints.ignore, tally) if tally.hints.ignore else rows
    start = list(islice(rows, HEADER_SEARCH + 20))
    ruled = enumerate(_lines(text)) if separator == "|" else ()
    table_starts = {before for before, line in ruled if re.fullmatch(r"[|: ]*--[-|: ]*\n?", line) and "|" in line}
    blocks = Blocks(tally, table_starts, is_spaced=separator == " ")
    return blocks.read(start, track(rows)) or read_notes(track(enumerate(_lines(text), 1)), tally)


def _lines(text: str) -> Iterator[str]:
    return (match[0] for match in re.finditer(r"[^\n]*\n|[^\n]+", text))


def _rows(text: str, separator: str, tally: Tally | None = None) -> Iterator[Row]:
    """With no `tally` this is only a trial of the separator, so nothing is refused."""
    strict = tally is not None
    if separator == " ":
        yield from _spaced_rows(text, tally)
        return
    reader = csv.reader(_lines(text), delimiter=separator, skipinitialspace=True)
    line, has_odd_quote = 1, strict and text.count('"') % 2
    try:
        for cells in reader:
            # A cell may have several lines, but not ones that are rows of the table themselves.
            spanning = [cell for cell in cells if "\n" in cell] if strict and reader.line_num > line else []
            if any(
                has_odd_quote or cell.split("\n")[1].count(separator) >= max(len(cells) - 2, 2) for cell in spanning
            ):
                raise fault(line, "a quotation mark opens here and is never closed. Close it, or remove it.")
            if separator == "|" and len(cells) > 1:
                cells = [cell.strip().strip("*") for cell in cells[not cells[0].strip() :]]
            row = Row(line, list(map(cleaned, cells)))
            if any(row.cells) and "".join(row.cells).strip("-:= "):
                yield row
            line = reader.line_num + 1
    except csv.Error as error:
        if strict:
            raise fault(line, f"this cannot be read as a table ({error}). Look for a stray quotation mark.") from None


def _spaced_rows(text: str, tally: Tally | None = None) -> Iterator[Row]:
    columns: list[range] = []
    for line, raw in enumerate(_lines(text), 1):
        plain, *comment = re.split(r"\s#\s", raw.rstrip(), maxsplit=1)
        if comment and tally:
            tally.skip(line, comment[0], "It is a remark")
        found = list(re.finditer(r"\S+(?: \S+)*", plain))
        is_lined_up = len(found) > 2
        found = found if is_lined_up else list(re.finditer(r"\S+", plain))
        cells = [cleaned(match[0]) for match in found]
        if not plain.strip("-=_+ "):
            continue
        if not is_lined_up and sum(map(str.isdigit, cells)) < 3 and dates.within(plain):
            yield Row(line, [plain.strip()])
        elif is_lined_up and not any(map(str.isdigit, cells)) and len(cells) >= len(columns):
            columns = [range(*match.span()) for match in found]
            # The names down the side often have no title above them.
            corner = [""] if columns[0].start > 3 else []
            columns = [range(columns[0].start - 1), *columns] if corner else columns
            yield Row(line, [*corner, *cells])
        else:
            yield Row(line, _under_columns(found, columns) or cells)


def _under_columns(found: Sequence[re.Match[str]], columns: Sequence[range]) -> list[str] | None:
    """A row with empty cells, if each of its others stands under just one title."""
    cells = [""] * len(columns)
    for match in found if len(found) < len(columns) else ():
        above = [at for at, column in enumerate(columns) if set(column) & set(range(*match.span()))]
        if len(above) != 1 or cells[above[0]]:
            return None
        cells[above[0]] = cleaned(match[0])
    return cells if any(cells) else None


def _separator(text: str) -> str | None:
    """The one under which a header shows the most columns. Spaces are a last resort."""

    def header_under(separator: str) -> Header | None:
        return find_header(list(islice(_rows(text[:200_000], separator), HEADER_SEARCH + 20)))

    headers = {separator: header for separator in ",;\t|" if (header := header_under(separator))}
    if headers:
        return max(headers, key=lambda separator: len(headers[separator].results) + len(headers[separator].roles))
    header = header_under(" ")
    is_plain = header and not any(re.search(r"[,;>(:]", cell) for cell in header.row.cells)
    if header and is_plain and header.layout == "players":
        is_plain = not any(map(number, header.row.cells)) and _has_rows_of_numbers(text)
    return " " if is_plain and header and header.layout != "summary" else None


def _has_rows_of_numbers(text: str) -> bool:
    return any(
        sum(number(cell) is not None for cell in row.cells) >= max(3, len(row.cells) - 2)
        for row in islice(_spaced_rows(text), 80)
    )
