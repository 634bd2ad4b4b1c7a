"""Finding a score sheet's header row, and what each column is for."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import Literal, NamedTuple

from scorekeeper.exchange.csv_writer import WIDE_END, WIDE_START
from scorekeeper.phrasing import quoted
from scorekeeper.sheets import dates
from scorekeeper.sheets.cells import Row, fault, is_blank, is_summary, number
from scorekeeper.sheets.column_titles import (
    A_HAND,
    COUNTS,
    LAST,
    OTHERS,
    TIERS,
    could_be_player,
    is_of_others,
    is_result,
    key_of,
    place_in,
    place_of_key,
    role_of,
)
from scorekeeper.spelling import fold

HEADER_SEARCH = 60
_SLIP = re.compile(r"[?o]|\S?\d\S{0,2}|two|three|four|five|six|seven|eight", re.IGNORECASE)


class Header(NamedTuple):
    """A header row: its layout, and the column of each role, such as the date."""

    layout: Literal["places", "titles", "players", "wide", "long", "pairs", "across", "summary"]
    row: Row
    roles: dict[str, int]
    results: dict[int, int]
    """Column → its place or its title's tier; for a seat, the column of its number; for a player's column, 0."""

    @property
    def value_column(self) -> int:
        """In the long layout, the one that ranks."""
        return next(self.roles[role] for role in ("place", "score", "title") if role in self.roles)

    @property
    def used(self) -> set[int]:
        """The columns, other than those of names or of players, that the layout reads."""
        read = self.roles if self.layout == "long" else ("date", "hand", "session", "time", "winner", "loser")
        return {self.roles[role] for role in read if role in self.roles}

    def label(self, column: int) -> str:
        return self.row.at(column) or f"number {column + 1}"

    def sums_up(self, row: Row) -> bool:
        """Whether a row below is labelled as a total, a ranking or the like."""
        is_first_a_label = is_summary(next(filter(None, row.cells), ""))
        return is_first_a_label or ("hand" in self.roles and is_summary(row.at(self.roles["hand"])))


def _roles(row: Row, below: Sequence[Row]) -> dict[str, int]:
    roles: dict[str, int] = {}
    for column, cell in enumerate(row.cells):
        if role := role_of(cell):
            roles.setdefault(role, column)

    def holds_dates(column: int) -> bool:
        return any(len(r.at(column)) > 5 and dates.readings(r.at(column)) for r in below)

    if "date" not in roles or not holds_dates(roles["date"]):
        # Under "Player", dates further down belong to another table.
        dated = next((c for c in range(len(row.cells)) if c != roles.get("player") and holds_dates(c)), None)
        if dated is not None:
            roles = {role: column for role, column in roles.items() if column != dated} | {"date": dated}
    return roles


def player_columns(header: Header, rows: Sequence[Row], known_names: Sequence[str]) -> list[int]:
    """Those with mostly results, any between them, and any under a known player's name."""
    downward = zip(header.results, zip(*(row.pick(list(header.results)) for row in rows), strict=True), strict=False)
    counted = {column: Counter(cells) for column, cells in downward}
    filled = {c: kept for c, cells in counted.items() if (kept := {x: n for x, n in cells.items() if not is_blank(x)})}
    # Where each player has several columns, those that say so hold the results.
    for kind in ("place|placement|rank|pos|position", "pts|points|score"):
        if (
            len(labelled := [c for c in filled if re.search(f".({kind})$", key_of(header.row.at(c).replace("(", "")))])
            >= 3
        ):
            return labelled

    def mostly(test: Callable[[str], object]) -> list[int]:
        return [
            column
            for column, cells in filled.items()
            if 2 * sum(n for cell, n in cells.items() if test(cell)) >= sum(cells.values())
        ]

    numeric = mostly(lambda cell: number(cell) is not None or _SLIP.fullmatch(cell))
    results = numeric if len(numeric) >= 3 else mostly(is_result)

    def fills_a_gap(column: int) -> bool:
        """Someone who was mostly away still has the place that is missing from the others'."""
        for row in rows[:HEADER_SEARCH]:
            places = sorted(value for c in (*results, column) if (value := number(row.at(c))) is not None)
            if number(row.at(column)) is not None and places == list(range(1, len(places) + 1)):
                return True
        return False

    results = sorted({*results, *(c for c in filled if c not in results and fills_a_gap(c))})
    known = set(map(fold, known_names))
    return [c for c in filled if (results and results[0] <= c <= results[-1]) or fold(header.row.at(c)) in known]


