"""The layouts whose cells are names: a column for each place, or for each title."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache

from scorekeeper.errors import Refusal
from scorekeeper.phrasing import listing, ordinal, quoted
from scorekeeper.rules.places import CITIZEN, PRESIDENT, SCUM
from scorekeeper.sheets.cells import Row, fault, is_blank, number
from scorekeeper.sheets.checks import check_winner, run_one_way
from scorekeeper.sheets.column_titles import OTHERS, is_known_extra, is_of_others
from scorekeeper.sheets.header import Header
from scorekeeper.sheets.numbered_names import entries_in
from scorekeeper.sheets.ranking import of_groups
from scorekeeper.sheets.tally import Tally, Where
from scorekeeper.spelling import fold

_NAME = r"\w[\w' .-]{0,40}"
_TWO_NAMES = re.compile(rf"{_NAME}(?:(?:[/=&+,;]| and ) ?{_NAME}){{1,12}}")

_DIGIT = re.compile(r"\d")


def read_name_columns(header: Header, rows: Sequence[tuple[Where, Row]], tally: Tally) -> None:
    named = _marks_that_are_names(header, [row for _, row in rows], tally)
    first = min(header.results)
    are_numbered = 2 * sum(where.number is not None for where, _ in rows) > len(rows)
    for where, row in rows:
        try:
            if are_numbered and where.number is None and (label := row.at(header.roles.get("hand"))):
                raise fault(row.line, f"{quoted(label)} is no hand's number. Number it, or remove a summary.")
            has_numbers = _DIGIT.search("".join(row.cells[first:]))
            groups = _groups(header, _without_points(header, row) if has_numbers else row, named)
            hand = of_groups([[tally.player(name, row.line) for name in group] for group in groups])
            check_winner(header, row, hand)
            tally.add(where, hand)
        except Refusal as refusal:
            tally.at_fault(refusal, row.text)
    _account_for_other_columns(header, [row for _, row in rows], tally)


def _marks_that_are_names(header: Header, rows: Sequence[Row], tally: Tally) -> set[str]:
    """A word such as "X" or "Skip" stands for nobody, unless it has won a hand or is a player here."""
    first = min(header.results, key=header.results.__getitem__)
    winners = (
        row.at(first)
        for row in rows
        if is_blank(row.at(first)) and sum(not is_blank(row.at(c)) for c in header.results) > 1
    )
    return {fold(cell) for cell in (*winners, *tally.hints.known_names) if cell.isalpha() and is_blank(cell)}


def _without_points(header: Header, row: Row) -> Row:
    """Points in each name's cell, or in a column beside it, must agree with the places."""
    columns = [c for c in sorted(header.results, key=header.results.__getitem__) if not is_blank(row.at(c))]
    beside = [None if c + 1 in header.results else number(row.at(c + 1)) for c in columns]
    entries = [entries_in(row.at(column)) for column in columns]
    is_within = all(len(found) == 1 for found in entries) and len({fold(found[0][0]) for found in entries}) == len(
        columns
    )
    points = [number(found[0][1]) for found in entries] if is_within else beside
    if None not in points and not run_one_way([value or 0 for value in points]):
        raise fault(row.line, "the places disagree with the points beside the names. Mend one or the other.")
    names = {column: found[0][0] for column, found in zip(columns, entries, strict=True)} if is_within else {}
    return row._replace(cells=[names.get(at, cell) for at, cell in enumerate(row.cells)]) if names else row


def _account_for_other_columns(header: Header, rows: Sequence[Row], tally: Tally) -> None:
    """They are listed as skipped, unless passing over a cell could drop a player from their hand."""
    first, last, players = min(header.results), max(header.results), tally.players
    filled = {column for row in rows for column, cell in enumerate(row.cells) if cell}
    passed_over, with_words = sorted(filled - {*header.results, *header.used}), []
    for column in passed_over:
        tally.skip(header.row.line, header.label(column), "This column is no place or title")
        if column > last + 1 or is_known_extra(header.row.at(column)):
            continue
        is_one_more = column > last and header.layout == "places" and not header.row.at(column)
        for row in rows:
            cell = row.at(column)
            if is_blank(cell) or number(cell) is not None or any(fold(row.at(c)) == fold(cell) for c in header.results):
                continue
            if first < column < last or (is_one_more and " " not in cell) or fold(cell) in players:
                cause = f"{quoted(cell)} is in column {header.label(column)}, which is no place or title."
                raise fault(row.line, f"{cause} Head it with one, or with Notes.")
            with_words.append(header.label(column))
    if with_words:
        tally.remarks.append(f"Columns not read: {listing(dict.fromkeys(with_words))}.")


def _groups(header: Header, row: Row, named: Collection[str]) -> list[list[str]]:
    """The names in a row, best first, with those who share a place together."""
    columns = sorted(header.results, key=header.results.__getitem__)
    written = zip(columns, row.pick(columns), strict=True)
    cells = {column: _names_in(cell) for column, cell in written if not is_blank(cell) or fold(cell) in named}
    if header.layout == "places" and [header.results[column] for column in cells] == list(range(1, len(cells) + 1)):
        return list(cells.values())
    for column in _needed(header, columns, {column: len(names) for column, names in cells.items()}):
        if column not in cells:
            raise fault(row.line, f"nobody is under {quoted(header.row.at(column))}. Fill it in, or close the gap.")
    groups = []
    for column, names in cells.items():
        is_citizens = header.layout == "titles" and header.results[column] == CITIZEN
        is_in_order = is_citizens and "=" not in row.at(column) and not is_of_others(header.row.at(column))
        groups += [[name] for name in names] if is_in_order else [names]
    return groups


def _needed(header: Header, columns: Sequence[int], counts: dict[int, int]) -> list[int]:
    """The columns that cannot be empty, when the filled ones have these `counts` of names."""
    if header.layout == "titles":
        ends = [column for column in columns if header.results[column] in (PRESIDENT, SCUM)]
        if len(ends) < 2:
            raise fault(header.row.line, "the President or the Scum has no column. Add it.")
        return ends
    places = {column: header.results[column] for column in counts if header.results[column] < OTHERS}
    # Two who tie for second leave third empty.
    covered = {place + n for column, place in places.items() for n in range(1, counts[column])}
    deepest = max(places.values(), default=1)
    if sum(header.results[column] <= deepest for column in columns) < deepest:
        raise fault(header.row.line, f"a place before {ordinal(deepest)} has no column. Add it.")
    return [c for c in columns if header.results[c] <= deepest and header.results[c] not in covered]


@lru_cache(maxsize=4096)
def _names_in(cell: str) -> list[str]:
    return re.split(r" ?[/=&+,;] ?| and ", cell) if len(cell) <= 120 and _TWO_NAMES.fullmatch(cell) else [cell]
