"""1.0.0's readers of sheets, which wrote into a `Tally`."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from scorekeeper.errors import Refusal
from scorekeeper.exchange.reading import Reading
from scorekeeper.league.evenings import Result
from scorekeeper.rules.house import Rules
from scorekeeper.sheets.cells import Row, name_key
from scorekeeper.sheets.checks.names import fault_in_name
from scorekeeper.sheets.checks.storable import fault_in_hand
from scorekeeper.sheets.findings import Details, Finding, Hand, ReadAs, Remark, Where, gather
from scorekeeper.sheets.hints import Hints
from scorekeeper.sheets.layouts import long, places, players, text, titles
from scorekeeper.sheets.pipeline import prove
from scorekeeper.sheets.tables import blocks
from scorekeeper.sheets.tables import header as live
from scorekeeper.sheets.tables.placing import Placed
from scorekeeper.spelling import fold

_Name = Literal["places", "titles", "players", "long"]
_LAYOUTS: dict[_Name, live.Layout] = {
    "places": places.LAYOUT,
    "titles": titles.LAYOUT,
    "players": players.LAYOUT,
    "long": long.LAYOUT,
}


def fault(line: int, cause: str, code: str = "bad-sheet") -> Refusal:
    return Refusal(code, f"Line {line}: {cause}", {"line": line})


class Header(NamedTuple):
    """A header row, with its layout by name."""

    layout: _Name
    row: Row
    roles: dict[str, int]
    results: dict[int, int]

    @property
    def value_column(self) -> int:
        return _live(self).value_column

    def label(self, column: int) -> str:
        return _live(self).label(column)


def _live(header: Header) -> live.Header:
    return live.Header(_LAYOUTS[header.layout], *header[1:])


def find_header(rows: Sequence[Row]) -> Header | None:
    found = blocks.find_header(rows, {})
    return next((Header(name, *found[1:]) for name, each in _LAYOUTS.items() if found and each is found.layout), None)


class Tally:
    """Takes a sheet's hands one at a time; `reading` then gives the evenings."""

    def __init__(self, hints: Hints) -> None:
        self.hints = hints
        self.remarks: list[str] = []
        self.date = ""
        self.details: dict[tuple[str, str], tuple[str | None, Rules | None]] = {}
        self._hands: list[Hand] = []
        self._names: dict[str, str] = {}

    def player(self, cell: str, line: int) -> str:
        if wrong := fault_in_name(cell, line):
            raise wrong
        self._names.setdefault(name_key(cell), cell)
        return name_key(cell)

    @property
    def players(self) -> set[str]:
        return {*self._names, *map(fold, self.hints.known_names)}

    def spelt(self, key: str) -> str:
        return self._names[key]

    def add(self, where: Where, hand: Result) -> None:
        named = Hand(where, hand.renamed(self.spelt))
        if wrong := fault_in_hand(named):
            raise wrong
        self._hands.append(named)

    def reading(self, layout: str) -> Reading:
        details = [Details(Where(0, *key), *value) for key, value in self.details.items()]
        findings: list[Finding] = [*self._hands, *details, *map(Remark, self.remarks), ReadAs(layout)]
        return prove(findings, self.hints._replace(as_read=True))


def _take(findings: Iterable[Finding], tally: Tally) -> str:
    found = gather(findings)
    if found.faults:
        raise found.faults[0]
    for where, result in found.hands:
        tally.add(where, result.renamed(lambda name: tally.player(name, 0)))
        tally.date = where.date
    tally.remarks += [remark.text for remark in found.remarks]
    tally.details |= {(where.date, where.session): (name, rules) for where, name, rules in found.details}
    return found.read_as.name


def read_rows(header: Header, rows: Iterable[Row], tally: Tally) -> str:
    return _take(_LAYOUTS[header.layout].read(live.Block(_live(header), rows, (), tally.date), tally.hints), tally)


def read_player_columns(header: Header, rows: list[tuple[Where, Row]], tally: Tally) -> None:
    _take(players.read_rows(_live(header), [Placed(*each) for each in rows], tally.hints, ()), tally)


def read_long(header: Header, rows: Iterable[tuple[Where, Row]], tally: Tally) -> None:
    _take(long.read_rows(_live(header), (Placed(*each) for each in rows), tally.hints, ()), tally)


def read_notes(text_lines: Iterable[tuple[int, str]], tally: Tally) -> Reading:
    return tally.reading(_take(text.read(text_lines, tally.hints), tally))


def workbook_rows(content: bytes, name: str, wanted: str | None, remarks: list[str]) -> Iterator[Row]:
    from scorekeeper.sheets.sources.workbook import workbook_source

    source = workbook_source(content, name, Hints(sheet=wanted))
    remarks += [note.text for note in source.notes]
    return source.rows
