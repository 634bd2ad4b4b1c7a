"""Rows → blocks, each under a header of its own. A block that runs across the sheet is turned round."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice

from scorekeeper.errors import Refusal
from scorekeeper.exchange.reading import Reading
from scorekeeper.phrasing import listing, quoted
from scorekeeper.sheets import dates
from scorekeeper.sheets.cells import ONLY_TOTALS, Row, fault, heads_totals, is_summary
from scorekeeper.sheets.column_titles import is_known_extra
from scorekeeper.sheets.header import Header, find_header, may_be_header
from scorekeeper.sheets.layouts import read_rows, take_heading
from scorekeeper.sheets.tally import Tally
from scorekeeper.spelling import fold

_LOOK_AHEAD = 20


def without_columns(rows: Iterable[Row], titles: Sequence[str], tally: Tally) -> Iterator[Row]:
    """What `--ignore` names is emptied, from its title down."""
    wanted, seen = {fold(title): title for title in titles}, set()
    columns: list[int] = []
    for row in rows:
        if named := [at for at, cell in enumerate(row.cells) if fold(cell) in wanted and fold(cell) not in seen]:
            columns += named
            for at in named:
                seen.add(fold(row.at(at)))
                tally.skip(row.line, row.at(at), "--ignore leaves this column out")
        cells = ["" if at in columns else cell for at, cell in enumerate(row.cells)]
        if any(cells):
            yield row._replace(cells=cells)
    if missing := [quoted(title) for key, title in wanted.items() if key not in seen]:
        raise Refusal("bad-sheet", f"No column is headed {listing(missing, 'or')}. Give --ignore a column's title.")


class Blocks:
    """`table_starts` are lines known to head a table, as in Markdown. `is_spaced` columns can have no empty cell."""

    def __init__(self, tally: Tally, table_starts: Collection[int] = (), is_spaced: bool = False) -> None:
        self.tally, self.table_starts, self.is_spaced = tally, table_starts, is_spaced
        self.rows: Iterator[Row] = iter(())
        self.ahead: list[Row] = []
        self.following: Header | None = None
        self._headings_before = 0
        """How many headings stand above the latest row, so that a header can tell whether one stands just above it."""

    def read(self, start: list[Row], rest: Iterable[Row]) -> Reading | None:
        """None if the sheet has no header."""
        header = first = find_header(start)
        if first is None:
            return None
        index = start.index(first.row)
        for row in start[:index]:
            take_heading(row, self.tally, is_dating="date" not in first.roles or first.layout == "across")
        self.rows, layout = chain(start[index + 1 :], rest), ""
        while header:
            self.following = None
            layout = self._read_block(header) or layout
            header = self.following
        if not layout or (first.layout == "long" and self.tally.skipped and not self.tally.has_hands):
            raise fault(first.row.line, ONLY_TOTALS)
        return self.tally.reading(layout)

    def _read_block(self, header: Header) -> str:
        rows = self._under(header)
        is_of_totals = header.layout == "long" and self.tally.has_hands and not header.roles.keys() & {"date", "hand"}
        is_headed_so = any(map(heads_totals, self.tally.headings[self._headings_before :][-1:]))
        is_headed_so &= not header.roles.keys() & {"date", "hand"} and (self.tally.has_hands or header.layout == "long")
        if header.layout == "summary" or is_headed_so or (is_of_totals and self.tally.layout != "long"):
            for row in chain([header.row], rows):
                if row is not header.row and sum(map(bool, row.cells)) == 1:
                    take_heading(row, self.tally)
                else:
                    self.tally.skip(row.line, row.text, "It is in a table that has no hands")
            return ""
        self.tally.layout = header.layout
        return (
            self._read_across(header, list(rows)) if header.layout == "across" else read_rows(header, rows, self.tally)
        )

    def _read_across(self, header: Header, rows: list[Row]) -> str:
        lone = [row for row in rows if sum(map(bool, row.cells)) == 1]
        kept = [row for row in rows if row not in lone and not is_summary(row.at(0))]
        for row in (row for row in rows if row not in lone and row not in kept):
            self.tally.skip(row.line, row.text, "It sums up other rows")
        width = max(len(row.cells) for row in (header.row, *kept))
        lines = [row.line for row in (header.row, *kept)]
        titles, *turned = (Row(lines[0], [row.at(c) for row in (header.row, *kept)], lines) for c in range(width))
        self.tally.headings.append(header.row.at(0))
        titles.cells[0] = "Date" if any(dates.readings(row.at(0)) for row in turned) else "Hand"
        extras = [row for row in turned if is_known_extra(row.at(0)) and not is_summary(row.at(0))]
        for row in extras:
            self.tally.skip(row.line, row.at(0), "This column is no hand")
        turned = [row for row in turned if any(row.cells) and row not in extras]
        down = find_header([titles, *turned])
        if down is None or down.row is not titles or down.layout in ("across", "summary"):
            raise fault(
                header.row.line, "the hands run across the sheet, but no players or places stand down its side."
            )
        layout = read_rows(down, turned, self.tally)
        for row in lone:
            take_heading(row, self.tally)
        return f"{layout.replace('column', 'row')}, with the hands across"

    def _next(self) -> Row | None:
        return self.ahead.pop(0) if self.ahead else next(self.rows, None)

    def _under(self, header: Header) -> Iterator[Row]:
        """The rows up to the next header, which is left in `following`."""
        while row := self._next():
            if row.line in self.table_starts or may_be_header(row, header):
                self.ahead += islice(self.rows, _LOOK_AHEAD - len(self.ahead))
                found = find_header([row, *self.ahead], only_first=True)
                if found or row.line in self.table_starts:
                    self.following = found or Header("summary", row, {}, {})
                    return
            self._headings_before = len(self.tally.headings)
            is_ragged = self.is_spaced and len(row.cells) not in (1, len(header.row.cells))
            if is_ragged and any(cell.lstrip("-").isdigit() for cell in row.cells[1:]) and not is_summary(row.at(0)):
                cause = "with only spaces between columns, a missing cell could be anyone's. Put a dash in it."
                self.tally.at_fault(fault(row.line, cause), row.text)
            else:
                yield Row(row.line, [" ".join(row.cells)]) if is_ragged else row
