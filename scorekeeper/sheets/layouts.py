"""The rows under a header, in each of the layouts that groups use."""

import re
import shlex
from collections.abc import Iterable, Iterator, Sequence

from scorekeeper.errors import Refusal
from scorekeeper.league.evenings import Result
from scorekeeper.phrasing import listing, ordinal, quoted
from scorekeeper.rules.house import Rules, read_settings
from scorekeeper.rules.places import CITIZEN, PRESIDENT, SCUM
from scorekeeper.session.table_checks import checked_session_name
from scorekeeper.sheets import dates
from scorekeeper.sheets.cells import Row, fault, is_blank, is_total, number
from scorekeeper.sheets.header import LAST, Header, player_columns
from scorekeeper.sheets.tally import Reading, Tally, Where
from scorekeeper.spelling import fold

Scores = Sequence[tuple[float, str]]
_NAME = r"\w[\w' .-]*"
TWO_NAMES = re.compile(rf"{_NAME}(?:(?:[/=&+,]| and ) ?{_NAME})+")


def read_rows(header: Header, rows: Iterable[Row], tally: Tally) -> Reading:
    placed = _placed(header, rows)
    if header.layout == "long":
        _long(header, placed, tally)
        return tally.reading("a row per player per hand")
    if header.layout == "players":
        _players(header, list(placed), tally)
        return tally.reading("a column per player")
    for where, row in placed:
        tally.add(where, Result(tuple(tally.player(name, row.line) for name in _ranked_names(header, row))))
    return tally.reading(f"a column per {header.layout[:-1]}")


def _placed(header: Header, rows: Iterable[Row]) -> Iterator[tuple[Where, Row]]:
    """Rows that hold results, with dates carried down. Totals, repeated headers and footnotes are dropped."""
    roles = header.roles
    wanted = list(header.results) or [roles["player"], roles.get("place", roles.get("score", 0))]
    titles = [cell.lower() for cell in header.row.cells if cell]
    date = session = ""
    for row in rows:
        filled = [cell for cell in row.cells if cell]
        if len(filled) == 1 and dates.readings(filled[0]):
            date = filled[0]
            continue
        if (
            is_total(filled[0])
            or is_total(row.at(roles.get("hand")))
            or (filled[0].lower() == titles[0] and ([cell.lower() for cell in filled] == titles))
        ):
            continue
        written = row.at(roles.get("date")).strip('"〃')
        has_results = not all(is_blank(row.at(column)) for column in wanted)
        if written and (has_results or dates.readings(written)):
            date, session = written, session if written == date else ""
        if has_results and not (len(filled) == 1 and filled[0].startswith("#")):
            session = row.at(roles.get("session")) or session
            hand = re.sub(r"^[^\d]+", "", row.at(roles.get("hand")))
            yield Where(row.line, date, session, number(hand)), row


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
    beyond = max(columns) + 1
    if header.layout == "places" and beyond - 1 in filled and row.at(beyond) and beyond >= len(header.row.cells):
        raise fault(row.line, f"{quoted(row.at(beyond))} is past the last place. Give its column a heading.")
    names = []
    for column in filled:
        cell = row.at(column)
        if not TWO_NAMES.fullmatch(cell):
            names.append(cell)
        elif header.layout == "titles" and header.results[column] == CITIZEN and "=" not in cell:
            names += re.split(r" ?[/&+,] ?| and ", cell)
        else:
            raise fault(row.line, f"{quoted(cell)} looks like a tie. Give each player a place of their own.")
    return names


def _value(row: Row, column: int, whose: str) -> float:
    value = number(row.at(column))
    if value is None:
        raise fault(row.line, f"{quoted(row.at(column))} for {whose} is not a number. Leave it empty if they sat out.")
    return value


def _order(scores: Scores, line: int, tally: Tally, are_places: bool = True) -> tuple[str, ...]:
    ranked = sorted(scores, reverse=tally.hints.best == "high")
    values, order = [value for value, _ in ranked], tuple(player for _, player in ranked)
    if len(set(order)) < len(order) or len(order) < 3:
        return order  # The tally names these faults.
    if len(set(values)) < len(values):
        tie = next(value for value in values if values.count(value) > 1)
        tied = listing(tally.spelt(player) for value, player in scores if value == tie)
        raise fault(line, f"{tied} are tied on {tie:g}. Give each a place of their own.")
    if not tally.hints.best and not (are_places and values == list(range(1, len(values) + 1))):
        raise fault(
            line,
            f"{', '.join(f'{value:g}' for value, _ in scores)} are not the places 1 to {len(values)}. "
            "If they are points, add --best high; if the lowest is best, --best low.",
            "needs-best",
        )
    return order