def _as_exported(row: Row) -> Header | None:
    """What `export --wide` writes. Its columns are players even if they are called Host, Total or Scum."""
    titles = [cell.lower() for cell in row.cells]
    while not titles[-1]:
        titles.pop()
    first, end = len(WIDE_START), len(titles) - len(WIDE_END)
    if titles[:first] != WIDE_START or titles[end:] != WIDE_END or titles[first : first + 2] == ["player", "place"]:
        return None
    roles = {"date": 0, "session": 1, "hand": 2, "session name": end, "rules": end + 1}
    return Header("wide", row, roles, dict.fromkeys(range(first, end), 0))


def _as_header(row: Row, below: Sequence[Row], width: int | None = None) -> Header | None:
    if not 2 <= sum(map(bool, row.cells)) <= 2000:
        return None
    if exported := _as_exported(row):
        return exported
    titles = Row(row.line, row.cells[:width])
    roles = _roles(titles, below)
    # A table of totals may stand to the right, after a gap and under its own "Player".
    if roles.get("player", 0) > 3 and not row.at(roles["player"] - 1):
        return _as_header(row, below, roles["player"] - 1)
    if len(days := [cell for cell in titles.cells if dates.lacks_year(cell)]) > 1:
        raise fault(row.line, f"{quoted(days[0])} has no year. Write each date like 2026-03-06.")
    if _runs_across(titles, below):
        return Header("across", row, roles, {})
    keys = {column: key_of(cell) for column, cell in enumerate(titles.cells) if cell and column != roles.get("date")}
    if _is_of_totals(titles, keys, roles, below):
        return Header("summary", row, roles, {})
    if seats := _seats_with_scores(row, keys):
        return Header("pairs", row, roles, seats)
    if "player" in roles and roles.keys() & {"place", "score", "title"}:
        return Header("long", row, roles, {})
    if places := _place_columns(keys):
        return Header("places", row, roles, places)
    tiers = {column: TIERS[name] for column, key in keys.items() if (name := key.rstrip("0123456789")) in TIERS}
    people = [column for column in keys if could_be_player(row.at(column))]
    first = next((r for r in below if not all(is_blank(r.at(column)) for column in people)), None)
    has_numbers = first is not None and sum(is_result(first.at(column)) for column in people) >= 2
    if len(tiers) >= 3 and not has_numbers:
        return Header("titles", row, roles, tiers)
    if len(people) >= 3 and (has_numbers or (not below and "date" in roles)):
        _refuse_what_are_no_players(row, people, roles, below)
        return Header("players", row, roles, dict.fromkeys(people, 0))
    return None


def _is_of_totals(titles: Row, keys: dict[int, str], roles: dict[str, int], below: Sequence[Row]) -> bool:
    """A table of counts for each player, such as of games and of first places."""
    is_dated = bool(below and dates.readings(below[0].at(roles.get("date"))))
    if is_dated or any(role_of(cell) in ("date", "hand", "week", "time") for cell in titles.cells):
        return False
    has_counts, places = any(map(COUNTS.fullmatch, keys.values())), [c for c, key in keys.items() if place_of_key(key)]
    has_figures = bool(below and places) and all(below[0].at(column)[:1].isdigit() for column in places)
    return ("player" in roles and (has_counts or bool(places))) or (has_counts and has_figures)


def _seats_with_scores(row: Row, keys: dict[int, str]) -> dict[int, int]:
    """Each seat's column → that of its number. Seats with none are refused."""
    seats = [column for column, key in keys.items() if re.fullmatch(r"(player|seat|name)\d+", key)]
    if len(seats) < 2:
        return {}
    if all(role_of(keys.get(column + 1, "").rstrip("0123456789")) in ("score", "place") for column in seats):
        return {column: column + 1 for column in seats}
    raise fault(row.line, "these are seats, so there is no finishing order. If they are places, head them 1st, 2nd.")


def _place_columns(keys: dict[int, str]) -> dict[int, int]:
    places = {column: place for column, key in keys.items() if (place := place_of_key(key))}
    if 1 not in places.values():
        places |= {column: 1 for column, key in keys.items() if key == "winner"}
    others = {column: OTHERS for column, key in keys.items() if is_of_others(key)}
    is_in_full = len(places) >= 3 and {1, 2} <= set(places.values()) and len(set(places.values())) == len(places)
    return places | others if is_in_full or (others and {1, LAST} <= set(places.values())) else {}


