"""A table whose header fits no layout."""

from collections.abc import Mapping, Sequence

from scorekeeper.phrasing import listing, quoted
from scorekeeper.sheets.cells import Row, number
from scorekeeper.sheets.column_titles import role_of
from scorekeeper.sheets.faults import Fault, UnknownColumns

_LAYOUTS_READ = "Give each player a row or a column, or each place a column, with one name or number in each cell."


def unknown_titles(row: Row, roles: Mapping[str, int], of_names: str = "") -> UnknownColumns:
    """`of_names` is a column that seems to hold the players, in a table that could also be read without it."""
    if "player" in roles:
        cause = "each row is a player's, but no column is headed Place or Points"
    elif roles.keys() & {"place", "score"}:
        cause = "the header names no players, and no column is headed Player"
    else:
        cause = f"the headers {listing(quoted(title) for title in row.cells[:8] if title)} are unknown"
    remedy = "Say which is which: --column player=HEADER, and likewise place or score, hand and date."
    if of_names:
        remedy += f" If {quoted(of_names)} holds no players, add --ignore {quoted(of_names)}."
    return UnknownColumns(row.line, cause, remedy, row.cells)


def fault_of_table(rows: Sequence[Row]) -> Fault | None:
    """Why a file is not read, if it is a regular table: a row of titles, and rows as wide with figures in a column."""
    rows = [row for row in rows if not (row.is_lone or row.is_comment)]
    if len(rows) < 2 or any(number(cell) is not None for cell in rows[0].cells):
        return None
    top, *below = rows
    if any(len(row.cells) != len(top.cells) for row in below):
        return None
    columns = [[row.at(column) for row in below if row.at(column)] for column in range(len(top.cells))]
    if any(cells and all(cell.count(";") + cell.count(",") > 1 for cell in cells) for cells in columns):
        return Fault(top.line, "this is a layout that is not read, with lists inside its cells", _LAYOUTS_READ)
    if any(cells and all(number(cell) is not None for cell in cells) for cells in columns[1:]):
        return unknown_titles(top, {role: at for at, title in enumerate(top.cells) if (role := role_of(title))})
    return None
