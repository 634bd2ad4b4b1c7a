"""The rows of a text file: CSV, TSV, Markdown, or columns lined up by spaces."""

import csv
import re
from collections.abc import Iterator, Sequence

from scorekeeper.exchange.reading import Skipped
from scorekeeper.sheets import dates
from scorekeeper.sheets.cells import Row, cleaned, number
from scorekeeper.sheets.faults import Fault
from scorekeeper.sheets.hints import Hints
from scorekeeper.sheets.layouts import players, totals_only
from scorekeeper.sheets.sources.source import Source, without_columns
from scorekeeper.sheets.tables.blocks import find_header, first_rows
from scorekeeper.sheets.tables.header import Header
from scorekeeper.sheets.tables.unknown import refuse_lists_in_cells

_SEPARATORS = ",;\t|"
_TRIED = 200_000
"""How many characters a separator is tried on."""
_COMMENT = re.compile(r"\s#\s")
_MARKDOWN_RULE = re.compile(r"[|: ]*--[-|: ]*\n?")


def text_source(text: str, hints: Hints) -> Source:
    """The file both as a table's rows and as plain lines, which are read if no header is found among the rows."""
    lines = enumerate(_lines(text), 1)
    separator = _separator(text[:_TRIED], hints)
    trials = {each: first_rows(_parted_rows(text[:_TRIED], each, is_trial=True)) for each in _SEPARATORS}
    # Under another separator, it may be a table whose cells are lists, which this one would cut up wrongly.
    for other, rows in trials.items():
        if other != separator:
            refuse_lists_in_cells(rows)
    if separator is None:
        # No header is known, but rows are still needed in order to ask what the columns are.
        likeliest = max(trials, key=lambda each: _regularity(trials[each]))
        return Source(_parted_rows(text, likeliest, is_trial=True), lines)
    if separator == " ":
        return Source(_spaced_rows(text), lines, _remarks_after_rows(text), is_spaced=True)
    table_starts = _markdown_header_lines(text) if separator == "|" else set()
    return Source(_parted_rows(text, separator), lines, table_starts=table_starts)


def _remarks_after_rows(text: str) -> list[Skipped]:
    remarks = []
    for line, raw in enumerate(_lines(text), 1):
        _, *remark = _COMMENT.split(raw.rstrip(), 1)
        if remark:
            remarks.append(Skipped(line, remark[0], "It is a remark"))
    return remarks


def _markdown_header_lines(text: str) -> set[int]:
    """The numbers of the lines that stand just above a rule such as `|---|---|`."""
    return {line - 1 for line, raw in enumerate(_lines(text), 1) if "|" in raw and _MARKDOWN_RULE.fullmatch(raw)}


def _regularity(rows: Sequence[Row]) -> int:
    """How many cells the rows have, if all are as wide as each other."""
    widths = [len(row.cells) for row in rows if not (row.is_lone or row.is_comment)]
    return widths[0] * widths.count(widths[0]) if widths and len(set(widths)) == 1 else 0


def _lines(text: str) -> Iterator[str]:
    return (match[0] for match in re.finditer(r"[^\n]*\n|[^\n]+", text))


def _parted_rows(text: str, separator: str, is_trial: bool = False) -> Iterator[Row]:
    """In a trial of the separator, nothing is refused."""
    reader = csv.reader(_lines(text), delimiter=separator, skipinitialspace=True)
    line, has_odd_quote = 1, text.count('"') % 2
    try:
        for cells in reader:
            # A cell may have several lines, but not ones that are rows of the table themselves.
            spanning = [cell for cell in cells if "\n" in cell] if reader.line_num > line and not is_trial else []
            if any(
                has_odd_quote or cell.split("\n")[1].count(separator) >= max(len(cells) - 2, 2) for cell in spanning
            ):
                raise Fault(line, "a quotation mark opens here and is never closed", "Close it, or remove it.")
            if separator == "|" and len(cells) > 1:
                cells = [cell.strip().strip("*") for cell in cells[not cells[0].strip() :]]
            row = Row(line, list(map(cleaned, cells)))
            if any(row.cells) and "".join(row.cells).strip("-:= "):
                yield row
            line = reader.line_num + 1
    except csv.Error as error:
        if not is_trial:
            raise Fault(line, f"this cannot be read as a table ({error})", "Look for a stray quotation mark.") from None


def _spaced_rows(text: str) -> Iterator[Row]:
    columns: list[range] = []
    for line, raw in enumerate(_lines(text), 1):
        plain = _COMMENT.split(raw.rstrip(), 1)[0]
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


def _separator(text: str, hints: Hints) -> str | None:
    """The one under which a header shows the most columns. Spaces are a last resort."""

    def header_in(rows: Iterator[Row]) -> Header | None:
        return find_header(first_rows(without_columns(rows, hints.ignore)), hints.columns)

    headers = {each: found for each in _SEPARATORS if (found := header_in(_parted_rows(text, each, is_trial=True)))}
    if headers:
        return max(headers, key=lambda separator: len(headers[separator].results) + len(headers[separator].roles))
    header = header_in(_spaced_rows(text))
    if not header or header.layout is totals_only.LAYOUT or re.search(r"[,;>(:]", "".join(header.row.cells)):
        return None
    # Any line of names could head a column for each player, so there must be numbers to show it.
    is_shown = header.layout is not players.LAYOUT or (not any(map(number, header.row.cells)) and _has_numbers(text))
    return " " if is_shown else None


def _has_numbers(text: str) -> bool:
    return any(
        sum(number(cell) is not None for cell in row.cells) >= max(3, len(row.cells) - 2)
        for row in first_rows(_spaced_rows(text))
    )