def _say_best(tally: Tally) -> None:
    best = {"high": "The highest number is", "low": "The lowest number is"}.get(tally.hints.best or "")
    tally.remarks.append(f"{best} read as best." if best else "Numbers are read as places, with 1 as best.")


def _players(header: Header, rows: list[tuple[Where, Row]], tally: Tally) -> None:
    cells = [row for _, row in rows]
    columns = player_columns(header, cells, tally.hints.known_names)
    if (
        len(cells) > 2
        and all((number(cells[-1].at(c)) or 0) == sum(number(row.at(c)) or 0 for row in cells[:-1]) for c in columns)
        and not (cells[-1].at(header.roles.get("date")) or cells[-1].at(header.roles.get("hand")))
    ):
        tally.remarks.append(f"Line {rows.pop()[1].line} is read as totals, and left out.")
    others = [c for c in range(len(header.row.cells)) if c not in (*columns, *header.roles.values())]
    if ignored := [header.row.at(c) or f"number {c + 1}" for c in others if any(row.at(c) for row in cells)]:
        tally.remarks.append(f"Columns not read as players: {listing(ignored)}.")
    players = {column: tally.player(header.row.at(column), header.row.line) for column in columns}
    if len(set(players.values())) < len(players):
        keys = list(players.values())
        twice = tally.spelt(next(key for key in keys if keys.count(key) > 1))
        raise fault(header.row.line, f"{twice} has two columns. Name each player once.")
    for where, row in rows:
        played = [column for column in columns if not is_blank(row.at(column))]
        if played:
            scores = [(_value(row, column, header.row.at(column)), players[column]) for column in played]
            tally.add(where, Result(_order(scores, row.line, tally)))
    _say_best(tally)


def _long(header: Header, rows: Iterable[tuple[Where, Row]], tally: Tally) -> None:
    roles = header.roles
    value_column = roles.get("place", roles.get("score", 0))
    hands: dict[tuple[str, str, str], tuple[Where, list[tuple[float, str]]]] = {}
    remarks: dict[tuple[tuple[str, str, str], str], tuple[str, ...]] = {}
    label = ""
    for where, row in rows:
        label, name = fold(row.at(roles.get("hand"))) or label, row.at(roles["player"])
        if is_blank(row.at(value_column)):
            continue
        # The readings stand for the date, which one hand's rows may spell in different ways.
        key = (min(dates.readings(where.date).items(), default=("", where.date))[1], where.session, label)
        player, value = tally.player(name, row.line), _value(row, value_column, name)
        scores = hands.setdefault(key, (where, []))[1]
        for other_value, other in scores:
            if other == player:
                raise fault(
                    row.line, f"{name} is named twice in one hand. Name each player once, and number the hands."
                )
            if other_value == value:
                raise fault(
                    row.line, f"{tally.spelt(other)} and {name} are tied on {value:g}. Give each their own place."
                )
        scores.append((value, player))
        if len(scores) > 16:
            tally.add(where, Result(tuple(player for _, player in scores)))
        if remark := row.at(roles.get("remark")):
            remarks[key, remark] = (player, *remarks.get((key, remark), ()))
        if row.at(roles.get("session name")) or row.at(roles.get("rules")):
            _note_details(row, roles, where, tally)
    for key, (where, scores) in hands.items():
        fouls, bankrupt, left = (remarks.get((key, remark), ()) for remark in ("foul", "bankrupt", "left"))
        order = _order(scores, where.line, tally, "place" in roles)
        tally.add(where, Result(order, fouls, next(iter(bankrupt), None), left))
    _say_best(tally)


def _note_details(row: Row, roles: dict[str, int], where: Where, tally: Tally) -> None:
    """The two columns that `export` adds, so that a session comes back with its name and its scoring."""
    if (where.date, where.session) not in tally.details:
        name, settings = row.at(roles.get("session name")), row.at(roles.get("rules"))
        try:
            rules = Rules().changed(read_settings(shlex.split(settings))) if "=" in settings else None
            tally.details[where.date, where.session] = (checked_session_name(name) if name else None, rules)
        except (Refusal, ValueError) as error:
            raise fault(row.line, f"the session's name or rules cannot be read. {error}") from None
