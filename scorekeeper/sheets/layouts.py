"""The rows under a header: which hold results, when they were played, and which layout reads them."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from scorekeeper.errors import Refusal
from scorekeeper.phrasing import listing, quoted
from scorekeeper.sheets import dates
from scorekeeper.sheets.cells import Row, fault, heads_totals, is_blank, number
from scorekeeper.sheets.games import is_the_game
from scorekeeper.sheets.header import Header
from scorekeeper.sheets.long_layout import read_long
from scorekeeper.sheets.name_columns import read_name_columns
from scorekeeper.sheets.player_columns import read_pairs, read_player_columns, read_wide
from scorekeeper.sheets.tally import Tally, Where
from scorekeeper.spelling import fold


def read_rows(header: Header, rows: Iterable[Row], tally: Tally) -> str:
    """Gives the layout's name."""
    placed = _of_one_game(header, _placed(header, rows, tally), tally)
    if header.layout == "long":
        read_long(header, placed, tally)
        return "a row per player per hand"
    if header.layout == "pairs":
        read_pairs(header, placed, tally)
        return "a name and a number for each seat"
    if header.layout == "wide":
        read_wide(header, placed, tally)
        return "a column per player"
    if header.layout == "players":
        read_player_columns(header, list(placed), tally)
        return "a column per player"
    read_name_columns(header, list(placed), tally)
    return f"a column per {header.layout[:-1]}"


def take_heading(row: Row, tally: Tally, is_dating: bool = True) -> None:
    """A date in a heading dates the rows below it."""
    text = " ".join(filter(None, row.cells))
    date = (text if dates.readings(text) else dates.within(text)) if is_dating else None
    tally.date = date or tally.date
    tally.headings.append(text)
    if date != text:
        tally.skip(row.line, row.text, "It is a heading, of which only the date is read" if date else "It is no hand")


def _is_a_heading(cell: str) -> bool:
    return " " in cell or heads_totals(cell) or bool(dates.readings(cell))


def _placed(header: Header, rows: Iterable[Row], tally: Tally) -> Iterator[tuple[Where, Row]]:
    """Rows that hold results, with dates carried down. The others are listed as skipped."""
    date_column, hand_column, session_column, time_column = map(header.roles.get, ("date", "hand", "session", "time"))
    wanted = list(header.results) or [header.roles["player"], header.value_column]
    tally.is_full = header.roles.keys() >= {"remark", "rules"}
    tally.has_true_names = tally.is_full or header.layout == "wide"
    session = ""
    for row in rows:
        filled = list(filter(None, row.cells))
        written = row.at(date_column).strip('"〃')
        has_results = not all(map(is_blank, map(row.at, wanted)))
        if len(filled) == 1 and (not has_results or _is_a_heading(filled[0])):
            is_dating = date_column is None or bool(written or dates.readings(filled[0]))
            is_like_a_date = re.fullmatch(r"[\d./ -]{6,}", filled[0]) or dates.lacks_year(filled[0])
            if is_like_a_date and is_dating and not dates.readings(filled[0]):
                raise fault(row.line, f"{quoted(filled[0])} is not a whole date. Write it like 2026-03-06.")
            take_heading(row, tally, is_dating)
            continue
        if header.sums_up(row):
            if header.layout == "players":
                yield Where(row.line, tally.date, session), row
            else:
                tally.skip(row.line, row.text, "It sums up other rows")
            continue
        if written and (has_results or dates.readings(written)):
            tally.date, session = written, session if written == tally.date else ""
        if has_results:
            session = fold(row.at(session_column)) or session
            count = None if hand_column is None else number(re.sub(r"^\D+|回戦?$", "", row.at(hand_column)))
            yield Where(row.line, tally.date, session, count, dates.time_in(row.at(time_column) or written)), row
        else:
            tally.skip(row.line, row.text, "Nobody has a result in it")


def _of_one_game(header: Header, rows: Iterator[tuple[Where, Row]], tally: Tally) -> Iterable[tuple[Where, Row]]:
    """In a log of several games, where a column headed Game names them, only ours or the one asked for."""
    column = next(
        (at for at, title in enumerate(header.row.cells) if fold(title) in ("game", "spiel", "jeu", "juego")), None
    )
    start = list(islice(rows, 1))
    if not (
        start and any(map(str.isalpha, start[0][1].at(column))) and not any(map(str.isdigit, start[0][1].at(column)))
    ):
        return chain(start, rows)
    listed, wanted = [*start, *rows], tally.hints.game
    games = dict.fromkeys(row.at(column) for _, row in listed if row.at(column))
    if not (ours := [game for game in games if is_the_game(game, wanted)]):
        if wanted is not None:
            raise Refusal("bad-sheet", f"No game in it is called {quoted(wanted)}. It has {listing(list(games)[:40])}.")
        return listed
    tally.is_game_chosen, game, kept = True, "", []
    for where, row in listed:
        game = row.at(column) or game
        if game in ours:
            kept.append((where, row))
        else:
            tally.skip(row.line, row.text, "It is another game")
    return kept
