"""What the two layouts whose cells are names share: a column for each place, and one for each title."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from scorekeeper.exchange.reading import Skipped
from scorekeeper.phrasing import listing, quoted
from scorekeeper.sheets.cells import Row, is_blank, number
from scorekeeper.sheets.checks.agreement import check_winner, run_one_way
from scorekeeper.sheets.column_titles import is_known_extra
from scorekeeper.sheets.faults import Fault
from scorekeeper.sheets.findings import Finding, Hand, Remark
from scorekeeper.sheets.hints import Hints
from scorekeeper.sheets.ranking import of_groups
from scorekeeper.sheets.tables.header import Block, Header
from scorekeeper.sheets.tables.placing import body_of
from scorekeeper.sheets.text.numbered_names import entries_in
from scorekeeper.spelling import fold

_NAME = r"\w[\w' .-]{0,40}"
_TWO_NAMES = re.compile(rf"{_NAME}(?:(?:[/=&+,;]| and ) ?{_NAME}){{1,12}}")

_DIGIT = re.compile(r"\d")

Grouping = Callable[[Header, Row, dict[int, list[str]]], list[list[str]]]
"""Is given a row's filled columns, best first, with their names. Gives the names with those who tie together."""


def read_names(block: Block, hints: Hints, grouping: Grouping, may_run_on: bool) -> Iterator[Finding]:
    """`may_run_on`: whether a word after the last column, under no title, would be one more player."""
    header, body = block.header, body_of(block, hints)
    yield from body.others
    rows = [row for _, row in body.rows]
    columns = sorted(header.results, key=header.results.__getitem__)
    named = _marks_that_are_names(columns, rows, hints)
    are_numbered = 2 * sum(where.number is not None for where, _ in body.rows) > len(rows)
    for where, row in body.rows:
        try:
            if are_numbered and where.number is None and (label := row.at(header.roles.get("hand"))):
                raise Fault(row.line, f"{quoted(label)} is no hand's number", "Number it, or remove a summary.")
            has_numbers = _DIGIT.search("".join(row.cells[min(columns) :]))
            cells = (_without_points(header, row) if has_numbers else row).pick(columns)
            filled = {
                c: _names_in(x) for c, x in zip(columns, cells, strict=True) if not is_blank(x) or fold(x) in named
            }
            result = of_groups(grouping(header, row, filled))
            check_winner(header, row, result)
            yield Hand(where, result)
        except Fault as fault:
            yield fault
    yield from _account_for_other_columns(header, rows, hints, may_run_on)


def empty_column(header: Header, row: Row, column: int) -> Fault:
    return Fault(row.line, f"nobody is under {quoted(header.row.at(column))}", "Fill it in, or close the gap.")


def _marks_that_are_names(columns: Sequence[int], rows: Sequence[Row], hints: Hints) -> set[str]:
    """A word such as "X" or "Skip" stands for nobody, unless it has won a hand or is a player here."""
    winners = (
        row.at(columns[0])
        for row in rows
        if is_blank(row.at(columns[0])) and sum(not is_blank(cell) for cell in row.pick(columns)) > 1
    )
    return {fold(cell) for cell in (*winners, *hints.known_names) if cell.isalpha() and is_blank(cell)}


def _without_points(header: Header, row: Row) -> Row:
    """Points in each name's cell, or in a column beside it, must agree with the places."""
    columns = [c for c in sorted(header.results, key=header.results.__getitem__) if not is_blank(row.at(c))]
    beside = [None if c + 1 in header.results else number(row.at(c + 1)) for c in columns]
    entries = [entries_in(row.at(column)) for column in columns]
    is_within = len({fold(found[0][0]) for found in entries if len(found) == 1}) == len(columns)
    points = [number(found[0][1]) for found in entries] if is_within else beside
    if None not in points and not run_one_way([value or 0 for value in points]):
        raise Fault(row.line, "the places disagree with the points beside the names", "Mend one or the other.")
    names = {column: found[0][0] for column, found in zip(columns, entries, strict=True)} if is_within else {}
    return row._replace(cells=[names.get(at, cell) for at, cell in enumerate(row.cells)]) if names else row


def _account_for_other_columns(
    header: Header, rows: Sequence[Row], hints: Hints, may_run_on: bool
) -> Iterator[Finding]:
    """They are listed as skipped, unless passing over a cell could drop a player from their hand."""
    first, last = min(header.results), max(header.results)
    filled = {column for row in rows for column, cell in enumerate(row.cells) if cell}
    if not (passed_over := sorted(filled - {*header.results, *header.used})):
        return
    cells = {cell for row in rows for cell in row.pick(list(header.results))}
    players = {fold(name) for cell in (*cells, *hints.known_names) for name in _names_in(cell)}
    with_words = []
    for column in passed_over:
        title = header.row.at(column)
        yield Skipped(header.row.line, header.label(column), "This column is no place or title")
        if column > last + 1 or is_known_extra(title):
            continue
        is_one_more = may_run_on and column > last and not title
        for row in rows:
            cell = row.at(column)
            if is_blank(cell) or number(cell) is not None or any(fold(row.at(c)) == fold(cell) for c in header.results):
                continue
            if first < column < last or (is_one_more and " " not in cell) or fold(cell) in players:
                cause = f"{quoted(cell)} is in column {header.label(column)}, which is no place or title"
                otherwise = f"If they did not play, add --ignore {quoted(title)}." if title else "Or head it Notes."
                raise Fault(row.line, cause, f"Head it with one. {otherwise}")
            with_words.append(header.label(column))
    if with_words:
        yield Remark(f"Columns not read: {listing(dict.fromkeys(with_words))}.")


@lru_cache(maxsize=4096)
def _names_in(cell: str) -> list[str]:
    return re.split(r" ?[/=&+,;] ?| and ", cell) if len(cell) <= 120 and _TWO_NAMES.fullmatch(cell) else [cell]
