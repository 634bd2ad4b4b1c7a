"""The rows under a header: which hold results, and the layouts whose cells are names."""

import re
from collections.abc import Iterable, Iterator

from scorekeeper.errors import Refusal
from scorekeeper.phrasing import listing, ordinal, quoted
from scorekeeper.rules.places import CITIZEN, PRESIDENT, SCUM
from scorekeeper.sheets import dates
from scorekeeper.sheets.cells import Row, fault, is_blank, is_summary, number
from scorekeeper.sheets.checks import check_winner
from scorekeeper.sheets.header import OTHERS, Header, is_known_extra, is_of_others
from scorekeeper.sheets.ranking import of_groups
from scorekeeper.sheets.scores import read_long, read_player_columns
from scorekeeper.sheets.tally import Tally, Where
from scorekeeper.spelling import fold

_NAME = r"\w[\w' .-]{0,40}"
_TWO_NAMES = re.compile(rf"{_NAME}(?:(?:[/=&+,;]| and ) ?{_NAME}){{1,12}}")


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


def take_heading(row: Row, tally: Tally, is_dating: bool = True) -> None:
    """A date in a heading dates the rows below it."""
    text = " ".join(filter(None, row.cells))
    date = (text if dates.readings(text) else dates.within(text)) if is_dating else None
    tally.date = date or tally.date
    if date != text:
        tally.skip(row.line, row.text, "It is a heading, of which only the date is read" if date else "It is no hand")


def _placed(header: Header, rows: Iterable[Row], tally: Tally) -> Iterator[tuple[Where, Row]]:
    """Rows that hold results, with dates carried down. The others are listed as skipped."""
    date_column, hand_column, session_column, time_column = map(header.roles.get, ("date", "hand", "session", "time"))
    wanted = list(header.results) or [header.roles["player"], header.value_column]
    tally.is_full = header.roles.keys() >= {"remark", "rules"}
    session = ""
    for row in rows:
        filled = [cell for cell in row.cells if cell]
        written = row.at(date_column).strip('"〃')
        has_results = not all(is_blank(row.at(column)) for column in wanted)
        if len(filled) == 1 and (not has_results or " " in filled[0] or dates.readings(filled[0])):
            is_dating = date_column is None or bool(written or dates.readings(filled[0]))
            if re.fullmatch(r"[\d./ -]{6,}", filled[0]) and is_dating and not dates.readings(filled[0]):
                raise fault(row.line, f"{quoted(filled[0])} is not a whole date. Write it like 2026-03-06.")
            take_heading(row, tally, is_dating)
            continue
        if is_summary(filled[0]) or is_summary(row.at(hand_column)):
            tally.skip(row.line, row.text, "It sums up other rows")
            continue
        if written and (has_results or dates.readings(written)):
            tally.date, session = written, session if written == tally.date else ""
        if has_results:
            session = row.at(session_column) or session
            count = number(re.sub(r"^\D+|回戦?$", "", row.at(hand_column)))
            yield Where(row.line, tally.date, session, count, dates.time_in(row.at(time_column) or written)), row
        else:
            tally.skip(row.line, row.text, "Nobody has a result in it")


def _read_name_columns(header: Header, rows: Iterable[tuple[Where, Row]], tally: Tally) -> None:
    first, last = min(header.results), max(header.results)
    unused = [column for column in range(last + 2) if column not in (*header.results, *header.roles.values())]
    unknown = [column for column in unused if not is_known_extra(header.row.at(column))]
    strays: dict[tuple[int, str], int] = {}
    used, passed_over = {*header.results, *header.roles.values()}, set[int]()
    for where, row in rows:
        try:
            hand = of_groups([[tally.player(name, row.line) for name in group] for group in _groups(header, row)])
            check_winner(header, row, hand)
        except Refusal as refusal:
            tally.at_fault(refusal, row.text)
            continue
        order = hand.order
        passed_over.update(c for c in range(len(row.cells)) if row.cells[c] and c not in used)
        for column in unknown:
            cell = row.at(column)
            if not is_blank(cell) and number(cell) is None and fold(cell) not in order:
                is_one_more = column > last and header.layout == "places" and not header.row.at(column)
                if first < column < last or (is_one_more and " " not in cell):
                    raise _stray(header, column, cell, row.line)
                strays.setdefault((column, cell), row.line)
        try:
            tally.add(where, hand)
        except Refusal as refusal:
            tally.at_fault(refusal, row.text)
    for column in sorted(passed_over):
        tally.skip(header.row.line, header.label(column), "This column is no place or title")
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


def _groups(header: Header, row: Row) -> list[list[str]]:
    """The names in a row, best first, with those who share a place together."""
    columns = sorted(header.results, key=header.results.__getitem__)
    cells = {column: _names_in(row.at(column)) for column in columns if not is_blank(row.at(column))}
    if header.layout == "titles":
        needed = [column for column in columns if header.results[column] in (PRESIDENT, SCUM)]
        if len(needed) < 2:
            raise fault(header.row.line, "the President or the Scum has no column. Add it.")
    else:
        places = {column: header.results[column] for column in cells if header.results[column] < OTHERS}
        # Two who tie for second leave third empty.
        covered = {place + n for column, place in places.items() for n in range(1, len(cells[column]))}
        deepest = max(places.values(), default=1)
        if sum(header.results[column] <= deepest for column in columns) < deepest:
            raise fault(header.row.line, f"a place before {ordinal(deepest)} has no column. Add it.")
        needed = [c for c in columns if header.results[c] <= deepest and header.results[c] not in covered]
    for column in needed:
        if column not in cells:
            raise fault(row.line, f"nobody is under {quoted(header.row.at(column))}. Fill it in, or close the gap.")
    groups = []
    for column, names in cells.items():
        is_citizens = header.layout == "titles" and header.results[column] == CITIZEN
        is_in_order = is_citizens and "=" not in row.at(column) and not is_of_others(header.row.at(column))
        groups += [[name] for name in names] if is_in_order else [names]
    return groups


def _names_in(cell: str) -> list[str]:
    return re.split(r" ?[/=&+,;] ?| and ", cell) if len(cell) <= 120 and _TWO_NAMES.fullmatch(cell) else [cell]
