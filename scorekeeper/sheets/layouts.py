"""The rows under a header: which hold results, and the layouts whose cells are names."""

import re
from collections.abc import Iterable, Iterator

from scorekeeper.errors import Refusal
from scorekeeper.league.evenings import Result
from scorekeeper.phrasing import listing, ordinal, quoted
from scorekeeper.rules.places import CITIZEN, PRESIDENT, SCUM
from scorekeeper.sheets import dates
from scorekeeper.sheets.cells import Row, fault, is_blank, is_total, number
from scorekeeper.sheets.header import LAST, Header, is_known_extra
from scorekeeper.sheets.scores import read_long, read_player_columns
from scorekeeper.sheets.tally import Tally, Where
from scorekeeper.spelling import fold

_NAME = r"\w[\w' .-]{0,40}"
_TWO_NAMES = re.compile(rf"{_NAME}(?:(?:[/=&+,]| and ) ?{_NAME}){{1,12}}")


def read_rows(header: Header, rows: Iterable[Row], tally: Tally) -> str:
    """Gives the layout's name."""
    placed = _placed(header, rows, tally)
    if header.layout == "long":
        read_long(header, placed, tally)
        return "a row per player per hand"
    if header.layout == "players":
        read_player_columns(header, list(placed), tally)
        return "a column per player"
    _read_name_columns(header, placed, tally)
    return f"a column per {header.layout[:-1]}"


def _placed(header: Header, rows: Iterable[Row], tally: Tally) -> Iterator[tuple[Where, Row]]:
    """Rows that hold results, with dates carried down. Totals and footnotes are dropped."""
    date_column, hand_column, session_column = map(header.roles.get, ("date", "hand", "session"))
    wanted = list(header.results) or [header.roles["player"], header.value_column]
    tally.is_full = header.roles.keys() >= {"remark", "rules"}
    session = ""
    for row in rows:
        filled = [cell for cell in row.cells if cell]
        if len(filled) == 1:
            is_heading = date_column is None or filled[0] == row.at(date_column)
            if date := filled[0] if dates.readings(filled[0]) else is_heading and dates.within(filled[0]):
                tally.date = date
            if date or filled[0].startswith("#") or row.line < header.row.line:
                continue
        if is_total(filled[0]) or is_total(row.at(hand_column)):
            continue
        written = row.at(date_column).strip('"〃')
        has_results = not all(is_blank(row.at(column)) for column in wanted)
        if written and (has_results or dates.readings(written)):
            tally.date, session = written, session if written == tally.date else ""
        if has_results:
            session = row.at(session_column) or session
            yield Where(row.line, tally.date, session, number(re.sub(r"^\D+", "", row.at(hand_column)))), row


def _read_name_columns(header: Header, rows: Iterable[tuple[Where, Row]], tally: Tally) -> None:
    first, last = min(header.results), max(header.results)
    unused = [column for column in range(last + 2) if column not in (*header.results, *header.roles.values())]
    unknown = [column for column in unused if not is_known_extra(header.row.at(column))]
    strays: dict[tuple[int, str], int] = {}
    for where, row in rows:
        order = tuple(tally.player(name, row.line) for name in _ranked_names(header, row))
        for column in unknown:
            cell = row.at(column)
            if not is_blank(cell) and number(cell) is None and fold(cell) not in order:
                is_one_more = column > last and header.layout == "places" and not header.row.at(column)
                if first < column < last or (is_one_more and " " not in cell):
                    raise _stray(header, column, cell, row.line)
                strays.setdefault((column, cell), row.line)
        tally.add(where, Result(order))
    players = tally.players
    for (column, cell), line in strays.items():
        if fold(cell) in players:
            raise _stray(header, column, cell, line)
    if strays:
        tally.remarks.append(f"Columns not read: {listing(dict.fromkeys(header.label(c) for c, _ in strays))}.")


def _stray(header: Header, column: int, cell: str, line: int) -> Refusal:
    """Passing over this cell could drop a player from their hand."""
    where = f"column {header.label(column)}"
    return fault(line, f"{quoted(cell)} is in {where}, which is no place or title. Head it with one, or with Notes.")


def _ranked_names(header: Header, row: Row) -> list[str]:
    columns = sorted(header.results, key=header.results.__getitem__)
    filled = [column for column in columns if not is_blank(row.at(column))]
    if header.layout == "titles":
        needed = [column for column in columns if header.results[column] in (PRESIDENT, SCUM)]
        if len(needed) < 2:
            raise fault(header.row.line, "the President or the Scum has no column. Add it.")
    else:
        deepest = max((header.results[column] for column in filled if header.results[column] != LAST), default=1)
        needed = [column for column in columns if header.results[column] <= deepest]
        if len(needed) < deepest:
            raise fault(header.row.line, f"a place before {ordinal(deepest)} has no column. Add it.")
    for column in needed:
        if column not in filled:
            raise fault(row.line, f"nobody is under {quoted(header.row.at(column))}. Fill it in, or close the gap.")
    names = []
    for column in filled:
        cell = row.at(column)
        if len(cell) > 120 or not _TWO_NAMES.fullmatch(cell):
            names.append(cell)
        elif header.layout == "titles" and header.results[column] == CITIZEN and "=" not in cell:
            names += re.split(r" ?[/&+,] ?| and ", cell)
        else:
            raise fault(row.line, f"{quoted(cell)} looks like a tie. Give each player a place of their own.")
    return names
