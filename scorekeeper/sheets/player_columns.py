"""The layouts with a row of numbers or titles for each hand: a column per player, or a name and a number per seat."""

import re
from collections.abc import Iterable, Iterator, Sequence

from scorekeeper.errors import Refusal
from scorekeeper.phrasing import listing
from scorekeeper.sheets import checks
from scorekeeper.sheets.cells import ONLY_TOTALS, Row, fault, is_blank, number
from scorekeeper.sheets.column_titles import counts_hands, is_a_period
from scorekeeper.sheets.exported_columns import note_details
from scorekeeper.sheets.header import Header, player_columns
from scorekeeper.sheets.ranking import ranked, say_best, score_in
from scorekeeper.sheets.readings import OF_PLACES, Scored, best_reading
from scorekeeper.sheets.stray_columns import without_strays
from scorekeeper.sheets.tally import Tally, Where
from scorekeeper.sheets.totals import Totals
from scorekeeper.spelling import fold

_OF_POINTS = re.compile(r"\b(points|pts|punkte|puntos)\b|得点|点数")

_HIGH_IS_BEST = re.compile(
    r"\b1 ?(=|:|is|means) ?(the )?(worst|last|scum|loser)\b"
    r"|\b(high(est|er)?|more)( \w+)? (wins|(is|=) (the )?(best|better))\b"
)


def _name_in(title: str) -> str:
    """Ana, of "Ana's points", "Ana (place)" or "AnaScore"."""
    kind = "(?i:pts|points|score|place|placement|rank|pos|position)"
    return re.sub(rf"(?:(?i:['’]s)?[ _]\(?|(?<=[a-z])(?=[A-Z])){kind}\)?$", "", title)


def _refuse_points_as_places(header: Header, columns: list[int], tally: Tally) -> None:
    """Points such as 3, 2 and 1 look just like places, so what the sheet calls them counts."""
    said = fold(" ".join([*tally.headings[:20], *map(header.row.at, columns)]))
    if not tally.hints.best and _HIGH_IS_BEST.search(said):
        raise fault(header.row.line, "the sheet says that a high number is best. Add --best high.", "needs-best")
    if not tally.hints.best and _OF_POINTS.search(said) and not OF_PLACES.search(said):
        cause = "the sheet speaks of points. Add --best high if the most is best, or --best low for places."
        raise fault(header.row.line, cause, "needs-best")


def _refuse_totals_as_hands(header: Header, rows: Sequence[Row], tally: Tally) -> None:
    """A row for each season or month, or for each evening under a heading that says so."""
    periods = [[row.at(c) for row in rows] for c, title in enumerate(header.row.cells) if is_a_period(title)]
    is_by_period = "date" not in header.roles and any(all(cells) and len(set(cells)) == len(cells) for cells in periods)
    counts = [c for c, title in enumerate(header.row.cells) if counts_hands(title)]
    is_by_period |= any(rows and all((number(row.at(column)) or 0) > 1 for row in rows) for column in counts)
    heading = fold(tally.headings[-1]) if tally.headings else ""
    if "hand" not in header.roles and (is_by_period or re.search(r"(night|evening|session|season)\w* totals", heading)):
        raise fault(header.row.line, ONLY_TOTALS)


def _players_in(header: Header, columns: list[int], tally: Tally) -> list[str]:
    # A header that is all in capitals is a style, not how anyone spells their name.
    spell = str.title if "".join(header.row.cells).isupper() and header.roles else str
    players = [tally.player(spell(_name_in(header.row.at(column))), header.row.line) for column in columns]
    if twice := next((player for player in players if players.count(player) > 1), None):
        raise fault(header.row.line, f"{tally.spelt(twice)} has two columns. Name each player once.")
    return players


def read_player_columns(header: Header, rows: list[tuple[Where, Row]], tally: Tally) -> None:
    results = [row for _, row in rows if not header.sums_up(row)]
    columns = without_strays(header, results, player_columns(header, results, tally.hints.known_names), tally.hints)
    _refuse_totals_as_hands(header, results, tally)
    others = [c for c in range(max((len(row.cells) for row in results), default=0)) if c not in columns]
    filled = [c for c in others if c not in header.used and not all(is_blank(row.at(c)) for row in results)]
    if filled:
        tally.remarks.append(f"Columns not read as players: {listing(map(header.label, filled))}.")
    for column in filled:
        tally.skip(header.row.line, header.label(column), "This column is no player's")
    players, totals = _players_in(header, columns, tally), Totals(header, rows, columns, tally)
    hands, sources, titles = [], [], header.row.pick(columns)
    for where, row in totals.hands:
        cells = zip(row.pick(columns), columns, titles, players, strict=True)
        try:
            hands.append(
                (where, [score_in(row, c, name, player) for cell, c, name, player in cells if not is_blank(cell)])
            )
            sources.append(row)
        except Refusal as refusal:
            tally.at_fault(refusal, row.text)
    if any(not score.is_title for _, scores in hands[:1] for score in scores):
        _refuse_points_as_places(header, columns, tally)
    _take_rows(header, zip(sources, best_reading(hands, tally, totals.say), strict=True), tally)


def _take_rows(header: Header, rows: Iterable[tuple[Row, Scored]], tally: Tally, are_points: bool = False) -> None:
    for row, (where, scores) in rows:
        try:
            if scores:
                hand = ranked(scores, tally, are_points)
                checks.check_winner(header, row, hand)
                tally.add(where, hand)
            else:
                tally.skip(row.line, row.text, "Nobody has a result in it")
        except Refusal as refusal:
            tally.at_fault(refusal, row.text)
    say_best(tally)


def read_wide(header: Header, rows: Iterable[tuple[Where, Row]], tally: Tally) -> None:
    """A column per player, as `export --wide` writes it."""
    names = {column: header.row.at(column) for column in header.results}
    players = {column: tally.player(name, header.row.line) for column, name in names.items()}

    def hands() -> Iterator[tuple[Row, Scored]]:
        for where, row in rows:
            if row.at(header.roles["session name"]) or row.at(header.roles["rules"]):
                note_details(row, header.roles, where, tally)
            if beyond := " ".join(row.cells[header.roles["rules"] + 1 :]).strip():
                tally.skip(row.line, beyond, "It is in no column")
            try:
                scores = [score_in(row, c, names[c], players[c]) for c in names if not is_blank(row.at(c))]
            except Refusal as refusal:
                tally.at_fault(refusal, row.text)
            else:
                yield row, (where, scores)

    _take_rows(header, hands(), tally)


def read_pairs(header: Header, rows: Iterable[tuple[Where, Row]], tally: Tally) -> None:
    """A row for each hand, with a name and its number for each seat."""
    hands, sources = [], []
    for where, row in rows:
        seats = [(row.at(seat), column) for seat, column in header.results.items() if not is_blank(row.at(seat))]
        try:
            hands.append((where, [score_in(row, column, name, tally.player(name, row.line)) for name, column in seats]))
            sources.append(row)
        except Refusal as refusal:
            tally.at_fault(refusal, row.text)
    used = {*header.results, *header.results.values(), *header.used}
    for column in sorted({c for row in sources for c, cell in enumerate(row.cells) if cell} - used):
        tally.skip(header.row.line, header.label(column), "This column is not read")
    are_points = bool(_OF_POINTS.search(fold(header.row.text)) or "score" in fold(header.row.text))
    _take_rows(header, zip(sources, best_reading(hands, tally), strict=True), tally, are_points)
