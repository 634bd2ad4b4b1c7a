"""Finding a score sheet's header row, and what each column is for."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from scorekeeper.rules.option_values import TITLE_SETS
from scorekeeper.sheets import dates
from scorekeeper.sheets.cells import Row, is_blank, is_total, number
from scorekeeper.spelling import fold

HEADER_SEARCH = 60
LAST = 99
_ROLES = {
    "date": "date|dates|day|when|datum|fecha|data|played|playedon|dateplayed|gamedate|sessiondate|timestamp|日付",
    "hand": "(hand|round|game|deal|runde|spiel|manche|partie)(no|nr|num|number|id)?|no|nr|num|number",
    "session": "(session|night|evening)(no|nr|num|number|id)?",
    "player": "player|name|playername|who|spieler|joueur|名前",
    "place": "place|placing|placement|position|pos|rank|finish|finished|order|platz|finishing(place|position|order)",
    "score": "points?|pts|scores?|result",
    "title": "title|role",
    "session name": "sessionname",
    "rules": "houserules",
    "remark": "remark",
}
_NOT_PLAYERS = re.compile(
    r"(notes?|comments?|remarks?|memo|host|venue|location|where|dealer|winner|loser|time|duration|minutes|mins|length"
    r"|players|count|id|index|row|week|year|month|season|table|check|checksum|extra|other|misc|unnamed|column|field"
    r"|ref|reference|source|status)\d*|.*(notes?|comments?|totals?)"
)
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_TITLE_WORDS = (
    "pres prez king",
    "vp vice viceprez vicepres",
    "citizens neutral neutrals middle people",
    "vs viceasshole vicebum highscum",
    "asshole arsehole bum",
)
_TIERS = {word: tier for tier, words in enumerate(_TITLE_WORDS) for word in words.split()} | {
    fold(title).replace(" ", ""): tier for titles in TITLE_SETS.values() for tier, title in enumerate(titles)
}


class Header(NamedTuple):
    layout: Literal["places", "titles", "players", "long"]
    row: Row
    roles: dict[str, int]
    results: dict[int, int]
    """Column → its place or its title's tier; for a player's column, 0."""


def _key(cell: str) -> str:
    return re.sub(r"\W|_", "", re.sub(r"\(.*?\)", "", fold(cell[:80])))


def _place(key: str) -> int | None:
    word = re.sub(r"place|position|pos|platz|rank|out|finisher|位", "", key)
    if match := re.fullmatch(r"p?([0-9]{1,2})(st|nd|rd|th|er|e)?", word):
        return int(match[1])
    return _ORDINALS.index(word) + 1 if word in _ORDINALS else {"last": LAST, "loser": LAST}.get(word)


def _role(title: str) -> str | None:
    key = "no" if title == "#" else _key(title)
    return next((role for role, words in _ROLES.items() if re.fullmatch(words, key)), None)


def _roles(row: Row, below: Sequence[Row]) -> dict[str, int]:
    roles: dict[str, int] = {}
    for column, cell in enumerate(row.cells):
        if role := _role(cell):
            roles.setdefault(role, column)

    def holds_dates(column: int) -> bool:
        return any(len(r.at(column)) > 5 and dates.readings(r.at(column)) for r in below)

    if "date" not in roles or not holds_dates(roles["date"]):
        dated = next(filter(holds_dates, range(len(row.cells))), None)
        if dated is not None:
            roles = {role: column for role, column in roles.items() if column != dated} | {"date": dated}
    return roles


def player_columns(header: Header, rows: Sequence[Row], known_names: Sequence[str]) -> list[int]:
    """Those with no more text than numbers, any between them, and any under a known player's name."""
    known, numeric, used = set(map(fold, known_names)), [], []
    for column in header.results:
        filled = [number(cell) is not None for row in rows if not is_blank(cell := row.at(column))]
        used += [column] * bool(filled)
        numeric += [column] * (2 * sum(filled) >= len(filled) > 0)
    return [c for c in used if (numeric and numeric[0] <= c <= numeric[-1]) or fold(header.row.at(c)) in known]


def _as_header(row: Row, below: Sequence[Row]) -> Header | None:
    if not 2 <= sum(map(bool, row.cells)) <= 2000:
        return None
    roles = _roles(row, below)
    if "player" in roles and roles.keys() & {"place", "score"}:
        return Header("long", row, roles, {})
    keys = {column: _key(cell) for column, cell in enumerate(row.cells) if cell and column != roles.get("date")}
    places = {column: place for column, key in keys.items() if (place := _place(key))}
    if 1 not in places.values():
        places |= {column: 1 for column, key in keys.items() if key == "winner"}
    if len(places) >= 3 and {1, 2} <= set(places.values()) and len(set(places.values())) == len(places):
        return Header("places", row, roles, places)
    tiers = {column: _TIERS[name] for column, key in keys.items() if (name := key.rstrip("0123456789")) in _TIERS}
    people = [column for column in keys if _could_be_player(row.at(column))]
    first = next((r for r in below if not all(is_blank(r.at(column)) for column in people)), None)
    has_numbers = first is not None and sum(number(first.at(column)) is not None for column in people) >= 2
    if len(tiers) >= 3 and not has_numbers:
        return Header("titles", row, roles, tiers)
    if len(people) >= 3 and (has_numbers or (not below and "date" in roles)):
        return Header("players", row, roles, dict.fromkeys(people, 0))
    return None


def _could_be_player(title: str) -> bool:
    key = _key(title)
    is_other = _role(title) or _NOT_PLAYERS.fullmatch(key) or is_total(title) or is_blank(title)
    return not is_other and number(title) is None


def find_header(rows: Sequence[Row]) -> Header | None:
    """Among a sheet's first rows, which may begin with a heading."""
    for index, row in enumerate(rows[:HEADER_SEARCH]):
        below = [r for r in rows[index + 1 : index + 20] if sum(map(bool, r.cells)) > 1]
        if header := _as_header(row, below):
            return header
    return None