def _refuse_what_are_no_players(row: Row, people: list[int], roles: dict[str, int], below: Sequence[Row]) -> None:
    """Titles that differ only by a number, or that stand beside a column of names."""
    stems = {key_of(row.at(column)).rstrip("0123456789") for column in people}
    if len(stems) == 1 and stems.isdisjoint(("p", "")) and key_of(row.at(people[0]))[-1] == "1":
        raise fault(row.line, f"{quoted(row.at(people[0]))} and the like are no names. Head each column with a player.")
    hands = [other.at(roles.get("hand")) for other in below[:3]]
    if "player" in roles and (len(set(hands)) == 1 and (hands[0] or "date" not in roles)):
        cause = "each row is a player's, but no column is headed Place or Points, or Hand 1, Hand 2. Head them so."
        raise fault(row.line, cause)


def _runs_across(row: Row, below: Sequence[Row]) -> bool:
    """Whether its cells are hands or dates, and each row below is one player's or one place's."""
    corner, keys = role_of(row.at(0)), [key_of(cell) for cell in row.cells[1:] if cell]
    is_named = sum(bool(A_HAND.fullmatch(key)) for key in keys) >= 2
    is_dated = sum(len(cell) > 5 and bool(dates.readings(cell)) for cell in row.cells[1:]) >= 2
    numbers = [key.lstrip("hrg") for key in keys if not is_summary(key)]
    is_numbered = len(numbers) > 1 and numbers == [str(count) for count in range(1, len(numbers) + 1)]
    has_results = bool(below) and could_be_player(below[0].at(0)) and any(map(is_result, below[0].cells[1:]))
    is_of_players = has_results and (corner in ("player", "hand", "score", "place") or not row.at(0))
    is_downward = is_of_players and corner != "hand" and _has_places_downward(row, below)
    return is_named or (is_dated and not dates.readings(row.at(0))) or (is_numbered and is_of_players) or is_downward


def _has_places_downward(row: Row, below: Sequence[Row]) -> bool:
    """Names down the side, and a whole finishing order under each title."""
    columns = [sorted(filter(None, (number(other.at(c)) for other in below))) for c in range(1, len(row.cells))]
    are_names = all(other.at(0).replace(" ", "").isalpha() and not place_in(other.at(0)) for other in below)
    are_orders = all(len(places) > 2 and places == list(range(1, len(places) + 1)) for places in columns)
    return are_names and len(columns) > 1 and are_orders and not any(map(role_of, row.cells[1:]))


def may_be_header(row: Row, current: Header) -> bool:
    """A quick test, for a row in the middle of a sheet."""
    filled = [cell for cell in row.cells if cell]
    if len(filled) < 2 or (
        filled[0][0].isdigit() and current.layout not in ("across", "summary") and filled[0] != "1st"
    ):
        return False
    if current.layout == "players":
        return (not any(map(is_result, filled)) and not any(map(is_blank, filled[1:]))) or _has_titles(filled)
    return _has_titles(filled) or (current.layout in ("across", "summary") and not any(map(is_result, filled)))


def _has_titles(cells: Sequence[str]) -> bool:
    def is_title(cell: str) -> bool:
        key = key_of(cell)
        is_a_place = not key.isdigit() and (place_of_key(key) == 1 or TIERS.get(key) == 0)
        return bool(role_of(cell) or COUNTS.fullmatch(key) or A_HAND.fullmatch(key) or is_a_place)

    return sum(map(is_title, cells)) >= 2 or (role_of(cells[0]) in ("date", "hand", "player") and len(cells) > 2)


def find_header(rows: Sequence[Row], only_first: bool = False) -> Header | None:
    """Among a sheet's first rows, which may begin with a heading."""
    for index, row in enumerate(rows[: 1 if only_first else HEADER_SEARCH]):
        below = [r for r in rows[index + 1 : index + 20] if sum(map(bool, r.cells)) > 1]
        # The next table's rows say nothing about this one.
        below[1:] = takewhile(lambda r: sum(bool(role_of(cell)) or cell == "1st" for cell in r.cells) < 2, below[1:])
        if header := _as_header(row, below):
            return header
    return None
