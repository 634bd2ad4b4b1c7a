"""A name and a number for each seat: `Player 1,Score 1,Player 2,Score 2`."""

import re
from collections.abc import Iterator

from scorekeeper.exchange.reading import Skipped
from scorekeeper.sheets.cells import is_blank
from scorekeeper.sheets.column_titles import (
    OF_POINTS,
    role_of,
)
from scorekeeper.sheets.faults import Fault
from scorekeeper.sheets.findings import Finding, ReadAs
from scorekeeper.sheets.hints import Hints
from scorekeeper.sheets.ranking import score_in
from scorekeeper.sheets.tables.header import Block, Candidate, Layout
from scorekeeper.sheets.tables.placing import body_of
from scorekeeper.sheets.tables.scored_rows import rank_rows
from scorekeeper.spelling import fold


def recognise(candidate: Candidate) -> dict[int, int] | None:
    """Seats with no numbers are refused."""
    keys = candidate.keys
    seats = [column for column, key in keys.items() if re.fullmatch(r"(player|seat|name)\d+", key)]
    if len(seats) < 2:
        return None
    if all(role_of(keys.get(column + 1, "").rstrip("0123456789")) in ("score", "place") for column in seats):
        return {column: column + 1 for column in seats}
    cause = "these are seats, so there is no finishing order"
    raise Fault(candidate.row.line, cause, "If they are places, head them 1st, 2nd.")


def read(block: Block, hints: Hints) -> Iterator[Finding]:
    header, body = block.header, body_of(block, hints)
    yield from body.others
    scored = []
    for where, row in body.rows:
        seats = [(row.at(seat), column) for seat, column in header.results.items() if not is_blank(row.at(seat))]
        try:
            scored.append((row, (where, [score_in(row, column, name) for name, column in seats])))
        except Fault as fault:
            yield fault
    used = {*header.results, *header.results.values(), *header.used}
    for column in sorted({c for row, _ in scored for c, cell in enumerate(row.cells) if cell} - used):
        yield Skipped(header.row.line, header.label(column), "This column is not read")
    titles = fold(header.row.text)
    yield from rank_rows(header, scored, hints, body.headings, bool(OF_POINTS.search(titles)) or "score" in titles)
    yield ReadAs("a name and a number for each seat")


LAYOUT = Layout(recognise, read)
