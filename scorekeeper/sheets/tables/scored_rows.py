"""What the layouts with a row of numbers for each hand share."""

from collections.abc import Iterator, Sequence

from scorekeeper.exchange.reading import Skipped
from scorekeeper.sheets.cells import Row
from scorekeeper.sheets.checks.agreement import check_winner
from scorekeeper.sheets.faults import Fault
from scorekeeper.sheets.findings import Finding, Hand
from scorekeeper.sheets.hints import Hints
from scorekeeper.sheets.numbers import Scored, own_numbers
from scorekeeper.sheets.ranking import ranked, remark_on_best
from scorekeeper.sheets.tables.header import Header


def rank_rows(
    header: Header, rows: Sequence[tuple[Row, Scored]], hints: Hints, headings: Sequence[str], are_points: bool = False
) -> Iterator[Finding]:
    hands, remarks = own_numbers([hand for _, hand in rows], hints, headings)
    yield from remarks
    for (row, _), (where, scores) in zip(rows, hands, strict=True):
        if not scores:
            yield Skipped(row.line, row.text, "Nobody has a result in it")
            continue
        try:
            result = ranked(scores, hints.best, are_points)
            check_winner(header, row, result)
            yield Hand(where, result)
        except Fault as fault:
            yield fault
    yield remark_on_best(hints.best)
